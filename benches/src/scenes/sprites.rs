//! The contest's sprites, moving and still.

use hecatia_contest::{self as contest, FRAME_SIDE, Look, Mover, SHEET_COLUMNS};
use hecatia_engine::draw::{Atlas, Batch, Camera, Color, Cut, Frame, Image, Order, Sprite, Strip};
use hecatia_engine::rayon::prelude::*;
use hecatia_engine::{UVec2, Vec2};

use super::Scene;
use crate::Error;

pub const FURTHEST: [f32; 2] = contest::Scene::Sprites.furthest();

pub fn add_flowers(atlas: &mut Atlas, anchor: Vec2) -> Result<Strip, Error> {
    Ok(atlas.add_strip(&flower_sheet(FRAME_SIDE), flower_cut(FRAME_SIDE).anchor(anchor))?)
}

pub fn flower_sheet(frame_side: u32) -> Image {
    let bytes = contest::flowers(frame_side);
    let side = frame_side * SHEET_COLUMNS;
    Image::from_fn(UVec2::splat(side), |at| color(bytes.as_chunks().0[(at.y * side + at.x) as usize]))
}

pub fn flower_cut(frame_side: u32) -> Cut {
    Cut::new(UVec2::splat(frame_side), SHEET_COLUMNS.pow(2))
}

pub fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color::rgba(r, g, b, a)
}

pub struct Moving {
    pub batch: Batch,
    order: Order,
    flowers: Strip,
    movers: Vec<Mover>,
    looks: Vec<(Frame, Color)>,
    is_parallel: bool,
}

impl Moving {
    pub fn new(atlas: &mut Atlas, order: Order) -> Result<Self, Error> {
        Self::anchored(atlas, order, Vec2::ZERO)
    }

    pub fn anchored(atlas: &mut Atlas, order: Order, anchor: Vec2) -> Result<Self, Error> {
        Ok(Self {
            batch: Batch::new(order),
            order,
            flowers: add_flowers(atlas, anchor)?,
            movers: Vec::new(),
            looks: Vec::new(),
            is_parallel: false,
        })
    }
}

impl Scene for Moving {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        let dress = |Look { frame, tint }| (self.flowers.frame(frame.into()), color(tint));
        (self.movers, self.looks) = contest::sprites(count).map(|(mover, look)| (mover, dress(look))).unzip();
        self.batch = Batch::with_capacity(self.order, count);
        Ok(())
    }

    fn advance(&mut self) {
        self.batch.clear();
        let step = |(mover, &(frame, tint)): (&mut Mover, &(Frame, Color))| {
            mover.step(FURTHEST);
            Sprite::new(frame, mover.position.into()).tint(tint)
        };
        if self.is_parallel {
            self.batch.par_extend(self.movers.par_iter_mut().zip(&self.looks).map(step));
        } else {
            self.batch.extend(self.movers.iter_mut().zip(&self.looks).map(step));
        }
    }

    fn fill_in_parallel(&mut self) {
        self.is_parallel = true;
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}

pub struct Still {
    placed: Moving,
    angle: f32,
}

impl Still {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        Ok(Self { placed: Moving::new(atlas, Order::ByY)?, angle: 0.0 })
    }
}

impl Scene for Still {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.placed.populate(count)?;
        self.placed.advance();
        Ok(())
    }

    fn advance(&mut self) {
        self.angle += 0.03;
        self.placed.batch.set_camera(Camera::at(Vec2::from_angle(self.angle) * 12.0));
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        self.placed.batches(lend);
    }
}
