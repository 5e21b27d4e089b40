//! Draws the flower that each fairy has planted, and the petals and fireflies in the air.

use std::ops::Range;

use hecatia_engine::draw::stage::{Depth, HORIZON, Placement, Stage, WALL_HEIGHT};
use hecatia_engine::{Vec2, vec2};

use super::art::GardenArt;
use super::{MIDDLE, View, dice, sprout};
use crate::garden::Station;
use crate::views::palette;

/// The rows of the beds behind the path and before it.
pub const BACK_BED: Range<f32> = 490.0..510.0;
pub const FRONT_BED: Range<f32> = 580.0..598.0;
/// A bed is drawn in this many rows, from the back.
const ROWS: u32 = 3;
/// Flowers of one kind grow together, in drifts this wide.
const DRIFT: f32 = 130.0;
const MOST_PETALS: f32 = 46.0;
const MOST_FIREFLIES: f32 = 26.0;

pub fn draw_beds(view: View, art: &GardenArt, bed: Range<f32>, stage: &mut Stage) {
    let growth = &view.screen.growth;
    let junko = view.screen.stops.iter().find(|stop| stop.station == Station::Junko).map_or(0.0, |it| it.x);
    let planted = growth.fairies().min(view.plan.full);
    for row in 0..ROWS {
        let first = 1 + 2 * row + u32::from(bed == BACK_BED);
        let y = bed.start + (bed.end - bed.start) * row as f32 / (ROWS - 1) as f32;
        let depth = (y - HORIZON) / (WALL_HEIGHT - HORIZON);
        for fairy in (first..=planted).step_by(2 * ROWS as usize) {
            // The beds spread outward from Junko, and go on thickening behind their edges.
            let reach = (view.plan.width * (0.05 + 1.3 * fairy as f32 / view.plan.full as f32))
                .min(view.plan.width / 2.0);
            let x = (junko + reach * (2.0 * (fairy as f32 * 0.754_877).fract() - 1.0))
                .rem_euclid(view.plan.width);
            let at = view.project(x, y, depth);
            let grown = view.grown(growth.age_at(fairy), x, 1.5 + 3.0 * dice(fairy, 4));
            if grown == 0.0 || !view.shows(at, 50.0) {
                continue;
            }
            let kind = dice((x / DRIFT + 0.6 * dice(fairy, 5)) as u32, 6) * art.flowers.len() as f32;
            let size = depth * (0.52 + 0.2 * dice(fairy, 7)) * sprout(grown);
            let nod = vec2(1.0, 1.0 - 0.06 * view.base.clock.throb());
            let placement = Placement::at(at).scale(nod * size).rotation(0.08 * view.wave(4.0, x / 900.0));
            stage.push_puppet(&art.flowers[kind as usize], placement.fogged_as(Depth::EDGE));
        }
    }
}

pub fn draw_air(view: View, art: &GardenArt, stage: &mut Stage) {
    let span = 2.0 * MIDDLE + 80.0;
    let across = |x: f32, depth: f32| (x - view.camera * depth).rem_euclid(span) - 40.0;
    for petal in 0..(MOST_PETALS * view.bloom()).ceil() as u32 {
        let depth = 0.8 + 0.7 * dice(petal, 8);
        let fallen = (view.base.clock.cycle(24.0 / f64::from(depth)) + dice(petal, 9)).fract();
        let flutter = view.wave(4.0, dice(petal, 10));
        let at = vec2(
            across(span * dice(petal, 11) - 300.0 * fallen + 18.0 * flutter, depth),
            620.0 * fallen - 20.0,
        );
        let turning = vec2(1.0, 0.6 + 0.4 * view.wave(2.0, dice(petal, 12)));
        stage.push_puppet(
            &art.petal,
            Placement::at(at).scale(turning * 0.7 * depth).rotation(flutter).unlit(),
        );
    }
    for fly in 0..(MOST_FIREFLIES * view.bloom()) as u32 {
        let wander = vec2(40.0 * view.wave(24.0, dice(fly, 13)), 22.0 * view.wave(16.0, dice(fly, 14)));
        let at = vec2(across(span * dice(fly, 15) + wander.x, 1.1), 380.0 + 170.0 * dice(fly, 16) + wander.y);
        let color = palette::LEAF.faded(0.55 + 0.45 * view.wave(8.0, dice(fly, 17)));
        for size in [0.26, 0.08] {
            stage.push(&art.glow, Placement::at(at).scale(Vec2::splat(size)).tint(color).additive());
        }
    }
}
