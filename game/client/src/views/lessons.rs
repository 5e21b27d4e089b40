//! One line on each foe and each condition, the first time that it is met, and advice on hunger.

use std::fmt;
use std::fmt::Display;

use hecatia_sim::content::{Content, FoeKind, HazardKind, RunRuleId};
use hecatia_sim::room::{FoeState, RoomSim};
use hecatia_sim::units::{Body, Ground};
use hecatia_sim::world::TutorialStep;

use super::DrawContext;
use super::art::Art;
use super::conditions::Condition;
use super::tutorial::rhythm_hint;
use crate::GameState;
use crate::input::{Action, Scheme};
use crate::words::{HasTitle, phrase};

/// How many beats a lesson stays, which is enough to read it while playing.
const READING: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstSightingHint {
    /// A foe, and the phase that she is in.
    Foe(FoeKind, usize),
    Condition(Condition),
    Hazard(HazardKind),
    /// A rule of the lunacy or the twist, once it has acted.
    Rule(RunRuleId),
    Dark,
    Chest,
    Trap,
    Liquids,
    Bomb,
    /// The accent, the groove or the Trinity, for a player who has not been through the garden.
    Rhythm(TutorialStep),
}

pub struct FirstSightingHints {
    given: Vec<FirstSightingHint>,
    /// The beat of the room on which the last lesson began.
    began: f64,
}

impl FirstSightingHints {
    pub fn new() -> Self {
        Self { given: Vec::with_capacity(128), began: f64::NEG_INFINITY }
    }

    /// Ends the lesson that is showing, when the party moves on.
    pub fn cut_short(&mut self) {
        self.began = f64::NEG_INFINITY;
    }

    /// Notes that the garden is teaching `step`, so that no hint repeats it.
    pub fn note_taught(&mut self, step: TutorialStep) {
        if step.is_rhythm() && !self.given.contains(&FirstSightingHint::Rhythm(step)) {
            // The last one is the lesson that is showing.
            self.given.insert(0, FirstSightingHint::Rhythm(step));
        }
    }

    /// Forgets the bosses' lessons, so that each attempt shows them again.
    pub fn forget_bosses(&mut self, content: &Content) {
        self.given.retain(
            |lesson| !matches!(*lesson, FirstSightingHint::Foe(kind, _) if content.foe(kind).mini_boss),
        );
    }

    /// Carries the foes' lessons over to other content by name, and forgets those of foes that it lacks.
    pub fn change_content(&mut self, former: &Content, content: &Content) {
        self.given
            .retain(|lesson| !matches!(lesson, FirstSightingHint::Hazard(_) | FirstSightingHint::Rule(_)));
        self.given.retain_mut(|lesson| {
            let FirstSightingHint::Foe(kind, _) = lesson else { return true };
            let Some(index) = content.cast.foes.iter().position(|foe| foe.name == former.foe(*kind).name)
            else {
                return false;
            };
            *kind = FoeKind(index);
            true
        });
    }

