//! The tiles of the volleys in the air. The sooner one lands, the more of its tile it fills.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Sprite};
use hecatia_sim::room::{RoomSim, Volley};
use hecatia_sim::units::TileSet;

use super::{RoomContext, ease_out};
use crate::views::space::middle;

/// The shares of its warning that a volley has left when its tiles begin to fill, and when they are whole.
const FILLS_FROM: f32 = 0.5;
const WHOLE_FROM: f32 = 0.25;

/// Returns the tiles of the volleys that are in the second half of their warning.
pub fn imminent_tiles(sim: &RoomSim) -> TileSet {
    let is_imminent = |volley: &&Volley| volley.lands - sim.now <= sim.now - volley.marked;
    sim.volleys().filter(is_imminent).fold(TileSet::default(), |tiles, volley| tiles | volley.zone)
}

pub fn draw(RoomContext { sim, art, clock, .. }: RoomContext, origin: Vec2, batch: &mut Batch) {
    let mut drawn = TileSet::default();
    for volley in sim.volleys() {
        let age = clock.since(volley.marked);
        let left = 1.0 - age / (volley.lands - volley.marked).beat().0 as f32;
        for at in (volley.zone - drawn).iter().map(|tile| middle(tile) - origin) {
            if left > WHOLE_FROM {
                batch.push(Sprite::new(art.cards.far_mark, at).scale(Vec2::splat(0.5 + 0.5 * ease_out(age * 3.0))));
            }
            if left <= FILLS_FROM {
                let size = if left > WHOLE_FROM { 2.0 / 3.0 } else { 1.0 };
                let filled = (1.0 - left / WHOLE_FROM).clamp(0.0, 0.99);
                batch.push(Sprite::new(art.effects.warned.at(filled), at).scale(Vec2::splat(size)));
            }
        }
        drawn = drawn | volley.zone;
    }
}
