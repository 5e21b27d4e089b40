//! The side view in the real game, on a real wgpu device.

use std::collections::BTreeSet;

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::gpu::Renderer;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::music::{Beat, Tempo};
use hecatia_engine::uvec2;
use hecatia_sim::hallway::{Dodge, March};
use hecatia_sim::units::{Beats, Body, Dice, Micros, RngStream, RuleOptions, Ticks};
use strum::VariantArray;

use super::ambush;
use super::context::StageContext;
use crate::KeyScript;
use crate::demo::Demo;
use crate::input::Scheme;
use crate::profile::settings::{Offset, Settings};
use crate::testing::{assets, on_route};
use crate::views::space::FrameBeatTime;
use crate::views::{DrawContext, Sounds, is_steady, palette};

const AMBUSH: usize = 15;

fn picture(demo: &Demo, renderer: &mut Renderer) -> Image {
    // Three for the stage with its avatars, and one for the cues and the HUD.
    assert!(demo.draw(renderer).unwrap().draw_calls <= 4);
    renderer.picture().unwrap()
}

/// The rightmost column of the top lane that has `color`.
fn furthest_cue(image: &Image, color: Color) -> Option<u32> {
    (0..image.size().x).rev().find(|&x| (8..58).any(|y| image.pixel(uvec2(x, y)) == color))
}

#[test]
fn a_cue_shows_four_beats_ahead_and_meets_its_ring_on_the_beat() {
    let (mut game, _) = on_route(1, 0);
    let grid = game.run.session.grid;
    let march = game.march_mut();
    let mut course = march.course.clone();
    let party = march.party.clone();
    let manner = march.options;
    course.hazards.truncate(1);
    course.hazards[0].step = 8;
    course.hazards[0].dodge = Dodge::Duck;
    course.find = None;
    *march = March::new(course, march.heading, party, manner, grid, Beats(0));
    let mut demo = Demo::new(game, KeyScript::default()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), Demo::canvas(), demo.atlas()).unwrap();
    // The arrow reaches 25 px past its middle, and the ring's middle is at 453.
    for wanted in [453 + 4 * 162 + 25, 453 + 25] {
        demo.play_for(Beats(4)).unwrap();
        let found = furthest_cue(&picture(&demo, &mut renderer), palette::BODIES[Body::Moon]).unwrap();
        assert!(found.abs_diff(wanted) <= 6, "{found} for {wanted}");
    }
}

#[test]
fn the_curtain_opens_behind_a_menu_that_was_up_before_they_came_in() {
    let mut demo = Demo::new(on_route(2, 0).0, KeyScript::default()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), Demo::canvas(), demo.atlas()).unwrap();
    demo.tap(Key::Escape).unwrap();
    let [shut, open] = [0, 1].map(|beats| {
        demo.play_for(Beats(beats)).unwrap();
        let image = picture(&demo, &mut renderer);
        // Beside the menu.
        (0..150).chain(1050..1200).filter(|&x| image.pixel(uvec2(x, 570)) == palette::INK).count()
    });
    assert!(shut > 250 && open < 50, "{shut} then {open}");
}

#[test]
fn a_hallway_is_played_and_staged_without_allocating_well_or_badly() {
    for is_idle in [false, true] {
        let (game, keys) = on_route(AMBUSH, 0);
        let mut demo = Demo::new(game, if is_idle { KeyScript::default() } else { keys }).unwrap();
        let counted =
            allocation_counter::measure(|| demo.play_for(Beats(if is_idle { 24 } else { 31 })).unwrap());
        let tally = demo.game.run.session.march().unwrap().tally;
        assert!(counted.count_total == 0 && tally.passes + tally.misses > 15, "{counted:?} {tally:?}");
    }
}

#[test]
fn a_hurt_shakes_and_an_ambush_tilts_the_camera_unless_the_player_wants_calm() {
    for is_calm in [false, true] {
        let (mut game, _) = on_route(AMBUSH, 0);
        game.profile.settings.calm = is_calm;
        let mut demo = Demo::new(game, KeyScript::default()).unwrap();
        let mut shake = 0.0_f32;
        let mut tilt = 0.0_f32;
        for _ in 0..20 {
            demo.play_for(Beats::ONE).unwrap();
            let camera = demo.presenter.stage().unwrap().camera;
            shake = shake.max(camera.shake.length());
            tilt = tilt.max(camera.tilt.abs());
        }
        assert_eq!([shake > 0.0, tilt > 0.0], [!is_calm; 2]);
    }
}

#[test]
fn a_round_played_early_is_heard_on_its_beats() {
    let score = assets().piece("temple").unwrap();
    let voices = ["hop", "duck"]
        .map(|dodge| ["moon", "earth", "hell"].map(|body| score.effect(&format!("{dodge}-{body}"))));
    let (mut game, _) = on_route(1, 0);
    let dodge = game.run.session.march().unwrap().course.hazards[0].dodge;
    let arrow = ["Up", "Down"][dodge as usize];
    let mut keys = crate::testing::keys(&format!("1000+{arrow} 1850+C 1900-C 2400+X 2450-X 2950+Z 3000-Z"));
    let mut sounds = Sounds::new(score, &game.run.session.content);
    let mut heard = Vec::new();
    for frame in 0..200 {
        keys.play_until(Micros(frame * 16_667), &mut game);
        sounds.update(&game.state(), false, Ticks(0), |effect, beat, _| {
            heard.extend(
                voices[dodge as usize].iter().position(|&voice| voice == Some(effect)).map(|at| (at, beat)),
            );
        });
        game.run.session.clear_events();
    }
    assert_eq!(heard, [(0, Beat(4.0)), (1, Beat(5.0)), (2, Beat(6.0))]);
}