    /// Returns the lesson to show now. Call it only when the lesson will be shown, since that marks it as given.
    pub fn current(&mut self, DrawContext { game, art, clock }: DrawContext) -> Option<FirstSightingHint> {
        let words = game.words();
        if clock.room >= self.began + READING {
            let party = game.run.session.party();
            let fight = game.run.session.sim().filter(|sim| sim.outcome.is_none());
            // A boss's cards need the whole floor, so these wait until she is beaten.
            let can_wait = fight.is_some_and(|sim| sim.cards.is_some());
            let conditions = party.members.0.iter().flat_map(Condition::all_on);
            let conditions = conditions.filter(|it| !can_wait && it.lesson(words).is_some());
            let foes = fight.iter().flat_map(|sim| &sim.foes).filter(|foe| foe.state != FoeState::Hiding);
            let is_crowded = fight.is_some_and(|sim| sim.foes.len() >= 5) && party.pack.bombs() > 0;
            let boss =
                fight.and_then(|sim| sim.mini_boss()).map(|foe| FirstSightingHint::Foe(foe.kind, foe.phase));
            let rules = fight.iter().filter(|_| !can_wait).flat_map(|sim| sim.run_rules.met.iter().rev());
            let mut due = boss
                .into_iter()
                .chain(rules.map(|&rule| FirstSightingHint::Rule(rule)))
                .chain(conditions.map(FirstSightingHint::Condition))
                .chain(
                    fight
                        .iter()
                        .flat_map(|sim| &sim.room.hazards)
                        .map(|it| FirstSightingHint::Hazard(it.kind)),
                )
                .chain(fight.filter(|sim| sim.room.is_dark).map(|_| FirstSightingHint::Dark))
                .chain(
                    fight
                        .filter(|sim| sim.hidden_foes.iter().any(|it| it.due.is_some()))
                        .map(|_| FirstSightingHint::Trap),
                )
                .chain(fight.into_iter().flat_map(|sim| rhythm_due(game, sim)).map(FirstSightingHint::Rhythm))
                .chain(foes.map(|foe| FirstSightingHint::Foe(foe.kind, foe.phase)))
                .chain(fight.filter(|sim| has_odd_liquid(sim, art)).map(|_| FirstSightingHint::Liquids))
                .chain(is_crowded.then_some(FirstSightingHint::Bomb))
                .chain(fight.filter(|sim| !sim.room.chests.is_empty()).map(|_| FirstSightingHint::Chest));
            let new = due.find(|lesson| !self.given.contains(lesson))?;
            self.given.push(new);
            self.began = clock.room;
        }
        self.given.last().copied()
    }
}

/// Yields what the player could play now, and has not shown that she knows.
fn rhythm_due(game: &GameState, sim: &RoomSim) -> impl Iterator<Item = TutorialStep> + use<> {
    let settings = &game.profile.settings;
    let groove = &sim.party.groove;
    let has_beat = groove.is_live && !settings.free_mode;
    let due = [
        (TutorialStep::Accent, has_beat && !settings.knows_accents && aiming_body(sim).is_some()),
        (
            TutorialStep::Groove,
            has_beat && !settings.knows_trinity && groove.level() > 0 && !groove.can_call_trinity(),
        ),
        (TutorialStep::Trinity, !settings.knows_trinity && groove.can_call_trinity()),
    ];
    due.into_iter().filter(|&(_, is_due)| is_due).map(|(step, _)| step)
}

fn aiming_body(sim: &RoomSim) -> Option<Body> {
    sim.party.standing().find(|&body| sim.is_aiming_at_a_target(body, sim.bodies[body].facing))
}

fn has_odd_liquid(sim: &RoomSim, art: &Art) -> bool {
    let is_there = |liquid| sim.room.tiles().any(|(_, ground)| ground == liquid);
    [Ground::Lava, Ground::Water]
        .into_iter()
        .any(|liquid| !art.liquid(&sim.room, liquid).is_plain && is_there(liquid))
}

impl FirstSightingHint {
    pub fn text(self, game: &GameState) -> impl Display {
        let words = game.words();
        let content: &Content = &game.run.session.content;
        fmt::from_fn(move |out| match self {
            // A mini boss's name is already shown over her HP bar.
            Self::Foe(kind, phase) if content.foe(kind).mini_boss => {
                out.write_str(content.foe(kind).phase(phase).0)
            }
            Self::Foe(kind, _) => write!(out, "{}: {}", content.foe(kind).title, content.foe(kind).lesson),
            Self::Hazard(kind) => {
                write!(out, "{}: {}", content.hazard(kind).title, content.hazard(kind).lesson)
            }
            Self::Rule(rule) => super::rules_plaque::explain(content.run_rule(rule), words).fmt(out),
            Self::Condition(condition) => out.write_str(condition.lesson(words).unwrap_or_default()),
            Self::Dark => phrase!(
                words,
                "They often only graze what they cannot see. Light a torch: {game}",
                game = KeyHint::to_pack(game)
            )
            .fmt(out),
            Self::Trap => out.write_str(words.tr("Something is about to come out where the mark is")),
            Self::Liquids => {
                out.write_str(words.tr("Hell wades blood as she does lava, and Earth green ooze as water"))
            }
            Self::Rhythm(step) => {
                let Some(sim) = game.run.session.sim() else { return Ok(()) };
                let body = aiming_body(sim).unwrap_or(Body::Hell);
                rhythm_hint(game, step, body, sim.bodies[body].facing).fmt(out)
            }
            Self::Chest => out.write_str(words.tr("Walk into a chest to open it")),
            Self::Bomb => {
                phrase!(words, "Crowded? Try a bomb: {game}", game = KeyHint::to_bomb(game)).fmt(out)
            }
        })
    }
}

