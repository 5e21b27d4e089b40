//! Finds the errors that show only once every file has been read, such as a name that does not exist.

use super::{
    Blow, Boon, Circumstance, Class, Clause, Content, CurioKind, EffectCategory, FoeClass, Gait, ItemAction,
    ItemCategory, Part, Stat,
};
use crate::hallway::parse_foe_pattern;
use crate::parse::ParseError;
use crate::units::Beats;

type Checked = Result<(), (Part, ParseError)>;

/// The pack has this many cells.
const MOST_ITEMS: usize = 50;
/// The most entries in any one list. Each is searched for in its file, which would be slow for thousands.
const MOST_NAMES: usize = 250;
const MOST_TRIGGERS: usize = 8;

/// A position in a file, from which the line of an error is searched for.
#[derive(Clone, Copy)]
struct Place<'a> {
    part: Part,
    text: &'a str,
    line: usize,
}

impl Place<'_> {
    /// Moves to the next line that has `landmark` outside a comment, if there is one.
    fn at(self, landmark: &str) -> Self {
        let is_there = |line: &str| !line.trim_start().starts_with("//") && line.contains(landmark);
        Self { line: self.line + self.text.lines().skip(self.line).position(is_there).unwrap_or(0), ..self }
    }

    fn at_name(self, name: &str) -> Self {
        self.at(&format!("\"{name}\""))
    }

    fn entry(self, name: &str) -> Self {
        self.at(&format!("name: \"{name}\""))
    }

    fn require(self, holds: bool, cause: impl ToString) -> Checked {
        if holds { Ok(()) } else { Err((self.part, ParseError::new(self.line + 1, cause.to_string()))) }
    }

    fn finds<T>(self, name: &str, look_up: impl Fn(&str) -> Result<T, String>) -> Checked {
        look_up(name).map(drop).or_else(|cause| self.at_name(name).require(false, cause))
    }

    fn has_no_duplicates<'n>(self, names: impl Iterator<Item = &'n String> + Clone) -> Checked {
        self.require(
            names.clone().count() <= MOST_NAMES,
            format_args!("a list has at most {MOST_NAMES} entries"),
        )?;
        for (index, name) in names.clone().enumerate() {
            let first = self.entry(name);
            let second = Self { line: first.line + 1, ..first }.entry(name);
            second.require(
                names.clone().take(index).all(|other| other != name),
                format_args!("a second `{name}`"),
            )?;
        }
        Ok(())
    }
}

impl Content {
    pub(super) fn check(&self, texts: [&str; 4]) -> Checked {
        let top = |part: Part| Place { part, text: texts[part as usize], line: 0 };
        self.check_cast(top(Part::Cast))?;
        self.check_room_hazards(top(Part::Cast).at("room_hazards:"))?;
        self.check_hallway_foes(top(Part::Cast).at("hallway_foes:"))?;
        self.check_effects(top(Part::Effects))?;
        self.check_items(top(Part::Items))?;
        self.check_charms(top(Part::Charms))
    }

    fn check_room_hazards(&self, top: Place) -> Checked {
        top.has_no_duplicates(self.cast.room_hazards.iter().map(|class| &class.name))?;
        for class in &self.cast.room_hazards {
            let place = top.entry(&class.name);
            let Beats(warning) = class.shortest_warning();
            place.at("period:").require(
                class.period.within_bar() == 0 && class.pattern.0.iter().all(|it| it.1 < class.period),
                "a period is whole bars, and has every beat of its pattern",
            )?;
            place
                .at("warning:")
                .require(class.warning.0 >= warning, format_args!("it needs a warning of {warning} beats"))?;
            self.check_blow(&class.blow, place)?;
        }
        Ok(())
    }

    fn check_charms(&self, top: Place) -> Checked {
        top.has_no_duplicates(self.charms.iter().map(|charm| &charm.name))?;
        for charm in &self.charms {
            let place = top.entry(&charm.name);
            let has_halves = charm.halves.each_ref().map(|half| !half.is_empty());
            place.require(
                has_halves == [charm.is_duet(); 2],
                "a duet has two `halves`, and no other charm has any",
            )?;
            place.require(
                charm.triggers.len() <= MOST_TRIGGERS,
                format_args!("a charm has at most {MOST_TRIGGERS} triggers"),
            )?;
            for name in charm.halves.iter().flatten() {
                place.finds(name, |name| self.charm_named(name))?;
                let is_a_duet = self.charm_named(name).is_ok_and(|id| self.charm(id).is_duet());
                place.at_name(name).require(!is_a_duet, "a duet cannot be half of another")?;
            }
        }
        Ok(())
    }

