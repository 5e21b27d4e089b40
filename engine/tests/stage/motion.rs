//! The set under a moving, tilting camera.

use std::f32::consts::TAU;

use hecatia_engine::{Vec2, vec2};

use super::*;

fn grey(level: f32) -> Color {
    Color::BLACK.mix(Color::WHITE, level)
}

/// Red is one sine wave across the tile, and green is this many.
const RIPPLES: f32 = 23.0;

fn wave(size: UVec2) -> Image {
    let level =
        |x: u32, waves: f32| (128.0 + 115.0 * (TAU * waves * (x as f32 + 0.5) / size.x as f32).sin()) as u8;
    Image::from_fn(size, |at| Color::rgba(level(at.x, 1.0), level(at.x, RIPPLES), 0, 255))
}

/// How far into a tile of `width` columns the picture starts: roughly by red, then exactly by green.
fn scroll(picture: &Image, width: u32) -> f32 {
    let by = |waves: f32, channel: fn(Color) -> u8| {
        let turn = |x| Vec2::from_angle(-TAU * waves * (x as f32 + 0.5) / width as f32);
        let sum: Vec2 = (0..width).map(|x| turn(x) * f32::from(channel(picture.pixel(uvec2(x, 200))))).sum();
        sum.perp().to_angle() / TAU * width as f32 / waves
    };
    nearest(by(RIPPLES, |color| color.g), width as f32 / RIPPLES, by(1.0, |color| color.r))
}

/// `value`, moved by whole periods to lie nearest to `target`.
fn nearest(value: f32, period: f32, target: f32) -> f32 {
    value + ((target - value) / period).round() * period
}

#[test]
fn each_layer_moves_at_its_speed_between_pixels_and_over_a_thousand() {
    let mut renderer = renderer();
    for (layer, speed, period) in [
        (Layer::Backdrop, 0.0, 1200),
        (Layer::Far, 0.3, 724),
        (Layer::Near, 0.65, 612),
        (Layer::Front, 1.0, 1064),
    ] {
        let mut stage = hallway(Layer::ALL[..4].iter().flat_map(|&layer| files_of(layer, wave)));
        stage.only = Some(layer);
        let mut scrolls: Vec<f32> = Vec::new();
        for travel in [0.0, 0.3, 0.6, 217.45, 500.0, 777.7, 1000.0] {
            stage.camera.x = 1500.0 + travel;
            let now = scroll(&picture(&mut renderer, &stage), period);
            scrolls.push(nearest(now, period as f32, *scrolls.last().unwrap_or(&now)));
            let moved = scrolls[scrolls.len() - 1] - scrolls[0];
            assert!((moved - travel * speed).abs() < 0.05, "{layer:?} moved {moved} px in {travel}");
        }
    }
}

#[test]
fn a_wrap_or_a_join_is_as_smooth_as_the_rest_of_the_tile() {
    let mut renderer = renderer();
    for layer in [Layer::Far, Layer::Near, Layer::Front] {
        let mut stage = hallway(files_of(layer, wave));
        for camera in [1200.0, 1200.25, 2222.5] {
            stage.camera.x = camera;
            let picture = picture(&mut renderer, &stage);
            for row in [0, 479] {
                let pairs = picture.pixels()[row * 1200..][..1200].array_windows();
                let step = pairs.map(|[a, b]| a.r.abs_diff(b.r)).max().unwrap();
                assert!(step <= 2, "{layer:?} steps by {step} in row {row} at {camera}");
            }
        }
    }
}

