//! The strip under the stage that gives her name, her HP and the numbers that the party's stats are rolled against.

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::content::HallwayFoeRole;

use super::Performer;
use crate::views::conditions::Condition;
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::{HINT_Y, SCREEN};
use crate::words::phrase;

const TOP: f32 = HINT_Y + 1.0;
const HEIGHT: f32 = 12.0;
/// The left end of her bar, and its width.
const BAR: (f32, f32) = (170.0, 74.0);

pub fn is_shown(her: Performer) -> bool {
    her.entrance() > 0.9 && her.since_the_end() < 4.0
}

pub fn draw(her: Performer, health: f32, pen: &mut Pen) {
    let Performer { view, foe, class } = her;
    let is_over = her.since_the_end() > 0.0;
    if !is_shown(her) {
        return;
    }
    let words = pen.words();
    let (title, y) = (&class.title, TOP + 2.0);
    pen.shade(vec2(0.0, TOP), vec2(SCREEN.x, HEIGHT), 0.85);
    if view.travelled < HallwayFoeRole::FIRST_STEP as f32 + 0.5 && !class.lesson.is_empty() {
        return pen.line(format_args!("{title}: {}", class.lesson), y, palette::MARBLE, 1.0);
    }
    if is_over {
        let (verdict, color) = match (foe.is_beaten(), her.is_large()) {
            (true, true) => (words.tr("Outdanced! You go in with an edge"), palette::GOLD),
            (false, true) => (words.tr("She keeps her poise. It will be an even fight"), palette::STONE),
            (true, false) => (words.tr("Beaten! She drops what she had"), palette::GOLD),
            (false, false) => (words.tr("She gets away. Harder hits would have felled her"), palette::STONE),
        };
        return pen.fit(verdict, vec2(MIDDLE, y), SCREEN.x - 8.0, color, Align::Centre);
    }

    let turn = match her.answering() > 0.5 {
        _ if foe.is_beaten() => Some((words.tr("Reeling!"), palette::GOLD)),
        _ if !her.is_boss() => None,
        true => Some((words.tr("Answer!"), palette::GOLD)),
        false => Some((words.tr("Watch"), palette::FROST)),
    };
    if let Some((turn, color)) = turn {
        pen.fit(turn, vec2(4.0, y), 46.0, color, Align::Left);
    }
    let (left, width) = BAR;
    pen.fit(title, vec2(left - 5.0, y), left - 58.0, palette::IVORY, Align::Right);
    pen.fill(vec2(left - 1.0, TOP + 2.0), vec2(width + 2.0, 8.0), palette::SLATE);
    let character = &foe.character;
    for (share, color) in
        [(health, palette::MARBLE), (character.hp() as f32 / character.max_hp() as f32, palette::INDIGO)]
    {
        pen.fill(vec2(left, TOP + 3.0), vec2((width * share).ceil(), 6.0), color);
    }
    let hp = format_args!("{}/{}", character.hp(), character.max_hp());
    pen.small(hp, vec2(left + width / 2.0, TOP + 3.5), palette::MARBLE, Align::Centre);
    Condition::draw_icons(pen, character, vec2(left + width + 7.0, TOP + 6.0), 2);
    let (acc, dodge, prot) = (class.blow.acc, character.dodge(), character.protection());
    let stats = phrase!(words, "ACC {acc}  Dodge {dodge}  Prot {prot}", acc, dodge, prot);
    pen.fit(stats, vec2(SCREEN.x - 3.0, y), SCREEN.x - left - width - 24.0, palette::STONE, Align::Right);
}
