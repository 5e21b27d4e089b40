//! The tiles of the volleys in the air. Each volley is one outlined shape, which is the brighter the sooner it lands.

use hecatia_engine::draw::{Batch, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{RoomSim, Volley};
use hecatia_sim::units::{Direction, Tile, TileSet};

use super::{RoomContext, ease_out, palette};
use crate::views::space::{TILE, corner, middle, tile_at, vector};
use crate::views::widgets::fill;

/// The shares of its warning that a volley has left when its tiles are filled in, and when they light up.
const NEAR: f32 = 0.5;
const NEXT: f32 = 0.25;
/// The opacity of a harmless bullet over an early mark, and over one that is filled in.
const OVER_EARLY: f32 = 0.45;
const OVER_NEAR: f32 = 0.25;
/// The two dark pinks of the palette.
const PLUM: Color = Color::hex(0x4a0838);
const BERRY: Color = Color::hex(0xa80f72);

/// The part of a volley that no sooner one covers.
struct Mark {
    zone: TileSet,
    /// The beats since it was marked, and the share of its warning that is left.
    age: f32,
    left: f32,
}

/// Returns the tiles of the volleys that are in the second half of their warning.
pub fn imminent_tiles(sim: &RoomSim) -> TileSet {
    let is_imminent = |volley: &&Volley| volley.lands - sim.now <= sim.now - volley.marked;
    sim.volleys().filter(is_imminent).fold(TileSet::default(), |tiles, volley| tiles | volley.zone)
}

/// Returns how much of a harmless bullet shows at each place, so that the marks can be read through it.
pub fn veil(sim: &RoomSim) -> impl Fn(Vec2) -> f32 + use<> {
    let imminent = imminent_tiles(sim);
    let marked = sim.volleys().fold(TileSet::default(), |tiles, volley| tiles | volley.zone);
    let over = move |tile| match (imminent.contains(tile), marked.contains(tile)) {
        (true, _) => OVER_NEAR,
        (_, true) => OVER_EARLY,
        _ => 1.0,
    };
    // A bullet's four corners are averaged, so that it does not blink as it crosses an edge.
    move |at| Tile::DIAGONALS.map(|way| over(tile_at(at + vector(way) * 3.0))).iter().sum::<f32>() / 4.0
}

/// Draws what lies under the bullets. It is opaque once a volley is near, so that it is the same on every ground.
pub fn draw_insides(context: RoomContext, origin: Vec2, batch: &mut Batch) {
    for Mark { zone, age, left } in marks(context) {
        let color = match left {
            ..=NEXT => BERRY,
            ..=NEAR => PLUM.mix(BERRY, 0.55),
            _ => BERRY.faded(0.4 * ease_out(age * 2.0)),
        };
        for tile in zone.iter() {
            fill(batch, corner(tile) - origin, Vec2::splat(TILE), color);
            // The light in each tile swells to its edges as the volley lands.
            let swell = (1.0 - left / NEXT).max(0.0);
            let (half, color) = match left {
                ..=NEXT => ((2.0 + 5.0 * swell * swell).round(), palette::CHERRY),
                ..=NEAR => (2.0, palette::CHERRY),
                _ => (1.0, palette::CHERRY),
            };
            fill(batch, middle(tile) - origin - half, Vec2::splat(2.0 * half), color);
        }
    }
}

/// Draws the outlines, which go over every bullet.
pub fn draw_edges(context: RoomContext, origin: Vec2, batch: &mut Batch) {
    for Mark { zone, left, .. } in marks(context) {
        let color = match left {
            ..=NEXT => palette::BLOSSOM,
            ..=NEAR => palette::CHERRY.mix(palette::BLOSSOM, 0.35),
            _ => palette::CHERRY.mix(BERRY, 0.25),
        };
        for (width, color) in [(2.0, palette::INK), (1.0, color)] {
            for tile in zone.iter() {
                for way in Direction::ALL.into_iter().filter(|&way| !zone.contains(tile.toward(way))) {
                    draw_edge(tile, way, width, color, origin, batch);
                }
            }
        }
    }
}

fn draw_edge(tile: Tile, way: Direction, width: f32, color: Color, origin: Vec2, batch: &mut Batch) {
    let way = vector(way.offset());
    let size = if way.x == 0.0 { vec2(TILE, width) } else { vec2(width, TILE) };
    fill(batch, corner(tile) - origin + way.max(Vec2::ZERO) * (TILE - width), size, color);
}

fn marks<'a>(RoomContext { sim, clock, .. }: RoomContext<'a>) -> impl Iterator<Item = Mark> + 'a {
    sim.volleys().scan(TileSet::default(), move |sooner, volley| {
        let zone = volley.zone - *sooner;
        *sooner = *sooner | zone;
        let age = clock.since(volley.marked);
        Some(Mark { zone, age, left: (1.0 - age / (volley.lands - volley.marked).beat().0 as f32).max(0.0) })
    })
}
