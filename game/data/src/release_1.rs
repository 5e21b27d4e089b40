//! The migration of format 1 mods, and the frozen content that they and format 1 saves were made for.
//!
//! The files in `release-1` never change, but to gain release 1's value of a rule that has moved out of the code.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use include_dir::{Dir, DirEntry, include_dir};

use crate::FileError;
use crate::merge::{INDEX, TextSpan, TracedText, elements, fields};
use crate::mod_folder::ModFolder;

static FROZEN: Dir = include_dir!("$CARGO_MANIFEST_DIR/release-1");

/// Each flag of a shot in format 1, the field that it became, and that field's values for false and true.
const SHOT_FLAGS: [(&str, &str, [&str; 2]); 3] = [
    ("half_beat", "timing", ["OnBeat", "HalfBeat"]),
    ("spreads", "spread", ["Single", "Fan"]),
    ("pierces", "on_hit", ["Stop", "Pierce"]),
];

/// Returns release 1's version of the file that has this path under `assets`.
pub fn text(name: &str) -> Option<TracedText> {
    Some(TracedText::new(&format!("release 1's {name}"), FROZEN.get_file(name)?.contents_utf8()?.to_owned()))
}

/// Returns release 1's rules, story and rooms, in today's format.
pub fn rule_files() -> Result<BTreeMap<String, TracedText>, FileError> {
    let files = FROZEN.dirs().flat_map(Dir::entries).filter_map(DirEntry::as_file);
    let names = files.map(|file| file.path().to_string_lossy().into_owned()).filter(|name| name != INDEX);
    let texts = names.filter_map(|name| Some((text(&name)?, name)));
    texts
        .map(|(text, name)| Ok((name.clone(), migrate(&name, &text, &format!("release 1's {name}"))?)))
        .collect()
}

/// Whether `folder` takes the place of some of release 1's rules, and so needs the rest of them under it.
pub fn is_needed_by(folder: &ModFolder) -> bool {
    folder.texts.iter().any(|(name, file)| {
        FROZEN.contains(name) && name != INDEX && file.format.unwrap_or(folder.format) == 1
    })
}

/// Rewrites a whole file of format 1 as format 2 has it. Every line keeps its number.
pub fn migrate(name: &str, file: &TracedText, path: &str) -> Result<TracedText, FileError> {
    let mut edits = if name == "content/cast.ron" { cast_edits(file)? } else { Vec::new() };
    edits.sort_by_key(|(range, _)| Reverse(range.start));
    let mut text = file.text().to_owned();
    for (range, new) in edits {
        text.replace_range(range, new);
    }
    Ok(TracedText::new(path, text))
}

/// Names the three bodies, and turns the flags of their shots into choices.
fn cast_edits(file: &TracedText) -> Result<Vec<(Range<usize>, &'static str)>, FileError> {
    let mut edits = Vec::new();
    let Some(bodies) = field(file.whole(), "bodies")? else { return Ok(edits) };
    for (body, label) in elements(bodies)?.into_iter().zip(["hell: ", "earth: ", "moon: "]) {
        edits.push((body.offset()..body.offset(), label));
        let Some(shot) = field(body, "shot")? else { continue };
        for (flag, choice, [when_off, when_on]) in SHOT_FLAGS {
            let Some(value) = field(shot, flag)? else { continue };
            let is_on: bool = value.text.parse().map_err(|_| value.error("expected `true` or `false`"))?;
            let key = file.text()[..value.offset()].rfind(flag).unwrap_or_default();
            edits.push((key..key + flag.len(), choice));
            edits.push((
                value.offset()..value.offset() + value.text.len(),
                if is_on { when_on } else { when_off },
            ));
        }
    }
    Ok(edits)
}

fn field<'a>(parent: TextSpan<'a>, name: &str) -> Result<Option<TextSpan<'a>>, FileError> {
    Ok(fields(parent)?.into_iter().find(|field| field.0 == name).map(|field| field.1))
}
