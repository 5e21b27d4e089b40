//! One of Tiled's XML files, read within limits.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use hecatia_sim::parse::quoted;
use roxmltree::{Document, Node, ParsingOptions};

use crate::{FileError, read_text};

/// A map may hold its tilesets, and they their pictures.
const LIMIT_KIB: u64 = 4096;
const MOST_NODES: u32 = 200_000;
/// The parser's time grows with the square of their number.
const MOST_ATTRIBUTES: usize = 64;
/// The property that is for her own use.
const NOTE: &str = "note";

pub struct XmlFile {
    pub path: PathBuf,
    text: String,
    line_ends: Vec<usize>,
}

impl XmlFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        // A map can name any path, and reading a pipe would wait for ever.
        if !path.metadata().map_err(|error| FileError::reading(path, error))?.is_file() {
            return Err(FileError::new(path, "it is not a plain file"));
        }
        let text = read_text(path, LIMIT_KIB)?;
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Ok(Self { path: path.to_owned(), text, line_ends })
    }

    /// Parses it. Its outermost element must be `tag`.
    pub fn parse(&self, tag: &str) -> Result<Document<'_>, FileError> {
        let refuse = |cause: &str| Err(FileError::new(&self.path, cause));
        let text = self.text.as_str();
        if text.trim_start().starts_with('{') {
            return refuse("it is in Tiled's JSON format; save it as XML (.tmx or .tsx)");
        }
        if text.contains("<!ENTITY") {
            return refuse("it declares an XML entity, which Tiled never does");
        }
        if text.split('<').any(|tag| tag.matches('=').nth(MOST_ATTRIBUTES).is_some()) {
            return refuse("one of its elements has too many attributes");
        }
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options).map_err(|error| {
            let is_placed = !matches!(
                error,
                roxmltree::Error::UnclosedRootNode
                    | roxmltree::Error::UnexpectedEndOfStream
                    | roxmltree::Error::NodesLimitReached
            );
            let line = is_placed.then_some(error.pos().row as usize);
            FileError { line, ..FileError::new(&self.path, format_args!("its XML is damaged: {error}")) }
        })?;
        if document.root_element().has_tag_name(tag) {
            Ok(document)
        } else {
            Err(self.error(document.root_element(), format_args!("it is not a {tag} of Tiled's")))
        }
    }

    pub fn line_of(&self, node: Node) -> usize {
        self.line_ends.partition_point(|&end| end < node.range().start) + 1
    }

    pub fn error(&self, node: Node, cause: impl Display) -> FileError {
        FileError { line: Some(self.line_of(node)), ..FileError::new(&self.path, cause) }
    }
}

pub fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> + Clone {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// Reads an attribute that is a number, and zero if it is left out.
pub fn number<T: FromStr + Default>(node: Node, name: &str) -> Result<T, String> {
    let parse =
        |text: &str| text.trim().parse().map_err(|_| format!("its {name} cannot be {}", quoted(text)));
    node.attribute(name).map_or(Ok(T::default()), parse)
}

/// Returns the type of a tile or an object. Tiled 1.9 calls it a class.
pub fn type_of<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    ["type", "class"]
        .into_iter()
        .filter_map(|name| node.attribute(name))
        .map(str::trim)
        .find(|it| !it.is_empty())
}

pub struct Property<'a> {
    pub node: Node<'a, 'a>,
    pub name: &'a str,
    /// Its words, one space apart.
    pub value: String,
}

pub fn properties<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Property<'a>> {
    let all = children(node, "properties").flat_map(|list| children(list, "property")).map(|node| Property {
        node,
        name: node.attribute("name").unwrap_or_default().trim(),
        value: one_line(node.attribute("value").or(node.text()).unwrap_or_default()),
    });
    all.filter(|property| property.name != NOTE)
}

/// Returns the value of a property, unless it is left out or empty.
pub fn property<'a>(node: Node<'a, 'a>, name: &str) -> Option<String> {
    properties(node).find(|it| it.name == name).map(|it| it.value).filter(|value| !value.is_empty())
}

/// Returns the words of `text`, one space apart. No name is as long as what is cut off.
pub fn one_line(text: &str) -> String {
    const LONGEST: usize = 1024;
    Vec::from_iter(String::from_iter(text.chars().take(LONGEST)).split_whitespace()).join(" ")
}
