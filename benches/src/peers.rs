//! The contest: the sprites scene in this engine, macroquad and Bevy, each in a window, in turns.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Serialize;
use serde_json::{Value, json};

use crate::chart::Chart;
use crate::options::PeerOptions;
use crate::process::{Progress, json_of, this_program};
use crate::report::{FORMAT, Report, percentile};
use crate::table::{adapter_of, figure, grouped, mebibytes, table};
use crate::{Error, say, warn, write};

/// `nodraw.c` skips all of GL's showing of a frame, but only the last step of Vulkan's. Ours is run
/// offscreen too, which skips it all. The ratios are from the window.
const ENGINES: [&str; 4] = ["hecatia", "macroquad", "bevy", "hecatia-offscreen"];
const USUAL_COUNTS: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];
/// Each run is about this long, whatever its frames cost.
const RUN_MS: f64 = 2000.0;
const FEWEST_FRAMES: usize = 10;

#[derive(Clone, Copy, Serialize)]
struct Figures {
    ms: f64,
    peak_memory_bytes: f64,
    first_frame_ms: f64,
}

pub fn run(options: &PeerOptions) -> Result<(), Error> {
    let usual = if options.whole_frame { &USUAL_COUNTS[..3] } else { &USUAL_COUNTS };
    let counts = if options.counts.is_empty() { usual } else { &options.counts };
    // A missing display is found now, before the long build.
    let (probe, _): (Report, _) =
        json_of(this_program()?.args(["--scene=sprites", "--count=1", "--frames=1", "--window", "--json"]))?;
    let contest = Contest::build(options.whole_frame)?;
    let results = contest.run(counts, options.rounds)?;

    let title = if options.whole_frame {
        "Whole-frame milliseconds"
    } else {
        "CPU milliseconds a frame over all threads, drawing left out"
    };
    let adapter = adapter_of(&probe);
    if options.output.json {
        let row = |(count, figures): &(usize, [Figures; 4])| json!({"count": count, "hecatia": figures[0], "macroquad": figures[1], "bevy": figures[2], "hecatia_offscreen": figures[3]});
        let rows: Vec<_> = results.iter().map(row).collect();
        say(
            json!({"format": FORMAT, "adapter": probe.adapter, "whole_frame": options.whole_frame, "results": rows}),
        )?;
    } else {
        say(format_args!(
            "{adapter}\n{title}; the median of {} turns.\n\n{}",
            options.rounds,
            describe(&results)
        ))?;
    }
    let groups = results
        .iter()
        .map(|(count, figures)| (format!("{} sprites", grouped(*count)), figures.map(|one| one.ms).into()));
    let chart = Chart {
        title: &format!("{title} (logarithmic)"),
        subtitle: &adapter,
        series: &ENGINES,
        groups: groups.collect(),
    };
    options.output.chart.as_ref().map_or(Ok(()), |path| write(path, &chart.to_svg()))
}

struct Contest {
    programs: PathBuf,
    /// The library that leaves the drawing out, unless whole frames are timed.
    nodraw: Option<PathBuf>,
}

impl Contest {
    fn build(whole_frame: bool) -> Result<Self, Error> {
        if !whole_frame && !cfg!(target_os = "linux") {
            return Err(Error::Process("only Linux can leave the drawing out; add --whole-frame".to_owned()));
        }
        let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers");
        let programs = peers.join("target/release");
        warn("Building macroquad and Bevy. The first time takes about 25 minutes on two cores.");
        build_with(
            Command::new("cargo")
                .args(["build", "--release", "--locked", "--target-dir=target"])
                .current_dir(&peers),
        )?;
        let nodraw = (!whole_frame).then(|| programs.join("nodraw.so"));
        if let Some(library) = &nodraw {
            build_with(
                Command::new("cc")
                    .args(["-O2", "-shared", "-fPIC", "nodraw.c", "-o"])
                    .arg(library)
                    .current_dir(&peers),
            )?;
        }
        Ok(Self { programs, nodraw })
    }

