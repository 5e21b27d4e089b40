//! The pack, each body's sheet and the shop: tabs over grids, worked with four arrows and two buttons.

mod charms;
mod draw;
mod grid;
mod item_text;
mod mouse;
mod pack;
mod sheet;
mod sheet_text;
mod shop;
mod terms;
#[cfg(test)]
mod tests;

use hecatia_engine::input::Button;
use hecatia_sim::content::{CharmId, ItemAction, ItemId, Stat};
use hecatia_sim::party::{CharmSlot, Refusal};
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Direction};

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::Gesture;
use crate::run::Run;
use crate::screens::{Context, Next, Screen, ScreenInfo, cycle};
use crate::views::pen::Pen;

pub use charms::has_charms;
pub use terms::{describe_change, effect_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InventoryTab {
    Pack,
    Sheet(Body),
    Shop,
    Charms,
}

/// What the cursor can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InventoryCell {
    Tab,
    Carried(ItemId),
    ForSale(ItemId),
    Slot(Body, usize),
    Entry(CharacterSheetLine),
    Charm(CharmSlot),
    Duet(CharmId),
}

/// A line of a character sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharacterSheetLine {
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
    pub tab: InventoryTab,
    /// The body who would get the item under the cursor, once it has been picked up.
    pub taker: Option<Body>,
    /// Why the last press did nothing.
    pub refusal: Option<Refusal>,
    /// The charm that has been picked up, to be put in another slot.
    lifted: Option<CharmSlot>,
    row: usize,
    column: usize,
}

impl CharacterSheetLine {
    pub const ROWS: usize = 12;

    /// Lists the entries down the first of three columns, and then down the next.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let whole = [Self::Health, Self::Hunger, Self::Stress, Self::Shot, Self::Blow, Self::Conditions];
        whole.into_iter().chain(Stat::ALL.map(Self::Stat))
    }
}

impl InventoryScreen {
    pub const COLUMNS: usize = 10;

    /// Opens on the shop if there is one, and otherwise on the pack.
    pub fn new(run: &Run) -> Self {
        let tab = if run.is_at_a_shop() { InventoryTab::Shop } else { InventoryTab::Pack };
        Self { tab, taker: None, refusal: None, lifted: None, row: 1, column: 0 }
    }

    pub fn on_charms(run: &Run) -> Self {
        Self { tab: InventoryTab::Charms, ..Self::new(run) }
    }

    pub fn tabs(run: &Run) -> impl Iterator<Item = InventoryTab> + Clone + use<> {
        let shop = run.is_at_a_shop().then_some(InventoryTab::Shop);
        let charms = has_charms(run.session.party()).then_some(InventoryTab::Charms);
        shop.into_iter().chain([InventoryTab::Pack]).chain(charms).chain(Body::ALL.map(InventoryTab::Sheet))
    }

    pub fn cell(&self, run: &Run) -> InventoryCell {
        let rows = self.rows(run);
        let row = &rows[self.row.min(rows.len() - 1)];
        row[self.column.min(row.len() - 1)]
    }

    /// Returns the cells row by row. The tabs are the first row, and no row is empty.
    pub fn rows(&self, run: &Run) -> Vec<Vec<InventoryCell>> {
        let party = run.session.party();
        let carried: Vec<_> = party.pack.items().map(InventoryCell::Carried).collect();
        let grids = match self.tab {
            InventoryTab::Pack => [
                carried,
                Body::ALL
                    .into_iter()
                    .flat_map(|body| [0, 1].map(|slot| InventoryCell::Slot(body, slot)))
                    .collect(),
            ],
            InventoryTab::Shop => {
                [party.wares(run.shop_seed()).map(InventoryCell::ForSale).collect(), carried]
            }
            InventoryTab::Charms => {
                return [vec![InventoryCell::Tab]].into_iter().chain(charms::rows(party)).collect();
            }
            InventoryTab::Sheet(_) => {
                let row = |row| {
                    CharacterSheetLine::all()
                        .skip(row)
                        .step_by(CharacterSheetLine::ROWS)
                        .map(InventoryCell::Entry)
                        .collect()
                };
                return [vec![InventoryCell::Tab]]
                    .into_iter()
                    .chain((0..CharacterSheetLine::ROWS).map(row))
                    .collect();
            }
        };
        let rows = grids.iter().flat_map(|grid| grid.chunks(Self::COLUMNS).map(<[_]>::to_vec));
        [vec![InventoryCell::Tab]].into_iter().chain(rows).collect()
    }

