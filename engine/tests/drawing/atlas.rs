//! Frames come and go while the renderer runs.

use super::*;

#[test]
fn a_frame_that_is_added_later_is_drawn_through_any_handle() {
    let mut atlas = Atlas::new();
    let mut renderer = renderer(&atlas);
    picture(&mut renderer, &[]);
    let frames = [
        atlas.add(&filled(4, RED), Vec2::ZERO).unwrap(),
        atlas.clone().add(&filled(4, BLUE), Vec2::ZERO).unwrap(),
        renderer.atlas().add(&filled(900, Color::WHITE), Vec2::ZERO).unwrap(),
    ];
    let sprites = batch(Order::AsPushed, (0..3).map(|n| Sprite::new(frames[n], vec2(n as f32, 0.0))));
    let drawn = picture(&mut renderer, &[&sprites]);
    assert_eq!([0, 1, 2].map(|x| drawn.pixel(uvec2(x, 0))), [RED, BLUE, Color::WHITE]);
}

#[test]
fn every_frame_stays_right_while_others_are_added_replaced_and_removed() {
    for backend in backends() {
        let mut atlas = Atlas::new();
        let mut renderer = renderer_on(backend, canvas(), &atlas);
        let mut chance = chances(9);
        let mut frames: Vec<(Frame, Color)> = Vec::new();
        for round in 0..60 {
            for _ in 0..3 {
                let color = Color::hex((chance() * 16_777_215.0) as u32);
                let image = filled(8 + (chance().powi(4) * 300.0) as u32, color);
                let some = (chance() * frames.len() as f32) as usize;
                match (chance() * 4.0) as u32 {
                    0 if !frames.is_empty() => atlas.remove(frames.remove(some).0),
                    1 if !frames.is_empty() => {
                        atlas.replace(frames[some].0, &image).unwrap();
                        frames[some].1 = color;
                    }
                    _ => frames.push((atlas.add(&image, Vec2::ZERO).unwrap(), color)),
                }
            }
            let scale = Vec2::splat(if round % 5 == 4 { 0.25 } else { 1.0 });
            let row = (0..)
                .zip(&frames)
                .map(|(x, &(frame, _))| Sprite::new(frame, vec2(x as f32, 0.0)).scale(scale));
            let drawn = picture(&mut renderer, &[&batch(Order::AsPushed, row)]);
            for (x, &(_, color)) in (0..SIDE).zip(&frames) {
                assert_near(drawn.pixel(uvec2(x, 0)), color);
            }
        }
    }
}

#[test]
fn a_removed_frame_draws_nothing_and_its_room_is_used_again() {
    let mut atlas = Atlas::new();
    let mut renderer = renderer(&atlas);
    for round in 0..30 {
        let frame = atlas.add(&filled(256, RED), Vec2::ZERO).unwrap();
        let sprites = batch(Order::AsPushed, [Sprite::new(frame, Vec2::ZERO)]);
        let sent = renderer.draw(&[&sprites]).unwrap().uploaded_bytes;
        assert!(round == 0 || sent < 258 * 258 * 4 + 200, "only the new picture is sent, not {sent} bytes");
        atlas.remove(frame);
        assert_eq!(picture(&mut renderer, &[&sprites]).pixel(UVec2::ZERO), Color::BLACK);
    }
}

#[test]
fn frames_on_different_pages_draw_in_one_call() {
    let mut atlas = Atlas::new();
    let frames = [1, 2, 3].map(|color| atlas.add(&filled(2100, Color::hex(color)), Vec2::ZERO).unwrap());
    let sprites = batch(Order::AsPushed, (0..3).map(|x| Sprite::new(frames[x], vec2(x as f32, 0.0))));
    for backend in backends() {
        let mut renderer = renderer_on(backend, canvas(), &atlas);
        assert_eq!(renderer.draw(&[&sprites]).unwrap().draw_calls, 1);
        assert_eq!([0, 1, 2].map(|x| renderer.picture().unwrap().pixel(uvec2(x, 0)).b), [1, 2, 3]);
    }
}

#[test]
fn a_smooth_frame_blends_where_a_sharp_one_steps() {
    let two = Image::from_fn(uvec2(2, 1), |at| if at.x == 0 { Color::BLACK } else { Color::WHITE });
    let mut atlas = Atlas::new();
    let frames = [atlas.add(&two, Vec2::ZERO).unwrap(), atlas.add_smooth(&two, Vec2::ZERO).unwrap()];
    let sprites = (0..2).map(|y| Sprite::new(frames[y], vec2(0.0, y as f32 * 32.0)).scale(Vec2::splat(32.0)));
    let drawn = picture(&mut renderer(&atlas), &[&batch(Order::AsPushed, sprites)]);
    for (x, sharp, smooth) in [(0, 0, 0), (23, 0, 60), (39, 255, 187), (63, 255, 255)] {
        assert_eq!(drawn.pixel(uvec2(x, 9)).r, sharp);
        assert_near(drawn.pixel(uvec2(x, 40)), Color::hex(smooth * 0x010101));
    }
}

#[test]
fn a_render_target_is_drawn_like_any_frame_and_keeps_its_picture() {
    for backend in backends() {
        let mut atlas = Atlas::new();
        let target = atlas.add_target(uvec2(32, 16), Vec2::ZERO, Filter::Sharp).unwrap();
        let mut renderer = renderer_on(backend, canvas(), &atlas);
        let shown = batch(Order::AsPushed, [Sprite::new(target.frame(), Vec2::ZERO).scale(Vec2::splat(2.0))]);
        let row = |renderer: &mut Renderer| {
            let drawn = picture(renderer, &[&shown]);
            [0, 15, 16, 32, 64].map(|x| drawn.pixel(uvec2(x, 0)))
        };
        let none = Color::BLACK;
        assert_eq!(row(&mut renderer), [none; 5]);
        renderer
            .draw_to(
                target,
                Some(Color::CLEAR),
                &[&batch(Order::AsPushed, [block(Vec2::ZERO, 8.0, 0xff0000)])],
            )
            .unwrap();
        assert_eq!(row(&mut renderer), [RED, RED, none, none, none]);
        let itself = batch(Order::AsPushed, [Sprite::new(target.frame(), vec2(16.0, 0.0))]);
        renderer.draw_to(target, None, &[&itself]).unwrap();
        atlas.add(&filled(700, BLUE), Vec2::ZERO).unwrap();
        assert_eq!(row(&mut renderer), [RED, RED, none, RED, none], "after the atlas has grown");

        let stripes =
            (0..4).map(|n| Sprite::new(Frame::PIXEL, vec2(n as f32 * 8.0, 0.0)).scale(vec2(1.0, 16.0)));
        renderer.draw_to(target, Some(Color::BLACK), &[&batch(Order::AsPushed, stripes)]).unwrap();
        let small =
            batch(Order::AsPushed, [Sprite::new(target.frame(), Vec2::ZERO).scale(Vec2::splat(0.125))]);
        assert_near(picture(&mut renderer, &[&small]).pixel(uvec2(2, 1)), Color::hex(0x202020));
        atlas.remove(target.frame());
        assert!(renderer.draw_to(target, None, &[]).is_err());
    }
}
