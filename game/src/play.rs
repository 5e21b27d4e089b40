//! Sets up live play.

use hecatia_client::app::check;
use std::path::PathBuf;
use std::time::SystemTime;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::Image;
use hecatia_engine::music::Tempo;
use hecatia_songs::Song;

use super::world_flags::WorldFlags;
use super::{parse_bpm, pulse_of, warn};
use hecatia_client::Error;
use hecatia_client::app::live::{BEFORE_THE_MUSIC, Live};
use hecatia_client::app::song_loader::SongLoader;
use hecatia_client::record::{SaveManager, Trace};
use hecatia_client::saves::{Origin, ReplayFile};
use hecatia_client::screens::{Game, GameMode, Setup};
use hecatia_client::settings::{Store, TempoPercent};
use hecatia_client::views::{self, Presenter};
use hecatia_client::words::phrase;
use hecatia_client::{home, storage};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::Micros;

/// A seed from the clock has at most six digits, so that it is easy to pass on.
const FRESH_SEEDS: u128 = 1_000_000;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Practise in this room file, with a click on each beat for the only sound
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rooms", "theme", "skill", "monsters", "playlist", "campaign"])]
    room: Option<PathBuf>,
    /// Beats a minute, whatever the piece and the tempo slider
    #[arg(long, value_name = "N", value_parser = parse_bpm)]
    bpm: Option<Tempo>,
    /// Play to this song folder, simfile or audio file. Give it again for a playlist
    #[arg(long, value_name = "PATH", conflicts_with_all = ["bpm", "title"])]
    song: Vec<PathBuf>,
    /// Write each beat and step to this file, as JSON lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Open at the title screen, as `hecatia` alone does
    #[arg(long, conflicts_with_all = ["room", "WorldFlags"])]
    title: bool,
    #[command(flatten)]
    world: WorldFlags,
}

pub fn from_title() -> Result<(), Error> {
    open(&Options::default(), Game::at_title)
}

pub fn watch(reel: &ReplayFile) -> Result<(), Error> {
    open(&Options::default(), |setup, now| {
        let mut game = Game::at_title(setup, now);
        game.watch(reel);
        game
    })
}

pub fn run(options: &Options) -> Result<(), Error> {
    open(options, if options.title { Game::at_title } else { Game::in_room })
}

fn open(options: &Options, begin: impl FnOnce(Setup, Micros) -> Game) -> Result<(), Error> {
    let origin = options
        .world
        .asked()
        .or((!options.song.is_empty()).then(|| options.world.params()))
        .map_or(Origin::Route(0), Origin::Wish);
    let (mode, origin) = match &options.room {
        Some(path) => (GameMode::Room(storage::read_room(path)?.into()), None),
        None => (GameMode::World(origin.world()?), Some(origin)),
    };
    let fresh_seed = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() % FRESH_SEEDS) as u64;
    let grid = options.bpm.map_or(BeatGrid::USUAL, pulse_of);
    let setup =
        Setup { fresh_seed, today: today(), origin, ..Setup::new(mode, grid, options.world.params().seed)? };
    let mut troubles = Vec::new();
    let store = Store::open(&mut troubles);
    let mut game = begin(setup, BEFORE_THE_MUSIC).with_settings(store.settings().clone());
    if options.bpm.is_some() {
        (game.tempo, game.has_exact_tempo) = (TempoPercent::clamped(100), true);
    }

    let mut keeper = None;
    match home::data_folder().map(SaveManager::open) {
        Some((opened, shelf, news)) => {
            (keeper, game) = (Some(opened), game.with_shelf(shelf));
            troubles.extend(news);
        }
        None => troubles.push(phrase!("Nothing will be saved: {cause}", cause = home::NO_HOME).to_string()),
    }
    let mut song_loader = SongLoader::open(&mut game, &mut troubles);
    game.songs.choose(options.song.iter().map(|path| Ok(Song::locate(path)?)).collect::<Result<_, Error>>()?);
    game.wanted_song(0)
        .filter(|_| !options.song.is_empty())
        .map(|song| song_loader.load_now(&song, &game.songs.kept))
        .transpose()?;
    for trouble in troubles {
        warn(&trouble);
        game.notify(trouble);
    }
    let presenter = Presenter::new(&game)?;
    let atlas = presenter.atlas.clone();
    let mut window = WindowSettings::new("Hecatia Dungeon", views::canvas());
    (window.gpu, window.desktop_id) = (check::gpu_settings(), Some("hecatia".to_owned()));
    window.icon = storage::files().bytes("baked/icon.png").and_then(|png| Image::from_png(png).ok());
    app::run(window, &atlas, |window| {
        let trace = options.trace.as_deref().map(Trace::create).transpose()?;
        Live { window, game, presenter, store, keeper, trace, room: options.room.as_deref() }.run(song_loader)
    })
}

/// As YYYYMMDD, in UTC, so that everybody has the same daily expedition.
fn today() -> u64 {
    home::time_stamp().replace('-', "")[..8].parse().unwrap_or(0)
}
