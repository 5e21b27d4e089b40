//! Sprites and shapes as `sprite.wgsl` reads them.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::{Color, Frame, Rect};

/// What an instance draws, which decides what its [`Shape`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Scale and rotation.
    Picture,
    /// The same, and it covers nothing.
    Light,
    /// The other two corners.
    Triangle,
    /// All that is near a line: the line's other end, the radius, and the radius of the hole.
    Capsule,
}

/// The 16 bytes that every instance has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spot {
    pub position: [f32; 2],
    /// From the lowest bit: the frame, the kind and the flash.
    pub look: u32,
    pub tint: Color,
}

/// 16 more bytes, which are stored and sent only if a batch needs them.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shape(pub [f32; 4]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance {
    pub spot: Spot,
    pub shape: Shape,
    /// The y that it sorts by.
    pub depth: f32,
}

/// Instances as columns, so that each pass over them reads only what it needs.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    pub spots: Vec<Spot>,
    pub depths: Vec<f32>,
    /// It ends at the last instance that is not plain, so plain sprites never touch it.
    pub shapes: Vec<Shape>,
    /// Gathered as they are added, which spares a pass over them.
    pub bits: Bits,
    /// Whether several threads have filled it.
    pub is_shared: bool,
}

/// What some spots have between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(crate) struct Bits {
    /// Each bit that any look has.
    pub looks: u32,
    /// Each bit that any tint lacks.
    pub dimmed: u32,
}

impl Bits {
    #[inline]
    pub fn of(spot: Spot) -> Self {
        Self { looks: spot.look, dimmed: !bytemuck::cast::<_, u32>(spot.tint) }
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { looks: self.looks | other.looks, dimmed: self.dimmed | other.dimmed }
    }
}

impl Spot {
    pub const LIGHT: u32 = (Kind::Light as u32) << 22;
    /// Set for a triangle and for a capsule.
    pub const UNTEXTURED: u32 = (Kind::Triangle as u32) << 22;
    pub const FLASH: u32 = 0xff << 24;

    #[inline]
    pub fn new(position: Vec2, frame: Frame, kind: Kind, flash: u8, tint: Color) -> Self {
        Self { position: position.into(), look: frame.0 | (kind as u32) << 22 | u32::from(flash) << 24, tint }
    }

    pub fn frame(self) -> Frame {
        Frame(self.look & (Frame::INDEX | Frame::SHARP | Frame::SMOOTH))
    }

    pub fn kind(self) -> Kind {
        [Kind::Picture, Kind::Light, Kind::Triangle, Kind::Capsule][(self.look >> 22 & 3) as usize]
    }
}

impl Shape {
    /// Neither scaled nor turned.
    pub const PLAIN: Self = Self([1.0, 1.0, 0.0, 0.0]);

    /// Returns whether it is turned by a whole number of quarters. The shader allows for a little more error.
    pub fn is_square(self) -> bool {
        let quarters = self.0[2] / std::f32::consts::FRAC_PI_2;
        quarters == 0.0 || quarters.abs() < 9.0 && (quarters - quarters.round()).abs() < 2e-6
    }

    pub fn scale(self) -> Vec2 {
        Vec2::from_slice(&self.0).abs()
    }
}

impl Instance {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.shape == Shape::PLAIN && self.spot.look & Spot::UNTEXTURED == 0
    }
}

impl Instances {
    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn is_shaped(&self) -> bool {
        !self.shapes.is_empty()
    }

    pub fn stride(&self) -> usize {
        stride_of(self.is_shaped())
    }

    pub fn clear(&mut self) {
        self.spots.clear();
        self.depths.clear();
        self.shapes.clear();
        self.bits = Bits::default();
        self.is_shared = false;
    }

    #[inline]
    pub fn push(&mut self, instance: Instance) {
        if !instance.is_plain() {
            set_shape(&mut self.shapes, self.spots.len(), instance.shape);
        }
        self.bits = self.bits.or(Bits::of(instance.spot));
        self.spots.push(instance.spot);
        self.depths.push(instance.depth);
    }

    #[inline]
    pub fn shape(&self, index: usize) -> Shape {
        self.shapes.get(index).copied().unwrap_or(Shape::PLAIN)
    }

    /// Becomes those of `all` whose positions are `within`.
    pub fn pick(&mut self, all: &Self, within: Rect) {
        self.clear();
        for (index, &spot) in all.spots.iter().enumerate() {
            if within.contains(spot.position.into()) {
                self.push(Instance { spot, shape: all.shape(index), depth: all.depths[index] });
            }
        }
    }

    /// Compares by bits, so that an instance that is at no number equals itself.
    pub fn is_same(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.spots.clone_from(&other.spots);
        self.depths.clone_from(&other.depths);
        self.shapes.clone_from(&other.shapes);
    }

    fn bytes(&self) -> [&[u8]; 3] {
        use bytemuck::cast_slice;
        [cast_slice(&self.spots), cast_slice(&self.depths), cast_slice(&self.shapes)]
    }
}

/// Sets the shape at `index`, which is past every shape so far.
#[inline]
pub(super) fn set_shape(shapes: &mut Vec<Shape>, index: usize, shape: Shape) {
    if shapes.len() < index {
        shapes.resize(index, Shape::PLAIN);
    }
    shapes.push(shape);
}

/// Returns the bytes that an instance takes on the GPU.
pub(crate) fn stride_of(is_shaped: bool) -> usize {
    size_of::<Spot>() + if is_shaped { size_of::<Shape>() } else { 0 }
}
