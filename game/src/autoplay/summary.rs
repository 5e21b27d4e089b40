//! Sums up a bot's runs.

use std::collections::{BTreeMap, BTreeSet};

use hecatia_bot::{BotRunOutcome, RunReport};
use hecatia_client::Error;
use hecatia_sim::content::Content;
use hecatia_sim::party::HarmSource;
use serde_json::{Map, Value, json};

use super::Options;
use super::career::CareerRun;
use crate::say;
use crate::world_flags::describe;

/// `runs` has each run's seed and report. `career` is empty unless they were one.
pub fn print(
    options: &Options,
    runs: &[(u64, RunReport)],
    career: &[CareerRun],
    content: &Content,
) -> Result<(), Error> {
    let mut causes = BTreeMap::<&str, usize>::new();
    for (_, report) in runs {
        let cause = match report.ending {
            BotRunOutcome::Lost(Some(HarmSource::Foe(kind))) => &content.foe(kind).name,
            BotRunOutcome::Lost(Some(HarmSource::Hazard(kind))) => &content.hazard(kind).name,
            BotRunOutcome::Lost(Some(HarmSource::Rule(rule))) => &content.run_rule(rule).name,
            BotRunOutcome::Lost(Some(HarmSource::Hunger)) => "hunger",
            BotRunOutcome::Lost(Some(HarmSource::Goal(goal))) => goal.name(),
            BotRunOutcome::Lost(_) => "hallway",
            _ => continue,
        };
        *causes.entry(cause).or_default() += 1;
    }
    let wins = Vec::from_iter(runs.iter().map(|run| &run.1).filter(|report| is_won(report)));
    let won = wins.len();
    let lost = causes.values().sum::<usize>();
    let stuck =
        Vec::from_iter(runs.iter().filter(|run| run.1.ending == BotRunOutcome::Stuck).map(|run| run.0));
    let exact_mean = |part: fn(&RunReport) -> f64| {
        wins.iter().fold(0.0, |sum, report| sum + part(report)) / won.max(1) as f64
    };
    let mean = |part| rounded(exact_mean(part), 1);
    let minutes = mean(|it| it.time.0 as f64 / 6e7);
    let beats = mean(|it| it.beats.0 as f64);
    let falls = mean(|it| it.falls.into());
    let fight_beats = mean(|it| it.fight_beats.0 as f64);
    let empty_share = rounded(exact_mean(|it| it.empty_beats.0 as f64 / it.beats.0.max(1) as f64), 3);
    let meals = mean(|it| it.meals.into());
    let bombs = mean(|it| it.bombs.into());
    let score = mean(|it| it.score as f64);
    let trinities = mean(|it| it.groove.trinities.into());
    let best_chain = mean(|it| it.groove.best_chain.into());
    let builds = BTreeSet::from_iter(wins.iter().map(|it| BTreeSet::from_iter(&it.charms))).len();

    if options.json {
        let mut summary = json!({
            "runs": options.runs, "won": won, "lost": lost, "stuck": stuck.len(), "causes": causes, "stuck_seeds": stuck,
            "minutes": minutes, "beats": beats, "falls": falls, "fight_beats": fight_beats, "empty_share": empty_share,
            "left": {"meals": meals, "bombs": bombs}, "builds": builds, "score": score, "best_chain": best_chain,
            "trinities": trinities, "accents": mean(|it| it.groove.accents.into()), "charms": charm_effects(runs, content),
        });
        if options.career {
            let entry = |run: &CareerRun| json!({"won": run.is_won, "unlocked": run.unlocked, "fairies": run.fairies, "feats": run.feats});
            summary["career"] = career.iter().map(entry).collect();
        }
        return say(summary);
    }
    for (number, CareerRun { is_won, fairies, unlocked, .. }) in (1..).zip(career) {
        let outcome = if *is_won { "won" } else { "lost" };
        say(format_args!("{number:4} {outcome:4} {fairies:3} fairies  {}", unlocked.join(", ")))?;
    }
    say(format_args!(
        "{}: won {won} of {}, lost {lost}, stuck {}",
        describe(options.world.params()),
        options.runs,
        stuck.len()
    ))?;
    say(format_args!("A win took {minutes} minutes, {beats} beats and {falls} falls, on average"))?;
    say(format_args!(
        "It had {fight_beats} beats of fighting, and spent {:.1}% in rooms already won",
        empty_share * 100.0
    ))?;
    say(format_args!("It scored {score}, with a best chain of {best_chain} and {trinities} Trinities"))?;
    say(format_args!("It left {meals} meals and {bombs} bombs. The wins had {builds} different builds"))?;
    for (cause, count) in &causes {
        say(format_args!("{count:6} lost to {cause}"))?;
    }
    for seed in stuck.iter().take(20) {
        say(format_args!("       stuck on seed {seed}"))?;
    }
    Ok(())
}

/// Returns for each charm the runs that took it, and by how many points it moved their rate of winning.
///
/// A longer run takes more charms. So a run that took one as its third is compared with all the runs that took a third.
fn charm_effects(runs: &[(u64, RunReport)], content: &Content) -> Map<String, Value> {
    let rate = |place: usize| {
        let reached = runs.iter().filter(|run| run.1.charms.len() > place);
        reached.clone().filter(|run| is_won(&run.1)).count() as f64 / reached.count() as f64
    };
    let usual = Vec::from_iter((0..runs.iter().map(|run| run.1.charms.len()).max().unwrap_or(0)).map(rate));
    let mut gains = BTreeMap::<&str, Vec<f64>>::new();
    for (_, report) in runs {
        for (&charm, usual) in report.charms.iter().zip(&usual) {
            gains.entry(&content.charm(charm).name).or_default().push(f64::from(is_won(report)) - usual);
        }
    }
    let effect = |(name, gains): (&str, Vec<f64>)| {
        let points = rounded(100.0 * gains.iter().sum::<f64>() / gains.len() as f64, 1);
        (name.to_owned(), json!({"runs": gains.len(), "points": points}))
    };
    gains.into_iter().map(effect).collect()
}

fn is_won(report: &RunReport) -> bool {
    report.ending == BotRunOutcome::Won
}

fn rounded(number: f64, places: i32) -> f64 {
    (number * 10_f64.powi(places)).round() / 10_f64.powi(places)
}