fn caption(demo: &Demo) -> String {
    let game = &demo.game.state();
    let shown = &demo.presenter.side_view;
    let context = DrawContext { game, art: &demo.presenter.art, clock: FrameBeatTime::of(game) };
    let view = StageContext::new(context, game.run.session.march().unwrap(), &shown.tracker, &shown.set);
    let mut caption = String::new();
    shown.hints.current(view, |text| caption = text.to_string());
    caption
}

#[test]
fn every_caption_fits_the_screen_with_long_key_names() {
    let mut demo = Demo::new(on_route(0, 0).0, KeyScript::default()).unwrap();
    let mut captions = BTreeSet::new();
    for (scheme, stop) in
        Scheme::VARIANTS.iter().copied().flat_map(|it| [0, 1, 3, 7, 8, 15].map(|stop| (it, stop)))
    {
        let game = on_route(stop, 0).0;
        demo.game = game.with_settings(Settings { scheme, ..Settings::default() });
        demo.game.run.attempt = 1 + stop as u64;
        demo.game.input.devices.relabel_bound(|_| "R Super");
        for _ in 0..28 {
            demo.play_for(Beats::ONE).unwrap();
            captions.insert(caption(&demo));
        }
    }
    assert!(captions.len() > 12, "{captions:?}");
    assert_eq!(captions.iter().find(|caption| demo.presenter.art.font.width(caption) > 390.0), None);
}

#[test]
fn the_curtain_does_not_hide_a_hallways_first_cue() {
    let demo = Demo::new(on_route(1, 0).0, KeyScript::default()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), Demo::canvas(), demo.atlas()).unwrap();
    let image = picture(&demo, &mut renderer);
    let found = furthest_cue(&image, palette::BODIES[Body::Moon]).unwrap();
    assert!(
        found.abs_diff(453 + 4 * 162 + 25) <= 6 && image.pixel(uvec2(600, 400)) == palette::INK,
        "{found}"
    );
}

#[test]
fn a_dancer_in_co_op_is_not_told_to_hold_an_arrow() {
    for has_dancer in [false, true] {
        let (mut game, _) = on_route(1, 0);
        game.march_mut().course.hazards[0].width = 2;
        game.run.session.set_options(RuleOptions { is_assisted: has_dancer, ..RuleOptions::default() });
        let caption = caption(&Demo::new(game, KeyScript::default()).unwrap());
        assert!(caption.starts_with("A wide one") && caption.contains("hold") != has_dancer, "{caption}");
    }
}

#[test]
fn nothing_flashes_more_than_three_times_a_second() {
    assert_eq!([180, 181].map(|bpm| is_steady(&crate::testing::game("123", bpm).state())), [false, true]);

    let (mut game, mut keys) = on_route(AMBUSH, 0);
    keys.play_until(Micros::from_millis(15_000), &mut game);
    let march = game.run.session.march().unwrap();
    for (index, hazard) in march.course.hazards.iter().enumerate().filter(|(_, hazard)| hazard.is_foe) {
        let white: Vec<_> =
            (0..3200).map(|at| ambush::is_white(march, index, (at as f32 + 0.5) / 100.0)).collect();
        let flashes = white.windows(2).filter(|pair| pair == &[false, true]).count();
        assert_eq!(flashes as i32, hazard.last_step() + 1 - hazard.step, "once a beat, for {hazard:?}");
    }
}

#[test]
fn the_route_is_shown_through_any_keys_pauses_and_options() {
    use Key::*;
    const KEYS: [Key; 12] = [
        KeyZ, KeyX, KeyC, KeyV, KeyW, KeyS, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, ArrowRight, ArrowRight,
    ];
    for (stop, offset) in [(0, -1000), (3, 1000), (7, -1000), (15, 1000)] {
        let mut demo = Demo::new(on_route(stop, 1).0, KeyScript::default()).unwrap();
        let mut dice = Dice::new(stop as u64, RngStream::Hallways);
        let mut arrivals = Vec::new();
        demo.game.profile.settings.video_offset_ms = Offset::clamped(offset);
        for _ in 0..900 {
            let game = &mut demo.game;
            let key = Button::Key(KEYS[dice.below(KEYS.len())]);
            let is_pausing = dice.below(60) == 0;
            if is_pausing {
                game.handle(game.run.session.now, EventKind::FocusLost);
                game.profile.settings.scheme = Scheme::VARIANTS[dice.below(4)];
                game.profile.settings.free_mode = dice.below(4) == 0;
                game.hear(Tempo::from_bpm([72.0, 120.0, 180.0][dice.below(3)]).unwrap());
                game.handle(game.run.session.now, EventKind::FocusGained);
                demo.tap(Escape).unwrap();
            } else {
                let change =
                    if game.input.down.contains(&key) { EventKind::Released } else { EventKind::Pressed };
                game.handle(game.run.session.now, change(key));
            }
            let until = demo.game.run.session.now + Micros::from_millis(dice.below(200) as i64);
            demo.play_while(|game| game.run.session.now < until).unwrap();

            let session = &demo.game.run.session;
            arrivals.push(session.journey.as_ref().unwrap().arrival.at);
            assert_eq!((arrivals[arrivals.len() - 1] + session.lag.ticks()).0 % Beats::BAR.ticks().0, 0);
            if let Some(stage) = demo.presenter.stage() {
                assert!(
                    (stage.camera.x - stage.set.clamp(stage.camera.x)).abs() < 0.01,
                    "{:?}",
                    stage.camera
                );
            }
        }
        arrivals.dedup();
        assert!(arrivals.len() > 1 && demo.game.run.session.lag > Beats(0), "from stop {stop}");
    }
}
