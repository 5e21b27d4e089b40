//! Bakes `assets/art` to `assets/baked`: a PNG for each source, and an index of the sprites in them.
//! The stage's sources have their own rules, in [`stage`].

mod autotile;
mod layout;
mod palette;
mod portrait;
mod sheet;
mod stage;
mod svg;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hecatia_engine::Vec2;
use hecatia_engine::draw::Image;

use palette::Palette;
use sheet::Strip;

const USAGE: &str = "usage: hecatia-bake [NAME]...
With no NAME it bakes everything. A NAME is `sheets`, or a folder or source under assets/art/stage,
such as `ruins`, `ruins/far` or `puppets/hell`.";

/// A fault in a source, and its line.
type Fault = (usize, String);

struct Baked {
    pictures: Vec<(String, Image)>,
    index: String,
}

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    if names.iter().any(|name| name.starts_with('-')) {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    match bake_named(&names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn bake_named(names: &[String]) -> Result<(), String> {
    let sheets = || write(&bake(&assets().join("art"))?, &assets().join("baked"));
    if names.is_empty() {
        sheets()?;
        return stage::bake(&assets(), &|_| true).map(drop);
    }
    names.iter().try_for_each(|name| {
        let wanted =
            |source: &Path| source.ancestors().any(|path| path.ends_with(name.trim_end_matches(".svg")));
        match name.as_str() {
            "sheets" => sheets(),
            _ if stage::bake(&assets(), &wanted)? == 0 => Err(format!("no source is called {name}\n{USAGE}")),
            _ => Ok(()),
        }
    })
}

/// Cargo says where the checkout is now, which may not be where this was built.
fn assets() -> PathBuf {
    let own = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).with_file_name("")
}

fn bake(art: &Path) -> Result<Baked, String> {
    let palette = read(&art.join("palette.txt"), Palette::parse)?;
    let portraits = art.join("portraits");
    let mut sources = Vec::new();
    for folder in [art, &portraits] {
        sources.extend(
            fs::read_dir(folder).map_err(|error| at(folder, error))?.flatten().map(|entry| entry.path()),
        );
    }
    sources.sort();

    let mut baked = Baked { pictures: Vec::new(), index: "// Written by hecatia-bake.\n[\n".to_owned() };
    for source in sources {
        let is_portrait = source.starts_with(&portraits) && source != portraits;
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let stem = if is_portrait { format!("portrait-{stem}") } else { stem.into_owned() };
        let strips = match source.extension().and_then(|extension| extension.to_str()) {
            Some("sheet") => read(&source, |text| sheet::parse(text, &palette))?,
            Some("svg") if is_portrait => read(&source, |text| portrait::cut(text, &stem))?,
            Some("svg") => {
                let frames = vec![read(&source, svg::rasterize)?];
                vec![Strip { name: stem.clone(), anchor: Vec2::ZERO, frames }]
            }
            _ => continue,
        };
        let file = format!("{stem}.png");
        let picture = layout::lay_out(&strips, &file, &mut baked.index);
        baked.pictures.push((file, picture));
    }
    baked.index += "]\n";
    Ok(baked)
}

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, String> {
    let text = fs::read_to_string(path).map_err(|error| at(path, error))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|fault| on_line(path, fault))
}

fn write(baked: &Baked, folder: &Path) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(|error| at(folder, error))?;
    let save = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).map_err(|error| at(&folder.join(name), error))
    };
    for (name, picture) in &baked.pictures {
        save(name, &picture.to_png().map_err(|error| at(Path::new(name), error))?)?;
    }
    save("index.ron", baked.index.as_bytes())?;
    println!("Baked {} pictures to {}", baked.pictures.len(), folder.display());
    Ok(())
}

fn at(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", path.display())
}

fn on_line(path: &Path, (line, cause): Fault) -> String {
    format!("{}:{line}: {cause}", path.display())
}

/// Returns the numbered lines after `format 1` that are neither blank nor comments.
fn lines_of(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Fault> {
    let numbered = (1..).zip(text.lines().map(str::trim_end));
    let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    match lines.next() {
        Some((_, "format 1")) => Ok(lines),
        other => Err((other.map_or(1, |(number, _)| number), "expected `format 1`".to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use hecatia_engine::draw::Color;

    use super::*;

    #[test]
    fn the_baked_files_are_up_to_date() {
        let (baked, folder) = (bake(&assets().join("art")).unwrap(), assets().join("baked"));
        let advice = "is stale: run cargo run -p hecatia-bake";
        let index = fs::read_to_string(folder.join("index.ron")).unwrap();
        assert!(index.lines().eq(baked.index.lines()), "the index {advice}");
        for (name, picture) in baked.pictures {
            let kept = Image::from_png(&fs::read(folder.join(&name)).unwrap()).unwrap();
            // Processors round the rasterizer's arithmetic differently.
            let is_near = |(a, b): (&Color, &Color)| {
                [(a.r, b.r), (a.g, b.g), (a.b, b.b), (a.a, b.a)].iter().all(|(a, b)| a.abs_diff(*b) <= 3)
            };
            assert!(
                kept.size() == picture.size() && kept.pixels().iter().zip(picture.pixels()).all(is_near),
                "{name} {advice}"
            );
        }
    }
}
