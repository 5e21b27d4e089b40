//! What a fight's goal adds to its room.

mod floor;
mod lantern;
mod stones;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Sprite};
use hecatia_sim::room::{GoalState, RoomSim};
use hecatia_sim::units::{Tile, TileSet};

use super::{Layers, RoomContext, palette};
use crate::views::space::{feet, middle};

pub use stones::{StonePose, pose_of};

/// Draws what lies on the floor, under everything else.
pub fn draw_floor(context: RoomContext, layers: &mut Layers) {
    floor::draw_track(context, layers);
    match &context.sim.goal.state {
        GoalState::Collapse(collapse) => floor::draw_pits(collapse, context, layers.marks),
        GoalState::Lantern(state) => lantern::draw_lanes(state, context, layers.marks),
        _ => {}
    }
}

pub fn draw(context: RoomContext, layers: &mut Layers) {
    lantern::draw(context, layers);
    match &context.sim.goal.state {
        _ if !context.sim.is_fighting() => {}
        GoalState::Fleeing(fleeing) => stones::draw_landings(fleeing, context, layers),
        GoalState::Waves(waves) => stones::draw_tethers(waves, context, layers),
        GoalState::Chorus(chorus) => stones::draw_verse(chorus, context, layers),
        _ => {}
    }
}

/// Draws the goal's pink tiles. `origin` is the place in the room that is at `batch`'s own origin.
pub fn draw_warnings(
    RoomContext { sim, art, clock, .. }: RoomContext,
    origin: Vec2,
    left_out: TileSet,
    batch: &mut Batch,
) {
    // The oldest is the most urgent, so it is drawn last.
    for warning in sim.goal.warnings.iter().rev() {
        let urgency =
            (clock.since(warning.began.ticks()) / (warning.due - warning.began).0 as f32).clamp(0.0, 0.99);
        for tile in (warning.zone - left_out).iter() {
            let at = middle(tile) - origin;
            batch.push(Sprite::new(art.effects.warned.at(urgency * urgency), at));
            if let GoalState::Collapse(_) = sim.goal.state {
                batch.push(Sprite::new(art.goals.cracks.frame(0), at));
            } else if (tile.x + tile.y) % 2 == 0 {
                batch.push(Sprite::new(art.effects.note.frame(0), at).tint(palette::MARBLE));
            }
        }
    }
}

/// Returns the tiles of the goal's things and of fallen cherries, which no text, furniture or darkness may hide.
pub fn tiles(sim: &RoomSim) -> TileSet {
    let posts = sim.track_ahead().take(1).flat_map(|step| [step.post(), step.tile]);
    let cherries = sim.run_rules.cherries.iter().map(|cherries| cherries.tile);
    sim.moths()
        .iter()
        .map(|moth| moth.tile)
        .chain(sim.room.goal.lantern())
        .chain(posts)
        .chain(cherries)
        .collect()
}

/// Yields points from `from` to `to`, about `gap` apart. They creep along as `phase` goes from 0 to 1.
fn dots(from: Vec2, to: Vec2, gap: f32, phase: f32) -> impl Iterator<Item = Vec2> {
    let count = (from.distance(to) / gap).max(1.0).round();
    (0..count as i32).map(move |dot| from.lerp(to, (dot as f32 + phase) / count).round())
}

/// Returns where a thing that is moving between two tiles has its feet.
fn feet_between(from: Tile, to: Tile, progress: f32) -> Vec2 {
    feet(from).lerp(feet(to), progress.clamp(0.0, 1.0)).round()
}
