use glam::{Affine2, UVec2, Vec2};

use super::{Lamp, Layer, Lighting, MARGIN, Picture, Pinhole, Placement, Puppet, Set, VIEWPORT};

/// Everything in one frame of a side view.
///
/// Its fields can change in every frame at no cost. It keeps its memory when cleared, so refilling
/// it allocates nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// The room or hallway.
    pub set: Set,
    /// The camera.
    pub camera: Pinhole,
    /// Ambient light and fog.
    pub lighting: Lighting,
    /// Draws just this layer over the canvas's background: no light, fog, tilt, shake or figures.
    pub only: Option<Layer>,
    lamps: Vec<Lamp>,
    figures: Vec<Figure>,
}

/// A box of a picture, placed.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub picture: Picture,
    pub corner: UVec2,
    pub size: UVec2,
    /// From the box's own pixels to the viewport's.
    pub transform: Affine2,
    pub placement: Placement,
}

impl Stage {
    /// How many lamps can shine into the viewport at once.
    pub const MAX_LAMPS: usize = 8;

    /// An empty stage in full light, with the camera at the set's left end.
    pub fn new(set: Set) -> Self {
        let lamps = Vec::with_capacity(Self::MAX_LAMPS);
        let figures = Vec::with_capacity(512);
        Self { set, lamps, figures, ..Self::default() }
    }

    /// Removes every figure and lamp.
    pub fn clear(&mut self) {
        self.lamps.clear();
        self.figures.clear();
    }

    /// Adds a picture, over those before it.
    pub fn push(&mut self, picture: &Picture, placement: Placement) {
        let transform = placement.transform() * Affine2::from_translation(-picture.anchor);
        let corner = UVec2::ZERO;
        let size = picture.size();
        self.figures.push(Figure { picture: picture.clone(), corner, size, transform, placement });
    }

    /// Adds a puppet as it is posed now, over the figures before it.
    pub fn push_puppet(&mut self, puppet: &Puppet, placement: Placement) {
        self.figures.extend(puppet.figures(placement));
    }

    /// Adds a lamp, unless its light falls out of view or [`Stage::MAX_LAMPS`] are lit already.
    pub fn push_lamp(&mut self, lamp: Lamp) {
        let margin = Vec2::splat(MARGIN);
        let nearest = lamp.position.clamp(-margin, VIEWPORT.as_vec2() + margin);
        if nearest.distance(lamp.position) < lamp.radius && self.lamps.len() < Self::MAX_LAMPS {
            self.lamps.push(lamp);
        }
    }

    pub(crate) fn lamps(&self) -> &[Lamp] {
        if self.only.is_some() { &[] } else { &self.lamps }
    }

    pub(crate) fn figures(&self) -> &[Figure] {
        if self.only.is_some() { &[] } else { &self.figures }
    }
}
