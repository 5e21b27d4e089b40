//! Moving lines, circles, polygons and panels, sorted by y in one batch.

use hecatia_contest::{self as contest, Look, Mover};
use hecatia_engine::draw::{Atlas, Batch, Color, Filter, Image, NineSlice, Order, Rect};
use hecatia_engine::{UVec2, Vec2, vec2};

use super::Scene;
use super::sprites::{FURTHEST, color};
use crate::Error;

const ARROW: [Vec2; 4] = [vec2(0.0, 0.0), vec2(18.0, 8.0), vec2(0.0, 16.0), vec2(6.0, 8.0)];

pub struct Shapes {
    batch: Batch,
    panel: NineSlice,
    shapes: Vec<(Mover, Look)>,
}

impl Shapes {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let frame = Image::from_fn(UVec2::splat(5), |at| {
            Color::WHITE.faded(if at == UVec2::splat(2) { 0.3 } else { 1.0 })
        });
        let panel = NineSlice::new(atlas, &frame, UVec2::splat(2), UVec2::splat(2), Filter::Sharp)?;
        Ok(Self { batch: Batch::new(Order::ByY), panel, shapes: Vec::new() })
    }
}

impl Scene for Shapes {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.shapes = contest::sprites(count).collect();
        Ok(())
    }

    fn advance(&mut self) {
        let batch = &mut self.batch;
        batch.clear();
        for (mover, look) in &mut self.shapes {
            mover.step(FURTHEST);
            let (at, color) = (Vec2::from(mover.position), color(look.tint));
            match look.frame % 8 {
                0 | 1 => batch.line(at, at + Vec2::from_angle(look.frame.into()) * 24.0, 2.0, color),
                2 | 3 => batch.circle(at, 7.0, color),
                4 => batch.ring(at, 9.0, 2.0, color),
                5 | 6 => batch.polygon(&ARROW.map(|corner| at + corner), color),
                _ => self.panel.tint(color).draw(batch, Rect::new(at, vec2(24.0, 14.0))),
            }
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.batch);
    }
}
