//! The data and the worlds that the tests share.

mod arenas;
mod catalogue;
mod contents;
mod encounters;
mod foes;
mod goals;
mod hallway_foes;
mod hazards;
mod interiors;
mod layout;
mod tuning;
mod ways_round;

use std::sync::{Arc, LazyLock};

use crate::{GeneratorData, WorldParams, generate};
use hecatia_sim::content::{Content, ContentError, ContentFiles};
use hecatia_sim::world::World;

static FILES: LazyLock<ContentFiles> = LazyLock::new(|| hecatia_assets::texts().collect());
static DATA: LazyLock<GeneratorData> = LazyLock::new(|| load(&FILES).unwrap());

fn load(files: &ContentFiles) -> Result<GeneratorData, ContentError> {
    GeneratorData::load(files, Arc::new(Content::load(files)?))
}

/// Returns the built-in files with the first `from` in `file` replaced by `to`.
fn edited(file: &str, from: &str, to: &str) -> ContentFiles {
    let text = FILES.text(file).unwrap();
    assert!(text.contains(from), "{file} has no `{from}`");
    let mut files = FILES.clone();
    files.0.insert(file.to_owned(), text.replacen(from, to, 1));
    files
}

fn content() -> Arc<Content> {
    DATA.content.clone()
}

fn world(params: WorldParams) -> World {
    generate(params, &DATA).unwrap()
}

/// Ten of each size and ten campaigns.
static WORLDS: LazyLock<Vec<(WorldParams, World)>> =
    LazyLock::new(|| (0..360).map(WorldParams::sample).map(|params| (params, world(params))).collect());

/// `holds` is asked of every world, and a failure names its parameters.
#[track_caller]
fn assert_all(holds: impl Fn(WorldParams, &World) -> bool) {
    let failures: Vec<_> =
        WORLDS.iter().filter(|(params, world)| !holds(*params, world)).map(|it| it.0).collect();
    assert!(failures.is_empty(), "{} worlds fail, first {:?}", failures.len(), failures[0]);
}

fn worlds() -> impl Iterator<Item = &'static World> + Clone {
    WORLDS.iter().map(|it| &it.1)
}
