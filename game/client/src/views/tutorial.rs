//! The opening's prompts. Each stays until it has been done, and names the keys of the scheme and device in hand.

use std::fmt::Display;

use hecatia_sim::room::RoomSim;
use hecatia_sim::tutorial::is_on_target;
use hecatia_sim::units::{Body, Direction};
use hecatia_sim::world::TutorialStep;

use super::lessons::KeyHint;
use super::pen::Pen;

use crate::input::{Action, DirectionButtonGroup, Scheme};
use crate::views::space::HINT_Y;
use crate::words::phrase;

pub fn draw(pen: &mut Pen, step: TutorialStep, sim: &RoomSim) {
    let words = pen.words();
    let game = pen.context.game;
    let [hell, earth, moon] = Body::ALL.map(|body| game.body_key(body));
    let [up, down, _, right] = Direction::ALL.map(|way| game.input.label(Action::Go(way)));
    let turn = pen.key(Action::Turn);
    let menu = pen.key(Action::Pause);
    let feed = KeyHint::to_feed(game);
    let bomb = KeyHint::to_bomb(game);
    let all = game
        .input
        .devices
        .label_of(game.input.last_device, Action::Everyone)
        .unwrap_or(game.input.label(Action::Cycle));
    let hells_up = game.input.label(Action::Direct(DirectionButtonGroup(0), Direction::Up));
    let has_corners =
        game.input.devices.label_of(game.input.last_device, Action::Body(Body::Earth)).is_some();

    let mut say = |text: &dyn Display| pen.caption(text, HINT_Y);
    match (step, game.scheme_of(game.input.last_device)) {
        _ if is_on_target(step, sim) => {
            say(&words.tr("That is it! They fire by themselves, on the beat. Wait for the stone to break"))
        }
        (TutorialStep::One, Scheme::Chord) => {
            say(&phrase!(words, "Hold {hell} and tap {up}. Hell steps, and fires where she faces", hell, up))
        }
        (TutorialStep::One, Scheme::Latched) => {
            say(&phrase!(words, "Tap {hell} to choose Hell, then {up}. She fires where she faces", hell, up))
        }
        (TutorialStep::One, Scheme::Direct) => {
            say(&phrase!(words, "Tap {hells_up}. Hell steps, and fires where she faces", hells_up))
        }
        (TutorialStep::One, Scheme::DancePad) => say(&phrase!(
            words,
            "Step on {hell} to choose Hell, then on {up}. She fires where she faces",
            hell,
            up
        )),
        (TutorialStep::Two, Scheme::Chord) => say(&phrase!(
            words,
            "Now two: hold {earth} and {moon} with {right}, a tile a beat, to the next stone",
            earth,
            moon,
            right
        )),
        (TutorialStep::Two, Scheme::Direct) => say(&phrase!(
            words,
            "Now two: walk Earth with {earth} and Moon with {moon}, to the next stone",
            earth,
            moon
        )),
        (TutorialStep::Two, _) if has_corners => say(&phrase!(
            words,
            "Now two: choose {earth} and then {moon}, and go {right} to the next stone",
            earth,
            moon,
            right
        )),
        (TutorialStep::Two, _) => say(&phrase!(
            words,
            "{earth} chooses the next body. Take Earth and Moon {right} to the next stone",
            earth,
            right
        )),
        (TutorialStep::Three, Scheme::Chord) => say(&phrase!(
            words,
            "All three: hold {all} and {right}, until they are between the stones",
            all,
            right
        )),
        (TutorialStep::Three, Scheme::Direct) => {
            say(&words.tr("Walk all three to the right, until they are between the stones"))
        }
        (TutorialStep::Three, _) => say(&phrase!(
            words,
            "{all} chooses all three. Go {right} until they are between the stones",
            all,
            right
        )),
        (TutorialStep::Turn, Scheme::Chord) => say(&phrase!(
            words,
            "In line with a stone, {up} or {down} alone turns whoever moved last",
            up,
            down
        )),
        (TutorialStep::Turn, Scheme::Latched) => say(&phrase!(
            words,
            "In line with a stone, tap {turn} and then {up} or {down} to turn without a step",
            turn,
            up,
            down
        )),
        (TutorialStep::Turn, Scheme::Direct) => say(&phrase!(
            words,
            "In line with a stone, hold {turn} and a direction to turn without a step",
            turn
        )),
        (TutorialStep::Turn, Scheme::DancePad) => {
            say(&words.tr("Stop in line with a stone. A body who is left alone turns to it herself"))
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
