//! What the rules of a lunacy or a twist add to a room: their pink tiles, what is about to strike them, and cherries.

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{StrikeCause, StrikeShape};
use hecatia_sim::room::{FallenCherries, RuleMark};
use hecatia_sim::units::{Beats, Ticks, TileSet};

use super::{Layers, RoomContext, palette};
use crate::views::space::{FrameBeatTime, feet, middle, vector};

/// The height from which the moon comes down, and that at which it strikes.
const MOON_HEIGHTS: (f32, f32) = (60.0, 38.0);
/// Cherries look overripe for this long before they rot.
const OVERRIPE: Beats = Beats(8);

pub fn draw(context: RoomContext, layers: &mut Layers) {
    for mark in &context.sim.run_rules.marks {
        draw_striker(mark, context, layers);
    }
    for cherries in &context.sim.run_rules.cherries {
        draw_cherries(cherries, context, layers);
    }
}

/// Draws the pink tiles. `origin` is the place in the room that is at `batch`'s own origin.
pub fn draw_warnings(
    RoomContext { sim, art, clock, .. }: RoomContext,
    origin: Vec2,
    left_out: TileSet,
    batch: &mut Batch,
) {
    // The oldest is the most urgent, so it is drawn last.
    for mark in sim.run_rules.marks.iter().rev() {
        let urgency = urgency(mark, clock);
        for at in (mark.zone - left_out).iter().map(|tile| middle(tile) - origin) {
            batch.push(Sprite::new(art.effects.warned.at(urgency * urgency), at));
            if mark.strike.shape == StrikeShape::Lane {
                let chevron = Sprite::new(art.effects.warning.frame(0), at);
                let color = palette::BLOSSOM.mix(palette::MARBLE, urgency);
                batch.push(chevron.rotation(vector(mark.way.offset()).to_angle()).tint(color));
            }
        }
    }
}

/// Returns how much of its warning has gone, from 0 up to 1.
fn urgency(mark: &RuleMark, clock: FrameBeatTime) -> f32 {
    let beats = (mark.due.ticks() - mark.began).0 as f32 / Ticks::BEAT.0 as f32;
    (clock.since(mark.began) / beats).clamp(0.0, 0.99)
}

/// Draws the ghost, the bomb or the moon that a mark comes from.
fn draw_striker(mark: &RuleMark, RoomContext { art, clock, .. }: RoomContext, layers: &mut Layers) {
    let (at, urgency) = (feet(mark.from), urgency(mark, clock));
    layers.standing.push(match (mark.strike.on, mark.foe) {
        (_, Some(kind)) => {
            let ghost = Sprite::new(art.foes[kind.0].warn.at(clock.cycle(1.0)), at);
            let mirror = if mark.way.offset().x < 0 { -1.0 } else { 1.0 };
            let ghost = ghost.scale(vec2(mirror, 1.0)).lift((2.0 + 6.0 * urgency).round());
            ghost.flash(0.6).tint(Color::WHITE.faded(0.6))
        }
        (StrikeCause::Stillness(_), _) => {
            let height = MOON_HEIGHTS.0 + (MOON_HEIGHTS.1 - MOON_HEIGHTS.0) * urgency;
            Sprite::new(art.run_rules.moon.frame(0), at + Vec2::Y).lift(height.round())
        }
        _ => Sprite::new(art.run_rules.bomb.at(urgency), at).lift((2.0 * clock.throb()).round()),
    });
}

fn draw_cherries(
    cherries: &FallenCherries,
    RoomContext { art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let at = feet(cherries.tile);
    let is_overripe = clock.since((cherries.rot_on - OVERRIPE).ticks()) >= 0.0;
    let fallen = clock.since(cherries.fell_at).clamp(0.0, 1.0);
    let height = 20.0 * (1.0 - fallen * fallen) + if is_overripe { 0.0 } else { 3.0 + 2.0 * clock.throb() };
    if !is_overripe {
        layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.75, 0.6)).tint(palette::LEAF.faded(0.6)));
    }
    layers.marks.push(Sprite::new(art.effects.pickup.frame(0), at));
    let frame = art.run_rules.cherries.frame(is_overripe.into());
    layers.standing.push(Sprite::new(frame, at + Vec2::Y).lift(height.round()));
}
