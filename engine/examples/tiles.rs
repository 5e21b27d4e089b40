//! An autotiled pond that is uploaded once, and tall walls that one walker passes behind and another before.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::*;
use hecatia_engine::{Error, IVec2, Vec2, ivec2, uvec2, vec2};

const CELL: u32 = 16;
const MAP: [&str; 10] = [
    "                    ",
    "  ~~~~              ",
    " ~~~~~~    ### ###  ",
    " ~~ ~~~    #     #  ",
    " ~~~~~         ###  ",
    "   ~       ##       ",
    "   ~~~~    ##  #    ",
    "  ~~~~~~            ",
    "    ~~~    ####### #",
    "                    ",
];

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let mut pond = TileView::new([layer(&mut atlas, b'~', 0x17596a, 0)?]);
    let walls = layer(&mut atlas, b'#', 0x777093, CELL)?;
    let walker = atlas.add(&Image::from_fn(uvec2(10, 26), |_| Color::hex(0xec4a45)), vec2(5.0, 26.0))?;

    let canvas = Canvas::new(640, 360).background(Color::hex(0x24523a));
    let camera = Camera::at(vec2(0.0, -8.0)).zoom(2.0);
    let start = std::time::Instant::now();
    app::run(WindowSettings::new("Tiles", canvas), &atlas, |window| {
        let mut standing = Batch::new(Order::ByY);
        standing.set_camera(camera);
        while window.is_open() {
            pond.update(camera, &canvas, 0);
            standing.clear();
            walls.push_visible(&mut standing, &canvas, 0);
            let sway = start.elapsed().as_secs_f32().sin() * 40.0;
            standing.extend(
                [(-sway, 126.0), (sway, 154.0)].map(|(x, y)| Sprite::new(walker, vec2(226.0 + x, y))),
            );
            window.draw(&[pond.batch(), &standing])?;
        }
        Ok(())
    })
}

/// The cells of `MAP` that hold `letter`. Its 47 frames are painted here: a top with a rim on each
/// open side, over a face `rise` pixels tall.
fn layer(atlas: &mut Atlas, letter: u8, color: u32, rise: u32) -> Result<Tilemap, Error> {
    let sheet = Image::from_fn(uvec2(47 * CELL, CELL + rise), |at| {
        let neighbours = Neighbours::TEMPLATE[(at.x / CELL) as usize];
        let side = |along: u32| i32::from(along >= CELL - 2) - i32::from(along < 2);
        let toward = ivec2(side(at.x % CELL), side(at.y));
        let is_rim = toward != IVec2::ZERO && !neighbours.has(toward);
        Color::hex(if at.y >= CELL {
            0x40375c
        } else if is_rim {
            0xc8c2d3
        } else {
            color
        })
    });
    let frames =
        atlas.add_strip(&sheet, Cut::new(uvec2(CELL, CELL + rise), 47).anchor(vec2(0.0, rise as f32)))?;
    let mut map = Tilemap::new(uvec2(20, 10), Vec2::splat(CELL as f32))?;
    let terrain = map.add_terrain(atlas, Tiling::Auto(frames))?;
    map.fill(|cell| (MAP[cell.y as usize].as_bytes()[cell.x as usize] == letter).then_some(terrain));
    Ok(map)
}
