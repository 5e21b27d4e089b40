//! What `items.ron` says: provisions, loot, trinkets and curios.

use serde::{Deserialize, Serialize};

use super::{Clause, known_format, within};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Items {
    #[serde(deserialize_with = "known_format")]
    format: (),
    /// What the party sets out with, what a chest holds, and what a clean run gives each body.
    pub kit: Vec<ItemAction>,
    pub chest: Vec<ItemAction>,
    pub clean_run: Vec<ItemAction>,
    pub items: Vec<Item>,
    pub curios: Vec<Curio>,
}

/// An item's place in [`Items::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub title: String,
    /// In obols.
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub price: i32,
    pub kind: ItemKind,
    pub about: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum ItemKind {
    /// One body uses it up. With no deeds, it is only for curios.
    Provision(Vec<ItemAction>),
    Bomb,
    /// It is only for selling.
    Loot,
    Trinket(Vec<Clause>),
}

/// One thing that a provision, a curio or a prize does.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum ItemAction {
    /// In percent of a meal.
    Feed(#[serde(deserialize_with = "within::<_, _, 1, 400>")] i32),
    Heal(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    /// It never takes her last HP.
    Hurt(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Calm(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    Stress(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    Cure(Ailment),
    /// An effect. She may resist a bad one.
    Grant(String),
    /// The same, for all three.
    GrantAll(String),
    Scout,
    Obols(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Give(String),
    /// One by chance. A trinket is one that they lack.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CurioKind {
    Urn,
    Shrine,
    Fountain,
    Meal,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curio {
    pub thing: CurioKind,
    pub title: String,
    /// What bare hands find. With no trap it never bites.
    pub sound: Reward,
    #[serde(default)]
    pub trap: Option<Reward>,
    /// The provisions that it answers to, which are never unlucky: one for Up, and one for Down.
    pub answers: [(String, Reward); 2],
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Reward(pub RewardTarget, pub Vec<ItemAction>, pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum RewardTarget {
    Weakest,
    Strongest,
    Everyone,
}

impl CurioKind {
    pub const ALL: [Self; 4] = [Self::Urn, Self::Shrine, Self::Fountain, Self::Meal];
}

impl Curio {
    pub fn reward(&self, answer: Option<usize>, is_trap: bool) -> &Reward {
        let bare_handed = self.trap.as_ref().filter(|_| is_trap).unwrap_or(&self.sound);
        answer.map_or(bare_handed, |answer| &self.answers[answer].1)
    }
}

impl Item {
    /// What using it does.
    pub fn actions(&self) -> &[ItemAction] {
        if let ItemKind::Provision(actions) = &self.kind { actions } else { &[] }
    }

    /// What wearing it does.
    pub fn clauses(&self) -> &[Clause] {
        if let ItemKind::Trinket(clauses) = &self.kind { clauses } else { &[] }
    }

    /// Its worth in percent of a meal, if it can be eaten.
    pub fn portion(&self) -> Option<i32> {
        self.actions()
            .iter()
            .find_map(|action| if let ItemAction::Feed(portion) = action { Some(*portion) } else { None })
    }

    pub fn is_provision(&self) -> bool {
        matches!(self.kind, ItemKind::Provision(_) | ItemKind::Bomb)
    }

    pub fn is_trinket(&self) -> bool {
        matches!(self.kind, ItemKind::Trinket(_))
    }
}
