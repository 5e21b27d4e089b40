//! Darkness, fog, and the light that the trio carries.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use hecatia_data::GameData;
use hecatia_engine::Vec2;
use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Fog, Lamp, Set, Stage};
use hecatia_sim::content::{EffectCategory, known_format, read_ron};
use hecatia_sim::hallway::CourseKind;
use hecatia_sim::units::Body;
use serde::Deserialize;

use super::context::{StageContext, ramp};
use crate::Error;

const TORCH: Color = Color::hex(0xffcf94);
const AMBUSH: Color = Color::hex(0x80649c);

/// A theme's lighting, from `assets/content/stages`. Its colours are `0xRRGGBB`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StageLighting {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    ambient: u32,
    mist: u32,
    /// The fog's density, in percent.
    fog: u8,
    flame: u32,
    /// Where flames burn on each front tile, by the end of its file's name.
    sconces: BTreeMap<String, Vec<(f32, f32)>>,
}

impl StageLighting {
    pub fn load(data: &GameData, theme: &str) -> Result<Self, Error> {
        Ok(data.parse(&format!("content/stages/{theme}.ron"), |text| read_ron(text))?)
    }

    /// Gives the stage the theme's own ambient light and fog.
    pub fn apply(&self, stage: &mut Stage) {
        stage.lighting.ambient = Color::hex(self.ambient);
        stage.lighting.fog = Fog::new(Color::hex(self.mist), f32::from(self.fog) / 100.0);
    }

    /// Yields each flame's place along the wall of `set`, its row and its colour.
    pub fn flames(&self, set: &Set) -> impl Iterator<Item = (f32, f32, Color)> {
        set.pieces().flat_map(move |(piece, start)| {
            let torches = self
                .sconces
                .iter()
                .filter(move |(name, _)| piece.ends_with(*name))
                .flat_map(|(_, torches)| torches);
            torches.map(move |&(x, y)| (start + x, y, Color::hex(self.flame)))
        })
    }
}

pub fn light_stage(view: StageContext, light: &StageLighting, stage: &mut Stage) {
    let (ambient, fog, torch) = match view.march.course.setting {
        CourseKind::Start => (Color::hex(0xc8b8d8), 0.05, 0.3),
        CourseKind::Camp => (Color::hex(0x7276b0), 0.08, 0.22),
        CourseKind::Hallway => (Color::hex(light.ambient), f32::from(light.fog) / 100.0, 0.62),
    };
    // An ambush turns the dark to the foes' own colour.
    let foes = view.march.course.hazards.iter().filter(|hazard| hazard.is_foe);
    let dread =
        foes.map(|foe| ramp((foe.step as f32 - 1.0 - view.travelled).abs(), 5.0, 3.0)).fold(0.0, f32::max);
    stage.lighting.ambient = ambient.mix(AMBUSH, dread);
    stage.lighting.distant = Color::WHITE.mix(AMBUSH, 0.45 * dread);
    stage.lighting.fog = Fog::new(Color::hex(light.mist), fog);

    // The light shrinks as the party loses HP. Darkness narrows it further, and a torch widens it.
    let party = &view.march.party.members.0;
    let health = party.iter().map(|her| her.hp() as f32 / her.max_hp() as f32).sum::<f32>() / 3.0;
    let is_dark = party.iter().any(|her| her.sight().is_some());
    let reach = if is_dark {
        0.6
    } else if party.iter().any(|her| her.has(EffectCategory::Light)) {
        1.3
    } else {
        1.0
    };
    if is_dark {
        stage.lighting.ambient = stage.lighting.ambient.mix(Color::BLACK, 0.7);
        stage.lighting.distant = stage.lighting.distant.mix(Color::BLACK, 0.7);
    }
    let breath = if view.is_steady() { 0.0 } else { 0.03 * (view.base.clock.cycle(1.0) * TAU).cos() };
    let middle = view.floor(view.places[Body::Earth] + 0.6 * view.facing) - Vec2::Y * 170.0;
    stage.push_lamp(Lamp::new(middle, (520.0 + 240.0 * health) * reach, TORCH).strength(torch + breath));
}

/// The wall's torches take whatever lamps are left, so this comes last.
pub fn light_sconces(view: StageContext, light: &StageLighting, set: &Set, stage: &mut Stage) {
    for (x, y, color) in light.flames(set) {
        let flicker =
            if view.is_steady() { 0.0 } else { 0.08 * ((view.base.clock.cycle(1.0) + x / 97.0) * TAU).sin() };
        let at = Vec2::new(view.camera.project(x, Depth::WALL).x, y);
        stage.push_lamp(Lamp::new(at, 280.0, color).strength(0.6 + flicker));
    }
}
