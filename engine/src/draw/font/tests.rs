//! The pixel fonts. `tests/fonts` has the outline fonts, and what needs a picture.

use super::*;
use crate::draw::{Atlas, Bitmap, Color, Order};

#[test]
fn all_of_printable_ascii_has_glyphs_and_the_rest_a_box() {
    let font = PixelFont::builtin(&mut Atlas::new()).unwrap();
    assert!(('!'..='~').all(|character| font.glyph(character).0.is_some()));
    assert_eq!(font.glyph('東').0.unwrap(), font.glyph('\u{fffd}').0.unwrap());
    assert_eq!([font.glyph('\u{a0}'), font.glyph('\u{200b}')], [font.glyph(' '), (None, 0.0)]);
}

#[test]
fn spaces_and_line_feeds_push_nothing() {
    let font = Font::builtin(&mut Atlas::new()).unwrap();
    let mut batch = Batch::new(Order::AsPushed);
    font.draw(&mut batch, format_args!("a {}\nb", 12), Vec2::ZERO, TextStyle::new(Color::WHITE));
    assert_eq!(batch.len(), 4);
    assert_eq!(font.width("1\n11\n"), font.width("11"));
}

#[test]
fn a_bitmap_is_drawn_as_one_sprite_for_each_run_of_pixels() {
    let mut rows = [0; Bitmap::ROWS];
    rows[..2].copy_from_slice(&[0xffff, 0b1011 << 12]);
    let bitmap = Bitmap { advance: 17, top: -2, rows };
    let runs = [(0.0, -2.0, 16.0), (0.0, -1.0, 1.0), (2.0, -1.0, 2.0)];
    assert!(bitmap.runs().eq(runs.map(|(x, y, width)| (vec2(x, y), vec2(width, 1.0)))));

    let font = Font::from_bitmaps([('東', bitmap)]);
    let mut batch = Batch::new(Order::AsPushed);
    font.draw(&mut batch, "東 東", Vec2::ZERO, TextStyle::new(Color::WHITE).outline(Color::BLACK));
    assert_eq!((batch.len(), font.width("東 東")), (12, 36.0));
    assert!(font.contains('東') && !font.contains('方'));
}
