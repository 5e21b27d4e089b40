mod catalogue;
mod contents;
mod layout;

use std::sync::LazyLock;

use super::WorldParams;
use crate::testing::{any_params, world};
use hecatia_sim::world::World;

/// Ten of each size and ten campaigns.
static WORLDS: LazyLock<Vec<(WorldParams, World)>> =
    LazyLock::new(|| (0..360).map(any_params).map(|params| (params, world(params))).collect());

/// `holds` is asked of every world, and a failure names its wish.
#[track_caller]
fn assert_all(holds: impl Fn(WorldParams, &World) -> bool) {
    let failures: Vec<_> =
        WORLDS.iter().filter(|(params, world)| !holds(*params, world)).map(|it| it.0).collect();
    assert!(failures.is_empty(), "{} worlds fail, first {:?}", failures.len(), failures[0]);
}

fn worlds() -> impl Iterator<Item = &'static World> + Clone {
    WORLDS.iter().map(|it| &it.1)
}
