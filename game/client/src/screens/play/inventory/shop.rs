//! Draws the shop's tab: its wares, the pack to sell from, and advice on food.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Body;

use super::draw::{LEFT, TOP};
use super::{InventoryCell, grid, item_text};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::phrase;

/// A row of wares has its prices under it.
const WARES_PITCH: f32 = 30.0;
const ADVICE_TOP: f32 = 152.0;

pub fn draw(pen: &mut Pen, cell: InventoryCell) {
    let words = pen.words();
    let game = pen.context.game;
    let party = pen.context.game.run.session.party();
    pen.write(words.tr("For sale"), vec2(LEFT, TOP), palette::STONE);
    for (index, item) in party.wares(game.run.shop_seed()).enumerate() {
        let corner = grid::corner_of(index, vec2(LEFT, TOP + LINE), WARES_PITCH);
        let price = party.content.item(item).price;
        grid::draw_item(pen, Some(item), corner, cell == InventoryCell::ForSale(item));
        let color = if price <= party.pack.obols { palette::GOLD } else { palette::ASH };
        pen.text(price, corner + vec2(9.0, 20.0), color, Align::Centre);
    }
    pen.write(words.tr("In the pack, to sell"), vec2(LEFT, 104.0), palette::STONE);
    grid::draw_carried(pen, vec2(LEFT, 104.0 + LINE), cell);
    match cell {
        InventoryCell::Carried(item) | InventoryCell::ForSale(item) => item_text::draw(pen, item),
        _ => item_text::note(
            pen,
            words.tr("\"Everything a goddess needs, dear, and no refunds in this life.\""),
        ),
    }
    draw_advice(pen, item_text::CORNER.with_y(ADVICE_TOP));
}

/// Draws the fewest meals that keep each body from hunger, worked out by the game's own rules.
fn draw_advice(pen: &mut Pen, corner: Vec2) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let party = pen.context.game.run.session.party();
    let Some(journey) = &session.journey else { return };
    let [to_camp, to_end] = journey.ways_ahead().map(|way| journey.world.segments(way));
    let at = |row: f32| corner + Vec2::Y * row * LINE;
    let columns = [87.0, 107.0, 127.0, 162.0];
    pen.fill(corner - Vec2::Y * 4.0, vec2(item_text::WIDTH, 1.0), palette::SLATE);
    pen.write(words.tr("Meals needed"), at(0.0), palette::SAND);
    for body in Body::ALL {
        pen.icon(pen.context.art.bodies[body].planet, at(0.0) + vec2(columns[body as usize] + 5.0, 3.0));
    }
    pen.text(words.tr("all"), at(0.0) + Vec2::X * columns[3], palette::STONE, Align::Right);
    let needed = |segments| party.plans(segments).0.iter().map(|plan| plan.safe_minimum).sum::<i32>();
    let legs = [(words.tr("To a camp"), to_camp), (words.tr("To the end"), to_end)]
        .into_iter()
        .skip((to_camp == to_end).into());
    // The campaign's end is too far off to shop for.
    let legs = legs.take(if journey.world.is_campaign() { 1 } else { 2 });
    for (row, (goal, segments)) in (1..).map(|row: u8| f32::from(row)).zip(legs) {
        pen.write(goal, at(row), palette::MARBLE);
        for (body, plan) in party.plans(segments).iter() {
            pen.write(
                plan.safe_minimum,
                at(row) + Vec2::X * (columns[body as usize] + 3.0),
                palette::BODIES[body],
            );
        }
        pen.text(needed(segments), at(row) + Vec2::X * columns[3], palette::MARBLE, Align::Right);
    }
    let meals = party.meals();
    let short = needed(to_camp) - party.meals();
    let on_the_way = journey.food_along(journey.ways_ahead()[0], &party.content) as i32;
    let (advice, color) = match short {
        1.. if on_the_way >= short => (
            phrase!(words, "You have {meals}, and {on_the_way} lie on the way.", meals, on_the_way)
                .to_string(),
            palette::LEAF,
        ),
        1.. => (
            phrase!(
                words,
                "You have {meals}. Buy {on_the_way} more, dear.",
                meals,
                on_the_way = short - on_the_way
            )
            .to_string(),
            palette::FIRE,
        ),
        _ if meals < needed(to_end) => {
            (phrase!(words, "You have {meals}: enough for now.", meals).to_string(), palette::LEAF)
        }
        _ => (
            phrase!(words, "You have {meals}: enough, if you never turn back.", meals).to_string(),
            palette::LEAF,
        ),
    };
    pen.column(&advice, at(3.3), item_text::WIDTH, color);
}
