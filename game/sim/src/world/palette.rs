//! The foes that a level may use.

use serde::Deserialize;

use super::FoePost;
use crate::content::FoeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FoeUse {
    Free,
    Guard,
    Trap,
    Cage,
    /// Stones hatch her.
    Brood,
}

crate::all_variants!(FoeUse);
crate::variant_names!(FoeUse);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FoePalette(pub Vec<(FoeKind, FoeUse)>);

impl FoeUse {
    pub fn of(post: FoePost) -> Self {
        match post {
            FoePost::Free => Self::Free,
            FoePost::Guard => Self::Guard,
            // A foe who faces the door must also be able to attack from where she stands.
            FoePost::FacingDoor | FoePost::Cage | FoePost::Ledge => Self::Cage,
            FoePost::Closet | FoePost::PopUp | FoePost::TeleportIn => Self::Trap,
        }
    }
}

impl FoePalette {
    pub fn of(&self, used: FoeUse) -> impl Iterator<Item = FoeKind> + Clone {
        self.0.iter().filter(move |it| it.1 == used).map(|it| it.0)
    }
}
