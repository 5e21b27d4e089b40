//! Generates a world, and shows it as words, JSON or a map.

mod foe_stats;
mod json;
mod png;
mod stats;

use std::path::PathBuf;
use std::sync::Arc;

use hecatia_client::{Assets, Error};
use hecatia_data::WorldSource;
use hecatia_save::RunCode;
use hecatia_sim::world::{RoomId, World, WorldRoom};

use super::say;
use super::world_flags::{WorldFlags, describe};

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw an annotated map, with a picture of every room
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Measure many worlds, from the seed up. With no --rooms or --campaign, they are of every size
    #[arg(long, conflicts_with = "png")]
    stats: bool,
    /// How many worlds to measure
    #[arg(long, value_name = "N", requires = "stats", default_value_t = 700, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seeds: u64,
    #[command(flatten)]
    world: WorldFlags,
}

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    if options.stats {
        return stats::run(&assets.data, options.world, options.seeds, options.json);
    }
    let params = options.world.params();
    let world = assets.data.world(WorldSource::Generated(params))?;
    let about = format!("Seed {}, {}", params.seed, describe(params));
    let code = RunCode(params);
    if let Some(path) = &options.png {
        let map = png::draw(assets, &world, about.clone())?.to_png()?;
        std::fs::write(path, map).map_err(|error| Error::writing(path, error))?;
    }
    if options.json {
        say(json::of(&world, &assets.data.content))
    } else if options.png.is_none() {
        say(format_args!("{}\n{about}\nCode {code}\n", world.name))?;
        world.rooms.iter().enumerate().try_for_each(|(id, room)| say(line(&world, id, room)))
    } else {
        Ok(())
    }
}

/// `  3  The Iron Forge    castle fight, 2 stones; holds red; to 2, 4 (blue)`
fn line(world: &World, id: RoomId, room: &WorldRoom) -> String {
    let stones = ["", ", 1 stone"]
        .get(room.stones())
        .map_or(format!(", {} stones", room.stones()), |&it| it.to_owned());
    let keys: String = room.keys.iter().map(|&key| format!("; holds {}", world.keys[key])).collect();
    let ways =
        room.links.iter().map(|&link| &world.links[link]).filter(|link| link.leads_from(id)).map(|link| {
            let lock = link.lock.map(|key| format!(" ({})", world.keys[key]));
            format!("{}{}", link.other_end(id), lock.unwrap_or_default())
        });
    let width = World::LONGEST_NAME;
    let ways = ways.collect::<Vec<_>>().join(", ");
    format!(
        "{id:3}  {:width$}  {} {}{stones}{keys}; to {ways}",
        room.title,
        room.theme.name(),
        room.role.name()
    )
}
