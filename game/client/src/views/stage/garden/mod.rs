//! The picture of Junko's garden.

mod art;
mod fairies;
mod flowers;
mod things;
mod trio;

use hecatia_data::GameData;
use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Fog, Pinhole, Stage, VIEWPORT};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Tile;

use self::art::GardenArt;
use super::context::ramp;
use crate::Error;
use crate::garden::{Age, GardenPlan, Pastime, Thing};
use crate::screens::home::garden::GardenScreen;
use crate::views::space::scatter;
use crate::views::{DrawContext, is_steady};

const MIDDLE: f32 = VIEWPORT.x as f32 / 2.0;
/// The garden is divided into plots this wide. What is new in one grows when the camera first comes this near.
const PLOT: f32 = 100.0;
const NEAR: f32 = 560.0;
/// The light of the bare garden and of the full one: on what is near, and on the sky.
const BARE: [Color; 2] = [Color::hex(0x9c9cc4), Color::hex(0x8c94c0)];
const FULL: [Color; 2] = [Color::hex(0xf0e4f8), Color::WHITE];
const MIST: Color = Color::hex(0x8a86b8);
/// What is at this depth or nearer is drawn over the trio.
const FOREGROUND: f32 = 1.3;

/// Loads the garden's art, to find any fault in its files.
pub fn check(data: &GameData) -> Result<(), Error> {
    GardenArt::load(data, &GardenPlan::load(data)?).map(drop)
}

#[derive(Default)]
pub struct GardenStage {
    pub stage: Stage,
    /// It is loaded on the first visit.
    art: Option<GardenArt>,
    /// When the visit that is being shown began.
    arrived: Option<f64>,
    /// For each plot, the beat on which it was first seen in this visit.
    first_seen: Vec<Option<f64>>,
}

/// What every part of the picture is drawn from.
#[derive(Clone, Copy)]
struct View<'a> {
    base: DrawContext<'a>,
    plan: &'a GardenPlan,
    screen: &'a GardenScreen,
    first_seen: &'a [Option<f64>],
    camera: f32,
}

impl GardenStage {
    pub fn draw(&mut self, screen: &GardenScreen, base: DrawContext) -> Result<(), Error> {
        let plan = &base.game.assets.garden;
        let art = match &mut self.art {
            Some(art) => art,
            empty => empty.insert(GardenArt::load(&base.game.assets.data, plan)?),
        };
        art.dress(&base.game.assets.data.files, base.game.profile.outfit())?;
        let has_ended = screen.growth.age_of_mark(&plan.ending) != Age::Absent;
        if self.arrived.replace(screen.arrived) != Some(screen.arrived) {
            self.stage = Stage::new(if has_ended { art.dawn.clone() } else { art.dusk.clone() });
            self.first_seen = vec![None; (plan.width / PLOT) as usize + 1];
        }
        let now = base.clock.song;
        let camera = screen.camera.place(now);
        for (plot, seen) in self.first_seen.iter_mut().enumerate() {
            if ((plot as f32 + 0.5) * PLOT - camera).abs() < NEAR {
                seen.get_or_insert(now);
            }
        }

        let view = View { base, plan, screen, first_seen: &self.first_seen, camera };
        let stage = &mut self.stage;
        stage.clear();
        stage.camera = Pinhole::at(camera);
        let bloom = if has_ended { 1.0 } else { view.bloom().sqrt() };
        stage.lighting.ambient = BARE[0].mix(FULL[0], bloom);
        stage.lighting.distant = BARE[1].mix(FULL[1], bloom);
        stage.lighting.fog = Fog::new(MIST, 0.3 * (1.0 - bloom));
        let is_on_the_path = |thing: &Thing| thing.at.1 > flowers::BACK_BED.end;
        things::draw(view, art, |thing| thing.depth < 1.0, stage);
        fairies::draw_flocks(view, art, Pastime::roams, stage);
        things::draw(
            view,
            art,
            |thing| (1.0..FOREGROUND).contains(&thing.depth) && !is_on_the_path(thing),
            stage,
        );
        flowers::draw_beds(view, art, flowers::BACK_BED, stage);
        things::draw(
            view,
            art,
            |thing| (1.0..FOREGROUND).contains(&thing.depth) && is_on_the_path(thing),
            stage,
        );
        fairies::draw_flocks(view, art, |pastime| !pastime.roams(), stage);
        trio::draw(view, art, stage);
        flowers::draw_beds(view, art, flowers::FRONT_BED, stage);
        things::draw(view, art, |thing| thing.depth >= FOREGROUND, stage);
        fairies::draw_newcomers(view, art, stage);
        flowers::draw_air(view, art, stage);
        Ok(())
    }
}

impl View<'_> {
    fn now(self) -> f64 {
        self.base.clock.song
    }

    fn since_arrival(self) -> f32 {
        (self.now() - self.screen.arrived) as f32
    }

    /// Returns how full the garden is, from 0 to 1. It rises as the newcomers fly in.
    fn bloom(self) -> f32 {
        let growth = &self.screen.growth;
        let waiting = growth.newcomers() as f32 * ramp(self.since_arrival(), 5.0, 1.0);
        ((growth.fairies() as f32 - waiting) / self.plan.full as f32).clamp(0.0, 1.0)
    }

    fn project(self, x: f32, row: f32, depth: f32) -> Vec2 {
        vec2(MIDDLE + (x - self.camera) * depth, row)
    }

    /// Returns whether any of something at `at` shows, if it reaches `reach` pixels to either side.
    fn shows(self, at: Vec2, reach: f32) -> bool {
        (at.x - MIDDLE).abs() < MIDDLE + reach
    }

    /// Returns how far something at `x` has grown, from 0 to 1. What is new waits for `delay` beats after it is seen.
    fn grown(self, age: Age, x: f32, delay: f32) -> f32 {
        let plot = ((x / PLOT) as usize).min(self.first_seen.len() - 1);
        match (age, self.first_seen[plot]) {
            (Age::Old, _) => 1.0,
            (Age::New, Some(seen)) => ((self.now() - seen) as f32 - delay).clamp(0.0, 1.0),
            _ => 0.0,
        }
    }

    /// Returns a sine wave that takes `beats`, and is `phase` of a turn ahead.
    fn wave(self, beats: f64, phase: f32) -> f32 {
        ((self.base.clock.cycle(beats) + phase) * std::f32::consts::TAU).sin()
    }

    /// Returns 1 on the beat, fading to 0, for what gives light. It is steady for a player who has asked for calm.
    fn pulse(self) -> f32 {
        if is_steady(self.base.game) { 0.3 } else { self.base.clock.throb() }
    }
}

/// Returns a number from 0 up to 1 that is fixed by `index` and `salt`.
fn dice(index: u32, salt: u32) -> f32 {
    scatter(Tile::new(index as i32, 0), salt)
}

/// Returns the size of something that has grown by `share`. It overshoots a little, and settles.
fn sprout(share: f32) -> f32 {
    let left = share - 1.0;
    1.0 + 2.7 * left.powi(3) + 1.7 * left.powi(2)
}
