//! Loads everything that a game could need, so that a fault in a mod shows at once.

use hecatia_data::{SHADERS, WorldSource};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_sim::parse::{ParseError, unknown};

use crate::soundtrack::{CALIBRATION, PIECES, PRACTICE, SONG, VARIATION};
use crate::{Assets, Error, views};

/// Checks every world, piece, picture and shader of `assets`. It needs no GPU.
pub fn everything(assets: &Assets) -> Result<(), Error> {
    let data = &assets.data;
    let route = data.world(WorldSource::Route(0))?;
    check_pieces(assets, "content/route.ron", route.regions.iter().map(|region| &*region.piece))?;
    check_pieces(assets, "content/world.ron", data.generator.pieces())?;
    check_pieces(
        assets,
        "content/cast.ron",
        data.content.cast.foes.iter().filter_map(|foe| foe.piece.as_deref()),
    )?;
    for piece in PIECES.into_iter().chain([PRACTICE, CALIBRATION, SONG]) {
        assets.piece(piece)?;
    }
    views::check_sound_effects(&assets.piece(SONG)?, &data.files)?;
    let mut settings = gpu_settings(assets);
    settings.backend = Some(Backend::Noop);
    Renderer::offscreen(&settings, views::canvas(), &views::check_pictures(data)?)?;
    Ok(())
}

/// Parses the pieces that `file` names. One that does not exist is an error at the line that names it.
fn check_pieces<'a>(assets: &Assets, file: &str, listed: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let files = &assets.data.files;
    for name in listed {
        let piece = name.trim_end_matches(VARIATION);
        if !assets.has_piece(piece) {
            let line = files.text(file)?.lines().position(|line| line.contains(&format!("\"{name}\"")));
            let error = ParseError::new(line.unwrap_or(0) + 1, unknown("a piece in `music`", piece, PIECES));
            return Err(files.locate(file, error).into());
        }
        assets.piece(piece)?;
    }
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
