/// One picture in an [`Atlas`](super::Atlas).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame(pub(crate) u32);

impl Frame {
    /// A white pixel anchored at its top left, which every atlas has. Scale and tint it for a box.
    pub const PIXEL: Self = Self(0);

    // The filter is kept above the index, so that a batch's shader is chosen without the atlas. `PIXEL` suits either.
    pub(crate) const INDEX: u32 = (1 << 20) - 1;
    pub(crate) const SHARP: u32 = 1 << 20;
    pub(crate) const SMOOTH: u32 = 1 << 21;

    pub(crate) fn index(self) -> usize {
        (self.0 & Self::INDEX) as usize
    }
}

/// How a frame is enlarged. Either kind is shrunk through mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// For pixel art: its pixels stay square, and equally wide at any scale. At a whole scale it lies on the screen's pixels.
    #[default]
    Sharp,
    /// For paintings and glows: its pixels blend into each other.
    Smooth,
}

/// A run of frames: an animation, or the variants of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    first: Frame,
    count: u32,
}

impl Strip {
    pub(super) fn new(first: usize, count: usize, filter: Filter) -> Self {
        let filter = if filter == Filter::Sharp { Frame::SHARP } else { Frame::SMOOTH };
        Self { first: Frame(first as u32 | filter), count: count as u32 }
    }

    /// Returns the frame at `index`, wrapping round.
    #[inline]
    pub fn frame(self, index: usize) -> Frame {
        Frame(self.first.0 + (index % self.count()) as u32)
    }

    /// Returns the frame shown at `progress`, where 0 to 1 is one pass through the strip, and so on.
    #[inline]
    pub fn at(self, progress: f32) -> Frame {
        self.frame(((progress - progress.floor()) * self.count as f32) as usize)
    }

    /// Returns how many frames there are; at least one.
    pub fn count(self) -> usize {
        self.count as usize
    }
}

impl From<Frame> for Strip {
    fn from(first: Frame) -> Self {
        Self { first, count: 1 }
    }
}
