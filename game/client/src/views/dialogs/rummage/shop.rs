//! The shop's page: its wares, the pack to sell from, and advice on food.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};

use super::{LEFT, TOP, about, grid};
use crate::screens::Cell;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::{phrase, tr};
use hecatia_sim::units::Body;

/// A row of wares has its prices under it.
const WARES_PITCH: f32 = 30.0;
const ADVICE_TOP: f32 = 152.0;

pub fn draw(pen: &mut Pen, cell: Cell) {
    let (game, party) = (pen.scene.game, pen.scene.game.session.party());
    pen.write(tr("For sale"), vec2(LEFT, TOP), palette::STONE);
    for (index, item) in party.wares(game.shop_seed()).enumerate() {
        let (corner, price) =
            (grid::corner_of(index, vec2(LEFT, TOP + LINE), WARES_PITCH), party.content.item(item).price);
        grid::draw_item(pen, Some(item), corner, cell == Cell::ForSale(item));
        let color = if price <= party.pack.obols { palette::GOLD } else { palette::ASH };
        pen.text(price, corner + vec2(9.0, 20.0), color, Align::Centre);
    }
    pen.write(tr("In the pack, to sell"), vec2(LEFT, 104.0), palette::STONE);
    grid::draw_carried(pen, vec2(LEFT, 104.0 + LINE), cell);
    match cell {
        Cell::Carried(item) | Cell::ForSale(item) => about::draw(pen, item),
        _ => about::note(pen, tr("\"Everything a goddess needs, dear, and no refunds in this life.\"")),
    }
    draw_advice(pen, about::CORNER.with_y(ADVICE_TOP));
}

/// The fewest meals that keep each from hunger, by the sums that the game plays by.
fn draw_advice(pen: &mut Pen, corner: Vec2) {
    let (session, party) = (&pen.scene.game.session, pen.scene.game.session.party());
    let Some(journey) = &session.journey else { return };
    let [to_camp, to_end] = journey.ways_ahead().map(|way| journey.world.segments(way));
    let (at, columns) = (|row: f32| corner + Vec2::Y * row * LINE, [87.0, 107.0, 127.0, 162.0]);
    pen.fill(corner - Vec2::Y * 4.0, vec2(about::WIDTH, 1.0), palette::SLATE);
    pen.write(tr("Meals needed"), at(0.0), palette::SAND);
    for body in Body::ALL {
        pen.icon(pen.scene.art.bodies[body].planet, at(0.0) + vec2(columns[body as usize] + 5.0, 3.0));
    }
    pen.text(tr("all"), at(0.0) + Vec2::X * columns[3], palette::STONE, Align::Right);
    let needed = |segments| party.plans(segments).0.iter().map(|plan| plan.safe_minimum).sum::<i32>();
    let legs =
        [(tr("To a camp"), to_camp), (tr("To the end"), to_end)].into_iter().skip((to_camp == to_end).into());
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
    let (meals, short) = (party.meals(), needed(to_camp) - party.meals());
    let on_the_way = journey.food_along(journey.ways_ahead()[0], &party.content) as i32;
    let (advice, color) = match short {
        1.. if on_the_way >= short => (
            phrase!("You have {meals}, and {on_the_way} lie on the way.", meals, on_the_way).to_string(),
            palette::LEAF,
        ),
        1.. => (
            phrase!("You have {meals}. Buy {on_the_way} more, dear.", meals, on_the_way = short - on_the_way)
                .to_string(),
            palette::FIRE,
        ),
        _ if meals < needed(to_end) => {
            (phrase!("You have {meals}: enough for now.", meals).to_string(), palette::LEAF)
        }
        _ => (phrase!("You have {meals}: enough, if you never turn back.", meals).to_string(), palette::LEAF),
    };
    pen.column(&advice, at(3.3), about::WIDTH, color);
}
