//! Compares the picture with one painted plainly on the CPU.

use hecatia_engine::{IVec2, ivec2};

use super::*;

fn channels(color: Color) -> [f32; 4] {
    [color.r, color.g, color.b, color.a].map(|channel| f32::from(channel) / 255.0)
}

/// Overlapping sprites on few rows, so that most of them tie: frame, position and tint.
fn crowd(count: u32, alpha: u8) -> Vec<(u32, IVec2, Color)> {
    let mut state = 1u32;
    let mut below = move |limit: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) % limit
    };
    let place = |_| {
        let tint = Color { a: alpha, ..Color::hex(below(1 << 12) << 12 | below(1 << 12)) };
        (below(4), ivec2(below(SIDE + 8) as i32, below(26) as i32 * 4) - 8, tint)
    };
    (0..count).map(place).collect()
}

fn assert_matches_a_plain_sort(backend: Option<Backend>, order: Order, alpha: u8) {
    let sheet = Image::from_fn(uvec2(32, 8), |at| {
        Color::rgba(
            255 - at.x as u8 * 7,
            255 - at.y as u8 * 30,
            200,
            if (at.x + at.y) % 5 == 0 { 0 } else { 255 },
        )
    });
    let mut atlas = Atlas::new();
    let strip = atlas.add_strip(&sheet, Cut::new(uvec2(8, 8), 4)).unwrap();
    let mut sprites = crowd(3001, alpha);
    let pushed = batch(
        order,
        sprites
            .iter()
            .map(|&(frame, at, tint)| Sprite::new(strip.frame(frame as usize), at.as_vec2()).tint(tint)),
    );
    let drawn = picture(&mut renderer_on(backend, Canvas::new(SIDE, SIDE), &atlas), &[&pushed]);

    if order != Order::AsPushed {
        sprites.sort_by_key(|(_, at, _)| at.y);
    }
    for at in (0..SIDE * SIDE).map(|index| uvec2(index % SIDE, index / SIDE)) {
        let mut expected = [0.0; 3];
        for &(frame, corner, tint) in &sprites {
            let within = (at.as_ivec2() - corner).as_uvec2();
            if within.max_element() < 8 {
                let texel = channels(sheet.pixel(within + uvec2(frame * 8, 0)));
                let tint = channels(tint);
                for c in 0..3 {
                    expected[c] += (texel[c] * tint[c] - expected[c]) * texel[3] * tint[3];
                }
            }
        }
        let seen = channels(drawn.pixel(at));
        assert!(
            (0..3).all(|c| (seen[c] - expected[c]).abs() < 3.0 / 255.0),
            "{order:?} at {at}: {seen:?}, not {expected:?}"
        );
    }
}

