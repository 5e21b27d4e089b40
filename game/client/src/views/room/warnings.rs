//! The pink tiles that say where an attack will land.

use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{Foe, FoeState, RoomSim};
use hecatia_sim::units::{Tile, TileSet};

use super::attack_look::AttackLook;
use super::{RoomContext, palette};
use crate::views::space::{middle, vector};
use crate::views::widgets::fill;

/// `origin` is the place in the room that is at `batch`'s own origin. The `left_out` tiles are not drawn.
pub fn draw(context: RoomContext, origin: Vec2, left_out: TileSet, batch: &mut Batch) {
    for (hazard, beat, zone) in context.sim.hazard_marks() {
        let urgency = 1.0 + context.clock.since(beat.ticks()) / context.sim.hazard_warning(hazard).0 as f32;
        let frame = context.art.effects.warned.at(urgency.clamp(0.0, 0.99).powi(2));
        for tile in (zone - left_out).iter() {
            batch.push(Sprite::new(frame, middle(tile) - origin));
        }
    }
    super::goals::draw_warnings(context, origin, left_out, batch);
    super::run_rules::draw_warnings(context, origin, left_out, batch);
    for foe in &context.sim.foes {
        match foe.state {
            FoeState::Warning { until } => {
                let urgency = 1.0 + context.clock.since(until.ticks()) / context.sim.warning_of(foe).0 as f32;
                mark(foe, urgency.max(0.0), context, origin, left_out, batch);
            }
            FoeState::Charging { .. }
                if AttackLook::of(foe.attack(&context.sim.content).shape).marks_path =>
            {
                mark(foe, 0.0, context, origin, left_out, batch)
            }
            _ => {}
        }
    }
}

/// Returns the tiles of the attacks that are being warned of.
pub fn warned_tiles(sim: &RoomSim) -> TileSet {
    sim.volleys().fold(sim.attack_marks(), |tiles, volley| tiles | volley.zone)
}

/// Frames each body who stands on a marked tile, and sets a mark over her head. Her own sprite hides the tile itself.
pub fn draw_over_bodies(RoomContext { sim, art, clock, .. }: RoomContext, origin: Vec2, overlay: &mut Batch) {
    let marked = sim.attack_marks() | super::cards::imminent_tiles(sim);
    for tile in sim.party.standing().map(|body| sim.bodies[body].tile).filter(|&tile| marked.contains(tile)) {
        let at = middle(tile) - origin;
        let reach = 10.0 + (2.0 * clock.throb()).round();
        let is_on_a_face = |way: Tile| {
            way.y < 0 && sim.bodies.0.iter().any(|sister| sister.tile == tile + Tile::new(way.x, 0))
        };
        for (edge, color) in [(1.0, palette::INK), (0.0, palette::MARBLE)] {
            for way in Tile::DIAGONALS.into_iter().filter(|&way| !is_on_a_face(way)).map(vector) {
                for arm in [vec2(4.0, 1.0), vec2(1.0, 4.0)] {
                    let corner = at + way * reach - arm * way.max(Vec2::ZERO);
                    fill(overlay, corner - edge, arm + 2.0 * edge, color);
                }
            }
        }
        // The mark must hide no face, so it is small under the screen's edge, and left out before a sister.
        let is_behind = |other: Tile| other.x == tile.x && (1..=2).contains(&(tile.y - other.y));
        if !sim.bodies.0.iter().any(|sister| is_behind(sister.tile)) {
            let (y, size) = if at.y < 40.0 { (5.0, 1.0) } else { (at.y - 30.0, 2.0) };
            overlay.push(Sprite::new(art.effects.alert.frame(0), at.with_y(y)).scale(Vec2::splat(size)));
        }
    }
}

/// Chevrons show the way that an attack travels. A tile that goes off by itself fills up instead.
fn mark(
    foe: &Foe,
    urgency: f32,
    RoomContext { sim, art, clock, .. }: RoomContext,
    origin: Vec2,
    left_out: TileSet,
    batch: &mut Batch,
) {
    // The tile is opaque, so that it is the same on every ground.
    for (tile, stride) in sim.marked_by(foe).filter(|(tile, _)| !left_out.contains(*tile)) {
        let at = middle(tile) - origin;
        let filled = if stride.is_some() { 0.0 } else { urgency * urgency };
        batch.push(Sprite::new(art.effects.warned.at(filled.min(0.99)), at));
        if let Some(stride) = stride {
            let color = palette::BLOSSOM.mix(palette::MARBLE, 0.8 * urgency + 0.2 * clock.throb());
            batch.push(
                Sprite::new(art.effects.warning.frame(0), at).rotation(vector(stride).to_angle()).tint(color),
            );
        }
    }
}
