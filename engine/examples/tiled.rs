//! A map from Tiled. Its water and fires are animated, and a walker turns back at whatever is `solid`.

use std::time::Instant;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::*;
use hecatia_engine::{Error, Vec2, vec2};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const FEET: Vec2 = vec2(16.0, 29.0);

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let map = TiledMap::open(&mut atlas, format!("{ASSETS}/arena.tmx"))?;
    let hero = Aseprite::open(&mut atlas, format!("{ASSETS}/hero.aseprite"), FEET)?;
    let foe = Aseprite::open(&mut atlas, format!("{ASSETS}/foe.aseprite"), FEET)?;
    let is_blocked = |at: Vec2| {
        let feet = Rect::centred(at, vec2(12.0, 6.0));
        map.flag_within(feet, "solid") || map.flag_within(feet, "water")
    };

    let canvas = Canvas::new(640, 360);
    app::run(WindowSettings::new("Tiled", canvas), &atlas, |window| {
        let (mut ground, mut standing) = (Batch::new(Order::AsPushed), Batch::new(Order::ByY));
        let (mut position, mut velocity) = (map.object("start")?.position, vec2(70.0, -45.0));
        let start = Instant::now();
        while window.is_open() {
            let seconds = window.frame_time().as_secs_f32();
            for axis in Vec2::AXES {
                let step = velocity * axis * seconds;
                if is_blocked(position + step) {
                    velocity *= 1.0 - 2.0 * axis;
                } else {
                    position += step;
                }
            }

            let time = start.elapsed();
            ground.clear();
            standing.clear();
            for layer in map.layers() {
                let batch = if layer.name() == "walls" { &mut standing } else { &mut ground };
                layer.push_visible(batch, &canvas, time);
            }
            for spawn in map.objects_of_class("foe") {
                standing.push(Sprite::new(foe.tag("idle")?.frame_at(time), spawn.position));
            }
            let facing = vec2(velocity.x.signum(), 1.0);
            standing.push(Sprite::new(hero.tag("walk")?.frame_at(time), position).scale(facing));
            window.draw(&[&ground, &standing])?;
        }
        Ok(())
    })
}