#[test]
fn a_line_across_the_floor_runs_to_the_vanishing_point_from_its_place_on_the_wall() {
    // One line inside the tile, and one that is half on each of two neighbours.
    let line = |across: f32, at: f32| (1.0 - (across - at).abs() / 0.015).max(0.0);
    let floor = trapezoid(|across| grey(line(across, 0.0) + line(across, 0.3) + line(across, 1.0)));
    let mut renderer = renderer();
    let mut stage = hallway([("floor", floor)]);
    let mut lines = 0;
    for camera in (0..=24).map(|step| 600.0 + 3192.0 * step as f32 / 24.0 + step as f32 * 0.13) {
        stage.camera.x = camera;
        let picture = picture(&mut renderer, &stage);
        let on_wall = (0..16).flat_map(|tile| [0.0, 0.3].map(|across| (tile as f32 + across) * 278.0));
        for x in on_wall.filter(|x| (x - camera).abs() < 400.0) {
            let middle_in = |row: u32| {
                let expected = 600.0 + (x - camera) * (row as f32 + 0.5 - 253.0) / 227.0;
                let columns = expected as u32 - 14..expected as u32 + 14;
                let weight = |column| f32::from(picture.pixel(uvec2(column, row)).g);
                let moment: f32 = columns.clone().map(|column| (column as f32 + 0.5) * weight(column)).sum();
                let middle = moment / columns.map(weight).sum::<f32>();
                assert!((middle - expected).abs() < 0.25, "row {row} at {camera}: {middle}, not {expected}");
                middle
            };
            let middles: Vec<f32> = (480..580).map(middle_in).collect();
            let [back, front] = [&middles[..50], &middles[50..]].map(|half| half.iter().sum::<f32>() / 50.0);
            let at_horizon = back - (front - back) / 50.0 * (505.0 - 253.0);
            assert!((at_horizon - 600.0).abs() < 0.5, "{x} at {camera} runs to {at_horizon}");
            lines += 1;
        }
    }
    assert!(lines > 125, "{lines}");
}

#[test]
fn no_gap_opens_at_full_tilt_and_shake_at_either_end() {
    let mut renderer = renderer();
    // At the second size the stage is 1,500 × 725, and its pixels fall between the screen's.
    for (size, height) in [(uvec2(1200, 720), 580), (uvec2(1500, 900), 725)] {
        renderer.resize(size).unwrap();
        for &layer in &Layer::ALL[..4] {
            let mut stage = plain(layer, GREY);
            for (x, tilt, shake) in [
                (600.0, 1.0, Vec2::ZERO),
                (600.0, -1.0, vec2(99.0, -99.0)),
                (2196.4, 0.37, vec2(0.3, 0.6)),
                (3792.0, 1.0, vec2(-99.0, 99.0)),
                (3792.0, -1.0, Vec2::ZERO),
                (f32::NAN, f32::INFINITY, Vec2::NAN),
            ] {
                stage.camera.x = x;
                stage.camera.tilt = tilt;
                stage.camera.shake = shake;
                let picture = picture(&mut renderer, &stage);
                let gap = find(&picture, |color| !is_near(color, GREY));
                assert_eq!(gap, Some(uvec2(0, height)), "{layer:?} with {:?}", stage.camera);
            }
        }
    }
}

#[test]
fn tilt_uncovers_the_other_eighteen_pixels_of_a_side_strip() {
    let strip = |from_the_end: fn(u32) -> u32| {
        Image::from_fn(SIDE, |at| match from_the_end(at.x) {
            0..2 => RED,
            2..18 => GREEN,
            _ => Color::BLACK,
        })
    };
    let tile = flat(Layer::Front.file_size(), Color::BLACK);
    let files = [("front-a-a-x", tile), ("side-left-a", strip(|x| x)), ("side-right-a", strip(|x| 85 - x))];
    let mut renderer = renderer();
    let mut stage = hallway(files);
    for (x, tilt) in [(0.0, 1.0), (9999.0, -1.0)] {
        let mut shows = |share: f32| {
            stage.camera.x = stage.set.clamp(x);
            stage.camera.tilt = tilt * share;
            let picture = picture(&mut renderer, &stage);
            [GREEN, RED].map(|wanted| find(&picture, |color| is_near(color, wanted)).is_some())
        };
        assert_eq!([0.0, 0.7, 1.0].map(&mut shows), [[false, false], [true, false], [true, true]]);
    }
}

