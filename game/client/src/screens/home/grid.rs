//! A cursor over a grid of cells with a Back button under it, for keys, a pad, a mat and the mouse.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Direction;

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::menu::KeyRepeat;
use crate::screens::{Context, Next};
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;

pub const MARGIN: f32 = 8.0;
/// The top of what lies under the heading, and of the Back button's row.
pub const TOP: f32 = 26.0;
pub const FOOT: f32 = 223.0;

#[derive(Debug)]
pub struct Grid {
    /// The cell that is shown in full. It stays while the cursor is on Back.
    pub cell: usize,
    is_on_back: bool,
    count: usize,
    columns: usize,
    /// The rows of one page.
    rows: usize,
    repeat: KeyRepeat,
}

impl Grid {
    pub fn new(count: usize, columns: usize, rows: usize) -> Self {
        Self { cell: 0, is_on_back: count == 0, count, columns, rows, repeat: KeyRepeat::default() }
    }

    /// Handles a press. `choose` is called with the cell that is confirmed.
    pub fn press(
        &mut self,
        button: Button,
        cx: &mut Context,
        choose: impl FnOnce(usize, &mut Context),
    ) -> Next {
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        match cx.input.action(button, InputContext::Menu) {
            Some(Action::Go(direction)) => {
                self.repeat.begin(button, direction, cx);
                self.go(direction, cx);
            }
            Some(Action::Confirm) if !self.is_on_back => choose(self.cell, cx),
            Some(Action::Confirm | Action::Back) => return Next::Close,
            None if cx.input.action(button, InputContext::Shared) == Some(Action::Pause) => {
                return Next::Close;
            }
            action => cx.run_shortcut(action),
        }
        Next::Stay
    }

    pub fn point(
        &mut self,
        gesture: Gesture,
        cx: &mut Context,
        choose: impl FnOnce(usize, &mut Context),
    ) -> Next {
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Hover(Target::BACK) => self.is_on_back = true,
            Gesture::Hover(Target::Item(cell)) if cell < self.count => self.move_to(cell, cx),
            Gesture::Click(Target::Item(cell)) if cell < self.count => choose(cell, cx),
            Gesture::Scroll(_, lines) if self.count > 0 => {
                let cell = self.cell.saturating_add_signed(lines as isize * self.columns as isize);
                self.move_to(cell.min(self.count - 1), cx);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Repeats an arrow that is held.
    pub fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(direction) = self.repeat.due(cx) {
            self.go(direction, cx);
        }
        Next::Stay
    }

    /// Yields each cell of the cursor's page, with its column and row.
    pub fn page(&self) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let (columns, size) = (self.columns, self.columns * self.rows);
        let first = self.cell / size * size;
        (first..self.count.min(first + size))
            .map(move |cell| (cell, vec2((cell % columns) as f32, (cell % size / columns) as f32)))
    }

    /// Draws the backdrop, the heading with `count` opposite it, and the Back button.
    pub fn draw_frame(&self, pen: &mut Pen, heading: &str, count: impl std::fmt::Display) {
        pen.shade(Vec2::ZERO, SCREEN, 1.0);
        pen.fit_scaled(heading, vec2(MARGIN, 6.0), 190.0, palette::GOLD, Align::Left, 2.0);
        pen.fit(count, vec2(SCREEN.x - MARGIN, 12.0), 190.0, palette::STONE, Align::Right);
        let label = pen.words().tr("Back");
        let (corner, size) = (vec2(MARGIN, FOOT), vec2(pen.width(label).ceil() + 16.0, 13.0));
        pen.hotspot(Target::BACK, corner, size);
        let (edge, color) =
            if self.is_on_back { (palette::GOLD, palette::GOLD) } else { (palette::SLATE, palette::MARBLE) };
        pen.cut_box(corner, size, edge, palette::DUSK);
        pen.write(label, corner + vec2(8.0, 3.0), color);
        let size = self.columns * self.rows;
        if self.count > size {
            let page = format!("{} / {}", self.cell / size + 1, self.count.div_ceil(size));
            pen.text(page, vec2(SCREEN.x / 2.0, FOOT + 3.0), palette::STONE, Align::Right);
        }
    }

    /// Draws the box of `cell`, with a white rim if the cursor is on it.
    pub fn draw_cell(&self, pen: &mut Pen, cell: usize, corner: Vec2, size: Vec2, [edge, face]: [Color; 2]) {
        pen.hotspot(Target::Item(cell), corner, size);
        if cell == self.cell {
            let rim = if self.is_on_back { palette::ASH } else { palette::MARBLE };
            pen.cut_box(corner - 1.0, size + 2.0, rim, rim);
        }
        pen.cut_box(corner, size, edge, face);
    }

    /// Left and right run through every cell. Up and down go round through Back.
    fn go(&mut self, direction: Direction, cx: &mut Context) {
        let Some(last) = self.count.checked_sub(1) else { return };
        let column = self.cell % self.columns;
        let last_row = last - last % self.columns;
        let cell = match direction {
            Direction::Left => Some(self.cell.checked_sub(1).unwrap_or(last)),
            Direction::Right => Some((self.cell + 1) % self.count),
            Direction::Up if self.is_on_back => Some(last_row + column),
            Direction::Down if self.is_on_back => Some(column),
            Direction::Up => self.cell.checked_sub(self.columns),
            Direction::Down => (self.cell < last_row).then_some(self.cell + self.columns),
        };
        match cell {
            Some(cell) => self.move_to(cell.min(last), cx),
            None => {
                self.is_on_back = true;
                cx.outbox.chime(MenuSound::Cursor);
            }
        }
    }

    fn move_to(&mut self, cell: usize, cx: &mut Context) {
        if self.is_on_back || cell != self.cell {
            cx.outbox.chime(MenuSound::Cursor);
        }
        self.cell = cell;
        self.is_on_back = false;
    }
}
