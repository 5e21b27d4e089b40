//! Sets up a game from the player's files, and opens its window.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::ScopedJoinHandle;
use std::time::SystemTime;

use hecatia_data::WorldSource;
use hecatia_engine::app::WindowSettings;
use hecatia_engine::draw::{Atlas, Image};
use hecatia_save::{SavedRun, disk};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_songs::Song;
use hecatia_worldgen::WorldParams;

use super::check;
use super::live::{BEFORE_THE_MUSIC, GameLoop, Music};
use super::trace::Trace;
use crate::music::{MusicDirector, SongLoader};
use crate::profile::{ProfileStorage, SEED_LIMIT, home};
use crate::race::Race;
use crate::run::{GameMode, RunSetup};
use crate::screens::RunCommand;
use crate::soundtrack::SONG;
use crate::views::art::Art;

use crate::{Assets, Error, Game, Presenter, music, views, warn};

/// What the command line can ask of live play.
#[derive(Debug, Default)]
pub struct LaunchOptions {
    pub start_at: FirstScreen,
    /// The world to play. With none, it is the authored route.
    pub world: Option<WorldParams>,
    /// A room file to play by itself, in place of a world.
    pub room: Option<PathBuf>,
    /// One tempo for every piece.
    pub exact_tempo: Option<BeatGrid>,
    /// Songs to play in place of the soundtrack.
    pub songs: Vec<PathBuf>,
    /// The file to write a trace to.
    pub trace: Option<PathBuf>,
}

impl LaunchOptions {
    fn source(&self) -> WorldSource {
        self.world.map_or(WorldSource::Route(0), WorldSource::Generated)
    }
}

#[derive(Debug, Default)]
pub enum FirstScreen {
    #[default]
    Title,
    Play,
    Replay(SavedRun),
    Race(Box<Race>),
}

/// Plays until the window is closed. The caller should keep no clone of `assets`, so that a reload frees them.
pub fn launch(assets: Arc<Assets>, mut options: LaunchOptions) -> Result<(), Error> {
    views::check_sound_effects(&assets.piece(SONG)?, &assets.data.files)?;
    let mut game = new_game(assets, &options)?;
    let Assets { data, words, .. } = &*game.assets;
    let data_folder = home::data_folder(&data.files);
    let mut files = ProfileStorage::default();
    let mut warnings = files.open_settings(home::config_folder().as_deref(), &mut game.profile, words);
    warnings.extend(files.open_data(data_folder.as_deref(), &mut game.profile, &game.assets));
    if let (Some(path), GameMode::Room(room)) = (&options.room, &game.run.setup.mode) {
        warnings.extend(super::room_file::warning(path, room, data));
    }
    game.apply_settings();
    let mut song_loader = SongLoader::new(data_folder);
    choose_songs(&mut game, &options.songs, &mut song_loader)?;
    let is_at_title = matches!(options.start_at, FirstScreen::Title);
    match std::mem::take(&mut options.start_at) {
        FirstScreen::Play if options.room.is_none() => game.record_run(options.source()),
        FirstScreen::Replay(file) => game.execute(RunCommand::Watch(file)),
        FirstScreen::Race(race) => game.execute(RunCommand::Race(race)),
        FirstScreen::Play | FirstScreen::Title => {}
    }
    for warning in warnings {
        warn(&warning);
        game.notify(warning);
    }

    let mut window = WindowSettings::new("Hecatia Dungeon", views::canvas());
    window.gpu = check::gpu_settings(&game.assets);
    window.gpu.preferred = game.profile.settings.preferred_adapter();
    window.place = game.profile.settings.window;
    window.desktop_id = Some("hecatia".to_owned());
    window.icon = game.assets.data.files.bytes("baked/icon.png").and_then(|png| Image::from_png(png).ok());
    // The pictures, the sound device and the GPU do not need each other, so each gets ready on a thread of its own.
    let atlas = Atlas::new();
    let (data, with_title) = (game.assets.data.clone(), Presenter::needs_title(&game));
    std::thread::scope(|scope| {
        let mut shared = atlas.clone();
        let mut art = Some(scope.spawn(move || Art::new(&mut shared, &data, with_title)));
        let music = scope.spawn(move || {
            let music = if is_at_title {
                Music::Started(MusicDirector::start(&mut game, song_loader)?.into())
            } else {
                Music::Waiting(song_loader.into())
            };
            Ok::<_, Error>((game, music))
        });
        let played = hecatia_engine::app::run(window, &atlas, |window| {
            let art = art.take().map(join).expect("the window opens once")?;
            let (game, music) = join(music)?;
            let presenter = Presenter::with_art(game.assets.data.clone(), &game, atlas.clone(), art)?;
            let trace = options.trace.as_deref().map(Trace::create).transpose()?;
            let room = options.room.as_deref();
            GameLoop { window, game, presenter, files, trace, room, is_warm: false }.run(music)
        });
        // A fault in the pictures is told even where no window would open.
        art.map(join).transpose().and(played)
    })
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn new_game(assets: Arc<Assets>, options: &LaunchOptions) -> Result<Game, Error> {
    let data = &assets.data;

    let mode = match &options.room {
        Some(path) => GameMode::Room(data.read_room(path)?.into()),
        None => GameMode::World(data.world(options.source())?),
    };
    let grid = options.exact_tempo.unwrap_or(BeatGrid::USUAL);
    let setup = RunSetup::new(data, mode, grid, options.world.map_or(0, |params| params.seed));
    let mut game = match options.start_at {
        FirstScreen::Play => Game::new(assets, setup, BEFORE_THE_MUSIC),
        FirstScreen::Title | FirstScreen::Replay(_) | FirstScreen::Race(_) => {
            Game::at_title(assets, setup, BEFORE_THE_MUSIC)
        }
    };

    game.profile.today = today();
    game.profile.next_world.seed = seed_from_clock();
    game.profile.has_exact_tempo = options.exact_tempo.is_some();
    game.profile.ignores_saved_tempo = options.exact_tempo.is_some();
    Ok(game)
}

/// The first of `songs` is loaded before the window opens, so that play begins to it.
fn choose_songs(game: &mut Game, songs: &[PathBuf], loader: &mut SongLoader) -> Result<(), Error> {
    let located: Result<_, _> = songs.iter().map(|path| Song::locate(path)).collect();
    game.profile.songs.choose(located?);
    if !songs.is_empty()
        && let Some(first) = music::wanted_song(game, 0)
    {
        loader.load_now(&first, &game.profile.songs.preferences)?;
    }
    Ok(())
}

/// Returns the date as YYYYMMDD. It is in UTC, so that everybody has the same daily expedition.
pub(super) fn today() -> u64 {
    disk::time_stamp().replace('-', "")[..8].parse().unwrap_or(0)
}

fn seed_from_clock() -> u64 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() % SEED_LIMIT as u128) as u64
}
