//! Draws a world's map: each room as the game shows it, among the poster's annotations.

use std::sync::Arc;

use hecatia_client::demo::Demo;
use hecatia_client::views::DesignerMap;
use hecatia_client::{Assets, Error, LayersToDraw};
use hecatia_engine::draw::{Canvas, Color, Image};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::{UVec2, uvec2};
use hecatia_sim::world::World;

/// What a room takes of the screen.
const VIEW: UVec2 = uvec2(1200, 576);
/// The annotations are drawn this much at a time, which every GPU can.
const PART: UVec2 = uvec2(1600, 1600);

pub fn draw(assets: &Arc<Assets>, world: &Arc<World>, params: String) -> Result<Image, Error> {
    let poster = DesignerMap { world, caption: params };
    let mut demo = Demo::touring(assets, world)?;
    let settings = GpuSettings::default();
    let size = poster.size();
    let mut pixels = vec![Color::BLACK; size.element_product() as usize];
    let mut paste = |picture: &Image, corner: UVec2| {
        let fitting = picture.size().min(size - corner);
        for (y, row) in
            (corner.y..).zip(picture.pixels().chunks(picture.size().x as usize)).take(fitting.y as usize)
        {
            pixels[(y * size.x + corner.x) as usize..][..fitting.x as usize]
                .copy_from_slice(&row[..fitting.x as usize]);
        }
    };

    let part = Canvas::new(PART.x, PART.y).background(DesignerMap::PAPER);
    let mut renderer = Renderer::offscreen(&settings, part, demo.atlas())?;
    let corners = (0..size.y)
        .step_by(PART.y as usize)
        .flat_map(|y| (0..size.x).step_by(PART.x as usize).map(move |x| uvec2(x, y)));
    for corner in corners {
        renderer.draw(&[&demo.presenter.annotate(&demo.game, &poster, corner.as_vec2())])?;
        paste(&renderer.picture()?, corner);
    }

    let mut renderer = Renderer::offscreen(&settings, Demo::canvas(), demo.atlas())?;
    for room in 0..world.rooms.len() {
        demo.visit(world, room)?;
        demo.presenter.draw(&mut renderer, LayersToDraw::WithoutOverlay)?;
        let (corner, frame) = poster.frame_of(room);
        paste(&shrunk(&renderer.picture()?, frame), corner);
    }
    Ok(Image::from_fn(size, |at| pixels[(at.y * size.x + at.x) as usize]))
}

/// The screen's view, with each pixel the mean of those that it stands for.
fn shrunk(screen: &Image, size: UVec2) -> Image {
    let by = VIEW.x / size.x;
    Image::from_fn(size, |at| {
        let block = (0..by * by).map(|index| screen.pixel(at * by + uvec2(index % by, index / by)));
        let sums = block
            .fold([0; 3], |[r, g, b], it| [r + u32::from(it.r), g + u32::from(it.g), b + u32::from(it.b)]);
        let [r, g, b] = sums.map(|sum| (sum / (by * by)) as u8);
        Color::rgba(r, g, b, u8::MAX)
    })
}
