//! Writes beats, steps and changes of state as JSON lines while they happen.

use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use hecatia_engine::input::PadKind;
use serde_json::{Value, json};

use crate::controls::{Input, Pad};
use crate::error::Error;
use crate::rules::{Beats, Body};
use crate::screens::{Dialog, Game, Page};
use crate::session::Phase;
use crate::sim::Happening;

pub struct Trace {
    path: PathBuf,
    out: LineWriter<File>,
    next_beat: Beats,
    state: Value,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            out: LineWriter::new(file),
            next_beat: Beats(0),
            state: Value::Null,
        })
    }

    /// Notes what is new in `game`.
    pub fn record(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> Result<(), Error> {
        self.write(game, heard_at).map_err(|error| Error::writing(&self.path, error))
    }

    fn write(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> io::Result<()> {
        let (session, now) = (&game.session, game.session.pulse.tick_at(game.session.now).beat());
        while self.next_beat <= now {
            let (beat, unix_ms) = (self.next_beat.0, unix_ms(heard_at(self.next_beat)));
            writeln!(self.out, r#"{{"event": "beat", "beat": {beat}, "unix_ms": {unix_ms:.3}}}"#)?;
            self.next_beat = self.next_beat + Beats::ONE;
        }
        for happening in &session.sim.happenings {
            if let Happening::Stepped { body, to, beat, .. } = *happening {
                let (beat, body, x, y) = ((beat + session.lag).0, body.name(), to.x, to.y);
                writeln!(
                    self.out,
                    r#"{{"event": "step", "beat": {beat}, "body": "{body}", "x": {x}, "y": {y}}}"#
                )?;
            }
        }
        let mut state = state_of(game);
        if now >= Beats(0) && state != self.state {
            self.state = state.clone();
            state["beat"] = now.0.into();
            writeln!(self.out, "{state}")?;
        }
        Ok(())
    }
}

fn unix_ms(instant: Instant) -> f64 {
    let (now, clock) = (Instant::now(), SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default());
    (clock + instant.saturating_duration_since(now))
        .saturating_sub(now.saturating_duration_since(instant))
        .as_secs_f64()
        * 1e3
}

fn state_of(game: &Game) -> Value {
    let showing = match (game.dialogs.last(), game.session.phase) {
        (None, Phase::CountingIn(_)) => "count-in",
        (None, _) => "play",
        (Some(Dialog::Menu(menu)), _) => match menu.page {
            Page::Title => "title",
            Page::Pause => "pause",
            Page::SoundLost => "sound-lost",
            _ => "menu",
        },
        (Some(Dialog::Learning(_)), _) => "learning",
        (Some(Dialog::Calibration(_)), _) => "calibration",
        (Some(_), _) => "menu",
    };
    let describe = |pad: &Pad| {
        let kind = match pad.kind {
            PadKind::Gamepad(_) => "gamepad",
            PadKind::Mat => "mat",
            _ => "unknown",
        };
        json!({"name": pad.info.name, "kind": kind})
    };
    json!({
        "event": "state",
        "showing": showing,
        "scheme": game.scheme(),
        "keys": Body::ALL.map(|body| game.body_key(body).to_string()),
        "pads": game.devices.connected_pads().map(describe).collect::<Value>(),
        "sound": game.has_sound,
        "hidden": game.is_hidden,
    "down": game.down.iter().filter_map(|&button| Some(Input::of(button)?.name())).collect::<Value>(),
    })
}
