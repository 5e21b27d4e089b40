//! Draws a world's map: each room as the game shows it, among the poster's annotations.

use std::sync::Arc;

use hecatia_client::demo::Demo;
use hecatia_client::views::DesignerMap;
use hecatia_client::{Assets, Error, LayersToDraw};
use hecatia_engine::draw::{Canvas, Color, Image};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::{UVec2, uvec2};
use hecatia_sim::world::World;

/// Screen pixels to one of a room's art.
const PIXEL_ART_ZOOM: u32 = 3;
/// The annotations are drawn this much at a time, which every GPU can.
const PART: UVec2 = uvec2(1536, 768);

pub fn draw(assets: &Arc<Assets>, world: &Arc<World>, params: String) -> Result<Image, Error> {
    let poster = DesignerMap { world, caption: params };
    let mut demo = Demo::touring(assets, world)?;
    let mut map = Image::from_fn(poster.size(), |_| Color::BLACK);
    draw_annotations(&demo, &poster, &mut map)?;

    let canvas = Demo::canvas();
    let mut renderer = Renderer::offscreen(&GpuSettings::default(), canvas, demo.atlas())?;
    // A region at a time, so that each theme is loaded once.
    let mut rooms = Vec::from_iter(0..world.rooms.len());
    rooms.sort_by_key(|&room| world.rooms[room].region);
    for room in rooms {
        demo.visit(world, room)?;
        // A side view is painted, and needs every pixel averaged. A room's pixel art loses nothing at its own size.
        renderer.resize(if demo.presenter.stage().is_some() {
            canvas.size
        } else {
            canvas.size / PIXEL_ART_ZOOM
        })?;
        demo.presenter.draw(&mut renderer, LayersToDraw::WithoutOverlay)?;
        let (corner, frame) = poster.frame_of(room);
        map.paste(&shrunk(&renderer.picture()?, frame), corner);
    }
    Ok(map)
}

fn draw_annotations(demo: &Demo, poster: &DesignerMap, map: &mut Image) -> Result<(), Error> {
    let part = Canvas::new(PART.x, PART.y).background(DesignerMap::PAPER);
    let mut renderer = Renderer::offscreen(&GpuSettings::default(), part, demo.atlas())?;
    for y in (0..map.size().y).step_by(PART.y as usize) {
        for x in (0..map.size().x).step_by(PART.x as usize) {
            let corner = uvec2(x, y);
            renderer.draw(&[&demo.presenter.annotate(&demo.game, poster, corner.as_vec2())])?;
            map.paste(&renderer.picture()?, corner);
        }
    }
    Ok(())
}

/// The screen's view, with each pixel the mean of those that it stands for.
fn shrunk(screen: &Image, size: UVec2) -> Image {
    let by = screen.size().x / size.x;
    Image::from_fn(size, |at| {
        let block = (0..by * by).map(|index| screen.pixel(at * by + uvec2(index % by, index / by)));
        let sums = block
            .fold([0; 3], |[r, g, b], it| [r + u32::from(it.r), g + u32::from(it.g), b + u32::from(it.b)]);
        let [r, g, b] = sums.map(|sum| (sum / (by * by)) as u8);
        Color::rgba(r, g, b, u8::MAX)
    })
}
