//! The bodies' sprites in each outfit.

use hecatia_engine::draw::Strip;
use hecatia_sim::units::{Body, Direction, Trio};

use super::{Art, BodyPoseArt, SpriteSheets};
use crate::Error;
use crate::profile::Outfit;

pub struct OutfitArt {
    /// In the order of [`Outfit::ALL`].
    all: Vec<Trio<DressedArt>>,
    worn: Outfit,
}

/// Those of a body's sprites that show her clothes.
pub struct DressedArt {
    /// In the order of [`Direction::ALL`].
    pub poses: Vec<BodyPoseArt>,
    pub cheer: Strip,
}

impl OutfitArt {
    pub fn load(sheets: &mut SpriteSheets) -> Result<Self, Error> {
        let load = |outfit| Trio::try_from_fn(|body| DressedArt::load(sheets, body, outfit));
        Ok(Self { all: Outfit::ALL.into_iter().map(load).collect::<Result<_, _>>()?, worn: Outfit::Usual })
    }

    pub fn of(&self, outfit: Outfit) -> &Trio<DressedArt> {
        &self.all[outfit as usize]
    }
}

impl DressedArt {
    pub fn load(sheets: &mut SpriteSheets, body: Body, outfit: Outfit) -> Result<Self, Error> {
        let name = match outfit {
            Outfit::Usual => body.name().to_owned(),
            _ => format!("{}-{}", outfit.name(), body.name()),
        };
        let poses = |direction: Direction| {
            let mut pose = |pose| sheets.strip(&format!("{name}/{}/{pose}", direction.name()));
            Ok(BodyPoseArt { idle: pose("idle")?, step: pose("step")?, hurt: pose("hurt")?.frame(0) })
        };
        Ok(Self {
            poses: Direction::ALL.into_iter().map(poses).collect::<Result<_, Error>>()?,
            cheer: sheets.strip(&format!("{name}/cheer"))?,
        })
    }
}

impl Art {
    /// Has the bodies drawn in `outfit` from now on.
    pub fn wear(&mut self, outfit: Outfit) {
        if std::mem::replace(&mut self.outfits.worn, outfit) != outfit {
            for body in Body::ALL {
                let dressed = &self.outfits.of(outfit)[body];
                self.bodies[body].poses.clone_from(&dressed.poses);
                self.bodies[body].cheer = dressed.cheer;
            }
        }
    }
}
