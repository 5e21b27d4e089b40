//! Writes a map as the phases of an arena, in the form of a mod's `arenas.ron`.

use hecatia_sim::parse::quoted;
use hecatia_sim::units::Tile;
use hecatia_sim::world::Arena;
use roxmltree::Node;

use super::drawing::{Drawing, Mark};
use super::{Map, xml};
use crate::FileError;
use crate::merge::TracedText;

/// Yields the groups that have a `light`, from the lowest up. They count when hidden, since only one can be seen.
pub fn phases<'a>(map: &Map<'a>) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
    xml::children(map.root, "group").filter(|&group| xml::property(group, "light").is_some())
}

pub fn text(map: &Map, name: &str) -> Result<TracedText, FileError> {
    if !(1..=Arena::MOST_PHASES).contains(&phases(map).count()) {
        let cause = format!("an arena has from 1 to {} groups that have a `light`", Arena::MOST_PHASES);
        return Err(map.file.error(map.root, cause));
    }
    let whole = map.origin(map.root, format_args!("the arena {}", quoted(name)));
    let mut text = TracedText::default();
    text.push_from(&format!("(format: 2, arenas: [(name: {name:?}, phases: ["), &whole);
    for group in phases(map) {
        let origin =
            map.origin(group, format_args!("layer {}", quoted(group.attribute("name").unwrap_or_default())));
        let light =
            xml::property(group, "light").and_then(|it| u32::from_str_radix(it.strip_prefix('#')?, 16).ok());
        let light = light.ok_or_else(|| origin.error("its `light` is not a colour"))? & 0xff_ffff;
        let mut drawing = Drawing::of(map, group)?;
        drawing.marks.sort_by_key(|mark| mark.is_an_object);
        let mut rows = vec![vec!['#'; drawing.size.x as usize]; drawing.size.y as usize];
        for mark @ Mark { tile: Tile { x, y }, .. } in &drawing.marks {
            rows[*y as usize][*x as usize] = letter_of(mark)?;
        }
        let rows = Vec::from_iter(rows.iter().map(String::from_iter));
        text.push_from(&format!("(light: {light}, rows: {rows:?}),"), &origin);
    }
    text.push_from("])])", &whole);
    Ok(text)
}

fn letter_of(mark: &Mark) -> Result<char, FileError> {
    match mark.words.split_whitespace().collect::<Vec<_>>()[..] {
        ["floor"] => Ok('.'),
        ["wall"] => Ok('#'),
        ["letter", letter] if let Ok(letter) = letter.parse() => Ok(letter),
        _ => Err(mark.origin.error(format_args!("an arena cannot have {}", quoted(&mark.words)))),
    }
}
