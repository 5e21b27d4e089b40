//! A skin's furniture: each room type's own, but for the pieces that the skin's kits replace.

use hecatia_engine::draw::Strip;
use hecatia_sim::units::FurniturePiece;
use hecatia_sim::world::{RoomType, Skin};

use super::sheets::SpriteSheets;
use crate::Error;

pub struct FurnitureArt {
    /// In the order of [`FurniturePiece::LETTERS`].
    pub pieces: Vec<Strip>,
    pub trim: Strip,
    pub litter: Strip,
}

impl FurnitureArt {
    /// Loads the furniture of each type, in the order of [`RoomType::ALL`].
    pub fn load_all(sheets: &mut SpriteSheets, skin: &Skin) -> Result<Vec<Self>, Error> {
        let mut kits = Vec::new();
        for kit in &skin.furniture {
            let prefix = format!("kit/{kit}/");
            let parts = sheets.names_after(&prefix);
            if parts.is_empty() {
                // Asking for any piece of a kit that has none gives the error that names it.
                sheets.find(&format!("{prefix}a"))?;
            }
            kits.push((prefix, parts));
        }
        let load = |kind: RoomType| {
            let mut part = |part: &str| {
                let own = format!("{}/{part}", kind.name());
                let replacement = kits.iter().find_map(|(prefix, parts)| {
                    let found = [&own, part].into_iter().find(|name| parts.iter().any(|it| it == name))?;
                    Some(format!("{prefix}{found}"))
                });
                sheets.strip(&replacement.unwrap_or(own))
            };
            let pieces = FurniturePiece::LETTERS.iter().map(|letter| part(&letter.to_string()));
            Ok(Self {
                pieces: pieces.collect::<Result<_, _>>()?,
                trim: part("trim")?,
                litter: part("litter")?,
            })
        };
        RoomType::ALL.into_iter().map(load).collect()
    }
}
