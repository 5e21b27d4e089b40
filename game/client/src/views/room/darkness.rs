//! Darkness, which hides all but what is near a body, a stone, a door or a lamp. It never hides a warning.

use hecatia_engine::draw::Batch;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Ground, Prop, Tile, Trio};

use super::{RoomContext, palette};
use crate::views::space::{ROOM_VIEW, TILE, middle};
use crate::views::widgets::fill;

const CELL: f32 = 4.0;
const MAX_LIGHTS: usize = 32;
/// The sight of a body that is not in the dark, and the reach of a flame or a stone, in tiles.
const CLEAR_SIGHT: f32 = 6.0;
const GLIMMER: f32 = 1.1;
/// The opacity of each half tile beyond a light's reach.
const BANDS: [f32; 4] = [0.0, 0.45, 0.75, 0.94];

/// The depth of the darkness and each body's sight. Both ease toward the simulation's values.
#[derive(Default)]
pub struct DarknessOverlay {
    depth: f32,
    sights: Trio<f32>,
}

impl DarknessOverlay {
    pub fn is_falling(&self) -> bool {
        self.depth > 0.02
    }

    pub fn ease(&mut self, RoomContext { sim, .. }: RoomContext, beats: f32) {
        let share = 1.0 - (-3.0 * beats).exp();
        let is_dark = sim.party.standing().any(|body| sim.party[body].sight().is_some());
        self.depth += (f32::from(u8::from(is_dark)) - self.depth) * share;
        for body in Body::ALL {
            let sight = sim.party[body].sight().map_or(CLEAR_SIGHT, |tiles| tiles as f32);
            let sight = if sim.party.is_standing(body) { sight } else { GLIMMER };
            self.sights[body] += (sight - self.sights[body]) * share;
        }
    }

    /// Draws the darkness. `origin` is the place in the room that is at the screen's corner.
    pub fn draw(
        &self,
        RoomContext { sim, .. }: RoomContext,
        feet: Trio<Vec2>,
        lamps: &[Tile],
        origin: Vec2,
        overlay: &mut Batch,
    ) {
        let flames = sim.room.tiles().filter(|tile| tile.1 == Ground::Prop(Prop::Brazier)).map(|tile| tile.0);
        let stones = sim.stones.iter().filter(|stone| stone.is_standing()).map(|stone| stone.tile);
        let doors = sim.room.tiles().filter(|tile| matches!(tile.1, Ground::Door(_))).map(|tile| tile.0);
        let glimmers = super::goal_tiles(sim)
            .iter()
            .chain(flames)
            .chain(stones)
            .chain(doors)
            .chain(lamps.iter().copied());
        let all = (Body::ALL.into_iter().map(|body| (feet[body] - Vec2::Y * 6.0, self.sights[body])))
            .chain(glimmers.map(|tile| (middle(tile) - Vec2::Y * 4.0, GLIMMER)));
        let mut lights = [(Vec2::ZERO, 0.0); MAX_LIGHTS];
        let mut count = 0;
        for light in all.take(MAX_LIGHTS) {
            lights[count] = light;
            count += 1;
        }
        let band_at = |at: Vec2| {
            let beyond =
                lights[..count].iter().map(|&(light, reach)| light.distance(at + origin) / TILE - reach);
            ((beyond.fold(f32::MAX, f32::min) * 2.0 + 1.0).max(0.0) as usize).min(BANDS.len() - 1)
        };
        for y in (0..(ROOM_VIEW.y / CELL) as i32).map(|row| row as f32 * CELL) {
            let mut from = 0.0;
            let mut run = 0;
            for x in (0..=(ROOM_VIEW.x / CELL) as i32).map(|column| column as f32 * CELL) {
                let here = if x < ROOM_VIEW.x { band_at(vec2(x, y) + CELL / 2.0) } else { usize::MAX };
                if here != run {
                    if run > 0 {
                        fill(
                            overlay,
                            vec2(from, y),
                            vec2(x - from, CELL),
                            palette::INK.faded(BANDS[run] * self.depth),
                        );
                    }
                    from = x;
                    run = here;
                }
            }
        }
    }
}
