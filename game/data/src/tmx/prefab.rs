//! Writes a map, or the rectangle that is marked on it, as a prefab or a puzzle.

use hecatia_sim::parse::quoted;
use hecatia_sim::units::{Body, Tile};
use hecatia_sim::world::PuzzleKind;

use super::drawing::{Area, Drawing};
use super::{Map, xml};
use crate::FileError;
use crate::merge::TracedText;

/// The letter of each piece that any prefab can have.
const SCENERY: [(&str, char); 12] = [
    ("floor", '.'),
    ("wall", '#'),
    ("mosaic", ':'),
    ("grass", '"'),
    ("lava", '~'),
    ("water", '='),
    ("hole", 'O'),
    ("column", 'I'),
    ("brazier", 'B'),
    ("statue", 'S'),
    ("urn", 'U'),
    ("stone", '*'),
];
const WORKS: [(&str, char); 14] = [
    ("plate hell", '1'),
    ("plate earth", '2'),
    ("plate moon", '3'),
    ("plate any", '0'),
    ("hold p", 'p'),
    ("hold q", 'q'),
    ("hold r", 'r'),
    ("gate p", 'P'),
    ("gate q", 'Q'),
    ("gate r", 'R'),
    ("shackle", '&'),
    ("bell hell", 'H'),
    ("bell earth", 'E'),
    ("bell moon", 'M'),
];

/// Returns the file that it belongs in, and its entry there.
pub fn text(map: &Map, stem: &str) -> Result<(String, TracedText), FileError> {
    let drawing = Drawing::of(map, map.root)?;
    if let Some(second) = drawing.areas.get(1) {
        return Err(second.origin.error("a map has one prefab or puzzle"));
    }
    let area = drawing.areas.first();
    let first = area.map_or(Tile::default(), |area| area.first);
    let size = area.map_or(drawing.size, |area| area.last - first + Tile::new(1, 1));
    let origin = area.map_or(map.origin(map.root, "the map"), |area| area.origin.clone());
    let puzzle = area.filter(|area| xml::type_of(area.node) == Some("puzzle"));
    let mut room_type = xml::property(map.root, "type");

    let mut rows = vec![vec!['#'; size.x.max(0) as usize]; size.y.max(0) as usize];
    let mut taken = Vec::new();
    let mut marks = Vec::from_iter(&drawing.marks);
    marks.sort_by_key(|mark| mark.is_an_object);
    for mark in marks {
        let Tile { x, y } = mark.tile - first;
        let name = Vec::from_iter(mark.words.split_whitespace().filter(|word| !word.contains('='))).join(" ");
        // The bodies are there so that it can be played by itself.
        let is_a_body = Body::ALL.iter().any(|body| body.name() == name);
        if is_a_body || !(0..size.x).contains(&x) || !(0..size.y).contains(&y) {
            continue;
        }
        let letters = letters_of(&name, puzzle.is_some(), &mut room_type);
        for (x, letter) in (x as usize..).zip(letters.map_err(|cause| mark.origin.error(cause))?) {
            let cell = rows[y as usize].get_mut(x).filter(|_| !taken.contains(&(x, y)));
            *cell.ok_or_else(|| mark.origin.error("it needs its tiles to itself, inside the prefab"))? =
                letter;
            taken.extend(mark.is_an_object.then_some((x, y)));
        }
    }

    let name = Vec::from_iter(stem.split_whitespace()).join("-");
    let (file, header) = match puzzle {
        Some(area) => {
            let grade = xml::property(area.node, "grade").unwrap_or("1".to_owned());
            ("content/puzzles.txt", format!("puzzle {name} for {} grade {grade}", puzzle_kind(area)))
        }
        None => {
            ("content/prefabs.txt", format!("prefab {name} for {}", room_type.as_deref().unwrap_or("any")))
        }
    };
    let mut text = TracedText::default();
    for line in [header].into_iter().chain(rows.iter().map(String::from_iter)) {
        text.push_from(&line, &origin);
    }
    Ok((file.to_owned(), text))
}

pub fn puzzle_kind(area: &Area) -> String {
    xml::property(area.node, "kind").unwrap_or(PuzzleKind::default().name().to_owned())
}

/// Furniture gives the prefab its type, if it has none.
fn letters_of(name: &str, is_a_puzzle: bool, room_type: &mut Option<String>) -> Result<Vec<char>, String> {
    let mut known = SCENERY.iter().chain(WORKS.iter().filter(|_| is_a_puzzle));
    if let Some(&(_, letter)) = known.find(|it| it.0 == name) {
        return Ok(vec![letter]);
    }
    match name.split(' ').collect::<Vec<_>>()[..] {
        ["furniture", kind, letter @ ("a" | "b" | "c" | "d" | "e" | "f")] if !is_a_puzzle => {
            let own = room_type.get_or_insert_with(|| kind.to_owned());
            if own != kind {
                return Err(format!("all of this prefab's furniture must be of its type, {}", quoted(own)));
            }
            Ok(letter.chars().chain(matches!(letter, "c" | "d").then_some('-')).collect())
        }
        _ => Err(format!("a {} cannot have {}", if is_a_puzzle { "puzzle" } else { "prefab" }, quoted(name))),
    }
}
