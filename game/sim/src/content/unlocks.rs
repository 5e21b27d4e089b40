//! What `unlocks.ron` says: the things to try that fairies open.

use serde::Deserialize;

use super::{Content, ItemAction, known_format, within};
use crate::parse::ParseError;
use crate::units::{Body, UnlockId, UnlockSet};

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnlocksFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    /// So many of a player's first runs each open the first unlock that is still closed.
    pub presents: u32,
    pub unlocks: Vec<Unlock>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unlock {
    pub name: String,
    #[serde(deserialize_with = "within::<_, _, 0, { UnlockSet::SIZE as i32 - 1 }>")]
    number: u8,
    pub title: String,
    /// The price in fairies.
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub price: u32,
    #[serde(default)]
    pub about: String,
    pub opens: Unlocked,
}

/// Charms, encounters and pieces are by name. One that a mod has removed is passed over.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum Unlocked {
    Charms(Vec<String>),
    Encounters(Vec<String>),
    Kit(Kit),
    Pieces(Vec<String>),
    Outfit,
}

/// What a party may set out with in place of the usual kit.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    /// She wears its charm and its trinkets.
    #[serde(default)]
    pub body: Option<Body>,
    /// It takes the place of their first pick.
    #[serde(default)]
    pub charm: Option<String>,
    pub gives: Vec<ItemAction>,
}

impl Unlock {
    pub fn id(&self) -> UnlockId {
        UnlockId(self.number)
    }

    pub fn kit(&self) -> Option<&Kit> {
        if let Unlocked::Kit(kit) = &self.opens { Some(kit) } else { None }
    }

    /// Whether it adds to what a run can offer.
    pub fn widens_the_pool(&self) -> bool {
        matches!(self.opens, Unlocked::Charms(_) | Unlocked::Encounters(_))
    }
}

impl UnlocksFile {
    pub fn get(&self, id: UnlockId) -> Option<&Unlock> {
        self.unlocks.iter().find(|unlock| unlock.id() == id)
    }

    pub fn withholds_charm(&self, closed: UnlockSet, charm: &String) -> bool {
        self.within(closed).any(|opens| matches!(opens, Unlocked::Charms(names) if names.contains(charm)))
    }

    pub fn withholds_encounter(&self, closed: UnlockSet, encounter: &String) -> bool {
        self.within(closed)
            .any(|opens| matches!(opens, Unlocked::Encounters(names) if names.contains(encounter)))
    }

    fn within(&self, set: UnlockSet) -> impl Iterator<Item = &Unlocked> {
        self.unlocks.iter().filter(move |unlock| set.contains(unlock.id())).map(|unlock| &unlock.opens)
    }
}

impl Content {
    /// `text` is that of `unlocks.ron`.
    pub(super) fn check_unlocks(&self, text: &str) -> Result<(), ParseError> {
        let all = &self.unlocks.unlocks;
        for (index, unlock) in all.iter().enumerate() {
            let is_its_twin = |other: &&Unlock| other.name == unlock.name || other.number == unlock.number;
            if let Some(twin) = all[..index].iter().find(is_its_twin) {
                let cause = format!("`{}` has the name or the number of `{}`", unlock.name, twin.name);
                return Err(ParseError::near(text, &format!("name: \"{}\"", unlock.name), cause));
            }
        }
        Ok(())
    }
}
