//! For those who cannot tell the colours apart: a shape on each thing that has only its colour to be known by.

use hecatia_engine::draw::Batch;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::Body;
use hecatia_sim::world::{Lock, PickupKind};

use super::palette;
use super::space::middle;
use super::widgets::fill;

/// Five rows of five bits: a triangle, a ring, a crescent, a cross, a square, a diamond, a saltire, bars and steps.
const SHAPES: [[u8; 5]; 9] = [
    [4, 4, 14, 14, 31],
    [14, 17, 17, 17, 14],
    [14, 28, 24, 28, 14],
    [4, 4, 31, 4, 4],
    [31, 31, 31, 31, 31],
    [4, 14, 31, 14, 4],
    [17, 10, 4, 10, 17],
    [31, 0, 31, 0, 31],
    [1, 3, 7, 15, 31],
];
/// The bodies have the first shapes, and the keys and the circuits each share out the rest.
const AFTER_BODIES: usize = Body::ALL.len();

/// `origin` is the place in the room that is at the screen's corner.
pub fn draw_in_room(sim: &RoomSim, origin: Vec2, batch: &mut Batch) {
    let mut mark = |shape: usize, at: Vec2| draw(shape, at - origin + vec2(6.0, 5.0), batch);
    let keys = sim.pickups_left().filter_map(|pickup| {
        if let PickupKind::Key(_, lock) = pickup.gift { Some((pickup.tile, lock)) } else { None }
    });
    let locks = sim.room.tiles().filter_map(|(tile, ground)| Some((tile, sim.lock_on(ground.door()?)?)));
    for (tile, lock) in keys.chain(locks) {
        if let Some(shape) = of_lock(lock) {
            mark(shape, middle(tile));
        }
    }
    let Some(puzzle) = sim.puzzle() else { return };
    for &(tile, circuit) in puzzle.plates.iter().chain(&puzzle.gates) {
        mark(SHAPES.len() - 1 - circuit, middle(tile));
    }
    let own = puzzle
        .goals
        .iter()
        .filter_map(|&(tile, whose)| Some((tile, whose?)))
        .chain(puzzle.bells.iter().copied());
    let bodies = sim.bodies.iter().map(|(body, state)| (state.tile, body));
    for (tile, body) in own.chain(bodies) {
        mark(body as usize, middle(tile));
    }
}

pub fn of_lock(lock: Lock) -> Option<usize> {
    if let Lock::Key(colour) = lock { Some(AFTER_BODIES + colour) } else { None }
}

pub fn draw(shape: usize, middle: Vec2, batch: &mut Batch) {
    let corner = (middle - 3.0).round();
    fill(batch, corner - 1.0, Vec2::splat(7.0), palette::INK);
    for (y, x) in (0..5)
        .flat_map(|y| (0..5).map(move |x| (y, x)))
        .filter(|&(y, x)| SHAPES[shape][y] >> (4 - x) & 1 == 1)
    {
        fill(batch, corner + vec2(x as f32, y as f32), Vec2::ONE, palette::MARBLE);
    }
}
