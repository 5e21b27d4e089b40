//! Pictures, puppets and lamps on the stage.

use std::f32::consts::FRAC_PI_2;

use hecatia_engine::draw::{Batch, Frame, Order, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::*;

/// The hand comes before the arm that it hangs from.
pub const RIG: &str = "format 1
# A blue body, a red arm held out to the right, and a green hand.
puppet hero 100x100 anchor 10,100
part body 20x100 from 0,0 at 0,0 pivot 10,100
part hand 10x10 from 22,20 at 60,20 pivot 60,25 parent arm
part arm 40x10 from 22,0 at 20,20 pivot 20,25 parent body
part mask 10x10 from 22,20 at 5,0 pivot 0,0 parent body hidden";

pub fn sheet() -> Image {
    Image::from_fn(uvec2(62, 100), |at| match (at.x, at.y) {
        (..20, _) => BLUE,
        (22.., ..10) => RED,
        (22..32, 20..30) => GREEN,
        _ => Color::CLEAR,
    })
}

fn square(color: Color) -> Picture {
    Picture::new(&flat(uvec2(20, 20), color), Vec2::splat(10.0))
}

/// The centre of all the green in the stage, and how many pixels' worth there is.
fn green_in(picture: &Image) -> (Vec2, f32) {
    let weighted = (0..).zip(picture.pixels()).filter(|(_, color)| color.g > 0).map(|(index, color)| {
        (uvec2(index % 1200, index / 1200).as_vec2() + 0.5, f32::from(color.g) / 255.0)
    });
    let (moment, area) =
        weighted.fold((Vec2::ZERO, 0.0), |sum, (at, weight)| (sum.0 + at * weight, sum.1 + weight));
    (moment / area, area)
}

#[test]
fn a_figure_stands_between_pixels_and_tilts_and_shakes_with_the_set() {
    let mut renderer = renderer();
    let mut stage = plain(Layer::Backdrop, Color::BLACK);
    for (x, tilt, shake) in
        [(900.0, 0.0, Vec2::ZERO), (900.3, 0.0, Vec2::ZERO), (700.0, -1.0, vec2(3.5, -8.0))]
    {
        stage.camera.x = x;
        stage.camera.tilt = tilt;
        stage.camera.shake = shake;
        let feet = stage.camera.project(1000.0, Depth::CURIOS);
        stage.clear();
        stage.push(&square(GREEN), Placement::at(feet).rotation(tilt * 0.3));
        let (centre, area) = green_in(&picture(&mut renderer, &stage));
        assert!(
            centre.distance(stage.camera.to_screen(feet)) < 0.05 && (area - 400.0).abs() < 2.0,
            "{centre} {area}"
        );
    }
}

#[test]
fn a_puppet_is_posed_down_its_chain_and_mirrored_whole() {
    let mut renderer = renderer();
    let mut stage = plain(Layer::Backdrop, Color::BLACK);
    let mut puppet = Puppet::from_image("imp", RIG, &sheet()).unwrap();
    let [body, arm, hand, mask] = ["body", "arm", "hand", "mask"].map(|name| puppet.part(name).unwrap());
    let placement = Placement::at(vec2(500.0, 400.0));
    let mut assert_green = |puppet: &Puppet, placement, (x, y), area: f32| {
        stage.clear();
        stage.push_puppet(puppet, placement);
        let found = green_in(&picture(&mut renderer, &stage));
        assert!(found.0.distance(vec2(x, y)) < 0.3 && (found.1 / area - 1.0).abs() < 0.05, "{found:?}");
    };
    assert_green(&puppet, placement, (555.0, 325.0), 100.0);

    puppet[body].offset = vec2(0.0, -7.0);
    puppet[arm].rotation = FRAC_PI_2;
    puppet[hand].scale = vec2(2.0, 1.0);
    assert_green(&puppet, placement, (510.0, 368.0), 200.0);
    assert_green(&puppet, placement.mirrored(true), (490.0, 368.0), 200.0);
    assert!(puppet.pivot(hand, placement.mirrored(true)).distance(vec2(490.0, 358.0)) < 0.01);

    puppet.rest();
    puppet[arm].is_visible = false;
    puppet[mask].is_visible = true;
    assert_green(&puppet, placement, (500.0, 305.0), 100.0);
}

#[test]
fn darkness_and_lamps_fall_on_the_wall_the_floor_and_lit_figures() {
    let mut stage = plain(Layer::Front, GREY);
    stage.lighting.ambient = Color::BLACK;
    for _ in 0..Stage::MAX_LAMPS {
        stage.push_lamp(Lamp::new(vec2(-900.0, 0.0), 100.0, RED));
    }
    stage.push_lamp(Lamp::new(vec2(100.5, 480.0), 100.0, Color::hex(0xffff00)));
    stage.push_lamp(Lamp::new(vec2(300.5, 100.5), 100.0, BLUE).strength(0.5));
    stage.push_lamp(Lamp::new(vec2(1000.5, 100.5), 100.0, RED).strength(2.0));
    let at = |x| Placement::at(vec2(x, 100.0));
    for placement in [
        at(300.0),
        at(500.0),
        at(1000.0).tint(GREY),
        at(600.0).unlit().tint(GREEN),
        at(700.0).flash(1.0),
        at(800.0).unlit().tint(RED),
        at(800.0).additive().tint(BLUE),
    ] {
        stage.push(&square(Color::WHITE), placement);
    }
    let picture = picture(&mut renderer(), &stage);
    for (x, y, color) in [
        (100, 479, 0x808000),
        (100, 480, 0x808000),
        (150, 480, 0x484800),
        (201, 480, 0x000000),
        (300, 100, 0x000080),
        (500, 100, 0x000000),
        (600, 100, 0x00ff00),
        (700, 100, 0xffffff),
        (800, 100, 0xff00ff),
        (1000, 100, 0xa60000),
        (1000, 111, 0xfa0000),
    ] {
        assert_pixel(&picture, x, y, Color::hex(color));
    }
}

#[test]
fn a_crowded_stage_takes_three_calls_stays_in_its_viewport_and_lies_under_the_batches() {
    let mut stage = plain(Layer::Near, GREY);
    let puppet = Puppet::from_image("imp", RIG, &sheet()).unwrap();
    for index in 0..1000 {
        stage.push_puppet(&puppet, Placement::at(vec2(600.0 + index as f32 / 2.0, 200.0)));
    }
    stage.push(&square(GREEN), Placement::at(vec2(50.0, 580.0)));
    stage.push(&square(GREEN), Placement::at(Vec2::NAN));
    for (backend, order) in [(None, Order::AsPushed), (None, Order::CutOut), (Some(Backend::Gl), Order::ByY)]
    {
        let mut renderer = renderer_on(backend);
        let mut hud = Batch::new(order);
        hud.push(Sprite::new(Frame::PIXEL, vec2(50.0, 576.0)).scale(Vec2::splat(30.0)).tint(RED));
        let stats = renderer.draw_stage(&stage, &[]).unwrap();
        assert_eq!((stats.draw_calls, stats.instances), (3, 3001));
        assert_eq!(renderer.draw_stage(&stage, &[&hud]).unwrap().draw_calls, 4);
        let picture = renderer.picture().unwrap();
        for (x, y, color) in [(9, 9, GREY), (45, 579, GREEN), (45, 580, GAP), (55, 579, RED), (55, 600, RED)]
        {
            assert_pixel(&picture, x, y, color);
        }
        renderer.draw(&[&hud]).unwrap();
        assert_pixel(&renderer.picture().unwrap(), 9, 9, GAP);
    }
}

#[test]
fn a_letterboxed_stage_keeps_off_the_bars() {
    let mut renderer = renderer();
    renderer.resize(uvec2(1920, 1080)).unwrap();
    let picture = picture(&mut renderer, &plain(Layer::Far, GREY));
    for (x, y, color) in [(59, 0, GAP), (60, 0, GREY), (1859, 869, GREY), (1860, 869, GAP), (1859, 870, GAP)]
    {
        assert_pixel(&picture, x, y, color);
    }
}

#[test]
fn posing_and_refilling_allocate_nothing() {
    let mut stage = plain(Layer::Far, GREY);
    let mut puppet = Puppet::from_image("imp", RIG, &sheet()).unwrap();
    let glow = square(RED);
    let mut renderer = renderer_on(Some(Backend::Noop));
    let mut fill = |stage: &mut Stage, count| {
        stage.clear();
        for index in 0..count {
            let arm = puppet.part("arm").unwrap();
            let at = stage.camera.project(index as f32, Depth::AVATARS);
            puppet.rest();
            puppet[arm].rotation = index as f32;
            stage.push_puppet(&puppet, Placement::at(at));
            stage.push(&glow, Placement::at(at));
            stage.push_lamp(Lamp::new(at, 50.0, RED));
        }
    };
    fill(&mut stage, 500);
    assert_eq!(allocation_counter::measure(|| fill(&mut stage, 500)).count_total, 0);

    // wgpu allocates in every frame, but none of that may follow the figures.
    let [many, few] = [500, 200].map(|count| {
        fill(&mut stage, count);
        let mut frames = || (0..10).for_each(|_| _ = renderer.draw_stage(&stage, &[]).unwrap());
        frames();
        allocation_counter::measure(frames).bytes_total
    });
    assert_eq!(many, few);
}
