//! The song browser: a wheel of the player's songs and the game's pieces, which previews the one under the cursor.

mod banner;
pub mod chart_menu;
mod details;
mod draw;
mod listing;
mod scroll;
mod search;
pub mod song_menu;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::draw::Image;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_sim::units::{Dice, Direction, Micros, RngStream};
use hecatia_sim::world::Theme;
use hecatia_songs::{Library, Listing, Pack, Problem};
use strum::VariantArray;

use self::chart_menu::ChartMenu;
use self::listing::Catalogue;
use self::scroll::HeldScroll;
use crate::Assets;
use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::parade::{ChartSlot, SongId, piece_tracks};
use crate::pointer::{Gesture, Target};
use crate::profile::Profile;
use crate::profile::parade::SongOrder;
use crate::screens::menu::KeyRepeat;
use crate::screens::{Context, Menu, Next, Screen, ScreenInfo, cycle};
use crate::views::pen::Pen;

pub use banner::banner_of;
pub use listing::{Entry, Folder};

const LONGEST_QUERY: usize = 24;

#[derive(Debug, Default)]
pub struct SongBrowser {
    pub library: Arc<Library>,
    pub folder: Folder,
    pub query: String,
    /// The list goes round, and its last three rows are the search, the order and the random pick. So they are just above the first.
    pub rows: Vec<Entry>,
    pub cursor: usize,
    /// Until then, the cursor goes to the first song that a scan finds.
    has_been_used: bool,
    scroll: Option<HeldScroll>,
    repeat: KeyRepeat,
    /// A picture of each stage that has been needed, for a song with no banner.
    stage_banners: Vec<(Theme, Option<Image>)>,
}

impl SongBrowser {
    /// Lists the songs that are known so far, and asks for the folders to be scanned again.
    pub fn new(profile: &mut Profile, assets: &Assets) -> Self {
        let songs = &mut profile.songs;
        songs.wants_scan |= songs.scanning.is_none();
        songs.failed.clear();
        if profile.parade.pieces.is_empty() {
            profile.parade.pieces = piece_tracks(assets);
        }
        let mut browser = Self { library: songs.library.clone().unwrap_or_default(), ..Self::default() };
        browser.list(profile);
        browser
    }

    pub fn selected(&self) -> Entry {
        self.rows[self.cursor]
    }

    pub fn selected_id(&self, profile: &Profile) -> Option<SongId> {
        self.catalogue(profile).id(self.selected())
    }

    pub fn selected_song(&self) -> Option<&Listing> {
        self.song(self.selected())
    }

    /// Returns the name of the piece under the cursor.
    pub fn selected_piece(&self, profile: &Profile) -> Option<&'static str> {
        if let SongId::Piece(name) = self.catalogue(profile).piece(self.selected())?.id {
            Some(name)
        } else {
            None
        }
    }

    pub fn problem(&self, row: usize) -> Option<&Problem> {
        if let Entry::Broken(song) = *self.rows.get(row)? { self.library.broken().get(song) } else { None }
    }

    /// Returns the pack of the song under the cursor.
    pub fn pack(&self) -> Option<&Pack> {
        let Entry::Song(song) = self.selected() else { return None };
        self.library.packs().iter().find(|pack| pack.songs.contains(&song))
    }

    pub fn banner(&self) -> Option<&Path> {
        self.selected_song()?.details.banner.as_deref().or(self.pack()?.banner.as_deref())
    }

    /// Returns the song under the cursor, and then the rest of the list.
    pub fn songs_from_cursor(&self) -> Vec<PathBuf> {
        let rows = self.rows[self.cursor..].iter().chain(&self.rows[..self.cursor]);
        rows.filter_map(|&row| Some(self.song(row)?.path.clone())).collect()
    }

    /// Lists a new library. The cursor stays on its song, if that is still listed.
    pub fn use_library(&mut self, library: Arc<Library>, profile: &Profile) {
        let song = self.selected_id(profile).filter(|_| self.has_been_used);
        self.library = library;
        self.folder = cycle(self.catalogue(profile).folders(), self.folder, 0);
        self.list(profile);
        let is_it = |&row: &Entry| song.is_some() && self.catalogue(profile).id(row) == song;
        self.cursor = self.rows.iter().position(is_it).unwrap_or(0);
    }

    /// Returns the stage of the song under the cursor, once that has been read.
    fn theme(&self, profile: &Profile) -> Option<Theme> {
        Some(self.selected_id(profile)?.track(profile)?.theme)
    }

    fn song(&self, entry: Entry) -> Option<&Listing> {
        if let Entry::Song(song) = entry { self.library.songs().get(song) } else { None }
    }

    fn catalogue<'a>(&'a self, profile: &'a Profile) -> Catalogue<'a> {
        Catalogue { library: &self.library, profile }
    }

    fn list(&mut self, profile: &Profile) {
        self.rows = self.catalogue(profile).entries(self.folder, &self.query);
        self.rows.extend([Entry::Search, Entry::Order, Entry::Random]);
        self.cursor = 0;
    }

    fn song_count(&self) -> usize {
        self.rows.len() - 3
    }

    fn scroll_by(&mut self, rows: i64, cx: &mut Context) {
        if rows != 0 {
            self.cursor = cycle(0..self.rows.len(), self.cursor, rows);
            cx.outbox.chime(MenuSound::Cursor);
        }
    }

    fn change_folder(&mut self, way: Direction, cx: &mut Context) {
        self.folder = cycle(self.catalogue(cx.profile).folders(), self.folder, way.offset().x.into());
        self.list(cx.profile);
        cx.outbox.chime(MenuSound::Cursor);
    }

    fn make_stage_banner(&mut self, cx: &Context) {
        let theme = self.theme(cx.profile).filter(|_| self.banner().is_none());
        if let Some(theme) = theme.filter(|&theme| self.stage_banners.iter().all(|it| it.0 != theme)) {
            self.stage_banners.push((theme, banner::of_stage(theme, &cx.assets.data.files)));
        }
    }

    /// Clears the search, or else closes.
    fn go_back(&mut self, cx: &Context) -> Next {
        if self.query.is_empty() {
            return Next::Close;
        }
        self.query.clear();
        self.list(cx.profile);
        Next::Stay
    }

    fn choose(&mut self, cx: &mut Context) -> Next {
        match self.selected() {
            Entry::Order => {
                let order = &mut cx.profile.parade.records.order;
                *order = cycle(SongOrder::VARIANTS.iter().copied(), *order, 1);
                self.folder = cycle(self.catalogue(cx.profile).folders(), self.folder, 0);
                self.list(cx.profile);
                self.cursor = self.song_count() + 1;
                cx.outbox.chime(MenuSound::Coin);
            }
            Entry::Search => return Next::open(search::SearchScreen::new(&self.query)),
            Entry::Random => self.pick_at_random(cx),
            entry => {
                // A folder of one level leads to the chart of that level.
                if let (Folder::Level(_), Some(chart)) =
                    (self.folder, self.catalogue(cx.profile).chart(entry, self.folder))
                {
                    let mut choice = cx.profile.parade.choice();
                    choice.slots[0] = ChartSlot(chart.difficulty, 0);
                    cx.profile.parade.choose(choice);
                }
                if let Some(song) = self.selected_id(cx.profile) {
                    return Next::open(Menu::new(ChartMenu { song }));
                }
            }
        }
        Next::Stay
    }

    /// Moves to any other song of the folder.
    fn pick_at_random(&mut self, cx: &mut Context) {
        let count = self.song_count();
        let others = count - usize::from(self.cursor < count);
        if others == 0 {
            return cx.outbox.chime(MenuSound::Refused);
        }
        let seed = cx.profile.next_world.seed ^ cx.run.session.now.0.cast_unsigned();
        let pick = Dice::new(seed, RngStream::Layout).below(others);
        self.cursor = pick + usize::from(pick >= self.cursor);
        cx.outbox.chime(MenuSound::Coin);
    }
}

