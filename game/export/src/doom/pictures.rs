//! Our own pictures as patches: skies, murals, falling liquids and the maps' names.

use std::collections::BTreeMap;

use super::palette::{Palette, patch};
use crate::base::Target;
use crate::media::{Glyph, Media, Picture};
use crate::name::printable;

const SKY_WIDTH: usize = 256;
/// The columns over which a sky's right edge fades into its left.
const SKY_SEAM: usize = 16;
/// Where the horizon is in our skies, in percent of their height.
const HORIZON: usize = 44;
const WALL_HEIGHT: usize = 128;
const SCREEN_WIDTH: usize = 320;

/// Hues that Doom's palette has, from the darkest.
type Shades = [[u8; 3]; 3];

/// The patches of Doom's falls of water, lava, blood and nukage, their width, and the shades that they are redrawn in.
const FALLS: [(&[&str], usize, Shades); 4] = [
    (&["W74A_1", "W74A_2", "W74B_1"], 128, [[0, 0, 72], [0, 0, 180], [140, 140, 255]]),
    (&["WALL64_2", "W64B_1", "W64B_2"], 128, [[116, 0, 0], [220, 96, 12], [255, 232, 76]]),
    (&["RP2_1", "RP2_2", "RP2_3", "RP2_4"], 32, [[68, 0, 0], [140, 0, 0], [216, 0, 0]]),
    (&["TP5_1", "TP5_2", "TP5_3", "TP5_4"], 32, [[24, 52, 16], [64, 132, 48], [120, 255, 112]]),
];

/// The textures of the skies, which a campaign's episodes take in turn.
pub const SKIES: [&str; 3] = ["SKY1", "SKY2", "SKY3"];

/// Returns the patches that replace the base game's. `skies` are in the order of [`SKIES`].
pub fn patches(
    target: Target,
    skies: &[Option<&Picture>],
    media: &Media,
    palette: &mut Palette,
) -> Vec<(String, Vec<u8>)> {
    let is_doom = !matches!(target, Target::Heretic | Target::Hexen);
    let mut patches = Vec::new();
    for (name, picture) in SKIES.into_iter().zip(skies) {
        let prefix = if matches!(target, Target::Doom2 | Target::Edge) { "R" } else { "" };
        // Its height, and its row that is level with the eye.
        let rows = if is_doom { (128, 100) } else { (200, 184) };
        patches.extend(picture.map(|it| (format!("{prefix}{name}"), palette.patch(&sky(it, rows)))));
    }
    let murals = match target {
        Target::Heretic => [("WALL00", 128), ("WALL42", 64)],
        Target::Hexen => [("W_320", 64), ("W_321", 64)],
        _ => [("WALL52_1", 128), ("WALL53_1", 128)],
    };
    for ((name, width), picture) in murals.into_iter().zip(media.murals.iter().flatten()) {
        // A narrow one is a square, twice.
        let square = picture.resized(width, width);
        patches.push((
            name.to_owned(),
            palette.patch(&Picture::from_fn(width, WALL_HEIGHT, |x, y| square.pixel(x, y))),
        ));
    }
    for ((names, width, shades), tile) in
        FALLS.into_iter().zip(media.liquids.iter().flatten()).filter(|_| is_doom)
    {
        for (index, name) in names.iter().enumerate() {
            patches.push((name.to_string(), palette.patch(&fall(tile, width, shades, index, names.len()))));
        }
    }
    patches
}

