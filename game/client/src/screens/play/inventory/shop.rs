//! Draws the shop's tab: its wares, the pack to sell from, and advice on food.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};

use super::draw::{LEFT, TOP};
use super::{InventoryCell, grid, item_text};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::counted;

/// A row of wares has its prices under it.
const WARES_PITCH: f32 = 30.0;
const ADVICE_TOP: f32 = 152.0;

pub fn draw(pen: &mut Pen, cell: InventoryCell) {
    let words = pen.words();
    let game = pen.context.game;
    let party = pen.context.game.run.session.party();
    let is_nosy = party.content.run_rules(party.variant).any(|(_, rule)| rule.shop.for_each_carried > 0);
    let heading =
        if is_nosy { words.tr("For sale. Dearer for each you carry") } else { words.tr("For sale") };
    pen.fit(heading, vec2(LEFT, TOP), item_text::CORNER.x - 2.0 * LEFT, palette::STONE, Align::Left);
    for (index, item) in party.wares(game.run.shop_seed()).enumerate() {
        let corner = grid::corner_of(index, vec2(LEFT, TOP + LINE), WARES_PITCH);
        let price = party.price(item);
        grid::draw_item(pen, Some(item), corner, Some(InventoryCell::ForSale(item)), cell);
        let color = match party.surcharge(item) {
            _ if price > party.pack.obols => palette::ASH,
            ..0 => palette::LEAF,
            0 => palette::GOLD,
            1.. => palette::EMBER,
        };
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

/// Draws the fewest meals that keep each body from hunger on the way that is left, and how many to buy.
fn draw_advice(pen: &mut Pen, corner: Vec2) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let party = session.party();
    let Some(journey) = &session.journey else { return };
    let [to_shop, to_end] = journey.ways_ahead();
    let advice = journey.food_advice(&to_shop, party);
    let at = |x: f32, row: f32| corner + vec2(x, row * LINE);
    let total = item_text::WIDTH - 4.0;
    pen.fill(corner - Vec2::Y * 4.0, vec2(item_text::WIDTH, 1.0), palette::SLATE);
    let goal = if to_shop == to_end { words.tr("Meals to the end") } else { words.tr("Meals to next shop") };
    pen.fit(goal, at(0.0, 0.0), total, palette::SAND, Align::Left);
    for (body, needed) in advice.needed.iter() {
        let x = 24.0 * f32::from(body as u8);
        pen.icon(pen.context.art.bodies[body].planet, at(x + 50.0, 1.3));
        pen.write(needed, at(x + 57.0, 1.0), palette::BODIES[body]);
    }
    let lines = [
        (words.tr("Needed"), advice.needed.0.iter().sum()),
        (words.tr("Lying on the way"), advice.on_the_way),
        (words.tr("In the pack"), party.meals()),
    ];
    for (row, (name, meals)) in (1_u8..).zip(lines) {
        // The first row also has what each body needs.
        pen.fit(
            name,
            at(0.0, row.into()),
            if row == 1 { 44.0 } else { total - 14.0 },
            palette::STONE,
            Align::Left,
        );
        pen.text(meals, at(total, row.into()), palette::MARBLE, Align::Right);
    }
    // The campaign's end is too far off to shop for.
    let later = if journey.world.is_campaign() { 0 } else { journey.food_advice(&to_end, party).shortfall };
    let (verdict, color) = match advice.shortfall {
        ..=0 if later > 0 => (
            counted!(
                words,
                "Enough, but the end takes {later} more.",
                "Enough, but the end takes {later} more.",
                later
            )
            .to_string(),
            palette::GOLD,
        ),
        ..=0 => (words.tr("Enough, if you never turn aside.").to_owned(), palette::LEAF),
        count => (
            counted!(words, "Buy {count} more, dear.", "Buy {count} more, dear.", count).to_string(),
            palette::FIRE,
        ),
    };
    pen.fit(verdict, at(0.0, 4.3), item_text::WIDTH + 4.0, color, Align::Left);
}
