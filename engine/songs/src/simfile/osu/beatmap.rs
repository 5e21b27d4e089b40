//! Reads the lines of one `.osu` file. Its times are in milliseconds.

use std::collections::HashMap;
use std::path::Path;

use super::timing_points::{self, TimingPoint};
use crate::problem::{Warnings, quoted};
use crate::simfile::check_limit;
use crate::simfile::events::LONGEST_WAIT;
use crate::simfile::lists::number;
use crate::simfile::media::FileName;
use crate::simfile::timeline::Timeline;
use crate::{Problem, Seconds, limits};

/// osu! plays the files from before version 5 this much later than they say.
const EARLY_VERSIONS_DELAY: f64 = 0.024;
/// The bit of an object's type that marks a mania hold.
const HOLD: u32 = 128;

pub struct Beatmap<'a> {
    values: HashMap<&'a str, &'a str>,
    pub audio: Option<FileName>,
    pub background: Option<FileName>,
    pub timeline: Timeline,
    pub objects: Vec<HitObject>,
}

pub struct HitObject {
    pub x: f64,
    pub at: Seconds,
    pub until: Option<Seconds>,
}

impl<'a> Beatmap<'a> {
    pub fn read(path: &Path, text: &'a str, warnings: &mut Warnings) -> Result<Self, Problem> {
        let version = text.trim_start().strip_prefix("osu file format v").and_then(number);
        let delay = if version.is_some_and(|version| version < 5.0) { EARLY_VERSIONS_DELAY } else { 0.0 };
        let mut values = HashMap::new();
        let mut audio = None;
        let mut background = None;
        let mut points = Vec::new();
        let mut objects = Vec::new();
        let mut section = "";
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            if text.is_empty() || text.starts_with("//") {
                continue;
            }
            if let Some(name) = text.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0)) {
                section = name;
                continue;
            }
            let mut skip = |what: &str| {
                warnings.add(|| {
                    Problem::at_line(
                        path,
                        line,
                        format_args!("{} is not {what}; it is skipped", quoted(text)),
                    )
                });
            };
            match section {
                "General" | "Metadata" | "Difficulty" => {
                    let Some((key, value)) = text.split_once(':') else { continue };
                    if key.trim() == "AudioFilename" {
                        audio = FileName::new(value, line);
                    }
                    values.insert(key.trim(), value.trim());
                    check_limit(path, values.len(), limits::TAGS, "tags")?;
                }
                "Events" if background.is_none() => {
                    background = background_name(text).and_then(|name| FileName::new(name, line))
                }
                // A point that only changes the scrolling or the volume has a negative length, or NaN.
                "TimingPoints"
                    if text.split(',').nth(1).is_some_and(|it| it.trim().starts_with(['-', 'N'])) => {}
                "TimingPoints" => match timing_point(text, delay) {
                    Some(point) => points.push(point),
                    None => skip("a timing point, TIME,BEAT_LENGTH"),
                },
                "HitObjects" => match hit_object(text, delay) {
                    Some(object) => objects.push(object),
                    None => skip("an object, X,Y,TIME,TYPE"),
                },
                _ => {}
            }
            check_limit(path, points.len(), limits::TIMING_EVENTS, "timing events")?;
            check_limit(path, objects.len(), limits::NOTES, "notes")?;
        }
        let mut timeline = timing_points::timeline(points)
            .ok_or_else(|| Problem::new(path, "it has no timing point, so no tempo"))?;
        if let Some(end) = objects.iter().map(|object| object.until.unwrap_or(object.at).0).reduce(f64::max) {
            timeline.last_beat = timeline.map.beat_at(Seconds(end)) - 1e-6;
        }
        Ok(Self { values, audio, background, timeline, objects })
    }

    /// Returns the value of a key in the general, metadata or difficulty section, which is empty if there is none.
    pub fn value(&self, key: &str) -> &str {
        self.values.get(key).copied().unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number(self.value(key))
    }
}

/// Reads `0,0,"NAME",X,Y`.
fn background_name(line: &str) -> Option<&str> {
    let (kind, rest) = line.split_once(',')?;
    let (_, rest) = rest.split_once(',').filter(|_| matches!(kind, "0" | "Background"))?;
    match rest.trim().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split(',').next(),
    }
}

/// Reads `TIME,BEAT_LENGTH,BEATS_PER_BAR,…`.
fn timing_point(line: &str, delay: f64) -> Option<TimingPoint> {
    let mut fields = line.split(',');
    let at = time(fields.next()?, delay)?;
    // These are osu!'s own bounds.
    let period = number(fields.next()?).filter(|&length| length > 0.0)?.clamp(6.0, 60_000.0) / 1000.0;
    let beats_per_bar =
        fields.next().and_then(number).filter(|&beats| beats >= 1.0).map_or(4, |beats| beats as u16);
    Some(TimingPoint { at, period: Seconds(period), beats_per_bar })
}

/// Reads `X,Y,TIME,TYPE,SOUND,END:…`.
fn hit_object(line: &str, delay: f64) -> Option<HitObject> {
    let mut fields = line.split(',');
    let x = number(fields.next()?)?;
    let at = time(fields.nth(1)?, delay)?;
    let is_hold = number(fields.next()?)? as u32 & HOLD != 0;
    let until = fields.nth(1).and_then(|end| time(end, delay)).filter(|&until| is_hold && until > at);
    Some(HitObject { x, at, until })
}

fn time(text: &str, delay: f64) -> Option<Seconds> {
    Some(Seconds(number(text)? / 1000.0 + delay)).filter(|time| time.0.abs() <= LONGEST_WAIT)
}
