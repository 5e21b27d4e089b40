//! Sprites made in Aseprite, from its own files or from its exports.

mod export;
mod file;
mod repair;

use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::{UVec2, Vec2};
use serde::Deserialize;

use super::{Animation, Atlas, Filter, Image, Strip};
use crate::Error;

/// A sprite from [Aseprite](https://www.aseprite.org), with its frames in an atlas and an [`Animation`] for each tag.
///
/// ```no_run
/// # use hecatia_engine::{draw::*, Error, vec2};
/// # fn main() -> Result<(), Error> {
/// # let (mut atlas, time) = (Atlas::new(), std::time::Duration::ZERO);
/// let hero = Aseprite::open(&mut atlas, "assets/hero.aseprite", vec2(10.0, 26.0))?;
/// let sprite = Sprite::new(hero.tag("walk")?.frame_at(time), vec2(100.0, 80.0));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Aseprite {
    path: PathBuf,
    size: UVec2,
    strip: Strip,
    whole: Animation,
    tags: Vec<(String, Animation)>,
}

/// What a file or an export holds. The frames are of one size.
struct Contents {
    frames: Vec<(Image, Duration)>,
    tags: Vec<Tag>,
}

struct Tag {
    name: String,
    first: usize,
    last: usize,
    direction: Direction,
    /// How many passes it makes, each way of a ping-pong being one; 0 is for ever.
    passes: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// What errors call a sprite that came with no path.
const NAMELESS: &str = "the Aseprite file";

impl Aseprite {
    /// The most pixels in all of a sprite's frames.
    pub const MAX_PIXELS: u64 = 1 << 28;

    /// Reads an `.aseprite` or `.ase` file, or an export's JSON and the sheet that it names, and adds the
    /// frames to `atlas`. `anchor` is the point of Aseprite's canvas that lands on a sprite's position.
    pub fn open(atlas: &mut Atlas, path: impl AsRef<Path>, anchor: Vec2) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Error::unreadable(path, error))?;
        let is_export = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let contents = if is_export { export::open(path, &bytes) } else { file::read(&bytes) };
        Self::new(atlas, path, contents, anchor)
    }

    /// Reads the contents of an `.aseprite` or `.ase` file.
    pub fn from_bytes(atlas: &mut Atlas, bytes: &[u8], anchor: Vec2) -> Result<Self, Error> {
        Self::new(atlas, NAMELESS.as_ref(), file::read(bytes), anchor)
    }

    /// Reads an export from the contents of its JSON, as a hash or an array, and its sheet.
    pub fn from_export(atlas: &mut Atlas, json: &[u8], sheet: &Image, anchor: Vec2) -> Result<Self, Error> {
        Self::new(atlas, NAMELESS.as_ref(), export::read(json, sheet), anchor)
    }

    fn new(
        atlas: &mut Atlas,
        path: &Path,
        contents: Result<Contents, String>,
        anchor: Vec2,
    ) -> Result<Self, Error> {
        let bad = |cause: String| Error::in_file(path.display(), cause);
        let Contents { frames, tags } = contents.map_err(bad)?;
        let size = frames.first().ok_or_else(|| bad("it has no frames".to_owned()))?.0.size();
        if let Some(Tag { name, first, last, .. }) =
            tags.iter().find(|tag| tag.first > tag.last || tag.last >= frames.len())
        {
            return Err(bad(format!(
                "tag `{name}` is frames {first} to {last}, of 0 to {}",
                frames.len() - 1
            )));
        }
        let (images, lengths): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        let strip =
            atlas.add_frames(images, anchor, Filter::Sharp).map_err(|error| bad(error.to_string()))?;
        let steps: Vec<_> =
            lengths.into_iter().enumerate().map(|(index, length)| (strip.frame(index), length)).collect();
        let mut animations = Vec::new();
        for Tag { name, first, last, direction, passes } in tags {
            let mut cycle = steps[first..=last].to_vec();
            if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
                cycle.reverse();
            }
            let animation =
                if matches!(direction, Direction::Pingpong | Direction::PingpongReverse) && first < last {
                    // The frame at which it turns is shown once.
                    let back = cycle[1..last - first].iter().rev();
                    let animation = Animation::new(cycle.iter().chain(back).copied())?;
                    if passes == 0 {
                        animation
                    } else {
                        animation.stop_after(1 + u64::from(passes) * (last - first) as u64)
                    }
                } else {
                    Animation::new(cycle)?.times(passes)
                };
            animations.push((name, animation));
        }
        Ok(Self { path: path.to_owned(), size, strip, whole: Animation::new(steps)?, tags: animations })
    }

    /// Returns the animation of the first tag called `name`, with its direction and its repeats.
    pub fn tag(&self, name: &str) -> Result<&Animation, Error> {
        let found = self.tags().find(|tag| tag.0 == name).map(|tag| tag.1);
        found.ok_or_else(|| Error::missing(self.path.display(), "tag", name, self.tags().map(|tag| tag.0)))
    }

    /// Returns every tag's name and animation.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &Animation)> {
        self.tags.iter().map(|(name, animation)| (name.as_str(), animation))
    }

    /// Returns a loop through every frame.
    pub fn animation(&self) -> &Animation {
        &self.whole
    }

    /// Returns every frame, in the file's order.
    pub fn strip(&self) -> Strip {
        self.strip
    }

    /// Returns the size of its canvas, which is that of every frame.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}

fn check_size(size: UVec2, frames: usize) -> Result<(), String> {
    if size.min_element() == 0 {
        return Err("its frames have no pixels".to_owned());
    }
    Error::unless_within("pixels a side", size.max_element().into(), Image::MAX_SIDE.into())
        .and_then(|()| {
            Error::unless_within(
                "pixels",
                u64::from(size.element_product()) * frames as u64,
                Aseprite::MAX_PIXELS,
            )
        })
        .map_err(|error| error.to_string())
}
