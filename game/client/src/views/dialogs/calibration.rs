//! The two rounds of tapping. Nothing moves in the first, so that the eye cannot help the ear.

use std::f32::consts::PI;

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};

use super::open_panel;
use crate::controls::Action;
use crate::screens::{Calibration, Sense};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::words::{phrase, tr};
use hecatia_sim::units::{Beats, Body};

const SPACING: f32 = 48.0;
const HOP: f32 = 30.0;

pub fn draw(pen: &mut Pen, calibration: &Calibration) {
    let (heading, task) = match calibration.sense {
        Sense::Hearing => (
            tr("Listen"),
            tr(
                "Three clicks and a rest, over and over.\nTap any button on each click, until the row is full.",
            ),
        ),
        Sense::Sight => (tr("Watch"), tr("Now with no sound.\nTap any button as each planet lands.")),
    };
    pen.shade(Vec2::ZERO, SCREEN, 1.0);
    let y = open_panel(pen, heading, 128.0);
    pen.line(task, y, palette::MARBLE, 1.0);
    match calibration.first_beat.filter(|_| calibration.sense == Sense::Sight) {
        Some(first) => draw_planets(pen, pen.scene.clock.song - first.0 as f64, y + 80.0),
        None => pen.line(tr("It helps to close your eyes until they stop."), y + 52.0, palette::STONE, 1.0),
    }
    for tap in 0..Calibration::TAPS {
        let color = if tap < calibration.taps.len() { palette::GOLD } else { palette::SLATE };
        pen.fill(vec2(MIDDLE + (tap as f32 - 8.0) * 10.0 + 2.0, y + 93.0), Vec2::splat(6.0), color);
    }
    pen.line(phrase!("{back}: stop", back = pen.key(Action::Back)), y + 108.0, palette::ASH, 1.0);
}

/// Each hops for the beat before her cue, so that the landing can be seen coming.
fn draw_planets(pen: &mut Pen, beat: f64, floor: f32) {
    for (cue, body) in (0..Calibration::CUES_A_BAR).zip(Body::ALL) {
        let since = (beat - cue as f64).rem_euclid(Beats::BAR.0 as f64) as f32;
        let (x, flight) = (MIDDLE + (cue - 1) as f32 * SPACING, (since - 3.0).max(0.0));
        pen.fill(vec2(x - 14.0, floor), vec2(28.0, 3.0), palette::SLATE);
        pen.fill(vec2(x - 14.0, floor), vec2(28.0, 3.0), palette::MARBLE.faded(1.0 - since * 2.0));
        let planet = Sprite::new(pen.scene.art.bodies[body].planet, vec2(x, floor - 9.0));
        pen.batch.push(planet.scale(Vec2::splat(3.0)).lift((flight * PI).sin() * HOP));
    }
}
