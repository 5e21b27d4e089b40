//! A map and its tilesets, as Tiled's files.

use hecatia_sim::units::{Tile, TileSet};

use super::ground::GroundSet;
use super::things::{self, ThingSet};
use super::{TILE, xml};

/// The colour that the game shows around a room.
const BACKGROUND: &str = "#0d0a1a";

pub struct Map {
    pub(super) size: Tile,
    pub(super) properties: Vec<(String, String)>,
    pub(super) ground: GroundSet,
    pub(super) things: ThingSet,
    pub(super) layers: Vec<Layer>,
}

pub(super) enum Layer {
    /// The ids of its tiles, row by row.
    Ground(Vec<usize>),
    Objects(&'static str, Vec<Object>),
    /// An arena's phase, by its index, with its light. Only the first is shown.
    Phase(usize, u32, Vec<Layer>),
}

pub(super) enum Object {
    Thing(Tile, usize),
    /// A rectangle, with its type and its properties.
    Area(TileSet, &'static str, Vec<(&'static str, String)>),
    Track(Vec<Tile>),
}

/// The next id of a layer, and of an object.
struct Ids {
    layer: usize,
    object: usize,
}

impl Map {
    /// Returns the PNG of the tileset of ground.
    pub fn ground_sheet(&self) -> Vec<u8> {
        self.ground.sheet().to_png()
    }

    /// Returns the name and the text of each tileset. `sheet` is the name of the file that has [`Self::ground_sheet`].
    pub fn tilesets(&self, sheet: &str) -> Vec<(&'static str, String)> {
        let others = self.things.tilesets().map(|(name, all)| (name, things::to_xml(name, &all)));
        [("ground", self.ground.to_xml(sheet))].into_iter().chain(others).collect()
    }

    /// Returns the `.tmx` file, given the names of the files that have [`Self::tilesets`].
    pub fn to_xml(&self, files: &[String]) -> String {
        let counts = [self.ground.count()].into_iter().chain(self.things.tilesets().map(|it| it.1.len()));
        let mut tilesets = String::new();
        let mut first = 1;
        for (file, count) in files.iter().zip(counts) {
            tilesets += &format!(" <tileset firstgid=\"{first}\" source=\"{}\"/>\n", xml::escape(file));
            first += count;
        }
        let mut ids = Ids { layer: 1, object: 1 };
        let layers = String::from_iter(self.layers.iter().map(|layer| self.layer(layer, &mut ids)));
        format!(
            "{}<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{}\" height=\"{}\" \
             tilewidth=\"{TILE}\" tileheight=\"{TILE}\" infinite=\"0\" backgroundcolor=\"{BACKGROUND}\" nextlayerid=\"{}\" \
             nextobjectid=\"{}\">\n {}\n{tilesets}{layers}</map>\n",
            xml::HEADER,
            self.size.x,
            self.size.y,
            ids.layer,
            ids.object,
            xml::properties(&self.properties),
        )
    }

    fn layer(&self, layer: &Layer, ids: &mut Ids) -> String {
        let id = ids.layer;
        ids.layer += 1;
        match layer {
            Layer::Ground(tiles) => {
                let Tile { x: width, y: height } = self.size;
                let row = |row: &[usize]| Vec::from_iter(row.iter().map(|id| (id + 1).to_string())).join(",");
                let rows = Vec::from_iter(tiles.chunks(width as usize).map(row)).join(",\n");
                format!(
                    " <layer id=\"{id}\" name=\"ground\" width=\"{width}\" height=\"{height}\">\n  \
                     <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
                )
            }
            Layer::Objects(name, objects) => {
                let objects = String::from_iter(objects.iter().map(|object| self.object(object, ids)));
                format!(" <objectgroup id=\"{id}\" name=\"{name}\">\n{objects} </objectgroup>\n")
            }
            Layer::Phase(index, light, layers) => format!(
                " <group id=\"{id}\" name=\"phase {}\" visible=\"{}\">{}\n{} </group>\n",
                index + 1,
                u8::from(*index == 0),
                xml::properties(&[("light", format!("#ff{light:06x}"))]),
                String::from_iter(layers.iter().map(|layer| self.layer(layer, ids))),
            ),
        }
    }

    fn object(&self, object: &Object, ids: &mut Ids) -> String {
        let frame = |at: Tile, size: Tile| {
            format!("x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"", at.x, at.y, size.x, size.y)
        };
        let rest = match object {
            &Object::Thing(tile, id) => {
                let picture = &self.things.0[id].picture;
                let frame = frame((tile + Tile::new(0, 1)) * TILE, Tile::new(picture.width, picture.height));
                format!("gid=\"{}\" {frame}/>", 1 + self.ground.count() + self.things.place_of(id))
            }
            Object::Area(tiles, name, properties) => {
                let [first, last] = [tiles.iter().next(), tiles.iter().last()].map(Option::unwrap_or_default);
                let frame = frame(first * TILE, (last - first + Tile::new(1, 1)) * TILE);
                format!("name=\"{name}\" type=\"{name}\" {frame}>{}</object>", xml::properties(properties))
            }
            Object::Track(sites) => {
                let points = sites.iter().map(|site| format!("{},{}", site.x * TILE, site.y * TILE));
                let (points, half) = (Vec::from_iter(points).join(" "), TILE / 2);
                format!("type=\"track\" x=\"{half}\" y=\"{half}\"><polyline points=\"{points}\"/></object>")
            }
        };
        ids.object += 1;
        format!("  <object id=\"{}\" {rest}\n", ids.object - 1)
    }
}
