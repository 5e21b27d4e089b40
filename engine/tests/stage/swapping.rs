//! Pictures that come and go while one renderer runs.

use hecatia_engine::{Vec2, vec2};

use super::*;

#[test]
fn themes_can_be_swapped_for_ever_and_each_costs_only_what_is_in_view() {
    let mut renderer = renderer();
    let kept = Picture::new(&flat(uvec2(300, 300), GREEN), Vec2::ZERO);
    let mut reloads = 0;
    for theme in 0..40 {
        let color = Color::rgba(theme * 6, 0, 0, 255);
        let mut stage = plain(Layer::Front, color);
        stage.push(&kept, Placement::at(vec2(700.0, 100.0)));
        let first = renderer.draw_stage(&stage, &[]).unwrap().uploaded_bytes;
        assert!((2_000_000..3_200_000).contains(&first), "{first}");
        reloads += u32::from(first > 2_600_000);

        let picture = renderer.picture().unwrap();
        for (x, y, color) in [(0, 0, color), (600, 479, color), (1199, 579, color), (700, 100, GREEN)] {
            assert_pixel(&picture, x, y, color);
        }
        assert!(renderer.draw_stage(&stage, &[]).unwrap().uploaded_bytes < 1000);
    }
    assert!((2..=4).contains(&reloads), "the cache should fill now and then, not {reloads} times");
}

#[test]
fn a_picture_too_large_for_the_cache_is_an_error_that_the_renderer_outlives() {
    let mut renderer = renderer();
    let mut stage = plain(Layer::Far, GREY);
    stage.push(&Picture::new(&flat(uvec2(5000, 1), RED), Vec2::ZERO), Placement::at(Vec2::ZERO));
    assert!(renderer.draw_stage(&stage, &[]).unwrap_err().to_string().contains("do not fit"));
    stage.clear();
    assert_pixel(&picture(&mut renderer, &stage), 0, 0, GREY);
}

#[test]
fn a_backdrop_is_centred_enlarged_and_replaced_by_name() {
    let quarters = Image::from_fn(uvec2(562, 192), |at| if (at.x < 281) == (at.y < 96) { RED } else { BLUE });
    let scenery = Scenery::from_images([
        ("backdrop", flat(quarters.size(), GREY)),
        ("start", quarters),
        ("far", flat(uvec2(362, 240), GREEN)),
    ]);
    let mut renderer = renderer();
    let mut stage = Stage::new(scenery.unwrap().start_room());
    let start = picture(&mut renderer, &stage);
    for (x, y, color) in [(598, 238, RED), (601, 238, BLUE), (598, 241, BLUE), (1199, 479, RED)] {
        assert_pixel(&start, x, y, color);
    }
    let sky = Sky::preset(Mood::Storm, 1).paint();
    stage.set = stage.set.with_backdrop("sky", &sky).unwrap();
    assert_pixel(&picture(&mut renderer, &stage), 601, 476, sky.pixel(uvec2(281, 190)));
    let error = stage.set.with_backdrop("my sky", &flat(SIDE, RED)).unwrap_err();
    assert_eq!(error.to_string(), "my sky: a backdrop tile is 562 × 192, not 86 × 480");
}

#[test]
fn release_1s_stage_shader_still_draws_and_todays_draws_the_same() {
    let blotches = |size: UVec2| {
        Image::from_fn(size, |at| {
            let at = at.with_x(at.x.min(size.x - 1 - at.x));
            Color::rgba(at.x as u8, at.y as u8, 200, [255, 0, 120][((at.x / 50 + at.y / 70) % 3) as usize])
        })
    };
    let layers =
        [Layer::Front, Layer::Near, Layer::Far, Layer::Backdrop].map(|layer| files_of(layer, blotches));
    let mut stage =
        hallway(layers.into_iter().flatten().chain([("floor", trapezoid(|across| RED.mix(BLUE, across)))]));
    stage.camera.x = 700.0;
    stage.camera.tilt = 0.02;
    stage.lighting.ambient = GREY;
    stage.lighting.fog = Fog::new(GREEN, 0.4);
    for x in [200.0, 500.0, 560.0] {
        stage.push_lamp(Lamp::new(vec2(x, 400.0), 300.0, Color::hex(0xffa040)).strength(x / 400.0));
    }
    stage.push(&Picture::new(&blotches(uvec2(200, 200)), Vec2::ZERO), Placement::at(vec2(400.0, 300.0)));

    let mut settings = GpuSettings::default();
    settings.shaders.stage = Some(include_str!("../cases/stage-1.wgsl").to_owned());
    let mut old =
        Renderer::offscreen(&settings, Canvas::new(1200, 720).background(GAP), &Atlas::new()).unwrap();
    let (old, new) = (picture(&mut old, &stage), picture(&mut renderer(), &stage));
    let apart = |(a, b): (&Color, &Color)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b));
    let furthest = old.pixels().iter().zip(new.pixels()).map(apart).max();
    assert!(furthest <= Some(3), "{furthest:?}");
}
