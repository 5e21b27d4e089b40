//! Reports a survey of many worlds.

use hecatia_client::Error;
use hecatia_data::{GameData, WorldSource};
use hecatia_engine::rayon::prelude::*;
use hecatia_worldgen::{CountOfTotal, FoeSurvey, WorldParams, WorldSize, WorldSurvey};
use serde_json::{Value, json};

use super::foe_stats;
use crate::say;
use crate::world_flags::WorldFlags;

/// Worlds are made on every core, and surveyed in the order of their seeds.
const WORLDS_AT_ONCE: u64 = 64;

pub fn run(data: &GameData, flags: WorldFlags, seeds: u64, as_json: bool) -> Result<(), Error> {
    let first = flags.params();
    let mut survey = WorldSurvey::default();
    let mut foes = FoeSurvey::default();
    let sizes = Vec::from_iter(WorldSize::ROOMS.map(WorldSize::Rooms));
    let generate = |index: u64| {
        let size = if flags.has_size() { first.size } else { sizes[index as usize % sizes.len()] };
        data.world(WorldSource::Generated(WorldParams {
            seed: first.seed.wrapping_add(index),
            size,
            ..first
        }))
    };
    for start in (0..seeds).step_by(WORLDS_AT_ONCE as usize) {
        let worlds: Vec<_> =
            (start..seeds.min(start + WORLDS_AT_ONCE)).into_par_iter().map(generate).collect();
        for world in worlds {
            let world = world?;
            survey.add(&world);
            foes.add(&world, &data.generator);
        }
    }
    if as_json {
        let mut report = to_json(&survey);
        report["foes"] = foe_stats::to_json(&foes);
        say(report)
    } else {
        say(format_args!("{}\n{}", to_words(&survey), foe_stats::to_words(&foes)))
    }
}

/// To three places. None out of none is null.
pub(super) fn ratio(CountOfTotal { part, whole }: CountOfTotal) -> Option<f64> {
    (whole > 0).then(|| (1000.0 * part as f64 / whole as f64).round() / 1000.0)
}

fn goal_shares(survey: &WorldSurvey) -> impl Iterator<Item = (&'static str, CountOfTotal)> {
    let whole = survey.goals.iter().map(|goal| goal.1).sum();
    survey.goals.iter().map(move |&(name, part)| (name, CountOfTotal { part, whole }))
}

fn to_json(survey: &WorldSurvey) -> Value {
    let rule = |(number, asks, share): (usize, &str, CountOfTotal)| json!({"rule": number, "asks": asks, "applies": share.whole, "met": share.part, "share": ratio(share)});
    json!({
        "worlds": survey.worlds,
        "rules": Value::from_iter(survey.rules().into_iter().map(rule)),
        "within_mega_hub_limit": ratio(survey.within_mega_hub_limit),
        "with_one_way_route": ratio(survey.with_one_way),
        "with_cycle": ratio(survey.with_cycle),
        "locked_returns": ratio(survey.locked_returns),
        "leaves": ratio(survey.leaves),
        "stalks": ratio(survey.stalks),
        "hubs": ratio(survey.hubs),
        "walks_per_link": {"mean": ratio(survey.walks), "worst": ratio(survey.most_walks)},
        "monsters_kept": {"easy": ratio(survey.kept[0]), "medium": ratio(survey.kept[1])},
        "goals": Value::from_iter(goal_shares(survey).map(|(name, share)| (name, ratio(share)))),
        "shapes": Value::from_iter(survey.shapes.iter().copied()),
        "links": Value::from_iter(survey.links.iter().copied()),
    })
}

fn to_words(survey: &WorldSurvey) -> String {
    let percent = |share| ratio(share).map_or("-".to_owned(), |ratio| format!("{:.1}%", 100.0 * ratio));
    let times = |share| format!("{:.2}", ratio(share).unwrap_or(0.0));
    let list = |counts: &[(&str, usize)]| {
        Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}"))).join(", ")
    };
    let mut lines =
        vec![format!("{} worlds, {} rooms\n\nRule     Met   Rooms", survey.worlds, survey.hubs.whole)];
    for (number, asks, share) in survey.rules() {
        lines.push(format!("{number:4} {:>7} {:7}  {asks}", percent(share), share.whole));
    }
    let [leaves, stalks, hubs, within] =
        [survey.leaves, survey.stalks, survey.hubs, survey.within_mega_hub_limit].map(percent);
    let [easy, medium] = survey.kept.map(percent);
    let goals = Vec::from_iter(goal_shares(survey).map(|(name, share)| format!("{} {name}", percent(share))));
    lines.extend([
        format!("\nRooms: {leaves} leaves, {stalks} stalks, {hubs} hubs"),
        format!("Four-exit rooms: within the limit in {within} of worlds"),
        format!(
            "Ways round: a returnable one-way route in {} of worlds, a two-way cycle in {}; {} of ways back are locked",
            percent(survey.with_one_way),
            percent(survey.with_cycle),
            percent(survey.locked_returns)
        ),
        format!(
            "Backtracking: the winning route walks each of its links {} times, and {} in the worst world",
            times(survey.walks),
            times(survey.most_walks)
        ),
        format!("Monsters: easy keeps {easy}, and medium {medium}"),
        format!("Goals: {}", goals.join(", ")),
        format!("Shapes: {}", list(&survey.shapes)),
        format!("Links: {}", list(&survey.links)),
    ]);
    lines.join("\n")
}
