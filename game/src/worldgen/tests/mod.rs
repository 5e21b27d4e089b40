mod catalogue;
mod contents;
pub mod fingerprint;
mod layout;

use std::sync::LazyLock;

use super::Wish;
use crate::testing::{any_wish, world};
use crate::world::World;

/// Ten of each size and ten campaigns.
static WORLDS: LazyLock<Vec<(Wish, World)>> =
    LazyLock::new(|| (0..360).map(any_wish).map(|wish| (wish, world(wish))).collect());

/// `holds` is asked of every world, and a failure names its wish.
#[track_caller]
fn assert_all(holds: impl Fn(Wish, &World) -> bool) {
    let failures: Vec<_> =
        WORLDS.iter().filter(|(wish, world)| !holds(*wish, world)).map(|it| it.0).collect();
    assert!(failures.is_empty(), "{} worlds fail, first {:?}", failures.len(), failures[0]);
}

fn worlds() -> impl Iterator<Item = &'static World> + Clone {
    WORLDS.iter().map(|it| &it.1)
}
