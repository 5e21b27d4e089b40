//! The sprites and the colour of each look that a charm can have.

use hecatia_engine::draw::{Color, Strip};
use hecatia_sim::content::CharmLook;

use super::sheets::SpriteSheets;
use crate::Error;
use crate::views::palette;

#[derive(Clone, Copy)]
pub struct LookArt {
    /// Plays once on a tile that is struck.
    pub burst: Strip,
    /// Loops on each tile of a field.
    pub field: Strip,
    /// Trails behind shots, and lies along bolts.
    pub mote: Strip,
    pub color: Color,
}

impl LookArt {
    pub fn load(sheets: &mut SpriteSheets, look: CharmLook) -> Result<Self, Error> {
        let color = match look {
            CharmLook::Fire => palette::FIRE,
            CharmLook::Water => palette::SKY,
            CharmLook::Void => palette::INDIGO,
            CharmLook::Shock | CharmLook::Frost => palette::FROST,
            CharmLook::Light | CharmLook::Chain => palette::GOLD,
            CharmLook::Steam | CharmLook::Petals => palette::MARBLE,
            CharmLook::Thorns => palette::LEAF,
            CharmLook::Quake => palette::SAND,
        };
        let mut part = |part| sheets.strip(&format!("look/{}/{part}", look.name()));
        Ok(Self { burst: part("burst")?, field: part("field")?, mote: part("mote")?, color })
    }
}
