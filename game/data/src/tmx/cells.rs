//! Decodes the cells of a tile layer, in every way that Tiled writes them.

use std::io::Read;

use base64::Engine;
use hecatia_sim::parse::quoted;
use hecatia_sim::units::Tile;
use roxmltree::Node;

use super::xml::{children, number};

/// Returns each cell of `layer` that is not empty, with its global tile id. It may decode `budget` cells, and spends them.
pub fn of(layer: Node, budget: &mut usize) -> Result<Vec<(Tile, u32)>, String> {
    let Some(data) = children(layer, "data").next() else { return Ok(Vec::new()) };
    let is_infinite = layer.document().root_element().attribute("infinite") == Some("1");
    // Each is the element that gives a rectangle, and the one that lists its cells.
    let blocks: Vec<_> =
        if is_infinite { children(data, "chunk").map(|it| (it, it)).collect() } else { vec![(layer, data)] };
    let mut cells = Vec::new();
    for (frame, list) in blocks {
        let corner = Tile::new(number::<i16>(frame, "x")?.into(), number::<i16>(frame, "y")?.into());
        let width = usize::from(number::<u16>(frame, "width")?);
        let height = usize::from(number::<u16>(frame, "height")?);
        *budget = budget.checked_sub(width * height).ok_or("the map has far more cells than a room can")?;
        let gids = decode(list, data, width * height)?;
        if gids.len() != width * height {
            let listed =
                if gids.len() < width * height { format!("only {}", gids.len()) } else { "more".into() };
            return Err(format!("it is {width} tiles by {height}, but lists {listed}"));
        }
        let place = |index: usize| corner + Tile::new((index % width) as i32, (index / width) as i32);
        cells.extend(
            gids.into_iter().enumerate().filter(|it| it.1 != 0).map(|(index, gid)| (place(index), gid)),
        );
    }
    Ok(cells)
}

/// Decodes up to one more than `count` ids.
fn decode(list: Node, data: Node, count: usize) -> Result<Vec<u32>, String> {
    let texts = list.children().filter(Node::is_text).filter_map(|it| it.text());
    let text: String = texts.flat_map(str::split_ascii_whitespace).collect();
    let id = |word: &str| word.parse().map_err(|_| format!("{} is not the number of a tile", quoted(word)));
    match data.attribute("encoding").unwrap_or_default() {
        "" => children(list, "tile").take(count + 1).map(|tile| number(tile, "gid")).collect(),
        "csv" => text.split_terminator(',').take(count + 1).map(id).collect(),
        "base64" => {
            let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged)?;
            let mut bytes = Vec::new();
            let reader = unpacker(&packed, data.attribute("compression").unwrap_or_default())?;
            reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
            Ok(bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect())
        }
        other => Err(format!("{} is not an encoding of Tiled's", quoted(other))),
    }
}

fn unpacker<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, String> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
        other => return Err(format!("{} is not a compression of Tiled's", quoted(other))),
    })
}

fn damaged(error: impl std::error::Error) -> String {
    format!("its tiles are damaged: {error}")
}
