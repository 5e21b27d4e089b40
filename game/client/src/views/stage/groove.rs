//! The groove on the stage: footlights from its second level, more from its third, and spotlights at its fourth.

use std::f32::consts::TAU;

use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::Groove;
use hecatia_sim::units::Body;

use super::context::StageContext;
use super::theme::ThemeArt;
use crate::views::groove::COLORS;
use crate::views::palette;

/// How many steps of floor are lit on either side of Earth, which is more than the screen shows.
const REACH: i32 = 7;

/// Draws the lights, which come before the hazards and the bodies so that they hide neither.
pub fn draw_lights(view: StageContext, theme: &ThemeArt, stage: &mut Stage) {
    let level = view.march.party.groove.level();
    if level == 0 || view.march.is_safe() {
        return;
    }
    let clock = view.base.clock;
    let (turn, fading) =
        if view.is_steady() { (0, 0.3) } else { (clock.song.floor() as i32, 1.0 - clock.cycle(1.0)) };
    let middle = view.places[Body::Earth] as i32;
    for step in middle - REACH..=middle + REACH {
        let is_its_turn = (step + turn) % 2 == 0;
        let (color, strength) = match level {
            _ if is_its_turn => (COLORS[level], 0.45 + 0.45 * fading),
            1 => continue,
            _ => (palette::TEAL, 0.45),
        };
        let at = Placement::at(view.floor(step as f32));
        let size = vec2(1.1, 0.25) * (1.0 + 0.15 * level as f32);
        stage.push(&theme.glow, at.scale(size).tint(color.faded(strength)).additive());
        stage.push_puppet(
            &theme.props.spark,
            at.scale(vec2(0.5 + 0.25 * level as f32, 0.3)).tint(color.faded(strength)).unlit(),
        );
    }
    for body in Body::ALL.into_iter().filter(|_| level == Groove::TOP_LEVEL) {
        let swing = if view.is_steady() {
            0.0
        } else {
            0.2 * ((clock.cycle(4.0) + body as usize as f32 / 3.0) * TAU).sin()
        };
        let beam = Placement::at(view.feet(body) + Vec2::from_angle(swing).rotate(vec2(0.0, -240.0)));
        let tint = palette::BODIES[body].mix(palette::GOLD, 0.3).faded(0.7);
        stage.push(&theme.glow, beam.scale(vec2(1.3, 6.0)).rotation(swing).tint(tint).additive());
    }
}
