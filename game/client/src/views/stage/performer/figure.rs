//! Poses her puppet: her entrance, her dance, her throws and lunges, and her way out.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::HallwayFoeRole;
use hecatia_sim::hallway::{Course, Dodge};
use hecatia_sim::units::Body;

use super::super::ambush;
use super::super::context::ramp;
use super::super::theme::{GLOW_RADIUS, ThemeArt};
use super::{COLUMN, Performer, PerformerArt};
use crate::views::context::flash;
use crate::views::palette;

/// A boss stands at the very front of the stage, so that her face is clear of the lanes.
const BOSS_ROW: f32 = 572.0;
const ROW: f32 = 536.0;

/// How far into each move she is, from 0 to 1.
#[derive(Default)]
struct Moves {
    hop: f32,
    duck: f32,
    lunge: f32,
    /// From −1, a throw along the floor, to 1, one at their heads.
    throw: f32,
    is_fierce: bool,
}

impl Moves {
    fn of(her: Performer) -> Self {
        let mut moves = Self::default();
        let pulse = |since: f32| ((since + 0.12).clamp(0.0, 0.9) / 0.9 * PI).sin().max(0.0);
        for (_, hazard, since) in her.attacks() {
            let made = since + her.lead() as f32;
            let is_high = hazard.dodge == Dodge::Duck;
            let mut strength = pulse(made);
            if her.is_boss() {
                // A round is a step and its two echoes.
                if !hazard.is_sudden {
                    strength += 0.45 * (pulse(made - 1.0) + pulse(made - 2.0));
                }
                let dance = if is_high { &mut moves.duck } else { &mut moves.hop };
                *dance = dance.max(strength);
            }
            if her.class.charges && hazard.is_sudden {
                moves.lunge = moves.lunge.max(ramp(since, -0.5, 0.05) * ramp(since, 1.3, 0.6));
                strength = pulse(since + 0.1);
            }
            moves.throw += if is_high { strength } else { -strength };
            moves.is_fierce |= (-0.2..0.8).contains(&made) || moves.lunge > 0.2;
        }
        Self { throw: moves.throw.clamp(-1.0, 1.0), ..moves }
    }
}

/// Returns where her feet are on the screen.
pub fn feet(her: Performer, art: &PerformerArt) -> Vec2 {
    let (view, moves) = (her.view, Moves::of(her));
    let (away, exit) = (1.0 - her.entrance(), her.exit());
    let bob = (view.base.clock.cycle(2.0) * TAU).sin();
    let reach = view.feet(Body::Moon).x + 110.0 + art.size().x / 2.0;
    let column = COLUMN + (reach - COLUMN).min(0.0) * moves.lunge;
    let door = view.floor_at(Course::HALLWAY as f32 - 0.45, Depth::WALL);
    match her.class.role {
        HallwayFoeRole::Boss => {
            vec2(column, BOSS_ROW + 4.0 * bob - 60.0 * moves.hop - 90.0 * away).lerp(door, exit)
        }
        HallwayFoeRole::MiniBoss => vec2(column, ROW - 620.0 * away.sqrt()).lerp(door, exit),
        _ => {
            let flight = away + if her.foe.is_beaten() { 0.0 } else { exit };
            vec2(
                column + 330.0 * flight,
                ROW - 12.0 + 7.0 * bob - 45.0 * moves.throw.max(0.0) - 330.0 * flight * flight,
            )
        }
    }
}

