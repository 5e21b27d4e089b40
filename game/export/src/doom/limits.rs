//! Whether a map is past the limits of the original games, which the Chocolate ports keep.

use super::sight::Sight;
use crate::base::Target;
use crate::level::Level;

/// The original reads indices and the blockmap's offsets as signed.
const MOST_INDEX: usize = i16::MAX as usize;
/// Doom stops at 128 visplanes, and this leaves a tenth for the views that are not tried.
const MOST_PLANES: usize = 116;
/// Past this many drawsegs it only leaves far walls out.
const MOST_WALLS: usize = 256;
const DOOM_SAVE_BYTES: usize = 0x2c000;
const HERETIC_SAVE_BYTES: usize = 0x30000;
const ANGLES: i32 = 8;

/// Returns the limits that a map is past. `lumps` are its own.
pub fn passed(level: &Level, lumps: &[(&str, Vec<u8>)], target: Target) -> Vec<&'static str> {
    let bytes = |name: &str| lumps.iter().find(|it| it.0 == name).map_or(0, |it| it.1.len());
    let sides = bytes("SIDEDEFS") / 30;
    let saved = 14 * level.sectors.len() + 6 * level.lines.len() + 10 * sides + 160 * level.things.len();
    let most_saved = match target {
        Target::Hexen => usize::MAX,
        Target::Heretic => HERETIC_SAVE_BYTES,
        _ => DOOM_SAVE_BYTES,
    };
    let size = level.bounds.max - level.bounds.min;
    let views = level.lookouts.iter().flat_map(|&at| (0..ANGLES).map(move |turn| (at, turn * 360 / ANGLES)));
    let (planes, walls) = views.fold((0, 0), |(planes, walls), (at, degrees)| {
        let sight = Sight::from(level, at, degrees);
        (sight.planes().max(planes), sight.walls.max(walls))
    });
    let limits = [
        ("the size of its blockmap", bytes("BLOCKMAP") == 0 || bytes("BLOCKMAP") / 2 > MOST_INDEX),
        ("its number of segs", sides.max(bytes("SEGS") / 12) > MOST_INDEX),
        ("its width", size.x.max(size.y) as usize > MOST_INDEX),
        ("visplanes", planes > MOST_PLANES),
        ("drawsegs", walls > MOST_WALLS),
        ("the size of a saved game", saved > most_saved),
    ];
    limits.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}
