//! Times the game from its launch until the title takes keys, by its trace.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;
use serde_json::{Value, json};

use crate::options::LaunchOptions;
use crate::origin::{Origin, field_of};
use crate::process::{Progress, this_program};
use crate::report::{FORMAT, percentile};
use crate::table::{mebibytes, table};
use crate::{Error, say};

/// A game whose trace has no `ready` line began its loop when it began its music's lead-in, which is this long.
const LEAD_IN_MS: f64 = 500.0;
/// Memory is read at this beat, so that it includes whatever the game goes on loading behind the title.
const SETTLED_BEAT: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(60);
/// Seldom, so as not to take the processor from the game. The times come from the trace.
const POLL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Serialize)]
struct Figures {
    takes_keys_ms: f64,
    first_beat_ms: f64,
    /// Only Linux gives these.
    peak_memory_bytes: Option<f64>,
    memory_bytes: Option<f64>,
}

/// Ends the game however its measurement ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // They fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn run(options: &LaunchOptions) -> Result<(), Error> {
    let mut games = options.game.clone();
    if games.is_empty() {
        let name = format!("hecatia{}", std::env::consts::EXE_SUFFIX);
        games.push(PathBuf::from(this_program()?.get_program()).with_file_name(name));
    }
    let progress = Progress::new(games.len() * (options.rounds + 1));
    let mut turns = vec![Vec::new(); games.len()];
    // Round 0 is not counted. It fills the disk and shader caches.
    for round in 0..=options.rounds {
        for (game, turns) in games.iter().zip(&mut turns) {
            progress.step(format!("round {round}: {}", game.display()));
            turns.push(launch(game)?);
        }
    }
    drop(progress);

    let results = games
        .iter()
        .map(|game| game.display().to_string())
        .zip(turns.iter().map(|turns| median(&turns[1..])));
    if options.json {
        let rows = results.map(|(game, figures)| {
            let mut row = json!(figures);
            row["game"] = game.into();
            row
        });
        return say(json!({"format": FORMAT, "origin": Origin::here(), "results": rows.collect::<Value>()}));
    }
    let rows = results.map(|(game, figures)| {
        let [peak, settled] = [figures.peak_memory_bytes, figures.memory_bytes]
            .map(|bytes| bytes.map_or("-".to_owned(), mebibytes));
        vec![
            game,
            format!("{:.0}", figures.takes_keys_ms),
            format!("{:.0}", figures.first_beat_ms),
            peak,
            settled,
        ]
    });
    say(table(
        &["game", "ms until it takes keys", "until the first beat", "peak MiB", "MiB at the title"],
        rows,
    ))
}

fn launch(game: &Path) -> Result<Figures, Error> {
    // A new home, so that the player's own saves and settings neither count nor change.
    let home = tempfile::tempdir().map_err(|error| Error::file(&std::env::temp_dir(), error))?;
    let [trace, log] = ["trace.jsonl", "errors.txt"].map(|name| home.path().join(name));
    let mut command = Command::new(game);
    command.args(["play", "--title", "--trace"]).arg(&trace).env("HECATIA_HOME", home.path());
    command.stdout(Stdio::null()).stderr(File::create(&log).map_err(|error| Error::file(&log, error))?);

    let began = Instant::now();
    let began_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1e3;
    let mut running =
        Running(command.spawn().map_err(|error| Error::file(game, format_args!("cannot run it: {error}")))?);
    while began.elapsed() < PATIENCE {
        std::thread::sleep(POLL);
        if let Ok(Some(status)) = running.0.try_wait() {
            let said = std::fs::read_to_string(&log).unwrap_or_default();
            return Err(Error::file(
                game,
                format_args!("it ended before its title ({status}): {}", said.trim()),
            ));
        }
        if let Some([takes_keys, first_beat]) = times_in(&std::fs::read_to_string(&trace).unwrap_or_default())
        {
            let memory = |name| {
                let value = field_of(&format!("/proc/{}/status", running.0.id()), name, ':')?;
                Some(value.strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0)
            };
            return Ok(Figures {
                takes_keys_ms: takes_keys - began_ms,
                first_beat_ms: first_beat - began_ms,
                peak_memory_bytes: memory("VmHWM"),
                memory_bytes: memory("VmRSS"),
            });
        }
    }
    Err(Error::file(game, format_args!("it showed no title within {} seconds", PATIENCE.as_secs())))
}

/// Returns when the game took keys and when beat 0 was heard, once `trace` has come to the settled beat.
fn times_in(trace: &str) -> Option<[f64; 2]> {
    let lines: Vec<Value> = trace.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let time_of = |event: &str, beat: Value| {
        lines.iter().find(|line| line["event"] == event && line["beat"] == beat)?["unix_ms"].as_f64()
    };
    time_of("beat", SETTLED_BEAT.into())?;
    let first_beat = time_of("beat", 0.into())?;
    Some([time_of("ready", Value::Null).unwrap_or(first_beat - LEAD_IN_MS), first_beat])
}

fn median(turns: &[Figures]) -> Figures {
    let of = |field: fn(&Figures) -> Option<f64>| {
        Some(percentile(&turns.iter().map(field).collect::<Option<Vec<_>>>()?, 50))
    };
    Figures {
        takes_keys_ms: of(|turn| Some(turn.takes_keys_ms)).unwrap_or_default(),
        first_beat_ms: of(|turn| Some(turn.first_beat_ms)).unwrap_or_default(),
        peak_memory_bytes: of(|turn| turn.peak_memory_bytes),
        memory_bytes: of(|turn| turn.memory_bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_gives_its_times_once_it_has_settled_with_or_without_a_ready_line() {
        let beats = |last: u32| -> String {
            (0..=last)
                .map(|beat| {
                    format!("{}\n", json!({"event": "beat", "beat": beat, "unix_ms": 2000 + beat * 400}))
                })
                .collect()
        };
        assert_eq!(times_in(&(beats(3) + "{\"event\": \"be")), None);
        assert_eq!(times_in(&beats(4)), Some([1500.0, 2000.0]));
        assert_eq!(
            times_in(&format!("{}\n{}", json!({"event": "ready", "unix_ms": 1700}), beats(4))),
            Some([1700.0, 2000.0])
        );
    }
}
