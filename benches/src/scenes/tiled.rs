//! A large Tiled world, of which a screen is seen, with Aseprite actors all over it.

use std::time::Duration;

use hecatia_engine::draw::{Animation, Aseprite, Atlas, Batch, Camera, Order, Sprite, TiledMap};
use hecatia_engine::{Vec2, vec2};

use super::{Scene, canvas};
use crate::Error;

macro_rules! asset {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../../../engine/examples/assets/", $name)).as_slice())
    };
}

/// The world is this many of the examples' arenas a side.
const ARENAS: usize = 16;
const FRAME_TIME: Duration = Duration::from_micros(16_667);
const PIXELS_A_FRAME: f32 = 4.0;
/// How far an actor's picture can reach from its feet.
const ACTOR_REACH: f32 = 32.0;

pub struct TiledWorld {
    map: TiledMap,
    animations: Vec<Animation>,
    /// Where each actor stands, and which animation it plays.
    actors: Vec<(Vec2, usize)>,
    ground: Batch,
    standing: Batch,
    frame: u32,
}

impl TiledWorld {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let world = repeated(&String::from_utf8_lossy(asset!("arena.tmx").1));
        let files = [
            ("world.tmx", world.as_bytes()),
            asset!("ground.tsx"),
            asset!("ground.png"),
            asset!("walls.tsx"),
            asset!("walls.png"),
            asset!("props.tsx"),
            asset!("props.png"),
        ];
        let mut animations = Vec::new();
        for (_, bytes) in [asset!("hero.aseprite"), asset!("foe.aseprite")] {
            let sprite = Aseprite::from_bytes(atlas, bytes, vec2(16.0, 29.0))?;
            animations.extend([sprite.tag("idle")?.clone(), sprite.tag("walk")?.clone()]);
        }
        Ok(Self {
            map: TiledMap::from_files(atlas, "world.tmx", &files)?,
            animations,
            actors: Vec::new(),
            ground: Batch::new(Order::AsPushed),
            standing: Batch::new(Order::ByY),
            frame: 0,
        })
    }
}

/// Returns the arena's file with each layer's cells repeated both ways.
fn repeated(arena: &str) -> String {
    let size = |copies: usize| format!(r#"width="{}" height="{}""#, 40 * copies, 23 * copies);
    let arena = arena.replace(&size(1), &size(ARENAS));
    let mut world = String::new();
    let mut rows = String::new();
    for line in arena.lines() {
        if line.starts_with(|letter: char| letter.is_ascii_digit()) {
            rows += &format!("{},", line.trim_end_matches(',')).repeat(ARENAS);
        } else {
            world += std::mem::take(&mut rows).repeat(ARENAS).trim_end_matches(',');
            world += line;
        }
    }
    world
}

impl Scene for TiledWorld {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        // Steps of the plastic number's powers cover a square evenly.
        let spread = |index: usize| {
            [0.754_877_666_2, 0.569_840_291].map(|step: f64| (index as f64 * step).fract() as f32)
        };
        let places = (0..).map(|index| (Vec2::from(spread(index)) * self.map.bounds().max).floor());
        let free = places.filter(|&at| !self.map.flag_at(at, "solid") && !self.map.flag_at(at, "water"));
        self.actors = free.zip((0..self.animations.len()).cycle()).take(count).collect();
        Ok(())
    }

    fn advance(&mut self) {
        self.frame += 1;
        let (canvas, time) = (canvas(), FRAME_TIME * self.frame);
        let travel = self.map.bounds().max - canvas.size.as_vec2();
        let camera =
            Camera::at((Vec2::splat(self.frame as f32 * PIXELS_A_FRAME) % (2.0 * travel) - travel).abs());
        for batch in [&mut self.ground, &mut self.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        for layer in self.map.layers() {
            let batch = if layer.name() == "walls" { &mut self.standing } else { &mut self.ground };
            layer.push_visible(batch, &canvas, time);
        }
        let view = camera.view(&canvas).grown(ACTOR_REACH);
        for (index, &(at, animation)) in self.actors.iter().enumerate() {
            if view.contains(at) {
                let own_time = time + FRAME_TIME * index as u32;
                self.standing.push(Sprite::new(self.animations[animation].frame_at(own_time), at));
            }
        }
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(&self.ground);
        lend(&self.standing);
    }
}
