//! The foes that a level may use.

use serde::Deserialize;

use super::FoePost;
use crate::content::FoeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum FoeUse {
    Free,
    Guard,
    Trap,
    Cage,
    /// Stones hatch her.
    Brood,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FoePalette(pub Vec<(FoeKind, FoeUse)>);

impl FoeUse {
    pub const ALL: [Self; 5] = [Self::Free, Self::Guard, Self::Trap, Self::Cage, Self::Brood];

    pub fn of(post: FoePost) -> Self {
        match post {
            FoePost::Free => Self::Free,
            FoePost::Guard => Self::Guard,
            // She too must be able to attack from where she stands.
            FoePost::FacingDoor | FoePost::Cage | FoePost::Ledge => Self::Cage,
            FoePost::Closet | FoePost::PopUp | FoePost::TeleportIn => Self::Trap,
        }
    }

    pub fn name(self) -> &'static str {
        ["free", "guard", "trap", "cage", "brood"][self as usize]
    }
}

impl FoePalette {
    pub fn of(&self, used: FoeUse) -> impl Iterator<Item = FoeKind> + Clone {
        self.0.iter().filter(move |it| it.1 == used).map(|it| it.0)
    }
}
