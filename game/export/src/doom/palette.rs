//! Draws pictures in a base game's palette, of which only the runs of each hue are known.

use std::collections::BTreeMap;

use super::wad::push_words;
use crate::base::Ramp;
use crate::media::Picture;

/// An ordered dither, in sixteenths.
const DITHER: [[i32; 2]; 2] = [[2, 10], [14, 6]];
const MOST_CONTRAST: i32 = 30_000;

pub struct Palette {
    colours: Vec<(u8, [i32; 3])>,
    /// The two indices that each colour is mixed from, and the sixteenths of the second.
    mixes: BTreeMap<[u8; 3], (u8, u8, i32)>,
}

fn distance(one: [i32; 3], other: [i32; 3]) -> i32 {
    3 * (one[0] - other[0]).pow(2) + 4 * (one[1] - other[1]).pow(2) + 2 * (one[2] - other[2]).pow(2)
}

fn blend(one: [i32; 3], other: [i32; 3], part: i32, whole: i32) -> [i32; 3] {
    [0, 1, 2].map(|it| one[it] + (other[it] - one[it]) * part / whole)
}

impl Palette {
    pub fn new(ramps: &[Ramp]) -> Self {
        let mut colours = Vec::new();
        for Ramp(first, last, stops) in ramps.iter().filter(|it| it.0 < it.1 && it.2.len() > 1) {
            let stop = |index: i32| {
                [16, 8, 0].map(|shift| (stops[(index as usize).min(stops.len() - 1)] >> shift & 0xff) as i32)
            };
            let length = i32::from(last - first);
            for index in *first..=*last {
                let place = i32::from(index - first) * (stops.len() as i32 - 1);
                colours.push((
                    index,
                    blend(stop(place / length), stop(place / length + 1), place % length, length),
                ));
            }
        }
        Self { colours, mixes: BTreeMap::new() }
    }

    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        self.closest(colour.map(i32::from)).0
    }

    fn closest(&self, colour: [i32; 3]) -> (u8, [i32; 3]) {
        self.colours.iter().copied().min_by_key(|it| distance(it.1, colour)).unwrap_or_default()
    }

    /// Returns the index for a pixel. A colour that the palette lacks is mixed from the nearest and one beyond it.
    fn dithered(&mut self, colour: [u8; 3], x: usize, y: usize) -> u8 {
        let key = colour.map(|it| it & !3);
        if !self.mixes.contains_key(&key) {
            let wanted = key.map(i32::from);
            let near = self.closest(wanted);
            let beyond = self.closest(blend(near.1, wanted, 5, 2));
            // Two colours that are far apart would be seen as a pattern, not as one.
            let shares = if distance(near.1, beyond.1) < MOST_CONTRAST { &[0, 4, 8][..] } else { &[0] };
            let share =
                shares.iter().copied().min_by_key(|&it| distance(blend(near.1, beyond.1, it, 16), wanted));
            self.mixes.insert(key, (near.0, beyond.0, share.unwrap_or(0)));
        }
        let (near, beyond, share) = self.mixes[&key];
        if DITHER[y % 2][x % 2] < share { beyond } else { near }
    }

    pub fn patch(&mut self, picture: &Picture) -> Vec<u8> {
        patch(picture.size(), |x, y| Some(self.dithered(picture.pixel(x, y), x, y)))
    }
}

/// Returns a picture in Doom's format: for each column, its runs of opaque pixels.
pub fn patch((width, height): (usize, usize), mut index: impl FnMut(usize, usize) -> Option<u8>) -> Vec<u8> {
    let mut out = Vec::new();
    push_words(&mut out, [width as i32, height as i32, 0, 0]);
    let mut columns = Vec::new();
    for x in 0..width {
        out.extend(((8 + 4 * width + columns.len()) as u32).to_le_bytes());
        let pixels: Vec<_> = (0..height).map(|y| index(x, y)).collect();
        let mut top = 0;
        for run in pixels.chunk_by(|one, other| one.is_some() == other.is_some()) {
            if let (Some(first), Some(&Some(last))) = (run[0], run.last()) {
                // A run is padded with a pixel at each end.
                columns.extend([top as u8, run.len() as u8, first]);
                columns.extend(run.iter().flatten().chain([&last]));
            }
            top += run.len();
        }
        columns.push(0xff);
    }
    [out, columns].concat()
}
