//! The bestiary: its entries, what the career knows of each, and the notes in `bestiary.ron`.

mod sightings;

use hecatia_data::{FileError, Files};
use hecatia_save::Career;
use hecatia_sim::content::{Blow, Class, Content, FoeClass, HallwayFoeClass, known_format, read_ron};
use serde::Deserialize;

pub use sightings::Sightings;

use crate::feats::text_or_built_in;

const FILE: &str = "content/bestiary.ron";

/// A note for a foe that the cast lacks is never shown, so a mod may take foes away.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestiaryNotes {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    foes: Vec<Note>,
    hallway_foes: Vec<Note>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    name: String,
    note: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry<'a> {
    Room(&'a FoeClass),
    Hallway(&'a HallwayFoeClass),
}

/// In the order that the bestiary lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    Foe,
    Elite,
    HallwayFoe,
    MiniBoss,
    Boss,
}

impl BestiaryNotes {
    pub fn load(files: &Files) -> Result<Self, FileError> {
        read_ron(text_or_built_in(files, FILE)?).map_err(|error| files.locate(FILE, error))
    }

    pub fn on(&self, entry: Entry) -> Option<&str> {
        let notes = if let Entry::Room(_) = entry { &self.foes } else { &self.hallway_foes };
        notes.iter().find(|it| it.name == entry.name()).map(|it| it.note.as_str())
    }
}

/// Yields every entry. A boss who also waits in a hallway has only the one for her room.
pub fn entries(content: &Content) -> impl Iterator<Item = Entry<'_>> + Clone {
    let in_hallways = content.cast.hallway_foes.iter().filter(|class| !class.role.guards_a_room());
    content.cast.foes.iter().map(Entry::Room).chain(in_hallways.map(Entry::Hallway))
}

/// Returns the name under which the career keeps the capture of a boss's card.
pub fn card_name(boss: &FoeClass, phase: usize) -> String {
    format!("{}-{}", boss.name, phase + 1)
}

impl<'a> Entry<'a> {
    pub fn kind(self) -> EntryKind {
        match self {
            Self::Hallway(_) => EntryKind::HallwayFoe,
            Self::Room(class) if class.is_boss() => EntryKind::Boss,
            Self::Room(class) if class.mini_boss => EntryKind::MiniBoss,
            Self::Room(class) if class.elite_of.is_some() => EntryKind::Elite,
            Self::Room(_) => EntryKind::Foe,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Room(class) => &class.name,
            Self::Hallway(class) => &class.name,
        }
    }

    pub fn title(self) -> &'a str {
        match self {
            Self::Room(class) => &class.title,
            Self::Hallway(class) => &class.title,
        }
    }

    pub fn lesson(self) -> &'a str {
        match self {
            Self::Room(class) => &class.lesson,
            Self::Hallway(class) => &class.lesson,
        }
    }

    pub fn class(self) -> &'a Class {
        match self {
            Self::Room(class) => &class.class,
            Self::Hallway(class) => &class.class,
        }
    }

    pub fn blow(self) -> &'a Blow {
        match self {
            Self::Room(class) => class.first_blow(),
            Self::Hallway(class) => &class.blow,
        }
    }

    pub fn is_met(self, career: &Career) -> bool {
        let met = if self.is_kept_by_room() { &career.met } else { &career.met_in_hallways };
        met.contains(self.name()) || self.times_beaten(career) > 0
    }

    pub fn times_beaten(self, career: &Career) -> u32 {
        match self {
            Self::Room(class) => career.beaten.of(&class.name),
            Self::Hallway(class) => career.beaten_in_hallways.of(&class.name),
        }
    }

    pub fn note_met(self, career: &mut Career) {
        let met = if self.is_kept_by_room() { &mut career.met } else { &mut career.met_in_hallways };
        if !met.contains(self.name()) {
            met.insert(self.name().to_owned());
        }
    }

    pub fn note_beaten(self, career: &mut Career, times: u32) {
        match self {
            Self::Room(class) => career.beaten.add(&class.name, times),
            Self::Hallway(class) => career.beaten_in_hallways.add(&class.name, times),
        }
    }

    pub(crate) fn note_beaten_once(self, career: &mut Career) {
        let is_new = self.times_beaten(career) == 0;
        self.note_beaten(career, is_new.into());
    }

    /// Meeting a boss in her hallway is meeting her. Beating her there is not beating her.
    fn is_kept_by_room(self) -> bool {
        match self {
            Self::Room(_) => true,
            Self::Hallway(class) => class.role.guards_a_room(),
        }
    }
}
