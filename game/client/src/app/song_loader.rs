//! Reads songs, banners and folders on other threads, and keeps what the player has said about them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use hecatia_engine::draw::Image;
use hecatia_engine::music::{Recording, Seconds, Source};
use hecatia_songs::{Decoder, Loudness, Lufs, Problem, Scan, Song};

use super::warn;
use crate::Error;
use crate::screens::Game;
use crate::songs::{Kept, Playing, Steps, Wanted};
use crate::views::banner_of;
use crate::{home, storage};
use hecatia_sim::units::Beats;

/// That of the game's own music.
const LEVEL: Lufs = Lufs(-18.0);
const BANNER_LIMIT_KIB: u64 = 8 * 1024;

type Loaded = Result<(Arc<Song>, Playing), Error>;

#[derive(Default)]
pub struct SongLoader {
    /// Where `songs.json` is, and what was last read or written. None if it must be left alone.
    kept: Option<(PathBuf, Kept)>,
    scan: Option<Scan>,
    /// One at a time, so that running down a list does not start a hundred.
    loading: Option<(Wanted, JoinHandle<Loaded>)>,
    ready: Option<Playing>,
    /// The last song that was read, before any correction.
    last: Option<Arc<Song>>,
    painting: Option<(PathBuf, JoinHandle<Option<Image>>)>,
}

impl SongLoader {
    pub fn open(game: &mut Game, news: &mut Vec<String>) -> Self {
        let kept = home::data_folder()
            .and_then(|folder| Some((folder.clone(), home::open_kept::<Kept>(&folder, news)?)));
        kept.iter().for_each(|(_, kept)| game.songs.kept.clone_from(kept));
        Self { kept, ..Self::default() }
    }

    /// Waits for the song, which [`Self::take`] then has.
    pub fn load_now(&mut self, wanted: &Wanted, kept: &Kept) -> Result<(), Error> {
        (self.last, self.ready) =
            load(wanted.clone(), None, None, &folders(kept)).map(|it| (Some(it.0), Some(it.1)))?;
        Ok(())
    }

    /// Starts on the song, `from` a time in it if one is given, and says whether it is ready.
    pub fn prepare(&mut self, wanted: &Wanted, from: Option<Seconds>, game: &mut Game) -> bool {
        if let Some((asked, thread)) = self.loading.take_if(|it| it.1.is_finished()) {
            match thread.join().unwrap_or_else(|_| Err(Error::file(&asked.path, "it cannot be decoded"))) {
                Ok((song, playing)) => (self.last, self.ready) = (Some(song), Some(playing)),
                Err(error) => {
                    warn(&error);
                    game.notify(error.to_string());
                    game.songs.failed.push(asked.path);
                    return false;
                }
            }
        }
        self.ready.take_if(|ready| ready.wanted != *wanted);
        if self.ready.is_none() && self.loading.is_none() {
            let (asked, last, kept) = (wanted.clone(), self.last.clone(), game.songs.kept.clone());
            self.loading =
                Some((wanted.clone(), thread::spawn(move || load(asked, from, last, &folders(&kept)))));
        }
        self.ready.is_some()
    }

    pub fn take(&mut self) -> Option<Playing> {
        self.ready.take()
    }

    /// Once a frame.
    pub fn serve(&mut self, game: &mut Game) {
        if std::mem::take(&mut game.songs.wants_scan) {
            let cache = home::data_folder().map(|folder| folder.join("song-cache.json"));
            self.scan = Some(Scan::start(folders(&game.songs.kept), cache));
        }
        if let Some(library) = self.scan.take_if(|scan| scan.is_finished()).map(Scan::finish) {
            library.warnings().iter().take(1).for_each(|warning| game.notify(warning.to_string()));
            game.use_library(library);
        }
        game.songs.scanning = self.scan.as_ref().map(Scan::progress);
        self.paint_banner(game);
        if let Some((folder, before)) = self.kept.as_mut().filter(|it| it.1 != game.songs.kept) {
            let saved = game.songs.kept.save(before, folder);
            before.clone_from(&game.songs.kept);
            saved.unwrap_or_else(|error| game.notify(error.to_string()));
        }
    }

    fn paint_banner(&mut self, game: &mut Game) {
        if let Some((path, thread)) = self.painting.take_if(|it| it.1.is_finished()) {
            game.songs.banner = Some((path, thread.join().ok().flatten()));
        }
        let is_new = |path: &&Path| {
            self.painting.is_none() && game.songs.banner.as_ref().is_none_or(|it| it.0 != *path)
        };
        if let Some(path) = game.wanted_banner().filter(is_new).map(Path::to_owned) {
            let file = path.clone();
            let paint = move || {
                let bytes = storage::read_bytes(&file, BANNER_LIMIT_KIB).ok()?;
                Image::from_png(&bytes)
                    .or_else(|_| Image::from_jpg(&bytes))
                    .ok()
                    .map(|image| banner_of(&image))
            };
            self.painting = Some((path, thread::spawn(paint)));
        }
    }
}

/// Where songs are looked for.
pub fn folders(kept: &Kept) -> Vec<PathBuf> {
    let usual = [
        home::data_folder().map(|it| it.join("songs")),
        etcetera::home_dir().ok().map(|it| it.join("Music")),
    ];
    let usual = usual.into_iter().flatten().filter(|folder| folder.is_dir());
    kept.folders.iter().cloned().chain(hecatia_songs::installed_song_folders()).chain(usual).collect()
}

fn load(wanted: Wanted, from: Option<Seconds>, last: Option<Arc<Song>>, folders: &[PathBuf]) -> Loaded {
    let read = || {
        let mut song = Song::read(&wanted.path, folders)?;
        song.loudness =
            song.loudness.map(Ok).or_else(|| song.audio.as_ref().map(Loudness::measure)).transpose()?;
        Ok::<_, Problem>(Arc::new(song))
    };
    let original = last.filter(|song| song.path == wanted.path).map_or_else(read, Ok)?;
    let song = original.corrected(&wanted.correction);
    let Some((audio, loudness)) = song.audio.as_ref().zip(song.loudness) else {
        return Err(song
            .warnings
            .last()
            .cloned()
            .map_or(Error::file(&song.path, "it has no audio"), Error::from));
    };
    let from = from.unwrap_or(Seconds(if wanted.is_preview { song.details.preview.start.0 } else { 0.0 }));
    let end = Seconds(audio.length.or(song.timing.beats.last().copied()).unwrap_or_default().0);
    let Steps { marks, length, stride } = Steps::of(&song.timing, from, end, wanted.is_danced)
        .ok_or_else(|| Error::file(&song.path, "it has too few beats to step to"))?;
    let recording =
        Recording::stream(Levelled { decoder: audio.open()?, gain: loudness.gain_to(LEVEL) }, marks)
            .map_err(|error| Error::file(&song.path, error))?;
    Ok((original, Playing { wanted, song: song.into(), recording, stride, began: Beats(0), length }))
}

/// A file that fails in the middle falls silent, and its beat goes on.
struct Levelled {
    decoder: Decoder,
    gain: f32,
}

impl Source for Levelled {
    fn sample_rate(&self) -> u32 {
        self.decoder.sample_rate()
    }

    fn seek(&mut self, time: Seconds) {
        self.decoder.seek(hecatia_songs::Seconds(time.0)).unwrap_or_else(warn);
    }

    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        let count = self.decoder.read(frames).unwrap_or(0);
        frames.as_flattened_mut().iter_mut().for_each(|sample| *sample *= self.gain);
        count
    }
}
