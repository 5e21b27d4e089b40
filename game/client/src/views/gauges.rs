//! The three bars of a body: HP, hunger and stress.

use std::fmt;

use hecatia_engine::draw::Frame;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::EffectCategory;
use hecatia_sim::party::{Character, DamageOverTime};
use hecatia_sim::units::{Body, Hunger, HungerLevel};

use super::art::Art;
use super::palette;
use super::pen::Pen;

#[derive(Clone, Copy)]
pub enum BodyGauge {
    Health(Body),
    Hunger,
    Stress,
}

impl BodyGauge {
    pub fn icon(self, art: &Art) -> Frame {
        match self {
            Self::Health(_) => art.icons.health,
            Self::Hunger => art.icons.hunger,
            Self::Stress => art.icons.stress,
        }
        .frame(0)
    }

    pub fn reading(self, her: &Character) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Health(_) => write!(out, "{}", her.hp()),
            Self::Hunger => write!(out, "{}%", her.hunger.percent()),
            Self::Stress => write!(out, "{}", her.stress),
        })
    }

    /// Draws the bar. HP shows what blight and bleeding will still take, and hunger shows its thresholds.
    pub fn draw(self, pen: &mut Pen, her: &Character, corner: Vec2, size: Vec2) {
        let across = |part: i32, whole: i32| (size.x * part as f32 / whole as f32).ceil();
        let (filled, color) = match self {
            Self::Health(body) => (across(her.hp(), her.max_hp()), palette::BODIES[body]),
            Self::Hunger if her.hunger_level().is_some() => {
                (across(her.hunger.percent(), 100), palette::FIRE)
            }
            Self::Hunger => (across(her.hunger.percent(), 100), palette::SAND),
            Self::Stress if her.has(EffectCategory::Affliction) => {
                (across(her.stress, her.rules().stress.most), palette::MARBLE)
            }
            Self::Stress => (across(her.stress, her.rules().stress.most), palette::VIOLET),
        };
        pen.fill(corner - 1.0, size + 2.0, palette::INK);
        pen.fill(corner, size, palette::SLATE);
        pen.fill(corner, size.with_x(filled), color);
        match self {
            Self::Health(_) => {
                let doomed: i32 =
                    [her.blight, her.bleed].into_iter().flatten().map(DamageOverTime::remaining).sum();
                let doomed = across(doomed, her.max_hp()).min(filled);
                pen.shade(corner + Vec2::X * (filled - doomed), size.with_x(doomed), 0.5);
            }
            Self::Hunger if size.y > 1.0 => {
                for level in [HungerLevel::Hungry, HungerLevel::VeryHungry] {
                    let x = across(Hunger(her.rules().hunger.threshold(level)).percent(), 100) - 1.0;
                    pen.fill(corner + Vec2::X * x, vec2(1.0, size.y), palette::MARBLE);
                }
            }
            _ => {}
        }
    }
}
