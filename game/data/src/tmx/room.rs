//! Writes a map as a room file.

use hecatia_sim::parse::{quoted, unknown};
use hecatia_sim::units::{Body, Tile};

use super::drawing::Drawing;
use super::{Map, xml};
use crate::FileError;
use crate::merge::TracedText;

const PROPERTIES: [&str; 11] = [
    "skin",
    "type",
    "goal",
    "brood",
    "dark",
    "teach",
    "stones-at-once",
    "facade-up",
    "facade-down",
    "facade-left",
    "facade-right",
];

pub fn text(map: &Map) -> Result<TracedText, FileError> {
    if super::arena::phases(map).next().is_some() {
        return Err(map
            .file
            .error(map.root, "it has phases, so it is an arena; put it in a mod's `arenas` folder"));
    }
    let drawing = Drawing::of(map, map.root)?;
    let mut text = TracedText::default();
    for property in xml::properties(map.root) {
        let origin = map.origin(property.node, format_args!("the map's property {}", quoted(property.name)));
        for line in lines_of(property.name, &property.value).map_err(|cause| origin.error(cause))? {
            text.push_from(&line, &origin);
        }
    }
    // A tile that nothing is painted on is wall.
    for _ in 0..drawing.size.y {
        text.push_from(&"#".repeat(drawing.size.x as usize), &map.origin(map.root, "the map"));
    }
    for area in drawing.areas.iter().filter(|area| xml::type_of(area.node) == Some("puzzle")) {
        let kind = super::prefab::puzzle_kind(area);
        text.push_from(&format!("puzzle {kind} {} {}", place(area.first), place(area.last)), &area.origin);
    }
    for mark in &drawing.marks {
        text.push_from(&format!("at {} {}", place(mark.tile), mark.words), &mark.origin);
    }
    let is_missing =
        |body: &Body| drawing.marks.iter().all(|it| it.words.split(' ').next() != Some(body.name()));
    match Body::ALL.into_iter().find(is_missing) {
        Some(body) => {
            Err(map.file.error(map.root, format_args!("no layer that is shown has {body:?} on it")))
        }
        None => Ok(text),
    }
}

fn lines_of(name: &str, value: &str) -> Result<Vec<String>, String> {
    Ok(match (name, value) {
        _ if !PROPERTIES.contains(&name) => return Err(unknown("a property of a room", name, PROPERTIES)),
        ("brood", "") => vec!["barren".to_owned()],
        (_, "") | ("dark", "false") => Vec::new(),
        ("dark", "true") => vec!["dark".to_owned()],
        ("dark", _) => return Err(format!("{} is not true or false", quoted(value))),
        ("teach", _) => value.split(' ').map(|step| format!("teach {step}")).collect(),
        _ => vec![format!("{} {value}", name.replace("facade-", "facade "))],
    })
}

fn place(tile: Tile) -> String {
    format!("{},{}", tile.x + 1, tile.y + 1)
}
