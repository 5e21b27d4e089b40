//! How the scenery answers the chain: lanterns, then spotlights, then fairies and petals, and then fireworks.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Lamp, Placement, Set, Stage, VIEWPORT};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Tile};

use super::Moment;
use super::paint::{BEAM_LENGTH, FestivalArt, SWAG, sag};
use crate::views::palette;
use crate::views::space::scatter;
use crate::views::stage::context::ramp;
use crate::views::stage::theme::ThemeArt;

const LANTERNS: usize = 0;
const SPOTLIGHTS: usize = 1;
const FAIRIES: usize = 2;
const FIREWORKS: usize = 3;
const WIDTH: f32 = VIEWPORT.x as f32;
const WARM: Color = Color::hex(0xffd9b8);
const BUNTING_TOP: f32 = 6.0;
const FOOTLIGHT_SPACING: f32 = 110.0;

pub fn light(moment: Moment, theme: &ThemeArt, set: &Set, stage: &mut Stage) {
    let [hell, earth, moon] = moment.frame.places;
    theme.light.apply(stage);
    stage.lighting.ambient = stage.lighting.ambient.mix(WARM, 0.13 * moment.festivity);
    stage.push_lamp(
        Lamp::new(moment.above(earth, 170.0), 620.0, WARM).strength(0.6 - 0.07 * moment.festivity),
    );
    for (body, x) in Body::ALL.into_iter().zip([hell - 120.0, earth, moon + 160.0]) {
        let strength = moment.share_of(SPOTLIGHTS) * (0.3 + 0.15 * moment.throb());
        stage.push_lamp(Lamp::new(moment.above(x, 330.0), 360.0, palette::BODIES[body]).strength(strength));
    }
    for (x, y, color) in theme.light.flames(set) {
        stage.push_lamp(
            Lamp::new(vec2(moment.camera.project(x, Depth::WALL).x, y), 280.0, color).strength(0.6),
        );
    }
}

pub fn draw_behind(moment: Moment, theme: &mut ThemeArt, art: &FestivalArt, stage: &mut Stage) {
    if moment.share_of(FIREWORKS) > 0.01 {
        draw_fireworks(moment, theme, art, stage);
    }
    draw_bunting(moment, theme, art, stage);
    if moment.share_of(SPOTLIGHTS) > 0.01 {
        draw_spotlights(moment, theme, art, stage);
    }
    if moment.share_of(FAIRIES) > 0.01 {
        draw_fairies(moment, theme, stage);
    }
}

pub fn draw_in_front(moment: Moment, theme: &ThemeArt, art: &FestivalArt, stage: &mut Stage) {
    for (index, x) in repeated(moment, Depth::EDGE, FOOTLIGHT_SPACING) {
        let is_its_turn = (index - moment.stride.floor() as i32).rem_euclid(2) == 0;
        let strength =
            moment.share_of(LANTERNS) * (0.45 + if is_its_turn { 0.55 * moment.throb() } else { 0.0 });
        let at = Placement::at(vec2(x, Depth::EDGE.floor_row())).additive();
        stage.push(&theme.glow, at.scale(vec2(1.9, 1.1)).tint(color_of(index).faded(strength)));
        stage.push(&theme.glow, at.scale(vec2(0.5, 0.3)).tint(Color::WHITE.faded(strength)));
    }
    for index in 0..(36.0 * moment.share_of(FAIRIES)) as i32 {
        let chance = |salt| scatter(Tile::new(index, 0), salt);
        let age = moment.frame.age * (0.7 + 0.6 * chance(0)) + 40.0 * chance(1);
        let x = (WIDTH * chance(2) - 130.0 * age + 24.0 * (age * 1.7).sin()).rem_euclid(WIDTH);
        let at = Placement::at(vec2(x, (110.0 * age).rem_euclid(600.0) - 10.0)).rotation(age * 2.0);
        let tint = color_of(index).mix(Color::WHITE, 0.45);
        stage.push(&art.petal, at.scale(vec2(1.0, 0.35 + 0.65 * (age * 5.0).sin().abs())).tint(tint).unlit());
    }
}

fn color_of(index: i32) -> Color {
    palette::BODIES.0[index.rem_euclid(3) as usize]
}

/// Yields the number and the column of each thing in view that comes every `spacing` pixels at `depth`.
fn repeated(moment: Moment, depth: Depth, spacing: f32) -> impl Iterator<Item = (i32, f32)> {
    let scrolled = moment.camera.x * depth.scale();
    let first = (scrolled / spacing).floor() as i32;
    (first..=first + (WIDTH / spacing).ceil() as i32)
        .map(move |index| (index, index as f32 * spacing - scrolled))
}

