//! Classes, effects, items and rules, read from `assets/content`. `docs/modding.md` has the files' formats.

mod cards;
mod charms;
mod check;
mod classes;
mod effects;
mod encounters;
mod files;
mod foes;
mod hallway_foes;
mod items;
mod room_hazards;
pub mod rules;
mod run_rules;
mod shot;
mod specials;
mod stat;
mod story;
#[cfg(test)]
mod tests;
mod unlocks;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

pub use cards::{
    Anchor, BulletShape, Bullets, CardRhythm, Flight, Hue, SpellCard, Spray, SpraySource, VolleyAim,
    VolleyPattern,
};
pub use charms::{
    AreaStrike, Charm, CharmAction, CharmAim, CharmArea, CharmCause, CharmId, CharmKind, CharmLook,
    ShotTraits,
};
pub use classes::{AttackRange, Blow, BodyClass, CastFile, Class, StoneClass};
pub use effects::{
    Boon, Circumstance, Clause, Effect, EffectCategory, EffectDuration, EffectId, EffectsFile, ShotImpairment,
};
pub use encounters::{
    Amenity, AmenityId, Choice, Encounter, EncounterId, EncounterRules, EncountersFile, Gamble, Payer,
    ReturnVisit, Term,
};
pub use files::{ContentError, ContentFiles};
pub use foes::{Attack, AttackDelivery, AttackShape, FoeClass, FoeKind, FoeQuirk, Gait, footprint};
pub use hallway_foes::{Banter, HallwayFoeClass, HallwayFoeKind, HallwayFoeRole};
pub use items::{
    Ailment, Curio, CurioKind, CurioReward, Item, ItemAction, ItemCategory, ItemId, ItemsFile, RewardTarget,
};
pub use room_hazards::{HazardClass, HazardKind, HazardMotion};
pub use rules::Rules;
pub use run_rules::{
    BossGuard, Cherries, Crown, Eclipse, LunacyFile, Pursuer, RuleStrike, RunRule, RunRuleId, ShopTerms,
    StartingCharms, StrikeCause, StrikeShape,
};
pub use shot::{OnHit, ShotClass, ShotPathTile, ShotReach, ShotSpread, ShotTiming};
pub use specials::SpecialAttack;
pub use stat::{Stat, StatChanges};
pub use story::{Speaker, Story, StoryLine, StoryScene};
pub use unlocks::{Kit, Unlock, Unlocked, UnlocksFile};

use crate::parse::{ParseError, unknown, within};

/// A file whose names are checked against the others, by its place in [`Content::FILES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Cast,
    Effects,
    Items,
    Charms,
}

/// The cast, effects, items and rules. Every name in them has been checked to exist.
#[derive(PartialEq, Eq)]
pub struct Content {
    pub cast: CastFile,
    pub effects: EffectsFile,
    pub items: ItemsFile,
    pub lunacy: LunacyFile,
    pub encounters: EncountersFile,
    pub unlocks: UnlocksFile,
    pub rules: Rules,
    pub charms: Vec<Charm>,
    /// The files that it was read from. A save keeps them, as the rules of its run.
    pub source: ContentFiles,
}

impl Content {
    pub const FILES: [&str; 5] = [
        "content/cast.ron",
        "content/effects.ron",
        "content/items.ron",
        "content/charms.ron",
        "content/rules.ron",
    ];

    /// Rules that were saved without encounters or unlocks have no such files.
    pub const ENCOUNTERS_FILE: &str = "content/encounters.ron";
    pub const UNLOCKS_FILE: &str = "content/unlocks.ron";

