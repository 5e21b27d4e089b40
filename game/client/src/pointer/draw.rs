//! Notes hotspots as a screen draws, and draws the buttons that stand in for hints while the mouse is in use.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};

use super::{Hotspot, Target};
use crate::input::{Action, ButtonLabel};
use crate::views::palette;
use crate::views::pen::Pen;

const BUTTON_HEIGHT: f32 = 13.0;
const PADDING: f32 = 6.0;
const GAP: f32 = 3.0;
/// The part of an arrow that can be clicked is much larger than its glyph.
const ARROW: Vec2 = vec2(14.0, 12.0);

impl<'a> Pen<'a> {
    /// Notes that `target` is here, over all that was noted before. Returns whether the pointer is on it.
    pub fn hotspot(&mut self, target: Target, corner: Vec2, size: Vec2) -> bool {
        let camera = self.batch.camera();
        let [min, max] = [corner, corner + size].map(|point| (point - camera.position) * camera.zoom);
        let pointer = &self.context.game.input.pointer;
        pointer.hotspots.borrow_mut().push(Hotspot { target, min, max });
        pointer.is_on(target)
    }

    pub fn has_mouse(&self) -> bool {
        self.context.game.input.pointer.is_in_use
    }

    /// Returns how a hint names what chooses: a click, or the key for Confirm.
    pub fn confirm_label(&self) -> ButtonLabel<'a> {
        if self.has_mouse() {
            ButtonLabel::Printed(self.words().tr("Click"))
        } else {
            self.key(Action::Confirm)
        }
    }

    /// Draws an arrow that can be clicked. `top` is the middle of its top edge.
    pub fn arrow(&mut self, sign: &str, target: Target, top: Vec2, color: Color) {
        let is_hovered = self.hotspot(target, top - vec2(ARROW.x / 2.0, 2.0), ARROW);
        if is_hovered {
            self.fill(top - vec2(5.0, 2.0), vec2(10.0, 11.0), palette::ASH);
        }
        self.text(sign, top, if is_hovered { palette::GOLD } else { color }, Align::Centre);
    }

    /// Draws a line that names `keys`, or `buttons` in its place while the mouse is in use.
    pub fn hints(
        &mut self,
        keys: impl Display,
        at: Vec2,
        color: Color,
        align: Align,
        buttons: &[(&str, Target)],
    ) {
        if self.has_mouse() { self.buttons(buttons, at, align) } else { self.text(keys, at, color, align) }
    }

    /// Draws buttons side by side, with their labels where a line of text at `at` would be.
    pub fn buttons(&mut self, buttons: &[(&str, Target)], at: Vec2, align: Align) {
        let width_of = |pen: &Self, label| pen.width(label).ceil() + 2.0 * PADDING;
        let total = buttons.iter().map(|button| width_of(self, button.0) + GAP).sum::<f32>() - GAP;
        let before = match align {
            Align::Left => 0.0,
            Align::Right => total,
            _ => (total / 2.0).round(),
        };
        let mut corner = at - vec2(before, 3.0);
        for &(label, target) in buttons {
            let size = vec2(width_of(self, label), BUTTON_HEIGHT);
            let (edge, face, color) = match self.hotspot(target, corner - 1.0, size + 2.0) {
                true => (palette::GOLD, palette::SLATE, palette::GOLD),
                false => (palette::SLATE, palette::DUSK, palette::MARBLE),
            };
            self.cut_box(corner, size, edge, face);
            self.write(label, corner + vec2(PADDING, 3.0), color);
            corner.x += size.x + GAP;
        }
    }

    /// Draws a box with its corners cut off.
    pub fn cut_box(&mut self, corner: Vec2, size: Vec2, edge: Color, face: Color) {
        self.fill(corner + Vec2::X, size - 2.0 * Vec2::X, edge);
        self.fill(corner + Vec2::Y, size - 2.0 * Vec2::Y, edge);
        self.fill(corner + 1.0, size - 2.0, face);
    }
}
