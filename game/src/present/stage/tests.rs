//! The side view in the real game, on a real wgpu device.

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::gpu::Renderer;
use hecatia_engine::music::Beat;
use hecatia_engine::uvec2;

use super::super::{Sounds, palette};
use crate::demo::Demo;
use crate::hallway::{Dodge, March};
use crate::record::Keys;
use crate::rules::{Beats, Body, Micros, Ticks};
use crate::storage;

const AMBUSH: usize = 7;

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
    let (mut game, _) = Demo::on_route(1, 0).unwrap();
    let (pulse, march) = (game.session.pulse, game.march_mut());
    let (mut course, party, manner) = (march.course.clone(), march.party, march.manner);
    course.hazards.truncate(1);
    (course.hazards[0].step, course.hazards[0].dodge, course.find) = (8, Dodge::Duck, None);
    *march = March::new(course, march.heading, party, manner, pulse, Beats(0));
    let (mut demo, atlas) = Demo::new(game, Keys::default()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), Demo::canvas(), &atlas).unwrap();
    // The arrow reaches 25 px past its middle, and the ring's middle is at 453.
    for wanted in [453 + 4 * 162 + 25, 453 + 25] {
        demo.play_for(Beats(4));
        let found = furthest_cue(&picture(&demo, &mut renderer), palette::BODIES[Body::Moon]).unwrap();
        assert!(found.abs_diff(wanted) <= 6, "{found} for {wanted}");
    }
}

#[test]
fn a_hallway_is_played_and_staged_without_allocating_well_or_badly() {
    for is_idle in [false, true] {
        let (game, keys) = Demo::on_route(AMBUSH, 0).unwrap();
        let (mut demo, _) = Demo::new(game, if is_idle { Keys::default() } else { keys }).unwrap();
        let counted = allocation_counter::measure(|| demo.play_for(Beats(if is_idle { 24 } else { 31 })));
        let tally = demo.game.session.march().unwrap().tally;
        assert!(counted.count_total == 0 && tally.passes + tally.misses > 15, "{counted:?} {tally:?}");
    }
}

#[test]
fn a_hurt_shakes_and_an_ambush_tilts_the_camera_unless_the_player_wants_calm() {
    for is_calm in [false, true] {
        let (mut game, _) = Demo::on_route(AMBUSH, 0).unwrap();
        game.settings.calm = is_calm;
        let (mut demo, _) = Demo::new(game, Keys::default()).unwrap();
        let (mut shake, mut tilt) = (0.0_f32, 0.0_f32);
        for _ in 0..20 {
            demo.play_for(Beats::ONE);
            let camera = demo.presenter.side_view().unwrap().0.camera;
            (shake, tilt) = (shake.max(camera.shake.length()), tilt.max(camera.tilt.abs()));
        }
        assert_eq!([shake > 0.0, tilt > 0.0], [!is_calm; 2]);
    }
}

#[test]
fn a_round_played_early_is_heard_on_its_beats() {
    let score = storage::builtin_score(hecatia_assets::TEMPLE_SCORE).unwrap();
    let voices = ["hop", "duck"]
        .map(|dodge| ["moon", "earth", "hell"].map(|body| score.effect(&format!("{dodge}-{body}"))));
    let (mut game, _) = Demo::on_route(1, 0).unwrap();
    let dodge = game.session.march().unwrap().course.hazards[0].dodge;
    let arrow = ["Up", "Down"][dodge as usize];
    let mut keys = crate::testing::keys(&format!("1000+{arrow} 1850+C 1900-C 2400+X 2450-X 2950+Z 3000-Z"));
    let (mut sounds, mut heard) = (Sounds::new(score), Vec::new());
    for frame in 0..200 {
        keys.play_until(Micros(frame * 16_667), &mut game);
        sounds.update(&game, Ticks(0), |effect, beat, _| {
            heard.extend(
                voices[dodge as usize].iter().position(|&voice| voice == Some(effect)).map(|at| (at, beat)),
            );
        });
        game.session.forget_happenings();
    }
    assert_eq!(heard, [(0, Beat(4.0)), (1, Beat(5.0)), (2, Beat(6.0))]);
}
