//! Says what an unlock is.

use hecatia_sim::content::{Content, ItemAction, Kit, Unlock};

use super::{UnlockKind, kind_of};
use crate::words::{HasTitle, Words, counted, phrase};

impl HasTitle for UnlockKind {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Charms => words.tr("Charms, to be offered in runs"),
            Self::Duet => words.tr("A duet, offered when two hold its halves"),
            Self::Outfit => words.tr("An outfit, for the wardrobe"),
            Self::Kit => words.tr("A kit, to choose before a run"),
            Self::Encounters => words.tr("People to meet on the way"),
            Self::Pieces => words.tr("Pieces for the music room"),
        }
    }
}

/// `A kit, to choose before a run`
pub fn purpose_of<'a>(unlock: &Unlock, content: &Content, words: &'a Words) -> &'a str {
    kind_of(unlock, content).title(words)
}

/// `Thunderclap as the first charm. 55 obols, Food ×2, Bomb ×2, War Drum`
pub fn describe_kit(kit: &Kit, content: &Content, words: &Words) -> String {
    let thing = |alike: &[ItemAction]| {
        let title = match &alike[0] {
            &ItemAction::Obols(obols) => counted!(words, "{obols} obol", "{obols} obols", obols).to_string(),
            ItemAction::Give(name) => content.item(content.item_named(name).ok()?).title.clone(),
            ItemAction::AnyTrinket => words.tr("A trinket").to_owned(),
            _ => return None,
        };
        Some(if alike.len() > 1 { format!("{title} ×{}", alike.len()) } else { title })
    };
    let things = Vec::from_iter(kit.gives.chunk_by(PartialEq::eq).filter_map(thing)).join(", ");
    match kit.charm.as_ref().and_then(|name| content.charm_named(name).ok()) {
        Some(id) => {
            let charm = &content.charm(id).title;
            phrase!(words, "{charm} as the first charm. {things}", charm, things).to_string()
        }
        None => things,
    }
}

/// `Echo / Chorus / Understudy`
pub fn titles_of(charms: &[String], content: &Content) -> String {
    let ids = charms.iter().filter_map(|name| content.charm_named(name).ok());
    Vec::from_iter(ids.map(|id| &*content.charm(id).title)).join(" / ")
}
