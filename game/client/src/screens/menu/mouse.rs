//! What the mouse does in a menu.

use std::ops::Range;

use super::{Menu, MenuLayout, Page, RowValue};
use crate::pointer::{Gesture, Target};
use crate::screens::{Context, Next};

impl<P: Page> Menu<P> {
    pub(super) fn follow_mouse(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        let mut rows = self.page.rows(&cx.state());
        let count = rows.len();
        let info = self.page.info();
        let shown = rows_in_view(cx);
        let hidden = count.saturating_sub(shown.len());
        match gesture {
            Gesture::Hover(target) => {
                if let Some(index) = target.item().filter(|&index| index < count) {
                    // A list that followed the cursor would run away from the pointer.
                    self.first.get_or_insert(shown.start);
                    self.cursor = index;
                }
            }
            _ if self.ignores_input(cx) => {}
            Gesture::Back => return Next::close_if(!info.must_be_answered && !info.is_root),
            // A near miss of a slider must not move it.
            Gesture::Click(Target::Item(index))
                if rows.get(index).is_some_and(|row| !matches!(row.value, Some(RowValue::Slider(..)))) =>
            {
                return rows.swap_remove(index).choose(cx);
            }
            Gesture::Click(Target::Step(index, by)) if index < count => {
                return rows.swap_remove(index).adjust(by, cx);
            }
            Gesture::Hold(Target::Step(index, by)) if rows.get(index).is_some_and(|row| row.repeats) => {
                return rows.swap_remove(index).adjust(by, cx);
            }
            Gesture::Slide(Target::Slider(index), position) if index < count => {
                return rows.swap_remove(index).slide(position, cx);
            }
            Gesture::Slide(Target::ScrollBar, position) => {
                let first = (position * count as f32 - shown.len() as f32 / 2.0).round() as usize;
                self.scroll_to(first.min(hidden), shown.len());
            }
            Gesture::Scroll(_, lines) if hidden > 0 => {
                let first = self.first.unwrap_or(shown.start).saturating_add_signed(lines as isize);
                self.scroll_to(first.min(hidden), shown.len());
            }
            Gesture::Scroll(Target::Slider(index) | Target::Step(index, _), lines) if index < count => {
                return rows.swap_remove(index).adjust(-lines.signum(), cx);
            }
            Gesture::Scroll(_, lines) => {
                let lines = if self.page.layout() == MenuLayout::Across { lines.signum() } else { lines };
                self.cursor = self.cursor.saturating_add_signed(lines as isize).min(count.saturating_sub(1));
            }
            _ => {}
        }
        Next::Stay
    }

    /// The cursor stays in view, so that Confirm never chooses what cannot be seen.
    fn scroll_to(&mut self, first: usize, shown: usize) {
        self.first = Some(first);
        self.cursor = self.cursor.clamp(first, first + shown.saturating_sub(1));
    }
}

fn rows_in_view(cx: &Context) -> Range<usize> {
    let hotspots = cx.input.pointer.hotspots();
    let rows = || hotspots.iter().filter_map(|spot| spot.target.item());
    rows().min().unwrap_or(0)..rows().max().map_or(0, |last| last + 1)
}
