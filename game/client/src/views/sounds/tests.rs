use hecatia_sim::content::CharmId;
use hecatia_sim::party::CharmSlot;
use hecatia_sim::units::{Beats, Body, Micros};

use super::*;
use crate::Game;
use crate::testing::{assets, content, game, keys};

const ROW: &str = "1..*.*.* 2..*.*.* 3..*.*.*|barren";

/// A sound, with the beat that it was cued for and the millisecond at which it was cued.
type Heard = (Effect, f64, i64);

fn effect(name: &str) -> Effect {
    static SCORE: std::sync::LazyLock<Score> = std::sync::LazyLock::new(|| assets().piece("temple").unwrap());
    SCORE.effect(name).unwrap()
}

fn listen(game: &mut Game, short: &str, until: i64) -> Vec<Heard> {
    let mut sounds = Sounds::new(assets().piece("temple").unwrap(), &content());
    let mut script = keys(short);
    let mut heard = Vec::new();
    for millis in (0..until).step_by(10) {
        script.play_until(Micros::from_millis(millis), game);
        sounds.update(&game.state(), false, game.sim().now + Ticks(2), |effect, beat, _| {
            heard.push((effect, beat.0, millis))
        });
        game.clear_events();
    }
    heard
}

/// Returns when the effect `name` was heard, at any pitch and volume.
fn times_of(name: &str, heard: &[Heard]) -> Vec<(f64, i64)> {
    heard.iter().filter(|it| it.0.raised(0).at_volume(100) == effect(name)).map(|it| (it.1, it.2)).collect()
}

/// Taps `key` for 100 ms on each of the first `beats`, `late` milliseconds late.
fn drum(key: &str, beats: i64, late: i64) -> String {
    (1..=beats)
        .map(|beat| format!("{}+{key} {}-{key} ", beat * 500 + late, beat * 500 + late + 100))
        .collect()
}

fn endless_fight() -> Game {
    let mut game = game(ROW, 120);
    for stone in &mut game.sim_mut().stones {
        stone.hp = 1_000_000;
    }
    game
}

fn wear(game: &mut Game, names: &[&str]) {
    for (index, name) in names.iter().enumerate() {
        let id = CharmId(content().charms.iter().position(|charm| charm.name == *name).unwrap());
        game.sim_mut().party.give_charm(id, CharmSlot::Worn(Body::ALL[index / 3], index % 3)).unwrap();
    }
}

#[test]
fn an_accent_sounds_the_next_note_of_her_motif_once_as_the_key_goes_down() {
    for late in [-60, 40] {
        let heard = listen(&mut game(ROW, 120), &drum("X", 4, late), 2400);
        let notes: Vec<_> = heard.into_iter().filter(|it| it.0.raised(0) == effect("accent-earth")).collect();
        let expected = (1..)
            .zip([0, 1, 2, 1])
            .map(|(beat, step)| (effect("accent-earth").raised(step), beat as f64, beat * 500 + late));
        assert_eq!(notes, expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_tap_off_the_beat_plays_no_note() {
    let heard = listen(&mut game(ROW, 120), &drum("Z", 3, 200), 2000);
    assert_eq!(["accent-hell", "off-beat"].map(|name| times_of(name, &heard).len()), [0, 3]);
}

#[test]
fn every_charm_has_its_own_voice_and_only_its_holder_plays_it() {
    for charm in &content().charms {
        effect(&format!("charm-{}", charm.name));
    }
    let mut game = game(ROW, 120);
    wear(&mut game, &["fork", "echo", "frost", "nova"]);
    let heard = listen(&mut game, &drum("Z", 2, 0), 1400);
    let counts =
        ["fork", "echo", "frost", "nova"].map(|name| times_of(&format!("charm-{name}"), &heard).len());
    assert_eq!(counts, [2, 2, 2, 0]);
}

#[test]
fn a_rise_and_a_drop_each_sound_and_a_trinitys_cost_does_not() {
    let round = "7000+Z 7100-Z 7500+X 7600-X 8000+C 8100-C 8500+V 8600-V";
    let heard = listen(&mut endless_fight(), &(drum("Z", 13, 0) + round), 13_900);
    let [rises, trinities, drops] =
        ["groove-rise", "trinity", "groove-drop"].map(|name| times_of(name, &heard));
    assert!(rises.len() == 2 && trinities.len() == 1, "{rises:?} {trinities:?}");
    assert!(drops.len() == 1 && drops[0].1 > 12_000, "{drops:?}");
}

#[test]
fn a_stone_cracks_at_once_and_shatters_on_the_bar_line() {
    let mut game = game("1.. 2.. 3.. ... *..|barren", 120);
    game.sim_mut().stones[0].hp = 1;
    let heard = listen(&mut game, "", 3000);
    let [cracks, shatters, obols] = ["stone-crack", "stone-down", "obol"].map(|name| times_of(name, &heard));
    assert!(cracks.len() == 1 && cracks[0].0 < 3.0, "{cracks:?}");
    assert_eq!((shatters, obols.len()), (vec![(Beats::BAR.0 as f64, cracks[0].1)], 3));
}

#[test]
fn an_outrageous_build_has_few_voices_in_any_beat() {
    let build = ["fireball", "lightning", "hydra", "frost", "thunder", "fork", "nova", "shackle", "briar"];
    let mut game = endless_fight();
    wear(&mut game, &build);
    let heard = listen(&mut game, &format!("0+Right 100-Right {}", drum("V", 16, 0)), 8400);
    let busiest = |names: Vec<String>| {
        let beats: Vec<_> =
            names.iter().flat_map(|name| times_of(name, &heard)).map(|it| it.0.floor()).collect();
        beats.iter().map(|&beat| beats.iter().filter(|&&other| other == beat).count()).max().unwrap_or(0)
    };
    assert_eq!(busiest(build.map(|name| format!("charm-{name}")).into()), groove::MOST_VOICES);
    assert_eq!(
        busiest(hecatia_sim::content::CharmLook::ALL.map(|look| format!("look-{}", look.name())).into()),
        room::MOST_LOOKS
    );
    assert!((2..=4).contains(&busiest(vec!["hit".to_owned()])));
}
