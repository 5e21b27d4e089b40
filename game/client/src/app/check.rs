//! Loads everything that a game could need, so that a fault in a mod shows at once.

use std::collections::BTreeSet;

use hecatia_data::{SHADERS, WorldSource};
use hecatia_engine::draw::{Atlas, Font};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_sim::parse::{ParseError, unknown};

use crate::music::mod_audio;
use crate::soundtrack::{CALIBRATION, PIECES, PRACTICE, SONG, VARIATION};
use crate::{Assets, Error, views};

/// Checks every world, piece, picture, font and shader of `assets`. It needs no GPU.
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
    font(assets)?;
    let mut settings = gpu_settings(assets);
    settings.backend = Some(Backend::Noop);
    Renderer::offscreen(&settings, views::canvas(), &views::check_pictures(data)?)?;
    Ok(())
}

/// Returns a line for each file with characters that no font has. The game plays on, and draws them as boxes.
pub fn missing_characters(assets: &Assets) -> Result<Vec<String>, Error> {
    const MOST_SHOWN: usize = 40;
    let missing = assets.words.missing_characters(&assets.data.files, &font(assets)?);
    let describe = |(path, characters): (String, BTreeSet<char>)| {
        let mut shown: Vec<_> =
            characters.iter().take(MOST_SHOWN).map(|&it| format!("{it} (U+{:04X})", u32::from(it))).collect();
        if characters.len() > MOST_SHOWN {
            shown.push(format!("and {} more", characters.len() - MOST_SHOWN));
        }
        format!("{path}: no font has {}. Put one that does in the mod's `fonts` folder", shown.join(", "))
    };
    Ok(missing.into_iter().map(describe).collect())
}

fn font(assets: &Assets) -> Result<Font, Error> {
    let mut atlas = Atlas::new();
    let pixel = Font::builtin(&mut atlas)?;
    Ok(assets.words.font(&mut atlas, &assets.data.files, &pixel)?)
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