    fn check_cast(&self, top: Place) -> Checked {
        let cast = &self.cast;
        for body in &cast.bodies.0 {
            self.check_class(&body.class, top)?;
            self.check_blow(&body.melee, top)?;
            self.check_blow(&body.shot.blow, top)?;
        }
        top.has_no_duplicates(cast.foes.iter().map(|foe| &foe.name))?;
        for foe in &cast.foes {
            let place = top.entry(&foe.name);
            self.check_class(&foe.class, place)?;
            place
                .at("attacks")
                .require(!foe.attacks.is_empty() || foe.card.is_some(), "a foe needs an attack")?;
            self.check_attacks(foe, place)?;
            let walks = foe.gait.walks();
            place.at("gait").require(!walks || foe.pace.0 > 0, "a foe who walks needs a pace")?;
            place.at("gait").require(!walks || !foe.mini_boss, "a mini boss is `Rooted` or `Leaping`")?;
            let later = foe.phases.iter().map(|phase| &phase.attacks);
            let is_armed = foe.phases.iter().all(|it| !it.attacks.is_empty() || it.card.is_some());
            place.at("phases").require(is_armed, "a phase needs an attack")?;
            self.check_cards(foe, place)?;
            place
                .at("phases")
                .require(foe.mini_boss || !foe.is_boss(), "a foe with phases needs `mini_boss: true`")?;
            for attack in later.flatten().chain(&foe.attacks) {
                self.check_blow(&attack.blow, place)?;
            }
            self.check_actions(&foe.prize, place)?;
            place
                .at("elite_of")
                .require(foe.elite_of.is_none() || !foe.mini_boss, "a mini boss is no elite")?;
            if let Some(half) = foe.splits_into() {
                place.finds(half, |name| self.foe_named(name))?;
                let is_plain = self.foe_named(half).is_ok_and(|kind| self.foe(kind).quirk.is_none());
                place.at("quirk").require(is_plain, "what she splits into cannot have a quirk")?;
            }
        }
        let brood = top.at("brood:");
        brood.require(!cast.stone.brood.is_empty(), "a stone needs a brood")?;
        for name in &cast.stone.brood {
            brood.finds(name, |name| self.hatchling_named(name))?;
        }
        top.at("planted:").finds(&cast.planted, |name| self.hatchling_named(name))?;
        for blow in [&cast.hazards.low, &cast.hazards.high, &cast.hazards.ambush] {
            self.check_blow(blow, top.at("hazards:"))?;
        }
        Ok(())
    }

    fn check_attacks(&self, foe: &FoeClass, place: Place) -> Checked {
        for attacks in (0..=foe.phases.len()).map(|phase| foe.phase(phase).1) {
            let opens = attacks.first().is_none_or(|first| !first.follows);
            place.at("follows").require(opens, "her first attack has none to follow")?;
            for attack in attacks {
                let least = foe.shortest_warning(attack);
                place.at("warning:").require(
                    foe.warning_of(attack) >= least,
                    format_args!("she needs a warning of {} beats", least.0),
                )?;
            }
        }
        Ok(())
    }

    fn check_cards(&self, foe: &FoeClass, top: Place) -> Checked {
        for card in foe.cards() {
            let place = top.entry(&card.name);
            let is_a_boss = foe.is_boss() && foe.gait == Gait::Rooted;
            place.require(is_a_boss, "only a `Rooted` foe with `phases` can have a card")?;
            top.at("warning:").require(foe.warning >= Beats(8), "she needs a warning of 8 beats")?;
            self.check_blow(&card.blow, place)?;
            if let Some((field, cause)) = card.fault() {
                place.at(field).require(false, cause)?;
            }
        }
        Ok(())
    }