#[test]
fn every_order_matches_a_plain_sorted_reference_ties_included() {
    for (order, alpha) in [(Order::ByY, 160), (Order::AsPushed, 160), (Order::CutOut, 255)] {
        assert_matches_a_plain_sort(None, order, alpha);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn gl_draws_the_same() {
    assert_matches_a_plain_sort(Some(Backend::Gl), Order::ByY, 160);
    assert_matches_a_plain_sort(Some(Backend::Gl), Order::CutOut, 255);
}

#[test]
fn later_batches_cover_earlier_ones_whatever_their_orders() {
    let orders = [Order::ByY, Order::CutOut, Order::CutOut, Order::AsPushed, Order::ByY];
    let batches: Vec<_> =
        (0..5).map(|n| batch(orders[n], [block(vec2(n as f32, -(n as f32)), 50.0, n as u32 + 1)])).collect();
    let drawn = picture(&mut renderer(&Atlas::new()), &batches.iter().collect::<Vec<_>>());
    assert_eq!([0, 1, 2, 3, 4].map(|x| drawn.pixel(uvec2(x, 0)).b), [1, 2, 3, 4, 5]);
}

#[test]
fn a_full_autotile_template_draws_each_of_its_47_frames_in_place() {
    let mut atlas = Atlas::new();
    let sheet =
        Image::from_fn(uvec2(47, 1), |at| Color::rgba(Neighbours::TEMPLATE[at.x as usize].0, 255, 0, 255));
    let strip = atlas.add_strip(&sheet, Cut::new(UVec2::ONE, 47)).unwrap();
    let mut map = Tilemap::new(UVec2::splat(SIDE), Vec2::ONE).unwrap();
    let lava = map.add_terrain(&atlas, Tiling::Auto(strip)).unwrap();
    let centre_of = |mask: u8| ivec2(i32::from(mask % 16), i32::from(mask / 16)) * 4 + 1;
    let clockwise = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)].map(IVec2::from);
    for mask in 0..=255 {
        map.set(centre_of(mask), Some(lava));
        for bit in (0..8).filter(|bit| mask >> bit & 1 == 1) {
            map.set(centre_of(mask) + clockwise[bit], Some(lava));
        }
    }
    let mut view = TileView::new([map]);
    view.update(Camera::default(), &Canvas::new(SIDE, SIDE), 0);
    let drawn = picture(&mut renderer(&atlas), &[view.batch()]);
    for mask in 0..=255u8 {
        let unsupported = [(2, 5), (8, 20), (32, 80), (128, 65)]
            .map(|(corner, sides)| if mask & sides == sides { 0 } else { corner });
        let expected = mask & !unsupported.iter().sum::<u8>();
        assert_eq!(
            drawn.pixel(centre_of(mask).as_uvec2()),
            Color::rgba(expected, 255, 0, 255),
            "mask {mask}"
        );
    }
}

#[test]
fn a_hole_shows_its_side_only_under_ground() {
    let mut atlas = Atlas::new();
    let strip = atlas
        .add_strip(&Image::from_fn(uvec2(2, 1), |at| Color::hex(at.x + 1)), Cut::new(UVec2::ONE, 2))
        .unwrap();
    let mut map = Tilemap::new(uvec2(1, 5), Vec2::ONE).unwrap();
    let hole = map.add_terrain(&atlas, Tiling::Hole(strip)).unwrap();
    for y in [2, 1, 0, 4] {
        map.set(ivec2(0, y), Some(hole));
    }
    let mut tiles = Batch::new(Order::AsPushed);
    map.push_visible(&mut tiles, &Canvas::new(SIDE, SIDE), 0);
    let drawn = picture(&mut renderer(&atlas), &[&tiles]);
    assert_eq!([0, 1, 2, 3, 4].map(|y| drawn.pixel(uvec2(0, y)).b), [1, 2, 2, 0, 1]);
}

#[test]
fn stripes_stay_crisp_and_equally_wide_at_four_and_a_half_times() {
    let mut atlas = Atlas::new();
    let stripes = Image::from_fn(uvec2(16, 16), |at| if at.x % 2 == 1 { Color::WHITE } else { Color::BLACK });
    let sprite = Sprite::new(atlas.add(&stripes, Vec2::ZERO).unwrap(), Vec2::ZERO);
    let mut renderer = renderer_on(None, Canvas::new(16, 16).background(Color::hex(9)), &atlas);
    renderer.resize(uvec2(80, 72)).unwrap();
    let drawn = picture(&mut renderer, &[&batch(Order::AsPushed, [sprite])]);
    let row: Vec<u8> = (0..80).map(|x| drawn.pixel(uvec2(x, 30)).b).collect();
    assert_eq!([&row[..4], &row[76..]], [[9; 4]; 2], "the bars");
    for pair in row[4..76].chunks(9) {
        assert!(pair[..4] == [0; 4] && pair[4].abs_diff(128) <= 2 && pair[5..] == [255; 4], "{row:?}");
    }
}

