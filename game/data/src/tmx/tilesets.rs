//! What each tile of a map's tilesets stands for. Their pictures are never read.

use std::collections::BTreeMap;
use std::path::Path;

use hecatia_sim::parse::quoted;
use roxmltree::Node;

use super::xml::{self, XmlFile, children, number};
use crate::FileError;

const MOST_TILESETS: usize = 16;
/// The bits of a global id that flip or turn its tile.
pub const FLIPS: u32 = 0xf000_0000;

/// By the first global id of each.
pub struct Tilesets(BTreeMap<u32, Tileset>);

pub struct Tileset {
    name: String,
    /// How far its pictures are shifted to the right, in pixels.
    pub shift: f32,
    /// The point of a picture that an object's position is, in shares of its width and height.
    pub alignment: [f32; 2],
    tiles: BTreeMap<u32, Meaning>,
}

/// The name of a piece, and its options.
#[derive(Clone, Default)]
pub struct Meaning {
    pub name: String,
    pub options: BTreeMap<String, String>,
}

impl Meaning {
    /// Takes on the type and the properties of a tile or an object.
    pub fn with(mut self, node: Node) -> Self {
        const MOST_OPTIONS: usize = 16;
        if let Some(name) = xml::type_of(node) {
            self.name = xml::one_line(name);
        }
        for property in xml::properties(node).filter(|it| !it.value.is_empty()).take(MOST_OPTIONS) {
            self.options.insert(xml::one_line(property.name), property.value);
        }
        self
    }

    /// Returns it as a room file has it.
    pub fn words(&self) -> String {
        let options = self.options.iter().map(|(name, value)| format!("{name}={value}").replace(' ', "-"));
        Vec::from_iter([self.name.clone()].into_iter().chain(options)).join(" ")
    }
}

impl Tilesets {
    pub fn of(file: &XmlFile, map: Node) -> Result<Self, FileError> {
        let mut all = BTreeMap::new();
        for (index, node) in children(map, "tileset").enumerate() {
            if index == MOST_TILESETS {
                return Err(file.error(node, format_args!("a map has at most {MOST_TILESETS} tilesets")));
            }
            let tileset = match node.attribute("source") {
                None => Tileset::of(file, node)?,
                Some(source) => {
                    let path = file.path.parent().unwrap_or(Path::new("")).join(source.replace('\\', "/"));
                    Tileset::read(&path)
                        .map_err(|error| file.error(node, format_args!("its tileset {error}")))?
                }
            };
            all.insert(number(node, "firstgid").map_err(|cause| file.error(node, cause))?, tileset);
        }
        Ok(Self(all))
    }

    /// Returns the tileset of a global id, and what the tile stands for if it says.
    pub fn find(&self, gid: u32) -> Result<(&Tileset, Result<&Meaning, String>), String> {
        let gid = gid & !FLIPS;
        let (first, tileset) =
            self.0.range(..=gid).next_back().ok_or(format!("no tileset has tile {gid}"))?;
        let id = gid - first;
        let unnamed =
            || format!("tile {id} of the tileset {} has no type to say what it is", quoted(&tileset.name));
        Ok((tileset, tileset.tiles.get(&id).ok_or_else(unnamed)))
    }
}

impl Tileset {
    fn read(path: &Path) -> Result<Self, FileError> {
        let file = XmlFile::read(path)?;
        let document = file.parse("tileset")?;
        Self::of(&file, document.root_element())
    }

    fn of(file: &XmlFile, node: Node) -> Result<Self, FileError> {
        let mut tiles = BTreeMap::new();
        for tile in children(node, "tile").filter(|&tile| xml::type_of(tile).is_some()) {
            let id = number(tile, "id").map_err(|cause| file.error(tile, cause))?;
            tiles.insert(id, Meaning::default().with(tile));
        }
        let shift = children(node, "tileoffset").next().map_or(Ok(0.0), |offset| number(offset, "x"));
        let alignment =
            node.attribute("objectalignment").filter(|&it| it != "unspecified").unwrap_or("bottomleft");
        let share = |first: &str, last: &str| match () {
            () if alignment.contains(first) => 0.0,
            () if alignment.contains(last) => 1.0,
            () => 0.5,
        };
        Ok(Self {
            name: node.attribute("name").unwrap_or_default().to_owned(),
            shift: shift.map_err(|cause| file.error(node, cause))?,
            alignment: [share("left", "right"), share("top", "bottom")],
            tiles,
        })
    }
}
