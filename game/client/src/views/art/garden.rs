//! The small pictures of the garden's strip and labels.

use hecatia_engine::draw::Frame;
use strum::VariantArray;

use super::sheets::SpriteSheets;
use crate::Error;
use crate::garden::Station;

pub struct GardenSigns {
    pub news: Frame,
    pub fairy: Frame,
    /// By [`Station`].
    signs: Vec<Frame>,
}

impl GardenSigns {
    pub fn load(sheets: &mut SpriteSheets) -> Result<Self, Error> {
        let mut frame = |name: &str| sheets.frame(&format!("home/{name}"));
        Ok(Self {
            news: frame("news")?,
            fairy: frame("fairy")?,
            signs: Station::VARIANTS.iter().map(|it| frame(it.name())).collect::<Result<_, _>>()?,
        })
    }

    pub fn sign(&self, station: Station) -> Frame {
        self.signs[station as usize]
    }
}
