//! The one life: a heart in the midst of the three, on a thread from each, as full as their HP.

use std::f32::consts::PI;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Color, Sprite};
use hecatia_sim::units::{Direction, Trio};

use crate::views::lines::{line, points_along};
use crate::views::room::{Layers, RoomContext, warned_tiles};
use crate::views::space::{ROOM_VIEW, tile_at};
use crate::views::widgets::fill;
use crate::views::{flash, palette};

const HEIGHT: f32 = 8.0;
/// Half the size of a body.
const FIGURE: Vec2 = Vec2::new(9.0, 14.0);
/// The frames of the heart, from nearly empty to full.
const LEVELS: f32 = 6.0;
/// With a body this near, the heart has risen over their heads by this much.
const CROWDED: f32 = 26.0;
const OVERHEAD: f32 = 36.0;

/// `age` is the beats since they last won some HP back.
pub fn draw(
    RoomContext { game, sim, art, clock }: RoomContext,
    feet: Trio<Vec2>,
    age: f32,
    layers: &mut Layers,
) {
    if sim.party.has_fallen() {
        return;
    }
    let middle = feet.0.into_iter().sum::<Vec2>() / 3.0;
    let nearest = feet.0.into_iter().map(|it| it.distance(middle)).fold(f32::MAX, f32::min);
    let rise = OVERHEAD * (2.0 - 2.0 * nearest / CROWDED).clamp(0.0, 1.0);
    let heart = (middle - Vec2::Y * (HEIGHT + rise)).round();
    let is_mending = sim.aspect_state.regainable > 0 && sim.is_fighting();
    for (body, &at) in feet.iter() {
        let ends = [at - Vec2::Y * HEIGHT, heart];
        line(layers.marks, ends, 4.0, palette::INK.faded(0.6));
        line(layers.marks, ends, 2.0, palette::BODIES[body]);
        // While there is HP to win back, it runs along the threads to the heart.
        for bead in points_along(ends, 12.0, clock.cycle(1.0)).filter(|_| is_mending) {
            fill(layers.marks, bead.round() - 1.0, Vec2::splat(3.0), palette::MARBLE);
        }
    }
    let mend = ((age / 0.5).clamp(0.0, 1.0) * PI).sin().max(0.0);
    let share = sim.party.life() as f32 / sim.party.most_life() as f32;
    let frame = art.trios.heart.frame((share * LEVELS).min(LEVELS - 1.0) as usize);
    layers.marks.push(Sprite::new(art.glow, heart).scale(Vec2::splat(0.6)).tint(palette::IVORY.faded(0.5)));
    let size = 1.0 + 0.15 * clock.throb() + 0.4 * mend;
    // It is in front of all but a body whom it would hide, and so is faint over a foe or a warning.
    let under = tile_at(heart);
    let hides = warned_tiles(sim).contains(under)
        || sim.foes.iter().any(|foe| foe.covers(under) || foe.covers(under.toward(Direction::Down)));
    let is_hidden = |at: &Vec2| (*at - Vec2::Y * FIGURE.y - heart).abs().cmplt(FIGURE + 6.0).all();
    let depth =
        feet.0.into_iter().filter(is_hidden).map(|at| at.y - 1.0 - heart.y).fold(ROOM_VIEW.y, f32::min);
    let sprite = Sprite::new(frame, heart + Vec2::Y * depth).lift(depth).scale(Vec2::splat(size));
    layers.standing.push(
        sprite.tint(Color::WHITE.faded(if hides { 0.75 } else { 1.0 })).flash(0.6 * mend * flash(game)),
    );
}