#[test]
fn sprites_turn_mirror_and_flash_about_their_anchor() {
    let mut atlas = Atlas::new();
    let bar = atlas.add(&Image::from_fn(uvec2(8, 2), |_| Color::hex(0xff0000)), vec2(0.0, 1.0)).unwrap();
    let at_middle = Sprite::new(bar, Vec2::splat(48.0));
    let sprites =
        [at_middle.rotation(std::f32::consts::FRAC_PI_2), at_middle.scale(vec2(-1.0, 1.0)).flash(1.0)];
    let drawn = picture(&mut renderer(&atlas), &[&batch(Order::AsPushed, sprites)]);
    let below_left_right = [(48, 54), (42, 48), (54, 48)].map(|at| drawn.pixel(at.into()));
    assert_eq!(below_left_right, [Color::hex(0xff0000), Color::WHITE, Color::BLACK]);
}

#[test]
fn an_unchanged_batch_scrolls_without_an_upload_while_another_grows_around_it() {
    let mut renderer = renderer(&Atlas::new());
    let mut growing = Batch::new(Order::ByY);
    let mut kept = Batch::new(Order::ByY);
    kept.set_camera(Camera::at(Vec2::splat(1e6)));
    kept.extend((0..1000).map(|_| block(Vec2::splat(1e6 + 20.0), 1.0, 7)));
    for frame in 0..12 {
        let grows = frame % 3 == 0;
        growing.extend((0..if grows { 8 << frame } else { 0 }).map(|_| block(Vec2::ZERO, 1.0, frame + 1)));
        kept.set_camera(Camera::at(Vec2::splat(1e6 + frame as f32)));
        let stats = renderer.draw(&[&growing, &kept]).unwrap();
        assert_eq!(stats.uploaded_bytes <= 256 + 64, !grows, "only the two cameras are sent");
        let drawn = renderer.picture().unwrap();
        assert_eq!(
            [UVec2::ZERO, UVec2::splat(20 - frame)].map(|at| drawn.pixel(at).b),
            [(frame / 3 * 3 + 1) as u8, 7]
        );
    }
}

#[test]
fn as_many_sprites_as_the_adapter_takes_are_drawn_and_more_are_refused() {
    let mut renderer = renderer_on(Some(Backend::Noop), Canvas::new(SIDE, SIDE), &Atlas::new());
    let most = renderer.max_sprites();
    let mut sprites = batch(Order::ByY, std::iter::repeat_n(block(Vec2::ZERO, 1.0, 0), most));
    assert_eq!(renderer.draw(&[&sprites]).unwrap().instances, most as u64);
    sprites.extend(std::iter::repeat_n(block(Vec2::ZERO, 1.0, 0), 1000));
    assert!(matches!(renderer.draw(&[&sprites]), Err(Error::TooMany { limit, .. }) if limit == most as u64));
    assert!(renderer.draw(&[]).is_ok());
}

#[test]
fn refilling_and_sorting_allocate_nothing() {
    let mut sprites = Batch::new(Order::ByY);
    let mut sorter = Sorter::default();
    let mut frame = || {
        sprites.clear();
        sprites.extend((0..5000).map(|n| block(vec2(0.0, (n % 700) as f32), 1.0, 0)));
        assert_eq!(sorter.sort(&sprites).nth(1), Some(700));
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

/// wgpu allocates in every frame, so all that can be shown here is that none of it follows the sprites.
#[test]
fn a_steady_frame_allocates_no_more_for_many_sprites_than_for_one() {
    let [one, many] = [1, 100_000].map(|count| {
        let mut renderer = renderer_on(Some(Backend::Noop), Canvas::new(SIDE, SIDE), &Atlas::new());
        let mut sprites = Batch::new(Order::ByY);
        let mut frames = || {
            for color in 0..10 {
                sprites.clear();
                sprites.extend(std::iter::repeat_n(block(Vec2::ZERO, 1.0, color), count));
                renderer.draw(&[&sprites]).unwrap();
            }
        };
        frames();
        allocation_counter::measure(frames).bytes_total
    });
    assert_eq!(one, many);
}
