//! Merges the indexes of sprites. A sprite is cut from the last layer's picture that was drawn with it.

use std::collections::BTreeMap;

use super::ron::name_of;
use super::{TextSpan, TracedText, elements, fields};
use crate::FileError;

pub const INDEX: &str = "baked/index.ron";

/// One mod's part in the index.
pub struct ModSprites<'a> {
    /// The index that its pictures were drawn for.
    pub index: &'a TracedText,
    /// The game's index when the mod was made. An entry that differs from this one is the mod's own.
    pub original: &'a TracedText,
    /// By their paths under `assets`.
    pub pictures: &'a BTreeMap<String, Vec<u8>>,
}

/// `rename` gives the file name under which a layer's picture can be had. Layer 0 is the built-in files.
pub fn merge_sprites(
    built_in: &TracedText,
    layers: &[ModSprites],
    mut rename: impl FnMut(usize, &str) -> String,
) -> Result<TracedText, FileError> {
    let mut sprites: BTreeMap<_, _> =
        entries(built_in)?.into_iter().map(|(name, entry)| (name, (0, entry))).collect();
    for (number, layer) in (1..).zip(layers) {
        let original = entries(layer.original)?;
        for (name, entry) in entries(layer.index)? {
            let is_changed = original.get(name).is_none_or(|original| original.text != entry.text);
            if is_changed || layer.pictures.contains_key(&format!("baked/{}", picture_of(entry)?)) {
                sprites.insert(name, (number, entry));
            }
        }
    }
    let mut merged = TracedText::default();
    merged.push_line("[", built_in.whole());
    for (layer, entry) in sprites.into_values() {
        let picture = picture_of(entry)?;
        let renamed =
            entry.text.replacen(&format!("\"{picture}\""), &format!("\"{}\"", rename(layer, picture)), 1);
        merged.push_line(&(renamed + ","), entry);
    }
    merged.push_line("]", built_in.whole());
    Ok(merged)
}

fn entries(index: &TracedText) -> Result<BTreeMap<&str, TextSpan<'_>>, FileError> {
    let name = |entry| Ok((name_of(entry).ok_or_else(|| entry.error("this sprite has no `name`"))?, entry));
    elements(index.whole())?.into_iter().map(name).collect()
}

fn picture_of(entry: TextSpan<'_>) -> Result<&str, FileError> {
    let file = fields(entry)?.into_iter().find(|field| field.0 == "file");
    file.map(|field| field.1.text.trim_matches('"')).ok_or_else(|| entry.error("this sprite has no `file`"))
}
