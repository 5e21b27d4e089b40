//! Reads saved results.

use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::Error;
use crate::report::{FORMAT, Report};

const LIMIT_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
struct Several {
    runs: Vec<Report>,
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
    if !(1..=FORMAT).any(|format| saved["format"] == format) {
        return Err(bad(&format_args!(
            "expected results in a format from 1 to {FORMAT}, but its format is {}",
            saved["format"]
        )));
    }
    // It is read again from the text, so that an error has its line.
    let runs = match saved.get("runs") {
        Some(_) => serde_json::from_str(&text).map(|Several { runs }| runs),
        None => serde_json::from_str(&text).map(|report| vec![report]),
    };
    Some(runs.map_err(|error| bad(&error))?)
        .filter(|runs| !runs.is_empty())
        .ok_or_else(|| bad(&"it holds no runs"))
}
