//! A mod's own WGSL: a material for what stands in a room, and an effect over the whole picture.

use hecatia_data::{EFFECT_SHADER, Files, MATERIAL_SHADER};
use hecatia_engine::draw::{Batch, Effect, Material};

use crate::Error;
use crate::views::space::FrameBeatTime;

/// The uniform that the game sets, if a shader has it.
const BEAT: &str = "beat";

pub struct ModShaders {
    material: Option<Material>,
    effect: Option<Effect>,
}

impl ModShaders {
    pub fn load(files: &Files) -> Result<Self, Error> {
        let source = |name| files.text(name).ok().map(|text| (files.path(name), text));
        let mut material =
            source(MATERIAL_SHADER).map(|(path, text)| Material::new(&path, text)).transpose()?;
        let mut effect = source(EFFECT_SHADER).map(|(path, text)| Effect::new(&path, text)).transpose()?;
        // A `beat` of the wrong type is refused now, and not in play.
        if let Some(material) = material.as_mut().filter(|it| it.has(BEAT)) {
            material.set(BEAT, 0.0)?;
        }
        if let Some(effect) = effect.as_mut().filter(|it| it.has(BEAT)) {
            effect.set(BEAT, 0.0)?;
        }
        Ok(Self { material, effect })
    }

    /// Gives `standing` the material.
    pub fn dress(&self, standing: &mut Batch, clock: FrameBeatTime) {
        standing.set_material(self.material.clone());
        if let Some(material) = standing.material_mut().filter(|it| it.has(BEAT)) {
            let _ = material.set(BEAT, clock.song as f32);
        }
    }

    /// Gives `last`, the frame's last batch, the effect.
    pub fn finish(&self, last: &mut Batch, clock: FrameBeatTime) {
        last.set_effects(self.effect.clone());
        if let Some(effect) = last.effects_mut().first_mut().filter(|it| it.has(BEAT)) {
            let _ = effect.set(BEAT, clock.song as f32);
        }
    }
}
