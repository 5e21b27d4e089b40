//! The sprites of foes, items and boons, by name.
//!
//! A saved run keeps the content that it began with, which may name sprites that the game's content does not. So the
//! atlas holds every sprite of these kinds, and a stand-in is drawn for any that is gone.

use std::collections::BTreeMap;

use hecatia_engine::draw::{Frame, Strip};
use hecatia_sim::content::Content;

use super::sheets::SpriteSheets;
use crate::Error;

const FOE_POSES: [&str; 4] = ["idle", "warn", "attack", "down"];
const CHARM_STAND_IN: &str = "charm/unknown";
const ICON_STAND_IN: &str = "map/secret";
const FIGURE_STAND_IN: &str = "figure/shade";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoeArt {
    pub idle: Strip,
    pub warn: Strip,
    pub attack: Strip,
    pub down: Strip,
}

impl FoeArt {
    /// Loads a foe of the game's own content, which must have an `idle` and a `warn`.
    pub fn load(sheets: &mut SpriteSheets, name: &str) -> Result<Self, Error> {
        let [idle, warn, attack, down] = FOE_POSES.map(|pose| sheets.strip(&format!("{name}/{pose}")));
        Ok(Self::new(idle?, Some(warn?), attack.ok(), down.ok()))
    }

    fn new(idle: Strip, warn: Option<Strip>, attack: Option<Strip>, down: Option<Strip>) -> Self {
        let warn = warn.unwrap_or(idle);
        Self { idle, warn, attack: attack.unwrap_or(warn), down: down.unwrap_or(idle) }
    }
}

/// In the order of the content's encounters and amenities.
pub struct EncounterArt {
    pub figures: Vec<Strip>,
    /// Each has a frame at rest, and two at work.
    pub amenities: Vec<Strip>,
    /// The amenities' icons on the map.
    pub signs: Vec<Frame>,
}

pub struct SpriteLibrary {
    strips: BTreeMap<String, Strip>,
    /// The icons by the feat's own name, so that finding one in play allocates nothing.
    feats: BTreeMap<String, Frame>,
    foe_stand_in: Strip,
    icon_stand_in: Frame,
}

impl SpriteLibrary {
    /// Loads every sprite of these kinds that can be read. The first foe of `content` stands in for any that is gone.
    pub fn load(sheets: &mut SpriteSheets, content: &Content) -> Result<Self, Error> {
        let is_wanted = |name: &String| {
            name.rsplit_once('/').is_some_and(|(group, last)| {
                matches!(group, "item" | "boon" | "charm" | "figure" | "amenity" | "sign")
                    || FOE_POSES.contains(&last)
            })
        };
        let feat_names = sheets.names_after("feat/");
        let names: Vec<_> = sheets.names().filter(is_wanted).collect();
        let strips = names
            .into_iter()
            .filter_map(|name| sheets.strip(&name).ok().map(|strip| (name, strip)))
            .collect();

        let feat = |name: String| Some((name.clone(), sheets.frame(&format!("feat/{name}")).ok()?));
        let feats = feat_names.into_iter().filter_map(feat).collect();
        let icon_stand_in = sheets.frame(ICON_STAND_IN)?;
        let foe_stand_in = match content.cast.foes.first() {
            Some(foe) => FoeArt::load(sheets, foe.ordinary_name())?.idle,
            None => icon_stand_in.into(),
        };
        Ok(Self { strips, feats, foe_stand_in, icon_stand_in })
    }

    /// Returns the art of each foe of `content`, in order.
    pub fn foes(&self, content: &Content) -> Vec<FoeArt> {
        content.cast.foes.iter().map(|class| self.foe(class.ordinary_name())).collect()
    }

    /// Returns the art of each of the rooms' hazards: `idle` marks its track, and `attack` is the thing itself.
    pub fn hazards(&self, content: &Content) -> Vec<FoeArt> {
        content.cast.room_hazards.iter().map(|class| self.foe(&format!("hazard/{}", class.name))).collect()
    }

    pub fn items(&self, content: &Content) -> Vec<Frame> {
        item_sprites(content).map(|name| self.icon(&name)).collect()
    }

    pub fn boons(&self, content: &Content) -> Vec<Frame> {
        boon_sprites(content).map(|name| self.icon(&name)).collect()
    }

    /// A mod's charm need not have a picture.
    pub fn charms(&self, content: &Content) -> Vec<Frame> {
        let icon = |name: &str| self.strips.get(&format!("charm/{name}")).map(|strip| strip.frame(0));
        content.charms.iter().map(|charm| icon(&charm.name).unwrap_or(self.icon(CHARM_STAND_IN))).collect()
    }

    /// A mod's encounter or amenity need not have a picture.
    pub fn encounters(&self, content: &Content) -> EncounterArt {
        let strip = |name: &str| self.strips.get(name).copied();
        let stand_in = strip(FIGURE_STAND_IN).unwrap_or(self.icon_stand_in.into());
        let figures = content.encounters.encounters.iter().map(|it| it.figure.as_ref().unwrap_or(&it.name));
        let amenities = || content.encounters.amenities.iter().map(|it| &it.name);
        EncounterArt {
            figures: figures.map(|name| strip(&format!("figure/{name}")).unwrap_or(stand_in)).collect(),
            amenities: amenities()
                .map(|name| strip(&format!("amenity/{name}")).unwrap_or(self.icon_stand_in.into()))
                .collect(),
            signs: amenities().map(|name| self.icon(&format!("sign/{name}"))).collect(),
        }
    }

    /// A mod's feat need not have a picture.
    pub fn feat(&self, name: &str) -> Frame {
        self.feats.get(name).copied().unwrap_or(self.icon(CHARM_STAND_IN))
    }

    pub fn foe(&self, name: &str) -> FoeArt {
        let [idle, warn, attack, down] =
            FOE_POSES.map(|pose| self.strips.get(&format!("{name}/{pose}")).copied());
        FoeArt::new(idle.unwrap_or(self.foe_stand_in), warn, attack, down)
    }

    fn icon(&self, name: &str) -> Frame {
        self.strips.get(name).map_or(self.icon_stand_in, |strip| strip.frame(0))
    }
}

pub fn item_sprites(content: &Content) -> impl Iterator<Item = String> {
    content.items.items.iter().map(|item| format!("item/{}", item.name))
}

pub fn boon_sprites(content: &Content) -> impl Iterator<Item = String> {
    content.effects.boons.iter().map(|boon| format!("boon/{}", boon.name))
}
