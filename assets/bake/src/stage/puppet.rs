//! Cuts a puppet's SVG into its parts, and writes the rig that puts them together again.

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, uvec2};
use resvg::usvg::roxmltree::Node;

use crate::Fault;
use crate::svg::{self, fault};

/// Clear pixels between parts, so that the filter never reads a neighbour.
const GAP: u32 = 2;
/// A sheet is wider than this only if it would otherwise be tall and thin.
const LEAST_WIDTH: u32 = 512;
const DRAWN: [&str; 9] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use", "svg"];

struct Part {
    picture: Image,
    /// Its top left corner in the sheet.
    from: UVec2,
}

/// Returns the rig's text, and the sheet of parts.
pub fn cut(text: &str) -> Result<(String, Image), Fault> {
    let document = svg::parse(text)?;
    let root = document.root_element();
    if let Some(stray) = root.children().find(|node| DRAWN.contains(&node.tag_name().name())) {
        return Err(fault(stray, "everything that a puppet draws must be inside a top-level <g>"));
    }
    let groups: Vec<_> = root.children().filter(|node| node.has_tag_name("g")).collect();
    if groups.is_empty() {
        return Err(fault(root, "a puppet needs a top-level <g> for each part"));
    }
    let kind = word(root, "data-kind")?;
    let anchor = point(root, "data-anchor")?;

    let mut crops = Vec::new();
    let mut size = UVec2::ZERO;
    for &group in &groups {
        let whole = svg::rasterize(&alone(text, &groups, group))?;
        crops.push(crop(&whole).ok_or_else(|| fault(group, "this part draws nothing in the picture"))?);
        size = whole.size();
    }
    let area: f32 = crops.iter().map(|(_, picture)| picture.size().as_vec2().element_product()).sum();
    let sheet_width = LEAST_WIDTH.max((1.15 * area.sqrt()) as u32);

    let mut lines = String::new();
    let mut parts = Vec::new();
    for (&group, (at, picture)) in groups.iter().zip(crops) {
        let from = next_corner(&parts, picture.size(), sheet_width);
        let UVec2 { x: width, y: height } = picture.size();
        let name = word(group, "id")?;
        let pivot = point(group, "data-pivot")?;
        lines += &format!(
            "part {name} {width}x{height} from {},{} at {},{} pivot {pivot}",
            from.x, from.y, at.x, at.y
        );
        if group.has_attribute("data-parent") {
            lines += &format!(" parent {}", word(group, "data-parent")?);
        }
        lines += if group.attribute("data-hidden") == Some("true") { " hidden\n" } else { "\n" };
        parts.push(Part { picture, from });
    }
    Ok((format!("format 1\npuppet {kind} {}x{} anchor {anchor}\n{lines}", size.x, size.y), sheet(&parts)))
}

/// Returns the SVG with every other part turned into a definition, which `shown` can still refer to.
fn alone(text: &str, groups: &[Node], shown: Node) -> String {
    let mut text = text.to_owned();
    for other in groups.iter().rev().filter(|&&group| group != shown) {
        text.insert_str(other.range().end, "</defs>");
        text.insert_str(other.range().start, "<defs>");
    }
    text
}

/// Returns the corner and the pixels of the smallest box around whatever shows.
fn crop(image: &Image) -> Option<(UVec2, Image)> {
    let everywhere = (0..image.size().y).flat_map(|y| (0..image.size().x).map(move |x| uvec2(x, y)));
    let shown = everywhere.filter(|&at| image.pixel(at).a > 0).map(|at| (at, at + 1));
    let (low, high) = shown.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some((low, Image::from_fn(high - low, |at| image.pixel(low + at))))
}

/// Returns the place to the right of the last part, or else the start of a new row.
fn next_corner(parts: &[Part], size: UVec2, sheet_width: u32) -> UVec2 {
    let Some(last) = parts.last() else { return UVec2::ZERO };
    let beside = last.from + uvec2(last.picture.size().x + GAP, 0);
    if beside.x + size.x <= sheet_width { beside } else { uvec2(0, extent(parts).y + GAP) }
}

fn extent(parts: &[Part]) -> UVec2 {
    parts.iter().map(|part| part.from + part.picture.size()).fold(UVec2::ONE, UVec2::max)
}

fn sheet(parts: &[Part]) -> Image {
    Image::from_fn(extent(parts), |at| {
        let mut colors = parts.iter().map(|part| part.picture.pixel(at.wrapping_sub(part.from)));
        colors.find(|color| color.a > 0).unwrap_or(Color::CLEAR)
    })
}

fn word<'a>(node: Node<'a, '_>, attribute: &str) -> Result<&'a str, Fault> {
    let value = node.attribute(attribute).filter(|value| value.split_whitespace().eq([*value]));
    value.ok_or_else(|| fault(node, format!("expected {attribute}=\"…\", as one word")))
}

fn point(node: Node, attribute: &str) -> Result<String, Fault> {
    let parse = |text: &str| text.trim().parse::<f32>().ok();
    let value = node.attribute(attribute).and_then(|value| value.split_once(','));
    let (x, y) = (value.and_then(|(x, y)| parse(x).zip(parse(y))))
        .ok_or_else(|| fault(node, format!("expected {attribute}=\"x,y\"")))?;
    Ok(format!("{x},{y}"))
}
