use hecatia_engine::draw::{Align, Camera, Filter, Sprite};
use hecatia_engine::{UVec2, Vec2, vec2};

use super::*;

/// Returns the corners of the box around what is lit.
fn ink(image: &Image) -> (Vec2, Vec2) {
    let size = image.size();
    let lit =
        (0..size.x * size.y).map(|i| uvec2(i % size.x, i / size.x)).filter(|&at| image.pixel(at).r > 64);
    let (min, max) = lit.fold((size, UVec2::ZERO), |(min, max), at| (min.min(at), max.max(at + 1)));
    assert!(min.cmplt(max).all(), "nothing is drawn");
    (min.as_vec2(), max.as_vec2())
}

#[test]
fn text_is_as_sharp_on_a_stretched_canvas_or_under_a_zoom_as_at_that_size() {
    let pictures = [(1, 1.0, 1.0), (3, 1.0, 1.0), (1, 3.0, 1.0), (1, 1.0, 3.0), (2, 0.5, 3.0)].map(
        |(stretch, zoom, scale)| {
            let mut screen = Screen::new(stretch);
            let pixels = stretch as f32 * zoom;
            let font = chain(&mut screen.atlas, 30.0 / pixels / scale);
            screen.draw(|batch| {
                let corner = vec2(100.3, -7.6);
                batch.set_camera(Camera::at(corner).zoom(zoom));
                font.draw(batch, "Hell 地獄 واحد", corner + 12.2 / pixels, WHITE.scale(scale));
            })
        },
    );
    for picture in &pictures {
        assert!(difference(picture, &pictures[0]) <= 2);
    }
    // The H's bar has no grey above or below it.
    let (min, _) = ink(&pictures[0]);
    let column = Vec::from_iter((0..60).map(|y| pictures[0].pixel(uvec2(min.x as u32 + 8, y)).r));
    assert!(
        column.contains(&255) && column.iter().filter(|&&it| (8..248).contains(&it)).count() <= 1,
        "{column:?}"
    );
}

#[test]
fn text_lies_where_it_is_measured_and_each_line_is_aligned_by_itself() {
    let mut screen = Screen::new(1);
    let fonts = [40.0, 130.0].map(|size| Font::from_bytes(&mut screen.atlas, INTER, size).unwrap());
    let pixel = Font::builtin(&mut screen.atlas).unwrap();
    for font in fonts.iter().chain([&pixel]) {
        for (align, share) in [(Align::Left, 0.0), (Align::Centre, 0.5), (Align::Right, 1.0)] {
            let at = vec2(20.0 + 340.0 * share, 10.0 - font.line_height());
            let (min, max) =
                ink(&screen.draw(|batch| font.draw(batch, "         \nHXH", at, WHITE.align(align))));
            let (width, bearing) = (font.width("HXH"), font.capital_height() / 7.0);
            let left = at.x - width * share;
            assert!(
                (min.x - left).abs() <= bearing && (max.x - left - width).abs() <= bearing,
                "{min} {max}"
            );
            assert!((max.y - 10.0 - font.baseline()).abs() <= 1.0, "{max}");
            assert!((max.y - min.y - font.capital_height()).abs() <= 1.0, "{min} {max}");
        }
    }
}

#[test]
fn a_fallback_draws_as_it_does_alone_and_on_the_first_fonts_baseline() {
    let mut screen = Screen::new(1);
    let japanese = Font::from_bytes(&mut screen.atlas, JAPANESE, 30.0).unwrap();
    let firsts = [
        Font::from_bytes(&mut screen.atlas, INTER, 50.0).unwrap(),
        Font::builtin(&mut screen.atlas).unwrap(),
    ];
    let mut picture =
        |font: &Font| screen.draw(|batch| font.draw(batch, "東方", vec2(9.0, 80.0 - font.baseline()), WHITE));
    let alone = picture(&japanese);
    assert!(ink(&alone).1.x > 60.0);
    for first in firsts {
        assert_eq!(difference(&picture(&first.fallback(&japanese)), &alone), 0);
    }
}

