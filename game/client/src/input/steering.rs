//! The four schemes: which controls each press holds down.

use hecatia_engine::input::Button;
use hecatia_sim::rhythm::Control;
use hecatia_sim::units::{Body, Direction, Trio};
use serde::{Deserialize, Serialize};

use super::{Action, Device, DirectionButtonGroup, InputContext};
use crate::words::Words;

const EVERYONE: Trio<bool> = Trio([true; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    #[default]
    Chord,
    Latched,
    Direct,
    DancePad,
}

impl Scheme {
    pub fn title(self, words: &Words) -> &str {
        [words.tr("Chord"), words.tr("Latched"), words.tr("Direct"), words.tr("Dance pad")][self as usize]
    }

    pub fn action_set(self) -> InputContext {
        if self == Self::Direct { InputContext::Direct } else { InputContext::Shared }
    }

    pub fn latches(self) -> bool {
        matches!(self, Self::Latched | Self::DancePad)
    }
}

/// The four directions that steer one body in co-op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoOpSeat {
    pub device: Device,
    pub cluster: DirectionButtonGroup,
}

#[derive(Clone, Copy, Debug)]
pub struct ButtonPress {
    pub button: Button,
    pub action: Action,
    pub scheme: Scheme,
    /// The press is a dancer's, so it is one step however long it is held.
    pub once: bool,
}

#[derive(Debug)]
pub struct Steering {
    /// The bodies that the latched schemes steer.
    pub selected: Trio<bool>,
    pub is_strafe_latched: bool,
    /// The next direction only turns.
    pub is_turn_latched: bool,
    pub seats: Option<Trio<CoOpSeat>>,
    /// Whether a body key adds to the selection, as it does until the next move.
    pub is_gathering: bool,
    /// The controls that each button holds, oldest first. They are settled when the button goes down.
    held: Vec<(Button, Control)>,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            selected: EVERYONE,
            is_strafe_latched: false,
            is_turn_latched: false,
            seats: None,
            is_gathering: false,
            held: Vec::with_capacity(64),
        }
    }
}

impl Steering {
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.held.iter().map(|held| held.1)
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|held| held.0 != button);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Selects one body alone, or all three.
    pub fn select(&mut self, body: Option<Body>) {
        self.selected = Trio::from_fn(|other| body.is_none_or(|body| body == other));
        self.is_gathering = false;
    }

    pub fn press(&mut self, press: ButtonPress) {
        if press.scheme.latches() {
            return self.press_latched(press);
        }
        let ButtonPress { button, action, once, .. } = press;
        let hers = self.steered_from(Device::of(button), None);
        match action {
            Action::Body(_) | Action::Everyone if press.scheme == Scheme::Direct => {
                // A player who has a device to herself may drum with any of its body keys.
                let has_one_body = hers.0.iter().filter(|&&is_hers| is_hers).count() == 1;
                let bodies = Trio::from_fn(|body| hers[body] && (has_one_body || is_key_of(action, body)));
                self.hold(button, bodies, Control::Tap);
            }
            Action::Body(body) => self.held.push((button, Control::Body(body))),
            Action::Everyone => self.hold(button, EVERYONE, Control::Body),
            Action::Go(direction) => self.held.push((button, Control::Direction(direction))),
            Action::Strafe => self.hold(button, hers, Control::Strafe),
            Action::Turn => self.hold(button, hers, Control::Turn),
            Action::Direct(cluster, direction) => {
                let bodies = self.steered_from(Device::of(button), Some(cluster));
                self.hold(button, bodies, |body| Control::Own { body, direction, once });
            }
            _ => {}
        }
    }

    /// Returns the bodies that `cluster` of `device` steers in the direct scheme. With no cluster, any of them counts.
    pub fn steered_from(&self, device: Device, cluster: Option<DirectionButtonGroup>) -> Trio<bool> {
        let Some(seats) = self.seats else {
            return Trio::from_fn(|body| cluster.is_none_or(|cluster| cluster.usual_body() == body));
        };
        // A player with a pad to herself may use its d-pad and its sticks alike.
        let mut taken = seats.0.iter().filter(|seat| seat.device == device).map(|seat| seat.cluster);
        let is_hers_alone =
            device != Device::Keyboard && taken.next().is_some_and(|one| taken.all(|it| it == one));
        Trio::from_fn(|body| {
            seats[body].device == device
                && (is_hers_alone || cluster.is_none_or(|it| it == seats[body].cluster))
        })
    }

    fn press_latched(&mut self, ButtonPress { button, action, once, .. }: ButtonPress) {
        self.hold(button, Trio::from_fn(|body| is_key_of(action, body)), Control::Tap);
        match action {
            Action::Body(body) if self.is_gathering => self.selected[body] = true,
            Action::Body(body) => {
                self.select(Some(body));
                self.is_gathering = true;
            }
            Action::Everyone => self.select(None),
            Action::Cycle => self.select(match self.selected.0 {
                [true, false, false] => Some(Body::Earth),
                [false, true, false] => Some(Body::Moon),
                [false, false, true] => None,
                _ => Some(Body::Hell),
            }),
            Action::Strafe => self.is_strafe_latched ^= true,
            Action::Turn => self.is_turn_latched ^= true,
            Action::Go(direction) => self.go(button, direction, once),
            _ => {}
        }
    }

    fn go(&mut self, button: Button, direction: Direction, once: bool) {
        self.is_gathering = false;
        if std::mem::take(&mut self.is_turn_latched) {
            self.hold(button, self.selected, Control::Turn);
        } else if self.is_strafe_latched {
            self.hold(button, self.selected, Control::Strafe);
        }
        self.hold(button, self.selected, |body| Control::Own { body, direction, once });
    }

    fn hold(&mut self, button: Button, bodies: Trio<bool>, control: impl Fn(Body) -> Control) {
        self.held
            .extend(Body::ALL.into_iter().filter(|&body| bodies[body]).map(|body| (button, control(body))));
    }
}

fn is_key_of(action: Action, body: Body) -> bool {
    action == Action::Body(body) || action == Action::Everyone
}
