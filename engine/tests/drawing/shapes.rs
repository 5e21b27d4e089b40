//! Shapes, panels, blending and clipping.

use std::f32::consts::PI;

use super::*;

/// Returns how many pixels' worth of red there is.
fn area(fill: impl FnOnce(&mut Batch), zoom: f32) -> f32 {
    let mut shapes = Batch::new(Order::ByY);
    shapes.set_camera(Camera::default().zoom(zoom));
    fill(&mut shapes);
    let drawn = picture(&mut renderer(&Atlas::new()), &[&shapes]);
    drawn.pixels().iter().map(|pixel| f32::from(pixel.r) / 255.0).sum()
}

#[test]
fn each_shape_covers_its_area_once() {
    let half = Color { a: 128, ..RED };
    let arrow = [(10, 10), (80, 40), (10, 70), (40, 40)].map(|(x, y)| vec2(x as f32, y as f32));
    let square = Rect::new(vec2(3.0, 5.0), vec2(40.0, 30.0));
    for (name, seen, expected) in [
        ("circle", area(|it| it.circle(Vec2::splat(48.3), 30.0, RED), 1.0), PI * 900.0),
        ("zoomed circle", area(|it| it.circle(Vec2::ONE, 0.75, RED), 40.0), PI * 900.0),
        ("ring", area(|it| it.ring(Vec2::splat(48.0), 30.0, 4.0, RED), 1.0), PI * (900.0 - 676.0)),
        ("line", area(|it| it.line(vec2(10.0, 10.0), vec2(70.0, 90.0), 4.0, RED), 1.0), 400.0 + PI * 4.0),
        ("hair", area(|it| it.line(vec2(10.0, 10.0), vec2(70.0, 90.0), 0.25, RED), 1.0), 25.0),
        ("concave polygon", area(|it| it.polygon(&arrow, half), 1.0), 1200.0 / 2.0),
        (
            "backward border",
            area(|it| it.rect_outline(Rect::new(square.max, -square.size()), 2.0, RED), 1.0),
            264.0,
        ),
        (
            "far border",
            area(|it| it.rect_outline(Rect::new(Vec2::splat(9.0), Vec2::splat(201.0)), 1.0, RED), 0.3),
            72.0,
        ),
        ("box", area(|it| it.rect(square, RED), 1.0), 1200.0),
        ("border", area(|it| it.rect_outline(square, 2.0, half), 1.0), (1200.0 - 36.0 * 26.0) / 2.0),
    ] {
        assert!((seen / expected - 1.0).abs() < 0.03, "{name}: {seen}, not {expected}");
    }
}

#[test]
fn shapes_sort_with_sprites_in_one_call() {
    let mut mixed = Batch::new(Order::ByY);
    mixed.circle(vec2(10.0, 20.0), 10.0, RED);
    mixed.polygon(&[vec2(30.0, 0.0), vec2(50.0, 0.0), vec2(40.0, 24.0)], RED);
    mixed.push(block(vec2(0.0, 25.0), 60.0, 0x0000ff).lift(25.0));
    let mut renderer = renderer(&Atlas::new());
    assert_eq!(renderer.draw(&[&mixed]).unwrap().draw_calls, 1);
    assert_eq!([uvec2(10, 20), uvec2(40, 5)].map(|at| renderer.picture().unwrap().pixel(at)), [RED, BLUE]);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_has_no_gaps() {
    let zone = |at: f32, end: f32, border: f32| u8::from(at >= border) + u8::from(at >= end - border);
    let color = |at: Vec2, size: Vec2, border| {
        Color::rgba(zone(at.x, size.x, border) * 99, zone(at.y, size.y, border) * 99, 255, 255)
    };
    let mut atlas = Atlas::new();
    let source = Image::from_fn(UVec2::splat(9), |at| color(at.as_vec2(), Vec2::splat(9.0), 3.0));
    let panel = NineSlice::new(&mut atlas, &source, UVec2::splat(3), UVec2::splat(3), Filter::Sharp).unwrap();
    let mut panels = Batch::new(Order::ByY);
    panel.scale(2.0).draw(&mut panels, Rect::new(Vec2::splat(0.3), Vec2::splat(SIDE as f32)));
    let expected =
        Image::from_fn(UVec2::splat(SIDE), |at| color(at.as_vec2(), Vec2::splat(SIDE as f32), 6.0));
    assert_alike(&picture(&mut renderer(&atlas), &[&panels]), &expected, 1, "the panel");
    assert!(NineSlice::new(&mut atlas, &source, UVec2::splat(5), UVec2::splat(4), Filter::Sharp).is_err());
}

#[test]
fn each_blend_gives_its_sum_in_any_order() {
    let mut renderer = renderer_on(None, canvas().background(Color::hex(0x804020)), &Atlas::new());
    let sprite = block(Vec2::ZERO, 9.0, 0x4080ff);
    for order in [Order::AsPushed, Order::ByY] {
        for (blend, expected) in [
            (Blend::Alpha, 0x4080ff),
            (Blend::Add, 0xc0c0ff),
            (Blend::Multiply, 0x202020),
            (Blend::Screen, 0xa0a0ff),
        ] {
            let mut blended = batch(order, [sprite]);
            blended.set_blend(blend);
            assert_near(picture(&mut renderer, &[&blended]).pixel(UVec2::ONE), Color::hex(expected));
        }
        assert_near(
            picture(&mut renderer, &[&batch(order, [sprite.additive()])]).pixel(UVec2::ONE),
            Color::hex(0xc0c0ff),
        );
    }
}

#[test]
fn a_clip_is_in_canvas_pixels_and_holds_for_its_batch_alone() {
    let mut clipped = batch(Order::AsPushed, [block(Vec2::ZERO, 96.0, 0xff0000)]);
    clipped.set_clip(Some(Rect::new(vec2(10.0, -50.0), vec2(20.0, 500.0))));
    let mut renderer = renderer(&Atlas::new());
    renderer.resize(uvec2(200, 192)).unwrap();
    let drawn =
        picture(&mut renderer, &[&clipped, &batch(Order::AsPushed, [block(vec2(50.0, 0.0), 9.0, 0x0000ff)])]);
    let none = Color::BLACK;
    assert_eq!([23, 24, 63, 64, 110].map(|x| drawn.pixel(uvec2(x, 2))), [none, RED, RED, none, BLUE]);
    clipped.set_clip(Some(Rect::new(Vec2::splat(500.0), Vec2::splat(-9.0))));
    assert_eq!(renderer.draw(&[&clipped]).unwrap().draw_calls, 0);
}
