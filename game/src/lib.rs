//! The command line. `docs/commands.md` describes it.

mod autoplay;
mod check;
mod console;
mod doctor;
mod export;
mod integrate;
mod music;
mod play;
mod replay;
mod rules;
mod shot;
mod sim;
mod soak;
mod song;
mod world;
mod world_flags;

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use hecatia_client::{Assets, Error, warn};
use hecatia_data::Files;
use hecatia_engine::music::Tempo;
use hecatia_sim::rhythm::BeatGrid;

/// Steer three bodies to the beat. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "hecatia", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Lay this folder over the built-in content, art, scores and shaders. Give it again for more mods. Live play reloads them when they change
    #[arg(long, value_name = "DIR", global = true)]
    assets: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game, or into a practice room of your own
    Play(play::Options),
    /// Show a replay, or check it
    Replay(replay::Options),
    /// Have a bot play, and say how it fared
    Autoplay(autoplay::Options),
    /// Play a file of timed keys with no window, and say where the bodies end up
    Sim(sim::Options),
    /// Render one frame of the game to a PNG
    Shot(shot::Options),
    /// Generate a world, and print or draw it
    World(world::Options),
    /// Write a world for Doom or Quake, or a room for Tiled
    Export(export::Options),
    /// List the pieces of music, or render one to a WAV file
    Music(music::Options),
    /// Read a simfile or an audio file, and say where its beats fall
    Song(song::Options),
    /// Ask the rules about hunger, or the odds of a hit
    #[command(subcommand)]
    Rules(rules::Question),
    /// Check a folder that is meant for --assets, or a room
    Check(check::Options),
    /// Check the GPU, display, sound and gamepads
    Doctor(doctor::Options),
    /// Write a desktop entry, an icon, shell completions and manual pages, for Linux
    Integrate(integrate::Options),
    /// Have a bot play for hours with drawing and mixing on, and show the memory in use
    Soak(soak::Options),
}

/// The manual's program must compile.
#[cfg(doctest)]
#[doc = include_str!("../../docs/engine.md")]
struct EngineManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/assets.md")]
struct AssetsManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/tiles.md")]
struct TilesManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/drawing.md")]
#[doc = include_str!("../../docs/engine/shaders.md")]
struct DrawingManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/input.md")]
struct InputManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/sound.md")]
struct SoundManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/engine/text.md")]
struct TextManual;

/// Runs the `hecatia` command with this process's arguments.
pub fn main() -> ExitCode {
    console::attach();
    run(Arguments::parse()).map_or_else(
        |error| {
            warn(format_args!("error: {error}"));
            console::alert(&error.to_string());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(Arguments { command, assets }: Arguments) -> Result<(), Error> {
    let checked = if let Some(Command::Check(options)) = &command { options.folder() } else { None };
    let assets = Assets::load(Files::read(&Vec::from_iter(assets.into_iter().chain(checked)))?)?;
    match command {
        None => play::from_title(assets),
        Some(Command::Play(options)) => play::run(assets, &options),
        Some(Command::Replay(options)) => replay::run(assets, &options),
        Some(Command::Autoplay(options)) => autoplay::run(&assets, &options),
        Some(Command::Sim(options)) => sim::run(&assets, &options),
        Some(Command::Shot(options)) => shot::run(&assets, &options),
        Some(Command::World(options)) => world::run(&assets, &options),
        Some(Command::Export(options)) => export::run(&assets, &options),
        Some(Command::Music(options)) => music::run(&assets, &options),
        Some(Command::Song(options)) => song::run(&assets, &options),
        Some(Command::Rules(question)) => rules::run(&assets.data.content.rules, &question),
        Some(Command::Check(options)) => check::run(&assets, &options),
        Some(Command::Doctor(options)) => doctor::run(&options),
        Some(Command::Integrate(options)) => integrate::run(&assets, &options),
        Some(Command::Soak(options)) => soak::run(&assets, &options),
    }
}

/// Prints a line. Unlike `println!` it does not panic, and a reader that has closed the pipe is no error.
fn say(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{}", hecatia_text::printable(&text.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::writing("standard output", error))
        }
        _ => Ok(()),
    }
}

/// Exits with clap's message and status for wrong usage.
fn refuse(advice: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{advice}\n")).exit()
}

/// Rounds the tempo to what a [`BeatGrid`] holds, so that the music and the rules keep the very same one.
fn parse_bpm(text: &str) -> Result<Tempo, String> {
    let (slowest, fastest) = Tempo::BPM_RANGE.into_inner();
    let tempo = text.parse::<f64>().ok().and_then(|bpm| Tempo::from_bpm((bpm * 1000.0).round() / 1000.0));
    tempo.ok_or(format!("expected a number from {slowest} to {fastest}"))
}

fn grid_of(tempo: Tempo) -> BeatGrid {
    BeatGrid::from_milli_bpm((tempo.bpm() * 1000.0).round() as u32)
}
