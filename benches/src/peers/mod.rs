//! The contest: the same scenes in this engine and in others, each in a window, in turns.

mod adapter;
mod likeness;
mod programs;
mod results;

use clap::ValueEnum;
use hecatia_contest::{PICTURE_FRAME, Scene};

use crate::options::PeerOptions;
use crate::process::Progress;
use crate::scenes::Kind;
use crate::table::grouped;
use crate::{Error, measure, write};
use programs::Programs;
use results::{Figures, Results, Row};

const SPRITE_COUNTS: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];
/// Each run is about this long, whatever its frames cost.
const RUN_MS: f64 = 2000.0;
const FEWEST_FRAMES: usize = 10;

/// Another engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Peer {
    Macroquad,
    Raylib,
    Bevy,
}

/// Whoever takes a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    /// The ratios are from this one.
    Ours,
    /// It leaves out the showing of a frame, which `nodraw.c` skips all of in GL but only the last step of in Vulkan.
    OursOffscreen,
    Peer(Peer),
}

/// What is drawn.
#[derive(Clone, Copy)]
struct Heat {
    scene: Scene,
    count: usize,
}

impl Peer {
    fn name(self) -> &'static str {
        match self {
            Self::Macroquad => "macroquad",
            Self::Raylib => "raylib",
            Self::Bevy => "bevy",
        }
    }

    fn runs(self, scene: Scene) -> bool {
        self != Self::Bevy || scene == Scene::Sprites
    }
}

impl Engine {
    fn name(self) -> &'static str {
        match self {
            Self::Ours => "hecatia",
            Self::OursOffscreen => "hecatia-offscreen",
            Self::Peer(peer) => peer.name(),
        }
    }
}

impl std::fmt::Display for Heat {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} × {}", self.scene.name(), grouped(self.count))
    }
}

pub fn run(options: &PeerOptions) -> Result<(), Error> {
    let mut peers = options.engines.clone();
    peers.sort();
    peers.dedup();
    let programs = Programs::build(&peers, options)?;
    let heats = heats(options, options.no_drawing || !programs.probe.software);
    let engines: Vec<_> = [Engine::Ours, Engine::OursOffscreen]
        .into_iter()
        .chain(peers.into_iter().map(Engine::Peer))
        .collect();
    let entrants = |heat: Heat| {
        engines
            .iter()
            .copied()
            .filter(move |engine| !matches!(engine, Engine::Peer(peer) if !peer.runs(heat.scene)))
    };
    let turns_a_round: usize = heats.iter().map(|&heat| entrants(heat).count()).sum();
    let progress = Progress::new(heats.len() + turns_a_round * (options.rounds + 1));

    let mut rows = Vec::new();
    for &heat in &heats {
        progress.step(format!("checking the pictures of {heat}"));
        let ours = measure::picture(kind_of(heat.scene), heat.count, PICTURE_FRAME, &programs.gpu)?;
        let mut row = Row { heat, entries: Vec::new() };
        for engine in entrants(heat) {
            let difference = match engine {
                Engine::Peer(peer) => Some(check(&programs, peer, heat, &ours)?),
                Engine::Ours | Engine::OursOffscreen => None,
            };
            row.entries.push(results::Entry { engine, difference, turns: Vec::new() });
        }
        rows.push(row);
    }

    // Round 0 is not counted. It fills the disk and shader caches, and shows how many frames to ask for.
    for round in 0..=options.rounds {
        for Row { heat, entries } in &mut rows {
            for entry in entries {
                progress.step(format!("round {round}: {heat} in {}", entry.engine.name()));
                let frames =
                    entry.turns.first().map_or(0, |trial: &Figures| (RUN_MS / trial.ms.max(0.1)) as usize);
                entry.turns.push(programs.take_turn(entry.engine, *heat, frames.max(FEWEST_FRAMES))?);
            }
        }
    }
    drop(progress);
    Results { options, programs: &programs, engines: &engines, rows }.give()
}

fn heats(options: &PeerOptions, with_a_million: bool) -> Vec<Heat> {
    let scenes = match (&options.scenes[..], &options.counts[..]) {
        ([], []) => &Scene::ALL[..],
        ([], _) => &[Scene::Sprites],
        (scenes, _) => scenes,
    };
    let counts = |scene| match scene {
        _ if !options.counts.is_empty() => options.counts.clone(),
        Scene::Sprites => SPRITE_COUNTS[..3 + usize::from(with_a_million)].to_vec(),
        _ => vec![kind_of(scene).usual_count()],
    };
    scenes
        .iter()
        .flat_map(|&scene| counts(scene).into_iter().map(move |count| Heat { scene, count }))
        .collect()
}

fn kind_of(scene: Scene) -> Kind {
    match scene {
        Scene::Sprites => Kind::Sprites,
        Scene::Large => Kind::Large,
        Scene::Rotated => Kind::Rotated,
        Scene::World => Kind::World,
    }
}

/// Fails unless `peer` draws all its sprites and our picture. Returns how far its picture is from ours.
fn check(
    programs: &Programs,
    peer: Peer,
    heat: Heat,
    ours: &hecatia_engine::draw::Image,
) -> Result<f64, Error> {
    programs.count_quads(peer, heat)?;
    let theirs = programs.picture(peer, heat)?;
    let difference = likeness::difference(ours, &theirs);
    let most = likeness::most_allowed(peer, heat.scene);
    if difference <= most {
        return Ok(difference);
    }
    let [our_file, their_file] =
        ["hecatia", peer.name()].map(|name| programs.folder.join(format!("{name}.png")));
    write(&our_file, ours.to_png()?)?;
    write(&their_file, theirs.to_png()?)?;
    Err(Error::Process(format!(
        "{} drew another picture of {heat}: it differs from ours by {:.0}%, and {:.0}% is allowed. See {} and {}",
        peer.name(),
        difference * 100.0,
        most * 100.0,
        their_file.display(),
        our_file.display(),
    )))
}