/// Cuts a sky that repeats from `picture`, at the place where its two edges are most alike.
fn sky(picture: &Picture, (height, horizon): (usize, usize)) -> Picture {
    let (width, old_height) = picture.size();
    let row = |y: usize| (y * old_height * HORIZON / 100 / horizon).min(old_height - 1);
    let mismatch = |&left: &usize| -> u32 {
        let pairs =
            (0..horizon).step_by(2).flat_map(|y| [0, SKY_SEAM / 2, SKY_SEAM].map(|x| (left + x, row(y))));
        pairs
            .map(|(x, y)| u32::from(picture.pixel(x, y)[0].abs_diff(picture.pixel(x + SKY_WIDTH, y)[0])))
            .sum()
    };
    let left = (0..width.saturating_sub(SKY_WIDTH + SKY_SEAM)).min_by_key(mismatch).unwrap_or(0);
    Picture::from_fn(SKY_WIDTH, height, |x, y| {
        // The games draw a sky from right to left.
        let x = SKY_WIDTH - 1 - x;
        let [own, over] = [left + x, left + x + SKY_WIDTH].map(|x| picture.pixel(x, row(y)));
        let share = SKY_SEAM.saturating_sub(x);
        [0, 1, 2].map(|it| {
            ((usize::from(own[it]) * (SKY_SEAM - share) + usize::from(over[it]) * share) / SKY_SEAM) as u8
        })
    })
}

/// Turns a tile of a pool on its side, so that its ripples are streaks, and lets it run down.
fn fall(tile: &Picture, width: usize, shades: [[u8; 3]; 3], frame: usize, frames: usize) -> Picture {
    const STRETCH: usize = 4;
    let period = tile.size().0 * STRETCH;
    let brightness = |x: usize, y: usize| tile.pixel(x, y).into_iter().map(usize::from).sum::<usize>();
    let all = (0..tile.size().0).flat_map(|x| (0..tile.size().1).map(move |y| brightness(x, y)));
    let (darkest, brightest) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
    Picture::from_fn(width, WALL_HEIGHT, |x, y| {
        // Neighbouring streams are out of step, so that the tile does not show.
        let lead = (x / 2 * 7 + x / 8 * x / 8 * 5) * STRETCH;
        let y = y + lead + period - period * frame / frames;
        // From 0 to 199: the tile's own ripples, over streams that brighten as they fall.
        let ripple = 120 * (brightness(y / STRETCH, x / 2) - darkest) / (brightest - darkest + 1);
        let level = ripple + 80 * (y % period) / period;
        let [low, high] = [0, 1].map(|it| shades[level / 100 + it].map(usize::from));
        [0, 1, 2].map(|it| ((low[it] * (100 - level % 100) + high[it] * (level % 100)) / 100) as u8)
    })
}

/// Returns a map's name for the screen between maps: bold, gold, and with a dark outline.
pub fn name(name: &str, font: &BTreeMap<char, Glyph>, palette: &Palette) -> Option<Vec<u8>> {
    let glyphs: Vec<_> = printable(name, usize::MAX).chars().map(|letter| font.get(&letter)).collect();
    let rows = glyphs.iter().flatten().map(|it| it.rows.len()).max()?;
    let mut columns: Vec<Vec<bool>> = vec![vec![false; rows]];
    for glyph in glyphs {
        let is_set = |x: usize, y: usize| {
            glyph.and_then(|it| it.rows.get(y)).is_some_and(|row| x < 16 && row << x & 0x8000 != 0)
        };
        for x in 0..=glyph.map_or(3, |it| it.advance) {
            columns.push((0..rows).map(|y| is_set(x, y) || x > 0 && is_set(x - 1, y)).collect());
        }
    }
    columns.truncate(SCREEN_WIDTH);
    let is_ink = |x: usize, y: usize| columns.get(x).and_then(|it| it.get(y.wrapping_sub(1))) == Some(&true);
    Some(patch((columns.len(), rows + 2), |x, y| {
        let is_outline = (0..9).any(|it| is_ink((x + it % 3).wrapping_sub(1), (y + it / 3).wrapping_sub(1)));
        let gold = [255, (255 - 130 * y / rows) as u8, (150 - 130 * y.min(rows) / rows) as u8];
        is_outline.then(|| palette.nearest(if is_ink(x, y) { gold } else { [40, 0, 0] }))
    }))
}
