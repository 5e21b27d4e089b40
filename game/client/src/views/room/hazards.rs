//! A room's hazards: the tracks that they have worn in the floor, and the things that run along them.

use hecatia_engine::draw::{Color, Frame, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::HazardMotion;
use hecatia_sim::units::{Beats, Tile};
use hecatia_sim::world::PlacedHazard;

use super::{Layers, RoomContext, palette};
use crate::views::space::{feet, middle, scatter, vector};

/// How far a falling thing drops, and the part of a beat that it takes.
const DROP: f32 = 56.0;
const DROP_TIME: f32 = 0.5;
/// A pendulum hangs from this far over the middle of its track.
const CHAIN: f32 = 56.0;
const CHAIN_LINKS: u32 = 14;

/// Draws the marks that show where each hazard goes. Warnings are drawn over them.
pub fn draw_tracks(RoomContext { sim, art, .. }: RoomContext, layers: &mut Layers) {
    for hazard in &sim.room.hazards {
        for tile in hazard.track(&sim.content).iter().filter(|&tile| !sim.room.ground(tile).is_solid()) {
            let sprite = Sprite::new(art.hazards[hazard.kind.0].idle.at(scatter(tile, 7)), middle(tile));
            layers.marks.push(sprite.rotation(vector(hazard.across).to_angle()));
        }
    }
}

pub fn draw(context @ RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    // They fade away in the beat after the fight.
    let opacity = sim.outcome.map_or(1.0, |(_, at)| 1.0 - clock.since(at).max(0.0));
    if opacity <= 0.0 {
        return;
    }
    let (beat, through) = (Beats(clock.room.floor() as i64), clock.room.rem_euclid(1.0) as f32);
    for &hazard in &sim.room.hazards {
        let thing = Thing { strip: art.hazards[hazard.kind.0].attack, hazard, beat, through, opacity };
        match sim.content.hazard(hazard.kind).motion {
            HazardMotion::Swings => thing.swing(context, layers),
            HazardMotion::Travels => thing.travel(context, layers),
            HazardMotion::Falls => {
                thing.fall(context, layers);
                thing.burst(context, layers);
            }
            HazardMotion::Bursts => thing.burst(context, layers),
        }
    }
}

/// A hazard at one moment.
#[derive(Clone, Copy)]
struct Thing {
    strip: Strip,
    hazard: PlacedHazard,
    beat: Beats,
    /// How far through the beat it is, from 0 up to 1.
    through: f32,
    opacity: f32,
}

impl Thing {
    /// Returns the tile that it struck on this beat, and the one that it strikes on the next.
    fn ends(self, context: RoomContext) -> [Option<Tile>; 2] {
        [self.beat, self.beat + Beats::ONE]
            .map(|beat| context.sim.hazard_zone(self.hazard, beat).iter().next())
    }

    /// Returns the thing `height` over `ground`, before whoever stands there.
    fn sprite(self, frame: Frame, ground: Vec2, height: f32, opacity: f32) -> Sprite {
        Sprite::new(frame, ground + Vec2::Y).lift(height).tint(Color::WHITE.faded(self.opacity * opacity))
    }

    fn travel(self, context: RoomContext, layers: &mut Layers) {
        // It lingers on each tile, so that it is seen to land on the beat.
        let eased = self.through * self.through;
        let (ground, height, opacity) = match self.ends(context) {
            [Some(from), Some(to)] => (feet(from).lerp(feet(to), eased), 12.0 * eased * (1.0 - eased), 1.0),
            [None, Some(to)] => (feet(to), DROP * (1.0 - eased), eased),
            [Some(from), None] => (feet(from), 0.0, 1.0 - self.through),
            [None, None] => return,
        };
        layers.standing.push(self.sprite(self.strip.at(self.through), ground, height, opacity));
    }

    fn swing(self, context: RoomContext, layers: &mut Layers) {
        let track = self.hazard.track(&context.sim.content);
        let under = track.iter().map(feet).sum::<Vec2>() / track.len() as f32;
        // It is held at the end of its swing until it begins.
        let [from, to] = self.ends(context).map(|tile| feet(tile.unwrap_or(self.hazard.origin)));
        let ground = from.lerp(to, self.through * self.through * (3.0 - 2.0 * self.through));
        let pivot = under - Vec2::Y * CHAIN;
        let blade = ground - Vec2::Y * (6.0 + (ground.x - under.x).powi(2) / (4.0 * CHAIN));
        for link in 0..CHAIN_LINKS {
            let along = link as f32 / CHAIN_LINKS as f32;
            let color = if link % 2 == 0 { palette::MARBLE.mix(palette::INK, 0.35) } else { palette::INK };
            let at = pivot.lerp(blade, along) - vec2(1.0, 2.0);
            let sprite = Sprite::new(Frame::PIXEL, at.with_y(ground.y)).lift(ground.y - at.y);
            let tint = color.faded(self.opacity * (0.25 + along).min(1.0));
            layers.standing.push(sprite.scale(vec2(2.0, 4.0)).tint(tint));
        }
        let sprite = self.sprite(self.strip.at(self.through), ground, ground.y - blade.y, 1.0);
        layers.standing.push(sprite.rotation(Vec2::Y.angle_to(blade - pivot)));
    }

    fn fall(self, context: RoomContext, layers: &mut Layers) {
        let fallen = 1.0 - (1.0 - self.through) / DROP_TIME;
        let zone = context.sim.hazard_zone(self.hazard, self.beat + Beats::ONE);
        for ground in zone.iter().filter(|_| fallen > 0.0).map(feet) {
            let height = DROP * (1.0 - fallen * fallen);
            layers.standing.push(self.sprite(self.strip.frame(0), ground, height, (3.0 * fallen).min(1.0)));
        }
    }

    fn burst(self, context: RoomContext, layers: &mut Layers) {
        for ground in context.sim.hazard_zone(self.hazard, self.beat).iter().map(feet) {
            layers.standing.push(self.sprite(self.strip.at(self.through), ground, 0.0, 1.0));
        }
    }
}
