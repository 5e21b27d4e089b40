//! Sets up live play.

use std::path::PathBuf;

use hecatia_assets::{PRACTICE_SCORE, TEMPLE_SCORE};
use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::music::Tempo;

use super::band::Band;
use super::live::{BEFORE_THE_MUSIC, Live};
use super::{parse_bpm, pulse_of, warn};
use crate::error::Error;
use crate::present::{self, Presenter, THEMES};
use crate::record::Trace;
use crate::rules::Micros;
use crate::screens::{Game, Setup, Venue};
use crate::settings::{Store, TempoPercent};
use crate::storage;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Practise in this room file, with a click on each beat for the only sound
    #[arg(long, value_name = "FILE")]
    room: Option<PathBuf>,
    /// Beats a minute, whatever the tempo slider was left at [default: 120]
    #[arg(long, value_name = "N", value_parser = parse_bpm)]
    bpm: Option<Tempo>,
    /// Decides the hallways, and the foes' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each beat and step to this file, as JSON lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

pub fn from_title() -> Result<(), Error> {
    open(&Options::default(), Game::at_title)
}

pub fn run(options: &Options) -> Result<(), Error> {
    open(options, Game::in_room)
}

fn open(options: &Options, begin: fn(Setup, Micros) -> Game) -> Result<(), Error> {
    let (venue, score) = match &options.room {
        Some(path) => (Venue::Room(storage::read_room(path)?), storage::builtin_score(PRACTICE_SCORE)?),
        None => (Venue::Route(storage::route()?), storage::builtin_score(TEMPLE_SCORE)?),
    };
    let setup = storage::setup(venue, pulse_of(options.bpm.unwrap_or(score.tempo())), options.seed)?;
    let (store, trouble) = Store::open();
    let mut game = begin(setup, BEFORE_THE_MUSIC).with_settings(store.settings().clone());
    if options.bpm.is_some() {
        game.tempo = TempoPercent::clamped(100);
    }
    if let Some(trouble) = trouble {
        warn(&trouble);
        game.notify(trouble);
    }
    let (presenter, atlas) = Presenter::new(&game, THEMES[0])?;
    app::run(WindowSettings::new("Hecatia Dungeon", present::canvas()), &atlas, |window| {
        let trace = options.trace.as_deref().map(Trace::create).transpose()?;
        Live { window, game, presenter, store, trace }.run(|game| Band::start(score, game))
    })
}
