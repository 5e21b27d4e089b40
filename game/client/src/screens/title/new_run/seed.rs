//! Enters a seed, by typing it or with four arrows.

use hecatia_engine::draw::{Align, TextStyle};
use hecatia_engine::input::{Button, key_name};
use hecatia_engine::vec2;

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::screens::panel::open_panel;
use crate::screens::{Context, Next, Screen};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::phrase;

const PITCH: f32 = 18.0;

#[derive(Debug)]
pub struct SeedEntryScreen {
    pub digits: [u8; Self::DIGITS],
    pub cursor: usize,
    /// The first digit that is typed clears the rest.
    has_typed: bool,
}

impl SeedEntryScreen {
    pub const DIGITS: usize = 10;

    pub fn new(seed: u64) -> Self {
        let digits =
            std::array::from_fn(|place| (seed / 10_u64.pow((Self::DIGITS - 1 - place) as u32) % 10) as u8);
        Self { digits, cursor: Self::DIGITS - 1, has_typed: false }
    }
}

impl Screen for SeedEntryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        let name = if let Button::Key(key) = button { key_name(key) } else { String::new() };
        let typed =
            ["Digit", "Numpad"].iter().find_map(|prefix| name.strip_prefix(prefix)?.parse::<u8>().ok());
        match (typed, cx.input.action(button, InputContext::Menu)) {
            (Some(digit), _) => {
                if !self.has_typed {
                    self.has_typed = true;
                    self.digits.fill(0);
                }
                self.digits.rotate_left(1);
                self.digits[Self::DIGITS - 1] = digit;
            }
            _ if name == "Backspace" => {
                self.digits.rotate_right(1);
                self.digits[0] = 0;
                self.has_typed = true;
            }
            _ if cx.input.is_askew(button, InputContext::Menu) => return Next::Stay,
            (_, Some(Action::Go(direction))) => {
                self.cursor =
                    (self.cursor as i32 + direction.offset().x).rem_euclid(Self::DIGITS as i32) as usize;
                self.digits[self.cursor] =
                    (i32::from(self.digits[self.cursor]) - direction.offset().y).rem_euclid(10) as u8;
            }
            (_, Some(Action::Confirm)) => {
                cx.profile.next_world.seed =
                    self.digits.iter().fold(0, |seed, &digit| seed * 10 + u64::from(digit));
                return Next::Close;
            }
            (_, action) => return Next::close_if(action == Some(Action::Back)),
        }
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let top = open_panel(pen, words.tr("Seed"), 78.0);
        let first = self.digits.iter().position(|&digit| digit > 0).unwrap_or(SeedEntryScreen::DIGITS - 1);
        for (place, digit) in self.digits.iter().enumerate() {
            let at = vec2(
                MIDDLE + (place as f32 + 0.5 - SeedEntryScreen::DIGITS as f32 / 2.0) * PITCH,
                top + 13.0,
            );
            let color = if place < first { palette::SLATE } else { palette::MARBLE };
            let style = TextStyle::new(if place == self.cursor { palette::GOLD } else { color })
                .align(Align::Centre)
                .scale(2.0);
            pen.context.art.font.draw(pen.batch, digit, at, style);
            if place == self.cursor {
                for (arrow, y) in [("↑", -11.0), ("↓", 18.0)] {
                    pen.text(arrow, at + vec2(0.0, y), palette::STONE, Align::Centre);
                }
            }
        }
        let keep = pen.key(Action::Confirm);
        let back = pen.key(Action::Back);
        pen.line(words.tr("Type it, or set each digit with the arrows."), top + 46.0, palette::STONE, 1.0);
        pen.line(
            phrase!(words, "{keep}: keep it   ·   {back}: back", keep, back),
            top + 60.0,
            palette::ASH,
            1.0,
        );
    }
}
