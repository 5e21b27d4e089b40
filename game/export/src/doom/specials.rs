//! The numbers by which each game knows a line's action and a sector's effect.

use crate::base::{BaseGame, Target};
use crate::level::{Action, Effect, Mover, RISE, Sector, Tag};

/// Hexen's flags for how a line is set off. With neither of the first two, it is by walking over it.
const USED: i32 = 0x400;
const REPEATS: i32 = 0x200;
/// Speeds in eighths of a unit a tic, and waits in tics. They match Doom's, so that one demo suits all.
const DOOR_SPEED: u8 = 16;
const FAST_SPEED: u8 = 64;
const LIFT_SPEED: u8 = 32;
pub const DOOR_WAIT: u8 = 150;
pub const LIFT_WAIT: u8 = 105;

/// Returns the special and the tag, for Doom and Heretic.
pub fn of_line(action: Action, game: &BaseGame, target: Target) -> (u8, Tag) {
    let is_heretic = target == Target::Heretic;
    match action {
        Action::Door => (1, Tag(0)),
        Action::LockedDoor(key) => (game.keys[key].lock, Tag(0)),
        Action::SecretDoor => (31, Tag(0)),
        Action::Switch(tag) => (103, tag),
        Action::Lift(tag) => (62, tag),
        Action::Exit => (11, Tag(0)),
        Action::Trap(tag) => (if is_heretic { 2 } else { 109 }, tag),
        Action::Stairs(tag) => (if is_heretic { 106 } else { 100 }, tag),
        Action::Teleport(tag) => (97, tag),
    }
}

/// Returns the flags, and the special with its five arguments. The exit leads to the map `next`, or ends the game.
pub fn of_hexen_line(action: Action, game: &BaseGame, next: Option<u8>) -> (i32, [u8; 6]) {
    match action {
        Action::Door => (USED | REPEATS, [12, 0, DOOR_SPEED, DOOR_WAIT, 0, 0]),
        Action::LockedDoor(key) => (USED | REPEATS, [13, 0, DOOR_SPEED, DOOR_WAIT, game.keys[key].lock, 0]),
        Action::SecretDoor => (USED, [11, 0, DOOR_SPEED, 0, 0, 0]),
        Action::Switch(tag) => (USED, [11, tag.0, DOOR_SPEED, 0, 0, 0]),
        Action::Lift(tag) => (USED | REPEATS, [62, tag.0, LIFT_SPEED, LIFT_WAIT, 0, 0]),
        Action::Exit => (USED, next.map_or([75, 0, 0, 0, 0, 0], |map| [74, map, 0, 0, 0, 0])),
        Action::Trap(tag) => (0, [11, tag.0, FAST_SPEED, 0, 0, 0]),
        Action::Stairs(tag) => (0, [27, tag.0, LIFT_SPEED, RISE as u8, 0, 0]),
        Action::Teleport(tag) => (REPEATS, [70, tag.0, 0, 0, 0, 0]),
    }
}

pub fn of_sector(sector: &Sector, target: Target) -> i32 {
    match (sector.effect, target) {
        // Hexen finds each next stair by two specials that take turns. Its lava hurts by its flat.
        (_, Target::Hexen) => match sector.mover {
            Some(Mover::Stair(number)) => 26 + (number + 1) % 2,
            _ => 0,
        },
        (Effect::None | Effect::Water, _) => 0,
        (Effect::Slime, _) => 7,
        (Effect::Lava, _) => 5,
        (Effect::Flicker, Target::Heretic) | (Effect::Glow, _) => 8,
        (Effect::Flicker, _) => 17,
        (Effect::Secret, _) => 9,
    }
}
