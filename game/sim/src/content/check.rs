//! The faults that only show once all three files have been read, such as a name that means nothing.

use super::{
    Blow, Boon, Circumstance, Class, Clause, Content, CurioKind, EffectKind, Gait, ItemAction, ItemKind,
    Part, Quirk, Stat,
};
use crate::parse::ParseError;
use crate::units::Beats;

type Checked = Result<(), (Part, ParseError)>;

/// The pack has this many cells.
const MOST_ITEMS: usize = 50;
/// In any one list. Each is looked for in its file, which would be slow for many thousands.
const MOST_NAMES: usize = 250;

/// A file from some line on, to find the line of a fault in.
#[derive(Clone, Copy)]
struct Place<'a> {
    part: Part,
    text: &'a str,
    line: usize,
}

impl Place<'_> {
    /// The next line that has `landmark` outside a comment, or this one.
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

    fn has_no_twins<'n>(self, names: impl Iterator<Item = &'n String> + Clone) -> Checked {
        self.require(
            names.clone().count() <= MOST_NAMES,
            format_args!("a list has at most {MOST_NAMES} entries"),
        )?;
        names.clone().enumerate().try_for_each(|(index, name)| {
            let first = self.entry(name);
            let second = Self { line: first.line + 1, ..first }.entry(name);
            second.require(
                names.clone().take(index).all(|other| other != name),
                format_args!("a second `{name}`"),
            )
        })
    }
}

impl Content {
    pub(super) fn check(&self, texts: [&str; 3]) -> Checked {
        let top = |part: Part| Place { part, text: texts[part as usize], line: 0 };
        self.check_cast(top(Part::Cast))?;
        self.check_effects(top(Part::Effects))?;
        self.check_items(top(Part::Items))
    }

    fn check_cast(&self, top: Place) -> Checked {
        let cast = &self.cast;
        for body in &cast.bodies.0 {
            check_class(&body.class, top)?;
            [&body.melee, &body.shot.blow].into_iter().try_for_each(|blow| self.check_blow(blow, top))?;
        }
        top.has_no_twins(cast.foes.iter().map(|foe| &foe.name))?;
        for foe in &cast.foes {
            let (place, Beats(warning)) = (top.entry(&foe.name), foe.shortest_warning());
            check_class(&foe.class, place)?;
            place.at("attacks").require(!foe.attacks.is_empty(), "a foe needs an attack")?;
            place
                .at("warning:")
                .require(foe.warning.0 >= warning, format_args!("she needs a warning of {warning} beats"))?;
            let walks = !matches!(foe.gait, Gait::Rooted | Gait::Leaping);
            place.at("gait").require(!walks || foe.pace.0 > 0, "a foe who walks needs a pace")?;
            place.at("gait").require(!walks || !foe.mini_boss, "a mini boss is `Rooted` or `Leaping`")?;
            let later = foe.phases.iter().map(|phase| &phase.attacks);
            place.at("phases").require(later.clone().all(|it| !it.is_empty()), "a phase needs an attack")?;
            place
                .at("phases")
                .require(foe.mini_boss || !foe.is_boss(), "a foe with phases needs `mini_boss: true`")?;
            later
                .flatten()
                .chain(&foe.attacks)
                .try_for_each(|attack| self.check_blow(&attack.blow, place))?;
            self.check_deeds(&foe.prize, place)?;
            if let Some(Quirk::Splits(half)) = &foe.quirk {
                place.finds(half, |name| self.foe_named(name))?;
                let is_plain = self.foe_named(half).is_ok_and(|kind| self.foe(kind).quirk.is_none());
                place.at("quirk").require(is_plain, "what she splits into cannot have a quirk")?;
            }
        }
        let brood = top.at("brood:");
        brood.require(!cast.stone.brood.is_empty(), "a stone needs a brood")?;
        cast.stone.brood.iter().try_for_each(|name| brood.finds(name, |name| self.hatchling_named(name)))?;
        top.at("planted:").finds(&cast.planted, |name| self.hatchling_named(name))?;
        let hazards = [&cast.hazards.low, &cast.hazards.high, &cast.hazards.ambush];
        hazards.into_iter().try_for_each(|blow| self.check_blow(blow, top.at("hazards:")))
    }