    fn run(&self, counts: &[usize], rounds: usize) -> Result<Vec<(usize, [Figures; 4])>, Error> {
        let progress = Progress::new(counts.len() * ENGINES.len() * (rounds + 1));
        let mut turns: Vec<[Vec<Figures>; 4]> = vec![Default::default(); counts.len()];
        // Round 0 is not counted. It fills the disk and shader caches, and shows how many frames to ask for.
        for round in 0..=rounds {
            for (&count, turns) in counts.iter().zip(&mut turns) {
                for (engine, turns) in ENGINES.into_iter().zip(turns) {
                    progress.step(format!("round {round}: {} sprites in {engine}", grouped(count)));
                    let frames = turns.first().map_or(0, |trial| (RUN_MS / trial.ms.max(0.1)) as usize);
                    turns.push(self.take_turn(engine, count, frames.max(FEWEST_FRAMES))?);
                }
            }
        }
        Ok(counts
            .iter()
            .copied()
            .zip(turns.iter().map(|turns| turns.each_ref().map(|turns| median(&turns[1..]))))
            .collect())
    }

    fn take_turn(&self, engine: &str, count: usize, frames: usize) -> Result<Figures, Error> {
        let api = if cfg!(target_os = "linux") { " --backend vulkan" } else { "" };
        let ours = format!("--scene sprites --count {count} --frames {frames} --no-gpu-time --json{api}");
        let (mut command, arguments) = match engine {
            "hecatia" => (this_program()?, format!("{ours} --window")),
            "hecatia-offscreen" => (this_program()?, ours),
            peer => (Command::new(self.programs.join(format!("peer-{peer}"))), format!("{count} {frames}")),
        };
        command.args(arguments.split(' ')).envs(self.nodraw.iter().map(|library| ("LD_PRELOAD", library)));
        let (result, said): (Value, _) = json_of(&mut command)?;
        let asked_for = said
            .lines()
            .filter_map(|line| line.strip_prefix("nodraw: ")?.split(' ').next()?.parse().ok())
            .max();
        if self.nodraw.is_some() && asked_for < Some(count) {
            return Err(Error::Process(format!(
                "{engine} asked for only {} of its {count} sprites",
                asked_for.unwrap_or(0)
            )));
        }
        let number = |path| {
            result
                .pointer(path)
                .and_then(Value::as_f64)
                .ok_or_else(|| Error::Process(format!("{engine} gave no {path}")))
        };
        Ok(Figures {
            ms: number(if self.nodraw.is_some() { "/all_threads_ms" } else { "/frame_ms/mean" })?,
            peak_memory_bytes: number("/peak_memory_bytes")?,
            first_frame_ms: number("/first_frame_ms")?,
        })
    }
}

fn build_with(command: &mut Command) -> Result<(), Error> {
    match command.stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Error::Process(format!("{command:?} failed ({status})"))),
        Err(error) => Err(Error::Process(format!("cannot run {command:?}: {error}"))),
    }
}

fn median(turns: &[Figures]) -> Figures {
    let of = |field: fn(&Figures) -> f64| percentile(&turns.iter().map(field).collect::<Vec<_>>(), 50);
    Figures {
        ms: of(|turn| turn.ms),
        peak_memory_bytes: of(|turn| turn.peak_memory_bytes),
        first_frame_ms: of(|turn| turn.first_frame_ms),
    }
}

fn describe(results: &[(usize, [Figures; 4])]) -> String {
    let row = |(count, [ours, macroquad, bevy, offscreen]): &(usize, [Figures; 4])| {
        let all = [ours, macroquad, bevy];
        let ratios = [macroquad, bevy].map(|peer| format!("{:.1}×", peer.ms / ours.ms));
        let memory = all.map(|one| mebibytes(one.peak_memory_bytes)).join(" / ");
        let first_frame = all.map(|one| format!("{:.0}", one.first_frame_ms)).join(" / ");
        [
            &[grouped(*count)][..],
            &all.map(|one| figure(one.ms)),
            &ratios,
            &[figure(offscreen.ms), memory, first_frame],
        ]
        .concat()
    };
    let names = [
        "sprites",
        "ours",
        "macroquad",
        "Bevy",
        "macroquad ÷ ours",
        "Bevy ÷ ours",
        "ours offscreen",
        "peak MiB",
        "first frame ms",
    ];
    let ours_at =
        |wanted| results.iter().find(|(count, _)| *count == wanted).map(|(_, figures)| figures[0].ms);
    let growth = ours_at(1_000_000)
        .zip(ours_at(100_000))
        .map(|(large, small)| format!("\n\nA million cost us {:.1} times what 100,000 do.", large / small));
    table(&names, results.iter().map(row)) + &growth.unwrap_or_default()
}
