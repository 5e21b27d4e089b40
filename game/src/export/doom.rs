//! Writes a world as a WAD and its demos, or as Quake's map sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_client::{Assets, Error};
use hecatia_data::WorldSource;
use hecatia_export::{Export, Target};

use super::{Format, Music, Options, media};
use crate::{refuse, say};

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let (target, original) = match options.format {
        Format::Doom => (Target::Doom, "Chocolate Doom"),
        Format::Heretic => (Target::Heretic, "Chocolate Heretic"),
        Format::Hexen => (Target::Hexen, "Chocolate Hexen"),
        Format::Edge => (Target::Edge, "EDGE"),
        Format::Quake => (Target::Quake, "Quake"),
        Format::Doom2 | Format::Tiled => (Target::Doom2, "Chocolate Doom"),
    };
    let has_own_music = options.music == Some(Music::Own);
    if target == Target::Quake && (options.demo.is_some() || options.music.is_some()) {
        refuse("--demo and --music are not for --format quake");
    }
    if target == Target::Edge && has_own_music {
        refuse("--music own is not for --format edge, which cannot play Opus");
    }
    if options.demo.as_ref() == Some(&options.output) {
        refuse("--demo and --output must be different files");
    }
    let output = &options.output;
    let world = assets.data.world(WorldSource::Generated(options.world.params()))?;
    let export =
        Export::new(&world, &assets.data.content, target).map_err(|error| Error::file(output, error))?;
    if target == Target::Quake {
        let stem = |index| {
            numbered(output, index).file_stem().unwrap_or_default().to_string_lossy().replace('"', "")
        };
        for (index, (map, name)) in export.quake_maps(stem).iter().zip(export.names()).enumerate() {
            let path = numbered(output, index);
            write(&path, map.source.as_bytes())?;
            say(format_args!("{}  {name}", path.display()))?;
            if map.is_too_wide {
                say(
                    "  It needs a port with a wider world than the original's 8,192 units, such as QuakeSpasm with protocol 999",
                )?;
            }
        }
        return Ok(());
    }

    let wad = export.wad(&media::gather(assets, &export, world.seed, has_own_music)?);
    write(output, &wad.bytes)?;
    if let Some(path) = &options.demo {
        for (index, demo) in export.demos().map_err(|error| Error::file(path, error))?.iter().enumerate() {
            write(&numbered(path, index), demo)?;
        }
    }
    for ((lump, limits), name) in wad.maps.iter().zip(export.names()) {
        say(format_args!("{lump}  {name}"))?;
        if !limits.is_empty() {
            say(format_args!(
                "  It needs another port, such as dsda-doom or Crispy, as it is past the limits of {original}: {}",
                limits.join(", ")
            ))?;
        }
    }
    Ok(())
}

/// Returns the file for the map at `index`: `run.lmp`, and then `run-2.lmp`.
fn numbered(path: &Path, index: usize) -> PathBuf {
    if index == 0 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}", index + 1));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    std::fs::write(path, bytes).map_err(|error| Error::writing(path, error))
}
