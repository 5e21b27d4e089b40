//! Reads songs, banners and folders on other threads.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::thread::JoinHandle;

use hecatia_engine::draw::Image;
use hecatia_engine::music::{Recording, Seconds, Source};
use hecatia_sim::units::Beats;
use hecatia_songs::{Decoder, Loudness, Lufs, Problem, Scan, Song};

use super::song_steps::SongStepGrid;

use crate::parade::Track;
use crate::profile::songs::{PlayingSong, SongPreferences, SongRequest};
use crate::screens::title::songs::{SongBrowser, banner_of};
use crate::{Error, Game, warn};

/// Songs are levelled to the loudness of the game's own music.
pub(super) const LEVEL: Lufs = Lufs(-18.0);

type Loaded = Result<(Arc<Song>, PlayingSong), Error>;

#[derive(Default)]
pub struct SongLoader {
    data_folder: Option<PathBuf>,
    scan: Option<Scan>,
    /// Only one song loads at a time, so that running down a list does not start a hundred threads.
    loading: Option<(SongRequest, JoinHandle<Loaded>)>,
    ready: Option<PlayingSong>,
    /// The last song that was read, before any correction.
    last: Option<Arc<Song>>,
    loading_banner: Option<(PathBuf, JoinHandle<Option<Image>>)>,
}

impl SongLoader {
    pub fn new(data_folder: Option<PathBuf>) -> Self {
        Self { data_folder, ..Self::default() }
    }

    /// Loads a song on this thread, for [`Self::take`] to return.
    pub fn load_now(&mut self, request: &SongRequest, preferences: &SongPreferences) -> Result<(), Error> {
        let folders = folders(preferences, self.data_folder.as_deref());
        let (song, playing) = load(request.clone(), None, None, &folders)?;
        self.last = Some(song);
        self.ready = Some(playing);
        Ok(())
    }

    /// Starts loading a song, `from` a time in it if one is given. Returns whether it is ready.
    pub fn prepare(&mut self, request: &SongRequest, from: Option<Seconds>, game: &mut Game) -> bool {
        if let Some((asked, thread)) = self.loading.take_if(|it| it.1.is_finished()) {
            match thread.join().unwrap_or_else(|_| Err(Error::file(&asked.path, "it cannot be decoded"))) {
                Ok((song, playing)) => {
                    self.last = Some(song);
                    self.ready = Some(playing);
                }
                Err(error) => {
                    warn(&error);
                    game.notify(error.to_string());
                    game.profile.songs.failed.push(asked.path);
                    return false;
                }
            }
        }
        self.ready.take_if(|ready| ready.request != *request);
        if self.ready.is_none() && self.loading.is_none() {
            let asked = request.clone();
            let last = self.last.clone();
            let preferences = game.profile.songs.preferences.clone();
            let data_folder = self.data_folder.clone();
            self.loading = Some((
                request.clone(),
                thread::spawn(move || {
                    load(asked, from, last, &folders(&preferences, data_folder.as_deref()))
                }),
            ));
        }
        self.ready.is_some()
    }

    pub fn take(&mut self) -> Option<PlayingSong> {
        self.ready.take()
    }

    /// Starts and collects scans and banners, and saves changed preferences. It runs once a frame.
    pub fn serve(&mut self, game: &mut Game) {
        if std::mem::take(&mut game.profile.songs.wants_scan) {
            let cache = self.data_folder.as_ref().map(|folder| folder.join("song-cache.json"));
            self.scan = Some(Scan::start(
                folders(&game.profile.songs.preferences, self.data_folder.as_deref()),
                cache,
            ));
        }
        if let Some(library) = self.scan.take_if(|scan| scan.is_finished()).map(Scan::finish) {
            if let Some(warning) = library.warnings().first() {
                game.notify(warning);
            }
            game.use_library(library);
        }
        game.profile.songs.scanning = self.scan.as_ref().map(Scan::progress);
        self.load_banner(game);
    }

    fn load_banner(&mut self, game: &mut Game) {
        if let Some((path, thread)) = self.loading_banner.take_if(|it| it.1.is_finished()) {
            game.profile.songs.banner = Some((path, thread.join().ok().flatten()));
        }
        let is_new = |path: &&Path| {
            self.loading_banner.is_none() && game.profile.songs.banner.as_ref().is_none_or(|it| it.0 != *path)
        };
        if let Some(path) = game
            .screens
            .find::<SongBrowser>()
            .and_then(SongBrowser::banner)
            .filter(is_new)
            .map(Path::to_owned)
        {
            let file = path.clone();
            let read_banner = move || {
                let bytes = hecatia_songs::read_banner(&file).ok()?;
                Image::from_any_format(&bytes).ok().map(|image| banner_of(&image))
            };
            self.loading_banner = Some((path, thread::spawn(read_banner)));
        }
    }
}

/// Lists the folders that are searched for songs.
pub fn folders(preferences: &SongPreferences, data_folder: Option<&Path>) -> Vec<PathBuf> {
    let own = data_folder.map(|it| it.join("songs")).filter(|folder| folder.is_dir());
    let usual =
        hecatia_songs::installed_song_folders().into_iter().chain(own).chain(hecatia_songs::music_folders());
    preferences.folders.iter().cloned().chain(usual).collect()
}

fn load(request: SongRequest, from: Option<Seconds>, last: Option<Arc<Song>>, folders: &[PathBuf]) -> Loaded {
    let read = || {
        let mut song = Song::read(&request.path, folders)?;
        song.loudness =
            song.loudness.map(Ok).or_else(|| song.audio.as_ref().map(Loudness::measure)).transpose()?;
        Ok::<_, Problem>(Arc::new(song))
    };
    let original = last.filter(|song| song.path == request.path).map_or_else(read, Ok)?;
    let song = original.corrected(&request.correction);
    let Some((audio, loudness)) = song.audio.as_ref().zip(song.loudness) else {
        return Err(song
            .warnings
            .last()
            .cloned()
            .map_or(Error::file(&song.path, "it has no audio"), Error::from));
    };
    let from = from.unwrap_or(Seconds(if request.is_preview { song.details.preview.start.0 } else { 0.0 }));
    let end = Seconds(audio.length.or(song.timing.beats.last().copied()).unwrap_or_default().0);
    let SongStepGrid { marks, length, stride } =
        SongStepGrid::of(&song.timing, from, end, request.fastest_bpm)
            .ok_or_else(|| Error::file(&song.path, "it has too few beats to step to"))?;
    let recording = Recording::stream(Levelled::new(audio.open()?, loudness), marks)
        .map_err(|error| Error::file(&song.path, error))?;
    let song = Arc::new(song);
    let track = Arc::new(Track::of_song(request.path.clone(), song.clone()));
    Ok((original, PlayingSong { request, song, track, recording, stride, began: Beats(0), length }))
}

/// A song's audio at the game's loudness. A file that fails in the middle falls silent, and its beat goes on.
pub(super) struct Levelled {
    decoder: Decoder,
    gain: f32,
}

impl Levelled {
    pub(super) fn new(decoder: Decoder, loudness: Loudness) -> Self {
        Self { decoder, gain: loudness.gain_to(LEVEL) }
    }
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
        for sample in frames.as_flattened_mut().iter_mut() {
            *sample *= self.gain;
        }
        count
    }
}
