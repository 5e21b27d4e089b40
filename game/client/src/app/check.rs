//! Loads everything that a game could need, so that a fault in a mod shows at once.

use std::collections::BTreeSet;

use hecatia_data::{SHADERS, WorldSource};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_sim::parse::{ParseError, unknown};

use crate::music::mod_audio;
use crate::soundtrack::{CALIBRATION, PIECES, PRACTICE, SONG, VARIATION};
use crate::{Assets, Error, views};

/// Checks every world, piece, picture and shader of `assets`. It needs no GPU.
pub fn everything(assets: &Assets) -> Result<(), Error> {
    let data = &assets.data;
    let route = data.world(WorldSource::Route(0))?;
    let of_bosses = data.content.cast.foes.iter().filter_map(|foe| foe.piece.as_deref());
    let mut pieces = BTreeSet::from_iter(PIECES.into_iter().chain([PRACTICE, CALIBRATION]));
    pieces.extend(find_pieces(
        assets,
        "content/route.ron",
        route.regions.iter().map(|region| &*region.piece),
    )?);
    pieces.extend(find_pieces(assets, "content/world.ron", data.generator.pieces())?);
    pieces.extend(find_pieces(assets, "content/cast.ron", of_bosses)?);
    for piece in &pieces {
        assets.piece(piece)?;
    }
    mod_audio::check_names(&data.files, "music/", "a piece that is played", &Vec::from_iter(pieces))?;
    views::check_sound_effects(&assets.piece(SONG)?, &data.files)?;
    let mut settings = gpu_settings(assets);
    settings.backend = Some(Backend::Noop);
    Renderer::offscreen(&settings, views::canvas(), &views::check_pictures(data)?)?;
    Ok(())
}

/// Returns the pieces that `file` names. One that does not exist is an error at the line that names it.
fn find_pieces<'a>(
    assets: &Assets,
    file: &str,
    listed: impl Iterator<Item = &'a str>,
) -> Result<Vec<&'a str>, Error> {
    let files = &assets.data.files;
    let mut pieces = Vec::new();
    for name in listed {
        let piece = name.trim_end_matches(VARIATION);
        if !assets.has_piece(piece) {
            let line = files.text(file)?.lines().position(|line| line.contains(&format!("\"{name}\"")));
            let error = ParseError::new(line.unwrap_or(0) + 1, unknown("a piece in `music`", piece, PIECES));
            return Err(files.locate(file, error).into());
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

/// Returns the default GPU settings, with any shaders that a mod replaces.
pub fn gpu_settings(assets: &Assets) -> GpuSettings {
    let [sprite, stage, ..] = SHADERS.map(|name| assets.data.files.text(name).ok().map(str::to_owned));
    let mut settings = GpuSettings::default();
    settings.shaders.sprite = sprite;
    settings.shaders.stage = stage;
    settings
}
