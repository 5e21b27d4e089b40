//! Paints what is above the horizon: the gradient, stars, the moon and clouds, in that order.

use glam::{IVec2, vec2};

use super::noise::{ease, fractal, random, smooth, within};
use super::sheet::{AIR, ENLARGED, HORIZON, Sheet, WIDTH, from_viewport, pixels, ramp, rgb};
use super::{Background, Moon, Sky};
use crate::draw::Color;
use crate::draw::hash::hash;

pub(super) fn paint(sheet: &mut Sheet, sky: &Sky) {
    let seed = hash(sky.seed, 0, 0);
    let (colors, reach) = match &sky.background {
        Background::Gradient { colors } | Background::Clouds { colors, .. } => (colors, 1.0),
        Background::Stars { colors, .. } => (colors, 0.5),
    };
    for at in pixels(AIR) {
        sheet.blend(at, ramp(colors, lowness(at) * reach), 1.0);
    }
    if let Background::Stars { powscale, cutoff, .. } = sky.background {
        stars(sheet, seed, within(powscale, 0.05, 20.0), within(cutoff, 0.0, 1.0), colors);
    }
    if let Some(moon) = sky.moon {
        disc(sheet, seed, moon);
    }
    if let Background::Clouds { fracdim, powscale, squish, .. } = sky.background {
        let mut density = density(seed, within(fracdim - 2.0, 0.0, 1.0), within(squish, 0.1, 50.0));
        if let Some(moon) = sky.moon {
            part_around(moon, &mut density);
        }
        clouds(sheet, &density, within(powscale, 0.05, 20.0), colors);
    }
}

/// Returns 0 in the top row and 1 at the horizon.
fn lowness(at: IVec2) -> f32 {
    at.y as f32 / (AIR.end - 1) as f32
}

fn stars(sheet: &mut Sheet, seed: u64, powscale: f32, cutoff: f32, colors: &[Color]) {
    let slope = random(seed, -1, -1) * 0.7 - 0.35;
    for at in pixels(AIR) {
        // A pale river of stars crosses the sky, and there are more of them in it.
        let wisps = fractal(seed, 0.5, |seed, times| smooth(seed, at.as_vec2() * vec2(0.02, 0.04) * times));
        let aside = at.y as f32 - HORIZON * 0.4 - (at.x - WIDTH / 2) as f32 * slope + (wisps - 0.5) * 50.0;
        let river = ease(26.0, 0.0, aside.abs()) * wisps;
        sheet.blend(at, ramp(colors, 0.62), river * 0.42);

        if random(seed, at.x, at.y) < (1.0 - cutoff) * (0.7 + river * 3.0) {
            let brightness = random(!seed, at.x, at.y).powf(powscale);
            let color = ramp(colors, 0.62 + brightness * 0.38);
            let clear = ease(1.05, 0.5, lowness(at));
            sheet.blend(at, color, (0.3 + brightness) * clear);
            for ray in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                sheet.blend(at + ray, color, (brightness - 0.6) * clear);
            }
        }
    }
}

fn disc(sheet: &mut Sheet, seed: u64, moon: Moon) {
    let centre = from_viewport(moon.centre);
    let radius = within(moon.radius / ENLARGED, 0.5, HORIZON);
    for at in pixels(AIR) {
        let out = at.as_vec2() + 0.5 - centre;
        let air = sheet.get(at);
        let beyond = out.length() - radius;
        sheet.blend(at, rgb(moon.color), 0.48 * ease(radius * 2.6, -radius, beyond).powi(3));
        if beyond < 1.0 {
            let seas = fractal(seed, 0.1, |seed, times| smooth(seed, out / radius * 1.9 * times));
            let shade = ease(0.53, 0.57, seas) * 0.16 + ease(0.2, 1.5, (out.x + out.y) / radius) * 0.2;
            sheet.blend(at, rgb(moon.color).lerp(air, shade), 0.5 - beyond);
        }
    }
}

/// Returns the clouds' density for each pixel of the air, from 0 to 1. They shrink and crowd towards the horizon.
fn density(seed: u64, roughness: f32, squish: f32) -> Vec<f32> {
    let of = |at: IVec2| {
        let distance = 1.0 / (1.55 - lowness(at));
        let point = vec2((at.x - WIDTH / 2) as f32 * distance.sqrt() / (26.0 * squish), distance * 4.6);
        let noise = fractal(seed, roughness, |seed, times| smooth(seed, point * times + times * 0.37));
        within((noise - 0.5) * 1.7 + 0.5, 0.0, 1.0)
    };
    pixels(AIR).map(of).collect()
}

/// Thins the clouds near the moon, so that only wisps cross it.
fn part_around(moon: Moon, density: &mut [f32]) {
    let centre = from_viewport(moon.centre);
    let radius = moon.radius / ENLARGED;
    for (at, density) in pixels(AIR).zip(density) {
        let away = ((at.as_vec2() - centre) * vec2(0.35, 1.0)).length();
        *density *= 1.0 - 0.42 * ease(radius * 2.4, radius * 0.4, away);
    }
}

/// Flat tones with crisp edges, as a brush would lay them: a veil, a body, a dark core and a lit rim.
fn clouds(sheet: &mut Sheet, density: &[f32], powscale: f32, colors: &[Color]) {
    let [veil, body, core] = [0.42_f32, 0.52, 0.7].map(|level| level.powf(1.0 / powscale));
    let of = |at: IVec2| density[(at.y.clamp(0, AIR.end - 1) * WIDTH + at.x) as usize];
    // An edge is as soft as the density is steep, so that it never turns into stairs when enlarged.
    let past = |level: f32, at: IVec2| {
        let soft = 0.008 + (of(at + IVec2::Y) - of(at - IVec2::Y)).abs() * 0.55;
        ease(level - soft, level + soft, of(at))
    };
    for at in pixels(AIR) {
        let tone = lowness(at);
        let beneath = at + IVec2::Y * (3 - at.y * 2 / AIR.end);
        // The air clears towards the horizon, so that the skyline stands against light.
        let clear = ease(1.0, 0.55, tone);
        sheet.blend(at, ramp(colors, tone * 0.8 + 0.08), past(veil, at) * 0.55 * clear);
        sheet.blend(at, ramp(colors, tone * 0.62 - 0.02), past(body, at) * 0.94 * clear);
        sheet.blend(at, ramp(colors, tone * 0.5 - 0.08), past(core, at) * 0.8 * clear);
        let rim = past(body, at) * (1.0 - past(body, beneath));
        sheet.blend(at, ramp(colors, tone * 0.8 + 0.3), rim * 0.8 * clear);
    }
}
