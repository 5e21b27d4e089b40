//! Exports worlds, reads the files back, and plays them in real ports.

mod contents;
#[cfg(target_os = "linux")]
mod ports;
mod reader;

use std::sync::{Arc, LazyLock};

use hecatia_data::{Files, GameData, WorldSource};
use hecatia_export::{Export, Target};
use hecatia_sim::world::World;
use hecatia_worldgen::{WorldParams, WorldSize};

static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::load(Files::default()).unwrap());

fn world(seed: u64, size: WorldSize) -> Arc<World> {
    DATA.world(WorldSource::Generated(WorldParams { seed, size, ..WorldParams::default() })).unwrap()
}

fn export(world: &World, target: Target) -> Export<'_> {
    Export::new(world, &DATA.content, target).unwrap()
}
