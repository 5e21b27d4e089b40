use hecatia_contest::{self as contest, Mover};
use hecatia_engine::draw::{Atlas, Batch, Color, Frame, Image, Order, Sprite};
use hecatia_engine::{UVec2, Vec2};

use super::Scene;
use super::sprites::{FURTHEST, color, flower_cut, flower_sheet};
use crate::Error;

/// With their backdrops, these take 48 million texels, which is several of the largest pages.
const SETS: usize = 24;
const BACKDROP_SIDE: u32 = 1024;
const FRAME_SIDES: [u32; 2] = [24, 120];

/// A large game's art. Neighbours in the sort come from all over the atlas.
pub struct ManyPages {
    batch: Batch,
    small: Vec<Frame>,
    large: Vec<Frame>,
    sprites: Vec<(Mover, Frame, Color)>,
}

impl ManyPages {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let sheets = FRAME_SIDES.map(flower_sheet);
        let mut frames = [Vec::new(), Vec::new()];
        for set in 0..SETS {
            // Each set has its own colours, so that no two frames are the same.
            let hue = Color::hex(0x808080 | (set as u32).wrapping_mul(0x9e37_79b1));
            atlas.add(&Image::from_fn(UVec2::splat(BACKDROP_SIDE), |_| hue), Vec2::ZERO)?;
            for ((sheet, side), frames) in sheets.iter().zip(FRAME_SIDES).zip(&mut frames) {
                let dyed = Image::from_fn(sheet.size(), |at| {
                    let pixel = sheet.pixel(at);
                    Color { a: pixel.a, ..pixel.mix(hue, 0.3) }
                });
                let strip = atlas.add_strip(&dyed, flower_cut(side))?;
                frames.extend((0..strip.count()).map(|index| strip.frame(index)));
            }
        }
        let [small, large] = frames;
        Ok(Self { batch: Batch::new(Order::ByY), small, large, sprites: Vec::new() })
    }
}

impl Scene for ManyPages {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        let sprites = contest::sprites(count).enumerate().map(|(index, (mover, look))| {
            let frames = if index % 50 == 0 { &self.large } else { &self.small };
            (mover, frames[index * 67 % frames.len()], color(look.tint))
        });
        self.sprites = sprites.collect();
        Ok(())
    }

    fn advance(&mut self) {
        self.batch.clear();
        for (mover, frame, tint) in &mut self.sprites {
            mover.step(FURTHEST);
            self.batch.push(Sprite::new(*frame, mover.position.into()).tint(*tint));
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
