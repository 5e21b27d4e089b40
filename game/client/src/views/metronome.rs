//! The beat for those who cannot hear it: a ball at each side of the screen, which lands on it.

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Beats;

use super::palette;
use super::pen::Pen;
use super::space::SCREEN;

const FLOOR: f32 = 120.0;
const BOUNCE: f32 = 44.0;
const BALL: f32 = 6.0;

pub fn draw(pen: &mut Pen) {
    let clock = pen.context.clock;
    let phase = pen.context.clock.cycle(1.0);
    let height = BOUNCE * 4.0 * phase * (1.0 - phase);
    let count = Beats(clock.song.floor() as i64).within_bar();
    let color = if count == 0 { palette::GOLD } else { palette::MARBLE };
    for left in [1.0, SCREEN.x - BALL - 5.0] {
        pen.shade(vec2(left, FLOOR - BOUNCE - BALL - 2.0), vec2(BALL + 4.0, BOUNCE + BALL + 17.0), 0.7);
        pen.fill(vec2(left + 2.0, FLOOR - BALL - height), Vec2::splat(BALL), color);
        pen.fill(vec2(left, FLOOR), vec2(BALL + 4.0, 2.0), palette::ASH.mix(color, clock.throb()));
        pen.write(count + 1, vec2(left + 3.0, FLOOR + 5.0), color);
    }
}
