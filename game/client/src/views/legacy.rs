//! The entry points that read the global assets.

use std::sync::Arc;

use hecatia_data::GameData;
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Atlas, Batch};
use hecatia_sim::content::Content;

use super::{DrawContext, Presenter, check_pictures};
use crate::screens::Game;
use crate::{Error, storage};

pub type Scene<'a> = DrawContext<'a>;

fn data_in_use() -> Arc<GameData> {
    storage::Assets::in_use().data.clone()
}

pub fn load_everything(_: &Content) -> Result<Atlas, Error> {
    check_pictures(&data_in_use())
}

impl Presenter {
    pub fn new(game: &Game) -> Result<Self, Error> {
        Self::load(data_in_use(), game)
    }

    pub fn with_content(game: &Game, _: &Content) -> Result<Self, Error> {
        Self::new(game)
    }

    pub fn side_view(&self) -> Option<(&Stage, &Batch)> {
        self.stage().map(|stage| (stage, &self.overlay))
    }
}

#[cfg(test)]
impl super::art::Art {
    pub fn load(atlas: &mut Atlas, _: &Content, with_title: bool) -> Result<Self, Error> {
        Self::new(atlas, &data_in_use(), with_title)
    }
}

#[cfg(test)]
impl super::conditions::Condition {
    pub const ALL: [Self; 13] = *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();
}
