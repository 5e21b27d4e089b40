//! Loads the side view's puppets and props, with a handle for each part that moves.

use hecatia_data::Files;
use hecatia_engine::draw::stage::{Part, Puppet};

use crate::Error;

/// A theme that lacks a prop uses this theme's.
const FALLBACK_THEME: &str = "ruins";

/// The two files of a puppet, by their path under `baked/stage` without its ending.
pub struct PuppetFiles<'a> {
    files: &'a Files,
    name: String,
}

impl<'a> PuppetFiles<'a> {
    /// Names a puppet that all themes share.
    pub fn shared(files: &'a Files, name: &str) -> Self {
        Self { files, name: format!("puppets/{name}") }
    }

    pub fn prop(files: &'a Files, theme: &str, name: &str) -> Self {
        let own = Self { files, name: format!("{theme}/props/{name}") };
        if own.exists() {
            return own;
        }
        Self { files, name: format!("{FALLBACK_THEME}/props/{name}") }
    }

    pub fn exists(&self) -> bool {
        self.files.bytes(&self.file("rig")).is_some()
    }

    pub fn load(&self) -> Result<Puppet, Error> {
        let [rig, png] = ["rig", "png"].map(|ending| self.file(ending));
        let picture =
            self.files.bytes(&png).ok_or_else(|| Error::file(self.files.path(&png), "it is missing"))?;
        Ok(Puppet::from_files(&self.files.path(&rig), self.files.text(&rig)?.as_bytes(), picture)?)
    }

    /// Looks up a part of the puppet that was loaded from these files.
    pub fn part(&self, puppet: &Puppet, part: &str) -> Result<Part, Error> {
        let missing =
            || Error::file(self.files.path(&self.file("rig")), format_args!("it has no part `{part}`"));
        puppet.part(part).ok_or_else(missing)
    }

    fn file(&self, ending: &str) -> String {
        format!("baked/stage/{}.{ending}", self.name)
    }
}

/// Declares a struct with a puppet and a handle for each named part, and its `load`.
macro_rules! puppet_with_parts {
    ($name:ident { $($field:ident: $part:literal),* }) => {
        pub struct $name {
            pub puppet: Puppet,
            $(pub $field: Part,)*
        }

        impl $name {
            pub fn load(files: PuppetFiles) -> Result<Self, Error> {
                let puppet = files.load()?;
                Ok(Self { $($field: files.part(&puppet, $part)?,)* puppet })
            }
        }
    };
}

puppet_with_parts!(Fairy {
    wings: "wings",
    arms: "arms",
    weapon: "weapon",
    head: "head",
    attack_face: "face-attack"
});
puppet_with_parts!(Curio { fresh: "fresh", used: "used" });
puppet_with_parts!(Stall { keeper: "keeper", sign: "sign" });
puppet_with_parts!(Campfire { back: "flame-back", flame: "flame", core: "flame-core" });
puppet_with_parts!(Vent { flame: "flame" });

pub struct StageProps {
    pub thorns: Puppet,
    pub drum: Puppet,
    pub briar: Puppet,
    pub vent: Vent,
    pub blade: Puppet,
    pub censer: Puppet,
    pub portcullis: Puppet,
    pub urn: Curio,
    pub shrine: Curio,
    pub fountain: Curio,
    pub feast: Curio,
    pub campfire: Campfire,
    pub tent: Puppet,
    pub stall: Stall,
    pub door: Puppet,
    pub foe_shot: Puppet,
    pub dust: Puppet,
    pub spark: Puppet,
    pub shadow: Puppet,
}

impl StageProps {
    pub fn load(files: &Files, theme: &str) -> Result<Self, Error> {
        let prop = |name| PuppetFiles::prop(files, theme, name);
        Ok(Self {
            thorns: prop("thorns").load()?,
            drum: prop("drum").load()?,
            briar: prop("briar").load()?,
            vent: Vent::load(prop("vent"))?,
            blade: prop("blade").load()?,
            censer: prop("censer").load()?,
            portcullis: prop("portcullis").load()?,
            urn: Curio::load(prop("urn"))?,
            shrine: Curio::load(prop("shrine"))?,
            fountain: Curio::load(prop("fountain"))?,
            feast: Curio::load(prop("feast"))?,
            campfire: Campfire::load(prop("campfire"))?,
            tent: prop("tent").load()?,
            stall: Stall::load(prop("stall"))?,
            door: prop("door").load()?,
            foe_shot: prop("shot-foe").load()?,
            dust: prop("dust").load()?,
            spark: prop("spark").load()?,
            shadow: prop("shadow").load()?,
        })
    }
}