#[test]
fn a_camera_past_either_end_finds_the_side_strip_repeated_and_not_smeared() {
    let ramp = |size: UVec2| Image::from_fn(size, |at| grey(at.x as f32 / size.x as f32));
    let mut renderer = renderer();
    let mut stage = hallway(files_of(Layer::Front, ramp));
    // The strips are at columns 582 and 532.
    for (camera, start, columns) in [(0.0, 582, 0..582), (HALLWAY_WIDTH, 532, 618..1200)] {
        stage.camera.x = camera;
        let picture = picture(&mut renderer, &stage);
        for x in columns {
            let folded = i32::rem_euclid(x - start, 172);
            assert_pixel(&picture, x as u32, 9, grey(folded.min(171 - folded) as f32 / 86.0));
        }
    }
}

#[test]
fn the_wall_shows_the_pieces_that_were_laid_out_where_they_were_laid() {
    let names = ["front-a-a-0", "front-a-a-1", "front-a-a-2", "front-a-a-3", "side-left-a", "side-right-a"];
    let color = |name: &str| grey(names.iter().position(|known| *known == name).unwrap() as f32 / 6.0);
    let size = |name: &str| if name.starts_with("side") { SIDE } else { Layer::Front.file_size() };
    let mut renderer = renderer();
    let mut stage = hallway(names.map(|name| (name, flat(size(name), color(name)))));
    assert!(stage.set.pieces().map(|(_, start)| start).eq([-18.0, 68.0, 1132.0, 2196.0, 3260.0, 4324.0]));
    for camera in [600, 1131, 1132, 1664, 2700, 3792] {
        stage.camera.x = camera as f32;
        let picture = picture(&mut renderer, &stage);
        for x in 0..1200 {
            let under = stage.set.pieces().filter(|(_, start)| *start <= (camera - 600 + x) as f32).last();
            assert_pixel(&picture, x, 479, color(under.unwrap().0));
        }
        assert_pixel(&picture, 0, 480, GAP);
    }
}

#[test]
fn any_subset_of_layers_stacks_from_the_back() {
    let colors = [RED, GREEN.faded(0.5), BLUE.faded(0.5), Color::WHITE.faded(0.25)];
    let layers = || Layer::ALL.iter().copied().zip(colors);
    let whole = hallway(layers().flat_map(|(layer, color)| files_of(layer, |size| flat(size, color))));
    let mut renderer = renderer();
    for subset in 0..16 {
        let mut stage = whole.clone();
        let mut expected = GAP;
        for (layer, color) in layers() {
            match subset >> layer as u32 & 1 {
                0 => stage.set = stage.set.without(layer),
                _ => expected = expected.mix(Color { a: 255, ..color }, f32::from(color.a) / 255.0),
            }
        }
        assert_pixel(&picture(&mut renderer, &stage), 300, 300, expected);
    }
}

#[test]
fn fog_grows_with_depth_and_a_layer_alone_has_neither_fog_nor_light() {
    let mut renderer = renderer();
    for (&layer, hidden) in Layer::ALL.iter().zip([1.0, 0.627, 0.301, 0.093]) {
        let mut stage = plain(layer, Color::BLACK);
        stage.lighting.fog = Fog::new(GREEN, 1.0);
        let fogged = picture(&mut renderer, &stage);
        for (row, hidden) in [(100, hidden), (480, 0.093), (530, 0.023), (579, 0.0)] {
            assert_pixel(&fogged, 50, row, Color::BLACK.mix(GREEN, hidden));
        }
        let mut stage = plain(layer, GREY);
        stage.lighting.fog = Fog::new(GREEN, 1.0);
        stage.lighting.ambient = RED;
        stage.lighting.distant = RED;
        stage.camera.tilt = 1.0;
        stage.only = Some(layer);
        stage.push_lamp(Lamp::new(vec2(50.0, 50.0), 500.0, BLUE));
        assert_eq!(find(&picture(&mut renderer, &stage), |color| color != GREY), Some(uvec2(0, 480)));
    }
}
