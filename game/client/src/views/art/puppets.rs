//! The stage's puppets as sprites, for the menus that show them.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use hecatia_data::GameData;
use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Color, Cut, Frame, Sprite};
use hecatia_sim::units::{Body, Trio};

use crate::Error;
use crate::profile::Outfit;
use crate::views::rig::Rig;

/// The stage has her stand in for a foe with no puppet, too.
const STAND_IN: &str = "lancer";
static NOBODY: FlatPuppet = FlatPuppet(Vec::new());

/// It is empty in a game that has no menus to show them in.
#[derive(Default)]
pub struct PuppetArt {
    hallway_foes: BTreeMap<String, FlatPuppet>,
    /// In the order of [`Outfit::ALL`].
    heroes: Vec<Trio<FlatPuppet>>,
}

pub struct FlatPuppet(Vec<FlatPart>);

struct FlatPart {
    frame: Frame,
    /// Her part's pivot, from her feet.
    place: Vec2,
    is_wings: bool,
}

impl PuppetArt {
    pub fn load(atlas: &mut Atlas, data: &GameData) -> Result<Self, Error> {
        let files = &data.files;
        let mut art = Self::default();
        for foe in data.content.cast.hallway_foes.iter().filter(|foe| !foe.role.guards_a_room()) {
            let rig = Rig::load(files, &foe.name).or_else(|_| Rig::load(files, STAND_IN))?;
            art.hallway_foes.insert(foe.name.clone(), FlatPuppet::add(atlas, &rig)?);
        }
        for outfit in Outfit::ALL {
            art.heroes
                .push(Trio::try_from_fn(|body| FlatPuppet::add(atlas, &Rig::dressed(files, body, outfit)?))?);
        }
        Ok(art)
    }

    pub fn hallway_foe(&self, name: &str) -> &FlatPuppet {
        self.hallway_foes.get(name).unwrap_or(&NOBODY)
    }

    pub fn hero(&self, outfit: Outfit, body: Body) -> &FlatPuppet {
        self.heroes.get(outfit as usize).map_or(&NOBODY, |heroes| &heroes[body])
    }
}

impl FlatPuppet {
    fn add(atlas: &mut Atlas, rig: &Rig) -> Result<Self, Error> {
        let mut parts = Vec::new();
        for part in rig.parts.iter().filter(|part| !part.is_hidden) {
            let cut = Cut::new(part.size, 1).origin(part.from).anchor(part.pivot - part.at).smooth();
            let frame = atlas.add_strip(&rig.sheets[part.sheet], cut)?.frame(0);
            parts.push(FlatPart { frame, place: part.pivot - rig.anchor, is_wings: part.name == "wings" });
        }
        Ok(Self(parts))
    }

    /// Draws her dipping and beating her wings, `beat` of the way through a beat.
    pub fn draw(&self, batch: &mut Batch, feet: Vec2, scale: f32, beat: f32, tint: Color) {
        let dip = 0.012 * (1.0 + (beat * TAU).cos());
        let scale = Vec2::new(1.0 + dip / 2.0, 1.0 - dip) * scale;
        for part in &self.0 {
            let flap = if part.is_wings { 0.1 * (beat * 2.0 * TAU).sin() } else { 0.0 };
            batch.push(
                Sprite::new(part.frame, feet + part.place * scale).scale(scale).rotation(flap).tint(tint),
            );
        }
    }
}
