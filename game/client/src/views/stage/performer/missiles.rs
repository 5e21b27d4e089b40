//! What she throws. Each hangs before her at the height that it will fly at, so that her bar can be read as a score.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::Dodge;

use super::super::ambush;
use super::super::context::ramp;
use super::super::theme::ThemeArt;
use super::{Performer, PerformerArt, figure};
use crate::views::palette;

/// A missile takes its place this many steps ahead of the leader, and closes by one more before its last beat.
const FURTHEST: f32 = 2.5;
/// A sudden attack is this many missiles, one for each body, and they sweep this many steps in under a beat.
const VOLLEY: i32 = 3;
const SWEEP: f32 = 5.6;

pub fn draw(her: Performer, art: &PerformerArt, theme: &ThemeArt, stage: &mut Stage) {
    let (view, lead) = (her.view, her.lead() as f32);
    let missile = art.missile.as_ref().unwrap_or(&theme.props.foe_shot);
    let hand = figure::feet(her, art) - art.size() * vec2(0.3, 0.5);
    // Only what hurts is pink.
    let (tint, glow) =
        if her.foe.is_beaten() { (palette::ASH, palette::SLATE) } else { (Color::WHITE, palette::CHERRY) };
    for (_, hazard, since) in her.attacks().filter(|(.., since)| (-lead..5.0).contains(since)) {
        let thrown = ramp(since, -lead, 0.45 - lead);
        let waiting = FURTHEST - 1.0 + (-since - 1.0) / (lead - 1.0);
        if hazard.is_sudden && !her.foe.is_beaten() {
            ambush::draw_line_of_attack(hazard, since, view, theme, stage);
        }
        for place in (0..if hazard.is_sudden { VOLLEY } else { 1 }).rev().map(|place| place as f32) {
            let (ahead, rise) = if hazard.is_sudden {
                let swept = ramp(since, -0.1 + 0.08 * place, 0.8 + 0.08 * place);
                (
                    waiting.max(1.3) + 0.07 * place - SWEEP * swept,
                    30.0 * (if hazard.dodge == Dodge::Hop { 2.0 } else { 1.0 } - place)
                        * ramp(since, 0.1, -0.2),
                )
            } else {
                (if since > -1.0 { 0.5 - since } else { waiting }, 0.0)
            };
            if hazard.is_sudden && since > 1.0 {
                continue;
            }
            let hover = ((view.base.clock.cycle(1.0) + 0.3 * place) * TAU).sin();
            let at =
                view.floor(view.travelled + ahead) - Vec2::Y * (ambush::level(hazard) + rise + 3.0 * hover);
            let size =
                thrown * (0.85 + 0.35 * ramp(since, -1.5, -0.5)) * if hazard.is_sudden { 0.85 } else { 1.0 };
            let at = Placement::at(hand.lerp(at, thrown));
            stage.push(&theme.glow, at.scale(Vec2::splat(1.5 * size)).tint(palette::INK));
            stage.push(&theme.glow, at.scale(Vec2::splat(1.3 * size)).tint(glow.faded(0.8)).additive());
            stage.push_puppet(missile, at.scale(Vec2::splat(size)).rotation(0.1 * hover).tint(tint).unlit());
        }
    }
}