    fn check_effects(&self, top: Place) -> Checked {
        top.has_no_twins(self.effects.effects.iter().map(|effect| &effect.name))?;
        top.at("boons:").has_no_twins(self.effects.boons.iter().map(|boon| &boon.name))?;
        top.at("boons:").require(
            self.effects.boons.len() <= Boon::MOST,
            format_args!("there are at most {} boons", Boon::MOST),
        )?;
        self.effects
            .states
            .iter()
            .try_for_each(|state| check_clause(&state.clause, top.at_name(&state.title)))?;
        top.at("effects:")
            .require(self.effects_of(EffectKind::Affliction).next().is_some(), "there is no affliction")
    }

    fn check_items(&self, top: Place) -> Checked {
        let (items, list) = (&self.items, top.at("items:"));
        list.require(items.items.len() <= MOST_ITEMS, format_args!("there are at most {MOST_ITEMS} items"))?;
        let bombs = items.items.iter().filter(|item| item.kind == ItemKind::Bomb).count();
        list.require(bombs == 1, "exactly one item is the `Bomb`")?;
        top.has_no_twins(items.items.iter().map(|item| &item.name))?;
        [&items.kit, &items.chest, &items.clean_run]
            .into_iter()
            .try_for_each(|actions| self.check_deeds(actions, top))?;
        for item in &items.items {
            self.check_deeds(item.actions(), top.entry(&item.name))?;
            item.clauses().iter().try_for_each(|clause| check_clause(clause, top.entry(&item.name)))?;
        }
        for thing in CurioKind::ALL {
            top.at("curios:")
                .require(self.curio(thing).is_some(), format_args!("there is no curio for `{thing:?}`"))?;
        }
        for curio in &items.curios {
            let place = top.at(&format!("thing: {:?}", curio.thing));
            curio.answers.iter().try_for_each(|(item, _)| place.finds(item, |name| self.item_named(name)))?;
            let rewards =
                curio.answers.iter().map(|answer| &answer.1).chain([&curio.sound]).chain(&curio.trap);
            rewards.into_iter().try_for_each(|reward| self.check_deeds(&reward.1, place))?;
        }
        Ok(())
    }

    fn check_blow(&self, blow: &Blow, place: Place) -> Checked {
        blow.inflicts.iter().try_for_each(|name| place.finds(name, |name| self.effect_named(name)))
    }

    fn check_deeds(&self, actions: &[ItemAction], place: Place) -> Checked {
        actions.iter().try_for_each(|action| match action {
            ItemAction::Grant(name) | ItemAction::GrantAll(name) => {
                place.finds(name, |name| self.effect_named(name))
            }
            ItemAction::Give(name) => place.finds(name, |name| self.item_named(name)),
            _ => Ok(()),
        })
    }
}

fn check_class(class: &Class, place: Place) -> Checked {
    class.stats.0.iter().try_for_each(|&(stat, value)| {
        let (name, least, most) = (stat.name(), stat.bounded(-100), stat.bounded(200));
        let place = place.at(&format!("\"{name}\": {value}"));
        place.require(
            !stat.is_modifier(),
            format_args!("`{name}` is a modifier, which a class cannot have"),
        )?;
        place.require(
            stat.bounded(value) == value,
            format_args!("{value} is out of range; `{name}` is from {least} to {most}"),
        )
    })
}

/// Her HP decides whether some clauses hold, so it cannot hang on one.
fn check_clause(Clause(when, changes): &Clause, place: Place) -> Checked {
    let is_sound = *when == Circumstance::Always || changes.get(Stat::MaxHp).is_none();
    place.at_name(Stat::MaxHp.name()).require(is_sound, "`max-hp` can only be changed `Always`")
}