pub fn draw(her: Performer, art: &mut PerformerArt, theme: &ThemeArt, stage: &mut Stage) {
    let (view, entrance, exit) = (her.view, her.entrance(), her.exit());
    if entrance <= 0.0 || exit >= 1.0 {
        return;
    }
    let (moves, feet, size, clock) = (Moves::of(her), feet(her, art), art.size(), view.base.clock);
    let is_reeling = her.foe.is_beaten() || her.foe.character.stun > 0;
    let is_hit = her.attacks().any(|(index, ..)| ambush::is_struck(view.march, index, view.travelled));
    let sway = (clock.cycle(if her.is_large() { 2.0 } else { 0.5 }) * TAU).sin();
    let wobble = if is_reeling { (clock.cycle(2.0) * TAU).sin() } else { 0.0 };
    // A large puppet swings a long way for a small angle.
    let swing = if her.is_large() { 0.45 } else { 1.0 };

    let fairy = &mut art.figure;
    let puppet = &mut fairy.puppet;
    puppet[fairy.wings].scale.x = 1.0 - 0.1 * swing * swing * (1.0 - sway);
    puppet[fairy.wings].rotation = 0.07 * swing * sway;
    puppet[fairy.arms].rotation = 0.4 * swing * moves.throw + 0.03 * clock.throb();
    puppet[fairy.weapon].rotation = -0.45 * swing * moves.throw.abs();
    puppet[fairy.head].rotation = swing * (0.2 * wobble + 0.08 * moves.throw - 0.06 * clock.throb());
    puppet[fairy.attack_face].is_visible = moves.is_fierce || is_hit;

    let (grown, angle, shade) = match her.class.role {
        // She is a shadow on the wall before she is herself.
        HallwayFoeRole::Boss => (0.55 + 0.45 * entrance - 0.6 * exit, 0.0, ramp(entrance, 1.0, 0.7)),
        HallwayFoeRole::MiniBoss => (1.0 - 0.5 * exit, 0.0, 0.0),
        _ if her.foe.is_beaten() => (1.0 - exit, 2.5 * exit, 0.0),
        _ => (1.0, 0.0, 0.0),
    };
    let squash = 0.2 * moves.duck - 0.04 * moves.hop + 0.015 * clock.throb();
    let lean = angle + swing * (0.08 * wobble - 0.25 * moves.lunge + if is_hit { 0.07 } else { 0.0 });
    let seen = if her.is_large() { ramp(entrance, 0.0, 0.15) * ramp(exit, 1.0, 0.75) } else { 1.0 };
    let tint = Color::WHITE.mix(palette::INK, shade.max(ramp(exit, 0.4, 0.9) * f32::from(her.is_large())));

    let middle = Placement::at(feet - Vec2::Y * 0.5 * size.y * grown);
    let halo = size * grown / GLOW_RADIUS;
    let floor = Placement::at(vec2(feet.x, feet.y.max(ROW))).scale(vec2(0.8 * halo.x, 0.4));
    stage.push(&theme.glow, floor.tint(palette::INK.faded(her.presence())));
    stage.push(&theme.glow, middle.scale(halo * 1.15).tint(palette::INK.faded(0.8 * seen * (1.0 - shade))));
    stage.push(
        &theme.glow,
        middle
            .scale(halo)
            .tint(her.color().faded((if her.is_large() { 0.45 + 0.5 * shade } else { 0.8 }) * seen))
            .additive(),
    );
    let scale = vec2(1.0 + 0.4 * squash, 1.0 - squash) * grown * art.scale;
    let white = if is_hit { 0.6 * swing * flash(view.base.game) } else { 0.0 };
    let placed = Placement::at(feet).scale(scale).rotation(lean).tint(tint.faded(seen)).flash(white);
    stage.push_puppet(puppet, placed.unlit());

    for star in (0..5).filter(|_| is_reeling) {
        let turn = Vec2::from_angle((clock.cycle(2.0) + star as f32 / 5.0) * TAU);
        let at = feet + vec2(turn.x * 0.35 * size.x.max(160.0), 12.0 * turn.y - 0.8 * size.y) * grown;
        let star = Placement::at(at).scale(Vec2::splat((0.75 + 0.2 * turn.y) * grown)).tint(palette::GOLD);
        stage.push_puppet(&theme.props.spark, star.unlit());
    }
    for (index, ..) in her.attacks() {
        ambush::draw_return_fire(index, feet - Vec2::Y * 0.5 * size.y, view, theme, stage);
    }
}
