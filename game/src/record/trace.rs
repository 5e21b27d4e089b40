//! Writes beats and steps as JSON lines while they happen.

use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::Error;
use crate::rules::{Beats, Micros};
use crate::session::Session;
use crate::sim::Happening;

pub struct Trace {
    path: PathBuf,
    out: LineWriter<File>,
    next_beat: Beats,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self { path: path.to_owned(), out: LineWriter::new(file), next_beat: Beats(0) })
    }

    /// Notes what is new in `session`. The song's time `heard.0` was heard at `heard.1`.
    pub fn record(&mut self, session: &Session, heard: (Micros, SystemTime)) -> Result<(), Error> {
        self.write(session, heard).map_err(|error| Error::writing(&self.path, error))
    }

    fn write(&mut self, session: &Session, (song, clock): (Micros, SystemTime)) -> io::Result<()> {
        let song_began_ms =
            clock.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() * 1e3 - song.0 as f64 / 1e3;
        while self.next_beat <= session.pulse.tick_at(session.now).beat() {
            let unix_ms = song_began_ms + session.pulse.time_of(self.next_beat.ticks()).0 as f64 / 1e3;
            writeln!(
                self.out,
                r#"{{"event": "beat", "beat": {}, "unix_ms": {unix_ms:.3}}}"#,
                self.next_beat.0
            )?;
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
        Ok(())
    }
}
