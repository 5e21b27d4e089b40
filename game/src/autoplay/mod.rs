//! Has a bot play many worlds, and says how it fared.

mod career;
mod summary;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::ValueEnum;
use hecatia_bot::{Bot, BotKind, BotRunOutcome, RunReport};
use hecatia_client::input::Scheme;
use hecatia_client::profile::Profile;

use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::{Assets, Error, Game};
use hecatia_data::WorldSource;
use hecatia_save::{RunInfo, RunWriter};
use hecatia_sim::content::Content;
use hecatia_sim::journey::Place;
use hecatia_sim::parse::unknown;

use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::Micros;
use hecatia_sim::world::{GoalKind, RoomRole};
use hecatia_worldgen::WorldParams;
use indicatif::ProgressBar;
use serde_json::json;

use super::say;
use super::world_flags::WorldFlags;

#[derive(clap::Args)]
pub struct Options {
    /// How many worlds to play, with the seeds from --seed up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// Who plays: an expert, one with a person's reactions and slips, an expert who is always late, one who never splits the trio, or nobody
    #[arg(long, default_value = "expert", value_parser = super::world_flags::one_of([BotKind::Expert, BotKind::Human, BotKind::Offbeat, BotKind::Together, BotKind::Idle], Into::into))]
    player: BotKind,
    /// The controls that it plays with
    #[arg(long, value_enum, default_value_t = BotScheme::Chord)]
    scheme: BotScheme,
    /// Write a replay here. Each run after the first adds its seed to the name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play each fight room by itself, and count those that take half as long again as they take the expert
    #[arg(long, conflicts_with = "record")]
    fights: bool,
    /// Play the runs in turn on one new profile, and spend what it earns. Yours is not touched
    #[arg(long, conflicts_with_all = ["record", "fights"])]
    career: bool,
    /// Set out with this kit of unlocks.ron
    #[arg(long, value_name = "NAME", conflicts_with = "career")]
    kit: Option<String>,
    /// Leave out the charms and encounters that a new player has not opened
    #[arg(long, conflicts_with = "career")]
    first_pool: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum BotScheme {
    Chord,
    Latched,
    DancePad,
}

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let content = &assets.data.content;
    if options.career {
        let (runs, career) = career::play(assets, options)?;
        return summary::print(options, &runs, &career, content);
    }
    let first = first_world(options, content);
    if options.fights {
        return report_fights(
            options,
            &for_each_world(options, first, |params| compare_fights(assets, options, params))?.concat(),
        );
    }
    let outings = for_each_world(options, first, |params| Ok((params.seed, play(assets, options, params)?)))?;
    summary::print(options, &outings, &[], content)
}

fn first_world(options: &Options, content: &Content) -> WorldParams {
    let mut params = options.world.params();
    if options.first_pool {
        params = Profile::default().with_pool(params, content);
    }
    if let Some(name) = &options.kit {
        let kits = content.unlocks.unlocks.iter().filter(|unlock| unlock.kit().is_some());
        let kit = kits.clone().find(|kit| kit.name == *name);
        let kit = kit.unwrap_or_else(|| super::refuse(unknown("a kit", name, kits.map(|kit| &kit.name))));
        params.variant.kit = Some(kit.id());
    }
    params
}

/// Runs `job` for each seed, on every core. The results are in the order of the seeds.
fn for_each_world<T: Send>(
    options: &Options,
    first: WorldParams,
    job: impl Fn(WorldParams) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let next = AtomicU64::new(0);
    let progress = ProgressBar::new(options.runs);
    let work = || {
        let runs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&run| run < options.runs);
        let done =
            runs.map(|run| Ok((run, job(WorldParams { seed: first.seed.wrapping_add(run), ..first })?)));
        done.inspect(|_| progress.inc(1)).collect::<Result<Vec<_>, Error>>()
    };
    let shares = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..std::thread::available_parallelism().map_or(1, usize::from))
            .map(|_| scope.spawn(work))
            .collect();
        workers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect::<Result<Vec<_>, _>>()
    });
    progress.finish_and_clear();
    Ok(shares?.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect())
}

fn begin(assets: &Arc<Assets>, options: &Options, mode: GameMode, seed: u64) -> Game {
    let mut game =
        Game::new(assets.clone(), RunSetup::new(&assets.data, mode, BeatGrid::USUAL, seed), Micros(0));
    Bot::take_up(&mut game, [Scheme::Chord, Scheme::Latched, Scheme::DancePad][options.scheme as usize]);
    game
}

