//! The one format of saves and replays: a line that names it, a checkpoint as a line of JSON, entries, and a checksum.

use std::path::Path;
use std::sync::Arc;

use hecatia_data::{GameData, WorldSource};
use hecatia_sim::content::{Content, ItemId};
use hecatia_sim::journey::Journey;
use hecatia_sim::party::SavedParty;
use hecatia_sim::rhythm::{BeatGrid, Control};
use hecatia_sim::session::{Checkpoint, JournalEntry, MenuCommand, Recording, Session, SessionInput};
use hecatia_sim::units::{Beats, Checksum, Micros, RuleOptions};
use hecatia_worldgen::{WorldParams, WorldSize};
use serde::{Deserialize, Serialize};

use crate::Error;

const FORMAT: u32 = 1;
const KINDS: [&str; 2] = ["hecatia replay ", "hecatia save "];
/// About two days of play.
pub const LIMIT_KIB: u64 = 16 * 1024;
const LONGEST_HEAD: usize = 256 * 1024;
/// A thousand hours, either way.
const LATEST: Micros = Micros(3_600_000_000_000);

/// A file that is being written.
pub struct ReplayWriter {
    /// What has not been taken yet.
    pub bytes: Vec<u8>,
    digest: Checksum,
    time: Micros,
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub origin: WorldSource,
    pub recording: Arc<Recording>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("this version reads format {FORMAT}, not {0}")]
    Newer(u32),
    #[error("{0}")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct Head {
    origin: WorldSource,
    milli_bpm: u32,
    time: Micros,
    played: Micros,
    style: RuleOptions,
    held: Vec<Control>,
    journey: Journey,
    party: SavedParty,
    /// The entries give an item by its place here.
    items: Vec<String>,
}

impl ReplayWriter {
    /// From where `session` came into its place, up to now. None if it has no journey.
    pub fn replay(origin: WorldSource, session: &Session) -> Option<Self> {
        Self::begin(KINDS[0], origin, session)
    }

    pub fn save(origin: WorldSource, session: &Session) -> Option<Vec<u8>> {
        Some(Self::begin(KINDS[1], origin, session)?.finish(session))
    }

    /// Adds what `session` has done since it last forgot its happenings.
    pub fn follow(&mut self, session: &Session) {
        session.journal.iter().flat_map(|journal| &journal.fresh).for_each(|&entry| self.add(entry));
    }

    pub fn finish(mut self, session: &Session) -> Vec<u8> {
        self.end(session);
        self.bytes
    }

    /// Nothing may be added after this.
    pub fn end(&mut self, session: &Session) {
        self.add(session.last_entry());
        self.bytes.extend(self.digest.0.to_le_bytes());
    }

    fn begin(kind: &str, origin: WorldSource, session: &Session) -> Option<Self> {
        let journal = session.journal.as_ref()?;
        let Checkpoint { journey, party, grid, time, played, options: style, held } =
            journal.checkpoint.clone();
        let items = party.content.items.items.iter().map(|item| item.name.clone()).collect();
        let head = Head {
            milli_bpm: grid.milli_bpm() as u32,
            party: SavedParty::of(&party),
            origin,
            time,
            played,
            style,
            held,
            journey,
            items,
        };
        let mut tape = Self { bytes: Vec::new(), digest: Checksum::default(), time };
        tape.write(format!("{kind}{FORMAT}\n{}\n", serde_json::to_string(&head).ok()?).as_bytes());
        journal.entries.iter().for_each(|&entry| tape.add(entry));
        Some(tape)
    }

    fn add(&mut self, JournalEntry { at, input }: JournalEntry) {
        let wait = (at - std::mem::replace(&mut self.time, at)).0.cast_unsigned();
        let mut buffer = [0; 64];
        // The longest entry takes half of the buffer.
        self.write(postcard::to_slice(&(wait, input), &mut buffer).unwrap_or_default());
    }

    fn write(&mut self, bytes: &[u8]) {
        self.digest.add_bytes(bytes);
        self.bytes.extend(bytes);
    }
}

impl ReplayFile {
    pub fn read(path: &Path, data: &GameData) -> Result<Self, Error> {
        Self::parse(&hecatia_data::read_bytes(path, LIMIT_KIB)?, data).map_err(|flaw| Error::file(path, flaw))
    }

