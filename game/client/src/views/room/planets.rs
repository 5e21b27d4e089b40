//! The two planets on a body's chains. They hang at the groove's first level, bounce at its second, circle her at its
//! third and blaze at its fourth.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Body;

use super::{Layers, RoomContext, palette};

const COLLAR: f32 = 10.0;
const ORBIT: Vec2 = vec2(14.0, 6.0);

pub struct Planets {
    /// The point that they keep to, which trails behind her.
    centre: Vec2,
    /// The groove's level, eased so that they never jump.
    level: f32,
}

impl Planets {
    pub fn new(feet: Vec2, level: usize) -> Self {
        Self { centre: feet, level: level as f32 }
    }

    pub fn follow(&mut self, feet: Vec2, level: usize, beats: f32) {
        let share = 1.0 - (-3.0 * beats).exp();
        self.centre = self.centre.lerp(feet, share);
        self.level += (level as f32 - self.level) * share;
    }

    /// Draws her sisters' planets, which keep low and so clear of her face.
    pub fn draw(
        &self,
        body: Body,
        feet: Vec2,
        RoomContext { art, clock, .. }: RoomContext,
        layers: &mut Layers,
    ) {
        let [bounces, circles, blazes] = [0.0, 1.0, 2.0].map(|level| (self.level - level).clamp(0.0, 1.0));
        let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
        for (sister, side) in sisters.zip([-1.0, 1.0]) {
            let turn = clock.cycle(2.0) * TAU;
            let place_at = |turn: f32| {
                self.centre + vec2(side * 10.0, -1.5).lerp(Vec2::from_angle(turn) * ORBIT * side, circles)
            };
            let place = place_at(turn);
            let bounce = 7.0 * (clock.cycle(1.0) * PI).sin() * (bounces - circles);
            let height = 5.0 + (turn + side).sin() * 1.5 * (1.0 - bounces) + bounce;
            for along in [0.5, 0.75] {
                let link = Sprite::new(art.effects.chain.frame(0), (feet - Vec2::Y * 2.0).lerp(place, along));
                layers.standing.push(link.lift(COLLAR + (height - COLLAR) * along));
            }
            let color = palette::GLOWS[sister];
            if bounces > 0.05 {
                let glow = Sprite::new(art.glow, place).lift(height).scale(Vec2::splat(0.25));
                layers.marks.push(glow.tint(color.faded(bounces)));
            }
            let tail = (3.0 * circles + 5.0 * blazes).round();
            for behind in (1..=tail as i32).map(|index| index as f32) {
                let left = 1.0 - behind / (tail + 1.0);
                let size = (left * (2.0 + 2.0 * blazes)).ceil();
                let spark = Sprite::new(
                    Frame::PIXEL,
                    (place_at(turn - 0.15 - 0.2 * behind) - Vec2::X * size / 2.0).round(),
                );
                let rise = (height + size / 2.0 + behind * blazes * 0.6).round();
                layers.standing.push(
                    spark.lift(rise).scale(Vec2::splat(size)).tint(color.mix(palette::MARBLE, left * left)),
                );
            }
            layers.standing.push(Sprite::new(art.bodies[sister].planet, place).lift(height.round()));
        }
    }
}
