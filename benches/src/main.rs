//! Render benchmarks for `hecatia-engine`. `docs/benchmarks.md` has the method and the figures.

mod chart;
mod compare;
mod interactive;
mod launch;
mod measure;
mod options;
mod origin;
mod peers;
mod process;
mod report;
mod samples;
mod scenes;
mod suite;
mod table;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use hecatia_text::printable;

use options::{Arguments, Command, PictureOptions};

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("a count of {count} will not fit: the limit for {scene} on {adapter} is {limit}")]
    TooMany { scene: String, count: usize, limit: usize, adapter: String },
    #[error("the window was closed before the run ended")]
    Closed,
    #[error("{path}: {cause}")]
    File { path: String, cause: String },
    #[error("worse by more than {percent}%: {what}")]
    Worse { percent: f64, what: String },
    #[error("{0}")]
    Process(String),
    #[error(transparent)]
    Engine(#[from] hecatia_engine::Error),
    #[error(transparent)]
    Game(#[from] hecatia_client::Error),
}

impl Error {
    fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }
}

fn main() -> ExitCode {
    let began = Instant::now();
    let Arguments { command, options } = Arguments::parse();
    if let Some(conflict) = options.conflict() {
        Arguments::command().error(ErrorKind::ArgumentConflict, conflict).exit();
    }
    if cfg!(debug_assertions)
        && options.compare.len() < 2
        && matches!(command, None | Some(Command::Peers(_)))
    {
        warn("This is a debug build, whose times mean little. Add --release.");
    }
    let outcome = match command {
        None => suite::run(&options, began),
        Some(Command::Peers(options)) => peers::run(&options),
        Some(Command::Launch(options)) => launch::run(&options),
        Some(Command::Picture(options)) => save_picture(&options),
        Some(Command::Adapters) => hecatia_engine::gpu::adapters().into_iter().try_for_each(say),
    };
    if let Err(error) = outcome {
        warn(format_args!("hecatia-bench: {error}"));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn save_picture(PictureOptions { file, scene, count, frame }: &PictureOptions) -> Result<(), Error> {
    let picture =
        measure::picture(*scene, count.unwrap_or(scene.usual_count()), *frame, &Default::default())?;
    write(file, picture.to_png()?)
}

/// Prints a line, with its control characters escaped. Unlike `println!`, it does not panic on a closed pipe.
fn say(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{}", printable(&text.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::file(Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}

fn warn(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    std::fs::write(path, contents)
        .map_err(|error| Error::file(path, format_args!("cannot write it: {error}")))
}
