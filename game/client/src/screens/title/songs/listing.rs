//! What the browser lists: its folders, and the songs of each in the chosen order.

use std::collections::BTreeSet;

use hecatia_songs::{ChartHeader, Difficulty, Library};

use crate::parade::{SongId, Track};
use crate::profile::Profile;
use crate::profile::parade::SongOrder;
use crate::words::{HasTitle, Words, phrase};

/// Each folder of the order by tempo spans this many beats a minute.
const TEMPO_BAND: u32 = 20;

/// One row of the list. An index is into the library's songs, the pieces, or the library's broken songs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Song(usize),
    Piece(usize),
    Broken(usize),
    Search,
    Order,
    Random,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    #[default]
    All,
    Pack(usize),
    Pieces,
    /// Titles that begin with anything but a letter are under `#`.
    Letter(char),
    /// By its slowest tempo.
    Tempo(u32),
    Level(u32),
    Favourites,
    Broken,
    Playlist,
}

/// The player's songs and the game's pieces, as one list.
#[derive(Clone, Copy)]
pub struct Catalogue<'a> {
    pub library: &'a Library,
    pub profile: &'a Profile,
}

impl<'a> Catalogue<'a> {
    pub fn id(self, entry: Entry) -> Option<SongId> {
        match entry {
            Entry::Song(song) => Some(SongId::File(self.library.songs()[song].path.clone())),
            _ => Some(self.piece(entry)?.id.clone()),
        }
    }