    pub fn parse(bytes: &[u8], data: &GameData) -> Result<Self, Flaw> {
        let mut lines = bytes.splitn(3, |&byte| byte == b'\n');
        let first = str::from_utf8(lines.next().unwrap_or_default()).unwrap_or_default();
        match KINDS.iter().find_map(|kind| first.strip_prefix(kind)?.trim_end().parse().ok()) {
            Some(FORMAT) => {}
            Some(other @ 1..) => return Err(Flaw::Newer(other)),
            _ => return Err(Flaw::Damaged("byte 0: it is not a save or a replay of this game".to_owned())),
        }
        let mut digest = Checksum::default();
        let (body, checksum) = bytes.split_last_chunk().unwrap_or((&[], &[0; 4]));
        digest.add_bytes(body);
        let (Some(head), Some(entries), true) =
            (lines.next(), lines.next(), digest.0.to_le_bytes() == *checksum)
        else {
            return Err(Flaw::Damaged(format!("byte {}: it is cut short, or has been changed", bytes.len())));
        };
        let (origin, start, items) =
            read_head(head, data).map_err(|cause| Flaw::Damaged(format!("line 2: {cause}")))?;
        let mut rest = &entries[..entries.len().saturating_sub(checksum.len())];
        let entries = read_entries(&mut rest, &start, &items)
            .map_err(|cause| Flaw::Damaged(format!("byte {}: {cause}", body.len() - rest.len())))?;
        Ok(Self { origin, recording: Arc::new(Recording { start, entries }) })
    }
}

fn read_head(line: &[u8], data: &GameData) -> Result<(WorldSource, Checkpoint, Vec<String>), String> {
    if line.len() > LONGEST_HEAD {
        return Err(format!("it is over the limit of {} KiB", LONGEST_HEAD / 1024));
    }
    let Head { origin, milli_bpm, time, played, style, held, journey, party, items } =
        serde_json::from_slice(line).map_err(|error| error.to_string())?;
    let grid = BeatGrid::from_milli_bpm(milli_bpm);
    let is_in_time = |time: Micros| (-LATEST.0..LATEST.0).contains(&time.0);
    let is_sound = is_sound_source(origin)
        && (20_000..=400_000).contains(&milli_bpm)
        && is_sound_options(style)
        && held.len() <= 64;
    if !(is_sound && is_in_time(time) && is_in_time(played) && journey.arrival.at == grid.tick_at(time)) {
        return Err("its world, tempo or time is out of range".to_owned());
    }
    let world = data.world(origin).map_err(|error| error.to_string())?;
    let journey = journey.within(world).ok_or("its journey is not one through its world")?;
    Ok((
        origin,
        Checkpoint {
            party: party.restore(&data.content)?,
            journey,
            grid,
            time,
            played,
            options: style,
            held,
        },
        items,
    ))
}

fn read_entries(rest: &mut &[u8], start: &Checkpoint, items: &[String]) -> Result<Vec<JournalEntry>, String> {
    let mut entries = Vec::new();
    let mut at = start.time;
    // There is a checksum at least this often, so a short file never takes long to play.
    let longest_wait =
        start.grid.time_of((JournalEntry::CHECKED_EVERY + Beats::ONE).ticks()).0.cast_unsigned();
    loop {
        let ((wait, input), after): ((u64, SessionInput), _) =
            postcard::take_from_bytes(rest).map_err(|_| "this is no entry")?;
        if wait > longest_wait
            || at > LATEST
            || matches!(input, SessionInput::Style(style) if !is_sound_options(style))
        {
            return Err("this entry is out of range".to_owned());
        }
        *rest = after;
        at = at + Micros(wait.cast_signed());
        entries.push(JournalEntry { at, input: with_own_items(input, items, &start.party.content)? });
        if let SessionInput::End(_) = input {
            return if rest.is_empty() { Ok(entries) } else { Err("it goes on after its end".to_owned()) };
        }
    }
}

fn with_own_items(input: SessionInput, items: &[String], content: &Content) -> Result<SessionInput, String> {
    let own = |item: ItemId| content.item_named(items.get(item.0).ok_or("there is no such item")?);
    Ok(match input {
        SessionInput::Errand(MenuCommand::Give(item, body)) => {
            SessionInput::Errand(MenuCommand::Give(own(item)?, body))
        }
        SessionInput::Errand(MenuCommand::Buy(item)) => SessionInput::Errand(MenuCommand::Buy(own(item)?)),
        SessionInput::Errand(MenuCommand::Sell(item)) => SessionInput::Errand(MenuCommand::Sell(own(item)?)),
        other => other,
    })
}

fn is_sound_options(style: RuleOptions) -> bool {
    (1..=100_000).contains(&style.speed.0)
}

/// A source that was read from a file may be out of range.
pub fn is_sound_source(source: WorldSource) -> bool {
    !matches!(source.params(), Some(WorldParams { size: WorldSize::Rooms(rooms), .. }) if !WorldSize::ROOMS.contains(&rooms))
}
