//! What a run has brought home, as its results say it.

use hecatia_engine::Vec2;
use hecatia_engine::draw::Align;

use super::home::nursery::purpose_of;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::{counted, phrase};

/// So many lines are shown under the fairies. If there are more, they take turns for this many beats each.
const LINES: usize = 2;
const PAGE_BEATS: f64 = 6.0;

pub fn draw(pen: &mut Pen, corner: Vec2, width: f32) {
    let words = pen.words();
    let game = pen.context.game;
    let content = &game.assets.data.content;
    let earnings = &game.profile.earnings;
    let fairies = earnings.fairies;
    let brought = counted!(words, "{fairies} fairy came home", "{fairies} fairies came home", fairies);
    pen.fit(brought, corner, width, palette::LEAF, Align::Left);

    let mut lines = Vec::new();
    if let Some(present) = earnings.present.and_then(|id| content.unlocks.get(id)) {
        lines.push(phrase!(words, "A present: {title}", title = present.title).to_string());
        lines.push(purpose_of(present, content, words).to_owned());
    }
    lines.extend(earnings.opened.iter().map(|title| phrase!(words, "{title} is open", title).to_string()));
    let feats = game.assets.feats.all.iter().filter(|feat| earnings.feats.contains(&feat.name));
    let titles = Vec::from_iter(feats.map(|feat| &*feat.title));
    let count = titles.len();
    match titles[..] {
        [] => {}
        [title] => lines.push(phrase!(words, "A feat: {title}", title).to_string()),
        _ => lines.push(counted!(words, "{count} new feat", "{count} new feats", count).to_string()),
    }
    if game.profile.can_buy_something(content) {
        lines.push(words.tr("They can open something new").to_owned());
    }
    let page = (pen.context.clock.song / PAGE_BEATS) as usize % lines.len().div_ceil(LINES).max(1);
    for (row, line) in (1_u8..).zip(lines.iter().skip(page * LINES).take(LINES)) {
        pen.fit(line, corner + Vec2::Y * (LINE - 1.0) * f32::from(row), width, palette::GOLD, Align::Left);
    }
}
