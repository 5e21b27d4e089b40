//! Dances a parade by a script of keys, with no sound: for pictures and tests.

use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_sim::parade::StepKind;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Beats, Micros};

use super::{DanceStyle, Parade, ParadePhase};
use crate::{Game, KeyScript};

const SIDES: [[Key; 4]; 2] = [
    [Key::KeyA, Key::KeyS, Key::KeyW, Key::KeyD],
    [Key::ArrowLeft, Key::ArrowDown, Key::ArrowUp, Key::ArrowRight],
];
const TAP: Micros = Micros::from_millis(40);
const ROLL_PERIOD: usize = 200_000;

/// Does what the music director does once a parade's music has loaded.
pub fn start_music(game: &mut Game) {
    game.advance(game.run.session.now);
    let beat = game.run.session.grid.tick_at(game.run.session.now).beat();
    if let Some(parade) = game.run.parade.as_mut().filter(|parade| parade.phase == ParadePhase::Loading) {
        parade.music_began(beat - Beats(beat.within_bar()));
    }
}

/// Returns the default keys for the rest of the parade. `lateness` is given a dancer and a note, and `None` skips it.
pub fn keys(game: &Game, lateness: impl Fn(usize, usize) -> Option<Micros>) -> KeyScript {
    let Some(parade @ Parade { phase: ParadePhase::Dancing { began, origin }, .. }) = &game.run.parade else {
        return KeyScript::default();
    };
    let start = BeatGrid::USUAL.time_of(began.ticks()) - *origin;
    let mut events = Vec::new();
    for (player, dancer) in parade.dancers.iter().enumerate() {
        for (index, note) in dancer.judge.notes.iter().enumerate() {
            let Some(late) = lateness(player, index).filter(|_| !dancer.judge.states[index].is_settled)
            else {
                continue;
            };
            let side = if parade.style == DanceStyle::Single { 1 } else { player + note.lane / 4 };
            let key = Button::Key(SIDES[side][note.lane % 4]);
            let mut step = |down: Micros, up: Micros| {
                let on_clock = |time| BeatGrid::USUAL.convert(start + time + late, game.run.session.grid);
                events.extend([
                    (on_clock(down), EventKind::Pressed(key)),
                    (on_clock(up), EventKind::Released(key)),
                ]);
            };
            match note.kind {
                StepKind::Tap => step(note.at, note.at + TAP),
                StepKind::Hold { until } => step(note.at, until),
                StepKind::Roll { until } => {
                    for time in (note.at.0..=until.0).step_by(ROLL_PERIOD).map(Micros) {
                        step(time, time + TAP);
                    }
                }
                StepKind::Mine => {}
            }
        }
    }
    events.sort_by_key(|event| event.0);
    KeyScript::from(events)
}