    fn check_hallway_foes(&self, top: Place) -> Checked {
        top.has_no_duplicates(self.cast.hallway_foes.iter().map(|foe| &foe.name))?;
        for foe in &self.cast.hallway_foes {
            let place = top.entry(&foe.name);
            self.check_class(&foe.class, place)?;
            self.check_blow(&foe.blow, place)?;
            self.check_actions(&foe.prize, place)?;
            place.require(
                foe.patterns.is_empty() == foe.role.is_common(),
                "a foe of common ambushes has no `patterns`, and any other needs one",
            )?;
            for pattern in &foe.patterns {
                place.finds(pattern, |pattern| parse_foe_pattern(pattern, foe.role))?;
            }
        }
        Ok(())
    }

    fn check_effects(&self, top: Place) -> Checked {
        top.has_no_duplicates(self.effects.effects.iter().map(|effect| &effect.name))?;
        top.at("boons:").has_no_duplicates(self.effects.boons.iter().map(|boon| &boon.name))?;
        top.at("boons:").require(
            self.effects.boons.len() <= Boon::MOST,
            format_args!("there are at most {} boons", Boon::MOST),
        )?;
        for state in &self.effects.states {
            check_clause(&state.clause, top.at_name(&state.title))?;
        }
        top.at("effects:")
            .require(self.effects_of(EffectCategory::Affliction).next().is_some(), "there is no affliction")
    }

    fn check_items(&self, top: Place) -> Checked {
        let items = &self.items;
        let list = top.at("items:");
        list.require(items.items.len() <= MOST_ITEMS, format_args!("there are at most {MOST_ITEMS} items"))?;
        let bombs = items.items.iter().filter(|item| item.kind == ItemCategory::Bomb).count();
        list.require(bombs == 1, "exactly one item is the `Bomb`")?;
        top.has_no_duplicates(items.items.iter().map(|item| &item.name))?;
        for actions in [&items.kit, &items.chest, &items.clean_run] {
            self.check_actions(actions, top)?;
        }
        for item in &items.items {
            self.check_actions(item.actions(), top.entry(&item.name))?;
            for clause in item.clauses() {
                check_clause(clause, top.entry(&item.name))?;
            }
        }
        for thing in CurioKind::ALL {
            top.at("curios:")
                .require(self.curio(thing).is_some(), format_args!("there is no curio for `{thing:?}`"))?;
        }
        for curio in &items.curios {
            let place = top.at(&format!("thing: {:?}", curio.thing));
            for (item, _) in &curio.answers {
                place.finds(item, |name| self.item_named(name))?;
            }
            let rewards =
                curio.answers.iter().map(|answer| &answer.1).chain([&curio.sound]).chain(&curio.trap);
            for reward in rewards {
                self.check_actions(&reward.1, place)?;
            }
        }
        Ok(())
    }

    fn check_blow(&self, blow: &Blow, place: Place) -> Checked {
        let Some(name) = &blow.inflicts else { return Ok(()) };
        place.finds(name, |name| self.effect_named(name))
    }

    fn check_actions(&self, actions: &[ItemAction], place: Place) -> Checked {
        for action in actions {
            match action {
                ItemAction::Grant(name) | ItemAction::GrantAll(name) => {
                    place.finds(name, |name| self.effect_named(name))?
                }
                ItemAction::Give(name) => place.finds(name, |name| self.item_named(name))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn check_class(&self, class: &Class, place: Place) -> Checked {
        for &(stat, value) in &class.stats.0 {
            let name = stat.name();
            let [least, most] = [-100, 200].map(|end| self.rules.stats.bounded(stat, end));
            let place = place.at(&format!("\"{name}\": {value}"));
            place.require(
                !stat.is_modifier(),
                format_args!("`{name}` is a modifier, which a class cannot have"),
            )?;
            place.require(
                (least..=most).contains(&value),
                format_args!("{value} is out of range; `{name}` is from {least} to {most}"),
            )?;
        }
        Ok(())
    }
}

/// HP decides whether some clauses hold, so the most HP must not depend on a clause.
fn check_clause(Clause(when, changes): &Clause, place: Place) -> Checked {
    let is_sound = *when == Circumstance::Always || changes.get(Stat::MaxHp).is_none();
    place.at_name(Stat::MaxHp.name()).require(is_sound, "`max-hp` can only be changed `Always`")
}
