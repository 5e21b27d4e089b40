//! Tells a change since a saved run from noise.

use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::Error;
use crate::report::{FORMAT, Report, Times};
use crate::table::{figure, table};

/// Runs of one program differ by this share from their layout in memory alone.
const LEAST_CHANGE: f64 = 0.1;
const LIMIT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CueVerdict {
    Faster,
    Slower,
    Noise,
}

#[derive(Serialize)]
pub struct Change {
    scene: String,
    /// Missing when the saved run has nothing to set beside this one; `unlike` then says why.
    cpu_ms: Option<Difference>,
    frame_ms: Option<Difference>,
    unlike: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
struct Difference {
    before: f64,
    after: f64,
    verdict: CueVerdict,
}

/// Reads what `--save` or `--json` wrote, for one scene or for several.
pub fn load(path: &Path) -> Result<Vec<Report>, Error> {
    let bad = |cause: &dyn std::fmt::Display| Error::file(path, cause);
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LIMIT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| bad(&error))?;
    if bytes.len() as u64 > LIMIT_BYTES {
        return Err(bad(&"it is over the limit of 1 MiB for saved results"));
    }
    // PowerShell's `>` writes UTF-16.
    let text = hecatia_text::decode(&bytes).map_err(|error| bad(&error))?;
    let saved: Value = serde_json::from_str(&text).map_err(|error| bad(&error))?;
    if saved["format"] != FORMAT {
        return Err(bad(&format_args!(
            "expected results in format {FORMAT}, but its format is {}",
            saved["format"]
        )));
    }
    let runs = saved.get("runs").cloned().unwrap_or_else(|| Value::Array(vec![saved]));
    serde_json::from_value(runs).map_err(|error| bad(&error))
}

pub fn change(saved: &[Report], after: &Report) -> Change {
    let before = saved
        .iter()
        .find(|before| before.scene == after.scene)
        .ok_or("not in the saved run".to_owned())
        .and_then(|before| {
            if before.count != after.count {
                Err(format!("saved with a count of {}", before.count))
            } else if (&before.adapter, &before.backend, before.window)
                != (&after.adapter, &after.backend, after.window)
            {
                let place = if before.window { "in a window" } else { "offscreen" };
                Err(format!("saved on {} ({}), {place}", before.adapter, before.backend))
            } else {
                Ok(before)
            }
        });
    let difference = |of: fn(&Report) -> Times| {
        before.as_ref().ok().map(|before| Difference {
            before: of(before).p50,
            after: of(after).p50,
            verdict: judge(of(before), of(after)),
        })
    };
    Change {
        scene: after.scene.clone(),
        cpu_ms: difference(|report| report.cpu_ms),
        frame_ms: difference(|report| report.frame_ms),
        unlike: before.err(),
    }
}

/// Reports a change only if every stretch of one run beats every stretch of the other, and the medians are well apart.
fn judge(before: Times, after: Times) -> CueVerdict {
    let beats = |fast: Times, slow: Times| {
        fast.spread[1] < slow.spread[0] && fast.p50 * (1.0 + LEAST_CHANGE) < slow.p50
    };
    match (beats(after, before), beats(before, after)) {
        (true, _) => CueVerdict::Faster,
        (_, true) => CueVerdict::Slower,
        _ => CueVerdict::Noise,
    }
}

pub fn describe(changes: &[Change]) -> String {
    let row = |change: &Change| {
        let cell = |difference: Option<Difference>| match difference {
            Some(Difference { before, after, verdict }) => {
                let percent = (after / before - 1.0) * 100.0;
                format!("{} → {} ({percent:+.0}%, {verdict:?})", figure(before), figure(after)).to_lowercase()
            }
            None => change.unlike.clone().unwrap_or_default(),
        };
        vec![change.scene.clone(), cell(change.cpu_ms), cell(change.frame_ms)]
    };
    table(&["since the saved run", "CPU p50", "frame p50"], changes.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_must_be_both_steady_and_large() {
        let times = |low, p50, high| Times { p50, spread: [low, high], ..Times::default() };
        let before = times(0.98, 1.0, 1.02);
        assert_eq!(judge(before, times(1.2, 1.3, 1.4)), CueVerdict::Slower);
        assert_eq!(judge(before, times(0.6, 0.7, 0.8)), CueVerdict::Faster);
        assert_eq!(judge(before, times(1.0, 1.5, 2.0)), CueVerdict::Noise, "large but unsteady");
        assert_eq!(judge(before, times(1.04, 1.05, 1.06)), CueVerdict::Noise, "steady but small");
    }
}
