use hecatia_contest::{self as contest, Look, Mover};
use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Camera, Order, Sprite, Strip};

use super::Scene;
use super::sprites::{FURTHEST, add_flowers, color};
use crate::Error;

const SPRITES_A_BATCH: usize = 20;
/// The size of a swarm, as a share of the screen's.
const SPREAD: f32 = 0.06;

/// Small swarms, each a batch with a camera of its own, as a game with a batch for every actor or panel has.
pub struct Swarms {
    flowers: Strip,
    sprites: Vec<(Mover, Look)>,
    batches: Vec<Batch>,
}

impl Swarms {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        Ok(Self { flowers: add_flowers(atlas, Vec2::ZERO)?, sprites: Vec::new(), batches: Vec::new() })
    }
}

impl Scene for Swarms {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.sprites = contest::sprites(count).collect();
        self.batches.resize_with(count.div_ceil(SPRITES_A_BATCH), || Batch::new(Order::ByY));
        Ok(())
    }

    fn advance(&mut self) {
        for (batch, swarm) in self.batches.iter_mut().zip(self.sprites.chunks_mut(SPRITES_A_BATCH)) {
            batch.clear();
            batch.set_camera(Camera::at(Vec2::from(swarm[0].0.position) * (SPREAD - 1.0)));
            for (mover, look) in swarm {
                mover.step(FURTHEST);
                let frame = self.flowers.frame(look.frame.into());
                batch.push(Sprite::new(frame, Vec2::from(mover.position) * SPREAD).tint(color(look.tint)));
            }
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        for batch in &self.batches {
            lend(batch);
        }
    }
}