#[test]
fn a_character_that_no_font_has_is_a_hollow_box() {
    let mut screen = Screen::new(1);
    let font = chain(&mut screen.atlas, 50.0);
    let picture = screen.draw(|batch| font.draw(batch, "한", vec2(10.0, 10.0), WHITE));
    let (min, max) = ink(&picture);
    assert_eq!(max - min, vec2(24.0, 35.0));
    assert_eq!([min, max - 1.0, min.midpoint(max)].map(|at| picture.pixel(at.as_uvec2()).r), [255, 255, 0]);
}

#[test]
fn arabic_runs_to_the_left_with_numbers_and_latin_inside_it_to_the_right() {
    let mut screen = Screen::new(1);
    let font = chain(&mut screen.atlas, 40.0);
    let whole = screen.draw(|batch| font.draw(batch, "ثلاثة 12 واحد OK", vec2(10.0, 10.0), WHITE));
    let in_parts = screen.draw(|batch| {
        let mut at = vec2(10.0, 10.0);
        for word in ["OK", "واحد", "12", "ثلاثة"] {
            font.draw(batch, word, at, WHITE);
            at.x += font.width(word) + font.advance(' ');
        }
    });
    // A letter may have been rounded to the next pixel, which changes only its edges.
    let is_solid = |image: &Image, at: UVec2| (0..3).all(|x| image.pixel(at + UVec2::X * x).r == 255);
    let solid =
        Vec::from_iter((0..384 * 80).map(|i| uvec2(i % 384, i / 384)).filter(|&at| is_solid(&whole, at)));
    assert!(solid.len() > 200 && solid.iter().all(|&at| in_parts.pixel(at + UVec2::X).r == 255));
}

#[test]
fn an_outline_rings_the_letters_and_covers_none_of_them() {
    let mut screen = Screen::new(1);
    let font = chain(&mut screen.atlas, 48.0);
    let tight = WHITE.line_spacing(0.7);
    let mut picture =
        |style| screen.draw(|batch| font.draw(batch, "Hog 地獄\nWaltz", vec2(20.0, 20.0), style));
    let (plain, ringed) = (picture(tight), picture(tight.outline(Color::hex(0xff0000)).outline_width(6.0)));
    assert!(
        plain.pixels().iter().zip(ringed.pixels()).all(|(plain, ringed)| plain.g.abs_diff(ringed.g) <= 1)
    );
    let ((min, max), (outer_min, outer_max)) = (ink(&plain), ink(&ringed));
    assert!((min - outer_min - 6.0).abs().max((outer_max - max - 6.0).abs()).max_element() <= 1.0);
    for at in (0..384 * 192).map(|i| uvec2(i % 384, i / 384)).filter(|&at| plain.pixel(at).r == 255) {
        for step in [uvec2(0, 4), uvec2(8, 4), uvec2(4, 0), uvec2(4, 8), uvec2(7, 7), uvec2(1, 1)] {
            assert!(ringed.pixel(at + step - 4).r >= 250, "a gap near {at}");
        }
    }
}

#[test]
fn a_batch_that_is_for_a_render_target_is_sharp_at_its_pixels() {
    let [plain, stretched] = [1, 3].map(|stretch| {
        let mut screen = Screen::new(stretch);
        let font = chain(&mut screen.atlas, 14.0);
        let target = screen.atlas.add_target(uvec2(128, 64), Vec2::ZERO, Filter::Sharp).unwrap();
        let mut batch = Batch::new(Order::AsPushed);
        for _ in 0..2 {
            batch.clear();
            font.draw(&mut batch, "Hell 地獄", vec2(4.0, 4.0), WHITE);
            screen.renderer.draw_to(target, Some(Color::BLACK), &[&batch]).unwrap();
        }
        screen.draw(|batch| {
            batch.push(Sprite::new(target.frame(), Vec2::ZERO).scale(Vec2::splat(3.0 / stretch as f32)))
        })
    });
    assert!(ink(&plain).1.x > 150.0 && difference(&plain, &stretched) == 0);
}
