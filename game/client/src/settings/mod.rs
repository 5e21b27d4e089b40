//! What the player has chosen, and its file. `docs/files.md` has the format.

mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use store::Store;

use crate::controls::{Choices, PadSettings, Scheme};
use hecatia_sim::parse::ParseError;
use hecatia_sim::units::Micros;

const FORMAT: u32 = 1;
/// A file with more is passed over whole.
const MOST_FAULTS: usize = 32;
/// In lines.
const LONGEST_SETTING: usize = 8;

pub type TempoPercent = Within<60, 150>;
pub type Volume = Within<0, 100>;
/// Milliseconds. Late is positive.
pub type Offset = Within<-1000, 1000>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub format: u32,
    pub scheme: Scheme,
    pub diagonals: bool,
    pub half_steps: bool,
    /// In the dance pad scheme, resting on an arrow walks on.
    pub hold_to_walk: bool,
    pub rumble: bool,
    pub free_mode: bool,
    pub tempo_percent: TempoPercent,
    pub audio_offset_ms: Offset,
    pub video_offset_ms: Offset,
    pub timing_meter: bool,
    pub calibration_offered: bool,
    /// No shake and no flashes.
    pub calm: bool,
    pub music_volume: Volume,
    pub effects_volume: Volume,
    pub metronome_volume: Volume,
    /// The metronome sounds on every beat, and not only to count in.
    pub beat_click: bool,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: Within<0, 1000>,
    /// Whatever is told apart by its colour has a shape as well.
    pub shapes: bool,
    pub large_text: bool,
    pub visual_metronome: bool,
    pub captions: bool,
    /// The share of each blow's damage that a body takes.
    pub damage_percent: Within<25, 100>,
    pub hunger: bool,
    pub auto_aim: bool,
    pub keyboard: Choices<true>,
    /// By the pad's model.
    pub pads: BTreeMap<String, PadSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            scheme: Scheme::default(),
            diagonals: false,
            half_steps: false,
            hold_to_walk: false,
            rumble: true,
            free_mode: false,
            tempo_percent: TempoPercent::clamped(100),
            audio_offset_ms: Offset::clamped(0),
            video_offset_ms: Offset::clamped(0),
            timing_meter: false,
            calibration_offered: false,
            calm: false,
            music_volume: Volume::FULL,
            effects_volume: Volume::FULL,
            metronome_volume: Volume::FULL,
            beat_click: false,
            fullscreen: false,
            vsync: true,
            frame_cap: Within::clamped(0),
            shapes: false,
            large_text: false,
            visual_metronome: false,
            captions: false,
            damage_percent: Within::clamped(100),
            hunger: true,
            auto_aim: false,
            keyboard: Choices::default(),
            pads: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::check_format(text)?;
        toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let cause: String = error.message().chars().filter(|it| !it.is_control()).collect();
            ParseError::new(before.filter(|&byte| byte == b'\n').count() + 1, cause)
        })
    }

    pub fn to_text(&self) -> Result<String, toml::ser::Error> {
        toml::to_string(self)
    }

    /// Each line that is at fault is passed over, so that its setting alone keeps its usual value.
    pub fn parse_leniently(text: &str) -> (Self, Vec<ParseError>) {
        let (mut lines, mut faults) = (Vec::from_iter(text.lines()), Vec::new());
        while faults.len() < MOST_FAULTS {
            let fault = match Self::parse(&lines.join("\n")) {
                Ok(settings) => return (settings, faults),
                Err(fault) => fault,
            };
            // A list or a string that is not closed is noticed only on the next line that has anything on it.
            let (until, is_whole) = (fault.line.min(lines.len()), |lines: &[&str]| {
                lines.join("\n").parse::<toml::Table>().is_ok()
            });
            let is_syntax = !is_whole(&lines);
            let last_whole = (until.saturating_sub(LONGEST_SETTING)..until)
                .rev()
                .find(|&end| !is_syntax || is_whole(&lines[..end]));
            let Some(line) = last_whole.filter(|&line| !lines[line].is_empty()) else {
                faults.push(fault);
                break;
            };
            lines[line] = "";
            faults.push(ParseError { line: line + 1, ..fault });
        }
        (Self::default(), faults)
    }

    /// These, with each setting that differs between `before` and `after` taken from `after`.
    pub fn changed_as(&self, before: &Self, after: &Self) -> Self {
        let changed = || {
            let [ours, before, changed] = [self, before, after].map(|it| toml::Table::try_from(it).ok());
            let (mut ours, before) = (ours?, before?);
            ours.extend(changed?.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
            ours.try_into().ok()
        };
        changed().unwrap_or_else(|| after.clone())
    }

    fn check_format(text: &str) -> Result<(), ParseError> {
        let stated = |(line, text): (usize, &str)| {
            Some((line, text.parse::<toml::Table>().ok()?.get("format")?.as_integer()?))
        };
        match (1..).zip(text.lines()).filter(|it| it.1.trim_start().starts_with("format")).find_map(stated) {
            Some((line, format)) if format != i64::from(FORMAT) => {
                Err(ParseError::new(line, format!("this version reads format {FORMAT}, not {format}")))
            }
            _ => Ok(()),
        }
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> Within<MIN, MAX> {
    pub fn clamped(value: i64) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    pub fn get(self) -> i64 {
        self.0
    }

    pub fn plus(self, change: i64) -> Self {
        Self::clamped(self.0 + change)
    }

    /// How far along its range it is, from 0 to 1.
    pub fn share(self) -> f32 {
        (self.0 - MIN) as f32 / (MAX - MIN) as f32
    }
}

impl Volume {
    pub const FULL: Self = Self(100);

    /// In percent. It is the square, so that equal steps of the slider sound about equal.
    pub fn amplitude(self) -> u8 {
        (self.0 * self.0).cast_unsigned().div_ceil(100) as u8
    }
}

impl Offset {
    pub fn micros(self) -> Micros {
        Micros::from_millis(self.0)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        (MIN..=MAX)
            .contains(&value)
            .then_some(Self(value))
            .ok_or(format!("{value} is not from {MIN} to {MAX}"))
    }
}
