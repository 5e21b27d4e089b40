//! Decodes the cells that a layer lists.
//!
//! The `tiled` crate is not asked to: it reads no XML cells, needs a C library for Zstandard, takes a hexagon's
//! turn for part of its number, and panics on a layer with too few cells.

use std::io::Read;

use base64::Engine;
use glam::{IVec2, ivec2};
use roxmltree::Node;

use super::TiledMap;
use super::grid::FURTHEST;

/// A rectangle of cells: the whole of a layer, or one chunk of an infinite map's.
pub(super) struct Block {
    pub first: IVec2,
    pub size: IVec2,
    /// Tiled's global tile ids with their flags, row by row.
    pub gids: Vec<u32>,
}

/// Decodes a `<layer>`.
pub(super) fn blocks(layer: Node) -> Result<Vec<Block>, String> {
    let Some(data) = layer.children().find(|child| child.has_tag_name("data")) else { return Ok(Vec::new()) };
    let chunks = data.children().filter(|child| child.has_tag_name("chunk"));
    let is_infinite = layer.document().root_element().attribute("infinite") == Some("1");
    if is_infinite && (chunks.clone().next().is_some() || text_of(data).is_empty()) {
        chunks.map(|chunk| block(chunk, chunk, data)).collect()
    } else {
        Ok(vec![block(layer, data, data)?])
    }
}

fn block(frame: Node, contents: Node, data: Node) -> Result<Block, String> {
    let number = |name| {
        let text = frame.attribute(name).unwrap_or("0");
        let number =
            text.parse::<i32>().ok().filter(|number| (1 - FURTHEST / 2..FURTHEST / 2).contains(number));
        number.ok_or_else(|| format!("its {name} cannot be `{text}`"))
    };
    let (first, size) = (ivec2(number("x")?, number("y")?), ivec2(number("width")?, number("height")?));
    let count = size.as_i64vec2().element_product();
    if size.min_element() < 0 || count > TiledMap::MAX_CELLS.into() {
        return Err(format!("it is {} × {} cells, and the limit is {}", size.x, size.y, TiledMap::MAX_CELLS));
    }
    let parse = |text: &str| text.parse().map_err(|_| format!("`{text}` is not the number of a tile"));
    let gids: Vec<u32> = match data.attribute("encoding") {
        None => {
            let tiles = contents.children().filter(|child| child.has_tag_name("tile"));
            tiles.map(|tile| parse(tile.attribute("gid").unwrap_or("0"))).collect::<Result<_, _>>()?
        }
        Some("csv") => text_of(contents).split_terminator(',').map(parse).collect::<Result<_, _>>()?,
        Some("base64") => {
            let packed = base64::prelude::BASE64_STANDARD.decode(text_of(contents));
            let packed = packed.map_err(|error| format!("its Base64 is damaged: {error}"))?;
            let bytes = unpack(&packed, data.attribute("compression").unwrap_or(""), count as u64 * 4 + 4)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(other) => return Err(format!("the encoding `{other}` is not known")),
    };
    if gids.len() as i64 != count {
        let amount =
            if (gids.len() as i64) < count { format!("only {}", gids.len()) } else { "more".to_owned() };
        return Err(format!("it is {} × {} cells, but lists {amount}", size.x, size.y));
    }
    Ok(Block { first, size, gids })
}

fn text_of(node: Node) -> String {
    let texts = node.children().filter(Node::is_text).filter_map(|child| child.text());
    texts.flat_map(str::split_ascii_whitespace).collect()
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => return Err(format!("the compression `{other}` is not known")),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
