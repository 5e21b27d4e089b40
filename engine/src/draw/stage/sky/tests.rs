use glam::{uvec2, vec2};
use proptest::prelude::*;

use super::*;

const BLUE: Color = Color::hex(0x0000ff);
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);

fn plain() -> Background {
    Background::Gradient { colors: vec![BLUE] }
}

fn clouds([fracdim, powscale, squish]: [f32; 3]) -> Background {
    Background::Clouds { fracdim, powscale, squish, colors: vec![Color::BLACK, Color::WHITE] }
}

fn stars([powscale, cutoff]: [f32; 2]) -> Background {
    Background::Stars { powscale, cutoff, colors: vec![Color::BLACK, Color::BLACK, Color::BLACK, RED] }
}

fn mountains([min_h, max_h, fracdim, powscale]: [f32; 4]) -> Foreground {
    Foreground::Mountains { min_h, max_h, fracdim, powscale, colors: vec![RED; 3] }
}

fn buildings([min_h, max_h, gap_size]: [f32; 3], light_cols: Vec<Color>) -> Foreground {
    Foreground::Buildings { min_h, max_h, gap_size, colors: vec![RED], light_cols }
}

/// Returns how far above the horizon the red land reaches in each column, in the stage's pixels.
fn skyline(seed: u64, foreground: Foreground) -> Vec<f32> {
    let picture = Sky::new(seed, plain(), foreground).paint();
    let top = |x| (0..192).find(|&y| picture.pixel(uvec2(x, y)).r > 60).unwrap();
    (0..562).map(|x| 253.0 - top(x) as f32 * 2.5).collect()
}

/// Returns the sum of red above the horizon, and of how much it changes to the right.
fn red_and_detail(background: Background) -> (u32, u32) {
    let picture = Sky::new(3, background, Foreground::None).paint();
    let air = &picture.pixels()[..562 * 100];
    let steps = air.array_windows().map(|[a, b]| u32::from(a.r.abs_diff(b.r)));
    (air.iter().map(|color| u32::from(color.r)).sum(), steps.sum())
}

#[test]
fn a_seed_always_paints_the_same_opaque_sky_and_another_seed_another() {
    for &mood in Mood::ALL {
        let picture = Sky::preset(mood, 1).paint();
        assert!(picture.size() == uvec2(562, 192) && picture.pixels().iter().all(|color| color.a == 255));
        assert!(
            picture == Sky::preset(mood, 1).paint() && picture != Sky::preset(mood, 2).paint(),
            "{mood:?}"
        );
    }
}

#[test]
fn a_gradient_ends_at_the_horizon_and_the_moon_is_where_it_was_put() {
    let mut sky = Sky::new(0, Background::Gradient { colors: vec![BLUE, RED] }, Foreground::None);
    sky.moon = Some(Moon::new(vec2(600.0, 100.0), 20.0, GREEN));
    let picture = sky.paint();
    assert_eq!([0, 100].map(|y| picture.pixel(uvec2(9, y))), [BLUE, RED]);
    assert!(picture.pixel(uvec2(9, 101)).r < 190, "row 253 is in row 101 of the file");
    assert!(picture.pixel(uvec2(281, 40)).g > 200 && picture.pixel(uvec2(291, 40)).g < 128);
}

#[test]
fn each_number_of_the_air_does_what_it_says() {
    let (light, detail) = red_and_detail(clouds([2.2, 1.0, 3.0]));
    assert!(red_and_detail(clouds([2.9, 1.0, 3.0])).1 > detail, "fracdim");
    assert!(red_and_detail(clouds([2.2, 3.0, 3.0])).0 > light, "powscale");
    assert!(red_and_detail(clouds([2.2, 1.0, 9.0])).1 < detail, "squish");
    let light = red_and_detail(stars([2.0, 0.98])).0;
    assert!(red_and_detail(stars([8.0, 0.98])).0 < light, "powscale");
    assert!(red_and_detail(stars([2.0, 0.9])).0 > 3 * light, "cutoff");
}

#[test]
fn each_number_of_the_land_does_what_it_says() {
    let area = |foreground| skyline(5, foreground).iter().sum::<f32>();
    let length = |foreground| skyline(5, foreground).array_windows().map(|[a, b]| (a - b).abs()).sum::<f32>();
    assert!(length(mountains([0.0, 150.0, 1.9, 1.0])) > 1.5 * length(mountains([0.0, 150.0, 1.1, 1.0])));
    assert!(area(mountains([0.0, 150.0, 1.3, 3.0])) < 0.7 * area(mountains([0.0, 150.0, 1.3, 1.0])));
    assert!(area(buildings([50.0, 99.0, 60.0], vec![])) < 0.7 * area(buildings([50.0, 99.0, 0.0], vec![])));
    let is_lit = |lights| {
        let town = Sky::new(5, plain(), buildings([50.0, 99.0, 0.0], lights)).paint();
        town.pixels().iter().any(|color| color.g > 0)
    };
    assert!(is_lit(vec![GREEN]) && !is_lit(vec![]));
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn the_skyline_keeps_between_its_heights(seed: u64, least in 20.0..80f32, most in 100.0..200f32) {
let peaks = mountains([least, most, 1.2, 1.0]);
let roofs = buildings([least, most, 0.0], vec![]);
        for height in skyline(seed, peaks) {
            prop_assert!((least - 4.0..most + 4.0).contains(&height), "{height}");
        }
        let highest = skyline(seed, roofs).into_iter().fold(0.0, f32::max);
        prop_assert!((least..most + 4.0).contains(&highest), "{highest}");
    }

    #[test]
    fn any_numbers_paint_a_sky(
        seed: u64,
        [a, b, c, d] in prop::array::uniform4(prop::sample::select(&[f32::NAN, f32::INFINITY, -1e30, -1.0, 0.0, 1e30])),
    ) {
        let no_colors = Background::Gradient { colors: vec![] };
        for (air, land) in [
            (clouds([a, b, c]), mountains([a, b, c, d])),
            (stars([c, d]), buildings([b, c, d], vec![GREEN])),
            (no_colors, Foreground::None),
        ] {
            let sky = Sky { moon: Some(Moon::new(vec2(a, b), c, RED)), ..Sky::new(seed, air, land) };
            prop_assert_eq!(sky.paint().size(), uvec2(562, 192));
        }
    }
}
