//! Pads on Windows and macOS, where gilrs does everything and stamps events on its own thread.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gilrs::ff::{BaseEffect, BaseEffectType, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, GamepadId, Gilrs};

use super::{mapped, usb};
use crate::Error;
use crate::input::rumble::Motor;
use crate::input::signal::{DeviceId, Identity, Now, Report, Signal};

pub struct System {
    gilrs: Gilrs,
    announced: Vec<GamepadId>,
}

impl System {
    pub fn open() -> Result<Self, Error> {
        Ok(Self { gilrs: mapped::open(true, "")?, announced: Vec::new() })
    }

    pub fn poll(&mut self, now: Now, reports: &mut VecDeque<Report>) {
        let mut report =
            |id: GamepadId, at, signal| reports.push_back(Report { device: DeviceId(id.into()), at, signal });
        loop {
            // Pads that were there at the start have no event.
            while let Some(id) = self.newcomer() {
                self.announced.push(id);
                let identity = self.identity(id);
                // What a pad that is not reported sends is passed over.
                if usb::unreadable_pads().iter().all(|pad| pad.0 != (identity.vendor, identity.product)) {
                    report(id, now.instant, Signal::Plugged(Box::new(identity)));
                }
            }
            let Some(event) = self.gilrs.next_event() else { return };
            if event.event == EventType::Disconnected {
                self.announced.retain(|&id| id != event.id);
                report(event.id, now.instant, Signal::Unplugged);
            } else if let Some(signal) = mapped::signal(&self.gilrs.gamepad(event.id), event.event) {
                report(event.id, now.when(event.time), signal);
            }
        }
    }

    pub fn trouble(&self) -> Option<String> {
        usb::unreadable_pads().first().map(|pad| pad.1.to_owned())
    }

    fn newcomer(&self) -> Option<GamepadId> {
        self.gilrs.gamepads().map(|(id, _)| id).find(|id| !self.announced.contains(id))
    }

    fn identity(&mut self, id: GamepadId) -> Identity {
        let motor = self.motor(id);
        let pad = self.gilrs.gamepad(id);
        let (vendor, product) = (pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0));
        // One that the system knows for a gamepad has no GUID, and a true name.
        let own_name = if pad.uuid() == [0; 16] { None } else { usb::product_name((vendor, product)) };
        Identity {
            name: own_name.unwrap_or_else(|| pad.os_name().to_owned()),
            vendor,
            product,
            is_mapped: mapped::is_mapped(&pad),
            motor,
            ..Identity::default()
        }
    }

    fn motor(&mut self, id: GamepadId) -> Option<Motor> {
        // gilrs counts in ticks of 50 ms and overruns a repeat by two, so a pulse is one tick and then a rest.
        let scheduling =
            Replay { play_for: Ticks::from_ms(50), with_delay: Ticks::from_ms(1000), ..Replay::default() };
        let strong = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: u16::MAX },
            scheduling,
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new().add_effect(strong).gamepads(&[id]).finish(&mut self.gilrs).ok()?;
        Some(Arc::new(Mutex::new(move |strength: f32, length: Duration| {
            // They fail only when the pad has gone.
            let _ = effect.set_gain(strength);
            let _ = effect.set_repeat(Repeat::For(length.into()));
            let _ = effect.play();
        })))
    }
}