fn draw_bunting(moment: Moment, theme: &ThemeArt, art: &FestivalArt, stage: &mut Stage) {
    let lit = moment.share_of(LANTERNS);
    for (swag, left) in repeated(moment, Depth::CURIOS, SWAG.x) {
        stage.push(&art.bunting, Placement::at(vec2(left, BUNTING_TOP)));
        for (index, x) in [(2 * swag, SWAG.x / 4.0), (2 * swag + 1, SWAG.x * 0.75)] {
            let sway = 0.12 * ((moment.cycle(2.0) + index as f32 / 2.0) * TAU).sin();
            let hook = vec2(left + x, BUNTING_TOP + sag(x));
            let color = color_of(index);
            let glow = Placement::at(hook + Vec2::from_angle(sway).rotate(Vec2::Y * 44.0)).additive();
            let paper = color.mix(palette::INK, 0.7).mix(color.mix(WARM, 0.35), lit);
            stage.push(
                &art.lantern,
                Placement::at(hook).rotation(sway).scale(Vec2::splat(1.1)).tint(paper).unlit(),
            );
            stage.push(
                &theme.glow,
                glow.scale(Vec2::splat(1.6 + 0.4 * moment.throb())).tint(color.faded(0.7 * lit)),
            );
            stage.push(&theme.glow, glow.scale(Vec2::splat(0.45)).tint(WARM.faded(0.8 * lit)));
        }
    }
}

fn draw_spotlights(moment: Moment, theme: &ThemeArt, art: &FestivalArt, stage: &mut Stage) {
    for (body, x) in Body::ALL.into_iter().zip(moment.frame.places) {
        let turn = f32::from(body as u8);
        let source = vec2(x + (turn - 1.0) * 190.0, -30.0);
        let spot = moment.above(x + 46.0 * ((moment.cycle(8.0) + turn / 3.0) * TAU).sin(), 0.0);
        let color = palette::BODIES[body].faded(moment.share_of(SPOTLIGHTS) * (0.3 + 0.1 * moment.throb()));
        let size = vec2(4.2, 1.06 * source.distance(spot) / BEAM_LENGTH);
        stage.push(
            &art.beam,
            Placement::at(source)
                .rotation(Vec2::Y.angle_to(spot - source))
                .scale(size)
                .tint(color)
                .additive(),
        );
        for _ in 0..2 {
            stage.push(&theme.glow, Placement::at(spot).scale(vec2(2.6, 0.55)).tint(color).additive());
        }
    }
}

/// The fairies are won over, and fly along above the three.
fn draw_fairies(moment: Moment, theme: &mut ThemeArt, stage: &mut Stage) {
    let [hell, earth, moon] = moment.frame.places;
    let away = 1.0 - ramp(moment.share_of(FAIRIES), 0.0, 0.9);
    for (index, (x, y)) in
        [(hell - 55.0, 232.0), ((hell + earth) / 2.0, 212.0), ((earth + moon) / 2.0, 226.0)]
            .into_iter()
            .enumerate()
    {
        let fairy = if index % 2 == 0 { &mut theme.drifter } else { &mut theme.lancer };
        let (sway, bob) = ((moment.cycle(2.0) + index as f32 / 2.0) * TAU).sin_cos();
        let flap = (moment.cycle(0.5) * TAU).sin();
        fairy.puppet[fairy.wings].scale.x = 0.85 + 0.15 * flap;
        fairy.puppet[fairy.arms].rotation = 0.2 * sway;
        fairy.puppet[fairy.weapon].rotation = 0.3 * sway;
        let at = Placement::at(vec2(x + 12.0 * sway, y + 9.0 * bob - 330.0 * away));
        stage.push_puppet(&fairy.puppet, at.scale(Vec2::splat(0.5)).rotation(-0.12 * sway).mirrored(true));
    }
}

/// One bursts on every second stride, and lasts for three.
fn draw_fireworks(moment: Moment, theme: &ThemeArt, art: &FestivalArt, stage: &mut Stage) {
    const RAYS: i32 = 14;
    let newest = (moment.stride / 2.0).floor();
    for number in [newest - 1.0, newest] {
        let share = ((moment.stride - 2.0 * number) / 3.0) as f32;
        let chance = |salt| scatter(Tile::new(number as i32, 1), salt);
        let side = if number as i32 % 2 == 0 { -160.0 } else { 160.0 };
        let middle = vec2(
            moment.frame.places[1] + side + 240.0 * chance(0),
            110.0 + 90.0 * chance(1) + 30.0 * share * share,
        );
        let opacity = moment.share_of(FIREWORKS) * ramp(share, 1.0, 0.45);
        let reach = 50.0 + 110.0 * (1.0 - (1.0 - share.min(1.0)).powi(4));
        let color = color_of(number as i32).mix(Color::WHITE, 0.35);
        for ray in 0..RAYS {
            let angle = (ray as f32 + chance(2)) / RAYS as f32 * TAU;
            let along = |share: f32| {
                Placement::at(middle + Vec2::from_angle(angle) * reach * share).rotation(angle).unlit()
            };
            stage.push(&art.petal, along(0.7).scale(vec2(reach / 45.0, 0.6)).tint(color.faded(opacity)));
            stage.push(
                &art.petal,
                along(0.35).scale(vec2(reach / 130.0, 0.45)).tint(Color::WHITE.faded(opacity)),
            );
            stage.push_puppet(
                &theme.props.spark,
                along(1.0).scale(Vec2::splat(0.4)).tint(color.faded(opacity)),
            );
        }
    }
}
