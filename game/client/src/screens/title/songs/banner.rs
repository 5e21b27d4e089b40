//! Makes and draws the picture over a song's details.

use hecatia_data::Files;
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, Vec2, uvec2, vec2};
use hecatia_sim::world::Theme;

use crate::views::pen::Pen;
use crate::views::space::ZOOM;

/// The size of a banner in its own pixels, each of which is two of the canvas's.
const BANNER: UVec2 = uvec2(210, 82);
const CELL: f32 = 2.0 / ZOOM;
pub const SIZE: Vec2 = vec2(BANNER.x as f32 * CELL, BANNER.y as f32 * CELL);

/// Shrinks `picture` to fit a banner, keeping its shape.
pub fn banner_of(picture: &Image) -> Image {
    let scale = (picture.size().as_vec2() / BANNER.as_vec2()).max_element();
    shrunk((picture.size().as_vec2() / scale).as_uvec2(), |at| picture.pixel((at * scale).as_uvec2()))
}

/// Returns a stretch of a stage's wall, before its backdrop.
pub fn of_stage(theme: Theme, files: &Files) -> Option<Image> {
    let folder = format!("baked/stage/{}", theme.name());
    let find = |part: &str| {
        files.files_in(&folder).filter(|(path, _)| path.contains(part) && !path.contains("camp.")).last()
    };
    let wall = Image::from_png(find("front-")?.1).ok()?;
    let backdrop = Image::from_jpg(find("backdrop")?.1).ok()?;
    let [wall_scale, backdrop_scale] =
        [wall.size().x as f32 / BANNER.x as f32, backdrop.size().y as f32 / BANNER.y as f32];
    Some(shrunk(BANNER, |at| {
        let front = wall.pixel((at * wall_scale).as_uvec2() + uvec2(0, 40));
        backdrop
            .pixel((at * backdrop_scale).as_uvec2())
            .mix(Color { a: 255, ..front }, f32::from(front.a) / 255.0)
    }))
}

pub fn draw(pen: &mut Pen, image: &Image, corner: Vec2) {
    let width = image.size().x;
    let corner = corner + (BANNER.saturating_sub(image.size()) / 2).as_vec2() * CELL;
    for (index, &color) in (0..).zip(image.pixels()) {
        pen.fill(corner + uvec2(index % width, index / width).as_vec2() * CELL, Vec2::splat(CELL), color);
    }
}

/// Gives each pixel the mean of sixteen samples.
fn shrunk(size: UVec2, sample: impl Fn(Vec2) -> Color) -> Image {
    Image::from_fn(size, |at| {
        let within = (0..16).map(|index| (vec2((index % 4) as f32, (index / 4) as f32) + 0.5) / 4.0);
        let samples = within.map(|within| sample(at.as_vec2() + within));
        (1..).zip(samples).fold(Color::CLEAR, |mean, (count, sample)| mean.mix(sample, 1.0 / count as f32))
    })
}
