//! Each PNG in `maps` is what Tiled 1.8 draws, from `tools/check_tiled.py --time 150 --keep FOLDER`.

use hecatia_engine::draw::*;
use hecatia_engine::{UVec2, Vec2, uvec2, vec2};

use crate::{ms, path, picture, renderer};

const MAPS: [&str; 13] = [
    "encodings",
    "flips",
    "right-up",
    "left-down",
    "left-up",
    "groups",
    "objects",
    "isometric",
    "staggered-x",
    "staggered-y",
    "hexagonal-x",
    "hexagonal-y",
    "infinite",
];

fn open(atlas: &mut Atlas, name: &str) -> TiledMap {
    TiledMap::open(atlas, path(&format!("tests/assets/maps/{name}.tmx"))).unwrap()
}

fn pushed(map: &TiledMap, camera: Camera, canvas: Canvas) -> Batch {
    let mut batch = Batch::new(Order::AsPushed);
    batch.set_camera(camera);
    map.push_visible(&mut batch, &canvas, ms(150));
    batch
}

/// A small canvas is moved over each map, so a tile that is wrongly left out at its edge shows too.
#[test]
fn every_map_is_drawn_as_tiled_draws_it() {
    let mut atlas = Atlas::new();
    let maps = MAPS.map(|name| open(&mut atlas, name));
    let canvas = Canvas::new(37, 29);
    let mut renderer = renderer(canvas, &atlas);
    for (name, map) in MAPS.iter().zip(maps) {
        let expected = Image::open(path(&format!("tests/assets/maps/{name}.png"))).unwrap();
        let offsets = map.layers().iter().map(tmx::Layer::offset);
        let (before, after) =
            (offsets.clone().fold(Vec2::ZERO, Vec2::min), offsets.fold(Vec2::ZERO, Vec2::max));
        let (min, max) = (map.bounds().min + before, map.bounds().max + after);
        assert_eq!((max - min).as_uvec2(), expected.size(), "{name}");
        for corner in places(expected.size(), canvas.size) {
            let drawn = picture(&mut renderer, &pushed(&map, Camera::at(min + corner.as_vec2()), canvas));
            for at in places(canvas.size.min(expected.size() - corner), UVec2::ONE) {
                let (ours, theirs) = (drawn.pixel(at), expected.pixel(corner + at));
                let theirs = Color::BLACK.mix(Color { a: 255, ..theirs }, f32::from(theirs.a) / 255.0);
                let error = [ours.r.abs_diff(theirs.r), ours.g.abs_diff(theirs.g), ours.b.abs_diff(theirs.b)];
                let rounding = if *name == "groups" { 3 } else { 0 };
                assert!(
                    error.iter().all(|&by| by <= rounding),
                    "{name} at {}: {ours:?}, not {theirs:?}",
                    corner + at
                );
            }
        }
    }
}

fn places(end: UVec2, step: UVec2) -> impl Iterator<Item = UVec2> {
    (0..end.y)
        .step_by(step.y as usize)
        .flat_map(move |y| (0..end.x).step_by(step.x as usize).map(move |x| uvec2(x, y)))
}

#[test]
fn nothing_is_pushed_or_allocated_for_what_is_out_of_view() {
    let canvas = Canvas::new(64, 64);
    for name in MAPS {
        let map = open(&mut Atlas::new(), name);
        for far in [vec2(0.0, 900.0), vec2(-1e30, 1e30), Vec2::NAN] {
            assert_eq!(pushed(&map, Camera::at(far), canvas).len(), 0, "{name} from {far}");
        }
        let mut batch = pushed(&map, Camera::default(), canvas);
        batch.clear();
        let allocations = allocation_counter::measure(|| {
            map.push_visible(&mut batch, &canvas, ms(150));
            map.flag_at(vec2(4.0, 4.0), "solid");
        });
        assert_eq!(allocations.count_total, 0, "{name}");
    }
}

#[test]
fn a_layer_scrolls_by_its_parallax_about_the_middle_of_the_view() {
    let mut atlas = Atlas::new();
    let mut map = open(&mut atlas, "flips");
    let canvas = Canvas::new(40, 40);
    let mut renderer = renderer(canvas, &atlas);
    // With the view's middle at (100, 40), the layers are moved by (50, 30).
    let expected = picture(&mut renderer, &pushed(&map, Camera::at(vec2(30.0, -10.0)), canvas));
    for layer in map.layers_mut() {
        layer.parallax = vec2(0.5, 0.25);
    }
    assert_eq!(picture(&mut renderer, &pushed(&map, Camera::at(vec2(80.0, 20.0)), canvas)), expected);
}

#[test]
fn an_actor_passes_behind_and_before_a_tall_tile() {
    let mut atlas = Atlas::new();
    let map = TiledMap::open(&mut atlas, path("examples/assets/arena.tmx")).unwrap();
    let walls = map.layer("walls").unwrap();
    let (cell, _) = walls.tiles().find(|(_, tile)| tile.class == "statue").unwrap();
    let canvas = Canvas::new(1, 1);
    let mut renderer = renderer(canvas, &atlas);
    let is_seen = [4.0, 12.0].map(|below| {
        let mut batch = Batch::new(Order::ByY);
        batch.set_camera(Camera::at(map.centre_of(cell)));
        batch.push(Sprite::new(Frame::PIXEL, map.centre_of(cell) + Vec2::Y * below).lift(below));
        walls.push_visible(&mut batch, &canvas, ms(0));
        picture(&mut renderer, &batch).pixels() == [Color::WHITE]
    });
    assert_eq!(is_seen, [false, true]);
}
