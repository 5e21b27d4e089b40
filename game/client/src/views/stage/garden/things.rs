//! Draws the things of the garden's plan. The first word of a part's name says how it moves.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Placement, Puppet, Stage};
use hecatia_engine::{Vec2, vec2};

use super::art::GardenArt;
use super::{MIDDLE, View, dice, sprout};
use crate::garden::{Age, Thing};
use crate::views::palette;

const LAMPLIGHT: Color = Color::hex(0xffb060);
/// The blossom at the back of a tree is in its shade.
const SHADE: Color = Color::hex(0xa88cc8);
/// Steps of this share spread any number of buds evenly over their season.
const GOLDEN: f32 = 0.618_034;

pub fn draw(view: View, art: &mut GardenArt, is_wanted: impl Fn(&Thing) -> bool, stage: &mut Stage) {
    for thing in view.plan.things.iter().filter(|thing| is_wanted(thing)) {
        let grown = view.grown(view.screen.growth.age_of(thing), thing.at.0, 1.2);
        let Some(puppet) = art.props.get_mut(&thing.prop).filter(|_| grown > 0.0) else { continue };
        let reach = puppet.size().x as f32 * thing.scale * 0.7;
        let mut at = view.project(thing.at.0, thing.at.1, thing.depth) + Vec2::X * thing.shift;
        if let Some(every) = thing.every {
            let drifted = (view.now() * f64::from(thing.drift)).rem_euclid(every.into()) as f32;
            at.x = (at.x + drifted + reach).rem_euclid(every) - reach;
        }
        if view.shows(at, reach) {
            animate(view, puppet, thing.at.0 / 997.0);
        }
        while view.shows(at, reach + 1.0) {
            draw_one(view, art, thing, at, grown, stage);
            at.x += thing.every.unwrap_or(f32::INFINITY);
        }
    }
}

/// Returns the depth at which the stage's pinhole scrolls as fast as `thing` does.
fn depth_of(thing: &Thing) -> Depth {
    Depth::metres(10.3 / thing.depth.max(0.01) - 10.3)
}

fn animate(view: View, puppet: &mut Puppet, phase: f32) {
    let throb = view.base.clock.throb();
    for index in 0.. {
        let Some((name, part)) = puppet.parts().nth(index) else { return };
        let phase = phase + index as f32 * 0.13;
        let mut pose = puppet[part];
        match name.split('-').next().unwrap_or(name) {
            "sway" | "sign" => pose.rotation = 0.09 * view.wave(4.0, phase),
            "lean" | "wings" => pose.rotation = 0.022 * view.wave(8.0, phase),
            "head" | "keeper" | "arms" => pose.rotation = 0.045 * view.wave(4.0, 0.25),
            "spin" => pose.rotation = view.base.clock.cycle(32.0) * TAU,
            "bob" => pose.offset.y = 3.5 * view.wave(4.0, phase),
            "swim" => pose.offset.x = 16.0 * view.wave(16.0, phase),
            "beat" => pose.scale = Vec2::splat(1.0 + 0.06 * throb),
            "body" => pose.scale = vec2(1.0, 1.0 - 0.012 * throb),
            "flame" => {
                pose.scale = vec2(1.0 - 0.04 * view.wave(1.0, phase), 1.0 + 0.08 * view.wave(1.0, phase))
            }
            _ => continue,
        }
        puppet[part] = pose;
    }
}

fn draw_one(view: View, art: &GardenArt, thing: &Thing, at: Vec2, grown: f32, stage: &mut Stage) {
    let puppet = &art.props[&thing.prop];
    let stop = view.screen.stops[view.screen.cursor];
    let is_current = thing.station == Some(stop.station);
    // What repeats fills the picture, so it fades in where others sprout.
    let (size, opacity) = if thing.every.is_some() { (1.0, grown) } else { (sprout(grown), 1.0) };
    let mut placement = Placement::at(at)
        .scale(Vec2::splat(thing.scale * size))
        .mirrored(thing.mirrored)
        .tint(Color::WHITE.faded(opacity))
        .fogged_as(depth_of(thing));
    if is_current {
        let near = (1.0 - (at.x - MIDDLE).abs() / 300.0).max(0.0);
        let pool = Placement::at(at).scale(vec2(3.4, 0.8)).tint(palette::GOLD.faded(0.7 * near));
        stage.push(&art.glow, pool.additive());
    }
    if thing.shines || is_current {
        placement = placement.unlit();
    }
    stage.push_puppet(puppet, placement);

    let sockets = |kind: &'static str| {
        puppet
            .parts()
            .filter(move |(name, _)| name.starts_with(kind))
            .map(|(_, part)| puppet.pivot(part, placement))
    };
    let buds = sockets("bud-").count();
    for (index, bud) in (0..).zip(sockets("bud-")) {
        draw_blossom(view, art, thing, (index, index as f32 / buds as f32), bud, stage);
    }
    for lamp in sockets("lamp-") {
        let glow = Placement::at(lamp).scale(Vec2::splat(thing.scale * size * (0.95 + 0.12 * view.pulse())));
        stage.push(&art.glow, glow.tint(LAMPLIGHT.faded(0.6 * opacity)).additive());
    }
    if grown < 1.0 && thing.every.is_none() {
        draw_sparkles(art, at - Vec2::Y * 70.0, grown, stage);
    }
}

/// `nearness` is how far the bud is from the back of its tree to the front.
fn draw_blossom(
    view: View,
    art: &GardenArt,
    thing: &Thing,
    (index, nearness): (u32, f32),
    at: Vec2,
    stage: &mut Stage,
) {
    let growth = &view.screen.growth;
    let (first, last) = thing.blooms;
    // More buds open early than late, when a single run must make a difference.
    let opens = first + ((last - first) as f32 * (index as f32 * GOLDEN).fract().powf(1.2)) as u32;
    let fruit = growth.age_of_mark(&view.plan.ending);
    let age = Some(growth.age_at(opens)).filter(|&age| age != Age::Absent).unwrap_or(fruit);
    let grown = view.grown(age, thing.at.0, 2.0 + 2.5 * dice(index, 1));
    if grown == 0.0 || !view.shows(at, 90.0) {
        return;
    }
    let size = thing.scale * (0.85 + 0.3 * dice(index, 2));
    let placed = |size: f32, turn: f32| {
        let turn = turn * view.wave(8.0, at.y / 300.0);
        Placement::at(at).scale(Vec2::splat(size)).rotation(turn).fogged_as(depth_of(thing))
    };
    let blossom = &art.blossoms[index as usize % art.blossoms.len()];
    let tint = SHADE.mix(Color::WHITE, (nearness * 1.5).min(1.0));
    stage.push_puppet(blossom, placed(size * sprout(grown), 0.035).tint(tint));
    let ripe = view.grown(fruit, thing.at.0, 3.0 + 2.0 * dice(index, 3));
    if ripe > 0.0 && nearness > 0.45 {
        stage.push_puppet(&art.cherries, placed(0.7 * size * sprout(ripe), 0.2));
    }
}

/// Draws a ring of lights that spreads from something as it grows.
fn draw_sparkles(art: &GardenArt, middle: Vec2, grown: f32, stage: &mut Stage) {
    for ray in 0..10 {
        let at = middle + Vec2::from_angle(ray as f32 / 10.0 * TAU + grown) * 130.0 * grown.sqrt();
        let spark = Placement::at(at).scale(Vec2::splat(0.45)).tint(palette::GOLD.faded(1.0 - grown));
        stage.push(&art.glow, spark.additive());
    }
}
