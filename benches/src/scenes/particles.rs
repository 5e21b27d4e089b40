use hecatia_contest as contest;
use hecatia_engine::draw::{Atlas, Batch, Color, Frame, Order, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};

use super::sprites::{add_flowers, color};
use super::{Scene, canvas};
use crate::Error;

const LIFE_IN_FRAMES: f32 = 120.0;
const GRAVITY: Vec2 = vec2(0.0, 1500.0);

/// Every field of every instance changes in every frame.
pub struct Fountain {
    batch: Batch,
    flowers: Strip,
    particles: Vec<Particle>,
}

struct Particle {
    /// Its starting speed, in pixels a lifetime.
    launch: Vec2,
    /// The share of its life that has passed.
    age: f32,
    frame: Frame,
    tint: Color,
}

impl Fountain {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        Ok(Self {
            batch: Batch::new(Order::AsPushed),
            flowers: add_flowers(atlas, Vec2::splat(8.0))?,
            particles: Vec::new(),
        })
    }
}

impl Scene for Fountain {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        let particles = contest::sprites(count).enumerate().map(|(index, (mover, look))| Particle {
            launch: Vec2::from(mover.position) - vec2(600.0, 2050.0),
            age: index as f32 / count as f32,
            frame: self.flowers.frame(look.frame.into()),
            tint: color(look.tint),
        });
        self.particles = particles.collect();
        Ok(())
    }

    fn advance(&mut self) {
        let spout = canvas().size.as_vec2() * vec2(0.5, 1.0);
        self.batch.clear();
        self.batch.extend(self.particles.iter_mut().map(|Particle { launch, age, frame, tint }| {
            *age += 1.0 / LIFE_IN_FRAMES - f32::from(*age > 1.0);
            Sprite::new(*frame, spout + (*launch + GRAVITY * *age) * *age)
                .rotation(launch.x * *age / 40.0)
                .scale(Vec2::splat(1.4 - *age))
                .flash(1.0 - *age * 5.0)
                .tint(tint.faded(2.0 - 2.0 * *age))
        }));
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
