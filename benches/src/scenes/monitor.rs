//! Sprites on a render target, which is shown twice through a material, by turning cameras on a split screen.
//! A shadow is multiplied over them from a picture that is made and freed in every frame.

use hecatia_contest::{HEIGHT, WIDTH};
use hecatia_engine::draw::{
    Atlas, Batch, Blend, Camera, Color, Filter, Frame, Image, Material, Order, Rect, RenderTarget, Sprite,
};
use hecatia_engine::{UVec2, Vec2, vec2};

use super::sprites::Moving;
use super::{Scene, canvas};
use crate::Error;

const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
const SHADOW_SIDE: u32 = 32;
const SCANLINES: &str = "
struct Uniforms { time: f32 }
fn shade(pixel: Pixel) -> vec4f {
    return vec4(pixel.color.rgb * (0.8 + 0.2 * sin(pixel.uv.y * 400.0 + uniforms.time)), pixel.color.a);
}";

pub struct Monitor {
    atlas: Atlas,
    world: Moving,
    target: RenderTarget,
    material: Material,
    halves: [Batch; 2],
    shadow: (Batch, Option<Frame>),
    time: f32,
}

impl Monitor {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let target = atlas.add_target(canvas().size, SCREEN / 2.0, Filter::Smooth)?;
        let halves = [0.0, 0.5].map(|left| {
            let mut half = Batch::new(Order::AsPushed);
            half.push(Sprite::new(target.frame(), SCREEN / 2.0));
            half.set_clip(Some(Rect::new(SCREEN * vec2(left, 0.0), SCREEN * vec2(0.5, 1.0))));
            half
        });
        let mut shadow = Batch::new(Order::AsPushed);
        shadow.set_blend(Blend::Multiply);
        Ok(Self {
            world: Moving::new(atlas, Order::ByY)?,
            atlas: atlas.clone(),
            target,
            material: Material::new("scanlines", SCANLINES)?,
            halves,
            shadow: (shadow, None),
            time: 0.0,
        })
    }
}

impl Scene for Monitor {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.world.populate(count)
    }

    fn advance(&mut self) {
        self.world.advance();
        self.time += 0.02;
        self.material.set("time", self.time).expect("the shader has it");
        for (half, way) in self.halves.iter_mut().zip([1.0, -1.0]) {
            half.set_camera(Camera::default().rotation(way * self.time.sin() / 4.0));
            half.set_material(Some(self.material.clone()));
        }

        let (batch, frame) = &mut self.shadow;
        let clouds = Image::from_fn(UVec2::splat(SHADOW_SIDE), |at| {
            Color::WHITE
                .mix(Color::BLACK, (at.x as f32 / 3.0 + self.time).sin() * (at.y as f32 / 4.0).cos() / 2.0)
        });
        let new = self.atlas.add_smooth(&clouds, Vec2::ZERO).expect("the last one has been freed");
        if let Some(old) = frame.replace(new) {
            self.atlas.remove(old);
        }
        batch.clear();
        batch.push(Sprite::new(new, Vec2::ZERO).scale(SCREEN / SHADOW_SIDE as f32));
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        for batch in self.halves.iter().chain([&self.shadow.0]) {
            lend(batch);
        }
    }

    fn offscreen(&self) -> Option<(RenderTarget, &Batch)> {
        Some((self.target, &self.world.batch))
    }
}
