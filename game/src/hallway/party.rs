use crate::content::Content;
use crate::rules::{Body, Trio};

/// A run is still clean with this many beats on which the wrong body moved.
const STRAYS_FORGIVEN: u32 = 2;

/// What the three carry from place to place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    pub hearts: Trio<i32>,
    pub most: Trio<i32>,
}

impl Party {
    /// With every heart.
    pub fn whole(content: &Content) -> Self {
        let most = Trio::from_fn(|body| content.bodies[body].hp);
        Self { hearts: most, most }
    }

    pub fn is_standing(&self, body: Body) -> bool {
        self.hearts[body] > 0
    }

    pub fn has_fallen(&self) -> bool {
        !Body::ALL.into_iter().any(|body| self.is_standing(body))
    }
}

/// How a march is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passes: u32,
    pub misses: u32,
    pub strays: u32,
    /// Notes passed since the last miss or stray.
    pub streak: u32,
    pub segments: u32,
}

impl Tally {
    pub fn is_clean(self) -> bool {
        self.misses == 0 && self.strays <= STRAYS_FORGIVEN
    }
}
