//! The opening's prompts. Each stays until it has been done, and names the keys of the scheme and device in hand.

use std::fmt;
use std::fmt::Display;

use hecatia_sim::room::RoomSim;
use hecatia_sim::tutorial::{Guidance, guidance, is_on_target, surround_a_stone};
use hecatia_sim::units::{Body, Direction};
use hecatia_sim::world::TutorialStep;

use super::lessons::KeyHint;
use crate::GameState;
use crate::input::{Action, ButtonLabel, DirectionButtonGroup, Scheme};
use crate::words::{HasTitle, phrase};

pub fn prompt(game: &GameState, step: TutorialStep, sim: &RoomSim, say: &mut dyn FnMut(&dyn Display)) {
    let words = game.words();
    let [hell, earth, moon] = Body::ALL.map(|body| game.body_key(body));
    let Guidance { body, direction, steps } =
        guidance(step, sim).unwrap_or(Guidance { body: Body::Hell, direction: Direction::Right, steps: 1 });
    let way = direction_key(game, body, direction);
    let who = body.title(words);
    let turn = game.input.label(Action::Turn);
    let menu = game.input.label(Action::Pause);
    let feed = KeyHint::to_feed(game);
    let bomb = KeyHint::to_bomb(game);
    let label_of = |action| game.input.devices.label_of(game.input.last_device, action);
    let all = label_of(Action::Everyone).unwrap_or(game.input.label(Action::Cycle));
    let has_corners = label_of(Action::Body(Body::Earth)).is_some();
    let scheme = game.scheme_of(game.input.last_device);
    let has_accents = sim.content.rules.rhythm.is_some() && !game.profile.settings.free_mode;
    match (step, scheme) {
        (TutorialStep::Trinity, _) if !surround_a_stone(sim) && sim.party.groove.round().count() < 2 => {
            say(&words.tr("Now the Trinity. Spread out, until the dotted triangle holds the stone"))
        }
        (TutorialStep::Accent | TutorialStep::Groove, _) if sim.rhythm_lesson() == Some(step) => {
            let (done, needed) = sim.lesson_progress();
            say(&format_args!("{}  ({done}/{needed})", rhythm_hint(game, step, body, direction)))
        }
        (TutorialStep::Accent | TutorialStep::Groove | TutorialStep::Trinity, _) => {
            say(&rhythm_hint(game, step, body, direction))
        }
        _ if is_on_target(step, sim) && has_accents => say(&phrase!(
            words,
            "On target! {accent}",
            accent = rhythm_hint(game, TutorialStep::Accent, body, direction)
        )),
        _ if is_on_target(step, sim) => say(&words.tr("That is it! They fire by themselves, on the beat")),
        (TutorialStep::One, Scheme::Chord) => say(&phrase!(
            words,
            "Hold {hell} and tap {way}. Hell steps, and fires where she faces",
            hell,
            way
        )),
        (TutorialStep::One, Scheme::Latched) => say(&phrase!(
            words,
            "Tap {hell} to choose Hell, then {way}. She fires where she faces",
            hell,
            way
        )),
        (TutorialStep::One, Scheme::Direct) => {
            say(&phrase!(words, "Tap {way}. Hell steps, and fires where she faces", way))
        }
        (TutorialStep::One, Scheme::DancePad) => say(&phrase!(
            words,
            "Step on {hell} to choose Hell, then on {way}. She fires where she faces",
            hell,
            way
        )),
        (TutorialStep::Two, Scheme::Chord) => say(&phrase!(
            words,
            "Now two: hold {earth} and {moon} with {way}, a tile a beat, to the next stone",
            earth,
            moon,
            way
        )),
        (TutorialStep::Two, Scheme::Direct) => say(&phrase!(
            words,
            "Now two: walk Earth with {earth} and Moon with {moon}, to the next stone",
            earth,
            moon
        )),
        (TutorialStep::Two, _) if has_corners => say(&phrase!(
            words,
            "Now two: choose {earth} and then {moon}, and go {way} to the next stone",
            earth,
            moon,
            way
        )),
        (TutorialStep::Two, _) => say(&phrase!(
            words,
            "{earth} chooses the next body. Take Earth and Moon {way} to the next stone",
            earth,
            way
        )),
        (TutorialStep::Three, Scheme::Chord) => say(&phrase!(
            words,
            "All three: hold {all} and {way}, until one is in line with a stone",
            all,
            way
        )),
        (TutorialStep::Three, Scheme::Direct) => {
            say(&words.tr("Walk all three, until one is in line with a stone"))
        }
        (TutorialStep::Three, _) => say(&phrase!(
            words,
            "{all} chooses all three. Go {way} until one is in line with a stone",
            all,
            way
        )),
        (TutorialStep::Turn, _) if steps > 0 => {
            say(&phrase!(words, "Go {way}, until {who} is in line with the stone", way, who))
        }
        (TutorialStep::Turn, Scheme::Chord) => {
            say(&phrase!(words, "{who} is in line. {way} alone turns whoever moved last", who, way))
        }
        (TutorialStep::Turn, Scheme::Latched) => say(&phrase!(
            words,
            "{who} is in line. Tap {turn} and then {way} to turn without a step",
            who,
            turn,
            way
        )),
        (TutorialStep::Turn, Scheme::Direct) => say(&phrase!(
            words,
            "{who} is in line. Hold {turn} and tap {way} to turn without a step",
            who,
            turn,
            way
        )),
        (TutorialStep::Turn, Scheme::DancePad) => {
            say(&phrase!(words, "{who} is in line. Leave her alone, and she turns to the stone herself", who))
        }
        (TutorialStep::Feed, Scheme::Chord) => say(&phrase!(
            words,
            "Walking makes them hungry. Feed Hell: hold {hell} and press {feed}",
            hell,
            feed
        )),
        (TutorialStep::Feed, Scheme::DancePad) => {
            say(&phrase!(words, "Walking makes them hungry. Feed Hell: {menu}, then ↓, then ←", menu))
        }
        (TutorialStep::Feed, _) => say(&phrase!(words, "Walking makes them hungry. Feed one: {feed}", feed)),
        (TutorialStep::Bomb, _) => say(&phrase!(
            words,
            "A bomb holds the world while you choose who is in it. Try one: {bomb}",
            bomb
        )),
    }
}

