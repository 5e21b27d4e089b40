//! Every pad, plugged in now or earlier.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::axes::Axes;
use super::ignored::is_ignored;
use super::pad::{Pad, Seat};
use super::rumble::Rumbler;
use super::signal::{DeviceId, Identity, Now, Report, Signal};
use super::{Contact, Event, EventKind, PadButton, PadId, PadInfo, PadKind, System};
use crate::Error;

/// Returns the pads that are connected, with their built-in layouts.
pub fn pads() -> Result<Vec<PadInfo>, Error> {
    let mut system = System::open()?;
    let mut reports = VecDeque::new();
    let mut found = Vec::new();
    if cfg!(not(target_os = "linux")) {
        // gilrs finds them on another thread.
        std::thread::sleep(Duration::from_millis(300));
    }
    system.poll(Now::read(), &mut reports);
    for report in reports {
        if let Signal::Plugged(identity) = report.signal
            && !is_ignored(&identity)
        {
            found.extend(Seat::all_of(&identity).iter().map(|seat| seat.info(&identity)));
        }
    }
    match system.trouble() {
        Some(trouble) if found.is_empty() => Err(Error::NoPads(trouble)),
        _ => Ok(found),
    }
}

/// Pads are read when events are asked for. Their times are the system's stamps, so a slow frame
/// delays them without changing them.
pub(crate) struct Pads {
    system: Option<System>,
    pub(super) reports: VecDeque<Report>,
    /// By id.
    pads: Vec<Pad>,
    rumbler: Option<Rumbler>,
}

impl Pads {
    pub fn new(system: Option<System>) -> Self {
        Self { system, reports: VecDeque::with_capacity(512), pads: Vec::new(), rumbler: None }
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        let now = Now::read();
        if let Some(system) = &mut self.system {
            system.poll(now, &mut self.reports);
        }
        self.advance(now.instant, events);
    }

    /// Reads the pads' signals. It stops at a new pad, so that the game can set its layout before its first press is
    /// read.
    pub(super) fn advance(&mut self, now: Instant, events: &mut Vec<Event>) {
        while let Some(Report { device, at, signal }) = self.reports.pop_front() {
            if let Signal::Plugged(identity) = signal {
                if is_ignored(&identity) {
                    continue;
                }
                return self.plug(device, &identity, at, events);
            }
            for (id, pad) in self.pads.iter_mut().enumerate().filter(|(_, pad)| pad.device == Some(device)) {
                match signal {
                    Signal::Button(raw) => pad.button(raw, at, events),
                    Signal::Axis(raw) => pad.axis(raw, at, events),
                    Signal::Unplugged => {
                        let at = pad.unplug(at, events);
                        events.push(Event { at, kind: EventKind::Disconnected(PadId(id)) });
                    }
                    Signal::Plugged(_) => {}
                }
            }
        }
        for pad in self.pads.iter_mut().filter(|pad| pad.device.is_some()) {
            pad.advance(now, events);
        }
    }

    pub fn info(&self, id: PadId) -> Option<&PadInfo> {
        self.pads.get(id.0).map(|pad| &pad.info)
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().enumerate().filter(|(_, pad)| pad.device.is_some()).map(|(id, _)| PadId(id))
    }

    /// A mat's axes are arrows, and an unknown pad's could be anything.
    pub(super) fn gamepad_axes(&self, id: PadId) -> Option<&Axes> {
        let pad = self.pads.get(id.0)?;
        (pad.device.is_some() && matches!(pad.info.kind, PadKind::Gamepad(_))).then_some(&pad.axes)
    }

    pub fn set_layout(
        &mut self,
        id: PadId,
        is_mat: bool,
        rows: Option<&[(Contact, PadButton)]>,
        events: &mut Vec<Event>,
    ) {
        if let Some(pad) = self.pads.get_mut(id.0).filter(|pad| pad.device.is_some()) {
            pad.set_layout(is_mat, rows, events);
        }
    }

    pub fn rumble(&mut self, id: PadId, at: Instant, strength: f32, length: Duration) {
        if let Some(motor) = self.pads.get(id.0).and_then(|pad| pad.motor.clone()) {
            self.rumbler.get_or_insert_with(Rumbler::start).schedule(motor, at, strength, length);
        }
    }

    fn plug(&mut self, device: DeviceId, identity: &Identity, at: Instant, events: &mut Vec<Event>) {
        for &seat in Seat::all_of(identity) {
            let model = seat.info(identity).model;
            let vacant = self.pads.iter().position(|pad| pad.device.is_none() && pad.info.model == model);
            let id = PadId(vacant.unwrap_or(self.pads.len()));
            let pad = Pad::new(id, device, identity, seat, at);
            match vacant {
                Some(index) => self.pads[index] = pad,
                None => self.pads.push(pad),
            }
            events.push(Event { at, kind: EventKind::Connected(id) });
        }
    }
}
