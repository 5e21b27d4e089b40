//! The pieces and sparks of a hazard that breaks.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Tile;

use super::Moment;
use super::hazards::HazardKind;
use crate::views::palette;
use crate::views::space::scatter;
use crate::views::stage::theme::ThemeArt;

const MOST_BURSTS: usize = 4;
const PIECES: i32 = 5;
const SPARKS: i32 = 9;
/// In seconds, and pixels a second squared.
const LIFE: f32 = 0.6;
const GRAVITY: f32 = 1500.0;

#[derive(Default)]
pub struct Sparks(Vec<Burst>);

#[derive(Clone, Copy)]
struct Burst {
    at: Vec2,
    born: f32,
    kind: HazardKind,
}

impl Sparks {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MOST_BURSTS))
    }

    pub fn shatter(&mut self, moment: Moment, at: Vec2, kind: HazardKind) {
        if self.0.len() == MOST_BURSTS {
            self.0.remove(0);
        }
        self.0.push(Burst { at, born: moment.frame.age, kind });
    }

    pub fn draw(&mut self, moment: Moment, theme: &ThemeArt, stage: &mut Stage) {
        self.0.retain(|burst| moment.frame.age - burst.born < LIFE);
        for burst in &self.0 {
            let age = moment.frame.age - burst.born;
            let share = age / LIFE;
            let chance = |index, salt| scatter(Tile::new(index, (burst.born * 60.0) as i32), salt);
            if !moment.is_calm() {
                let glow = Placement::at(burst.at).scale(Vec2::splat(1.5 + 3.0 * share));
                stage.push(
                    &theme.glow,
                    glow.tint(palette::GOLD.faded((1.0 - 2.0 * share).max(0.0))).additive(),
                );
            }
            // The censer's chain is too long to tumble.
            let piece = if burst.kind == HazardKind::Censer { HazardKind::Shot } else { burst.kind };
            let size = if piece == HazardKind::Shot { 0.7 } else { 0.42 };
            for index in 0..PIECES {
                let speed = vec2(-140.0 + 150.0 * index as f32, -330.0 - 300.0 * chance(index, 0));
                let at = Placement::at(burst.at + speed * (age + 0.08) + Vec2::Y * GRAVITY * age * age / 2.0);
                let tint = Color::WHITE.faded(3.0 - 3.0 * share);
                let spin = (chance(index, 1) - 0.5) * 22.0 * age + index as f32;
                stage.push_puppet(
                    piece.puppet(&theme.props),
                    at.scale(Vec2::splat(size * (1.0 - 0.5 * share))).rotation(spin).tint(tint).unlit(),
                );
            }
            for index in 0..SPARKS {
                let way = Vec2::from_angle((index as f32 + chance(index, 2)) / SPARKS as f32 * TAU);
                let at = Placement::at(
                    burst.at
                        + way
                            * (30.0 + 130.0 * (1.0 - (1.0 - share).powi(3)) * (0.5 + 0.5 * chance(index, 3))),
                );
                let spark = at.scale(Vec2::splat(0.45 * (1.0 - share * share))).rotation(2.0 * share);
                stage.push_puppet(&theme.props.spark, spark.tint(palette::GOLD).unlit());
            }
        }
    }
}
