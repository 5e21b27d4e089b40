//! Which of the player's songs should be playing, and what she can do to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::music::Beat;
use hecatia_songs::{Correction, Library, Seconds, Tapped};

use super::{Browser, Chime, Dialog, Game, Screen};
use crate::saves::Origin;
use crate::songs::Wanted;
use crate::words::{phrase, tr};
use hecatia_sim::units::{Micros, Ticks};

/// Tapping is over after so many taps, or so long without one.
const ENOUGH_TAPS: usize = 32;
const LAST_TAP: Micros = Micros::from_millis(2000);

impl Game {
    /// The song that is `ahead` of the one that should be playing. None leaves it to the soundtrack.
    pub fn wanted_song(&self, ahead: usize) -> Option<Wanted> {
        let journey = self.session.journey.as_ref();
        let path = match self.browser() {
            _ if self.is_calibrating() || self.watching.is_some() => return None,
            Some(browser) => {
                &browser.song(browser.cursor).filter(|it| !self.songs.failed.contains(&it.path))?.path
            }
            None if self.screen == Screen::Title => return None,
            None => self.songs.queued(ahead, journey.is_some_and(|it| it.world.is_expedition))?,
        };
        Some(Wanted {
            path: path.clone(),
            correction: self.songs.correction(path),
            is_preview: self.browser().is_some(),
            is_danced: self.session.options().is_assisted,
        })
    }

    pub fn wanted_banner(&self) -> Option<&Path> {
        self.browser()?.banner()
    }

    pub fn browser(&self) -> Option<&Browser> {
        self.dialogs
            .iter()
            .find_map(|dialog| if let Dialog::Browser(browser) = dialog { Some(browser) } else { None })
    }

    pub fn use_library(&mut self, library: Library) {
        let library = self.songs.library.insert(Arc::new(library));
        for dialog in &mut self.dialogs {
            if let Dialog::Browser(browser) = dialog {
                browser.use_library(library.clone(), &self.songs.kept.playlist);
            }
        }
    }

    /// A folder joins the song folders. A song is played at once, to a new expedition if none is under way.
    pub fn drop_file(&mut self, path: PathBuf, is_a_folder: bool) {
        if is_a_folder {
            self.notify(phrase!("{path} is now one of your song folders", path = path.display()).to_string());
            let folders = &mut self.songs.kept.folders;
            folders.extend((!folders.contains(&path)).then_some(path));
            self.songs.wants_scan = true;
            if self.screen == Screen::Title && self.browser().is_none() {
                let browser = Browser::dialog(self);
                self.open(browser);
            }
        } else if self.screen == Screen::Title {
            self.set_out_to(vec![path]);
        } else {
            self.songs.choose(vec![path]);
        }
    }

    pub(super) fn set_out_to(&mut self, songs: Vec<PathBuf>) {
        self.set_out(Origin::Wish(self.plans.params));
        self.songs.choose(songs);
    }

    pub(super) fn toggle_in_playlist(&mut self) {
        let Some(song) = self.wanted_song(0).map(|wanted| wanted.path) else { return };
        let kept = &mut self.songs.kept;
        match kept.playlist.iter().position(|listed| *listed == song) {
            Some(place) => _ = kept.playlist.remove(place),
            None => kept.playlist.push(song),
        }
        kept.plays_playlist = !kept.playlist.is_empty();
    }

    /// Changes the correction of the song that is playing.
    pub(super) fn correct(&mut self, change: impl FnOnce(&mut Correction)) {
        if let Some(playing) = &self.songs.playing {
            change(self.songs.kept.corrections.entry(playing.wanted.path.clone()).or_default());
        }
    }

    pub(super) fn tap_along(&mut self) {
        let Some(playing) = &self.songs.playing else { return };
        let beat = self.session.now.0 as f64 / self.session.grid.time_of(Ticks::BEAT).0 as f64;
        self.songs.taps.0.push(Seconds(playing.recording.time_of(Beat(beat - playing.began.0 as f64)).0));
        self.songs.taps.1 = self.after(LAST_TAP);
    }

    pub(super) fn weigh_taps(&mut self) {
        let (taps, until) = &mut self.songs.taps;
        if taps.is_empty() || taps.len() < ENOUGH_TAPS && self.session.now < *until {
            return;
        }
        match Tapped::from_taps(&std::mem::take(taps)) {
            Some(tapped) => {
                self.correct(|it| *it = Correction::new(Some(tapped), 0, Seconds(0.0)));
                self.chimes.push(Chime::Coin);
            }
            None => self.refuse(tr("Those taps were too few or too uneven. Try sixteen")),
        }
    }
}
