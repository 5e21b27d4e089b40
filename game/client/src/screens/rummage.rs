//! The pack, each body's sheet and the shop: tabs over grids, which four arrows and two buttons work.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Chime, Dialog, Game};
use crate::controls::{Action, Context};
use hecatia_sim::content::{ItemAction, ItemId, Stat};
use hecatia_sim::party::Refusal;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Pack,
    Sheet(Body),
    Shop,
}

/// What the cursor can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Tab,
    Carried(ItemId),
    ForSale(ItemId),
    Slot(Body, usize),
    Figure(Figure),
}

/// A line of a character sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Health,
    Hunger,
    Stress,
    Shot,
    Blow,
    Conditions,
    Stat(Stat),
}

#[derive(Debug)]
pub struct InventoryScreen {
    pub tab: Tab,
    /// Whom the item under the cursor would go to, once it has been picked up.
    pub taker: Option<Body>,
    /// Why the last press did nothing.
    pub refusal: Option<Refusal>,
    row: usize,
    column: usize,
}

impl Figure {
    pub const ROWS: usize = 12;

    /// Down the first of three columns, and then the next.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let whole = [Self::Health, Self::Hunger, Self::Stress, Self::Shot, Self::Blow, Self::Conditions];
        whole.into_iter().chain(Stat::ALL.map(Self::Stat))
    }
}

impl InventoryScreen {
    pub const COLUMNS: usize = 10;

    /// It opens on the shop where there is one.
    pub fn dialog(game: &Game) -> Dialog {
        let tab = if game.is_at_a_shop() { Tab::Shop } else { Tab::Pack };
        Dialog::Rummage(Self { tab, taker: None, refusal: None, row: 1, column: 0 })
    }

    pub fn tabs(game: &Game) -> impl Iterator<Item = Tab> + Clone + use<> {
        let shop = game.is_at_a_shop().then_some(Tab::Shop);
        shop.into_iter().chain([Tab::Pack]).chain(Body::ALL.map(Tab::Sheet))
    }

    pub fn cell(&self, game: &Game) -> Cell {
        let rows = self.rows(game);
        let row = &rows[self.row.min(rows.len() - 1)];
        row[self.column.min(row.len() - 1)]
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        if game.is_askew(button, Context::Menu) {
            return Next::Stay;
        }
        self.refusal = None;
        let cell = self.cell(game);
        let done = match (game.action(button, Context::Menu), game.action(button, Context::Shared), cell) {
            (Some(Action::Back), ..) => return Next::close_if(self.taker.take().is_none()),
            (Some(Action::Go(way)), ..) => return self.go(way, game),
            (Some(Action::Confirm), ..) => self.confirm(cell, game),
            (_, Some(Action::Pack | Action::Pause), _) => return Next::CloseAll,
            (_, Some(Action::Page), _) => return self.turn_tab(1, game),
            (_, Some(Action::Body(body)), Cell::Carried(item)) => self.give(item, body, game),
            (Some(action), ..) => {
                game.toggle(action);
                Ok(())
            }
            _ => Ok(()),
        };
        self.refusal = done.err();
        game.chimes.extend(self.refusal.map(|_| Chime::Refused));
        Next::Stay
    }

    /// The tabs are the first, and none is empty.
    pub fn rows(&self, game: &Game) -> Vec<Vec<Cell>> {
        let party = game.session.party();
        let carried: Vec<_> = party.pack.items().map(Cell::Carried).collect();
        let grids = match self.tab {
            Tab::Pack => [
                carried,
                Body::ALL.into_iter().flat_map(|body| [0, 1].map(|slot| Cell::Slot(body, slot))).collect(),
            ],
            Tab::Shop => [party.wares(game.shop_seed()).map(Cell::ForSale).collect(), carried],
            Tab::Sheet(_) => {
                let row = |row| Figure::all().skip(row).step_by(Figure::ROWS).map(Cell::Figure).collect();
                return [vec![Cell::Tab]].into_iter().chain((0..Figure::ROWS).map(row)).collect();
            }
        };
        let rows = grids.iter().flat_map(|grid| grid.chunks(Self::COLUMNS).map(<[_]>::to_vec));
        [vec![Cell::Tab]].into_iter().chain(rows).collect()
    }

    fn go(&mut self, way: Direction, game: &mut Game) -> Next {
        let (rows, way) = (self.rows(game), way.offset());
        let beside = |place: usize, by: i32, count: usize| {
            (place.min(count - 1) + count).saturating_add_signed(by as isize) % count
        };
        match self.taker {
            Some(taker) => self.taker = Some(Body::ALL[beside(taker as usize, way.x, Body::ALL.len())]),
            None if way.y != 0 => self.row = beside(self.row, way.y, rows.len()),
            None if self.row == 0 => return self.turn_tab(way.x, game),
            None => self.column = beside(self.column, way.x, rows[self.row.min(rows.len() - 1)].len()),
        }
        game.chimes.push(Chime::Cursor);
        Next::Stay
    }

    fn turn_tab(&mut self, by: i32, game: &mut Game) -> Next {
        self.tab = super::choosing::beside(Self::tabs(game), self.tab, by.into());
        (self.taker, self.row, self.column) = (None, self.row.min(1), 0);
        game.chimes.push(Chime::Cursor);
        Next::Stay
    }

    fn confirm(&mut self, cell: Cell, game: &mut Game) -> Result<(), Refusal> {
        let chime = match (cell, self.taker) {
            (Cell::Carried(item), Some(taker)) => return self.give(item, taker, game),
            (Cell::ForSale(item), _) => game.session.run(MenuCommand::Buy(item)).map(|()| Chime::Coin),
            (Cell::Carried(item), _) if self.tab == Tab::Shop => {
                game.session.run(MenuCommand::Sell(item)).map(|()| Chime::Coin)
            }
            (Cell::Carried(item), _) => {
                let (party, item) = (game.session.party(), game.session.content.item(item));
                let taker = party.hungriest().filter(|_| item.portion().is_some()).unwrap_or(Body::Hell);
                self.taker = (item.is_trinket() || !item.actions().is_empty()).then_some(taker);
                self.taker.map(|_| Chime::Cursor).ok_or(Refusal::NoUse)
            }
            (Cell::Slot(body, slot), _) => {
                game.session.run(MenuCommand::TakeOff(body, slot == 1)).map(|()| Chime::Cursor)
            }
            (Cell::Tab | Cell::Figure(_), _) => {
                self.row = self.row.max(1);
                Ok(Chime::Cursor)
            }
        };
        chime.map(|chime| game.chimes.push(chime))
    }

    fn give(&mut self, item: ItemId, body: Body, game: &mut Game) -> Result<(), Refusal> {
        game.session.run(MenuCommand::Give(item, body))?;
        self.taker = None;
        // What has been scouted is shown while the cursor is on the tabs.
        if game.session.content.item(item).actions().contains(&ItemAction::Scout) {
            self.row = 0;
        }
        Ok(())
    }
}

impl Game {
    pub fn is_at_a_shop(&self) -> bool {
        self.session.journey.as_ref().is_some_and(|journey| journey.has_shop())
    }

    pub fn shop_seed(&self) -> u64 {
        self.session.journey.as_ref().map_or(0, |journey| journey.shop_seed())
    }
}
