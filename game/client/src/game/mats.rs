//! What the game does for mats before any screen sees their events: keys become panels, and jumps and long presses
//! become buttons.

use hecatia_engine::input::{Button, EventKind, PadButton, PadKind};
use hecatia_sim::units::Micros;

use super::Game;
use crate::input::{Action, Device, InputContext, LongPressStage, Pad, StepMode, held_back_jump};
use crate::screens::options::controls::mat_setup::MatSetupScreen;

impl Game {
    /// Returns what steps are taken for just now.
    pub fn step_mode(&self) -> StepMode {
        match self.screens.top_info() {
            Some(info) => info.steps,
            None if self.run.replay.is_some() || self.run.is_over() => StepMode::Menu,
            None => StepMode::Play,
        }
    }

    /// Passes an event on, or what it stands for.
    pub(super) fn read_steps(&mut self, time: Micros, event: EventKind) {
        let event = self.as_panel(event);
        if self.input.ignores(event) {
            return;
        }
        let mode = match self.step_mode() {
            StepMode::Play if self.would_call_trinity(time) => StepMode::Notes,
            mode => mode,
        };
        self.input.jumps.push(time, event, mode, &self.input.devices);
        self.dispatch_steps();
    }

    /// Acts on the steps and long presses that have lasted until `now`.
    pub(super) fn follow_steps(&mut self, now: Micros) {
        let options = self.run.session.options();
        let mode = self.step_mode();
        self.input.devices.step_mode = mode;
        self.input.jumps.advance(now, options);

        let leaving =
            held_back_jump(&self.input.down, &self.input.devices).filter(|_| mode == StepMode::Notes);
        match self.input.leaving.follow(leaving, now, options) {
            Some((back, LongPressStage::Done)) => self.input.jumps.tap(now, back),
            Some(_) => {
                self.outbox.notify(self.assets.words.tr("Stay on those two arrows to stop"), &self.run)
            }
            None => {}
        }
        self.dispatch_steps();

        let standing = self.asks_to_be_a_mat().filter(|_| matches!(mode, StepMode::Menu | StepMode::Play));
        match self.input.standing.follow(standing, now, options) {
            Some((button, LongPressStage::Done)) => {
                self.open(MatSetupScreen::of(Device::of(button), &self.state()))
            }
            Some(_) => {
                self.outbox.notify(self.assets.words.tr("Keep holding to set this up as a mat"), &self.run)
            }
            None => {}
        }
    }

    fn dispatch_steps(&mut self) {
        while let Some((time, event)) = self.input.jumps.pop() {
            self.dispatch(time, event);
        }
    }

    /// Turns a key of a mat that sends keys into its panel.
    fn as_panel(&self, event: EventKind) -> EventKind {
        let devices = &self.input.devices;
        let down = &self.input.down;
        match event {
            EventKind::Pressed(Button::Key(key)) if let Some(panel) = devices.panel_of(key) => {
                let learns_keys = self.screens.top_info().is_some_and(|info| {
                    info.steps == StepMode::Raw && info.device != Some(Device::Pad(Pad::KEY_MAT))
                });
                // With a body's key down it is part of a chord, played by hand.
                let is_a_chord = down.iter().any(|&held| {
                    Device::of(held) == Device::Keyboard
                        && matches!(
                            self.input.action(held, InputContext::Shared),
                            Some(Action::Body(_) | Action::Everyone)
                        )
                });
                if learns_keys || is_a_chord { event } else { EventKind::Pressed(panel) }
            }
            EventKind::Released(button @ Button::Key(key)) if !down.contains(&button) => {
                devices.panel_of(key).map_or(event, EventKind::Released)
            }
            _ => event,
        }
    }

    /// Returns whether a jump at `time` is meant for the Trinity. One that is a little off the bar line is, too.
    fn would_call_trinity(&self, time: Micros) -> bool {
        let session = &self.run.session;
        let is_on_a_bar_line = session.options().is_free || session.grid.nearest_beat(time).within_bar() == 0;
        is_on_a_bar_line && session.sim().is_some() && session.party().groove.can_call_trinity()
    }

    /// Returns the newest button, if it is held as only a foot on a gamepad's or a keyboard's double would hold it.
    fn asks_to_be_a_mat(&self) -> Option<Button> {
        let down = &self.input.down;
        let newest = *down.last()?;
        let is_on_the_title = self.screens.top_info().is_some_and(|info| info.is_root);
        let asks = match newest {
            Button::Pad(id, button) => {
                let pad = self.input.devices.pad(Device::Pad(id))?;
                let holds =
                    |pair: [PadButton; 2]| pair.iter().all(|&arrow| down.contains(&Button::Pad(id, arrow)));
                let holds_opposites =
                    holds([PadButton::Left, PadButton::Right]) || holds([PadButton::Up, PadButton::Down]);
                // An axis may rest at an end, and a direction may be scrolling a list.
                let may_be_resting = match button {
                    PadButton::Other(contact) => contact.is_axis(),
                    button => matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger),
                };
                let is_a_direction =
                    matches!(self.input.action(newest, InputContext::Menu), Some(Action::Go(_)));
                let is_idle = is_on_the_title || self.run.is_at_title && !is_a_direction;
                matches!(pad.kind, PadKind::Gamepad(_)) && (holds_opposites || is_idle && !may_be_resting)
            }
            _ => is_on_the_title && matches!(down[..], [Button::Key(_), Button::Key(_)]),
        };
        let is_tested = self.screens.top_info().is_some_and(|info| info.takes_every_button);
        (asks && !is_tested).then_some(newest)
    }
}
