//! The HUD's two wings: the minimap on the left, and the food and bombs on the right.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::WING;
use crate::input::Action;
use crate::views::pen::Pen;
use crate::views::{map, palette};
use crate::words::{HasTitle, counted};

const MAX_STONE_ICONS: usize = 5;
/// The widest key name that does not cover the minimap, in pixels.
const LONGEST_KEY: f32 = 18.0;
/// The left and right edges of a wing's contents.
const MARGINS: (f32, f32) = (7.0, 66.0);

pub fn draw_progress(pen: &mut Pen, corner: Vec2) {
    let words = pen.words();
    let game = pen.context.game;
    let top = corner + Vec2::X * WING / 2.0;
    if let Some(journey) = &game.run.session.journey {
        map::draw_mini(pen, journey, corner + vec2(49.5, 28.0));
        let keys = [Action::Map, Action::Page]
            .map(|action| game.input.devices.label_of(game.input.last_device, action));
        for (key, y) in keys.into_iter().zip([14.0, 30.0]) {
            let key = key.filter(|&key| pen.width(key) <= LONGEST_KEY);
            if let Some(key) = key {
                pen.keycap(key, corner + vec2(15.0, y), false);
            }
        }
        return;
    }
    let (left, total) = game.run.session.sim().map_or((0, 0), |sim| (sim.stones_left(), sim.stones.len()));
    // The last few of many are icons too.
    let total = if left <= MAX_STONE_ICONS { total.min(MAX_STONE_ICONS) } else { total };
    match total {
        0 => pen.text(words.tr("Practice"), top + vec2(0.0, 17.0), palette::MARBLE, Align::Centre),
        1..=MAX_STONE_ICONS => pen.batch.extend((0..total).map(|index| {
            let x = (index as f32 - total as f32 / 2.0) * 12.0 + 2.0;
            Sprite::new(pen.context.art.hud.stone.frame((index >= left).into()), top + vec2(x, 15.0))
        })),
        _ => pen.text(
            counted!(words, "{left} stone", "{left} stones", left),
            top + vec2(0.0, 17.0),
            palette::MARBLE,
            Align::Centre,
        ),
    }
    let (action, meaning) = match game.input.devices.label_of(game.input.last_device, Action::Page) {
        Some(_) => (Action::Page, game.profile.hud_page.title(words)),
        None => (Action::Pause, words.tr("menu")),
    };
    let half = (pen.width(pen.key(action)) / 2.0).ceil() + 4.0;
    if MARGINS.0 + 2.0 * half + pen.width(meaning) <= MARGINS.1 + 2.0 {
        pen.text(meaning, corner + vec2(MARGINS.1 + 1.0, 33.0), palette::STONE, Align::Right);
    }
    pen.keycap(pen.key(action), corner + vec2((MARGINS.0 - 2.0 + half).min(MARGINS.1 - half), 30.0), false);
}

pub fn draw_supplies(pen: &mut Pen, corner: Vec2) {
    let game = pen.context.game;
    let icons = &pen.context.art.icons;
    let party = pen.context.game.run.session.party();
    let edible = party.pack.items().filter(|&item| party.content.item(item).portion().is_some());
    let food = edible.map(|item| party.pack.count(item)).sum();
    for (icon, count, action, y) in
        [(icons.hunger, food, Action::Feed, 14.0), (icons.bomb, party.pack.bombs(), Action::Bomb, 30.0)]
    {
        pen.icon(icon.frame(0), corner + vec2(MARGINS.0 + 3.0, y + 6.0));
        pen.write(
            count,
            corner + vec2(MARGINS.0 + 10.0, y + 3.0),
            if count > 0 { palette::MARBLE } else { palette::ASH },
        );
        // A long name runs off to the right, clear of the count.
        if let Some(key) = game.input.devices.label_of(game.input.last_device, action) {
            let half = (pen.width(key) / 2.0).ceil() + 4.0;
            pen.keycap(key, corner + vec2((MARGINS.0 + 22.0 + half).max(48.0), y), false);
        }
    }
}
