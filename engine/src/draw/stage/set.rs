use super::layer::{Role, SIDE};
use super::{Layer, Picture, ROOM_WIDTH, VIEWPORT};
use crate::Error;
use crate::draw::Image;

/// How much of a side strip a level camera shows.
const SIDE_SHOWN: f32 = 68.0;

/// One room or hallway, laid out by a [`Scenery`](super::Scenery). Clones share their pictures.
///
/// The default is a room with no layers.
#[derive(Clone, Debug)]
pub struct Set {
    pub(super) width: f32,
    /// By [`Layer`]. The front's is always empty.
    pub(super) layers: [Option<Picture>; Layer::ALL.len()],
    /// A side strip, the tiles and a side strip, with their names; or nothing.
    pub(super) wall: Vec<(String, Picture)>,
}

impl Set {
    /// Returns the length of its wall: 1,200 px for a room and 4,392 for a hallway.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// Returns the nearest place to `x` where a level camera sees nothing past the wall's ends.
    pub fn clamp(&self, x: f32) -> f32 {
        let half = VIEWPORT.x as f32 / 2.0;
        if x.is_nan() { half } else { x.clamp(half, self.width - half) }
    }

    /// Returns whether it has `layer`.
    pub fn has(&self, layer: Layer) -> bool {
        self.layer(layer).is_some() || (layer == Layer::Front && !self.wall.is_empty())
    }

    /// Returns the same set without `layer`.
    pub fn without(mut self, layer: Layer) -> Self {
        self.layers[layer as usize] = None;
        self.wall.retain(|_| layer != Layer::Front);
        self
    }

    /// Returns the same set before another backdrop of 562 × 192, such as a painted sky. An error calls it `name`.
    pub fn with_backdrop(mut self, name: &str, image: &Image) -> Result<Self, Error> {
        let picture =
            Role::Whole(Layer::Backdrop).prepare(image).map_err(|cause| Error::in_file(name, cause))?;
        self.layers[Layer::Backdrop as usize] = Some(picture);
        Ok(self)
    }

    /// Each piece of the wall, from the left: its file's name without folder or extension, and where
    /// it starts. The first and the last are the side strips.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, f32)> {
        self.wall.iter().zip(self.wall()).map(|((name, _), (start, _))| (name.as_str(), start))
    }

    pub(crate) fn layer(&self, layer: Layer) -> Option<&Picture> {
        self.layers[layer as usize].as_ref()
    }

    /// Each piece of the wall, after where it starts.
    pub(crate) fn wall(&self) -> impl Iterator<Item = (f32, &Picture)> {
        self.wall.iter().scan(SIDE_SHOWN - SIDE.x as f32, |next, (_, picture)| {
            Some((std::mem::replace(next, *next + picture.size().x as f32), picture))
        })
    }

    pub(super) fn width_of(tiles: usize) -> f32 {
        2.0 * SIDE_SHOWN + tiles as f32 * Layer::Front.file_size().x as f32
    }
}

impl Default for Set {
    fn default() -> Self {
        Self { width: ROOM_WIDTH, layers: Default::default(), wall: Vec::new() }
    }
}
