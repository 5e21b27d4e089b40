//! What is far, long, close together or small is drawn where it is and as it is.

use super::*;

#[test]
fn a_retained_batch_is_drawn_however_far_its_camera_pans() {
    let mut kept = batch(Order::ByY, (0..300).map(|n| block(vec2(n as f32 * 4096.0, 0.0), 8.0, n + 1)));
    let mut renderer = renderer(&Atlas::new());
    for n in [0, 1, 2, 299] {
        kept.set_camera(Camera::at(vec2(n as f32 * 4096.0 - 4.0, 0.0)));
        let drawn = picture(&mut renderer, &[&kept]);
        assert_eq!([3, 4, 11, 12].map(|x| drawn.pixel(uvec2(x, 0))), [0, n + 1, n + 1, 0].map(Color::hex));
    }
}

#[test]
fn a_ground_of_forty_thousand_pixels_is_there_to_its_end() {
    let mut renderer = renderer(&Atlas::new());
    let mut ground = Batch::new(Order::AsPushed);
    for x in [0.0, 5000.0, 39_950.0] {
        ground.set_camera(Camera::at(vec2(x, 0.0)));
        ground.clear();
        ground.push(Sprite::new(Frame::PIXEL, vec2(0.0, 80.0)).scale(vec2(40_001.0, 16.0)));
        let drawn = picture(&mut renderer, &[&ground]);
        let lit = (0..SIDE).filter(|&x| drawn.pixel(uvec2(x, 90)) == Color::WHITE).count();
        assert_eq!(lit as f32, (40_001.0 - x).min(SIDE as f32));
    }
}

#[test]
fn a_long_line_made_of_a_turned_pixel_ends_where_it_should() {
    let mut renderer = renderer(&Atlas::new());
    for step in 0..24 {
        let angle = 0.4 + step as f32 * 0.003 + if step % 2 == 0 { 0.0 } else { 3.0 };
        let end = Vec2::from_angle(angle) * 1000.0;
        let mut line = batch(
            Order::AsPushed,
            [Sprite::new(Frame::PIXEL, Vec2::ZERO).scale(vec2(1000.0, 2.0)).rotation(angle)],
        );
        line.set_camera(Camera::centred(end, 1.0, &canvas()));
        let drawn = picture(&mut renderer, &[&line]);
        let lit = places(drawn.size())
            .filter(|&at| drawn.pixel(at) == Color::WHITE)
            .map(|at| at.as_vec2() + 0.5 - 48.0);
        let tip = lit.max_by(|a, b| a.dot(end).total_cmp(&b.dot(end))).unwrap();
        assert!(tip.length() < 2.3, "{tip} at {angle}");
    }
}

#[test]
fn sprites_a_hair_apart_keep_their_order_as_they_move() {
    let mut renderer = renderer(&Atlas::new());
    for order in [Order::ByY, Order::CutOut] {
        for y in (0..24).map(|frame| 20.0 + frame as f32 * 0.013) {
            let sprites = [block(vec2(0.0, y + 0.05), 20.0, 0xff0000), block(vec2(0.0, y), 20.0, 0x0000ff)];
            assert_eq!(picture(&mut renderer, &[&batch(order, sprites)]).pixel(uvec2(5, 30)), RED);
        }
    }
}

#[test]
fn at_zoom_32_a_sprite_moves_a_pixel_at_a_time() {
    let mut atlas = Atlas::new();
    let dot = atlas.add(&filled(1, RED), Vec2::ZERO).unwrap();
    let mut renderer = renderer(&atlas);
    for step in 0..12 {
        let mut moving = batch(Order::ByY, [Sprite::new(dot, vec2(step as f32 / 32.0, 0.0))]);
        moving.set_camera(Camera::default().zoom(32.0));
        let drawn = picture(&mut renderer, &[&moving]);
        assert_eq!((0..SIDE).find(|&x| drawn.pixel(uvec2(x, 5)) == RED), Some(step));
    }
}

