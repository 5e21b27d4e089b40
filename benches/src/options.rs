//! The command line. `docs/benchmarks.md` describes it.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use hecatia_contest as contest;
use hecatia_engine::gpu::{Backend, GpuSettings};

use crate::peers::Peer;
use crate::scenes::Kind;

/// Render benchmarks for hecatia-engine. With no flags, runs every scene and prints a table.
#[derive(Parser)]
#[command(name = "hecatia-bench", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build the contest's scenes in other engines, check their pictures, run all in turns, and print the ratios
    Peers(PeerOptions),
    /// Time the game from its launch until the title takes keys, and give its memory there
    Launch(LaunchOptions),
    /// Save a frame of a scene as a PNG
    Picture(PictureOptions),
    /// List the adapters that --adapter and --backend can choose
    Adapters,
}

#[derive(Args, Clone)]
pub struct Options {
    /// Run only this scene
    #[arg(long, value_name = "NAME")]
    pub scene: Option<Kind>,
    /// How many sprites, letters or cells [default: the scene's own, which is 10000 for most]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// Frames to measure, after 20 of warm-up [default: 200]
    #[arg(long, value_name = "N", value_parser = from_1_to(10_000_000))]
    pub frames: Option<usize>,
    /// Run each scene this many times, each in a new process [default: 1; 5 with --save or --compare]
    #[arg(long, value_name = "N", value_parser = from_1_to(1000))]
    pub rounds: Option<usize>,
    /// Fill, sort and upload the sprites scene on a pool of this many threads [default: fill on one]
    #[arg(long, value_name = "N", value_parser = from_1_to(1024))]
    pub threads: Option<usize>,
    /// Draw on wgpu's noop back end, which leaves out the driver and the GPU
    #[arg(long, conflicts_with_all = ["backend", "adapter", "window"])]
    pub cpu_only: bool,
    /// Draw in a window with vsync off. Unless frames, rounds or a search are asked for, it stays open:
    /// Space doubles the count, Backspace halves it, and Escape ends
    #[arg(long)]
    pub window: bool,
    /// Leave out the timestamp queries, which cost a little CPU time themselves
    #[arg(long)]
    pub no_gpu_time: bool,
    /// Use only this graphics API
    #[arg(long, value_name = "API")]
    pub backend: Option<Api>,
    /// Use an adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// Search for the largest count that holds 60 frames a second, and measure that
    #[arg(long, conflicts_with = "count")]
    pub find_60fps: bool,
    /// Keep the results in this file, as JSON
    #[arg(long, value_name = "FILE", value_parser = in_a_folder)]
    pub save: Option<PathBuf>,
    /// Say what has changed since the results in this file, and what is noise. With two files, compare them and run nothing
    #[arg(long, value_name = "FILE", num_args = 1..=2, action = clap::ArgAction::Set)]
    pub compare: Vec<PathBuf>,
    /// With --compare, exit with 1 if anything is steadily worse by more than this [default: 50]
    #[arg(long, value_name = "PERCENT", requires = "compare", value_parser = percent)]
    pub threshold: Option<f64>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct PeerOptions {
    /// Who runs beside this engine. Bevy runs only the sprites scene, and is slow to build
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', default_value = "macroquad,raylib")]
    pub engines: Vec<Peer>,
    /// The scenes [default: all four; sprites alone with --counts]
    #[arg(long, alias = "scene", value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = contest_scene())]
    pub scenes: Vec<contest::Scene>,
    /// The numbers of sprites [default: each scene's own; for sprites 1000 10000 100000, and 1000000 with --no-drawing or on a GPU]
    #[arg(long, value_name = "N", num_args = 1.., value_delimiter = ',', value_parser = from_1_to(4_000_000))]
    pub counts: Vec<usize>,
    /// How many turns each engine takes at each count; the median is kept
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = from_1_to(1000))]
    pub rounds: usize,
    /// Time whole frames by the clock, drawing included. This is the default
    #[arg(long)]
    pub whole_frame: bool,
    /// Leave out what a GPU would do, and measure the CPU time of all threads instead (Linux only)
    #[arg(long, conflicts_with = "whole_frame")]
    pub no_drawing: bool,
    /// Use an adapter whose name contains this. The other engines must be able to use it too
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct LaunchOptions {
    /// The game's program. Give it again to have several take turns [default: the hecatia beside this program]
    #[arg(long, value_name = "PATH")]
    pub game: Vec<PathBuf>,
    /// How many launches of each; the median is kept
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = from_1_to(1000))]
    pub rounds: usize,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PictureOptions {
    /// Where to save it
    #[arg(value_name = "FILE.png", value_parser = in_a_folder)]
    pub file: PathBuf,
    /// The scene
    #[arg(long, value_name = "NAME", default_value = "sprites")]
    pub scene: Kind,
    /// How many sprites, letters or cells [default: the scene's own]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// Which frame
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = from_1_to(100_000))]
    pub frame: usize,
}

