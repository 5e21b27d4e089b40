//! One of Linux's `/dev/input/event*`, through evdev.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use evdev::{Device, EventSummary, FFEffectCode, FFEffectData, FFEffectKind, FFReplay, FFTrigger, KeyCode};

use crate::input::PadButton;
use crate::input::rumble::Motor;
use crate::input::signal::{Identity, RawAxis, RawButton, Role, Signal};

/// The kernel numbers a HID device's buttons from one of these, by what the device says it is.
const FIRST_BUTTONS: [Range<u32>; 3] = [0x120..0x140, 0x130..0x140, 0x100..0x110];
/// Buttons from the seventeenth on.
const MORE_BUTTONS: Range<u32> = 0x2c0..0x2e8;

/// A d-pad's up, down, left and right. The Xbox driver once numbered them as buttons 19, 20, 17 and 18.
const D_PAD: Range<u32> = 0x220..0x224;
const KEYS: Range<u32> = 1..0x100;
const JOYSTICK_BUTTONS: Range<u32> = 0x120..0x140;
/// A mouse with many buttons runs over into a joystick's, but not this far.
const FEWEST_BUTTONS_BESIDE_A_MOUSE: usize = 10;
const ARROWS: usize = 4;
/// A device with more keys than this, and no buttons, is a keyboard.
const MOST_KEYS_OF_A_PAD: usize = 24;

#[derive(Clone, Copy)]
pub struct Numbering {
    first: usize,
    /// It is a keyboard too, whose keys reach the game through the window.
    pub has_keyboard: bool,
}

impl Numbering {
    /// Returns `None` for a keyboard or a mouse, some of which udev takes for joysticks. One that also has a
    /// joystick's buttons, enough for a mat, is a pad.
    pub fn of(has: impl Fn(u32) -> bool, has_axes: bool) -> Option<Self> {
        let count = |codes: Range<u32>| codes.filter(|&code| has(code)).count();
        let first = FIRST_BUTTONS.iter().position(|codes| codes.clone().take(16).any(&has));
        let first = first.or(has(MORE_BUTTONS.start).then_some(0));
        let has_keyboard = first.is_some() && has(KeyCode::KEY_Q.0.into());
        let is_a_pad = match first {
            _ if has(KeyCode::BTN_LEFT.0.into()) => count(JOYSTICK_BUTTONS) >= FEWEST_BUTTONS_BESIDE_A_MOUSE,
            Some(_) => !has_keyboard || count(JOYSTICK_BUTTONS) >= ARROWS,
            None => !has_axes && (ARROWS..=MOST_KEYS_OF_A_PAD).contains(&count(KEYS)),
        };
        is_a_pad.then_some(Self { first: first.unwrap_or(0), has_keyboard })
    }

    /// Returns whether the button with this code is the pad's, and not a key of its keyboard.
    pub fn includes(self, code: u32) -> bool {
        !self.has_keyboard
            || [JOYSTICK_BUTTONS, D_PAD, MORE_BUTTONS].iter().any(|codes| codes.contains(&code))
    }

    pub fn number(self, code: u32) -> Option<u32> {
        let within = |codes: &Range<u32>, first| codes.contains(&code).then(|| code - codes.start + first);
        let of_d_pad = within(&D_PAD, 0).map(|index| [19, 20, 17, 18][index as usize]);
        within(&FIRST_BUTTONS[self.first], 1).or(within(&MORE_BUTTONS, 17)).or(of_d_pad)
    }
}

pub struct Node {
    device: Device,
    pub numbering: Numbering,
    /// The code, least value and greatest value of each.
    axes: Vec<(u16, i32, i32)>,
}

impl Node {
    /// Opens the device, or returns `None` if it is not a pad.
    pub fn open(path: &Path) -> io::Result<Option<(Self, Identity)>> {
        let mut device = Device::open(path)?;
        device.set_nonblocking(true)?;
        let Some(keys) = device.supported_keys() else { return Ok(None) };
        let has = |code| keys.contains(KeyCode(code as u16));
        let axes: Vec<_> = device.get_absinfo()?.collect();
        let Some(numbering) = Numbering::of(has, !axes.is_empty()) else { return Ok(None) };
        let identity = Identity {
            name: device.name().unwrap_or_default().to_owned(),
            vendor: device.input_id().vendor(),
            product: device.input_id().product(),
            is_mapped: false,
            // A HID gamepad reaches the later buttons only after all sixteen of the first.
            has_xbox_arrows: (has(MORE_BUTTONS.start) || has(D_PAD.start)) && !has(0x12f) && !has(0x13f),
            button_count: keys.iter().filter(|key| numbering.includes(key.0.into())).count(),
            axes: axes
                .iter()
                .map(|(code, is)| (code.0.into(), scale(is.value(), is.minimum(), is.maximum())))
                .collect(),
            motor: motor(&mut device),
        };
        let axes = axes.iter().map(|(code, info)| (code.0, info.minimum(), info.maximum())).collect();
        Ok(Some((Self { device, numbering, axes }, identity)))
    }