    pub fn title(self, entry: Entry) -> &'a str {
        match entry {
            Entry::Song(song) => Track::written(&self.library.songs()[song].details.title),
            _ => self.piece(entry).map_or("", |piece| &piece.title),
        }
    }

    pub fn bpm(self, entry: Entry) -> Option<u32> {
        let bpm = match entry {
            Entry::Song(song) => self.library.songs()[song].bpm?.0,
            _ => self.piece(entry)?.charts.first()?.bpm,
        };
        Some(bpm.round() as u32)
    }

    /// Returns the chart that would be danced, as far as is known without reading the song.
    pub fn chart(self, entry: Entry, folder: Folder) -> Option<&'a ChartHeader> {
        let wanted: Difficulty = self.profile.parade.choice().slots[0].0;
        let charts = self
            .charts(entry)
            .filter(|chart| !matches!(folder, Folder::Level(level) if level != chart.meter));
        charts.min_by_key(|chart| ((chart.difficulty as usize).abs_diff(wanted as usize), chart.difficulty))
    }

    pub fn is_favourite(self, entry: Entry) -> bool {
        self.id(entry).is_some_and(|id| self.profile.parade.records.favourites.contains(&id.name()))
    }

    /// Lists the folders of the chosen order.
    pub fn folders(self) -> Vec<Folder> {
        let songs = || self.matching("");
        let mut folders: BTreeSet<_> = match self.profile.parade.records.order {
            SongOrder::Pack => {
                (0..self.library.packs().len()).map(Folder::Pack).chain([Folder::Pieces]).collect()
            }
            SongOrder::Title => songs().map(|song| self.letter(song)).collect(),
            SongOrder::Tempo => songs().filter_map(|song| self.tempo_band(song)).collect(),
            SongOrder::Level => {
                songs().flat_map(|song| self.charts(song)).map(|it| Folder::Level(it.meter)).collect()
            }
        };
        folders.extend([Folder::All, Folder::Favourites, Folder::Playlist]);
        folders.extend((!self.library.broken().is_empty()).then_some(Folder::Broken));
        folders.into_iter().collect()
    }

    /// Lists the songs in `folder` that match `query`. What has no tempo or level until it is read comes last.
    pub fn entries(self, folder: Folder, query: &str) -> Vec<Entry> {
        if folder == Folder::Broken {
            return (0..self.library.broken().len()).map(Entry::Broken).collect();
        }
        let mut entries: Vec<_> = self.matching(query).filter(|&entry| self.is_in(entry, folder)).collect();
        let title = |entry| self.latin_title(entry).to_lowercase();
        match self.profile.parade.records.order {
            _ if folder == Folder::Playlist => {
                entries.sort_by_cached_key(|&entry| self.place_in_playlist(entry))
            }
            SongOrder::Pack => {}
            SongOrder::Title => entries.sort_by_cached_key(|&entry| (self.letter(entry), title(entry))),
            SongOrder::Tempo => {
                entries.sort_by_cached_key(|&entry| (self.bpm(entry).unwrap_or(u32::MAX), title(entry)))
            }
            SongOrder::Level => entries.sort_by_cached_key(|&entry| {
                (self.chart(entry, folder).map_or(u32::MAX, |it| it.meter), title(entry))
            }),
        }
        entries
    }

    pub fn place_in_playlist(self, entry: Entry) -> Option<usize> {
        let Entry::Song(song) = entry else { return None };
        self.profile
            .songs
            .preferences
            .playlist
            .iter()
            .position(|path| *path == self.library.songs()[song].path)
    }

    pub fn name_of(self, folder: Folder, words: &Words) -> String {
        match folder {
            Folder::All => words.tr("Every song").to_owned(),
            Folder::Pack(pack) => self.library.packs()[pack].name.clone(),
            Folder::Pieces => words.tr("Hecatia's own").to_owned(),
            Folder::Letter(letter) => letter.to_string(),
            Folder::Tempo(from) => {
                phrase!(words, "{from} to {to} BPM", from, to = from.saturating_add(TEMPO_BAND - 1))
                    .to_string()
            }
            Folder::Level(level) => phrase!(words, "Level {level}", level).to_string(),
            Folder::Favourites => words.tr("Favourites").to_owned(),
            Folder::Broken => words.tr("Songs that cannot be played").to_owned(),
            Folder::Playlist => words.tr("Your playlist").to_owned(),
        }
    }

    pub fn piece(self, entry: Entry) -> Option<&'a Track> {
        if let Entry::Piece(piece) = entry {
            self.profile.parade.pieces.get(piece).map(|it| &**it)
        } else {
            None
        }
    }

    fn matching(self, query: &str) -> impl Iterator<Item = Entry> {
        let pieces = (0..self.profile.parade.pieces.len()).map(Entry::Piece);
        let matches = move |&piece: &Entry| {
            query.split(' ').all(|word| self.title(piece).to_lowercase().contains(word))
        };
        self.library.search(query).into_iter().map(Entry::Song).chain(pieces.filter(matches))
    }

    fn is_in(self, entry: Entry, folder: Folder) -> bool {
        match folder {
            Folder::All => true,
            Folder::Pack(pack) => {
                matches!(entry, Entry::Song(song) if self.library.packs()[pack].songs.contains(&song))
            }
            Folder::Pieces => matches!(entry, Entry::Piece(_)),
            Folder::Letter(_) => self.letter(entry) == folder,
            Folder::Tempo(_) => self.tempo_band(entry) == Some(folder),
            Folder::Level(_) => self.chart(entry, folder).is_some(),
            Folder::Favourites => self.is_favourite(entry),
            Folder::Broken => false,
            Folder::Playlist => self.place_in_playlist(entry).is_some(),
        }
    }

    /// Lists its charts in the chosen style.
    fn charts(self, entry: Entry) -> impl Iterator<Item = &'a ChartHeader> {
        let is_double = self.profile.parade.choice().style.lanes() > 4;
        let kind = if is_double { ChartHeader::DOUBLE } else { ChartHeader::SINGLE };
        let written =
            if let Entry::Song(song) = entry { &self.library.songs()[song].charts[..] } else { &[] };
        let generated =
            self.piece(entry).into_iter().flat_map(|piece| &piece.charts).map(|chart| &chart.header);
        written.iter().chain(generated).filter(move |chart| chart.kind == kind)
    }

    fn latin_title(self, entry: Entry) -> &'a str {
        if let Entry::Song(song) = entry {
            self.library.songs()[song].details.title.latin()
        } else {
            self.title(entry)
        }
    }

    fn letter(self, entry: Entry) -> Folder {
        let first = self.latin_title(entry).chars().next().filter(char::is_ascii_alphabetic);
        Folder::Letter(first.map_or('#', |letter| letter.to_ascii_uppercase()))
    }

    fn tempo_band(self, entry: Entry) -> Option<Folder> {
        self.bpm(entry).map(|bpm| Folder::Tempo(bpm - bpm % TEMPO_BAND))
    }
}

impl HasTitle for SongOrder {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Pack => words.tr("Sorted by pack"),
            Self::Title => words.tr("Sorted by title"),
            Self::Tempo => words.tr("Sorted by tempo"),
            Self::Level => words.tr("Sorted by level"),
        }
    }
}