    pub fn load(files: &ContentFiles) -> Result<Self, ContentError> {
        let [cast, effects, items, charms, rules] = Self::FILES;
        // Rules that were saved without charms have no such file.
        let has_charms = files.0.contains_key(charms);
        let present = Vec::from_iter(Self::FILES.into_iter().filter(|&file| file != charms || has_charms));
        let lunacy = files.0.get(Self::LUNACY_FILE);
        let in_lunacy = |error| ContentError::new(Self::LUNACY_FILE, error);
        let present = [present, Vec::from_iter(lunacy.map(|_| Self::LUNACY_FILE))].concat();
        let encounters = files.0.get(Self::ENCOUNTERS_FILE);
        let in_encounters = |error| ContentError::new(Self::ENCOUNTERS_FILE, error);
        let present = [present, Vec::from_iter(encounters.map(|_| Self::ENCOUNTERS_FILE))].concat();
        let unlocks = files.0.get(Self::UNLOCKS_FILE);
        let in_unlocks = |error| ContentError::new(Self::UNLOCKS_FILE, error);
        let present = [present, Vec::from_iter(unlocks.map(|_| Self::UNLOCKS_FILE))].concat();
        let content = Self {
            cast: files.parse(cast, |text| read_ron(text))?,
            effects: files.parse(effects, |text| read_ron(text))?,
            items: files.parse(items, |text| read_ron(text))?,
            lunacy: lunacy.map(|text| read_ron(text)).transpose().map_err(in_lunacy)?.unwrap_or_default(),
            encounters: encounters
                .map(|text| read_ron(text))
                .transpose()
                .map_err(in_encounters)?
                .unwrap_or_default(),
            unlocks: unlocks.map(|text| read_ron(text)).transpose().map_err(in_unlocks)?.unwrap_or_default(),
            rules: files.parse(rules, |text| read_ron(text))?,
            charms: if has_charms {
                files.parse(charms, |text| read_ron::<charms::CharmsFile>(text))?.charms
            } else {
                Vec::new()
            },
            source: files.only(&present)?,
        };
        let texts = [cast, effects, items, charms].map(|file| files.text(file).unwrap_or_default());
        content.check(texts).map_err(|(part, error)| ContentError::new(Self::FILES[part as usize], error))?;
        lunacy.map_or(Ok(()), |text| content.check_lunacy(text)).map_err(in_lunacy)?;
        encounters.map_or(Ok(()), |text| content.check_encounters(text)).map_err(in_encounters)?;
        unlocks.map_or(Ok(()), |text| content.check_unlocks(text)).map_err(in_unlocks)?;
        Ok(content)
    }

    pub fn charm(&self, id: CharmId) -> &Charm {
        &self.charms[id.0]
    }

    pub fn charm_named(&self, name: &str) -> Result<CharmId, String> {
        find("a charm", name, self.charms.iter().map(|charm| &charm.name)).map(CharmId)
    }

    pub fn charm_ids(&self) -> impl Iterator<Item = CharmId> + Clone + use<> {
        (0..self.charms.len()).map(CharmId)
    }

    pub fn foe(&self, kind: FoeKind) -> &FoeClass {
        &self.cast.foes[kind.0]
    }

    pub fn effect(&self, id: EffectId) -> &Effect {
        &self.effects.effects[id.0]
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.items.items[id.0]
    }

    pub fn foe_named(&self, name: &str) -> Result<FoeKind, String> {
        find("a foe", name, self.cast.foes.iter().map(|foe| &foe.name)).map(FoeKind)
    }

    /// Returns the elite form of `kind`, if she has one.
    pub fn elite_of(&self, kind: FoeKind) -> Option<FoeKind> {
        self.cast.foes.iter().position(|foe| foe.elite_of.as_ref() == Some(&self.foe(kind).name)).map(FoeKind)
    }

    /// Returns the kind that `kind` is the elite of, or else `kind` itself.
    pub fn ordinary_form(&self, kind: FoeKind) -> FoeKind {
        self.foe(kind).elite_of.as_ref().and_then(|name| self.foe_named(name).ok()).unwrap_or(kind)
    }

    /// Finds a foe who stands on one tile, and so can be hatched or placed anywhere.
    pub fn hatchling_named(&self, name: &str) -> Result<FoeKind, String> {
        let kind = self.foe_named(name)?;
        if self.foe(kind).mini_boss {
            Err(format!("`{name}` is a mini boss, who cannot go here"))
        } else {
            Ok(kind)
        }
    }

    pub fn effect_named(&self, name: &str) -> Result<EffectId, String> {
        find("an effect", name, self.effects.effects.iter().map(|effect| &effect.name)).map(EffectId)
    }

    pub fn item_named(&self, name: &str) -> Result<ItemId, String> {
        find("an item", name, self.items.items.iter().map(|item| &item.name)).map(ItemId)
    }

    pub fn effects_of(&self, kind: EffectCategory) -> impl Iterator<Item = EffectId> + Clone {
        (0..self.effects.effects.len()).map(EffectId).filter(move |&id| self.effect(id).kind == kind)
    }

    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> + Clone + use<> {
        (0..self.items.items.len()).map(ItemId)
    }

    pub fn curio(&self, thing: CurioKind) -> Option<&Curio> {
        self.items.curios.iter().find(|curio| curio.thing == thing)
    }
}

/// Prints nothing of the content, since every character points to it.
impl std::fmt::Debug for Content {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Content").finish_non_exhaustive()
    }
}

/// Reads RON in which `Some` may be left out.
pub fn read_ron<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ParseError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    Ok(options.from_str(text)?)
}

fn find<'a>(
    what: &str,
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize, String> {
    names.clone().position(|known| known == name).ok_or_else(|| unknown(what, name, names))
}

pub fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        1 | 2 => Ok(()),
        other => Err(D::Error::custom(format!("this version reads formats 1 and 2, not {other}"))),
    }
}
