//! What a goal lays on the floor or takes from it: the round stone's track, and pits.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_sim::room::Collapse;
use hecatia_sim::units::{Body, Direction};

use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{TILE, corner, feet, middle, scatter, vector};

/// Draws what is left of the track. The leg that is due is bright, and each has its owner's plate behind it.
pub fn draw_track(RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let (Some(next), Some(last)) = (sim.track_ahead().next(), sim.track_ahead().last()) else { return };
    let mut leg = None;
    for step in sim.track_ahead() {
        let is_due = step.leg == next.leg;
        let owner = Some(step.owner()).filter(|&body| sim.party.is_standing(body));
        let color = owner.map_or(palette::MARBLE, |body| palette::BODIES[body]);
        let way = vector(step.way.offset());
        let color = if is_due {
            color.mix(Color::WHITE, 0.25 * clock.throb())
        } else {
            color.mix(palette::INK, 0.25).faded(0.8)
        };
        let rail = Sprite::new(art.goals.track.frame(0), middle(step.tile) + way * TILE / 2.0);
        layers.marks.push(rail.rotation(way.to_angle()).tint(color));
        if leg.replace(step.leg) != Some(step.leg) && step.leg < next.leg + Body::ALL.len() {
            let plate = owner.map_or(Body::ALL.len(), |body| body as usize);
            let lit = (Body::ALL.len() + 1) * usize::from(is_due);
            layers.marks.push(Sprite::new(art.works.goal.frame(plate + lit), corner(step.post())));
        }
    }
    let pusher = Body::ALL.into_iter().find(|&body| sim.may_push(body, next));
    if let Some(body) = pusher.filter(|&body| sim.bodies[body].tile != next.post()) {
        let glow = Sprite::new(art.glow, middle(next.post())).scale(Vec2::splat(0.75));
        layers.marks.push(glow.tint(palette::GLOWS[body].faded(0.6)));
        let planet = Sprite::new(art.bodies[body].planet, feet(next.post()));
        layers.standing.push(planet.lift(12.0 + (4.0 * clock.throb()).round()));
    }
    layers.marks.push(Sprite::new(art.glow, middle(last.end())).tint(palette::GOLD.faded(0.4)));
    layers.marks.push(Sprite::new(art.goals.nest.frame(0), middle(last.end())));
}

/// Draws the pits. A slab is seen to drop as one opens, and to come up in the beat before it closes.
pub fn draw_pits(collapse: &Collapse, RoomContext { art, clock, .. }: RoomContext, marks: &mut Batch) {
    let fallen = collapse.fallen();
    for pit in &collapse.pits {
        let depth = clock.since(pit.fell_on.ticks()).min(-clock.since(pit.mends_on.ticks()));
        for tile in pit.zone.iter() {
            let has_edge = !fallen.contains(tile.toward(Direction::Up));
            marks.push(Sprite::new(art.goals.pit.frame(has_edge.into()), middle(tile)));
            let depth = (depth * (0.8 + 0.5 * scatter(tile, 3))).max(0.0);
            if depth < 1.0 {
                let slab =
                    Sprite::new(art.goals.slab.frame(0), middle(tile) + Vec2::Y * (4.0 * depth).round());
                marks.push(slab.scale(Vec2::splat(1.2 - depth)).tint(Color::WHITE.mix(palette::INK, depth)));
            }
        }
    }
}
