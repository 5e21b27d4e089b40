//! Sets two runs side by side, and says whether the later has got worse.

mod measures;
mod saved;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Error;
use crate::report::Report;
use crate::table::{adapter_of, table};
use measures::{MEASURES, Measure, Unit, Verdict};
pub use saved::load;

const USUAL_THRESHOLD_PERCENT: f64 = 50.0;

pub struct Comparison {
    pub changes: Vec<Change>,
    /// Who made each of the two runs.
    heading: String,
    percent: f64,
}

#[derive(Serialize)]
pub struct Change {
    scene: String,
    /// By [`Measure::key`]. One that either run lacks is `None`.
    #[serde(flatten)]
    differences: BTreeMap<&'static str, Option<Difference>>,
    /// Why the two runs are only shown, and not judged.
    unlike: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
struct Difference {
    before: f64,
    after: f64,
    verdict: Option<Verdict>,
    past_threshold: bool,
}

impl Comparison {
    /// `percent` is the threshold, if the user gave one.
    pub fn new(saved: &[Report], runs: &[Report], percent: Option<f64>) -> Self {
        let line = |(name, runs): (&str, &[Report])| {
            runs.first().map(|run| format!("{name}: {}\n        {}\n", run.origin, adapter_of(run)))
        };
        Self {
            changes: runs.iter().map(|run| Change::new(saved, run, percent)).collect(),
            heading: [("before", saved), (" after", runs)].into_iter().filter_map(line).collect(),
            percent: percent.unwrap_or(USUAL_THRESHOLD_PERCENT),
        }
    }

    pub fn describe(&self) -> String {
        let mut rows = Vec::new();
        for change in &self.changes {
            let first = rows.len();
            for (measure, Difference { before, after, verdict, past_threshold }) in change.measured() {
                let percent = if before == after { 0.0 } else { (after / before - 1.0) * 100.0 };
                let verdict =
                    verdict.map(|verdict| format!("{verdict:?}").to_lowercase()).unwrap_or_default();
                rows.push(vec![
                    if rows.len() == first { change.scene.clone() } else { String::new() },
                    measure.title.to_owned(),
                    measure.unit.show(before),
                    measure.unit.show(after),
                    format!("{percent:+.0}%"),
                    if past_threshold { verdict.to_uppercase() } else { verdict },
                ]);
            }
        }
        let notes = self.changes.iter().filter_map(|change| {
            Some(format!("\n{} is not judged: {}", change.scene, change.unlike.as_ref()?))
        });
        format!(
            "{}\n{}{}",
            self.heading,
            table(&["scene", "measure", "before", "after", "change", "verdict"], rows),
            notes.collect::<String>()
        )
    }

    /// Fails if anything has got worse by more than the threshold.
    pub fn check(&self) -> Result<(), Error> {
        let mut worse = Vec::new();
        for change in &self.changes {
            let failed = change.measured().filter(|(_, difference)| difference.past_threshold);
            worse.extend(failed.map(|(measure, _)| format!("{}: {}", change.scene, measure.title)));
        }
        if worse.is_empty() {
            Ok(())
        } else {
            Err(Error::Worse { percent: self.percent, what: worse.join("; ") })
        }
    }
}

impl Change {
    fn new(saved: &[Report], after: &Report, percent: Option<f64>) -> Self {
        let before = saved.iter().find(|before| before.scene == after.scene);
        let unlike = before.map_or(Some("not in the saved run".to_owned()), |before| unlike(before, after));
        let difference = |measure: &Measure| {
            let before = before?;
            let [old, new] = [(measure.read)(before)?, (measure.read)(after)?];
            let can_judge = unlike.is_none()
                && match measure.unit {
                    Unit::Count => true,
                    // Two searches end at different counts, so only the counts say anything.
                    _ if before.counts_at_60fps.is_some() => false,
                    // It is a mean over whichever frames were run.
                    Unit::BytesAFrame => before.frames == after.frames,
                    _ => true,
                };
            let threshold = percent.unwrap_or(USUAL_THRESHOLD_PERCENT) / 100.0;
            let verdict = can_judge.then(|| measure.unit.judge(old, new, threshold));
            // A run that does not name its processor may be from any, so it fails nothing unless the user says so.
            let can_fail = percent.is_some() || before.origin.is_known() && after.origin.is_known();
            let past_threshold = can_fail
                && matches!(verdict, Some(Verdict::Slower | Verdict::Larger))
                && measure.unit.is_too_far(old.value, new.value, threshold);
            Some(Difference { before: old.value, after: new.value, verdict, past_threshold })
        };
        let differences = MEASURES.iter().map(|measure| (measure.key, difference(measure))).collect();
        Self { scene: after.scene.clone(), differences, unlike }
    }

    fn measured(&self) -> impl Iterator<Item = (&Measure, Difference)> {
        MEASURES.iter().filter_map(|measure| Some((measure, self.differences[measure.key]?)))
    }
}

fn unlike(before: &Report, after: &Report) -> Option<String> {
    let [old, new] = [&before.origin, &after.origin];
    let are_known = old.is_known() && new.is_known();
    Some(match (before.counts_at_60fps, after.counts_at_60fps) {
        (Some(_), None) => "saved as a search for 60 frames a second".to_owned(),
        (None, _) if before.count != after.count || after.counts_at_60fps.is_some() => {
            format!("saved with a count of {}", before.count)
        }
        _ if (&before.adapter, &before.backend, before.window)
            != (&after.adapter, &after.backend, after.window) =>
        {
            let place = if before.window { "in a window" } else { "offscreen" };
            format!("saved on {} ({}), {place}", before.adapter, before.backend)
        }
        _ if are_known && old.processor != new.processor => format!("saved on {}", old.processor),
        _ if are_known && old.profile != new.profile => {
            format!("saved from another profile: {}", old.profile)
        }
        _ if before.threads != after.threads => {
            before.threads.map_or("saved without --threads".to_owned(), |threads| {
                format!("saved with --threads {threads}")
            })
        }
        _ => return None,
    })
}