fn play(assets: &Arc<Assets>, options: &Options, params: WorldParams) -> Result<RunReport, Error> {
    let source = WorldSource::Generated(params);
    let mut game = begin(assets, options, GameMode::World(assets.data.world(source)?), params.seed);
    let info = RunInfo { source, mods: assets.data.files.mod_names(), songs: Vec::new() };
    let journal = game.run.session.journal.as_ref().filter(|_| options.record.is_some());
    let mut writer = journal.map(|journal| RunWriter::replay(&info, &journal.checkpoint));
    let report = Bot::new(options.player, params.seed).play_out(&mut game, |game| {
        if let Some(writer) = &mut writer {
            writer.follow(&game.run.session);
        }
    })?;
    if let Some((mut writer, path)) = writer.zip(options.record.as_ref()) {
        writer.follow(&game.run.session);
        writer.add(&[game.run.session.last_entry()]);
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}.replay", params.seed));
        let path =
            if params.seed == options.world.params().seed { path.clone() } else { path.with_file_name(name) };
        std::fs::write(&path, writer.finish()).map_err(|error| Error::writing(&path, error))?;
    }
    Ok(report)
}

/// Returns each fight room's goal, and two reports: the player's and the expert's.
fn compare_fights(
    assets: &Arc<Assets>,
    options: &Options,
    params: WorldParams,
) -> Result<Vec<(GoalKind, [RunReport; 2])>, Error> {
    let world = assets.data.world(WorldSource::Generated(params))?;
    let fight = |room, player| {
        let mode = GameMode::Practice { world: world.clone(), place: Place::Room(room), upgrades: 0 };
        Bot::new(player, params.seed).play_out(&mut begin(assets, options, mode, params.seed), |_| ())
    };
    let rooms = (0..world.rooms.len()).filter(|&room| world.rooms[room].role == RoomRole::Fight);
    let goal = |room: usize| world.rooms[room].room.as_ref().map(|it| it.goal.kind).unwrap_or_default();
    rooms
        .map(|room| Ok((goal(room), [fight(room, options.player)?, fight(room, BotKind::Expert)?])))
        .collect()
}

fn report_fights(options: &Options, fights: &[(GoalKind, [RunReport; 2])]) -> Result<(), Error> {
    let goals = GoalKind::ALL.map(|goal| {
        let fights = fights.iter().filter(|fight| fight.0 == goal).map(|fight| &fight.1);
        let won = fights.clone().filter(|pair| pair[0].ending == BotRunOutcome::Won);
        let mean = |of: fn(&[RunReport; 2]) -> i64| {
            won.clone().map(of).sum::<i64>() / won.clone().count().max(1) as i64
        };
        let figures = json!({
            "runs": fights.count(),
            "won": won.clone().count(),
            "beats": mean(|pair| pair[0].beats.0),
            "expert_beats": mean(|pair| pair[1].beats.0),
            "hits": won.clone().map(|pair| pair[0].groove.hits).sum::<u32>(),
        });
        (goal.name(), figures)
    });
    let fights = Vec::from_iter(fights.iter().map(|fight| &fight.1));
    let count = |is_it: fn(&[RunReport; 2]) -> bool| fights.iter().filter(|&it| is_it(it)).count();
    let [won, stuck] =
        [count(|it| it[0].ending == BotRunOutcome::Won), count(|it| it[0].ending == BotRunOutcome::Stuck)];
    let slower =
        count(|[hers, experts]| hers.ending != BotRunOutcome::Won || 2 * hers.beats.0 >= 3 * experts.beats.0);
    let both_won = || fights.iter().filter(|pair| pair.iter().all(|it| it.ending == BotRunOutcome::Won));
    let [beats, experts] = [0, 1]
        .map(|who| both_won().map(|it| it[who].beats.0).sum::<i64>() / both_won().count().max(1) as i64);
    let runs = fights.len();
    if options.json {
        say(
            json!({"runs": runs, "won": won, "lost": runs - won - stuck, "stuck": stuck, "slower": slower, "beats": beats, "expert_beats": experts, "goals": serde_json::Value::from_iter(goals)}),
        )
    } else {
        say(format_args!(
            "Of {runs} fights, {slower} failed or took 1.5 times the expert's beats. A win took {beats} beats, and the expert {experts}"
        ))
    }
}
