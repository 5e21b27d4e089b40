//! Loads the garden's pictures.

use std::collections::BTreeMap;

use hecatia_data::{Files, GameData};
use hecatia_engine::draw::stage::{Picture, Puppet, Scenery, Set};
use hecatia_sim::units::Trio;

use super::fairies::GardenFairy;
use crate::Error;
use crate::garden::GardenPlan;
use crate::profile::Outfit;
use crate::views::stage::pose::BodyPuppet;
use crate::views::stage::puppets::PuppetFiles;
use crate::views::stage::theme::paint_glow;

const FOLDER: &str = "home";

pub struct GardenArt {
    pub dusk: Set,
    pub dawn: Set,
    /// By name.
    pub props: BTreeMap<String, Puppet>,
    pub blossoms: Vec<Puppet>,
    pub flowers: Vec<Puppet>,
    pub fairies: Vec<GardenFairy>,
    pub cherries: Puppet,
    pub petal: Puppet,
    pub shadow: Puppet,
    pub link: Puppet,
    pub heroes: Trio<BodyPuppet>,
    outfit: Outfit,
    pub planets: Trio<Puppet>,
    pub glow: Picture,
}

impl GardenArt {
    pub fn load(data: &GameData, plan: &GardenPlan) -> Result<Self, Error> {
        let files = &data.files;
        let layers: Vec<_> = files.files_in(&format!("baked/stage/{FOLDER}")).collect();
        let scenery = Scenery::from_files(layers.iter().map(|(path, bytes)| (path.as_str(), *bytes)))?;
        let set = |sky: &str| -> Result<Set, Error> {
            Ok(scenery.keeping(|name| name == sky || !name.starts_with("backdrop"))?.avenue(plan.width, 0))
        };
        let mut props = BTreeMap::new();
        for thing in &plan.things {
            if !props.contains_key(&thing.prop) {
                props.insert(thing.prop.clone(), find(files, &thing.prop).load()?);
            }
        }
        Ok(Self {
            dusk: set("backdrop-dusk")?,
            dawn: set("backdrop-dawn")?,
            props,
            blossoms: variants(files, "blossom", |files| files.load())?,
            flowers: variants(files, "flower", |files| files.load())?,
            fairies: variants(files, "fairy", GardenFairy::load)?,
            cherries: find(files, "cherries").load()?,
            petal: find(files, "petal").load()?,
            shadow: find(files, "shadow").load()?,
            link: find(files, "chain-link").load()?,
            heroes: Trio::try_from_fn(|body| BodyPuppet::load(files, body, Outfit::Usual))?,
            outfit: Outfit::Usual,
            planets: Trio::try_from_fn(|body| find(files, &format!("planet-{}", body.name())).load())?,
            glow: paint_glow(),
        })
    }

    /// Has the heroes wear `outfit`.
    pub fn dress(&mut self, files: &Files, outfit: Outfit) -> Result<(), Error> {
        if self.outfit != outfit {
            self.heroes = Trio::try_from_fn(|body| BodyPuppet::load(files, body, outfit))?;
            self.outfit = outfit;
        }
        Ok(())
    }
}

/// Looks among the puppets that every theme shares, and then among the props.
fn find<'a>(files: &'a Files, name: &str) -> PuppetFiles<'a> {
    let shared = PuppetFiles::shared(files, name);
    if shared.exists() { shared } else { PuppetFiles::prop(files, FOLDER, name) }
}

/// Loads `NAME-1`, which must exist, and as many more as there are.
fn variants<T>(
    files: &Files,
    name: &str,
    load: impl Fn(PuppetFiles) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let numbered = (1..).map(|number| (number, find(files, &format!("{name}-{number}"))));
    numbered
        .take_while(|(number, files)| *number == 1 || files.exists())
        .map(|(_, files)| load(files))
        .collect()
}
