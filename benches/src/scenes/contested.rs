//! The contest's other scenes: large sprites, rotated ones and a large world.

use hecatia_contest::{self as contest, Look, Mover};
use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Camera, Order, Sprite, Strip};

use super::Scene;
use super::sprites::{color, flower_cut, flower_sheet};
use crate::Error;

pub struct Contested {
    scene: contest::Scene,
    batch: Batch,
    flowers: Strip,
    sprites: Vec<(Mover, Look)>,
    tick: u32,
}

impl Contested {
    pub fn new(atlas: &mut Atlas, scene: contest::Scene) -> Result<Self, Error> {
        let side = scene.frame_side();
        let mut cut = flower_cut(side);
        if scene == contest::Scene::Rotated {
            cut = cut.anchor(Vec2::splat(side as f32 / 2.0)).smooth();
        }
        let flowers = atlas.add_strip(&flower_sheet(side), cut)?;
        Ok(Self { scene, batch: Batch::new(Order::ByY), flowers, sprites: Vec::new(), tick: 0 })
    }
}

impl Scene for Contested {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.sprites = self.scene.sprites(count).collect();
        self.tick = 0;
        Ok(())
    }

    fn advance(&mut self) {
        self.tick += 1;
        let furthest = self.scene.furthest();
        self.batch.clear();
        self.batch.set_camera(Camera::at(self.scene.camera(self.tick).into()));
        for (mover, look) in &mut self.sprites {
            mover.step(furthest);
            let mut sprite = Sprite::new(self.flowers.frame(look.frame.into()), mover.position.into())
                .tint(color(look.tint));
            if self.scene == contest::Scene::Rotated {
                let pose = look.pose(self.tick);
                sprite = sprite.rotation(pose.radians).scale(Vec2::splat(pose.scale));
            }
            self.batch.push(sprite);
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
