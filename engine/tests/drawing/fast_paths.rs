//! Every short cut gives the picture that the long way does.

use hecatia_engine::rayon::prelude::*;

use super::*;

/// Frames with clear margins and soft parts: sharp ones, then smooth ones.
fn art(atlas: &mut Atlas) -> [Strip; 2] {
    let mut chance = chances(1);
    let sheet = Image::from_fn(uvec2(48, 12), |at| {
        let is_margin = at.y < at.x / 12 * 2 || at.x % 12 > 8;
        Color {
            a: if is_margin { 0 } else { 128 + (at.y % 2) as u8 * 127 },
            ..Color::hex((chance() * 16_777_215.0) as u32)
        }
    });
    let cut = Cut::new(UVec2::splat(12), 4).anchor(vec2(6.0, 9.0));
    [cut, cut.smooth()].map(|cut| atlas.add_strip(&sheet, cut).unwrap())
}

#[test]
fn the_shader_that_a_batch_gets_draws_what_the_most_general_one_does() {
    let mut atlas = Atlas::new();
    let strips = art(&mut atlas);
    let mut renderer = renderer(&atlas);
    // A material goes through every feature, and trims nothing.
    let general = Material::new("same", "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }").unwrap();
    for case in 0..120 {
        let mut chance = chances(case);
        let zoom = [0.25, 0.6, 1.0, 2.0, 3.0, 4.5][case as usize % 6];
        let [is_tinted, is_scaled, is_smooth, is_mixed] = [0.5, 0.4, 0.3, 0.15].map(|odds| chance() < odds);
        let mut sprites = batch(
            Order::ByY,
            (0..12).map(|n| {
                let strip = strips[usize::from(is_smooth != (is_mixed && n % 2 == 0))];
                let at = (vec2(chance(), chance()) * 96.0 * 8.0).floor() / 8.0 + 1.0 / 16.0;
                let sprite = Sprite::new(strip.frame(n), at / zoom);
                let sprite = if is_tinted { sprite.tint(Color::rgba(255, 90, 200, 200)) } else { sprite };
                if is_scaled { sprite.scale(vec2(-2.0, 1.0 + (n % 2) as f32)) } else { sprite }
            }),
        );
        sprites.set_camera(Camera::default().zoom(zoom));
        let fast = picture(&mut renderer, &[&sprites]);
        sprites.set_material(Some(general.clone()));
        assert_alike(&fast, &picture(&mut renderer, &[&sprites]), 6, &format!("case {case}"));
    }
}

#[test]
fn a_renderer_that_keeps_things_draws_what_a_new_one_does() {
    let mut atlas = Atlas::new();
    let [strip, _] = art(&mut atlas);
    let fill = |batch: &mut Batch, seed: u64, count: usize| {
        let mut chance = chances(seed);
        batch.clear();
        batch
            .extend((0..count).map(|n| {
                Sprite::new(strip.frame(n), vec2(chance(), chance()) * (count as f32).sqrt() * 9.0)
            }));
    };
    let mut batches = [Order::AsPushed, Order::ByY, Order::ByY].map(Batch::new);
    let mut seeds = [(1, 5000), (2, 200), (3, 9)];
    let (mut keeping, mut forgetting) = (renderer(&atlas), renderer(&atlas));
    let mut chance = chances(7);
    let mut fewest_calls = u32::MAX;
    for frame in 0..150 {
        let some = (chance() * 3.0) as usize;
        match (chance() * 24.0) as u32 {
            0 => seeds[some].0 += 3,
            1 => seeds[some].1 += 100,
            2..5 => batches[some].set_camera(
                Camera::at(vec2(chance(), chance()) * 200.0 - 50.0).zoom(1.0 + (chance() * 2.0).floor()),
            ),
            5 => batches[some].set_blend(if chance() < 0.5 { Blend::Add } else { Blend::Alpha }),
            6 => atlas.replace(strip.frame(some), &filled(5, Color::hex(frame * 9999))).unwrap(),
            7 => batches[some].set_effects((chance() < 0.5).then(|| Effect::bloom(0.5, 0.5))),
            _ => {}
        }
        for (batch, (seed, count)) in batches.iter_mut().zip(seeds) {
            fill(batch, seed, count);
        }
        fewest_calls = fewest_calls.min(keeping.draw(&batches.each_ref()).unwrap().draw_calls);
        // Empty batches in their places make it forget.
        forgetting.draw(&[&Batch::new(Order::ByY); 3]).unwrap();
        assert_eq!(
            keeping.picture().unwrap(),
            picture(&mut forgetting, &batches.each_ref()),
            "frame {frame}"
        );
    }
    assert!(fewest_calls < 3, "the still picture was never used");
}

#[test]
fn a_large_world_sends_only_what_is_near_the_view_and_loses_nothing() {
    let mut atlas = Atlas::new();
    let [strip, _] = art(&mut atlas);
    let mut chance = chances(2);
    let sprites: Vec<_> = (0..20_000)
        .map(|n| {
            Sprite::new(strip.frame(n), vec2(chance(), chance()) * 2000.0)
                .scale(Vec2::splat(3.0))
                .rotation(chance())
        })
        .collect();
    let mut whole = batch(Order::AsPushed, sprites.iter().copied());
    let mut parts: Vec<_> =
        sprites.chunks(1000).map(|part| batch(Order::AsPushed, part.iter().copied())).collect();
    let (mut culling, mut plain) = (renderer(&atlas), renderer(&atlas));
    for step in 0..20 {
        let camera = Camera::at(Vec2::splat(step as f32 * 17.0)).rotation(step as f32 * 0.1);
        for batch in parts.iter_mut().chain([&mut whole]) {
            batch.set_camera(camera);
        }
        assert!(culling.draw(&[&whole]).unwrap().instances < 1000);
        assert_alike(
            &culling.picture().unwrap(),
            &picture(&mut plain, &parts.iter().collect::<Vec<_>>()),
            6,
            "the world",
        );
    }
}

#[test]
fn filling_and_sorting_on_many_threads_draws_the_same() {
    let sprite = |n: u32, is_shaped: bool| {
        let mut chance = chances(n.into());
        let dot =
            Sprite::new(Frame::PIXEL, (vec2(chance(), chance()) * 96.0).floor() + vec2(0.0, chance() * 0.4))
                .tint(Color::hex(n * 83));
        if is_shaped && n.is_multiple_of(1000) { dot.scale(Vec2::splat(2.0)) } else { dot }
    };
    let mut renderer = renderer(&Atlas::new());
    let mut parallel = Batch::new(Order::ByY);
    for (is_shaped, pushed) in [(false, 0), (true, 0), (true, 1), (true, 0), (false, 0), (false, 1)] {
        parallel.clear();
        parallel.extend((0..pushed).map(|n| sprite(n, is_shaped)));
        parallel.par_extend((pushed..160_000).into_par_iter().map(|n| sprite(n, is_shaped)));
        let mut order: Vec<_> = (0..160_000).collect();
        order.sort_by_cached_key(|&n: &u32| {
            let mut chance = chances(n.into());
            ((vec2(chance(), chance()) * 96.0).floor().y + chance() * 0.4).to_bits()
        });
        let by_hand = batch(Order::AsPushed, order.into_iter().map(|n| sprite(n, is_shaped)));
        assert_eq!(picture(&mut renderer, &[&parallel]), picture(&mut renderer, &[&by_hand]));
    }
}
