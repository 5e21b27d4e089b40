use crate::screens::{PIECES, SONG};
use crate::storage::{self, CALIBRATION, PRACTICE};
use crate::{Error, views};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_worldgen::{WorldParams, WorldSize};

/// Of the assets that are in use. It needs no GPU.
pub fn everything() -> Result<(), Error> {
    let content = storage::content()?;
    storage::story()?;
    storage::words()?;
    storage::route(0)?;
    let campaign = storage::world(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() })?;
    let listed = campaign.regions.iter().map(|region| region.piece.trim_end_matches("-variation"));
    let bosses = content.cast.foes.iter().filter_map(|foe| foe.piece.as_deref());
    for piece in PIECES.into_iter().chain([PRACTICE, CALIBRATION, SONG]).chain(listed).chain(bosses) {
        storage::piece(piece)?;
    }
    let mut settings = gpu_settings();
    settings.backend = Some(Backend::Noop);
    Renderer::offscreen(&settings, views::canvas(), &views::load_everything(&content)?)?;
    Ok(())
}

/// With the shaders of the assets that are in use.
pub fn gpu_settings() -> GpuSettings {
    let (mut settings, [sprite, stage]) = (
        GpuSettings::default(),
        storage::SHADERS.map(|name| storage::files().text(name).ok().map(str::to_owned)),
    );
    (settings.shaders.sprite, settings.shaders.stage) = (sprite, stage);
    settings
}
