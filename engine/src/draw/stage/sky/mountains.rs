//! Paints one range of mountains, lit from the upper left.

use glam::{FloatExt, ivec2, vec2};

use super::noise::{ease, fractal, jagged, random, smooth, within};
use super::sheet::{HEIGHT, Rank, Sheet, WIDTH};

pub(super) fn paint(sheet: &mut Sheet, rank: &Rank, fracdim: f32, powscale: f32) {
    let ridge = ridge(rank, within(fracdim - 1.0, 0.0, 1.0), within(powscale, 0.05, 20.0));
    let top = |x: f32| {
        let x = within(x, 0.0, WIDTH as f32 - 1.001);
        ridge[x as usize].lerp(ridge[x as usize + 1], x.fract())
    };
    for column in 0..WIDTH {
        let x = column as f32;
        let steepness = ((top(x + 1.0) - top(x - 1.0)) / 2.0).hypot(1.0);
        for row in (top(x) - steepness).max(0.0) as i32..HEIGHT {
            let y = row as f32 + 0.5;
            let under = row as f32 + 0.5 - top(x);
            // The line between a peak's lit and shaded faces wanders as it runs down.
            let wander = (smooth(rank.seed, vec2(x / 40.0, y / 5.0)) - 0.62) * under.min(22.0) * 1.1;
            let span = 2.0 + under.max(0.0) * 0.35;
            let facing = (top(x + wander - span) - top(x + wander + span)) / span;
            let light = ease(0.05, 0.2, facing) * ease(rank.highest * 0.8 + 4.0, 0.0, under);
            let color = rank.color_at(y).lerp(rank.haze, light * 0.2.lerp(0.07, rank.nearness));
            sheet.blend(ivec2(column, row), color, under / steepness + 0.5);
        }
    }
}

/// Returns the row of the ridge in each column. It touches both the least and the most height.
fn ridge(rank: &Rank, roughness: f32, powscale: f32) -> Vec<f32> {
    let stride = 62.0.lerp(100.0, rank.nearness);
    let phase = random(rank.seed, -1, -1) * 2.0;
    let noise = |x: i32| {
        fractal(rank.seed, roughness, |seed, times| {
            jagged(seed, (x as f32 / stride + phase) * times.powf(1.06))
        })
    };
    let heights: Vec<f32> = (0..WIDTH).map(noise).collect();
    let (least, most) =
        heights.iter().fold((1.0, 0.0), |(least, most), height| (height.min(least), height.max(most)));
    let row = |height: &f32| {
        rank.foot - rank.lowest.lerp(rank.highest, ((height - least) / (most - least)).powf(powscale))
    };
    heights.iter().map(row).collect()
}
