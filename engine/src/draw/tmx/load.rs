//! Turns a parsed map into layers that are ready to draw.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::{BVec2, IVec2, Vec2, ivec2, uvec2, vec2};
use roxmltree::Node;
use tiled::{DrawOrder, LayerType};

use super::cells::{Cell, Cells};
use super::files::{Files, Source, tidy};
use super::grid::Grid;
use super::layer::Content;
use super::properties::color;
use super::props::{Prop, Props};
use super::tilesets::{Pictures, Tilesets};
use super::{Layer, Object, Properties, Shared, TiledMap, decode};
use crate::Error;
use crate::draw::{Atlas, Color, Rect};

/// An infinite map grows by this many cells at a time.
const TILED_CHUNK: i32 = 16;

pub(super) fn map(atlas: &mut Atlas, path: &Path, files: &Files) -> Result<TiledMap, Error> {
    let mut pictures = Pictures { atlas, files, strips: Vec::new() };
    let map = read(path, &mut pictures);
    // A map that loaded has taken its strips.
    for strip in pictures.strips {
        pictures.atlas.remove(strip);
    }
    map
}

fn read(path: &Path, pictures: &mut Pictures) -> Result<TiledMap, Error> {
    let source = pictures.files.text(path)?;
    let document = source.document()?;
    let (map, cache) = pictures.files.parse(path)?;
    let grid = Grid::new(&map).map_err(|cause| source.error(cause))?;
    let side = map.width.max(map.height).into();
    Error::unless_within("cells a side", side, TiledMap::MAX_SIDE.into())
        .map_err(|error| source.error(error))?;

    let mut tilesets = Tilesets::default();
    let mut by_gid = Vec::new();
    let nodes = document.root_element().children().filter(|node| node.has_tag_name("tileset"));
    for (set, node) in map.tilesets().iter().zip(nodes) {
        let first_gid = node.attribute("firstgid").and_then(|text| text.parse().ok()).unwrap_or(1);
        by_gid.push((first_gid, tilesets.add(set, &grid, pictures)?));
    }
    by_gid.sort_by_key(|set| set.0);
    let mut of_templates: Vec<_> =
        cache.templates.values().filter_map(|template| template.tileset.as_ref()).collect();
    of_templates.sort_by_key(|set| &set.source);
    for set in of_templates {
        tilesets.add(set, &grid, pictures)?;
    }

    let parallax_origin = vec2(map.parallax_origin_x, map.parallax_origin_y);
    let shared = Arc::new(Shared { grid, tiles: tilesets.tiles.clone(), parallax_origin });
    let size = uvec2(map.width, map.height).as_ivec2();
    let mut loader =
        Loader { source: &source, pictures, tilesets, by_gid, size, layers: Vec::new(), painted: None };
    let top = Layer {
        class: String::new(),
        properties: Properties::default(),
        is_visible: true,
        tint: Color::WHITE,
        parallax: Vec2::ONE,
        name: String::new(),
        path: String::new(),
        offset: Vec2::ZERO,
        content: Content::Nothing,
        shared: shared.clone(),
    };
    loader.add_layers(&mut map.layers(), document.root_element(), &top)?;

    let painted = loader.painted.filter(|_| map.infinite());
    Ok(TiledMap {
        background: map.background_color.map(color),
        properties: Properties::new(&map.properties),
        path: tidy(path),
        bounds: grid.bounds(painted.unwrap_or((IVec2::ZERO, size))),
        layers: loader.layers,
        shared,
        strips: std::mem::take(&mut pictures.strips),
    })
}

struct Loader<'a, 'b> {
    source: &'a Source,
    pictures: &'a mut Pictures<'b>,
    tilesets: Tilesets<'a>,
    /// The first global id of each of the map's tilesets, and where its tiles are.
    by_gid: Vec<(u32, Range<usize>)>,
    size: IVec2,
    layers: Vec<Layer>,
    /// The chunks that hold a tile, from the first cell to the one past the last.
    painted: Option<(IVec2, IVec2)>,
}