/// Displays what to press for an action. A mat uses its quick menu, and a pad without the button the pause menu.
pub struct KeyHint<'a>(&'a GameState<'a>, Action, &'static str);

impl<'a> KeyHint<'a> {
    pub fn to_pack(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Pack, "↓ ↓")
    }

    pub fn to_feed(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Feed, "↓")
    }

    pub fn to_bomb(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Bomb, "↑")
    }

    pub fn to_map(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Map, "↑")
    }
}

impl Display for KeyHint<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(game, action, steps) = *self;
        match game.input.devices.label_of(game.input.last_device, action) {
            Some(key) => key.fmt(out),
            None if game.scheme_of(game.input.last_device) == Scheme::DancePad => {
                write!(out, "{} {steps}", game.input.label(Action::Pause))
            }
            None => game.input.label(Action::Pause).fmt(out),
        }
    }
}

/// Returns who is hungry and what to do about it, if anybody is.
pub fn hunger_advice(game: &GameState) -> Option<impl Display> {
    let words = game.words();
    let party = game.run.session.party();
    let body: Body = party.hungriest()?;
    let level = party[body].hunger_level()?.title(words);
    let feed = KeyHint::to_feed(game);
    Some(fmt::from_fn(move |out| match game.scheme_of(game.input.last_device) {
        _ if party.next_meal().is_err() => phrase!(
            words,
            "{body} is {pang}, and there is no food. Each segment adds stress",
            body = body.title(words),
            pang = level,
        )
        .fmt(out),
        Scheme::Chord => phrase!(
            words,
            "{body} is {pang}. Feed her: {key} with {feed}",
            body = body.title(words),
            pang = level,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        Scheme::Latched => phrase!(
            words,
            "{body} is {pang}. Feed her: {key}, then {feed}",
            body = body.title(words),
            pang = level,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        _ => {
            phrase!(words, "{body} is {pang}. Feed her: {feed}", body = body.title(words), pang = level, feed)
                .fmt(out)
        }
    }))
}

#[cfg(test)]
mod tests {
    use hecatia_sim::units::Micros;

    use super::*;
    use crate::Presenter;
    use crate::profile::settings::Settings;
    use crate::testing::{game, keys};
    use crate::views::space::FrameBeatTime;

    /// Aims at a stone, drums from beat 14 and ends with a Trinity. Returns the hints in order, and the settings after.
    fn hints_of_a_fight(settings: Settings) -> (Vec<FirstSightingHint>, Settings) {
        let mut game = game("1..* 2... 3...|barren", 120).with_settings(settings);
        game.sim_mut().stones[0].hp = 1_000_000;
        let taps = (14..)
            .zip("Z".repeat(60).chars().chain("XCV".chars()))
            .map(|(beat, key)| format!("{}+{key} {}-{key} ", beat * 500, beat * 500 + 80))
            .collect::<String>();
        let mut script = keys(&format!("100+Right 200-Right {taps}"));
        let art = Presenter::new(&game).unwrap().art;
        let mut lessons = FirstSightingHints::new();
        let mut shown = Vec::new();
        for tenth in 0..400 {
            script.play_until(Micros::from_millis(tenth * 100), &mut game);
            let game = &game.state();
            shown.extend(lessons.current(DrawContext { game, art: &art, clock: FrameBeatTime::of(game) }));
        }
        shown.dedup();
        (shown, game.profile.settings)
    }

    #[test]
    fn each_hint_in_rhythm_comes_when_it_first_applies_and_not_to_one_who_has_played_it() {
        let (shown, after) = hints_of_a_fight(Settings::default());
        assert_eq!(
            shown,
            [TutorialStep::Accent, TutorialStep::Groove, TutorialStep::Trinity]
                .map(FirstSightingHint::Rhythm)
        );
        assert_eq!(hints_of_a_fight(Settings::parse(&after.to_text().unwrap()).unwrap()).0, []);
    }
}
