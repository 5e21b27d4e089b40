use hecatia_engine::{Vec2, vec2};
use proptest::prelude::*;

use super::*;

#[test]
fn letters_are_kerned_joined_and_weighted() {
    let font = chain(&mut Atlas::new(), 100.0);
    let apart = |text: &str| text.chars().map(|it| font.advance(it)).sum::<f32>();
    assert!(font.width("AVATAR") < apart("AVATAR") - 10.0);
    assert!(font.width("ثلاثة") < apart("ثلاثة") - 50.0);
    assert_eq!(font.width("e\u{301}"), font.width("é"));
    assert!(font.with_weight(800.0).width("Hell") > font.width("Hell") + 10.0);
    assert_eq!(font.resized(2.0).measure("Hell", WHITE), font.measure("Hell", WHITE.scale(2.0)));
}

#[test]
fn only_what_no_font_has_is_missing() {
    let font = chain(&mut Atlas::new(), 16.0);
    assert_eq!(String::from_iter(font.missing("Ж月ث\t\u{3000}\u{200d}한\n♥")), "한♥");
    assert_eq!(font.width("a\u{200b}\u{feff}\u{7}l"), font.width("al"));
}

#[test]
fn lines_break_at_spaces_hyphens_and_line_feeds_and_in_a_word_only_if_they_must() {
    let font = Font::builtin(&mut Atlas::new()).unwrap();
    let wrap = |text, sample| Vec::from_iter(font.wrap(text, font.width(sample)));
    assert_eq!(wrap("one two   one two", "one two"), ["one two", "one two"]);
    assert_eq!(wrap("a\r\n\nwell-known", "well-kn"), ["a", "", "well-", "known"]);
    assert_eq!(wrap("a 10\u{a0}HP", "a 10 H"), ["a", "10\u{a0}HP"]);
    assert_eq!(wrap("ooooo", "oo"), ["oo", "oo", "o"]);
    assert_eq!(wrap("e\u{301}o", ""), ["e\u{301}", "o"]);
    assert!(wrap("", "o").is_empty());
    let style = WHITE.scale(2.0).wrap(2.0 * font.width("one two")).line_spacing(2.0);
    assert_eq!(font.measure("one two one", style), 2.0 * vec2(font.width("one two"), 33.0));
}

#[test]
fn japanese_breaks_between_characters_but_keeps_its_punctuation_with_them() {
    let font = chain(&mut Atlas::new(), 10.0);
    assert_eq!(Vec::from_iter(font.wrap("三つの体、一つの拍子。", 41.0)), ["三つの", "体、一つ", "の拍子。"]);
    assert_eq!(Vec::from_iter(font.wrap("同じ「リズム」", 31.0)), ["同じ", "「リズ", "ム」"]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn wrapping_loses_no_letter_and_every_line_fits(text in "[AVTo.,\\- \nЖж月地、。ثلاة]{0,200}", width in 20.0..300.0f32, pixels: bool) {
        let atlas = &mut Atlas::new();
        let font = if pixels { Font::builtin(atlas).unwrap() } else { chain(atlas, 16.0) };
        let lines = Vec::from_iter(font.wrap(&text, width));
        prop_assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        let size = font.measure(&text, WHITE.wrap(width));
        prop_assert!(size.x <= width, "{lines:?}");
        prop_assert_eq!(size.y, lines.len() as f32 * font.line_height());
    }

    #[test]
    fn any_text_in_any_style_draws(
        text in "(\\PC|[\0-\u{a0}\u{200b}-\u{206f}ثلا]){0,20}",
        numbers in prop::array::uniform3(prop::sample::select(vec![0.0, 1e-30, 0.5, 1.0, -2.0, 1e30, f32::INFINITY, f32::NAN])),
    ) {
        let atlas = &mut Atlas::new();
        let font = Font::builtin(atlas).unwrap().fallback(&chain(atlas, 12.0));
        let mut batch = Batch::new(Order::ByY);
        let style = WHITE.outline(Color::BLACK).scale(numbers[0]).wrap(numbers[1]).outline_width(numbers[2]);
        font.draw(&mut batch, format_args!("a{text}"), Vec2::ZERO, style);
        prop_assert!(batch.len() >= 2);
    }
}
