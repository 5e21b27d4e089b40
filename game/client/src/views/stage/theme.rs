//! A theme's scenery and props, and the cast that plays in it, loaded once.

use hecatia_data::GameData;
use hecatia_engine::draw::stage::{Layer, Mood, Picture, Puppet, Scenery, Set, Sky};
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, Vec2};
use hecatia_sim::hallway::{Course, CourseKind};
use hecatia_sim::units::Trio;
use hecatia_sim::world;

use super::light::StageLighting;
use super::pose::BodyPuppet;
use super::puppets::{Fairy, PuppetFiles, StageProps};
use crate::Error;
use crate::profile::Outfit;

/// In the order of [`world::Sky::ALL`].
/// The mood of each of a world's skies.
pub const MOODS: [Mood; 6] = [Mood::Night, Mood::Dusk, Mood::Hell, Mood::Marsh, Mood::Dawn, Mood::Storm];
pub const GLOW_RADIUS: f32 = 64.0;

/// A theme, its sky, and the seed that paints the sky.
pub type Key = (world::Theme, world::Sky, u64);

pub struct ThemeArt {
    pub key: Key,
    pub light: StageLighting,
    pub props: StageProps,
    pub heroes: Trio<BodyPuppet>,
    outfit: Outfit,
    pub planets: Trio<Puppet>,
    pub shots: Trio<Puppet>,
    pub link: Puppet,
    pub drifter: Fairy,
    pub lancer: Fairy,
    /// A soft white disc.
    pub glow: Picture,
    scenery: Scenery,
    /// Its `indoors` folder, if it has one.
    indoors: Option<Scenery>,
    camp: Set,
    sky: Image,
}

/// Paints a soft white disc.
pub fn paint_glow() -> Picture {
    let glow = Image::from_fn(UVec2::splat(2 * GLOW_RADIUS as u32), |at| {
        Color::WHITE.faded((1.0 - (at.as_vec2() + 0.5 - GLOW_RADIUS).length() / GLOW_RADIUS).max(0.0).powi(2))
    });
    Picture::new(&glow, Vec2::splat(GLOW_RADIUS))
}

impl ThemeArt {
    pub fn load(data: &GameData, key @ (theme, sky, seed): Key) -> Result<Self, Error> {
        let name = theme.name();
        let files: Vec<_> = data.files.files_in(&format!("baked/stage/{name}")).collect();
        let scenery = Scenery::from_files(files.iter().map(|(path, bytes)| (path.as_str(), *bytes)))?;
        let inner: Vec<_> = data.files.files_in(&format!("baked/stage/{name}/indoors")).collect();
        let indoors = (!inner.is_empty())
            .then(|| Scenery::from_files(inner.iter().map(|(path, bytes)| (path.as_str(), *bytes))))
            .transpose()?;
        let is_camp = |name: &str| name.ends_with("camp");
        let open_air = scenery.keeping(|name| is_camp(name) || !name.starts_with("front"))?.room(seed);
        let sky = Sky::preset(MOODS[sky as usize], seed).paint();
        let scenery = scenery.keeping(|name| !is_camp(name))?;
        let shared = |puppet: &str| PuppetFiles::shared(&data.files, puppet);
        Ok(Self {
            key,
            light: StageLighting::load(data, name)?,
            props: StageProps::load(&data.files, name)?,
            heroes: Trio::try_from_fn(|body| BodyPuppet::load(&data.files, body, Outfit::Usual))?,
            outfit: Outfit::Usual,
            planets: Trio::try_from_fn(|body| shared(&format!("planet-{}", body.name())).load())?,
            shots: Trio::try_from_fn(|body| {
                PuppetFiles::prop(&data.files, name, &format!("shot-{}", body.name())).load()
            })?,
            link: shared("chain-link").load()?,
            drifter: Fairy::load(shared("drifter"))?,
            lancer: Fairy::load(shared("lancer"))?,
            glow: paint_glow(),
            camp: open_air.without(Layer::Near).without(Layer::Far).with_backdrop("the sky", &sky)?,
            scenery,
            indoors,
            sky,
        })
    }

    /// Has the heroes wear `outfit`.
    pub fn dress(&mut self, data: &GameData, outfit: Outfit) -> Result<(), Error> {
        if self.outfit != outfit {
            self.heroes = Trio::try_from_fn(|body| BodyPuppet::load(&data.files, body, outfit))?;
            self.outfit = outfit;
        }
        Ok(())
    }

    /// Returns a wall that is at least `width` long.
    pub fn avenue(&self, width: f32, seed: u64) -> Set {
        self.scenery.avenue(width, seed)
    }

    pub fn set_for(&self, course: &Course, is_under_the_sky: bool) -> Result<Set, Error> {
        if let Some(indoors) = self.indoors.as_ref().filter(|_| course.is_indoors) {
            return Ok(indoors.hallway(course.seed));
        }
        Ok(match course.setting {
            CourseKind::Start => self.scenery.start_room(),
            CourseKind::Camp => self.camp.clone(),
            CourseKind::Hallway if is_under_the_sky => {
                self.scenery.hallway(course.seed).with_backdrop("the sky", &self.sky)?
            }
            CourseKind::Hallway => self.scenery.hallway(course.seed),
        })
    }
}
