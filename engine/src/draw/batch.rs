use std::mem::take;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::font::BatchText;
use super::instance::{Bits, Instances, set_shape};
use super::parallel_fill::ParallelFill;
use super::{Camera, Effect, Material, Rect, Sprite};

/// Which of a batch's sprites cover which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Later sprites cover earlier ones.
    AsPushed,
    /// Lower sprites cover higher ones, by however little, and later ones win ties.
    ByY,
    /// As [`Order::ByY`], and each pixel is either opaque or, if it is less than half so, left out.
    CutOut,
}

/// How a batch's colours combine with what is behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// They cover it, as far as they are opaque.
    #[default]
    Alpha,
    /// They add to it, as light does.
    Add,
    /// They darken it, as a shadow or a map of light does.
    Multiply,
    /// They lighten it, more gently than [`Blend::Add`].
    Screen,
}

/// Sprites and shapes that are drawn in one call.
///
/// A batch is retained: until it is changed, a renderer neither sorts nor uploads it again. It keeps its
/// memory and its settings when cleared, so refilling it allocates nothing.
#[derive(Debug)]
pub struct Batch {
    pub(crate) order: Order,
    pub(crate) blend: Blend,
    pub(crate) clip: Option<Rect>,
    pub(crate) material: Option<Material>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) instances: Instances,
    pub(crate) text: BatchText,
    camera: Camera,
    /// An id that changes at each clear. A batch only grows between clears, so stamp and length identify its contents.
    stamp: u64,
    parallel: ParallelFill,
}

impl Batch {
    /// How far from the world's origin every whole pixel is an exact position.
    pub const REACH: f32 = 16_777_216.0;

    /// An empty batch with the default camera.
    pub fn new(order: Order) -> Self {
        Self::with_capacity(order, 0)
    }

    /// An empty batch that takes `sprites` sprites before it allocates again.
    pub fn with_capacity(order: Order, sprites: usize) -> Self {
        Self {
            order,
            blend: Blend::Alpha,
            clip: None,
            material: None,
            effects: Vec::new(),
            text: BatchText::default(),
            instances: Instances {
                spots: Vec::with_capacity(sprites),
                depths: Vec::with_capacity(sprites),
                shapes: Vec::with_capacity(sprites),
                ..Default::default()
            },
            camera: Camera::default(),
            stamp: fresh_stamp(),
            parallel: ParallelFill::default(),
        }
    }

    /// Moves the camera. The sprites stay as they are.
    pub fn set_camera(&mut self, camera: Camera) {
        self.camera = camera;
    }

    /// Returns the camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Sets how it combines with what is behind it, whatever its order.
    pub fn set_blend(&mut self, blend: Blend) {
        self.blend = blend;
    }

    /// Draws it only within `clip`, which is in the canvas's pixels.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        self.clip = clip;
    }

    /// Colours its pixels with a shader of your own.
    pub fn set_material(&mut self, material: Option<Material>) {
        self.material = material;
    }

    /// Returns the material, to set its uniforms.
    pub fn material_mut(&mut self) -> Option<&mut Material> {
        self.material.as_mut()
    }

    /// Sets the effects that work in turn on all that has been drawn when this batch has. Later batches are not touched.
    pub fn set_effects(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.effects.clear();
        self.effects.extend(effects);
    }

    /// Returns the effects, to change the list or their uniforms.
    pub fn effects_mut(&mut self) -> &mut Vec<Effect> {
        &mut self.effects
    }

    /// Removes every sprite and shape.
    pub fn clear(&mut self) {
        if self.instances.is_shared {
            std::mem::swap(&mut self.instances, &mut self.parallel.spare);
        }
        self.instances.clear();
        self.text.clear();
        self.stamp = fresh_stamp();
    }

    /// Adds a sprite. For thousands, [`extend`](Extend::extend) is faster.
    #[inline]
    pub fn push(&mut self, sprite: Sprite) {
        self.instances.push(sprite.encode());
    }

    /// Adds sprites in their order, made on all the threads of [`rayon`]'s pool. From 150,000, those also sort and upload them.
    pub fn par_extend(&mut self, sprites: impl IndexedParallelIterator<Item = Sprite>) {
        self.parallel.extend(&mut self.instances, sprites);
    }

    /// Returns how many sprites there are, with the parts of any shapes.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Returns whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn contents_id(&self) -> (u64, usize) {
        (self.stamp, self.len())
    }
}

impl Extend<Sprite> for Batch {
    #[inline]
    fn extend<I: IntoIterator<Item = Sprite>>(&mut self, sprites: I) {
        // As locals, the vectors' lengths stay in registers through the loop.
        let Instances { spots, depths, shapes, bits, .. } = &mut self.instances;
        let first = spots.len();

        let mut columns = (take(spots), take(depths));
        columns.extend(sprites.into_iter().enumerate().map(|(index, sprite)| {
            let instance = sprite.encode();
            // It is seldom written, so one sprite need not wait for the last.
            if bits.or(Bits::of(instance.spot)) != *bits {
                *bits = bits.or(Bits::of(instance.spot));
            }
            if !instance.is_plain() {
                set_shape(shapes, first + index, instance.shape);
            }
            (instance.spot, instance.depth)
        }));
        (*spots, *depths) = columns;
    }
}

pub(crate) fn fresh_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
