use allocation_counter::measure;
use hecatia_engine::{Vec2, vec2};

use super::*;

#[test]
fn drawing_the_same_strings_again_allocates_nothing() {
    let atlas = &mut Atlas::new();
    let fonts = [chain(atlas, 16.0), Font::builtin(atlas).unwrap()];
    let mut batch = Batch::new(Order::ByY);
    let mut frame = |x: f32| {
        batch.clear();
        for font in &fonts {
            let text = format_args!("Score {} and 三つの体、一つの拍子 and ثلاثة أجساد", 120);
            font.draw(&mut batch, text, vec2(x, 0.0), WHITE.outline(Color::BLACK).wrap(90.0));
        }
    };
    frame(0.0);
    assert_eq!(measure(|| (0..9).for_each(|step| frame(step as f32 * 0.3))).count_total, 0);
}

#[test]
fn text_that_changes_in_every_frame_comes_to_allocate_nothing() {
    let font = chain(&mut Atlas::new(), 16.0);
    let mut batch = Batch::new(Order::AsPushed);
    let mut count = |scores: std::ops::Range<u32>| {
        for score in scores {
            batch.clear();
            font.draw(&mut batch, format_args!("{}", score * 7), Vec2::ZERO, WHITE);
        }
    };
    count(20_000..35_000);
    assert_eq!(measure(|| count(35_000..50_000)).count_total, 0);
}

#[test]
fn sizes_that_go_out_of_use_are_freed_but_not_from_under_a_retained_batch() {
    let mut screen = Screen::new(1);
    let font = Font::from_bytes(&mut screen.atlas, INTER, 20.0).unwrap();
    let mut retained = Batch::new(Order::AsPushed);
    font.draw(&mut retained, "Still here", vec2(10.0, 10.0), WHITE);
    let before = screen.show(&retained);

    let mut batch = Batch::new(Order::AsPushed);
    let used = measure(|| {
        for step in 1..70 {
            batch.clear();
            let style = WHITE.outline(Color::BLACK).outline_width(step as f32 / 10.0).scale(12.0);
            font.draw(&mut batch, "HELIX", Vec2::ZERO, style);
        }
    });
    assert!(used.bytes_total > 90 << 20 && used.bytes_current < 24 << 20, "{used:?}");
    screen.show(&batch);
    drop(font);
    assert_eq!(difference(&screen.show(&retained), &before), 0);
}
