//! What a run comes to for the human bot: its pace, its supplies, its stress and its score.

use hecatia_sim::content::EffectCategory;
use hecatia_sim::party::{EventSubject, PartyEventKind};

use super::*;

#[derive(Debug, Default)]
struct Sums {
    beats: i64,
    empty_beats: i64,
    afflictions: usize,
    virtues: usize,
    starvings: usize,
    trinkets_worn: usize,
    obols_left: i32,
}

fn sums(size: WorldSize, seeds: std::ops::Range<u64>) -> (Sums, Vec<RunReport>) {
    let mut sums = Sums::default();
    let mut reports = Vec::new();
    for seed in seeds {
        let mut game =
            game(GameMode::World(world(WorldParams { seed, size, ..WorldParams::default() })), seed);
        let watch = |game: &Game| {
            let party = game.run.session.party();
            for event in party.events.iter().filter(|it| matches!(it.subject, EventSubject::Body(_))) {
                match event.kind {
                    PartyEventKind::Gained(effect) => {
                        let kind = party.content.effect(effect).kind;
                        sums.afflictions += usize::from(kind == EffectCategory::Affliction);
                        sums.virtues += usize::from(kind == EffectCategory::Virtue);
                    }
                    PartyEventKind::Hungered(hecatia_sim::units::HungerLevel::Starving) => {
                        sums.starvings += 1
                    }
                    _ => {}
                }
            }
        };
        let report = Bot::new(BotKind::Human, seed).play_out(&mut game, watch).unwrap();
        sums.beats += report.beats.0;
        sums.empty_beats += report.empty_beats.0;
        sums.trinkets_worn +=
            game.run.session.party().members.0.iter().flat_map(|her| her.trinkets).flatten().count();
        sums.obols_left += game.run.session.party().pack.obols;
        reports.push(report);
    }
    println!("{size:?}: {sums:?}");
    (sums, reports)
}

#[test]
fn expeditions_are_brisk_and_bring_both_afflictions_and_virtues() {
    let (sums, reports) = sums(WorldSize::default(), 0..30);
    let wins = reports.iter().filter(|it| it.ending == BotRunOutcome::Won).count();
    assert!(sums.empty_beats * 100 <= sums.beats * 15, "{sums:?}");
    assert!(
        sums.afflictions >= 15 && sums.virtues >= 5 && sums.starvings <= 1 && sums.trinkets_worn >= wins,
        "{sums:?}"
    );
}

#[test]
fn a_campaign_is_brisk_and_ends_with_little_left_over() {
    let (sums, reports) = sums(WorldSize::Campaign, 0..2);
    assert!(sums.empty_beats * 100 <= sums.beats * 15 && sums.starvings <= 1, "{sums:?}");
    assert!(
        reports.iter().all(|it| it.ending == BotRunOutcome::Won && it.meals <= 8 && it.bombs <= 8),
        "{reports:?}"
    );
}

#[test]
fn the_expert_scores_twice_what_she_does_a_third_of_a_beat_late() {
    for seed in 0..4 {
        let params = WorldParams { seed, ..WorldParams::default() };
        let [in_time, late] =
            [BotKind::Expert, BotKind::Offbeat].map(|player| report(player, Scheme::Chord, params).score);
        assert!(in_time >= 2 * late, "seed {seed}: {in_time} and {late}");
    }
}
