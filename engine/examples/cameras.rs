//! One world through a turning camera, clipped, and again as a minimap on a render target.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Color, Filter, Order, Rect, Sprite};
use hecatia_engine::{Error, UVec2, Vec2, vec2};

const WORLD: f32 = 1440.0;
const MAP: f32 = 180.0;
const GOLD: Color = Color::hex(0xecb93c);

fn main() -> Result<(), Error> {
    let mut town = Batch::new(Order::AsPushed);
    town.rect(Rect::new(Vec2::ZERO, Vec2::splat(WORLD)), Color::hex(0x2a2248));
    for n in 0..24 * 24 {
        let corner = vec2((n % 24) as f32, (n / 24) as f32) * 60.0;
        let color = Color::hex(0x54a4f0)
            .mix(Color::hex(0xec4a45), corner.x / WORLD)
            .faded(0.3 + (n * n % 7) as f32 / 10.0);
        town.rect(Rect::new(corner + 8.0, Vec2::splat(44.0)), color);
    }
    let mut atlas = Atlas::new();
    let minimap = atlas.add_target(UVec2::splat(MAP as u32), Vec2::ZERO, Filter::Smooth)?;

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Cameras", canvas), &atlas, |window| {
        town.set_camera(Camera::centred(Vec2::splat(WORLD / 2.0), MAP / WORLD, &minimap.canvas()));
        window.draw_to(minimap, Some(Color::CLEAR), &[&town])?;

        let view = Rect::new(Vec2::splat(16.0), vec2(412.0, 328.0));
        let map = Rect::new(vec2(444.0, 90.0), Vec2::splat(MAP));
        town.set_clip(Some(view));
        let mut overlay = Batch::new(Order::AsPushed);
        while window.is_open() {
            let angle = start.elapsed().as_secs_f32() * 0.3;
            let centre = WORLD / 2.0 + Vec2::from_angle(angle) * 300.0;
            let camera = Camera::centred(centre, 1.0, &canvas).rotation(angle);
            town.set_camera(camera);

            overlay.clear();
            overlay.rect_outline(view, 2.0, GOLD);
            overlay.push(Sprite::new(minimap.frame(), map.min));
            let seen = view.corners().map(|corner| map.min + camera.to_world(corner, &canvas) * MAP / WORLD);
            overlay.polygon_outline(&seen, 2.0, GOLD);
            window.draw(&[&town, &overlay])?;
        }
        Ok(())
    })
}
