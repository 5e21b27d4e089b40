//! What is remarked on in a game that is really played.

use std::collections::{BTreeMap, BTreeSet};

use hecatia_client::profile::Profile;
use hecatia_client::remarks::MomentKind;

use super::*;

/// Returns the kinds of moment that were news or were spoken of, while the expert played until `is_done`.
fn moments(
    size: WorldSize,
    is_done: impl Fn(&Game, &BTreeSet<&str>) -> bool,
) -> (Game, BTreeSet<&'static str>) {
    let params = WorldParams { size, ..WorldParams::default() };
    let mut game = game(GameMode::World(world(params)), 0);
    game.record_run(WorldSource::Generated(params));
    let mut bot = Bot::new(BotKind::Expert, 0);
    let mut kinds = BTreeSet::new();
    while !is_done(&game, &kinds) {
        assert!(game.run.session.tick < Bot::STUCK.ticks(), "{kinds:?}");
        bot.play_until(game.run.session.now + game.run.session.grid.time_of(Ticks::BEAT), &mut game);
        game.clear_events();
        let conversation = &game.profile.conversation;
        kinds.extend(conversation.news().map(|it| it.kind.name()));
        kinds.extend(conversation.line(&ASSETS.remarks).map(|(_, kind)| kind.name()));
    }
    (game, kinds)
}

#[test]
fn an_expedition_is_remarked_on_from_its_start_to_its_results() {
    use MomentKind::*;
    let (game, kinds) = moments(WorldSize::default(), |game, _| game.run.session.outcome().is_some());
    for kind in [SetOut, Shop, Hallway, CleanRun, Charm, Chain, Trinity, Victory, Win] {
        assert!(kinds.contains(kind.name()), "no {kind:?} among {kinds:?}");
    }
    let heard = ASSETS.remarks.0.iter().filter(|it| game.profile.career.heard.of(&it.name) > 0);
    assert!(heard.count() >= 5 && game.profile.career.heard.of("first-win") == 1);
}

#[test]
fn a_captured_card_is_news() {
    let (game, _) = moments(WorldSize::BossRush, |_, kinds| kinds.contains(MomentKind::Capture.name()));
    assert!(
        game.profile.conversation.news().any(|it| it.kind == MomentKind::Capture && it.subject.is_some())
    );
}

/// With `--nocapture` it prints the figures in `docs/story.md`.
#[test]
fn each_of_the_humans_first_twenty_runs_ends_with_something_new() {
    let mut career = Profile::default().career;
    let mut lines = BTreeMap::new();
    let mut repeats = 0;
    for seed in 0..20 {
        let params = WorldParams { seed, ..WorldParams::default() };
        let mut game = game(GameMode::World(world(params)), seed);
        game.profile.career = career.clone();
        game.record_run(WorldSource::Generated(params));
        Bot::new(BotKind::Human, seed).play_out(&mut game, |_| ()).unwrap();
        let before = std::mem::replace(&mut career, game.profile.career);
        let heard =
            ASSETS.remarks.0.iter().filter(|it| career.heard.of(&it.name) > before.heard.of(&it.name));
        let (new, old): (Vec<_>, Vec<_>) = heard.partition(|it| before.heard.of(&it.name) == 0);
        assert!(new.iter().any(|it| matches!(it.moment, MomentKind::Win | MomentKind::Fall)), "seed {seed}");
        repeats += old.len();
        for remark in new {
            *lines.entry(remark.moment.name()).or_insert(0) += remark.lines.len();
        }
    }
    println!("{} wins, {repeats} remarks repeated, new lines: {lines:?}", career.wins);
    assert!(lines.values().sum::<usize>() >= 120 && lines.contains_key(MomentKind::Hallway.name()));
}
