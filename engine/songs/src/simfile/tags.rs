//! Splits a simfile into its `#NAME:VALUE;` tags. It knows none of their meanings.

use std::fmt::Display;
use std::path::Path;

use crate::{Problem, limits};

/// A simfile's text, and where it came from.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

/// One tag. Most of a file is notes, so a value is only cleaned up when it is asked for.
#[derive(Debug, Clone, Copy)]
pub struct Tag<'a> {
    source: Source<'a>,
    name: &'a str,
    raw_value: &'a str,
    /// Where the value starts in the text.
    position: usize,
}

impl<'a> Source<'a> {
    pub fn tags(self) -> Result<Vec<Tag<'a>>, Problem> {
        let mut tags = Vec::new();
        let mut at = 0;
        while let Some(start) = next_mark(self.text.as_bytes(), at, |byte, _| byte == b'#') {
            at = end_of_tag(self.text, start + 1);
            let Some((name, raw_value)) = self.text[start + 1..at].split_once(':') else { continue };
            let tag = Tag { source: self, name: name.trim(), raw_value, position: at - raw_value.len() };
            if tags.len() == limits::TAGS {
                return Err(tag.problem(format_args!("it is over the limit of {} tags", limits::TAGS)));
            }
            tags.push(tag);
        }
        Ok(tags)
    }
}

/// Many files lack a semicolon, so a `#` that opens a line ends the tag before it too.
fn end_of_tag(text: &str, from: usize) -> usize {
    let opens_line = |at| text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
    next_mark(text.as_bytes(), from, |byte, at| byte == b';' || opens_line(at)).unwrap_or(text.len())
}

/// Returns the next `#` or `;` that is `wanted`, and is neither escaped nor in a comment.
fn next_mark(bytes: &[u8], mut at: usize, wanted: impl Fn(u8, usize) -> bool) -> Option<usize> {
    loop {
        at += bytes.get(at..)?.iter().position(|byte| matches!(byte, b'#' | b';' | b'/' | b'\\'))?;
        at += match bytes[at..] {
            [b'/', b'/', ..] => bytes[at..].iter().position(|&byte| byte == b'\n')?,
            [b'\\', ..] => 2,
            [mark @ (b'#' | b';'), ..] if wanted(mark, at) => return Some(at),
            _ => 1,
        };
    }
}

impl Tag<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Returns the value without its comments and escapes. It keeps its line ends.
    pub fn value(&self) -> String {
        self.cleaned(|_| None)
    }

    /// Returns the value as a path, in which a backslash that escapes nothing is Windows' separator.
    pub fn file_name(&self) -> String {
        let name = self.cleaned(|next| (!next.starts_with(['#', ':', ';', '\\'])).then_some('/'));
        name.trim().replace('\\', "/")
    }

    fn cleaned(&self, backslash_before: impl Fn(&str) -> Option<char>) -> String {
        let mut value = String::with_capacity(self.raw_value.len());
        let mut rest = self.raw_value;
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'/' | b'\\')) {
            value.push_str(&rest[..at]);
            rest = &rest[at..];
            if rest.starts_with("//") {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                continue;
            }
            if let Some(escaped) = rest.strip_prefix('\\') {
                value.extend(backslash_before(escaped));
                rest = escaped;
            }
            let mut chars = rest.chars();
            value.extend(chars.next());
            rest = chars.as_str();
        }
        value + rest
    }

    /// Returns the line that the value starts on.
    pub fn line(&self) -> usize {
        1 + self.source.text[..self.position].bytes().filter(|&byte| byte == b'\n').count()
    }

    pub fn is_filled(&self) -> bool {
        !self.value().trim().is_empty()
    }

    pub fn problem(&self, cause: impl Display) -> Problem {
        self.problem_after("", cause)
    }

    /// A problem with what follows `read`, the start of the value.
    pub fn problem_after(&self, read: &str, cause: impl Display) -> Problem {
        Problem::at_line(self.source.path, self.line() + read.matches('\n').count(), cause)
    }
}

/// Returns the tag called `name`. Of several, the last counts.
pub fn find<'a>(tags: &[Tag<'a>], name: &str) -> Option<Tag<'a>> {
    tags.iter().rfind(|tag| tag.is(name)).copied()
}

/// Returns the value of the tag called `name`, which is empty if there is none.
pub fn value_of(tags: &[Tag], name: &str) -> String {
    find(tags, name).map(|tag| tag.value()).unwrap_or_default()
}
