//! The game's own pictures, letters and music, as the caller hands them to an export.

use std::collections::BTreeMap;

use hecatia_sim::world::Sky;

/// Whatever is left out stays as the base game has it.
#[derive(Default)]
pub struct Media {
    pub skies: Vec<(Sky, Picture)>,
    /// The two that hang in the start and the camps.
    pub murals: Option<[Picture; 2]>,
    /// A tile of water, of lava, of blood and of nukage.
    pub liquids: Option<[Picture; 4]>,
    pub font: BTreeMap<char, Glyph>,
    /// An audio file for each region's piece, by its name. With none, the base game's music is shuffled.
    pub pieces: BTreeMap<String, Vec<u8>>,
}

/// An opaque picture, at least one pixel each way.
#[derive(Clone, Debug)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub advance: usize,
    /// From the top. The highest bit of each is the leftmost pixel.
    pub rows: Vec<u16>,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, colour: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: (0..width * height).map(|it| colour(it % width, it / width)).collect() }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The picture repeats both ways.
    pub(crate) fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y % self.height * self.width + x % self.width]
    }

    /// Returns it at another size. Each pixel is the mean of those that it covers.
    pub(crate) fn resized(&self, width: usize, height: usize) -> Self {
        let span = |at: usize, old: usize, new: usize| {
            at * old / new..((at + 1) * old / new).max(at * old / new + 1)
        };
        Self::from_fn(width, height, |x, y| {
            let (columns, rows) = (span(x, self.width, width), span(y, self.height, height));
            let count = columns.len() * rows.len();
            let mut sums = [0; 3];
            for pixel in rows.flat_map(|y| columns.clone().map(move |x| self.pixel(x, y))) {
                sums = [0, 1, 2].map(|it| sums[it] + usize::from(pixel[it]));
            }
            sums.map(|sum| (sum / count) as u8)
        })
    }
}
