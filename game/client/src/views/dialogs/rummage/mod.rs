//! Draws the pack, the character sheets and the shop, over the whole screen.

mod about;
mod figures;
mod grid;
mod pack;
mod sheet;
mod shop;
mod terms;
#[cfg(test)]
mod tests;

use crate::words::Titled;
use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};

use crate::controls::Action;
use crate::screens::{Cell, InventoryScreen, Tab};
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{phrase, tr};

pub use terms::change;

const LEFT: f32 = 12.0;
const RIGHT: f32 = SCREEN.x - LEFT;
/// Under the tabs.
const TOP: f32 = 28.0;
const FOOT: f32 = 223.0;
const TAB: Vec2 = vec2(46.0, 13.0);

pub fn draw(pen: &mut Pen, rummage: &InventoryScreen) {
    let cell = rummage.cell(pen.scene.game);
    pen.shade(Vec2::ZERO, SCREEN, 1.0);
    pen.panel(0.0, SCREEN);
    draw_tabs(pen, rummage.tab, cell == Cell::Tab);
    match rummage.tab {
        Tab::Pack => pack::draw(pen, rummage, cell),
        Tab::Shop => shop::draw(pen, cell),
        Tab::Sheet(body) => sheet::draw(pen, body, cell),
    }
    match rummage.refusal {
        Some(refusal) => pen.line(crate::words::explain(refusal), FOOT, palette::BLOSSOM, 1.0),
        None => draw_keys(pen, rummage, cell),
    }
}

fn draw_tabs(pen: &mut Pen, open: Tab, has_cursor: bool) {
    let game = pen.scene.game;
    for (index, tab) in InventoryScreen::tabs(game).enumerate() {
        let corner = vec2(LEFT + index as f32 * (TAB.x + 2.0), 9.0);
        let (title, color) = match tab {
            Tab::Pack => (tr("Pack"), palette::MARBLE),
            Tab::Shop => (tr("Shop"), palette::GOLD),
            Tab::Sheet(body) => ([tr("Hell"), tr("Earth"), tr("Moon")][body as usize], palette::BODIES[body]),
        };
        if tab == open {
            grid::draw_cell(pen, corner, TAB, has_cursor);
        }
        pen.text(
            title,
            corner + vec2(TAB.x / 2.0, 3.0),
            color.faded(if tab == open { 1.0 } else { 0.6 }),
            Align::Centre,
        );
    }
    pen.fill(vec2(LEFT, 9.0 + TAB.y), vec2(RIGHT - LEFT, 1.0), palette::ASH);
    pen.icon(pen.scene.art.icons.obol.frame(0), vec2(RIGHT - 5.0, 15.0));
    pen.text(
        phrase!("{obols} obols", obols = game.session.party().pack.obols),
        vec2(RIGHT - 12.0, 12.0),
        palette::GOLD,
        Align::Right,
    );
}

fn draw_keys(pen: &mut Pen, rummage: &InventoryScreen, cell: Cell) {
    let (game, confirm, back) = (pen.scene.game, pen.key(Action::Confirm), pen.key(Action::Back));
    let (party, content) = (game.session.party(), &game.session.content);
    let deed = match (cell, rummage.taker) {
        (_, Some(body)) => {
            phrase!("← → whom   ·   {confirm}: give it to {body}", confirm, body = body.title()).to_string()
        }
        (Cell::Tab, _) => tr("← → page").to_owned(),
        (Cell::ForSale(item), _) => {
            phrase!("{confirm}: buy for {price}", confirm, price = content.item(item).price).to_string()
        }
        (Cell::Carried(item), _) if rummage.tab == Tab::Shop => {
            phrase!("{confirm}: sell for {worth}", confirm, worth = content.item(item).worth()).to_string()
        }
        (Cell::Carried(item), _) if content.item(item).is_trinket() => {
            phrase!("{confirm}: wear", confirm).to_string()
        }
        (Cell::Carried(item), _) if !content.item(item).actions().is_empty() => {
            phrase!("{confirm}: use", confirm).to_string()
        }
        (Cell::Slot(body, slot), _) if party[body].trinkets[slot].is_some() => {
            phrase!("{confirm}: take off", confirm).to_string()
        }
        _ => "← → ↑ ↓".to_owned(),
    };
    match game.devices.label_of(game.device, Action::Page) {
        Some(page) => pen.line(
            phrase!("{deed}   ·   {page}: next page   ·   {back}: back", deed, page, back),
            FOOT,
            palette::STONE,
            1.0,
        ),
        None => pen.line(phrase!("{deed}   ·   {back}: back", deed, back), FOOT, palette::STONE, 1.0),
    }
}