impl Loader<'_, '_> {
    fn add_layers(
        &mut self,
        layers: &mut dyn Iterator<Item = tiled::Layer>,
        parent: Node,
        group: &Layer,
    ) -> Result<(), Error> {
        let is_layer =
            |node: &Node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "imagelayer" | "group");
        for (data, node) in layers.zip(parent.children().filter(is_layer)) {
            let mut layer = within(group, &data);
            let content = match data.layer_type() {
                _ if data.blend_mode != "normal" => {
                    Err(format!("the blend mode `{}` is not supported", data.blend_mode))
                }
                LayerType::Group(inner) => {
                    self.add_layers(&mut inner.layers(), node, &layer)?;
                    continue;
                }
                LayerType::Tiles(_) => self.tiles(node, &layer.shared),
                LayerType::Objects(objects) => self.objects(objects, &layer),
                LayerType::Image(image) => self.picture(&image).map_err(|error| error.to_string()),
            };
            let place =
                |cause| self.source.error_at(node.range().start, format!("layer `{}`: {cause}", layer.path));
            layer.content = content.map_err(place)?;
            self.layers.push(layer);
        }
        Ok(())
    }

    fn tiles(&mut self, node: Node, shared: &Shared) -> Result<Content, String> {
        let blocks = decode::blocks(node)?;
        let listed = blocks.iter().map(|block| (block.first, block.first + block.size)).reduce(union);

        let range = listed.into_iter().fold((IVec2::ZERO, self.size), union);
        let side = (range.1 - range.0).max_element() as u64;
        Error::unless_within("cells a side", side, TiledMap::MAX_SIDE.into())
            .map_err(|error| error.to_string())?;
        let (mut cells, mut reach) = (Cells::new(range), Rect::default());
        let (mut seen, mut last) = (HashSet::new(), (0, None));
        for block in blocks {
            for (index, gid) in (0..).zip(block.gids) {
                let at = block.first + ivec2(index % block.size.x, index / block.size.x);
                if gid != last.0 {
                    last = (gid, self.cell(gid).map_err(|cause| format!("cell {}, {} {cause}", at.x, at.y))?);
                    if let Some(cell) = last.1.filter(|_| seen.insert(gid)) {
                        reach = shared.reach_with(reach, cell);
                    }
                }
                if last.1.is_some() {
                    cells.set(at, last.1);
                    let chunk = (at & -TILED_CHUNK, (at & -TILED_CHUNK) + TILED_CHUNK);
                    self.painted = Some(union(self.painted.unwrap_or(chunk), chunk));
                }
            }
        }
        Ok(Content::Tiles { cells, reach })
    }

    fn cell(&self, gid: u32) -> Result<Option<Cell>, String> {
        let number = gid & !Cell::FLAGS;
        if number == 0 {
            return Ok(None);
        }
        let set = self.by_gid.iter().rfind(|set| set.0 <= number);
        let tile = set.and_then(|(first, range)| self.tilesets.find(range.clone(), number - first));
        let tile = tile.ok_or_else(|| format!("holds tile {number}, which no tileset has"))?;
        Ok(Some(Cell::new(tile.id, gid)))
    }

    fn objects(&self, data: tiled::ObjectLayer, layer: &Layer) -> Result<Content, String> {
        let (mut objects, mut props) = (Vec::new(), Vec::new());
        for (index, data) in data.objects().enumerate() {
            let mut placed = None;
            if let Some(used) = data.get_tile() {
                let set = used.get_tileset();
                let missing = || {
                    format!("object {} is tile {} of `{}`, which lacks it", data.id(), used.id(), set.name)
                };
                let tile = self.tilesets.range_of(set).and_then(|range| self.tilesets.find(range, used.id()));
                let flags = [
                    (used.flip_h, Cell::FLIP_X),
                    (used.flip_v, Cell::FLIP_Y),
                    (used.flip_d, Cell::FLIP_DIAGONAL),
                ];
                let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).sum::<u32>();
                placed = Some((tile.ok_or_else(missing)?, flags));
            }
            let object =
                Object::new(&data, placed.map(|placed| placed.0), Some(&layer.shared.grid), layer.offset);
            if let Some((tile, flags)) = placed.filter(|_| data.visible) {
                props.push((
                    data.y,
                    Prop::new(index, &object, Cell::new(tile.id, flags), data.opacity, &layer.shared),
                ));
            }
            objects.push(object);
        }
        if data.draw_order == DrawOrder::TopDown {
            props.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(Content::Objects { objects, props: Props::new(props.into_iter().map(|prop| prop.1).collect()) })
    }

    fn picture(&mut self, data: &tiled::ImageLayer) -> Result<Content, Error> {
        let Some(image) = &data.image else { return Ok(Content::Nothing) };
        let image = self.pictures.files.image(image)?;
        let (size, repeats) = (image.size().as_vec2(), BVec2::new(data.repeat_x, data.repeat_y));
        Ok(Content::Picture { frame: self.pictures.add(vec![image])?.frame(0), size, repeats })
    }
}

/// Returns an empty layer with the settings of `data` applied over those of its group.
fn within(group: &Layer, data: &tiled::Layer) -> Layer {
    let (outer, own) = (group.tint, data.tint_color.map_or(Color::WHITE, color).faded(data.opacity));
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    Layer {
        class: data.user_type.clone(),
        properties: group.properties.clone().overridden_by(&data.properties),
        is_visible: group.is_visible && data.visible,
        tint: Color::rgba(
            times(outer.r, own.r),
            times(outer.g, own.g),
            times(outer.b, own.b),
            times(outer.a, own.a),
        ),
        parallax: group.parallax * vec2(data.parallax_x, data.parallax_y),
        name: data.name.clone(),
        path: if group.path.is_empty() { data.name.clone() } else { format!("{}/{}", group.path, data.name) },
        offset: group.offset + vec2(data.offset_x, data.offset_y),
        content: Content::Nothing,
        shared: group.shared.clone(),
    }
}

fn union(a: (IVec2, IVec2), b: (IVec2, IVec2)) -> (IVec2, IVec2) {
    (a.0.min(b.0), a.1.max(b.1))
}
