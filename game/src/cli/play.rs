//! Live play: joins the window, the music and the game.

use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use hecatia_assets::{PRACTICE_SCORE, TEMPLE_ROOM, TEMPLE_SCORE};
use hecatia_engine::app::{self, Window, WindowSettings};
use hecatia_engine::audio::{Notice, Player};
use hecatia_engine::input::EventKind;
use hecatia_engine::music::{Score, Tempo};

use super::{parse_bpm, pulse_of, warn};
use crate::bindings::Action;
use crate::error::Error;
use crate::present::{self, Presenter, Sounds};
use crate::record::Trace;
use crate::rules::Micros;
use crate::screens::{Game, Screen, Setup};
use crate::storage;
use crate::world::Room;

/// The game begins this long before beat 0, during the player's lead-in.
const BEFORE_THE_MUSIC: Micros = Micros::from_millis(-500);

#[derive(clap::Args, Default)]
pub struct Options {
    /// Practise in this room file, with a click on each beat for the only sound
    #[arg(long, value_name = "FILE")]
    room: Option<PathBuf>,
    /// Beats a minute [default: 120]
    #[arg(long, value_name = "N", value_parser = parse_bpm)]
    bpm: Option<Tempo>,
    /// Decides the foes' choices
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
    let (room, score) = match &options.room {
        Some(path) => (storage::read_room(path)?, storage::builtin_score(PRACTICE_SCORE)?),
        None => (storage::builtin(TEMPLE_ROOM, Room::parse)?, storage::builtin_score(TEMPLE_SCORE)?),
    };
    let score = score.with_tempo(options.bpm.unwrap_or(score.tempo()));
    let game = begin(storage::setup(room, pulse_of(score.tempo()), options.seed)?, BEFORE_THE_MUSIC);
    let (presenter, atlas) = Presenter::new(&game)?;
    app::run(WindowSettings::new("Hecatia Dungeon", present::canvas()), &atlas, |window| {
        let trace = options.trace.as_deref().map(Trace::create).transpose()?;
        play(window, game, presenter, score, trace)
    })
}

fn play(
    window: &mut Window,
    mut game: Game,
    mut presenter: Presenter,
    score: Score,
    mut trace: Option<Trace>,
) -> Result<(), Error> {
    // The first frame compiles shaders and finds gamepads, which the music should not have to wait for.
    presenter.update(&game);
    window.draw(&presenter.batches())?;
    while let Some(event) = window.next_event() {
        game.handle(BEFORE_THE_MUSIC, event.kind);
    }

    let tempo = score.tempo();
    let micros = |beat| Micros((tempo.time_of(beat).0 * 1e6) as i64);
    let (mut sounds, mut player) = (Sounds::new(score.clone()), Player::start(score));
    let mut frame_began = Instant::now();
    while window.is_open() && game.screen != Screen::Closed {
        let now = micros(player.beat());

        while let Some(event) = window.next_event() {
            game.handle(micros(player.beat_at(event.at)), event.kind);
            if is_fullscreen_key(event.kind) {
                window.toggle_fullscreen();
            }
        }
        game.advance(now);

        if let Some(trace) = &mut trace {
            trace.record(&game.session, (micros(player.beat_at(Instant::now())), SystemTime::now()))?;
        }
        sounds.update(&game, |effect, beat, pan| player.cue(effect, beat, pan));
        player.muffle(matches!(game.screen, Screen::Menu(_)));
        player.set_gain(if game.is_away { 0.0 } else { 1.0 });
        if let Some(Notice::NoDevice(problem) | Notice::Lost(problem)) = player.take_notice() {
            warn(format_args!("Playing on a silent clock: {problem}"));
        }

        presenter.update(&game);
        game.session.sim.happenings.clear();
        let stats = window.draw(&presenter.batches())?;
        let frame_ended = Instant::now();
        presenter.record_frame(frame_ended - std::mem::replace(&mut frame_began, frame_ended), stats);
    }
    Ok(())
}

fn is_fullscreen_key(event: EventKind) -> bool {
    matches!(event, EventKind::Pressed(button) if matches!(Action::of(button), Some((Action::Fullscreen, _))))
}
