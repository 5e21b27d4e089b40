use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{UVec2, Vec2};

use super::{Canvas, Color, Cut, Filter, Frame, Image, Strip};
use crate::Error;

/// The numbers of removed frames are used again only past this many, so that a stale frame draws nothing for a long time.
const FRAMES_BEFORE_REUSE: usize = 1 << 16;

/// All the pictures that a renderer can draw. Any mix of them draws in one call.
///
/// It is a handle: its clones and its renderers share the pictures, which can be added, replaced and removed at any time.
#[derive(Clone, Debug)]
pub struct Atlas(Arc<Mutex<Pictures>>);

#[derive(Debug, Default)]
pub(crate) struct Pictures {
    /// By the frame's index.
    pub entries: Vec<Entry>,
    /// Counts the changes, so that a renderer can tell which it has missed.
    pub version: u64,
    /// How far any picture has reached from its anchor.
    pub reach: f32,
    /// How many pixels of the screen one of the canvas covers, which fonts rasterize for.
    pub screen_scale: Option<Vec2>,
    /// Whether a tilemap has been given an animation from it.
    pub has_animated_terrain: bool,
    /// Where the search for unused numbers goes on.
    next_free: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Entry {
    /// The atlas's version when this last changed.
    pub version: u64,
    pub picture: Option<Picture>,
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub size: UVec2,
    pub anchor: Vec2,
    /// None for a render target, whose pixels are on the GPU.
    pub image: Option<Image>,
}

/// A frame that is drawn on, by [`Window::draw_to`](crate::app::Window::draw_to), and then drawn like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RenderTarget {
    frame: Frame,
    size: UVec2,
}

impl RenderTarget {
    /// Returns the frame that shows what was last drawn on it.
    pub fn frame(self) -> Frame {
        self.frame
    }

    /// Returns its pixels as a canvas, for the cameras and maps that are drawn on it.
    pub fn canvas(self) -> Canvas {
        Canvas::new(self.size.x, self.size.y)
    }
}

impl Atlas {
    /// The most frames that an atlas holds.
    pub const MAX_FRAMES: usize = Frame::INDEX as usize;

    /// An atlas that holds only [`Frame::PIXEL`].
    pub fn new() -> Self {
        let mut pictures = Pictures::default();
        pictures.set(0, Some(Picture::of(Image::from_fn(UVec2::ONE, |_| Color::WHITE), Vec2::ZERO)));
        Self(Arc::new(Mutex::new(pictures)))
    }

    /// Adds a whole picture of pixel art. `anchor` is its point that lands on a sprite's position.
    pub fn add(&mut self, image: &Image, anchor: Vec2) -> Result<Frame, Error> {
        Ok(self.add_frames([image.clone()], anchor, Filter::Sharp)?.frame(0))
    }

    /// Adds a whole picture that is [smooth](Filter::Smooth) when it is enlarged.
    pub fn add_smooth(&mut self, image: &Image, anchor: Vec2) -> Result<Frame, Error> {
        Ok(self.add_frames([image.clone()], anchor, Filter::Smooth)?.frame(0))
    }

    /// Adds frames cut from a sheet.
    pub fn add_strip(&mut self, sheet: &Image, cut: Cut) -> Result<Strip, Error> {
        self.add_frames(cut.frames(sheet)?, cut.anchor, cut.filter)
    }

    /// Adds a strip of at least one picture.
    pub fn add_frames(
        &mut self,
        images: impl IntoIterator<Item = Image>,
        anchor: Vec2,
        filter: Filter,
    ) -> Result<Strip, Error> {
        self.insert(images.into_iter().map(|image| Picture::of(image, anchor)).collect(), filter)
    }

    /// Adds a frame of `size` to draw on. It is clear at first, and again if the GPU is reset.
    pub fn add_target(&mut self, size: UVec2, anchor: Vec2, filter: Filter) -> Result<RenderTarget, Error> {
        let frame = self.insert(vec![Picture { size, anchor, image: None }], filter)?.frame(0);
        Ok(RenderTarget { frame, size })
    }

    /// Gives `frame` another picture, of any size. Batches that hold the frame show it at once.
    pub fn replace(&mut self, frame: Frame, image: &Image) -> Result<(), Error> {
        let mut pictures = self.pictures();
        let Some(old) = pictures.get(frame).filter(|_| frame != Frame::PIXEL) else {
            return Err(Error::Picture(
                "only a frame that was added to this atlas can be replaced".to_owned(),
            ));
        };
        let picture = Picture::of(image.clone(), old.anchor);
        picture.check()?;
        pictures.set(frame.index(), Some(picture));
        Ok(())
    }

    /// Frees a frame or a strip, which must not be drawn again: its number may go to a later picture.
    pub fn remove(&mut self, frames: impl Into<Strip>) {
        let strip = frames.into();
        let mut pictures = self.pictures();
        for frame in (0..strip.count()).map(|index| strip.frame(index)) {
            if frame != Frame::PIXEL && pictures.get(frame).is_some() {
                pictures.set(frame.index(), None);
            }
        }
    }

