use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;

use super::{Camera, Instance, Sprite};

/// Which of a batch's sprites cover which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Later sprites cover earlier ones.
    AsPushed,
    /// Lower sprites cover higher ones, and later ones win ties.
    ByY,
    /// As [`Order::ByY`] with no sorting, by a depth test. Each pixel is either opaque or, if it
    /// is less than half so, left out.
    CutOut,
}

/// Sprites that are drawn in one call.
///
/// A batch is retained: until it is changed, a renderer neither sorts nor uploads it again, however
/// its camera moves. It keeps its memory when cleared, so refilling it allocates nothing.
///
/// It holds sprites within [`Batch::REACH`] pixels of where its camera was at the last
/// [`clear`](Batch::clear). Others are not drawn.
#[derive(Debug)]
pub struct Batch {
    order: Order,
    camera: Camera,
    origin: Vec2,
    /// An id that changes at each clear. A batch only grows between clears, so stamp and length identify its contents.
    stamp: u64,
    instances: Vec<Instance>,
    /// Kept apart from the instances, so that the sort reads an eighth of the bytes.
    depths: Vec<u16>,
}

impl Batch {
    /// How far from the camera a sprite can be, each way.
    pub const REACH: f32 = 4095.0;

    /// An empty batch with the default camera.
    pub fn new(order: Order) -> Self {
        Self::with_capacity(order, 0)
    }

    /// An empty batch that takes `sprites` sprites before it allocates again.
    pub fn with_capacity(order: Order, sprites: usize) -> Self {
        Self {
            order,
            camera: Camera::default(),
            origin: Vec2::ZERO,
            stamp: fresh_stamp(),
            instances: Vec::with_capacity(sprites),
            depths: Vec::with_capacity(sprites),
        }
    }

    /// Moves the camera. This costs nothing, however many sprites there are.
    pub fn set_camera(&mut self, camera: Camera) {
        self.camera = camera;
        if self.is_empty() {
            self.origin = camera.position.floor();
        }
    }

    /// Returns the camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Removes every sprite.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.depths.clear();
        self.origin = self.camera.position.floor();
        self.stamp = fresh_stamp();
    }

    /// Adds a sprite. For thousands, [`extend`](Extend::extend) is faster.
    #[inline]
    pub fn push(&mut self, sprite: Sprite) {
        let (instance, depth) = sprite.encode(self.origin);
        self.instances.push(instance);
        self.depths.push(depth);
    }

    /// Returns how many sprites there are.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Returns whether there are none.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    pub(crate) fn order(&self) -> Order {
        self.order
    }

    pub(crate) fn origin(&self) -> Vec2 {
        self.origin
    }

    pub(crate) fn contents_id(&self) -> (u64, usize) {
        (self.stamp, self.len())
    }

    pub(crate) fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub(crate) fn depths(&self) -> &[u16] {
        &self.depths
    }
}

impl Extend<Sprite> for Batch {
    #[inline]
    fn extend<I: IntoIterator<Item = Sprite>>(&mut self, sprites: I) {
        // As locals, the vectors' lengths stay in registers through the loop.
        let origin = self.origin;
        let mut columns = (std::mem::take(&mut self.instances), std::mem::take(&mut self.depths));
        columns.extend(sprites.into_iter().map(|sprite| sprite.encode(origin)));
        (self.instances, self.depths) = columns;
    }
}

pub(super) fn fresh_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
