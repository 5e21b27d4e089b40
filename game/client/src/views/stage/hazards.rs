//! Draws a hallway's obstacles. They are timed by the march, so a halt stops them too.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Lamp, Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{Dodge, Hazard};

use super::context::{StageContext, ramp};
use super::theme::ThemeArt;
use crate::views::palette;

/// How far above its place a portcullis waits, clear of any hop.
const RAISED: f32 = 170.0;
/// How far a portcullis slips as a warning, and the height of its spikes when it is down.
const DROOP: f32 = 62.0;
const SPIKES: f32 = 220.0;

pub fn draw(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let is_near = |hazard: &&Hazard| !hazard.is_foe && (hazard.step as f32 - view.travelled).abs() < 10.0;
    for &hazard in view.march.course.hazards.iter().filter(is_near) {
        if hazard.is_sudden {
            draw_sudden(hazard, view, theme, stage);
        } else {
            draw_standing(hazard, view, theme, stage);
        }
    }
}

fn draw_standing(hazard: Hazard, view: StageContext, theme: &ThemeArt, stage: &mut Stage) {
    let props = &theme.props;
    let clock = view.base.clock;
    let is_other = (hazard.step as u64 / 4).wrapping_add(view.march.course.seed) % 2 == 1;
    for middle in (hazard.step..hazard.step + hazard.width).map(|step| step as f32 + 0.5) {
        let at = view.above(middle, 0.0).unlit();
        let warmth = palette::CHERRY.faded(0.35 + if view.is_steady() { 0.0 } else { 0.2 * clock.throb() });
        if hazard.dodge == Dodge::Hop {
            let prop = match (hazard.width, is_other) {
                (1, true) => &props.drum,
                (1, false) => &props.thorns,
                _ => &props.briar,
            };
            stage.push(&theme.glow, view.above(middle, 35.0).scale(vec2(3.2, 2.2)).tint(palette::INK));
            stage.push(&theme.glow, view.above(middle, 20.0).scale(vec2(1.8, 1.2)).tint(warmth).additive());
            stage.push_puppet(
                prop,
                at.scale(vec2(if hazard.width > 1 { 0.85 } else { 1.0 }, 1.0 + 0.06 * clock.throb())),
            );
        } else {
            // A hanging hazard swings about the ceiling, and passes the bottom on each beat.
            const DROP: f32 = 530.0;
            let angle = 0.035 * (clock.cycle(2.0) * TAU).sin();
            let ceiling = view.floor(middle) - Vec2::Y * DROP;
            let hanging = |down: f32| Placement::at(ceiling + Vec2::from_angle(angle).rotate(Vec2::Y * down));
            // A pool of shade separates the hazard from whatever is behind it.
            stage.push(&theme.glow, hanging(DROP - 265.0).scale(Vec2::splat(3.6)).tint(palette::INK));
            stage.push(&theme.glow, hanging(DROP - 235.0).scale(Vec2::splat(1.7)).tint(warmth).additive());
            stage.push(&theme.glow, view.above(middle, 0.0).scale(vec2(1.3, 0.25)).tint(warmth).additive());
            let prop = if is_other && hazard.width == 1 { &props.censer } else { &props.blade };
            stage.push_puppet(prop, hanging(DROP).rotation(angle).unlit());
        }
    }
}

/// Draws three vents or three gates, which stir for two beats and then go off under or over the whole file.
fn draw_sudden(hazard: Hazard, view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let since = view.travelled - hazard.step as f32;
    let stirring = view.warning(hazard) * ramp(since, 1.0, 0.9);
    let firing = ramp(since, 0.1, 0.3) * ramp(since, 1.0, 0.75);
    let dull = Color::WHITE.mix(palette::ASH, 0.7 * (1.0 - stirring));
    let light = if view.is_steady() { 0.3 } else { 0.25 * stirring + 0.7 * firing };
    let gate = RAISED - DROOP * stirring - (RAISED - DROOP) * firing + 200.0 * ramp(since, 1.0, 2.0);
    let danger = if hazard.dodge == Dodge::Hop { 0.0 } else { gate + SPIKES };
    if stirring > 0.0 {
        let middle = view.floor(hazard.step as f32 - 0.5) - Vec2::Y * danger;
        stage.push_lamp(Lamp::new(middle, 420.0, palette::CHERRY).strength(light * stirring));
    }
    for middle in (hazard.step - 2..=hazard.step).map(|step| step as f32 + 0.5) {
        let flicker = ((view.base.clock.cycle(0.5) + middle * 0.37) * TAU).sin();
        let heat = palette::CHERRY.faded(0.5 * stirring + 0.5 * firing);
        stage.push(
            &theme.glow,
            view.above(middle, danger).scale(vec2(1.6, 0.5 + firing)).tint(heat).additive(),
        );
        if hazard.dodge == Dodge::Hop {
            let vent = &mut theme.props.vent;
            let flame = &mut vent.puppet[vent.flame];
            flame.is_visible = stirring > 0.0;
            flame.scale = vec2(0.6 + 0.4 * firing, (0.3 * stirring + 0.75 * firing) * (1.0 + 0.08 * flicker));
            stage.push_puppet(&vent.puppet, view.above(middle, 0.0).tint(dull).unlit());
        } else {
            let height = gate + 2.5 * stirring * flicker;
            stage.push_puppet(&theme.props.portcullis, view.above(middle, height).tint(dull).unlit());
        }
    }
}
