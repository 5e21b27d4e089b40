//! A script of timed presses and releases, and its file. `docs/files.md` has the format.

use std::path::Path;

use hecatia_engine::input::{Button, EventKind, key_named};
use hecatia_sim::parse::{ParseError, numbered_lines, quoted};
use hecatia_sim::units::Micros;

use crate::{Error, Game};

const EARLIEST_MILLIS: f64 = -60_000.0;
const LATEST_MILLIS: f64 = 24.0 * 3_600_000.0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyScript {
    events: Vec<(Micros, EventKind)>,
    played: usize,
}

/// The events must be in order of time.
impl From<Vec<(Micros, EventKind)>> for KeyScript {
    fn from(events: Vec<(Micros, EventKind)>) -> Self {
        Self { events, played: 0 }
    }
}

impl KeyScript {
    pub fn read(path: &Path) -> Result<Self, Error> {
        /// The limit is about a million keys.
        const LIMIT_KIB: u64 = 32 * 1024;
        Ok(hecatia_data::parse_file(path, LIMIT_KIB, Self::parse)?)
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut keys = Self::default();
        for (number, line) in numbered_lines(text, 1)? {
            let line = line.split('#').next().unwrap_or("").trim();
            if line.is_empty() {
                continue;
            }
            let event = event(line).map_err(|cause| ParseError::new(number, cause))?;
            if keys.events.last().is_some_and(|last| event.0 < last.0) {
                return Err(ParseError::new(
                    number,
                    "this time is earlier than the one before; times must not go backwards",
                ));
            }
            keys.events.push(event);
        }
        Ok(keys)
    }

    /// Returns when a game must begin in order to take every key: at beat 0, or earlier.
    pub fn start(&self) -> Micros {
        self.events.first().map_or(Micros(0), |first| first.0.min(Micros(0)))
    }

    pub fn end(&self) -> Micros {
        self.events.last().map_or(Micros(0), |last| last.0)
    }

    /// Gives `game` the keys that are due, and brings it to `now`, as a frame of live play does.
    pub fn play_until(&mut self, now: Micros, game: &mut Game) {
        while let Some(&(time, event)) = self.events.get(self.played).filter(|event| event.0 <= now) {
            game.handle(time, event);
            self.played += 1;
        }
        game.advance(now);
    }
}

fn event(line: &str) -> Result<(Micros, EventKind), String> {
    let mut fields = line.split_whitespace();
    let (Some(time), Some(change), Some(name), None) =
        (fields.next(), fields.next(), fields.next(), fields.next())
    else {
        return Err(format!("expected `MILLISECONDS down|up KEY`, found {}", quoted(line)));
    };
    let millis: f64 =
        time.parse().map_err(|_| format!("{} is not a number of milliseconds", quoted(time)))?;
    if !(EARLIEST_MILLIS..=LATEST_MILLIS).contains(&millis) {
        return Err(format!(
            "{} is not from {EARLIEST_MILLIS} to {LATEST_MILLIS} ms, which is 24 hours",
            quoted(time)
        ));
    }
    let key = key_named(name)
        .ok_or_else(|| format!("{} is not a key name like KeyZ, ArrowLeft or Space", quoted(name)))?;
    let event = match change {
        "down" => EventKind::Pressed(Button::Key(key)),
        "up" => EventKind::Released(Button::Key(key)),
        _ => return Err(format!("expected `down` or `up`, found {}", quoted(change))),
    };
    Ok((Micros((millis * 1000.0).round() as i64), event))
}

#[cfg(test)]
mod tests {
    use hecatia_engine::input::Key;

    use super::*;

    #[test]
    fn a_format_1_file_opens_whole() {
        let keys =
            KeyScript::parse("format 1\n# early\n-20 down KeyZ\n\n 1.5\tup  Space # a bomb\n").unwrap();
        let expected = [
            (Micros(-20_000), EventKind::Pressed(Button::Key(Key::KeyZ))),
            (Micros(1500), EventKind::Released(Button::Key(Key::Space))),
        ];
        assert_eq!(keys.events, expected);
    }

    #[test]
    fn each_fault_names_its_line_and_cause() {
        for (line, cause) in [
            ("5 down", "expected `MILLISECONDS"),
            ("5 down KeyZ KeyX", "expected `MILLISECONDS"),
            ("soon down KeyZ", "`soon`"),
            ("NaN down KeyZ", "24 hours"),
            ("1e30 down KeyZ", "24 hours"),
            ("5 press KeyZ", "`press`"),
            ("5 down Z", "`Z`"),
            ("1 up KeyZ", "backwards"),
        ] {
            let fault = KeyScript::parse(&format!("2 down KeyZ\n\n{line}")).unwrap_err();
            assert!(fault.line == 3 && fault.cause.contains(cause), "{line} gave {fault:?}");
        }
    }
}
