//! Post-processing.

use super::*;

const INVERT: &str = "fn shade(position: vec2f) -> vec4f { return vec4(1.0 - scene(position).rgb, 1.0); }";
const SHIFT: &str = "struct Uniforms { by: vec2f }
    fn shade(position: vec2f) -> vec4f { return scene(position - uniforms.by); }";

#[test]
fn effects_chain_in_order_and_spare_later_batches_and_the_bars() {
    let mut shift = Effect::new("shift", SHIFT).unwrap();
    shift.set("by", vec2(10.0, 0.0)).unwrap();
    let mut world = batch(Order::AsPushed, [block(vec2(4.0, 0.0), 4.0, 0xff0000)]);
    world.set_effects([shift.clone(), Effect::new("invert", INVERT).unwrap(), shift]);
    let hud = batch(Order::AsPushed, [block(vec2(50.0, 0.0), 4.0, 0x0000ff)]);
    for backend in backends() {
        let mut renderer = renderer_on(backend, canvas(), &Atlas::new());
        renderer.resize(uvec2(200, 192)).unwrap();
        let drawn = picture(&mut renderer, &[&world, &hud]);
        let expected = [Color::BLACK, Color::WHITE, Color::WHITE, Color::hex(0x00ffff), BLUE];
        assert_eq!([3, 4, 51, 52, 104].map(|x| drawn.pixel(uvec2(x, 2))), expected);
    }
}

#[test]
fn bloom_spreads_only_from_what_is_bright_and_fades_with_distance() {
    let mut lamps = batch(
        Order::AsPushed,
        [block(vec2(92.0, 92.0), 16.0, 0xff0000), block(vec2(300.0, 92.0), 16.0, 0x000090)],
    );
    lamps.set_effects([Effect::bloom(0.7, 1.0)]);
    for backend in backends() {
        let drawn = picture(&mut renderer_on(backend, Canvas::new(400, 400), &Atlas::new()), &[&lamps]);
        let glow = [110, 116, 124, 200].map(|x| drawn.pixel(uvec2(x, 100)).r);
        assert!(glow[0] > 40 && glow.is_sorted_by(|a, b| a > b) && glow[3] == 0, "{glow:?}");
        assert_near(drawn.pixel(uvec2(100, 110)), drawn.pixel(uvec2(89, 100)));
        assert_eq!([310, 318].map(|x| drawn.pixel(uvec2(x, 100))), [Color::hex(0x000090), Color::BLACK]);
    }
}

#[test]
fn a_shock_wave_moves_what_is_under_its_ring_by_its_strength() {
    let mut atlas = Atlas::new();
    let ramp = Image::from_fn(UVec2::splat(SIDE), |at| Color::rgba(at.x as u8 * 2, 0, 0, 255));
    let mut floor = batch(Order::AsPushed, [Sprite::new(atlas.add(&ramp, Vec2::ZERO).unwrap(), Vec2::ZERO)]);
    floor.set_effects([Effect::shock_wave(vec2(0.0, 48.5), 50.0, 30.0, 6.0)]);
    let drawn = picture(&mut renderer(&atlas), &[&floor]);
    let moved = |x: u32| (x * 2).abs_diff(drawn.pixel(uvec2(x, 48)).r.into()).div_ceil(2);
    assert_eq!([0..35, 35..65, 65..SIDE].map(|part| part.map(moved).max()), [0, 6, 0].map(Some));
}

#[test]
fn an_effect_works_on_a_render_target_that_keeps_its_picture() {
    let mut atlas = Atlas::new();
    let target = atlas.add_target(UVec2::splat(8), Vec2::ZERO, Filter::Smooth).unwrap();
    let mut renderer = renderer(&atlas);
    renderer.draw_to(target, Some(RED), &[]).unwrap();
    let mut nothing = Batch::new(Order::AsPushed);
    nothing.set_effects([Effect::new("invert", INVERT).unwrap()]);
    renderer.draw_to(target, None, &[&nothing]).unwrap();
    let shown = batch(Order::AsPushed, [Sprite::new(target.frame(), Vec2::ZERO)]);
    assert_eq!(picture(&mut renderer, &[&shown]).pixel(UVec2::ONE), Color::hex(0x00ffff));
}
