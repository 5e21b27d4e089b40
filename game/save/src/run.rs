//! Reads a save, a replay or a practice world.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_data::{FileError, GameData, WorldSource, read_bytes};
use hecatia_sim::content::{Content, ContentFiles};
use hecatia_sim::session::{Recording, Session, SessionInput};
use hecatia_sim::world::World;
use serde::de::DeserializeOwned;

use crate::container::{self, Encoder, FORMAT, FileKind, LIMIT_KIB, Unpacked};
use crate::schema::{self, Checked, Entry, Names, RunLine, Start, WorldLine};
use crate::{ReadError, format_1};

/// A campaign's takes under a tenth of this.
const LONGEST_LINE_MIB: usize = 8;

/// A world, and the rules that it is played by. The world names foes and items by their places in that content.
#[derive(Clone, Debug)]
pub struct RunWorld {
    pub world: Arc<World>,
    pub content: Arc<Content>,
}

/// What is known of a run beside its play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunInfo {
    pub source: WorldSource,
    /// The names of the mods that it was begun with.
    pub mods: Vec<String>,
    /// The player's own songs, if it is played to them, with the one that is playing first.
    pub songs: Vec<PathBuf>,
}

/// A save or a replay that has been read.
#[derive(Clone, Debug)]
pub struct SavedRun {
    pub format: u32,
    pub info: RunInfo,
    pub recording: Arc<Recording>,
    /// False if the file stops before its end. The recording then goes as far as the file does.
    pub is_whole: bool,
}

impl RunWorld {
    pub fn generate(source: WorldSource, data: &GameData) -> Result<Self, FileError> {
        Ok(Self { world: data.world(source)?, content: data.content.clone() })
    }

    pub(crate) fn to_line(&self) -> Vec<u8> {
        schema::to_json(&WorldLine {
            rules: self.content.source.0.clone(),
            world: schema::World::of(&self.world, &self.content),
        })
    }

    /// Returns the bytes of a file that holds it alone.
    pub(crate) fn file_of(line: &[u8]) -> Vec<u8> {
        let mut encoder = Encoder::new(FileKind::World);
        encoder.add_line(line);
        encoder.finish()
    }

    pub(crate) fn read(path: &Path, data: &GameData) -> Result<Self, FileError> {
        let bytes = read_bytes(path, LIMIT_KIB)?;
        let parse = || {
            let decoded = container::decode(&bytes, container::split_header(&bytes, &[FileKind::World])?.1)?;
            let line = decoded
                .lines()
                .next()
                .filter(|_| decoded.is_whole)
                .ok_or(ReadError::cut_short(bytes.len()))?;
            Self::from_line(line, data).map_err(ReadError::Unusable)
        };
        parse().map_err(|error| FileError::new(path, error))
    }

    fn from_line(line: &[u8], data: &GameData) -> Checked<Self> {
        let WorldLine { rules, world } = from_json(line)?;
        let rules = ContentFiles(rules);
        let content = if rules == data.content.source {
            data.content.clone()
        } else {
            Arc::new(Content::load(&rules).map_err(|error| format!("its rules: {error}"))?)
        };
        let names = Names::new(&content);
        let world = Arc::new(world.restore(&names)?);
        names.require_all()?;
        Ok(Self { world, content })
    }
}

impl SavedRun {
    pub fn new(info: RunInfo, recording: Recording) -> Self {
        Self { format: FORMAT, info, recording: Arc::new(recording), is_whole: true }
    }

    pub fn read(path: &Path, data: &GameData) -> Result<Self, FileError> {
        Self::parse(&read_bytes(path, LIMIT_KIB)?, path, data).map_err(|error| FileError::new(path, error))
    }

    /// A file of format 1 does not name its mod, so its `path` and the mods of `data` stand in.
    pub fn parse(bytes: &[u8], path: &Path, data: &GameData) -> Result<Self, ReadError> {
        match container::split_header(bytes, &[FileKind::Save, FileKind::Replay])? {
            (1, body) => format_1::migrate(bytes, body, path, data),
            (_, body) => {
                let decoded = container::decode(bytes, body)?;
                if decoded.lines().nth(1).is_none() && !decoded.is_whole {
                    return Err(ReadError::cut_short(bytes.len()));
                }
                // Only a whole file has been held to its checksum.
                Self::from_lines(&decoded, data).map_err(if decoded.is_whole {
                    ReadError::Unusable
                } else {
                    ReadError::Damaged
                })
            }
        }
    }

