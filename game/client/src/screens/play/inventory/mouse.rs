//! What the mouse does in the pack, the sheets and the shop.

use hecatia_sim::party::CharmSlot;
use hecatia_sim::units::Direction;

use super::{InventoryCell, InventoryScreen};
use crate::input::Action;
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::{Context, Next};

impl InventoryScreen {
    pub(super) fn follow_mouse(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        let current = self.cell(cx.run);
        match (gesture, self.taker) {
            (Gesture::Back, _) => return self.go_back(),
            // An item that has been picked up stays in hand while the pointer crosses the others.
            (Gesture::Hover(Target::Action(Action::Body(body))), Some(_)) => self.taker = Some(body),
            (Gesture::Hover(Target::Cell(cell)), None) => _ = self.move_to(cell, cx),
            (Gesture::Hover(Target::Tab(tab)), None) if tab == self.tab => {
                _ = self.move_to(InventoryCell::Tab, cx)
            }
            (Gesture::Click(Target::Tab(tab)), _) => return self.open_tab(tab, cx),
            (Gesture::Click(Target::Action(Action::Body(_))), Some(_)) => {
                let done = self.confirm(current, cx);
                self.report(done, cx);
            }
            (Gesture::Click(Target::Cell(cell)), taker) => {
                self.taker = None;
                let is_put_down = taker.is_some() && cell == current;
                if !is_put_down && self.move_to(cell, cx) {
                    let done = self.confirm(cell, cx);
                    self.report(done, cx);
                }
            }
            (Gesture::Click(Target::Background), _) => self.taker = None,
            (Gesture::Scroll(target, lines), taker) => {
                let is_on_spares = matches!(target, Target::Cell(InventoryCell::Charm(CharmSlot::Spare(_))));
                return match lines {
                    _ if taker.is_none() && !is_on_spares => self.turn_tab(lines.signum() as i32, cx),
                    ..0 => self.go(Direction::Left, cx),
                    _ => self.go(Direction::Right, cx),
                };
            }
            _ => {}
        }
        Next::Stay
    }

    /// Puts the cursor on `cell`, and returns false if that has gone since it was drawn.
    fn move_to(&mut self, cell: InventoryCell, cx: &mut Context) -> bool {
        let find = |(row, cells): (usize, &Vec<_>)| Some((row, cells.iter().position(|&it| it == cell)?));
        let Some(place) = self.rows(cx.run).iter().enumerate().find_map(find) else { return false };
        if self.cell(cx.run) != cell {
            self.refusal = None;
            cx.outbox.chime(MenuSound::Cursor);
        }
        (self.row, self.column) = place;
        true
    }
}