    pub fn id(&self) -> evdev::InputId {
        self.device.input_id()
    }

    /// Buttons are left unnumbered. An error means that the device has gone.
    pub fn read(&mut self, mut report: impl FnMut(SystemTime, Signal)) -> io::Result<()> {
        loop {
            let events = match self.device.fetch_events() {
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) =>
                {
                    return Ok(());
                }
                events => events?,
            };
            let mut count = 0;
            for event in events {
                count += 1;
                let signal = match event.destructure() {
                    EventSummary::Key(_, key, value) => {
                        let code = key.0.into();
                        let meaning = meaning(key);
                        Signal::Button(RawButton { code, number: None, meaning, is_down: value != 0 })
                    }
                    EventSummary::AbsoluteAxis(_, code, value) => {
                        let Some(&(_, least, most)) = self.axes.iter().find(|axis| axis.0 == code.0) else {
                            continue;
                        };
                        Signal::Axis(RawAxis {
                            code: code.0.into(),
                            role: Role::Unknown,
                            value: scale(value, least, most),
                        })
                    }
                    _ => continue,
                };
                report(event.timestamp(), signal);
            }
            if count == 0 {
                return Ok(());
            }
        }
    }
}

fn scale(value: i32, least: i32, most: i32) -> f32 {
    ((value as f32 - least as f32) / (most as f32 - least as f32).max(1.0) * 2.0 - 1.0).clamp(-1.0, 1.0)
}

/// Returns what the Xbox driver makes of a mat that it knows to have no sticks.
fn meaning(key: KeyCode) -> Option<PadButton> {
    Some(match key {
        KeyCode::BTN_DPAD_UP => PadButton::Up,
        KeyCode::BTN_DPAD_DOWN => PadButton::Down,
        KeyCode::BTN_DPAD_LEFT => PadButton::Left,
        KeyCode::BTN_DPAD_RIGHT => PadButton::Right,
        KeyCode::BTN_SELECT => PadButton::Select,
        KeyCode::BTN_START => PadButton::Start,
        _ => return None,
    })
}

/// gilrs starts an effect up to 50 ms late, which is off the beat, so the kernel is asked directly.
fn motor(device: &mut Device) -> Option<Motor> {
    let shake = |strength: f32, length: Duration| {
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        FFEffectData {
            direction: 0,
            trigger: FFTrigger::default(),
            replay: FFReplay { length: length.as_millis().min(i16::MAX as u128) as u16, delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: magnitude, weak_magnitude: magnitude },
        }
    };
    device.supported_ff().filter(|effects| effects.contains(FFEffectCode::FF_RUMBLE))?;
    let mut effect = device.upload_ff_effect(shake(0.0, Duration::ZERO)).ok()?;
    Some(Arc::new(Mutex::new(move |strength, length| {
        // It fails only when the pad has gone.
        let _ = effect.update(shake(strength, length)).and_then(|()| effect.play(1));
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbering(codes: impl Iterator<Item = u32> + Clone) -> Option<Numbering> {
        Numbering::of(|wanted| codes.clone().any(|code| code == wanted), false)
    }

    #[test]
    fn buttons_count_from_one_whatever_the_device_says_it_is() {
        let joystick = numbering((0x120..0x130).chain(0x2c0..0x2d0)).unwrap();
        assert_eq!([0x120, 0x12f, 0x2c0, 0x2cf].map(|code| joystick.number(code)), [1, 16, 17, 32].map(Some));
        assert_eq!(numbering(0x120..0x140).unwrap().number(0x130), Some(17));
        assert_eq!(numbering(0x130..0x13a).unwrap().number(0x130), Some(1));
        assert_eq!(numbering(0x100..0x108).unwrap().number(0x103), Some(4));
    }

    #[test]
    fn a_keyboard_with_a_joystick_in_it_is_a_pad_whose_keys_are_left_to_the_window() {
        for mouse in [0..0, 0x110..0x115] {
            let pad = numbering((1..128).chain(mouse).chain(0x120..0x130)).unwrap();
            assert_eq!([30, 0x110, 0x120].map(|code| pad.includes(code)), [false, false, true]);
        }
        assert!(numbering([17, 30, 31, 32].into_iter()).unwrap().includes(30));
    }

    #[test]
    fn a_keyboard_or_a_mouse_is_no_pad_even_with_a_few_of_a_joysticks_buttons() {
        assert!(numbering(1..128).is_none());
        assert!(numbering((1..128).chain(0x120..0x123)).is_none());
        assert!(numbering(0x110..0x124).is_none());
        assert!(numbering(113..116).is_none());
    }
}