#[derive(Args, Clone)]
pub struct Output {
    /// Draw the results as a chart
    #[arg(long, value_name = "FILE.svg", value_parser = svg_in_a_folder)]
    pub chart: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Api {
    Vulkan,
    Metal,
    Dx12,
    Gl,
}

const USUAL_FRAMES: usize = 200;

fn from_1_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("expected a percentage from 0 up")
}

fn contest_scene() -> impl TypedValueParser<Value = contest::Scene> {
    PossibleValuesParser::new(contest::Scene::ALL.map(contest::Scene::name)).try_map(|name| {
        contest::Scene::ALL.into_iter().find(|scene| scene.name() == name).ok_or("no such scene")
    })
}

/// Checks that the path's folder exists, so that a typing mistake is found before the run.
fn in_a_folder(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(format!("there is no folder {}", folder.display())),
        None => Ok(path),
    }
}

fn svg_in_a_folder(text: &str) -> Result<PathBuf, String> {
    if text.to_lowercase().ends_with(".svg") {
        in_a_folder(text)
    } else {
        Err("the chart is SVG, so its name must end in .svg".to_owned())
    }
}

impl Options {
    /// Returns what is wrong with flags that are each right by themselves.
    pub fn conflict(&self) -> Option<&'static str> {
        let asks_for_a_run = [self.count, self.frames, self.rounds, self.threads].iter().any(Option::is_some)
            || [self.cpu_only, self.window, self.no_gpu_time, self.find_60fps].contains(&true)
            || self.backend.is_some()
            || self.adapter.is_some()
            || self.save.is_some()
            || self.output.chart.is_some();
        if self.compare.len() == 2 && asks_for_a_run {
            Some("two files are compared without a run, so only --scene, --threshold and --json go with them")
        } else if self.threads.is_some() && !matches!(self.scene, None | Some(Kind::Sprites | Kind::CutOut)) {
            Some("only the sprites and cut-out scenes fill on several threads")
        } else if self.find_60fps
            && matches!(self.scene, Some(Kind::Room | Kind::Build | Kind::SpellCard | Kind::Tilemap))
        {
            Some("this scene costs the same at any count, so there is nothing to search for")
        } else {
            None
        }
    }

    pub fn frames(&self) -> usize {
        self.frames.unwrap_or(USUAL_FRAMES)
    }

    pub fn rounds(&self) -> usize {
        self.rounds.unwrap_or(if self.save.is_some() || !self.compare.is_empty() { 5 } else { 1 })
    }

    /// Returns whether someone is watching one scene in a window, for as long as she likes.
    pub fn is_interactive(&self) -> bool {
        self.window && self.frames.is_none() && self.rounds() == 1 && !self.find_60fps
    }

    pub fn gpu(&self) -> GpuSettings {
        let mut settings = GpuSettings::default();
        settings.adapter = self.adapter.clone();
        settings.measure_gpu_time = !self.no_gpu_time;
        settings.backend = match self.backend {
            None => self.cpu_only.then_some(Backend::Noop),
            Some(Api::Vulkan) => Some(Backend::Vulkan),
            Some(Api::Metal) => Some(Backend::Metal),
            Some(Api::Dx12) => Some(Backend::Dx12),
            Some(Api::Gl) => Some(Backend::Gl),
        };
        settings
    }

    /// Returns the flags that make another process run one round of `scene` with these options.
    pub fn for_one_round(&self, scene: Kind) -> Vec<String> {
        let valued = [
            ("scene", Some(scene.name())),
            ("frames", Some(self.frames().to_string())),
            ("count", self.count.map(|count| count.to_string())),
            (
                "backend",
                self.gpu().backend.filter(|_| !self.cpu_only).map(|backend| backend.name().to_owned()),
            ),
            ("adapter", self.adapter.clone()),
            ("threads", self.threads.map(|threads| threads.to_string())),
        ];
        let switches = [
            ("json", true),
            ("cpu-only", self.cpu_only),
            ("window", self.window),
            ("no-gpu-time", self.no_gpu_time),
            ("find-60fps", self.find_60fps),
        ];
        let valued = valued.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
        valued
            .chain(switches.into_iter().filter(|switch| switch.1).map(|(name, _)| format!("--{name}")))
            .collect()
    }
}
