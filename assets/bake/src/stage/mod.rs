//! Bakes `art/stage` to `baked/stage`: layers to PNGs and JPGs, and puppets to a PNG and a rig.
//!
//! Each baked file holds a hash of its source, so only what changed is rasterized again.

mod encode;
mod floor;
mod puppet;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use hecatia_engine::draw::stage::Scenery;
use walkdir::WalkDir;

use crate::{at, read, svg};
use source::{Kind, Source};

const MOTIFS: &str = "motifs";

/// Bakes the stale sources whose paths under `assets` are `wanted`, and removes the wanted files that have lost their
/// source. Returns how many sources are wanted.
pub fn bake(assets: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<usize, String> {
    let sources = sources(assets, wanted)?;
    for source in sources.iter().filter(|source| !source.is_baked()) {
        source.bake()?;
        println!("Baked {}", source.path.display());
    }
    for orphan in orphans(assets, &sources, wanted) {
        fs::remove_file(&orphan).map_err(|error| at(&orphan, error))?;
        println!("Removed {}", orphan.display());
    }
    load_themes(&sources).map(|()| sources.len())
}

/// Loads each theme in the engine, so that a fault is found now and not in the game.
fn load_themes(sources: &[Source]) -> Result<(), String> {
    let layers = sources.iter().filter(|source| source.kind != Kind::Puppet);
    let themes: BTreeSet<_> = layers.filter_map(|source| source.target.parent()).collect();
    themes
        .into_iter()
        .try_for_each(|theme| Scenery::from_folder(theme).map(drop).map_err(|error| error.to_string()))
}

fn sources(assets: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<Source>, String> {
    let art = assets.join("art");
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut all = files_under(&art.join("stage"))?;
    all.retain(|path| path.extension().is_some_and(|extension| extension == "svg") && name(path) != MOTIFS);

    let mut sources = Vec::new();
    for path in &all {
        let relative = path.strip_prefix(&art).unwrap_or(path).with_extension("");
        if !wanted(&relative) {
            continue;
        }
        let folder = path.with_file_name("");
        let siblings: Vec<_> =
            all.iter().filter(|other| other.parent() == path.parent()).map(|other| name(other)).collect();
        let motifs = folder.join(MOTIFS).with_extension("svg");
        let motifs = if motifs.exists() { read(&motifs, svg::definitions)? } else { String::new() };
        sources.push(Source {
            path: path.clone(),
            target: assets.join("baked").join(relative),
            kind: Kind::of(&folder, &name(path), &siblings),
            text: read(path, |text| svg::with_definitions(text, &motifs))?,
        });
    }
    Ok(sources)
}

fn orphans(assets: &Path, sources: &[Source], wanted: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let baked = assets.join("baked");
    let kept = Vec::from_iter(sources.iter().flat_map(Source::baked_files));
    let mut files = files_under(&baked.join("stage")).unwrap_or_default();
    files.retain(|path| {
        !kept.contains(path) && wanted(&path.strip_prefix(&baked).unwrap_or(path).with_extension(""))
    });
    files
}

/// Returns the files at any depth, sorted. An unreadable folder is an error, or its sources' bakes would be removed.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| at(folder, error))?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
