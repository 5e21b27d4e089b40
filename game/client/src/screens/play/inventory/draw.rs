//! Draws the pack, the character sheets and the shop, over the whole screen.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};

use super::{InventoryCell, InventoryScreen, InventoryTab, charms, grid, pack, sheet, shop};
use crate::input::Action;
use crate::pointer::Target;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, counted, explain, phrase};

pub const LEFT: f32 = 12.0;
pub const RIGHT: f32 = SCREEN.x - LEFT;
/// The top of the area under the tabs.
pub const TOP: f32 = 28.0;
pub const FOOT: f32 = 223.0;
const TAB: Vec2 = vec2(46.0, 13.0);

pub fn draw(pen: &mut Pen, screen: &InventoryScreen) {
    let words = pen.words();
    let cell = screen.cell(pen.context.game.run);
    pen.shade(Vec2::ZERO, SCREEN, 1.0);
    pen.panel(0.0, SCREEN);
    draw_tabs(pen, screen.tab, cell == InventoryCell::Tab);
    match screen.tab {
        InventoryTab::Pack => pack::draw(pen, screen, cell),
        InventoryTab::Shop => shop::draw(pen, cell),
        InventoryTab::Charms => charms::draw(pen, screen, cell),
        InventoryTab::Sheet(body) => sheet::draw(pen, body, cell),
    }
    match screen.refusal {
        Some(refusal) => pen.line(explain(refusal, words), FOOT, palette::BLOSSOM, 1.0),
        None => draw_keys(pen, screen, cell),
    }
    if pen.has_mouse() {
        pen.buttons(&[(words.tr("Back"), Target::BACK)], vec2(RIGHT, FOOT), Align::Right);
    }
}

fn draw_tabs(pen: &mut Pen, open: InventoryTab, has_cursor: bool) {
    let words = pen.words();
    let game = pen.context.game;
    for (index, tab) in InventoryScreen::tabs(game.run).enumerate() {
        let corner = vec2(LEFT + index as f32 * (TAB.x + 2.0), 9.0);
        let (title, color) = match tab {
            InventoryTab::Pack => (words.tr("Pack"), palette::MARBLE),
            InventoryTab::Shop => (words.tr("Shop"), palette::GOLD),
            InventoryTab::Charms => (words.tr("Charms"), palette::VIOLET),
            InventoryTab::Sheet(body) => (
                [words.tr("Hell"), words.tr("Earth"), words.tr("Moon")][body as usize],
                palette::BODIES[body],
            ),
        };
        let is_hovered = pen.hotspot(Target::Tab(tab), corner - 1.0, TAB + 2.0);
        if tab == open {
            grid::draw_cell(pen, corner, TAB, has_cursor);
        } else if is_hovered {
            pen.fill(corner, TAB, palette::SLATE);
        }
        pen.fit(
            title,
            corner + vec2(TAB.x / 2.0, 3.0),
            TAB.x - 2.0,
            color.faded(if tab == open || is_hovered { 1.0 } else { 0.6 }),
            Align::Centre,
        );
    }
    pen.fill(vec2(LEFT, 9.0 + TAB.y), vec2(RIGHT - LEFT, 1.0), palette::ASH);
    pen.icon(pen.context.art.icons.obol.frame(0), vec2(RIGHT - 5.0, 15.0));
    let obols = game.run.session.party().pack.obols;
    pen.text(
        counted!(words, "{obols} obol", "{obols} obols", obols),
        vec2(RIGHT - 12.0, 12.0),
        palette::GOLD,
        Align::Right,
    );
}

fn draw_keys(pen: &mut Pen, screen: &InventoryScreen, cell: InventoryCell) {
    let words = pen.words();
    let game = pen.context.game;
    let confirm = pen.confirm_label();
    let back = pen.key(Action::Back);
    let party = game.run.session.party();
    let content = &game.run.session.content;
    let action = match (cell, screen.taker) {
        (_, Some(_)) if pen.has_mouse() => words.tr("Click the body who is to have it").to_owned(),
        (_, Some(body)) => {
            phrase!(words, "← → whom   ·   {confirm}: give it to {body}", confirm, body = body.title(words))
                .to_string()
        }
        (InventoryCell::Charm(slot), _) => charms::describe_confirm(pen, game.run, screen.lifted, slot),
        (InventoryCell::Tab, _) if !pen.has_mouse() => words.tr("← → page").to_owned(),
        (InventoryCell::ForSale(item), _) => {
            let price = party.price(item);
            counted!(words, "{confirm}: buy for {price}", "{confirm}: buy for {price}", price, confirm)
                .to_string()
        }
        (InventoryCell::Carried(item), _) if screen.tab == InventoryTab::Shop => {
            let worth = content.rules.shop.worth(content.item(item));
            counted!(words, "{confirm}: sell for {worth}", "{confirm}: sell for {worth}", worth, confirm)
                .to_string()
        }
        (InventoryCell::Carried(item), _) if content.item(item).is_trinket() => {
            phrase!(words, "{confirm}: wear", confirm).to_string()
        }
        (InventoryCell::Carried(item), _) if !content.item(item).actions().is_empty() => {
            phrase!(words, "{confirm}: use", confirm).to_string()
        }
        (InventoryCell::Slot(body, slot), _) if party[body].trinkets[slot].is_some() => {
            phrase!(words, "{confirm}: take off", confirm).to_string()
        }
        _ if pen.has_mouse() => String::new(),
        _ => "← → ↑ ↓".to_owned(),
    };
    match game.input.devices.label_of(game.input.last_device, Action::Page) {
        _ if pen.has_mouse() => pen.line(action, FOOT, palette::STONE, 1.0),
        Some(page) => pen.line(
            phrase!(words, "{deed}   ·   {page}: next page   ·   {back}: back", deed = action, page, back),
            FOOT,
            palette::STONE,
            1.0,
        ),
        None => pen.line(
            phrase!(words, "{deed}   ·   {back}: back", deed = action, back),
            FOOT,
            palette::STONE,
            1.0,
        ),
    }
}
