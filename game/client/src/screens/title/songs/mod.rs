//! The song browser: a list of the player's songs, which previews the one under the cursor.

mod draw;
pub mod song_menu;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::input::{Button, Key};
use hecatia_sim::units::Direction;
use hecatia_songs::{Library, Listing, Pack, Problem};

use self::song_menu::SongMenu;
use crate::input::{Action, Device, DeviceButton, Devices, InputContext};
use crate::outbox::MenuSound;
use crate::profile::songs::PlayerSongs;
use crate::screens::menu::KeyRepeat;
use crate::screens::{Context, Menu, Next, Screen, ScreenInfo, cycle};
use crate::views::pen::Pen;

pub use draw::banner_of;

const LONGEST_QUERY: usize = 24;

#[derive(Debug, Default)]
pub struct SongBrowser {
    pub library: Arc<Library>,
    pub filter: SongFilter,
    pub query: String,
    /// Indices into the library's songs, or into its broken ones.
    pub rows: Vec<usize>,
    pub cursor: usize,
    repeat: KeyRepeat,
}

/// Which songs are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SongFilter {
    #[default]
    All,
    Pack(usize),
    Playlist,
    Broken,
}

impl SongBrowser {
    /// Lists the songs that are known so far, and asks for the folders to be scanned again.
    pub fn new(songs: &mut PlayerSongs) -> Self {
        songs.wants_scan |= songs.scanning.is_none();
        songs.failed.clear();
        let mut browser = Self { library: songs.library.clone().unwrap_or_default(), ..Self::default() };
        browser.list(&songs.preferences.playlist);
        browser
    }

    pub fn selected_song(&self) -> Option<&Listing> {
        self.song(self.cursor)
    }

    pub fn song(&self, row: usize) -> Option<&Listing> {
        self.library.songs().get(*self.rows.get(row).filter(|_| self.filter != SongFilter::Broken)?)
    }

    pub fn problem(&self, row: usize) -> Option<&Problem> {
        self.library.broken().get(*self.rows.get(row).filter(|_| self.filter == SongFilter::Broken)?)
    }

    /// Returns the pack of the song under the cursor.
    pub fn pack(&self) -> Option<&Pack> {
        self.song(self.cursor)?;
        self.library.packs().iter().find(|pack| pack.songs.contains(&self.rows[self.cursor]))
    }

    pub fn banner(&self) -> Option<&Path> {
        self.song(self.cursor)?.details.banner.as_deref().or(self.pack()?.banner.as_deref())
    }

    /// Returns the song under the cursor, and then the rest of the list.
    pub fn songs_from_cursor(&self) -> Vec<PathBuf> {
        let rows = (self.cursor..self.rows.len()).chain(0..self.cursor);
        rows.filter_map(|row| Some(self.song(row)?.path.clone())).collect()
    }

    /// Lists a new library. The cursor stays on its song, if that is still listed.
    pub fn use_library(&mut self, library: Arc<Library>, playlist: &[PathBuf]) {
        let song = self.song(self.cursor).map(|song| song.path.clone());
        self.library = library;
        self.filter = cycle(self.filters(), self.filter, 0);
        self.list(playlist);
        self.cursor =
            (0..self.rows.len()).find(|&row| self.song(row).map(|it| &it.path) == song.as_ref()).unwrap_or(0);
    }

    fn go(&mut self, direction: Direction, cx: &mut Context) {
        let direction = direction.offset();
        self.cursor = cycle(0..self.rows.len().max(1), self.cursor, direction.y.into());
        if direction.x != 0 {
            self.filter = cycle(self.filters(), self.filter, direction.x.into());
            self.list(&cx.profile.songs.preferences.playlist);
        }
        cx.outbox.chime(MenuSound::Cursor);
    }

    fn filters(&self) -> impl Iterator<Item = SongFilter> + Clone + use<> {
        let packs = (0..self.library.packs().len()).map(SongFilter::Pack);
        let broken = (!self.library.broken().is_empty()).then_some(SongFilter::Broken);
        [SongFilter::All].into_iter().chain(packs).chain(broken).chain([SongFilter::Playlist])
    }

    fn list(&mut self, playlist: &[PathBuf]) {
        let found = self.library.search(&self.query).into_iter();
        let songs = self.library.songs();
        self.cursor = 0;
        self.rows = match self.filter {
            SongFilter::All => found.collect(),
            SongFilter::Pack(pack) => {
                found.filter(|song| self.library.packs()[pack].songs.contains(song)).collect()
            }
            SongFilter::Playlist => playlist
                .iter()
                .filter_map(|path| found.clone().find(|&song| songs[song].path == *path))
                .collect(),
            SongFilter::Broken => (0..self.library.broken().len()).collect(),
        };
    }
}

/// Returns the letter, digit or space that is printed on a key.
fn typed(button: Button, devices: &Devices) -> Option<char> {
    let Button::Key(key) = button else { return None };
    let printed =
        devices.label(Device::Keyboard, DeviceButton::Key(key)).as_char().filter(|it| it.is_alphanumeric());
    printed.and_then(|it| it.to_lowercase().next()).or((key == Key::Space).then_some(' '))
}

impl Screen for SongBrowser {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match (button, typed(button, &cx.input.devices), cx.input.action(button, InputContext::Menu)) {
            (Button::Key(Key::Backspace), ..) => _ = self.query.pop(),
            (_, Some(letter), _) => {
                if self.query.chars().count() < LONGEST_QUERY {
                    self.query.push(letter);
                }
            }
            _ if cx.input.is_askew(button, InputContext::Menu) => return Next::Stay,
            (.., Some(Action::Go(direction))) => {
                self.repeat.begin(button, direction, cx);
                self.go(direction, cx);
                return Next::Stay;
            }
            (.., Some(Action::Confirm)) if let Some(song) = self.selected_song() => {
                return Next::open(Menu::new(SongMenu { path: song.path.clone() }));
            }
            (.., Some(Action::Back)) if self.query.is_empty() => return Next::Close,
            (.., Some(Action::Back)) => self.query.clear(),
            (.., action) => {
                cx.run_shortcut(action);
                return Next::Stay;
            }
        }
        self.list(&cx.profile.songs.preferences.playlist);
        Next::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(direction) = self.repeat.due(cx) {
            self.go(direction, cx);
        }
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { is_backdrop: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}
