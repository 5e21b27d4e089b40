//! Turns what a bot means into presses, in the scheme and on the device that the game is set to.

use std::collections::VecDeque;

use hecatia_client::Game;
use hecatia_client::input::{Action, Device, DeviceButton, Scheme};
use hecatia_engine::input::{Button, EventKind};
use hecatia_sim::units::{Body, Dice, Direction, Micros, Trio};

use super::HumanLimits;
use super::chord::Chord;

/// How long the keys of a stroke, an accent and a menu stay down, by the wall clock.
const STROKE: Micros = Micros::from_millis(100);
const DRUM: Micros = Micros::from_millis(70);
const TAP: Micros = Micros::from_millis(12);

pub struct KeyPresser {
    limits: HumanLimits,
    dice: Dice,
    /// The presses and releases to come, in order of time.
    events: VecDeque<(Micros, EventKind)>,
}

impl KeyPresser {
    pub fn new(limits: HumanLimits, dice: Dice) -> Self {
        Self { limits, dice, events: VecDeque::new() }
    }

    pub fn play_until(&mut self, now: Micros, game: &mut Game) {
        while let Some((time, event)) = self.events.pop_front_if(|event| event.0 <= now) {
            game.handle(time.max(game.run.session.now), event);
        }
        game.advance(now);
    }

    /// Presses the button for `action` as soon as the others are up, with no error.
    pub fn tap(&mut self, action: Action, game: &Game) {
        let free = self.events.back().map_or(game.run.session.now, |last| last.0.max(game.run.session.now))
            + Micros(1);
        self.hold(action, free, game.run.session.options().to_song_time(TAP), game);
    }

    pub fn strike(&mut self, Chord { bodies, direction, only_turns }: Chord, on_beat: Micros, game: &Game) {
        let keys = keys_of(bodies);
        let turn = only_turns.then_some(Action::Turn);
        match game.state().scheme_of(game.input.last_device) {
            Scheme::Chord | Scheme::Direct => {
                self.press(turn.into_iter().chain(keys).chain([Action::Go(direction)]), on_beat, STROKE, game)
            }
            // A dancer's bodies aim themselves.
            Scheme::DancePad if only_turns => {}
            Scheme::Latched | Scheme::DancePad => {
                let steering = &game.input.steering;
                // After an accent, a body's key would add her to the one who was tapped.
                let afresh = steering.is_gathering.then_some(Action::Everyone);
                let choosing = afresh.into_iter().chain(keys).filter(|_| steering.selected != bodies);
                for action in choosing.chain(turn) {
                    self.tap(action, game);
                }
                self.press([Action::Go(direction)], on_beat, STROKE, game);
            }
        }
    }

    /// Taps the keys of `bodies`, with no direction.
    pub fn drum(&mut self, bodies: Trio<bool>, on_beat: Micros, game: &Game) {
        self.press(keys_of(bodies), on_beat, DRUM, game);
    }

    /// Presses an arrow by itself, for `length` by the wall clock.
    pub fn press_arrow(
        &mut self,
        direction: Direction,
        on_beat: Micros,
        length: Option<Micros>,
        game: &Game,
    ) {
        self.press([Action::Go(direction)], on_beat, length.unwrap_or(STROKE), game);
    }

    fn press(
        &mut self,
        keys: impl IntoIterator<Item = Action>,
        on_beat: Micros,
        length: Micros,
        game: &Game,
    ) {
        // The sum of twelve even rolls is as good as a bell curve, and the same on every machine.
        let thousandths = (0..12).map(|_| self.dice.below(1001) as i64).sum::<i64>() - 6000;
        let error =
            game.run.session.options().to_song_time(Micros(self.limits.timing_error.0 * thousandths / 1000));
        let at = self
            .events
            .back()
            .map_or(game.run.session.now, |last| last.0 + Micros(1))
            .max(on_beat + error + game.run.session.grid.time_of(self.limits.lateness));
        for action in keys {
            let pressed =
                if self.dice.chance(self.limits.wrong_keys) { self.neighbour_of(action) } else { action };
            self.hold(pressed, at, game.run.session.options().to_song_time(length), game);
        }
    }

    fn neighbour_of(&mut self, action: Action) -> Action {
        let others = match action {
            Action::Go(_) => Direction::ALL.map(Action::Go).to_vec(),
            _ => Body::ALL.map(Action::Body).to_vec(),
        };
        self.dice.choose(others.into_iter().filter(|&other| other != action)).unwrap_or(action)
    }

    fn hold(&mut self, action: Action, from: Micros, length: Micros, game: &Game) {
        let button = match (
            game.input.last_device,
            game.input.devices.bindings(game.input.last_device).inputs(action).next(),
        ) {
            (_, Some(DeviceButton::Key(key))) => Button::Key(key),
            (Device::Pad(id), Some(DeviceButton::Pad(button))) => Button::Pad(id, button),
            _ => return,
        };
        for event in [(from, EventKind::Pressed(button)), (from + length, EventKind::Released(button))] {
            self.events.insert(self.events.partition_point(|other| other.0 <= event.0), event);
        }
    }
}

fn keys_of(bodies: Trio<bool>) -> Vec<Action> {
    match bodies.0 {
        [true, true, true] => vec![Action::Everyone],
        _ => Body::ALL.into_iter().filter(|&body| bodies[body]).map(Action::Body).collect(),
    }
}
