//! Reads and rasterizes SVG.

use std::collections::HashSet;

use hecatia_engine::draw::{Color, Image};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::{tiny_skia, usvg};

use crate::Fault;

pub fn parse(svg: &str) -> Result<Document<'_>, Fault> {
    Document::parse(svg).map_err(|error| (error.pos().row as usize, error.to_string()))
}

pub fn fault(node: Node, cause: impl Into<String>) -> Fault {
    (node.document().text_pos_at(node.range().start).row as usize, cause.into())
}

/// Checks that every referenced id exists. The rasterizer would silently leave out what refers to none.
fn check_references(document: &Document) -> Result<(), Fault> {
    let ids: HashSet<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    for node in document.descendants() {
        for attribute in node.attributes() {
            let link = attribute.value().strip_prefix('#').filter(|_| attribute.name() == "href");
            let urls = attribute.value().split("url(#").skip(1).filter_map(|rest| rest.split(')').next());
            if let Some(id) = link.into_iter().chain(urls).find(|id| !ids.contains(id)) {
                return Err(fault(node, format!("nothing has the id `{id}`")));
            }
        }
    }
    Ok(())
}

pub fn rasterize(svg: &str) -> Result<Image, Fault> {
    let document = parse(svg)?;
    check_references(&document)?;
    let tree = usvg::Tree::from_xmltree(&document, &Default::default(), &Default::default())
        .map_err(|error| (1, error.to_string()))?;
    let size = tree.size().to_int_size();
    let mut pixmap = Some(size)
        .filter(|size| size.width().max(size.height()) <= Image::MAX_SIDE)
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or((1, format!("each side must be from 1 to {} px", Image::MAX_SIDE)))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    Ok(Image::from_fn(size.dimensions().into(), |at| {
        let straight = pixmap.pixel(at.x, at.y).map(|pixel| pixel.demultiply());
        straight.map_or(Color::CLEAR, |c| Color::rgba(c.red(), c.green(), c.blue(), c.alpha()))
    }))
}

/// Returns the outermost `<defs>` of `svg`, on one line so that inserting them renumbers nothing.
pub fn definitions(svg: &str) -> Result<String, Fault> {
    let document = parse(svg)?;
    let is_defs = |node: &Node| node.has_tag_name("defs");
    let all = document
        .descendants()
        .filter(|node| is_defs(node) && !node.ancestors().skip(1).any(|above| is_defs(&above)));
    Ok(all.map(|node| svg[node.range()].replace(['\r', '\n'], " ")).collect())
}

/// Returns `svg` with `definitions` straight after its opening tag.
pub fn with_definitions(svg: &str, definitions: &str) -> Result<String, Fault> {
    let first = parse(svg)?.root_element().first_child().ok_or((1, "it draws nothing".to_owned()))?.range();
    Ok([&svg[..first.start], definitions, &svg[first.start..]].concat())
}
