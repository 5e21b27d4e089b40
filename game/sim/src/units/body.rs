//! The three bodies, and a value for each of them.

use std::ops::{Index, IndexMut};

use serde::Deserialize;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Body {
    Hell,
    Earth,
    Moon,
}

crate::all_variants!(Body);
crate::variant_names!(Body);

/// One of something for each body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Trio<T>(pub [T; 3]);

impl<T> Trio<T> {
    pub fn from_fn(make: impl FnMut(Body) -> T) -> Self {
        Self(Body::ALL.map(make))
    }

    pub fn try_from_fn<E>(mut make: impl FnMut(Body) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([make(Body::Hell)?, make(Body::Earth)?, make(Body::Moon)?]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Body, &T)> {
        Body::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<Body> for Trio<T> {
    type Output = T;

    fn index(&self, body: Body) -> &T {
        &self.0[body as usize]
    }
}

impl<T> IndexMut<Body> for Trio<T> {
    fn index_mut(&mut self, body: Body) -> &mut T {
        &mut self.0[body as usize]
    }
}