#[test]
fn fine_stripes_keep_their_brightness_under_a_far_camera() {
    let stripes = |side| {
        Image::from_fn(UVec2::splat(side), |at| if at.x % 8 == 0 { Color::WHITE } else { Color::BLACK })
    };
    let mut atlas = Atlas::new();
    let large = atlas.add(&stripes(1024), Vec2::ZERO).unwrap();
    let tile = atlas.add(&stripes(16), Vec2::ZERO).unwrap();
    atlas.add(&filled(16, RED), Vec2::ZERO).unwrap();
    let tiles = places(UVec2::splat(64)).map(|at| Sprite::new(tile, at.as_vec2() * 16.0));
    for backend in backends() {
        let mut renderer = renderer_on(backend, canvas(), &atlas);
        for mut field in
            [batch(Order::AsPushed, [Sprite::new(large, Vec2::ZERO)]), batch(Order::AsPushed, tiles.clone())]
        {
            for step in 0..16 {
                field.set_camera(Camera::at(Vec2::splat(step as f32 * 0.7)).zoom(0.125));
                assert_alike(
                    &picture(&mut renderer, &[&field]),
                    &filled(SIDE, Color::hex(0x202020)),
                    1,
                    "stripes",
                );
            }
        }
    }
}

#[test]
fn tiles_leave_no_seams_at_any_zoom_or_place() {
    let mut atlas = Atlas::new();
    let tile = atlas.add(&filled(16, Color::rgba(255, 255, 255, 128)), Vec2::ZERO).unwrap();
    let mut floor = batch(
        Order::AsPushed,
        places(UVec2::splat(40)).map(|at| Sprite::new(tile, at.as_vec2() * 16.0 + 1e5)),
    );
    let mut renderer = renderer(&atlas);
    let mut chance = chances(3);
    for zoom in [0.25, 0.3, 1.0, 1.5, 2.0, 3.0, 4.5] {
        for shift in [0.0, 0.5, 0.25, 1.0 / 6.0, chance(), chance()] {
            floor.set_camera(Camera::at(Vec2::splat(1e5 + 20.0 + shift)).zoom(zoom));
            let what = format!("zoom {zoom} at {shift}");
            assert_alike(&picture(&mut renderer, &[&floor]), &filled(SIDE, Color::hex(0x808080)), 1, &what);
        }
    }
}

#[test]
fn a_clear_canvas_gives_a_picture_with_straight_alpha() {
    let half_red = Color::rgba(255, 0, 0, 128);
    let sprites = batch(
        Order::AsPushed,
        [block(Vec2::ZERO, 8.0, 0).tint(half_red), block(vec2(8.0, 0.0), 8.0, 0x0000ff)],
    );
    for backend in backends() {
        let drawn =
            picture(&mut renderer_on(backend, canvas().background(Color::CLEAR), &Atlas::new()), &[&sprites]);
        for (x, expected) in [(0, half_red), (8, BLUE), (16, Color::CLEAR)] {
            assert_near(drawn.pixel(uvec2(x, 0)), expected);
        }
    }
}

#[test]
fn a_turned_camera_shows_each_point_where_it_says() {
    let mut renderer = renderer(&Atlas::new());
    let mut chance = chances(5);
    for _ in 0..12 {
        let camera =
            Camera::at(vec2(chance(), chance()) * 9000.0).zoom(0.5 + chance() * 3.0).rotation(chance() * 7.0);
        let on_canvas = (vec2(chance(), chance()) * 80.0).floor() + 8.5;
        let in_world = camera.to_world(on_canvas, &canvas());
        assert!(
            camera.view(&canvas()).contains(in_world)
                && camera.to_canvas(in_world, &canvas()).distance(on_canvas) < 0.02
        );
        let mut marks = Batch::new(Order::AsPushed);
        marks.set_camera(camera);
        marks.circle(in_world, 1.2 / camera.zoom, RED);
        assert_near(picture(&mut renderer, &[&marks]).pixel(on_canvas.as_uvec2()), RED);
    }
}

#[test]
fn sprites_at_no_number_are_not_drawn_and_spoil_no_others() {
    let odd =
        [f32::NAN, f32::INFINITY].map(|it| [block(vec2(it, 0.0), 60.0, 7), block(vec2(0.0, it), 60.0, 7)]);
    let good = (0..100).rev().map(|y| block(vec2(0.0, y as f32), 9.0, y));
    let mut renderer = renderer(&Atlas::new());
    let mixed = batch(Order::ByY, odd.into_iter().flatten().chain(good.clone()));
    assert_eq!(picture(&mut renderer, &[&mixed]), picture(&mut renderer, &[&batch(Order::ByY, good)]));
}
