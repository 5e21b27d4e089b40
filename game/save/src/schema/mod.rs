//! The types that format 2 stores, and their conversion to and from the simulation's.
//!
//! They are kept apart from the simulation's so that it can change freely. Content and choices are stored by name, never by
//! their place in a list or an enum. A field that is added needs a default that means what older files meant.

mod arena;
mod charms;
mod enums;
mod hazard;
mod input;
mod journey;
mod names;
mod party;
mod room;
mod score;
mod source;
mod variant;
mod world;
mod world_check;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use enums::{Body, Direction};
pub use input::{Assists, Command, Control, Entry, Input, Options, restore_entries};
pub use journey::{Journey, Start};
pub use names::Names;
pub use party::Party;
use serde::{Deserialize, Serialize};
pub use source::{Params, Source};
pub use world::World;

/// What is wrong with a value that was read.
pub type Checked<T> = Result<T, String>;

/// The first line of every file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldLine {
    /// The files of content, in the format that `docs/modding.md` describes.
    pub rules: BTreeMap<String, String>,
    pub world: World,
}

/// The second line of a save or a replay. Each line after it is an [`Entry`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunLine {
    pub source: Source,
    pub mods: Vec<String>,
    pub songs: Vec<String>,
    pub start: Start,
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key of the schema is a string")
}

fn within<T: PartialOrd + std::fmt::Display>(what: &str, number: T, range: RangeInclusive<T>) -> Checked<T> {
    if range.contains(&number) { Ok(number) } else { Err(format!("{number} is out of range for {what}")) }
}

fn require(holds: bool, cause: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

fn convert<A: Copy, B: From<A>>(values: &[A]) -> Vec<B> {
    values.iter().map(|&value| value.into()).collect()
}
