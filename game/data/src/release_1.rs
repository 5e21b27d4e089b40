//! The migration of format 1 mods, and the frozen content that they and format 1 saves were made for.
//!
//! The files in `release-1` never change, but to gain release 1's value of a rule that has moved out of the code.

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};

use crate::FileError;
use crate::merge::{INDEX, TracedText, elements, fields};
use crate::mod_folder::ModFolder;

static FROZEN: Dir = include_dir!("$CARGO_MANIFEST_DIR/release-1");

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
    let mut text = file.text().to_owned();
    if name == "content/cast.ron"
        && let Some((_, bodies)) = fields(file.whole())?.into_iter().find(|field| field.0 == "bodies")
    {
        for (body, label) in elements(bodies)?.into_iter().zip(["hell: ", "earth: ", "moon: "]).rev() {
            text.insert_str(body.offset(), label);
        }
    }
    Ok(TracedText::new(path, text))
}
