//! Runs the scenes that were asked for, and gives the results in the forms asked for.

use std::time::Instant;

use clap::ValueEnum;
use serde_json::json;

use crate::chart::Chart;
use crate::compare::Comparison;
use crate::options::Options;
use crate::process::{Progress, json_of, this_program};
use crate::report::{FORMAT, Report};
use crate::scenes::Kind;
use crate::{Error, compare, measure, say, table, write};

pub fn run(options: &Options, began: Instant) -> Result<(), Error> {
    let saved = options.compare.first().map(|path| compare::load(path)).transpose()?;
    if let (Some(saved), Some(later)) = (&saved, options.compare.get(1)) {
        return compare_files(saved, compare::load(later)?, options);
    }
    // With no scene named, there is still one that can be watched, searched or spread over threads.
    let wants_one = options.is_interactive() || options.find_60fps || options.threads.is_some();
    let only = options.scene.or(wants_one.then_some(Kind::Sprites));
    let reports = match only {
        Some(kind) if options.rounds() == 1 => {
            vec![Report { threads: options.threads, ..measure::measure(kind, options, began)? }]
        }
        Some(kind) => in_turns(&[kind], options)?,
        None => in_turns(Kind::value_variants(), options)?,
    };

    let mut json = match (only, &reports[..]) {
        (Some(_), [report]) => json!(report),
        _ => json!({"format": FORMAT, "runs": reports}),
    };
    let to_save = format!("{json:#}\n");
    let mut text = table::describe(&reports);
    if let Some(report) = reports.first().filter(|_| options.find_60fps) {
        text += &format!("\n\nThe most at 60 frames a second: {}", table::grouped(report.count));
    }
    if let Some((threads, times)) = options.threads.zip(reports.first().and_then(|report| report.batch_ms)) {
        text += &format!(
            "\n\nFill, sort and upload with --threads {threads}: {} ms by the clock, at the median",
            table::figure(times.p50)
        );
    }
    let comparison = saved.map(|saved| Comparison::new(&saved, &reports, options.threshold));
    if let Some(comparison) = &comparison {
        text += &format!("\n\n{}", comparison.describe());
        json["changes"] = json!(comparison.changes);
    }
    // Printed first, so that a file that cannot be written loses nothing.
    say(if options.output.json { json.to_string() } else { text })?;
    if let Some(path) = &options.save {
        write(path, &to_save)?;
    }
    if let Some(path) = &options.output.chart {
        write(path, chart(&reports))?;
    }
    comparison.as_ref().map_or(Ok(()), Comparison::check)
}

fn compare_files(saved: &[Report], mut later: Vec<Report>, options: &Options) -> Result<(), Error> {
    if let Some(name) = options.scene.map(Kind::name) {
        later.retain(|report| report.scene == name);
        if later.is_empty() {
            return Err(Error::file(&options.compare[1], format_args!("it has no run of {name}")));
        }
    }
    let comparison = Comparison::new(saved, &later, options.threshold);
    if options.output.json {
        say(json!({"format": FORMAT, "changes": comparison.changes}))?;
    } else {
        say(comparison.describe())?;
    }
    comparison.check()
}

/// Scenes take turns, so that a slow minute on the machine falls on them all alike.
fn in_turns(kinds: &[Kind], options: &Options) -> Result<Vec<Report>, Error> {
    let progress = Progress::new(kinds.len() * options.rounds());
    let mut rounds = vec![Vec::new(); kinds.len()];
    for _ in 0..options.rounds() {
        for (&kind, rounds) in kinds.iter().zip(&mut rounds) {
            progress.step(kind.name());
            rounds.push(json_of(this_program()?.args(options.for_one_round(kind)))?.0);
        }
    }
    Ok(rounds.into_iter().filter_map(Report::of_rounds).collect())
}

fn chart(reports: &[Report]) -> String {
    let bars = |report: &Report| {
        (
            format!("{} × {}", report.scene, table::grouped(report.count)),
            vec![report.cpu_ms.p50, report.frame_ms.p50],
        )
    };
    Chart {
        title: "Median milliseconds a frame (logarithmic; shorter is better)",
        subtitle: &reports.first().map(table::adapter_of).unwrap_or_default(),
        series: &["CPU", "whole frame"],
        groups: reports.iter().map(bars).collect(),
    }
    .to_svg()
}
