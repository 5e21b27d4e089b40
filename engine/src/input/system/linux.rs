//! Pads on Linux. udev says which there are. gilrs reads those that it will, and evdev the rest.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gilrs::{GamepadId, Gilrs, LinuxGamepadExt};

use super::node::{Node, Numbering};
use super::{firmware, mapped};
use crate::Error;
use crate::input::signal::{DeviceId, Now, Report, Signal};

/// A device can be announced a moment before it can be opened.
const RETRY_AFTER: Duration = Duration::from_millis(100);
const MAX_TRIES: u32 = 50;

enum Reader {
    Gilrs(GamepadId),
    Evdev(Box<Node>),
}

struct Plugged {
    id: DeviceId,
    path: PathBuf,
    numbering: Numbering,
    reader: Reader,
}

impl Plugged {
    fn report(id: DeviceId, numbering: Numbering, at: Instant, mut signal: Signal) -> Option<Report> {
        if let Signal::Button(button) = &mut signal {
            if !numbering.includes(button.code) {
                return None;
            }
            button.number = numbering.number(button.code);
        }
        Some(Report { device: id, at, signal })
    }
}

struct Arriving {
    path: PathBuf,
    due: Instant,
    tries: u32,
}

pub struct System {
    /// Reports hot-plugs. Without it, only the pads that were there at the start are found.
    monitor: Option<udev::MonitorSocket>,
    gilrs: Option<Gilrs>,
    /// A line for each model and firmware that has been plugged in.
    mappings: String,
    arriving: Vec<Arriving>,
    plugged: Vec<Plugged>,
    next_id: usize,
    trouble: Option<String>,
}

impl System {
    pub fn open() -> Result<Self, Error> {
        let now = Instant::now();
        let monitor = udev::MonitorBuilder::new().and_then(|all| all.match_subsystem("input")?.listen()).ok();
        let paths = enumerate().map_err(|error| Error::NoPads(error.to_string()))?;
        let arriving = paths.into_iter().map(|path| Arriving { path, due: now, tries: 0 }).collect();
        Ok(Self {
            monitor,
            gilrs: None,
            mappings: String::new(),
            arriving,
            plugged: Vec::new(),
            next_id: 0,
            trouble: None,
        })
    }

    pub fn poll(&mut self, now: Now, reports: &mut VecDeque<Report>) {
        self.read_gilrs(now, reports);
        self.read_evdev(now, reports);
        while let Some(event) = self.monitor.as_ref().and_then(|monitor| monitor.iter().next()) {
            match (event.event_type(), event.devnode()) {
                (udev::EventType::Remove, Some(path)) => self.unplug(path, now, reports),
                (udev::EventType::Add, Some(path)) if is_joystick(&event) => {
                    self.arriving.push(Arriving { path: path.to_owned(), due: now.instant, tries: 0 });
                }
                _ => {}
            }
        }
        while let Some(index) = self.arriving.iter().position(|arriving| arriving.due <= now.instant) {
            let Arriving { path, tries, .. } = self.arriving.remove(index);
            if let Err(error) = self.plug(&path, now, reports) {
                self.trouble = Some(format!("{}: {error}", path.display()));
                if tries < MAX_TRIES {
                    self.arriving.push(Arriving { path, due: now.instant + RETRY_AFTER, tries: tries + 1 });
                }
            }
        }
    }

