//! Loads everything that a game could need, so that a fault in a mod shows at once.

use hecatia_data::{SHADERS, WorldSource};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};

use crate::soundtrack::{CALIBRATION, PIECES, PRACTICE, SONG, VARIATION};
use crate::{Assets, Error, views};

/// Checks every world, piece, picture and shader of `assets`. It needs no GPU.
pub fn everything(assets: &Assets) -> Result<(), Error> {
    let data = &assets.data;
    let route = data.world(WorldSource::Route(0))?;
    let of_route = route.regions.iter().map(|region| region.piece.as_str());
    let listed = of_route.chain(data.generator.pieces()).map(|piece| piece.trim_end_matches(VARIATION));
    let bosses = data.content.cast.foes.iter().filter_map(|foe| foe.piece.as_deref());
    for piece in PIECES.into_iter().chain([PRACTICE, CALIBRATION, SONG]).chain(listed).chain(bosses) {
        assets.piece(piece)?;
    }
    views::check_sound_effects(&assets.piece(SONG)?, &data.files)?;
    let mut settings = gpu_settings(assets);
    settings.backend = Some(Backend::Noop);
    Renderer::offscreen(&settings, views::canvas(), &views::check_pictures(data)?)?;
    Ok(())
}

/// Returns the default GPU settings, with any shaders that a mod replaces.
pub fn gpu_settings(assets: &Assets) -> GpuSettings {
    let [sprite, stage] = SHADERS.map(|name| assets.data.files.text(name).ok().map(str::to_owned));
    let mut settings = GpuSettings::default();
    settings.shaders.sprite = sprite;
    settings.shaders.stage = stage;
    settings
}