    /// Returns the game where the recording stops, and true. If its inputs do not give its checksums, returns the game as it
    /// came into that place, and false.
    pub fn resume(&self) -> (Session, bool) {
        match self.recording.play_out() {
            Ok(session) => (session, true),
            Err(_) => (Session::restore(self.recording.start.clone()), false),
        }
    }

    /// Plays the recording to its end. The error names the first beat that does not give its checksum.
    pub fn verify(&self) -> Result<Session, String> {
        let advice = if self.format == FORMAT { "" } else { format_1::MISMATCH_ADVICE };
        self.recording
            .play_out()
            .map_err(|beat| format!("beat {}: the game no longer matches the recording{advice}", beat.0))
    }

    pub fn world(&self) -> RunWorld {
        let start = &self.recording.start;
        RunWorld { world: start.journey.world.clone(), content: start.party.content.clone() }
    }

    /// Returns this run under the rules of `new`, for a modder who has just changed them. Foes and items that are gone are
    /// left out. If `new` has the same rooms and links, the run has that world; otherwise it keeps its own.
    pub fn with_rules_of(&self, new: &RunWorld) -> Result<Self, String> {
        let old = self.world();
        let names = Names::new(&new.content);
        let world = if has_same_map(&new.world, &old.world) {
            new.world.clone()
        } else {
            Arc::new(schema::World::of(&old.world, &old.content).restore(&names)?)
        };
        let start = Start::of(&self.recording.start).restore(world, &names)?;
        let mut time = start.time;
        let entries =
            self.recording.entries.iter().map(|&entry| Ok(Entry::of(entry, &mut time, &old.content)));
        let entries = schema::restore_entries(entries, &start, &names)?;
        Ok(Self { recording: Arc::new(Recording { start, entries }), ..self.clone() })
    }

    fn from_lines(decoded: &Unpacked, data: &GameData) -> Checked<Self> {
        let mut lines = decoded.lines();
        let RunWorld { world, content } = RunWorld::from_line(lines.next().unwrap_or_default(), data)
            .map_err(|cause| format!("its world: {cause}"))?;
        let run: RunLine =
            from_json(lines.next().unwrap_or_default()).map_err(|cause| format!("its start: {cause}"))?;
        let names = Names::new(&content);
        let start = run.start.restore(world, &names).map_err(|cause| format!("its start: {cause}"))?;
        let entries = schema::restore_entries(lines.map(from_json), &start, &names)?;
        names.require_all()?;
        let has_an_end = entries.last().is_some_and(|entry| matches!(entry.input, SessionInput::End(_)));
        Ok(Self {
            format: FORMAT,
            info: RunInfo {
                source: run.source.into(),
                mods: run.mods,
                songs: run.songs.into_iter().map(Into::into).collect(),
            },
            recording: Arc::new(Recording { start, entries }),
            is_whole: decoded.is_whole && has_an_end,
        })
    }
}

fn has_same_map(one: &World, other: &World) -> bool {
    let rooms = |world: &World| {
        Vec::from_iter(world.rooms.iter().map(|room| (room.role, room.links.clone(), room.keys.clone())))
    };
    let links = |world: &World| {
        Vec::from_iter(world.links.iter().map(|link| (link.from, link.to, link.kind, link.lock)))
    };
    rooms(one) == rooms(other) && links(one) == links(other) && one.keys == other.keys
}

fn from_json<T: DeserializeOwned>(line: &[u8]) -> Checked<T> {
    if line.len() > LONGEST_LINE_MIB << 20 {
        return Err(format!("it is over the limit of {LONGEST_LINE_MIB} MiB"));
    }
    serde_json::from_slice(line).map_err(|error| error.to_string())
}
