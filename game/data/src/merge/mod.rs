//! Merges a mod's changes into a file, as text. The parsers then read one whole file, and a save can keep it.

mod blocks;
mod ron;
mod sprites;
mod traced;

pub use self::ron::{elements, fields};
pub use sprites::{INDEX, ModSprites, merge_sprites};
pub use traced::{Origin, TextSpan, TracedText};

use crate::FileError;

/// Returns `base` with the entries of `changes` added, changed or removed by name. `name` is their path under `assets`.
pub fn merge(name: &str, base: &TracedText, changes: &TracedText) -> Result<TracedText, FileError> {
    if name.ends_with(".ron") { ron::merge(base, changes) } else { blocks::merge(base, changes) }
}
