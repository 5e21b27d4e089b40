use hecatia_engine::draw::{Atlas, Batch, Color, Font, Order, TextStyle};
use hecatia_engine::vec2;

use super::Scene;
use crate::Error;

const INTER: &[u8] = include_bytes!("../../../engine/examples/assets/Inter.ttf");
/// With the six digits after it, and without its spaces, a line is 33 letters.
const WORDS: &str = "Three bodies, one beat, no rest:";
const LETTERS_A_LINE: usize = 33;
const COLUMNS: usize = 6;
const ROWS: usize = 64;
/// Each line's number changes once in this many frames, and the line must then be shaped again.
const FRAMES_A_NUMBER: usize = 10;

pub struct Page {
    batch: Batch,
    font: Font,
    lines: usize,
    frame: usize,
}

impl Page {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        Ok(Self {
            batch: Batch::new(Order::AsPushed),
            font: Font::from_bytes(atlas, INTER, 10.0)?,
            lines: 0,
            frame: 0,
        })
    }
}

impl Scene for Page {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.lines = count.div_ceil(LETTERS_A_LINE);
        Ok(())
    }

    fn advance(&mut self) {
        self.frame += 1;
        self.batch.clear();
        for line in 0..self.lines {
            let at = vec2((line % COLUMNS) as f32 * 200.0, (line / COLUMNS % ROWS) as f32 * 11.0) + 6.0;
            let style = TextStyle::new(Color::hex(0x808080 | (line as u32).wrapping_mul(0x9e37_79b1)));
            let number = (line * 7919 + (self.frame + line) / FRAMES_A_NUMBER) % 1_000_000;
            self.font.draw(&mut self.batch, format_args!("{WORDS} {number:06}"), at, style);
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
