//! Prints a song's timing and charts as JSON, and how long they took to find. `tools/check_tempo.py` and
//! `tools/check_charts.py` drive it.
//!
//!     cargo run --release -p hecatia-songs --example beats -- PATH

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use hecatia_songs::Song;
use serde_json::json;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: beats FOLDER|SIMFILE|AUDIO");
        return ExitCode::from(2);
    };
    let started = Instant::now();
    let song = match Song::read(&path, &[]) {
        Ok(song) => song,
        Err(problem) => {
            eprintln!("{problem}");
            return ExitCode::FAILURE;
        }
    };
    eprintln!("read in {:.2?}", started.elapsed());
    for warning in &song.warnings {
        eprintln!("warning: {warning}");
    }
    let report = json!({
        "title": song.title(),
        "origin": format!("{:?}", song.origin),
        "confidence": song.confidence,
        "loudness": song.loudness,
        "timing": song.timing,
    "charts": song.charts,
    });
    println!("{report}");
    ExitCode::SUCCESS
}
