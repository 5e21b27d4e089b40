use std::f32::consts::TAU;

use hecatia_engine::draw::{Atlas, Batch, Blend, Color, Effect, Frame, Image, Order, Sprite};
use hecatia_engine::{Vec2, uvec2, vec2};

use super::{Scene, canvas};
use crate::Error;

const LIFE_IN_FRAMES: f32 = 300.0;
/// How far a bullet flies, in pixels. The last of it is off the screen.
const RANGE: f32 = 620.0;
const BULLETS_A_RING: usize = 50;
/// Each emitter's place, as a share of the screen, and its colour.
const EMITTERS: [(Vec2, u32); 3] =
    [(vec2(0.25, 0.35), 0xb8233a), (vec2(0.5, 0.6), 0x2c66c9), (vec2(0.75, 0.35), 0xb07c2a)];

/// Curling rings of bullets that face along their paths, add their light, and glow.
pub struct Barrage {
    batch: Batch,
    bullet: Frame,
    count: usize,
    frame: u32,
}

impl Barrage {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let centre = vec2(8.0, 4.0);
        let grain = Image::from_fn(uvec2(16, 8), |at| {
            Color::WHITE.faded(2.0 - 2.0 * ((at.as_vec2() + 0.5 - centre) / centre).length())
        });
        let mut batch = Batch::new(Order::AsPushed);
        batch.set_blend(Blend::Add);
        batch.set_effects([Effect::bloom(0.5, 1.0)]);
        Ok(Self { batch, bullet: atlas.add_smooth(&grain, centre)?, count: 0, frame: 0 })
    }
}

impl Scene for Barrage {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.count = count;
        Ok(())
    }

    fn advance(&mut self) {
        self.frame += 1;
        self.batch.clear();
        let rings = self.count.div_ceil(BULLETS_A_RING) as f32;
        for index in 0..self.count {
            let ring = index / BULLETS_A_RING;
            let (place, color) = EMITTERS[ring % EMITTERS.len()];
            let age = (ring as f32 / rings + self.frame as f32 / LIFE_IN_FRAMES).fract();
            let angle =
                (index % BULLETS_A_RING) as f32 / BULLETS_A_RING as f32 * TAU + ring as f32 * 0.013 + age;
            let position = canvas().size.as_vec2() * place + Vec2::from_angle(angle) * age * RANGE;
            self.batch.push(
                Sprite::new(self.bullet, position).rotation(angle + age.atan()).tint(Color::hex(color)),
            );
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
