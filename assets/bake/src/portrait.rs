//! Cuts a portrait into its top-level groups: the bust, and a face for each mood.

use hecatia_engine::draw::Image;
use hecatia_engine::{UVec2, uvec2};

use crate::sheet::Strip;
use crate::{Fault, svg};

/// Returns a strip for each group, named `NAME/ID`, cropped, and anchored at the whole picture's top left corner.
pub fn cut(source: &str, name: &str) -> Result<Vec<Strip>, Fault> {
    let document = svg::parse(source)?;
    let groups: Vec<_> = document.root_element().children().filter(|node| node.has_tag_name("g")).collect();
    let strip = |group: &resvg::usvg::roxmltree::Node| {
        let id = group.attribute("id").ok_or_else(|| svg::fault(*group, "a top-level group needs an id"))?;
        let mut alone = source.to_owned();
        for other in groups.iter().rev().filter(|&other| other != group) {
            alone.replace_range(other.range(), "");
        }
        let whole = svg::rasterize(&alone)?;
        let (least, most) =
            bounds(&whole).ok_or_else(|| svg::fault(*group, format!("`{id}` draws nothing")))?;
        let frames = vec![Image::from_fn(most - least + 1, |at| whole.pixel(least + at))];
        Ok(Strip { name: format!("{name}/{id}"), anchor: -least.as_vec2(), frames })
    };
    groups.iter().map(strip).collect()
}

/// Returns the box around what is drawn, in blocks of eight pixels since processors round faint edges differently.
fn bounds(image: &Image) -> Option<(UVec2, UVec2)> {
    let size = image.size();
    let all = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
    let inked =
        all.filter(|&at| image.pixel(at).a > 0).map(|at| (at / 8 * 8, (at / 8 * 8 + 7).min(size - 1)));
    inked.reduce(|(least, most), (low, high)| (least.min(low), most.max(high)))
}