    fn go(&mut self, direction: Direction, cx: &mut Context) -> Next {
        let rows = self.rows(cx.run);
        let direction = direction.offset();
        let wrap = |place: usize, by: i32, count: usize| {
            (place.min(count - 1) + count).saturating_add_signed(by as isize) % count
        };
        match self.taker {
            Some(taker) => self.taker = Some(Body::ALL[wrap(taker as usize, direction.x, Body::ALL.len())]),
            None if direction.y != 0 => self.row = wrap(self.row, direction.y, rows.len()),
            None if self.row == 0 => return self.turn_tab(direction.x, cx),
            None => self.column = wrap(self.column, direction.x, rows[self.row.min(rows.len() - 1)].len()),
        }
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    fn turn_tab(&mut self, by: i32, cx: &mut Context) -> Next {
        self.open_tab(cycle(Self::tabs(cx.run), self.tab, by.into()), cx)
    }

    fn open_tab(&mut self, tab: InventoryTab, cx: &mut Context) -> Next {
        self.tab = tab;
        self.taker = None;
        self.lifted = None;
        self.row = self.row.min(1);
        self.column = 0;
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    /// Puts down what has been picked up, or else closes.
    fn go_back(&mut self) -> Next {
        Next::close_if(self.taker.take().is_none() && self.lifted.take().is_none())
    }

    fn report(&mut self, done: Result<(), Refusal>, cx: &mut Context) {
        self.refusal = done.err();
        if self.refusal.is_some() {
            cx.outbox.chime(MenuSound::Refused);
        }
    }

    fn confirm(&mut self, cell: InventoryCell, cx: &mut Context) -> Result<(), Refusal> {
        let chime = match (cell, self.taker) {
            (InventoryCell::Carried(item), Some(taker)) => return self.give(item, taker, cx),
            (InventoryCell::ForSale(item), _) => {
                cx.run.session.run(MenuCommand::Buy(item)).map(|()| MenuSound::Coin)
            }
            (InventoryCell::Carried(item), _) if self.tab == InventoryTab::Shop => {
                cx.run.session.run(MenuCommand::Sell(item)).map(|()| MenuSound::Coin)
            }
            (InventoryCell::Carried(item), _) => {
                let party = cx.run.session.party();
                let item = cx.run.session.content.item(item);
                let taker = party.hungriest().filter(|_| item.portion().is_some()).unwrap_or(Body::Hell);
                self.taker = (item.is_trinket() || !item.actions().is_empty()).then_some(taker);
                self.taker.map(|_| MenuSound::Cursor).ok_or(Refusal::NoUse)
            }
            (InventoryCell::Slot(body, slot), _) => {
                cx.run.session.run(MenuCommand::TakeOff(body, slot == 1)).map(|()| MenuSound::Cursor)
            }
            (InventoryCell::Charm(slot), _) => self.move_charm(slot, cx),
            (InventoryCell::Tab | InventoryCell::Entry(_) | InventoryCell::Duet(_), _) => {
                self.row = self.row.max(1);
                Ok(MenuSound::Cursor)
            }
        };
        chime.map(|chime| cx.outbox.chime(chime))
    }

    fn give(&mut self, item: ItemId, body: Body, cx: &mut Context) -> Result<(), Refusal> {
        cx.run.session.run(MenuCommand::Give(item, body))?;
        self.taker = None;
        // What has been scouted is shown while the cursor is on the tabs.
        if cx.run.session.content.item(item).actions().contains(&ItemAction::Scout) {
            self.row = 0;
        }
        Ok(())
    }
}

impl Screen for InventoryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        self.refusal = None;
        let cell = self.cell(cx.run);
        let done = match (
            cx.input.action(button, InputContext::Menu),
            cx.input.action(button, InputContext::Shared),
            cell,
        ) {
            (Some(Action::Back), ..) => return self.go_back(),
            (Some(Action::Go(direction)), ..) => return self.go(direction, cx),
            (Some(Action::Confirm), ..) => self.confirm(cell, cx),
            (_, Some(Action::Pack | Action::Pause), _) => return Next::CloseAll,
            (_, Some(Action::Page), _) => return self.turn_tab(1, cx),
            (_, Some(Action::Body(body)), InventoryCell::Carried(item)) => self.give(item, body, cx),
            (_, Some(Action::Body(body)), InventoryCell::Charm(slot)) => self.hand_charm(slot, body, cx),
            (Some(action), ..) => {
                cx.run_shortcut(Some(action));
                Ok(())
            }
            _ => Ok(()),
        };
        self.report(done, cx);
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.follow_mouse(gesture, cx)
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "pack", ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}