impl Screen for SongBrowser {
    fn handle(&mut self, _: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Typed(letter) if self.query.chars().count() < LONGEST_QUERY => {
                self.query.extend(letter.to_lowercase())
            }
            EventKind::Pressed(Button::Key(Key::Backspace)) | EventKind::Repeated(Key::Backspace) => {
                _ = self.query.pop()
            }
            EventKind::Pressed(button) if cx.input.letter_on(button).is_none() => {
                return self.press(button, cx);
            }
            _ => return Next::Stay,
        }
        self.has_been_used = true;
        self.list(cx.profile);
        Next::Stay
    }

    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        self.has_been_used = true;
        match cx.input.action(button, InputContext::Menu) {
            _ if cx.input.is_askew(button, InputContext::Menu) => {}
            Some(Action::Go(way @ (Direction::Up | Direction::Down))) => {
                self.scroll = Some(HeldScroll::new(button, way.offset().y.into(), cx));
                self.scroll_by(way.offset().y.into(), cx);
            }
            Some(Action::Go(way)) => {
                self.repeat.begin(button, way, cx);
                self.change_folder(way, cx);
            }
            Some(Action::Confirm) => {
                self.scroll = None;
                return self.choose(cx);
            }
            Some(Action::Back) => return self.go_back(cx),
            action => cx.run_shortcut(action),
        }
        Next::Stay
    }

    /// The cursor is always in the middle of the wheel, so hovering only lights a row.
    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.has_been_used |= !matches!(gesture, Gesture::Hover(_));
        match gesture {
            Gesture::Back => return self.go_back(cx),
            Gesture::Click(Target::Item(row)) if row < self.rows.len() => {
                self.cursor = row;
                self.make_stage_banner(cx);
                return self.choose(cx);
            }
            Gesture::Click(Target::Action(Action::Go(way))) => self.change_folder(way, cx),
            Gesture::Scroll(_, lines) => self.scroll_by(lines, cx),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(way) = self.repeat.due(cx) {
            self.change_folder(way, cx);
        }
        match self.scroll.as_mut().and_then(|scroll| scroll.due(self.rows.len(), cx)) {
            Some(rows) => self.scroll_by(rows, cx),
            None => self.scroll = None,
        }
        if let Some(query) = cx.profile.parade.wanted_search.take() {
            self.query = query;
            self.list(cx.profile);
        }
        if std::mem::take(&mut cx.profile.parade.wants_random_song) {
            self.pick_at_random(cx);
        }
        self.make_stage_banner(cx);
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "songs", is_backdrop: true, takes_words: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}
