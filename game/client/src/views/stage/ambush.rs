//! The fairies of a common ambush, who swoop in, take aim, attack on the beat and are shot down.

use std::f32::consts::TAU;

use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{CueVerdict, Dodge, Hazard, March};
use hecatia_sim::units::Body;

use super::context::{StageContext, ramp};
use super::theme::{GLOW_RADIUS, ThemeArt};
use crate::views::context::flash;
use crate::views::palette;

/// A drifter spits from this many steps ahead, and her shot hangs there for the file to meet.
const SPITS_FROM: f32 = 2.0;
/// The beats from a dodge until the body fires back, and the beats that her shot then flies.
const RELEASE: f32 = 0.3;
const FLIGHT: f32 = 0.45;

pub fn draw(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    for (index, &hazard) in view.march.course.hazards.iter().enumerate() {
        let since = view.travelled - hazard.step as f32;
        if hazard.is_foe && (-6.0..7.0).contains(&since) {
            draw_attack(hazard, since, view, theme, stage);
            draw_foe(index, since, view, theme, stage);
            draw_return_fire(index, place(hazard, since, view), view, theme, stage);
        }
    }
}

/// Returns the height of the middle of an attack.
pub fn level(hazard: Hazard) -> f32 {
    if hazard.dodge == Dodge::Hop { 38.0 } else { 240.0 }
}

/// Returns where a foe is, `since` steps after the leader meets her attack.
pub fn place(hazard: Hazard, since: f32, view: StageContext) -> Vec2 {
    let (ahead, height) = if hazard.is_sudden {
        let cruise = if since < 0.0 { 270.0 } else { 335.0 };
        let wind_up = 2.3 + 0.4 * ramp(since, -1.2, -0.1) + 3.5 * ramp(since, -2.2, -4.2);
        let swoop = ramp(since, -2.6, -1.0) * ramp(since, 1.1, 0.62);
        (
            wind_up - 5.2 * ramp(since, -0.05, 0.75) + 0.9 * ramp(since, 0.7, 1.3)
                - 3.0 * ramp(since, 1.3, 2.5),
            cruise + (level(hazard) + 22.0 - cruise) * swoop + 45.0 * ramp(since, 0.0, -0.4) * swoop,
        )
    } else {
        let swoop = ramp(since, -3.6, -2.4) * ramp(since, -0.4, -1.6);
        let ahead = SPITS_FROM + 0.95 + 3.0 * ramp(since, -3.0, -4.6) - 1.2 * ramp(since, -1.0, 1.0);
        (ahead, 250.0 + (level(hazard).max(70.0) - 250.0) * swoop + 500.0 * ramp(since, 3.1, 5.0))
    };
    view.floor(hazard.step as f32 + since + ahead) - Vec2::Y * height
}

/// Returns the place just over a foe's head.
pub fn head(hazard: Hazard, view: StageContext) -> Vec2 {
    place(hazard, view.travelled - hazard.step as f32, view) - Vec2::Y * 115.0
}

/// Draws the line that a sudden attack will sweep.
pub fn draw_line_of_attack(
    hazard: Hazard,
    since: f32,
    view: StageContext,
    theme: &ThemeArt,
    stage: &mut Stage,
) {
    let strength = view.warning(hazard) * ramp(since, 0.9, 0.55);
    let line = view.above(view.travelled, level(hazard)).tint(palette::CHERRY.faded(strength)).additive();
    stage.push(&theme.glow, line.scale(vec2(640.0 / GLOW_RADIUS, 0.12)));
    stage.push(&theme.glow, line.scale(vec2(640.0 / GLOW_RADIUS, 0.3 + 0.7 * ramp(since, -0.2, 0.3))));
}

fn draw_attack(hazard: Hazard, since: f32, view: StageContext, theme: &ThemeArt, stage: &mut Stage) {
    if hazard.is_sudden {
        draw_line_of_attack(hazard, since, view, theme, stage);
    } else if since > -SPITS_FROM - 1.0 {
        // The shot swells in the foe's hands for a beat, and then she lets it go.
        let size = ramp(since, -SPITS_FROM - 1.0, -SPITS_FROM) * (1.1 + 0.15 * view.base.clock.throb());
        let at = view.above(hazard.step as f32 + 0.5 + (since + SPITS_FROM).min(0.0), level(hazard));
        stage.push(&theme.glow, at.scale(Vec2::splat(1.5 * size)).tint(palette::CHERRY).additive());
        stage.push_puppet(&theme.props.foe_shot, at.scale(Vec2::splat(size)).unlit());
    }
}

