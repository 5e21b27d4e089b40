//! Entering a seed, by typing it or with four arrows.

use hecatia_engine::input::{Button, key_name};

use super::dialog::Next;
use super::{Chime, Game};
use crate::controls::{Action, Context};

#[derive(Debug)]
pub struct SeedEntry {
    pub digits: [u8; Self::DIGITS],
    pub cursor: usize,
    /// The first digit that is typed clears the rest.
    has_typed: bool,
}

impl SeedEntry {
    pub const DIGITS: usize = 10;

    pub fn new(seed: u64) -> Self {
        let digits =
            std::array::from_fn(|place| (seed / 10_u64.pow((Self::DIGITS - 1 - place) as u32) % 10) as u8);
        Self { digits, cursor: Self::DIGITS - 1, has_typed: false }
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        let name = if let Button::Key(key) = button { key_name(key) } else { String::new() };
        let typed =
            ["Digit", "Numpad"].iter().find_map(|prefix| name.strip_prefix(prefix)?.parse::<u8>().ok());
        match (typed, game.action(button, Context::Menu)) {
            (Some(digit), _) => {
                if !std::mem::replace(&mut self.has_typed, true) {
                    self.digits.fill(0);
                }
                self.digits.rotate_left(1);
                self.digits[Self::DIGITS - 1] = digit;
            }
            _ if name == "Backspace" => {
                self.digits.rotate_right(1);
                (self.digits[0], self.has_typed) = (0, true);
            }
            _ if game.is_askew(button, Context::Menu) => return Next::Stay,
            (_, Some(Action::Go(way))) => {
                self.cursor = (self.cursor as i32 + way.offset().x).rem_euclid(Self::DIGITS as i32) as usize;
                self.digits[self.cursor] =
                    (i32::from(self.digits[self.cursor]) - way.offset().y).rem_euclid(10) as u8;
            }
            (_, Some(Action::Confirm)) => {
                game.plans.params.seed =
                    self.digits.iter().fold(0, |seed, &digit| seed * 10 + u64::from(digit));
                return Next::Close;
            }
            (_, action) => return Next::close_if(action == Some(Action::Back)),
        }
        game.chimes.push(Chime::Cursor);
        Next::Stay
    }
}
