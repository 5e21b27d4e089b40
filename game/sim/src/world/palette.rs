//! The foes that a level may use.

use serde::Deserialize;

use super::FoePlacement;
use crate::content::FoeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FoeRole {
    Free,
    Guard,
    Trap,
    Cage,
    /// Stones hatch her.
    Brood,
}

crate::all_variants!(FoeRole);
crate::variant_names!(FoeRole);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AllowedFoes(pub Vec<(FoeKind, FoeRole)>);

impl FoeRole {
    pub fn of(post: FoePlacement) -> Self {
        match post {
            FoePlacement::Free => Self::Free,
            FoePlacement::Guard => Self::Guard,
            // A foe who faces the door must also be able to attack from where she stands.
            FoePlacement::FacingDoor | FoePlacement::Cage | FoePlacement::Ledge => Self::Cage,
            FoePlacement::Closet | FoePlacement::PopUp | FoePlacement::TeleportIn => Self::Trap,
        }
    }
}

impl AllowedFoes {
    pub fn of(&self, used: FoeRole) -> impl Iterator<Item = FoeKind> + Clone {
        self.0.iter().filter(move |it| it.1 == used).map(|it| it.0)
    }
}