fn draw_foe(index: usize, since: f32, view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let hazard = view.march.course.hazards[index];
    let over = view.travelled - (hazard.last_step() + 1) as f32;
    let falling = if view.march.is_shot_down(index) { ramp(over, 0.0, 0.4) } else { 0.0 };
    if falling >= 1.0 {
        return;
    }
    let (strikes, fairy) =
        if hazard.is_sudden { (0.0, &mut theme.lancer) } else { (-SPITS_FROM, &mut theme.drifter) };
    let aiming = ramp(since - strikes, -2.0, -1.0) * ramp(since - strikes, 1.2, 0.6);
    let lunge = ramp(since - strikes, -0.15, 0.1) * aiming;
    let flap = (view.base.clock.cycle(0.5) * TAU).sin();
    let puppet = &mut fairy.puppet;
    puppet[fairy.wings].scale.x = 0.85 + 0.15 * flap;
    puppet[fairy.wings].rotation = 0.08 * flap;
    puppet[fairy.arms].rotation = 0.2 * lunge;
    // A lancer charges flat out, with her lance kept level.
    let dive = if hazard.is_sudden {
        -1.25 * ramp(since, -0.5, 0.05) * ramp(since, 1.0, 0.65)
    } else {
        -0.2 * lunge
    };
    let levelled = if hazard.is_sudden { -1.5 * aiming - dive } else { 0.0 };
    puppet[fairy.weapon].rotation = levelled;
    puppet[fairy.head].rotation = -0.6 * dive - 0.08 * view.base.clock.throb();
    puppet[fairy.attack_face].is_visible = aiming > 0.3;

    let size = 0.9 * (1.0 - falling);
    let angle = falling * 4.0 + dive;
    let bob = 7.0 * (view.base.clock.cycle(2.0) * TAU).sin() * (1.0 - aiming);
    let to_feet = Vec2::from_angle(angle).rotate(Vec2::Y * puppet.size().y as f32 * 0.47 * size);
    let at = Placement::at(place(hazard, since, view) + to_feet + Vec2::Y * bob);
    let flash = if is_white(view.march, index, view.travelled) { flash(view.base.game) * 0.7 } else { 0.0 };
    stage.push_puppet(puppet, at.scale(Vec2::splat(size)).rotation(angle).flash(flash).unlit());
}

/// Returns whether a foe is being hit. Her last hit runs on into her fall, so that she flashes once a beat at most.
pub(super) fn is_white(march: &March, index: usize, travelled: f32) -> bool {
    let is_falling = travelled > (march.course.hazards[index].last_step() + 1) as f32;
    is_struck(march, index, travelled) || march.is_shot_down(index) && is_falling
}

/// Returns whether an answer to this attack is landing.
pub fn is_struck(march: &March, index: usize, travelled: f32) -> bool {
    march.course.hazards[index].meetings().any(|(body, step)| {
        is_dodged(march, step, body) && (RELEASE + FLIGHT..1.0).contains(&(travelled - step as f32))
    })
}

fn is_dodged(march: &March, step: i32, body: Body) -> bool {
    march.cue(step, body).and_then(|note| note.verdict).is_some_and(|verdict| verdict != CueVerdict::Missed)
}

/// Draws the shot of each body that dodged, on its way to `foe`.
pub fn draw_return_fire(index: usize, foe: Vec2, view: StageContext, theme: &ThemeArt, stage: &mut Stage) {
    let hazard = view.march.course.hazards[index];
    for (body, step) in hazard.meetings().filter(|&(body, step)| is_dodged(view.march, step, body)) {
        let share = (view.travelled - step as f32 - RELEASE) / FLIGHT;
        if (0.0..1.0).contains(&share) {
            let hand = view.feet(body) + vec2(60.0, if hazard.dodge == Dodge::Hop { -270.0 } else { -100.0 });
            let at = Placement::at(hand.lerp(foe, share)).rotation((foe - hand).to_angle());
            stage.push(&theme.glow, at.scale(vec2(1.6, 0.7)).tint(palette::BODIES[body]).additive());
            stage.push_puppet(&theme.shots[body], at.unlit());
        }
    }
}
