//! Writes a save or a replay, in format 2.

use std::sync::Arc;

use hecatia_sim::content::Content;
use hecatia_sim::session::{Checkpoint, JournalEntry, Recording, Session};
use hecatia_sim::units::Micros;

use crate::container::{Encoder, FileKind};
use crate::schema::{Entry, RunLine, Start, to_json};
use crate::{RunInfo, RunWorld};

pub struct RunWriter {
    encoder: Encoder,
    content: Arc<Content>,
    /// That of the last entry.
    time: Micros,
}

impl RunWriter {
    /// Begins a replay that starts at `start`.
    pub fn replay(info: &RunInfo, start: &Checkpoint) -> Self {
        Self::new(FileKind::Replay, info, start)
    }

    /// Returns the bytes of a save.
    pub fn save(info: &RunInfo, recording: &Recording) -> Vec<u8> {
        let mut writer = Self::new(FileKind::Save, info, &recording.start);
        writer.add(&recording.entries);
        writer.finish()
    }

    pub fn add(&mut self, entries: &[JournalEntry]) {
        for &entry in entries {
            self.encoder.add_line(&to_json(&Entry::of(entry, &mut self.time, &self.content)));
        }
    }

    /// Adds what `session` has done since its events were last cleared.
    pub fn follow(&mut self, session: &Session) {
        if let Some(journal) = &session.journal {
            self.add(&journal.fresh);
        }
    }

    /// Returns the bytes of all that has been added since the last call. The file can be read up to there.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.encoder.take_bytes()
    }

    /// Returns the rest of the bytes. The last entry must have been [`Session::last_entry`].
    pub fn finish(self) -> Vec<u8> {
        self.encoder.finish()
    }

    fn new(kind: FileKind, info: &RunInfo, start: &Checkpoint) -> Self {
        let content = start.party.content.clone();
        let mut encoder = Encoder::new(kind);
        encoder
            .add_line(&RunWorld { world: start.journey.world.clone(), content: content.clone() }.to_line());
        encoder.add_line(&to_json(&RunLine {
            source: info.source.into(),
            mods: info.mods.clone(),
            songs: info.songs.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
            start: Start::of(start),
        }));
        Self { encoder, content, time: start.time }
    }
}
