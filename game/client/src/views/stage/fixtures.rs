//! What stands behind the avatars' path: doors, finds, the shop and the camp.

use std::f32::consts::TAU;

use hecatia_engine::draw::stage::{Depth, Lamp, Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CurioKind;
use hecatia_sim::hallway::{Course, CourseKind, PlacedCurio};

use super::context::StageContext;
use super::theme::ThemeArt;
use crate::views::palette;

/// The places of the fixtures, in steps from the left end.
pub const FIND: f32 = Course::CURIO_STEP as f32 + 1.5;
const FIRE: f32 = 5.25;
const TENT: f32 = 0.7;
const STALL: f32 = 7.0;

pub fn draw(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let course = &view.march.course;
    match course.setting {
        CourseKind::Start => draw_stall(view, theme, stage),
        CourseKind::Camp => draw_camp(view, theme, stage),
        CourseKind::Hallway => {
            for steps in [0.45, Course::HALLWAY as f32 - 0.45] {
                let sill = view.floor_at(steps, Depth::WALL);
                stage.push_puppet(&theme.props.door, Placement::at(sill).fogged_as(Depth::WALL));
                stage.push_lamp(Lamp::new(sill - Vec2::Y * 130.0, 380.0, palette::GOLD).strength(0.45));
            }
        }
    }
    if let Some(find) = course.find {
        draw_find(find, view, theme, stage);
    }
}

fn draw_find(find: PlacedCurio, view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let curio = match find.thing {
        CurioKind::Urn => &mut theme.props.urn,
        CurioKind::Shrine => &mut theme.props.shrine,
        CurioKind::Fountain => &mut theme.props.fountain,
        CurioKind::Meal => &mut theme.props.feast,
    };
    let is_fresh = view.march.opened_curio.is_none();
    let foot = view.floor_at(FIND, Depth::CURIOS);
    curio.puppet[curio.fresh].is_visible = is_fresh;
    curio.puppet[curio.used].is_visible = !is_fresh;
    if is_fresh {
        let middle = foot - Vec2::Y * 80.0;
        let swell = 2.4 + 0.3 * view.base.clock.throb();
        stage.push_lamp(Lamp::new(middle, 300.0, palette::GOLD).strength(0.6));
        stage.push(
            &theme.glow,
            Placement::at(middle).scale(Vec2::splat(swell)).tint(palette::GOLD.faded(0.4)).additive(),
        );
    }
    stage.push_puppet(&curio.puppet, Placement::at(foot).fogged_as(Depth::CURIOS));
}

fn draw_stall(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let stall = &mut theme.props.stall;
    let clock = view.base.clock;
    let sway = (clock.cycle(2.0) * TAU).sin();
    let foot = view.floor_at(STALL, Depth::metres(-0.6));
    stall.puppet[stall.keeper].rotation = 0.07 * sway;
    stall.puppet[stall.keeper].scale = vec2(1.0, 1.0 - 0.04 * clock.throb());
    stall.puppet[stall.sign].rotation = 0.15 * (clock.cycle(4.0) * TAU).sin();
    stage.push_puppet(&stall.puppet, Placement::at(foot));
    stage.push_lamp(Lamp::new(foot - Vec2::Y * 170.0, 320.0, palette::GOLD).strength(0.35));
}

fn draw_camp(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    draw_stall(view, theme, stage);
    let clock = view.base.clock;
    stage.push_puppet(&theme.props.tent, Placement::at(view.floor_at(TENT, Depth::metres(-0.6))));
    let fire = &mut theme.props.campfire;
    let hearth = view.floor_at(FIRE, Depth::metres(-0.7));
    for (part, beats) in [(fire.back, 2.0), (fire.flame, 1.0), (fire.core, 2.0 / 3.0)] {
        let (sway, leap) = (clock.cycle(beats) * TAU).sin_cos();
        fire.puppet[part].rotation = 0.06 * sway;
        fire.puppet[part].scale = vec2(1.0 - 0.05 * leap, 1.0 + 0.1 * leap);
    }
    stage.push_puppet(&fire.puppet, Placement::at(hearth).unlit());
    let flicker = if view.is_steady() { 0.0 } else { 0.07 * (clock.cycle(1.0) * TAU).cos() };
    stage.push_lamp(
        Lamp::new(hearth - Vec2::Y * 70.0, 980.0, palette::FIRE.mix(palette::GOLD, 0.4))
            .strength(0.55 + flicker),
    );
    for ember in (0..12).map(|index| index as f32) {
        let risen = (clock.cycle(4.0 + f64::from(ember % 3.0) * 2.0) + ember * 0.618).fract();
        let drift =
            vec2(((risen * 1.5 + ember * 0.31) * TAU).sin() * (10.0 + 30.0 * risen), -70.0 - 260.0 * risen);
        let spark = Placement::at(hearth + drift)
            .scale(Vec2::splat(0.13))
            .tint(palette::FIRE.faded(2.0 - 2.0 * risen));
        stage.push(&theme.glow, spark.additive());
    }
}
