//! The tilesets of things, which are placed as objects. Each has a picture of its own size, kept in its tileset's file.

use base64::Engine;
use hecatia_sim::units::Tile;

use super::{FOCUS, Picture, TILE, xml};

/// Anything fainter is left off the edge of a picture, so that a glow does not make an object hard to click beside.
const FAINT: u8 = 12;

#[derive(PartialEq)]
pub struct Thing {
    name: String,
    options: Vec<(&'static str, String)>,
    pub picture: Picture,
}

#[derive(Default)]
pub struct ThingSet(pub Vec<Thing>);

impl ThingSet {
    /// Adds a thing that stands on the [`FOCUS`] of `view`, unless it is there already, and returns its id.
    pub fn add(&mut self, name: String, options: Vec<(&'static str, String)>, view: &Picture) -> usize {
        let thing = Thing { name, options, picture: trimmed(view) };
        self.0.iter().position(|it| *it == thing).unwrap_or_else(|| {
            self.0.push(thing);
            self.0.len() - 1
        })
    }

    /// Yields the name and the things of each tileset. Tiled gives every tile the space of the largest in its tileset.
    pub fn tilesets(&self) -> impl Iterator<Item = (&'static str, Vec<&Thing>)> {
        let members = |name: &str| Vec::from_iter(self.0.iter().filter(|it| it.tileset() == name));
        ["things", "foes", "hazards"]
            .into_iter()
            .map(move |name| (name, members(name)))
            .filter(|it| !it.1.is_empty())
    }

    /// Returns the place of the thing that has `id`, counting through all the tilesets.
    pub fn place_of(&self, id: usize) -> usize {
        self.tilesets().flat_map(|it| it.1).take_while(|&it| !std::ptr::eq(it, &self.0[id])).count()
    }
}

impl Thing {
    fn tileset(&self) -> &'static str {
        match self.name.split(' ').next() {
            Some("foe") => "foes",
            Some("hazard") => "hazards",
            _ => "things",
        }
    }
}

/// Returns a `.tsx` file. Its offset puts an object's position on a corner of the grid, where Tiled snaps it.
pub fn to_xml(name: &str, things: &[&Thing]) -> String {
    let most = |side: fn(&Picture) -> i32| things.iter().map(|it| side(&it.picture)).max().unwrap_or(TILE);
    let mut text = format!(
        "{}<tileset version=\"1.8\" name=\"{name}\" tilewidth=\"{}\" tileheight=\"{}\" tilecount=\"{}\" columns=\"0\" \
         objectalignment=\"bottom\">\n <tileoffset x=\"{}\" y=\"{TILE}\"/>\n",
        xml::HEADER,
        most(|it| it.width),
        most(|it| it.height),
        things.len(),
        TILE / 2,
    );
    for (id, Thing { name, options, picture }) in things.iter().enumerate() {
        text += &format!(
            " <tile id=\"{id}\" type=\"{}\">{}\n  <image format=\"png\" width=\"{}\" height=\"{}\">\
             <data encoding=\"base64\">{}</data></image>\n </tile>\n",
            xml::escape(name),
            xml::properties(options),
            picture.width,
            picture.height,
            base64::prelude::BASE64_STANDARD.encode(picture.to_png()),
        );
    }
    text + "</tileset>\n"
}

/// Keeps the thing's tile in the middle, with one row of tiles under it for a shadow or a doorpost.
fn trimmed(view: &Picture) -> Picture {
    let foot = (FOCUS + Tile::new(0, 2)) * TILE + Tile::new(TILE / 2, 0);
    let mut reach = Tile::new(TILE / 2, 2 * TILE);
    for (y, row) in (0..).zip(view.pixels.chunks(view.width as usize)) {
        let is_seen = |pixel: &[u8; 4]| pixel[3] > FAINT;
        if let Some(first) = row.iter().position(is_seen) {
            let end = row.iter().rposition(is_seen).unwrap_or(first) + 1;
            reach.x = reach.x.max(foot.x - first as i32).max(end as i32 - foot.x);
            reach.y = reach.y.max(foot.y - y);
        }
    }
    Picture::from_fn(2 * reach.x, reach.y, |x, y| view.pixel(foot.x - reach.x + x, foot.y - reach.y + y))
}
