//! A walk down a hallway: a painted sky, parallax layers, a sheared floor, a lamp and a puppet.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::stage::*;
use hecatia_engine::draw::{Atlas, Canvas, Color, Image};
use hecatia_engine::{Error, UVec2, Vec2, uvec2, vec2};

const WALKER: &str = "format 1
puppet hero 60x220 anchor 30,220
part back-leg 16x90 from 62,0 at 22,130 pivot 30,135 parent body
part front-leg 16x90 from 62,0 at 22,130 pivot 30,135 parent body
part body 60x150 from 0,0 at 0,0 pivot 30,135";

fn main() -> Result<(), Error> {
    // A game would use `Scenery::from_folder` and `Puppet::from_path`.
    let scenery = Scenery::from_images([
        ("backdrop", Sky::preset(Mood::Dusk, 2).paint()),
        ("near", arcade(Layer::Near.file_size(), 136.0, 150.0, 0x2c2545)),
        ("front-pier-pier-arcade", arcade(Layer::Front.file_size(), 532.0, 0.0, 0x585076)),
        ("side-left-pier", arcade(uvec2(86, 480), 1.0, 0.0, 0x585076)),
        ("side-right-pier", arcade(uvec2(86, 480), 1.0, 0.0, 0x585076)),
        ("floor", Image::from_fn(Layer::Floor.file_size(), |at| flagstones(at.as_vec2() + 0.5))),
    ])?;
    let mut walker = Puppet::from_image("walker", WALKER, &Image::from_fn(uvec2(78, 150), walker_parts))?;
    let legs = [walker.part("back-leg"), walker.part("front-leg")];

    let mut stage = Stage::new(scenery.hallway(1));
    stage.lighting.ambient = Color::hex(0x9d97b3);
    stage.lighting.fog = Fog::new(Color::hex(0x8c3a4c), 0.25);
    let start = std::time::Instant::now();
    app::run(WindowSettings::new("Stage", Canvas::new(1200, 580)), &Atlas::new(), |window| {
        while window.is_open() {
            let time = start.elapsed().as_secs_f32();
            let x = (400.0 + time * 180.0) % HALLWAY_WIDTH;
            stage.camera.x = stage.set.clamp(x + 150.0);
            stage.camera.tilt = (time * 0.7).sin() * 0.3;
            for (leg, swing) in legs.into_iter().flatten().zip([0.5, -0.5]) {
                walker[leg].rotation = (time * 6.0).sin() * swing;
            }
            let feet = stage.camera.project(x, Depth::AVATARS);
            stage.clear();
            stage.push_puppet(&walker, Placement::at(feet));
            stage.push_lamp(Lamp::new(feet - vec2(0.0, 120.0), 420.0, Color::hex(0xff9f2e)));
            window.draw_stage(&stage, &[])?;
        }
        Ok(())
    })
}

/// A brick wall from row `top` down, with an arch in every `span` columns.
fn arcade(size: UVec2, span: f32, top: f32, color: u32) -> Image {
    Image::from_fn(size, |at| {
        let x = (at.x as f32 + 0.5) % span - span / 2.0;
        let y = at.y as f32 - top;
        let in_stone = vec2(x, (span * 0.48 - y).max(0.0)).length() + 2.0 - span * 0.38;
        let is_joint = at.y % 30 < 2 || (at.x + at.y / 30 * 38) % 76 < 2;
        let stone = Color::hex(color).mix(Color::BLACK, if is_joint && top == 0.0 { 0.3 } else { 0.0 });
        stone.faded(in_stone.min(y + 1.0))
    })
}

fn flagstones(at: Vec2) -> Color {
    let across = (at.x - 200.0) / (278.0 + 1.22 * at.y);
    Color::hex(if (across.abs() < 0.25) == (20.0..55.0).contains(&at.y) { 0x40375c } else { 0x585076 })
}

fn walker_parts(at: UVec2) -> Color {
    let x = at.x as f32 + 0.5 - 30.0;
    let y = at.y as f32;
    match at.x {
        62.. => Color::hex(0xe8ab8a),
        _ if y < 48.0 => Color::hex(0xffd9b8).faded(24.0 - vec2(x, y - 24.0).length()),
        _ => Color::hex(0xb8233a).faded(y / 5.0 - x.abs()),
    }
}
