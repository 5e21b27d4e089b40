//! The sprites of a skin's doors and switches.

use hecatia_engine::draw::Strip;
use hecatia_sim::world::Skin;

use super::sheets::SpriteSheets;
use crate::Error;

pub struct DoorArt {
    /// What shuts a doorway, and then sinks. The second is for a door at either side of the room.
    pub door: [Strip; 2],
    /// A post with its lamp, and the same behind a wall.
    pub side: Strip,
    pub beam: Option<Strip>,
    /// The steps, in the order of [`Direction::ALL`](hecatia_sim::units::Direction::ALL).
    pub base: Strip,
    pub switch: Strip,
}

impl DoorArt {
    /// Loads each part that the skin names, or else its set's, or else the plain one.
    pub fn load(sheets: &mut SpriteSheets, skin: &Skin) -> Result<Self, Error> {
        let name_of = |field: &Option<String>, part| {
            Some(skin.sprite(field, part)).filter(|name| field.is_some() || sheets.find(name).is_ok())
        };
        let door = name_of(&skin.door, "door").unwrap_or("door/bars".into());
        let side = name_of(&skin.side, "side").unwrap_or("door/post".into());
        let base = name_of(&skin.base, "base").unwrap_or("door/steps".into());
        let switch = name_of(&skin.switch, "switch").unwrap_or("switch".into());
        let beam = name_of(&skin.beam, "beam");
        let across = sheets.strip(&door)?;
        Ok(Self {
            door: [across, sheets.strip(&format!("{door}-side")).unwrap_or(across)],
            side: sheets.strip(&side)?,
            beam: beam.map(|name| sheets.strip(&name)).transpose()?,
            base: sheets.strip(&base)?,
            switch: sheets.strip(&switch)?,
        })
    }
}
