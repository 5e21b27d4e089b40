//! The list of the player's songs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::input::{Button, Key};
use hecatia_songs::{Library, Listing, Pack, Problem};

use super::choosing::beside;
use super::dialog::Next;
use super::menu::Repeat;
use super::{Chime, Dialog, Game, Page};
use crate::controls::{Action, Context, Device, Input};
use hecatia_sim::units::Direction;

const LONGEST_QUERY: usize = 24;

#[derive(Debug, Default)]
pub struct Browser {
    pub library: Arc<Library>,
    pub shelf: Shelf,
    pub query: String,
    /// Places among the library's songs, or among its broken ones.
    pub rows: Vec<usize>,
    pub cursor: usize,
    repeat: Repeat,
}

/// What is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    All,
    Pack(usize),
    Playlist,
    Broken,
}

impl Browser {
    pub fn dialog(game: &mut Game) -> Dialog {
        game.songs.wants_scan |= game.songs.scanning.is_none();
        game.songs.failed.clear();
        let mut browser = Self { library: game.songs.library.clone().unwrap_or_default(), ..Self::default() };
        browser.list(&game.songs.kept.playlist);
        Dialog::Browser(browser)
    }

    pub fn song(&self, row: usize) -> Option<&Listing> {
        self.library.songs().get(*self.rows.get(row).filter(|_| self.shelf != Shelf::Broken)?)
    }

    pub fn problem(&self, row: usize) -> Option<&Problem> {
        self.library.broken().get(*self.rows.get(row).filter(|_| self.shelf == Shelf::Broken)?)
    }

    /// That of the song under the cursor.
    pub fn pack(&self) -> Option<&Pack> {
        self.song(self.cursor)?;
        self.library.packs().iter().find(|pack| pack.songs.contains(&self.rows[self.cursor]))
    }

    pub fn banner(&self) -> Option<&Path> {
        self.song(self.cursor)?.details.banner.as_deref().or(self.pack()?.banner.as_deref())
    }

    /// The song under the cursor, and then the rest of the list.
    pub fn songs_from_here(&self) -> Vec<PathBuf> {
        let rows = (self.cursor..self.rows.len()).chain(0..self.cursor);
        rows.filter_map(|row| Some(self.song(row)?.path.clone())).collect()
    }

    /// The cursor stays on its song, if that is still listed.
    pub(super) fn use_library(&mut self, library: Arc<Library>, playlist: &[PathBuf]) {
        let song = self.song(self.cursor).map(|song| song.path.clone());
        self.library = library;
        self.shelf = beside(self.shelves(), self.shelf, 0);
        self.list(playlist);
        self.cursor =
            (0..self.rows.len()).find(|&row| self.song(row).map(|it| &it.path) == song.as_ref()).unwrap_or(0);
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        match (button, typed(button, game), game.action(button, Context::Menu)) {
            (Button::Key(Key::Backspace), ..) => _ = self.query.pop(),
            (_, Some(letter), _) => {
                self.query.extend((self.query.chars().count() < LONGEST_QUERY).then_some(letter))
            }
            _ if game.is_askew(button, Context::Menu) => return Next::Stay,
            (.., Some(Action::Go(way))) => {
                self.repeat.begin(button, way, game);
                self.go(way, game);
                return Next::Stay;
            }
            (.., Some(Action::Confirm)) if self.song(self.cursor).is_some() => {
                return Next::Open(Page::Song.into());
            }
            (.., Some(Action::Back)) if self.query.is_empty() => return Next::Close,
            (.., Some(Action::Back)) => self.query.clear(),
            (.., action) => {
                action.into_iter().for_each(|action| game.toggle(action));
                return Next::Stay;
            }
        }
        self.list(&game.songs.kept.playlist);
        Next::Stay
    }

    pub(super) fn advance(&mut self, game: &mut Game) -> Next {
        self.repeat.due(game).into_iter().for_each(|way| self.go(way, game));
        Next::Stay
    }

    fn go(&mut self, way: Direction, game: &mut Game) {
        let way = way.offset();
        self.cursor = beside(0..self.rows.len().max(1), self.cursor, way.y.into());
        if way.x != 0 {
            self.shelf = beside(self.shelves(), self.shelf, way.x.into());
            self.list(&game.songs.kept.playlist);
        }
        game.chimes.push(Chime::Cursor);
    }

    fn shelves(&self) -> impl Iterator<Item = Shelf> + Clone + use<> {
        let packs = (0..self.library.packs().len()).map(Shelf::Pack);
        let broken = (!self.library.broken().is_empty()).then_some(Shelf::Broken);
        [Shelf::All].into_iter().chain(packs).chain(broken).chain([Shelf::Playlist])
    }

    fn list(&mut self, playlist: &[PathBuf]) {
        let (found, songs) = (self.library.search(&self.query).into_iter(), self.library.songs());
        self.cursor = 0;
        self.rows = match self.shelf {
            Shelf::All => found.collect(),
            Shelf::Pack(pack) => {
                found.filter(|song| self.library.packs()[pack].songs.contains(song)).collect()
            }
            Shelf::Playlist => playlist
                .iter()
                .filter_map(|path| found.clone().find(|&song| songs[song].path == *path))
                .collect(),
            Shelf::Broken => (0..self.library.broken().len()).collect(),
        };
    }
}

/// The letter, digit or space that is printed on a key.
fn typed(button: Button, game: &Game) -> Option<char> {
    let Button::Key(key) = button else { return None };
    let printed =
        game.devices.label(Device::Keyboard, Input::Key(key)).as_char().filter(|it| it.is_alphanumeric());
    printed.and_then(|it| it.to_lowercase().next()).or((key == Key::Space).then_some(' '))
}
