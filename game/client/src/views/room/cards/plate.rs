//! The plate along the top wall: her name, her card's, a bar with a part for each card, the bonus and the time left.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::BulletShape;
use hecatia_sim::room::CardState;

use super::{CardView, ease_out, palette};
use crate::views::conditions::Condition;
use crate::views::pen::Pen;
use crate::views::placard::Area;
use crate::views::room::foes::draw_quirk_lights;
use crate::words::phrase;

const CORNER: Vec2 = vec2(84.0, 0.0);
const SIZE: Vec2 = vec2(246.0, 19.0);
pub const PLATE: Area = Area { corner: CORNER, size: SIZE };
/// The bar's corner in the plate, its size, and the gap between its parts.
const BAR: Vec2 = vec2(31.0, 13.0);
const BAR_SIZE: Vec2 = vec2(166.0, 3.0);
const GAP: f32 = 3.0;
/// The beat of her entrance on which the bar begins to fill.
const FILLS_FROM: f32 = 5.0;

pub fn draw(view: CardView, pen: &mut Pen) {
    let CardView { room, fight, class, age, .. } = view;
    let Some(foe) = room.sim.foes.iter().find(|foe| foe.kind == fight.kind) else { return };
    let filled = if fight.state == CardState::Entering { ease_out((age - FILLS_FROM) / 3.0) } else { 1.0 };
    if filled <= 0.0 {
        return;
    }
    pen.shade(CORNER, SIZE, 0.85);
    pen.fit(&class.title, CORNER + vec2(4.0, 2.0), 76.0, palette::MARBLE, Align::Left);
    draw_quirk_lights(pen, room.sim, foe, CORNER + BAR + Vec2::X * 4.0);
    Condition::draw_icons(pen, &foe.character, CORNER + vec2(SIZE.x + 6.0, 8.0), 4);

    let phases = class.phases.len() + 1;
    let left = foe.character.hp() as f32 / foe.character.max_hp() as f32 * filled * phases as f32;
    let pitch = ((BAR_SIZE.x + GAP) / phases as f32).floor();
    let size = BAR_SIZE.with_x((pitch - GAP).max(1.0));
    for phase in 0..phases {
        // Her first card is at the right, since the bar empties leftward.
        let place = (phases - 1 - phase) as f32;
        let corner = CORNER + BAR + Vec2::X * place * pitch;
        let is_hers_now = phase == fight.phase && fight.state == CardState::Casting;
        pen.fill(corner - 1.0, size + 2.0, if is_hers_now { palette::MARBLE } else { palette::SLATE });
        pen.fill(corner, size, palette::INK);
        let color = if is_hers_now { palette::VIOLET } else { palette::INDIGO };
        pen.fill(corner, size.with_x((size.x * (left - place).clamp(0.0, 1.0)).round()), color);
        if fight.has_captured(phase) {
            let star = room.art.cards.bullet(BulletShape::Star).frame(0);
            let star = Sprite::new(star, (corner + size / 2.0).round()).scale(Vec2::splat(2.0 / 3.0));
            pen.batch.push(star.tint(palette::GOLD));
        }
    }

    let Some(card) = view.card.filter(|_| fight.state == CardState::Casting) else { return };
    if let Some(left) = fight.time_left(&room.sim.content, room.sim.now) {
        let share = left.0 as f32 / room.sim.content.rules.bosses.longest_card.ticks().0 as f32;
        pen.fill(CORNER + Vec2::Y * (SIZE.y - 1.0), vec2((SIZE.x * share).ceil(), 1.0), palette::GOLD);
    }
    let words = pen.words();
    let right = CORNER + vec2(SIZE.x - 4.0, 2.0);
    pen.fit(&card.name, right, SIZE.x - 88.0, palette::GOLD, Align::Right);
    let at = right + Vec2::Y * 10.0;
    if fight.is_clean {
        let bonus = fight.bonus(&room.sim.content, room.sim.now);
        pen.small(phrase!(words, "Bonus {bonus}", bonus), at, palette::LEAF, Align::Right);
    } else {
        pen.small(words.tr("Bonus lost"), at, palette::ASH, Align::Right);
    }
}