    /// Why a pad could not be opened.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.clone()
    }

    fn plug(&mut self, path: &Path, now: Now, reports: &mut VecDeque<Report>) -> io::Result<()> {
        if self.plugged.iter().any(|plugged| plugged.path == path) {
            return Ok(());
        }
        let Some((node, mut identity)) = Node::open(path)? else { return Ok(()) };
        if let Some(mapping) = firmware::nearest_mapping(&node.id()).filter(|it| !self.mappings.contains(it))
        {
            self.mappings.extend([&mapping, "\n"]);
        }
        if identity.axes.len() >= 2 {
            self.restart_gilrs(now, reports);
        }
        let numbering = node.numbering;
        let mut known = self.gilrs.iter().flat_map(Gilrs::gamepads);
        let reader = match known.find(|(_, pad)| pad.devpath() == path) {
            Some((id, pad)) => {
                identity.is_mapped = mapped::is_mapped(&pad);
                Reader::Gilrs(id)
            }
            None => Reader::Evdev(Box::new(node)),
        };
        let id = DeviceId(self.next_id);
        self.next_id += 1;
        self.plugged.push(Plugged { id, path: path.to_owned(), numbering, reader });
        reports.push_back(Report {
            device: id,
            at: now.instant,
            signal: Signal::Plugged(Box::new(identity)),
        });
        Ok(())
    }

    fn unplug(&mut self, path: &Path, now: Now, reports: &mut VecDeque<Report>) {
        self.arriving.retain(|arriving| arriving.path != path);
        let gone = self.plugged.extract_if(.., |plugged| plugged.path == path);
        reports.extend(gone.map(|gone| unplugged(gone.id, now)));
    }

    /// Reopens gilrs. Of two changes between polls it notices one, and stays behind from then on. So its own
    /// hot-plugging is ignored, and a new instance is opened before the old is drained and dropped.
    fn restart_gilrs(&mut self, now: Now, reports: &mut VecDeque<Report>) {
        let Ok(gilrs) = mapped::open(false, &self.mappings) else { return };
        self.read_gilrs(Now::read(), reports);
        self.plugged.retain_mut(|plugged| {
            let Reader::Gilrs(id) = &mut plugged.reader else { return true };
            let found = gilrs.gamepads().find(|(_, pad)| pad.devpath() == plugged.path);
            match found {
                Some((new_id, _)) => *id = new_id,
                None => reports.push_back(unplugged(plugged.id, now)),
            }
            found.is_some()
        });
        self.gilrs = Some(gilrs);
    }

    fn read_gilrs(&mut self, now: Now, reports: &mut VecDeque<Report>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let is_sender =
                |plugged: &&Plugged| matches!(plugged.reader, Reader::Gilrs(id) if id == event.id);
            if let Some(plugged) = self.plugged.iter().find(is_sender)
                && let Some(signal) = mapped::signal(&gilrs.gamepad(event.id), event.event)
            {
                reports.extend(Plugged::report(plugged.id, plugged.numbering, now.when(event.time), signal));
            }
        }
    }

    fn read_evdev(&mut self, now: Now, reports: &mut VecDeque<Report>) {
        self.plugged.retain_mut(|Plugged { id, numbering, reader, .. }| {
            let Reader::Evdev(node) = reader else { return true };
            let read = node.read(|stamp, signal| {
                reports.extend(Plugged::report(*id, *numbering, now.when(stamp), signal))
            });
            reports.extend(read.is_err().then(|| unplugged(*id, now)));
            read.is_ok()
        });
    }
}

fn unplugged(device: DeviceId, now: Now) -> Report {
    Report { device, at: now.instant, signal: Signal::Unplugged }
}

fn enumerate() -> io::Result<Vec<PathBuf>> {
    let mut enumerator = udev::Enumerator::new()?;
    enumerator.match_subsystem("input")?;
    let joysticks = enumerator.scan_devices()?.filter(is_joystick);
    Ok(joysticks.filter_map(|device| device.devnode().map(Path::to_owned)).collect())
}

fn is_joystick(device: &udev::Device) -> bool {
    device.sysname().as_encoded_bytes().starts_with(b"event")
        && (device.property_value("ID_INPUT_JOYSTICK").is_some_and(|value| value == "1")
            || is_a_keyboard_with_a_pad(device))
}

/// udev does not mark a joystick that is a keyboard too. Its buttons are listed in sysfs, so no plain keyboard is opened.
fn is_a_keyboard_with_a_pad(device: &udev::Device) -> bool {
    let Some(parent) = device.parent() else { return false };
    let bitmap =
        parent.attribute_value("capabilities/key").and_then(|text| text.to_str()).unwrap_or_default();
    // It is in words of hexadecimal, the highest first.
    let has = |code: u32| {
        let word = bitmap.split_whitespace().nth_back((code / usize::BITS) as usize);
        word.and_then(|word| usize::from_str_radix(word, 16).ok())
            .is_some_and(|word| word >> (code % usize::BITS) & 1 == 1)
    };
    Numbering::of(has, true).is_some_and(|numbering| numbering.has_keyboard)
}
