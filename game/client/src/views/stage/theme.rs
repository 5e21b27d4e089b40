//! A theme's scenery and props, and the cast that plays in it, loaded once.

use hecatia_engine::draw::stage::{Layer, Mood, Picture, Pose, Puppet, Scenery, Set, Sky};
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, Vec2};

use super::light::Light;
use super::pose::Hero;
use crate::Error;
use crate::storage;
use hecatia_sim::hallway::{Course, CourseKind};
use hecatia_sim::units::Trio;
use hecatia_sim::world;

/// A theme that lacks a prop has this one's.
const PLAINEST: &str = "ruins";
/// In the order of [`world::Sky::ALL`].
const MOODS: [Mood; 6] = [Mood::Night, Mood::Dusk, Mood::Hell, Mood::Marsh, Mood::Dawn, Mood::Storm];
pub const GLOW_RADIUS: f32 = 64.0;

macro_rules! props {
    ($($field:ident: $file:literal,)*) => {
        pub struct Props {
            $(pub $field: Puppet,)*
        }

        impl Props {
            fn load(theme: &str) -> Result<Self, Error> {
                Ok(Self { $($field: prop(theme, $file)?,)* })
            }
        }
    };
}

props! {
    thorns: "thorns",
    drum: "drum",
    briar: "briar",
    vent: "vent",
    blade: "blade",
    censer: "censer",
    portcullis: "portcullis",
    urn: "urn",
    shrine: "shrine",
    fountain: "fountain",
    feast: "feast",
    campfire: "campfire",
    tent: "tent",
    stall: "stall",
    door: "door",
    foe_shot: "shot-foe",
    dust: "dust",
    spark: "spark",
    shadow: "shadow",
}

/// What it is, its sky, and the seed that paints that.
pub type Key = (world::Theme, world::Sky, u64);

pub struct Theme {
    pub key: Key,
    pub light: Light,
    pub props: Props,
    pub heroes: Trio<Hero>,
    pub planets: Trio<Puppet>,
    pub shots: Trio<Puppet>,
    pub link: Puppet,
    pub drifter: Puppet,
    pub lancer: Puppet,
    /// A soft white disc.
    pub glow: Picture,
    scenery: Scenery,
    camp: Set,
    sky: Image,
}

impl Theme {
    pub fn load(key @ (theme, sky, seed): Key) -> Result<Self, Error> {
        let name = theme.name();
        let files: Vec<_> = storage::files().files_in(&format!("baked/stage/{name}")).collect();
        let scenery = Scenery::from_files(files.iter().map(|(path, bytes)| (path.as_str(), *bytes)))?;
        let glow = Image::from_fn(UVec2::splat(2 * GLOW_RADIUS as u32), |at| {
            Color::WHITE
                .faded((1.0 - (at.as_vec2() + 0.5 - GLOW_RADIUS).length() / GLOW_RADIUS).max(0.0).powi(2))
        });
        let is_camp = |name: &str| name.ends_with("camp");
        let open_air = scenery.keeping(|name| is_camp(name) || !name.starts_with("front"))?.room(seed);
        let sky = Sky::preset(MOODS[sky as usize], seed).paint();
        let scenery = scenery.keeping(|name| !is_camp(name))?;
        Ok(Self {
            key,
            light: Light::load(name)?,
            props: Props::load(name)?,
            heroes: Trio::try_from_fn(Hero::load)?,
            planets: Trio::try_from_fn(|body| puppet(&format!("puppets/planet-{}", body.name())))?,
            shots: Trio::try_from_fn(|body| prop(name, &format!("shot-{}", body.name())))?,
            link: puppet("puppets/chain-link")?,
            drifter: puppet("puppets/drifter")?,
            lancer: puppet("puppets/lancer")?,
            glow: Picture::new(&glow, Vec2::splat(GLOW_RADIUS)),
            camp: open_air.without(Layer::Near).without(Layer::Far).with_backdrop("the sky", &sky)?,
            scenery,
            sky,
        })
    }

    pub fn set_for(&self, course: &Course, is_under_the_sky: bool) -> Result<Set, Error> {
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

fn prop(theme: &str, name: &str) -> Result<Puppet, Error> {
    let is_own = storage::files().bytes(&format!("baked/stage/{theme}/props/{name}.rig")).is_some();
    puppet(&format!("{}/props/{name}", if is_own { theme } else { PLAINEST }))
}

pub fn puppet(name: &str) -> Result<Puppet, Error> {
    let (files, [rig, png]) =
        (storage::files(), ["rig", "png"].map(|ending| format!("baked/stage/{name}.{ending}")));
    let picture = files.bytes(&png).ok_or_else(|| Error::file(files.path(&png), "it is missing"))?;
    Ok(Puppet::from_files(&files.path(&rig), files.text(&rig)?.as_bytes(), picture)?)
}

/// Poses a part, if the puppet has it: another theme's props may be simpler.
pub fn pose(puppet: &mut Puppet, part: &str, change: impl FnOnce(&mut Pose)) {
    if let Some(part) = puppet.part(part) {
        change(&mut puppet[part]);
    }
}
