//! Reads gamepads through gilrs.

use std::time::{Duration, Instant, SystemTime};

use gilrs::{Axis, EventType, Gilrs};

use super::{Button, Event, EventKind, PadButton, PadId};
use crate::Error;

/// A stick presses a direction past the first and lets go below the second, so it cannot flutter.
const STICK_THRESHOLDS: (f32, f32) = (0.6, 0.4);
/// After its queue overflows, gilrs dates events at the epoch.
const OLDEST_BELIEVABLE: Duration = Duration::from_secs(2);

/// The names of the gamepads that are connected.
pub fn pad_names() -> Result<Vec<String>, Error> {
    let gilrs = Gilrs::new().map_err(|error| Error::NoPads(error.to_string()))?;
    Ok(gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect())
}

pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    held: Held,
}

impl Pads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), held: Held::default() }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let age =
                SystemTime::now().duration_since(event.time).ok().filter(|&age| age < OLDEST_BELIEVABLE);
            let now = Instant::now();
            let at = age.and_then(|age| now.checked_sub(age)).unwrap_or(now);
            let (pad, emit) = (PadId(event.id.into()), &mut |kind| events.push(Event { at, kind }));
            match event.event {
                EventType::ButtonPressed(button, _) => self.held.button(pad, button, true, emit),
                EventType::ButtonReleased(button, _) => self.held.button(pad, button, false, emit),
                EventType::AxisChanged(axis, value, _) => self.held.stick(pad, axis, value, emit),
                EventType::Disconnected => self.held.release_all(pad, emit),
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Hold {
    pad: PadId,
    button: PadButton,
    by_stick: bool,
}

/// What is down. The stick and the d-pad press the same directions, and either keeps one down.
#[derive(Default)]
struct Held(Vec<Hold>);

impl Held {
    fn button(&mut self, pad: PadId, button: gilrs::Button, is_down: bool, emit: &mut impl FnMut(EventKind)) {
        if let Some(button) = translate(button) {
            self.set(Hold { pad, button, by_stick: false }, is_down, emit);
        }
    }

    fn stick(&mut self, pad: PadId, axis: Axis, value: f32, emit: &mut impl FnMut(EventKind)) {
        let (negative, positive) = match axis {
            Axis::LeftStickX => (PadButton::Left, PadButton::Right),
            Axis::LeftStickY => (PadButton::Down, PadButton::Up),
            _ => return,
        };
        for (button, lean) in [(negative, -value), (positive, value)] {
            let hold = Hold { pad, button, by_stick: true };
            let threshold = if self.0.contains(&hold) { STICK_THRESHOLDS.1 } else { STICK_THRESHOLDS.0 };
            self.set(hold, lean > threshold, emit);
        }
    }

    fn release_all(&mut self, pad: PadId, emit: &mut impl FnMut(EventKind)) {
        while let Some(&hold) = self.0.iter().find(|hold| hold.pad == pad) {
            self.set(hold, false, emit);
        }
    }

    fn set(&mut self, hold: Hold, is_down: bool, emit: &mut impl FnMut(EventKind)) {
        let is_held =
            |holds: &[Hold]| holds.iter().any(|other| (other.pad, other.button) == (hold.pad, hold.button));
        let was_held = is_held(&self.0);
        self.0.retain(|&other| other != hold);
        self.0.extend(is_down.then_some(hold));
        if is_held(&self.0) != was_held {
            emit(EventKind::of(Button::Pad(hold.pad, hold.button), is_down));
        }
    }
}

fn translate(button: gilrs::Button) -> Option<PadButton> {
    use gilrs::Button as Gilrs;
    Some(match button {
        Gilrs::DPadUp => PadButton::Up,
        Gilrs::DPadDown => PadButton::Down,
        Gilrs::DPadLeft => PadButton::Left,
        Gilrs::DPadRight => PadButton::Right,
        Gilrs::South => PadButton::South,
        Gilrs::East => PadButton::East,
        Gilrs::North => PadButton::North,
        Gilrs::West => PadButton::West,
        Gilrs::LeftTrigger => PadButton::LeftShoulder,
        Gilrs::RightTrigger => PadButton::RightShoulder,
        Gilrs::LeftTrigger2 => PadButton::LeftTrigger,
        Gilrs::RightTrigger2 => PadButton::RightTrigger,
        Gilrs::Select => PadButton::Select,
        Gilrs::Start => PadButton::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Button = Button::Pad(PadId(0), PadButton::Right);

    #[test]
    fn a_trembling_stick_is_one_press() {
        let (mut held, mut seen) = (Held::default(), Vec::new());
        for value in [0.3, 0.62, 0.55, 0.65, 0.45, 0.1] {
            held.stick(PadId(0), Axis::LeftStickX, value, &mut |kind| seen.push(kind));
        }
        assert_eq!(seen, [EventKind::Pressed(RIGHT), EventKind::Released(RIGHT)]);
    }

    #[test]
    fn unplugging_releases_what_stick_and_d_pad_both_held_once() {
        let (mut held, mut seen) = (Held::default(), Vec::new());
        let emit = &mut |kind| seen.push(kind);
        held.stick(PadId(0), Axis::LeftStickX, 1.0, emit);
        held.button(PadId(0), gilrs::Button::DPadRight, true, emit);
        held.release_all(PadId(0), emit);
        assert_eq!(seen, [EventKind::Pressed(RIGHT), EventKind::Released(RIGHT)]);
    }
}