/// Returns how to play a step that teaches rhythm. An accent is asked of `body`, who aims in `direction`.
pub fn rhythm_hint(game: &GameState, step: TutorialStep, body: Body, direction: Direction) -> impl Display {
    let words = game.words();
    let label = |action| game.input.label(action);
    let [hell, earth, moon] = Body::ALL.map(|body| label(Action::Body(body)));
    let [key, all] = [Action::Body(body), Action::Everyone].map(label);
    let [way, up, right] =
        [direction, Direction::Up, Direction::Right].map(|way| direction_key(game, body, way));
    let who = body.title(words);
    let level = game.run.session.content.rules.rhythm.map_or(1, |rules| rules.trinity_level);
    // A dancer in co-op plays in the direct scheme, but still with her feet.
    let device = game.input.last_device;
    let scheme = if game.input.devices.is_mat(device) { Scheme::DancePad } else { game.scheme_of(device) };
    fmt::from_fn(move |out| match (step, scheme) {
        (TutorialStep::Accent, Scheme::Chord) => {
            phrase!(words, "Tap {key} alone, on the beat: {who} hits twice as hard", key, who).fmt(out)
        }
        (TutorialStep::Accent, Scheme::Latched | Scheme::Direct) => {
            phrase!(words, "Tap {key} on the beat: {who} hits twice as hard", key, who).fmt(out)
        }
        (TutorialStep::Accent, Scheme::DancePad) => {
            phrase!(words, "Step {way} on the beat, as {who} aims: she hits twice as hard", way, who).fmt(out)
        }
        (TutorialStep::Groove, Scheme::DancePad) => {
            phrase!(words, "Any step on the beat builds the groove. Keep stepping, up to ×{level}", level)
                .fmt(out)
        }
        (TutorialStep::Groove, _) => phrase!(
            words,
            "Each beat played builds the groove. Drum {hell}, {earth} or {moon} up to ×{level}",
            hell,
            earth,
            moon,
            level
        )
        .fmt(out),
        (_, Scheme::DancePad) => phrase!(
            words,
            "The Trinity! Jump on {up} and {right} together, on the first beat of a bar",
            up,
            right
        )
        .fmt(out),
        (_, Scheme::Chord | Scheme::Latched | Scheme::Direct) => phrase!(
            words,
            "The Trinity! One a beat: {hell}, {earth}, {moon}, {all}. It costs a level of groove",
            hell,
            earth,
            moon,
            all
        )
        .fmt(out),
    })
}

/// Returns the button that sends `body` in `direction`.
fn direction_key<'a>(game: &GameState<'a>, body: Body, direction: Direction) -> ButtonLabel<'a> {
    let input = game.input;
    match (game.scheme_of(input.last_device), input.steering.seats) {
        (Scheme::Direct, Some(seats)) => input
            .devices
            .label_of(seats[body].device, Action::Direct(seats[body].cluster, direction))
            .unwrap_or(ButtonLabel::UNBOUND),
        (Scheme::Direct, None) => input.label(Action::Direct(DirectionButtonGroup(body as usize), direction)),
        _ => input.label(Action::Go(direction)),
    }
}
