//! Paints the arrows and rings of a hallway's cues, at the canvas's own resolution.

use hecatia_engine::draw::{Atlas, Color, Frame, Image};
use hecatia_engine::{UVec2, Vec2};

use crate::Error;

/// The side of each picture, in pixels.
const BADGE: f32 = 64.0;

pub struct CueArt {
    /// An arrow up at three sizes: its ink edge, its face, and the hollow in a duck's.
    pub arrow: [Frame; 3],
    pub ring: Frame,
    pub disc: Frame,
}

impl CueArt {
    pub fn paint(atlas: &mut Atlas) -> Result<Self, Error> {
        let mut shape = |distance: &dyn Fn(Vec2) -> f32| {
            let cover = |at: UVec2| Color::WHITE.faded(0.5 - distance(at.as_vec2() + 0.5 - BADGE / 2.0));
            atlas.add(&Image::from_fn(UVec2::splat(BADGE as u32), cover), Vec2::splat(BADGE / 2.0))
        };
        let arrow = |at: Vec2| {
            let head = ((at.x.abs() - at.y - 27.0) * 0.707).max(at.y - 2.0);
            head.min((at.x.abs() - 15.0).max((at.y - 6.0).abs() - 13.0))
        };
        Ok(Self {
            arrow: [shape(&|at| arrow(at) - 2.5)?, shape(&arrow)?, shape(&|at| arrow(at) + 3.5)?],
            ring: shape(&|at| (at.length() - 20.0).abs() - 1.8)?,
            disc: shape(&|at| at.length() - 20.0)?,
        })
    }
}
