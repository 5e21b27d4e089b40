//! What `items.ron` says: provisions, loot, trinkets and curios.

use serde::Deserialize;

use super::{Clause, known_format, within};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemsFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    /// What the party sets out with, what a chest holds, and what a clean run gives each body.
    pub kit: Vec<ItemAction>,
    pub chest: Vec<ItemAction>,
    pub clean_run: Vec<ItemAction>,
    pub items: Vec<Item>,
    pub curios: Vec<Curio>,
}

/// An item's place in [`ItemsFile::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct ItemId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub title: String,
    /// The price in obols.
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub price: i32,
    /// The most that the pack holds of it, or 0 for the rules' `most_of_one`.
    #[serde(default, deserialize_with = "within::<_, _, 0, 99>")]
    pub most: i32,
    pub kind: ItemCategory,
    pub about: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum ItemCategory {
    /// One body uses it up. A provision with no actions is only offered to curios.
    Provision(Vec<ItemAction>),
    Bomb,
    /// Loot is only for selling.
    Loot,
    Trinket(Vec<Clause>),
}

/// One thing that a provision, a curio or a prize does.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum ItemAction {
    /// Feeds her this percent of a meal.
    Feed(#[serde(deserialize_with = "within::<_, _, 1, 400>")] i32),
    Heal(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    /// Hurts her, but never takes her last HP.
    Hurt(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Calm(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    Stress(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    Cure(Ailment),
    /// Gives her an effect. She may resist a bad one.
    Grant(String),
    /// Gives all three an effect.
    GrantAll(String),
    Scout,
    Obols(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Give(String),
    /// Gives a random item of that kind. A trinket is one that the party lacks.
    AnyProvision,
    AnyLoot,
    AnyTrinket,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Ailment {
    Stun,
    Blight,
    Bleed,
    Disease,
    Debuff,
    Darkness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::VariantArray)]
pub enum CurioKind {
    Urn,
    Shrine,
    Fountain,
    Meal,
}

crate::all_variants!(CurioKind);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curio {
    pub thing: CurioKind,
    pub title: String,
    /// The reward for bare hands, when the curio is not trapped.
    pub sound: CurioReward,
    #[serde(default)]
    pub trap: Option<CurioReward>,
    /// The provisions that can be offered with Up and with Down, and their rewards. An offering never springs the trap.
    pub answers: [(String, CurioReward); 2],
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct CurioReward(pub RewardTarget, pub Vec<ItemAction>, pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum RewardTarget {
    Weakest,
    Strongest,
    Everyone,
}

impl Curio {
    pub fn reward(&self, answer: Option<usize>, is_trap: bool) -> &CurioReward {
        let bare_handed = self.trap.as_ref().filter(|_| is_trap).unwrap_or(&self.sound);
        answer.map_or(bare_handed, |answer| &self.answers[answer].1)
    }
}

impl Item {
    /// Returns what using the item does.
    pub fn actions(&self) -> &[ItemAction] {
        if let ItemCategory::Provision(actions) = &self.kind { actions } else { &[] }
    }

    /// Returns what wearing the item does.
    pub fn clauses(&self) -> &[Clause] {
        if let ItemCategory::Trinket(clauses) = &self.kind { clauses } else { &[] }
    }

    /// Returns the item's worth in percent of a meal, if it can be eaten.
    pub fn portion(&self) -> Option<i32> {
        self.actions()
            .iter()
            .find_map(|action| if let ItemAction::Feed(portion) = action { Some(*portion) } else { None })
    }

    pub fn is_provision(&self) -> bool {
        matches!(self.kind, ItemCategory::Provision(_) | ItemCategory::Bomb)
    }

    pub fn is_trinket(&self) -> bool {
        matches!(self.kind, ItemCategory::Trinket(_))
    }
}
