//! Rewrites Tiled's XML so that the `tiled` crate takes all that Tiled itself does, whichever version saved it.

use roxmltree::Node;

/// A tag or a run of text, and the byte of the file that it came from.
pub(super) type Piece = (usize, String);

/// Returns the pieces of the document under `root`.
pub(super) fn pieces(root: Node) -> Vec<Piece> {
    let mut pieces = Vec::new();
    write(root, &mut pieces);
    pieces
}

fn write(node: Node, pieces: &mut Vec<Piece>) {
    let place = node.range().start;
    if node.is_text() {
        pieces.push((place, escape(node.text().unwrap_or(""))));
    }
    if !node.is_element() || is_left_out(node) {
        return;
    }
    let name = node.tag_name().name();
    let mut tag = format!("<{name}");
    for (key, value) in attributes(node) {
        tag += &format!(" {key}=\"{}\"", escape(value));
    }
    // The crate takes the end tag of a reference to a tileset for the end of the map.
    if name == "tileset" && node.has_attribute("source") {
        pieces.push((place, tag + "/>"));
        return;
    }
    pieces.push((place, tag + ">"));
    for child in node.children() {
        write(child, pieces);
    }
    pieces.push((place, format!("</{name}>")));
}

fn is_left_out(node: Node) -> bool {
    let is_empty = |name| node.attribute(name).is_none_or(str::is_empty);
    match node.tag_name().name() {
        // Cells are decoded apart, and terrain sets only matter to the editor.
        "data" | "wangsets" => true,
        // An image layer that has no picture yet.
        "image" => is_empty("source") && !node.has_children(),
        // A colour that is not set.
        "property" | "item" => node.attribute("type") == Some("color") && is_empty("value"),
        _ => false,
    }
}

fn attributes<'a>(node: Node<'a, '_>) -> Vec<(&'a str, &'a str)> {
    // Sizes and counts are taken from the pictures, as Tiled takes them.
    let (defaults, dropped): (&[_], &[_]) = match node.tag_name().name() {
        "map" => (&[("version", "1.0")], &[]),
        "tileset" if !node.has_attribute("source") => (
            &[("tilecount", "0"), ("columns", "0"), ("tilewidth", "0"), ("tileheight", "0")],
            &["tilecount", "columns"],
        ),
        "image" => (&[("width", "0"), ("height", "0")], &["width", "height"]),
        "layer" => (&[("width", "0"), ("height", "0")], &[]),
        _ => (&[], &[]),
    };
    // One version of Tiled wrote `class` for `type`, and the crate lets a template's class override that.
    let renamed = |name| if name == "class" && !node.has_attribute("type") { "type" } else { name };
    let is_unset = |name: &str, value: &str| match name {
        "color" | "tintcolor" | "backgroundcolor" => !value.starts_with('#'),
        _ => name == "trans" && value.is_empty(),
    };
    let mut all: Vec<_> = node.attributes().map(|pair| (renamed(pair.name()), pair.value())).collect();
    all.retain(|(name, value)| !dropped.contains(name) && !is_unset(name, value));
    for &(name, value) in defaults {
        if all.iter().all(|pair| pair.0 != name) {
            all.push((name, value));
        }
    }
    all
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
