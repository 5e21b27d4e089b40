//! The row that chooses a starting kit.

use hecatia_sim::content::Unlock;

use crate::GameState;
use crate::screens::home::nursery::describe_kit;
use crate::screens::{Row, cycle};

/// There is none until a kit has been opened.
pub fn kit_row(game: &GameState) -> Option<Row> {
    let words = game.words();
    let content = &game.assets.data.content;
    let is_open = |unlock: &&Unlock| unlock.kit().is_some() && game.profile.has_unlock(&unlock.name);
    let open = Vec::from_iter(content.unlocks.unlocks.iter().filter(is_open));
    if open.is_empty() {
        return None;
    }
    let current = game.profile.next_world.variant.kit;
    let chosen = open.iter().find(|unlock| Some(unlock.id()) == current);
    let choices = Vec::from_iter([None].into_iter().chain(open.iter().map(|unlock| Some(unlock.id()))));
    let title = chosen.map_or(words.tr("The usual"), |unlock| &unlock.title);
    let help = match chosen.and_then(|unlock| unlock.kit()) {
        Some(kit) => describe_kit(kit, content, words),
        None => words.tr("Another kit trades obols and bombs for the start of a build.").to_owned(),
    };
    let row = Row::choice(words.tr("Kit"), title, move |by, cx| {
        cx.profile.next_world.variant.kit = cycle(choices, current, by)
    });
    Some(row.with_help(help))
}
