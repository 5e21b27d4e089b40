//! Things that a score names, and later refers to.

use super::{Line, Result};

const MAX_DEFINITIONS: usize = 1024;

/// The definitions of one kind, in the order they were made.
pub struct Definitions<T> {
    kind: &'static str,
    named: Vec<(String, T)>,
}

impl<T> Definitions<T> {
    /// Creates an empty list of things that errors call `kind`.
    pub fn new(kind: &'static str) -> Self {
        let named = Vec::new();
        Self { kind, named }
    }

    /// Adds `thing` under the name that `head` gives it.
    pub fn define(&mut self, head: &Line, thing: T) -> Result<()> {
        let kind = self.kind;
        let name = head.name()?;
        if self.position(name).is_some() {
            return Err(head.error(format!("the {kind} `{name}` is already defined")));
        }
        if self.named.len() == MAX_DEFINITIONS {
            return Err(head.error(format!("a score can have {MAX_DEFINITIONS} {kind}s at most")));
        }
        self.named.push((name.to_owned(), thing));
        Ok(())
    }

    /// Returns the index of the thing that `line` calls `name`.
    pub fn index(&self, line: &Line, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| line.error(format!("no {} `{name}` is defined above", self.kind)))
    }

    /// Returns the thing that `line` calls `name`.
    pub fn get(&self, line: &Line, name: &str) -> Result<&T> {
        Ok(&self.named[self.index(line, name)?].1)
    }

    /// Gives up every thing with its name.
    pub fn into_named(self) -> impl Iterator<Item = (String, T)> {
        self.named.into_iter()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.named.iter().position(|(known, _)| known == name)
    }
}