    /// Returns the width and height of `frame`; zero if it has been removed.
    pub fn size_of(&self, frame: Frame) -> UVec2 {
        self.pictures().get(frame).map_or(UVec2::ZERO, |picture| picture.size)
    }

    /// Returns the corners of the smallest box around every frame of `strip`, measured from the anchor.
    pub(crate) fn bounds(&self, strip: Strip) -> (Vec2, Vec2) {
        let pictures = self.pictures();
        (0..strip.count())
            .filter_map(|index| pictures.get(strip.frame(index)))
            .map(|picture| (-picture.anchor, picture.size.as_vec2() - picture.anchor))
            .reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
            .unwrap_or_default()
    }

    pub(crate) fn pictures(&self) -> MutexGuard<'_, Pictures> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn insert(&mut self, new: Vec<Picture>, filter: Filter) -> Result<Strip, Error> {
        let count = new.len();
        if count == 0 {
            return Err(Error::Picture("a strip needs at least one frame".to_owned()));
        }
        new.iter().try_for_each(Picture::check)?;
        let mut pictures = self.pictures();
        let first = pictures.find_free(count);
        Error::unless_within("frames", (first + count) as u64, Self::MAX_FRAMES as u64)?;
        for (index, picture) in (first..).zip(new) {
            pictures.set(index, Some(picture));
        }
        Ok(Strip::new(first, count, filter))
    }
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new()
    }
}

impl Pictures {
    pub fn get(&self, frame: Frame) -> Option<&Picture> {
        self.entries.get(frame.index())?.picture.as_ref()
    }

    fn set(&mut self, index: usize, picture: Option<Picture>) {
        if let Some(Picture { size, anchor, .. }) = picture {
            self.reach = self.reach.max(anchor.abs().max((size.as_vec2() - anchor).abs()).length());
        }
        if index == self.entries.len() {
            self.entries.push(Entry::default());
        }
        self.version += 1;
        self.entries[index] = Entry { version: self.version, picture };
    }

    /// Returns the first of `count` unused numbers in a row.
    fn find_free(&mut self, count: usize) -> usize {
        let end = self.entries.len();
        if end < FRAMES_BEFORE_REUSE {
            return end;
        }
        let mut first = self.next_free;
        while let Some(run) = self.entries.get(first..first + count) {
            match run.iter().rposition(|entry| entry.picture.is_some()) {
                Some(used) => first += used + 1,
                None => break,
            }
        }
        // The search starts over only now and then, or filling a large atlas would take quadratic time.
        let is_found = first + count <= end;
        let starts_over = !is_found && end % 4096 + count >= 4096;
        let first = if is_found { first } else { end };
        self.next_free = if starts_over { 0 } else { first + count };
        first
    }
}

impl Picture {
    fn of(image: Image, anchor: Vec2) -> Self {
        Self { size: image.size(), anchor, image: Some(image) }
    }

    fn check(&self) -> Result<(), Error> {
        if self.size.min_element() == 0 {
            return Err(Error::Picture(format!("a frame of {} has no pixels", self.size)));
        }
        Error::unless_within("pixels a side", self.size.max_element().into(), u16::MAX.into())
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn frames_wrap_at_the_edge_of_the_sheet() {
        let sheet = Image::from_fn(uvec2(5, 4), |p| Color::rgba(p.x as u8, p.y as u8, 0, 255));
        let mut atlas = Atlas::new();
        let strip = atlas.add_strip(&sheet, Cut::new(uvec2(2, 2), 3)).unwrap();
        let third = atlas.pictures().get(strip.frame(2)).unwrap().image.clone().unwrap();
        assert_eq!(third.pixel(UVec2::ZERO), Color::rgba(0, 2, 0, 255));
        assert_eq!(strip.frame(3), strip.frame(0));
        assert_eq!(strip.at(-0.1), strip.frame(2));
    }

    #[test]
    fn a_cut_that_leaves_the_sheet_is_refused() {
        let sheet = Image::from_fn(uvec2(4, 4), |_| Color::WHITE);
        for cut in [Cut::new(uvec2(2, 2), 5), Cut::new(UVec2::ZERO, 1), Cut::new(UVec2::ONE, 0)] {
            assert!(Atlas::new().add_strip(&sheet, cut).is_err(), "{cut:?}");
        }
    }

    #[test]
    fn frames_can_be_added_and_removed_for_ever() {
        let mut atlas = Atlas::new();
        let dot = Image::from_fn(UVec2::ONE, |_| Color::WHITE);
        let kept = atlas.add(&Image::from_fn(UVec2::splat(2), |_| Color::WHITE), Vec2::ZERO).unwrap();
        for count in (1..4).cycle().take(3 * FRAMES_BEFORE_REUSE) {
            let strip = atlas.add_frames(vec![dot.clone(); count], Vec2::ZERO, Filter::Smooth).unwrap();
            atlas.remove(strip);
        }
        assert!(atlas.pictures().entries.len() < 2 * FRAMES_BEFORE_REUSE);
        assert_eq!(atlas.size_of(kept), UVec2::splat(2));
    }
}
