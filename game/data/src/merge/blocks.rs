//! Merges the text files whose entries each begin with a keyword and a name, such as `prefab delivery`.

use std::collections::{BTreeMap, BTreeSet};

use hecatia_sim::parse::{quoted, unknown};

use super::{TextSpan, TracedText};
use crate::FileError;

/// Each keyword, and which word after it is the name. Entries are written in this order, since later kinds use earlier ones.
const KEYWORDS: [(&str, Option<usize>); 10] = [
    ("pattern", Some(1)),
    ("ambush", Some(1)),
    ("prefab", Some(0)),
    ("puzzle", Some(0)),
    ("speaker", Some(0)),
    // All the credits are one entry.
    ("credit", None),
    ("scene", Some(0)),
    ("remark", Some(0)),
    ("instrument", Some(0)),
    ("effect", Some(0)),
];
const REMOVE: &str = "remove";

/// A place in [`KEYWORDS`], and a name.
type Key<'a> = (usize, &'a str);

struct Block<'a> {
    key: Key<'a>,
    is_removal: bool,
    lines: Vec<TextSpan<'a>>,
}

pub fn merge(base: &TracedText, changes: &TracedText) -> Result<TracedText, FileError> {
    let (base_preamble, mut blocks) = split(base.whole());
    let (preamble, changed_blocks) = split(changes.whole());
    let places: BTreeMap<Key, usize> =
        blocks.iter().enumerate().map(|(place, block)| (block.key, place)).collect();
    let mut seen = BTreeSet::new();
    for change in changed_blocks {
        let (header, (kind, name)) = (change.lines[0], change.key);
        if !seen.insert(change.key) {
            return Err(header.error(format!("a second {} {}", KEYWORDS[kind].0, quoted(name))));
        }
        match places.get(&change.key) {
            Some(&place) => blocks[place] = change,
            None if change.is_removal => {
                let known = places.keys().filter(|key| key.0 == kind).map(|key| key.1);
                return Err(header.error(unknown("here to be removed", name, known)));
            }
            None => blocks.push(change),
        }
    }
    blocks.sort_by_key(|block| block.key.0);

    let mut merged = TracedText::default();
    // What a mod has before its first entry is kept, so that the parser reports any mistake in it.
    for line in
        base_preamble.into_iter().chain(preamble.into_iter().filter(|line| !line.text.starts_with("format ")))
    {
        merged.push("", line, "");
    }
    for block in blocks.iter().filter(|block| !block.is_removal) {
        merged.push_line("", block.lines[0]);
        for &line in &block.lines {
            merged.push("", line, "");
        }
    }
    Ok(merged)
}

/// Returns the lines before the first entry, and the entries.
fn split(file: TextSpan) -> (Vec<TextSpan>, Vec<Block>) {
    let mut preamble = Vec::new();
    let mut blocks: Vec<Block> = Vec::new();
    for text in file.text.lines() {
        let line = file.part(text);
        let header = header_of(text);
        let unnamed = header
            .filter(|(key, _)| key.1.is_empty())
            .and_then(|(key, _)| blocks.iter().rposition(|block| block.key == key));
        match (header, unnamed) {
            (_, Some(place)) => blocks[place].lines.push(line),
            (Some((key, is_removal)), None) => blocks.push(Block { key, is_removal, lines: vec![line] }),
            (None, None) => blocks.last_mut().map_or(&mut preamble, |block| &mut block.lines).push(line),
        }
    }
    (preamble, blocks)
}

/// Returns the entry that `line` begins, and whether it says `remove KEYWORD NAME`.
fn header_of(line: &str) -> Option<(Key<'_>, bool)> {
    let mut words = line.split_whitespace().peekable();
    let is_removal = words.next_if_eq(&REMOVE).is_some();
    let keyword = words.next()?;
    let kind = KEYWORDS.iter().position(|known| known.0 == keyword)?;
    let name = match KEYWORDS[kind].1 {
        None => "",
        Some(_) if is_removal => words.next()?,
        Some(place) => words.nth(place)?,
    };
    Some(((kind, name), is_removal))
}
