//! The top level and every twist can be won, and their rules are met on the way.

use hecatia_sim::room::RuleEvent;
use hecatia_sim::units::{Lunacy, RunVariant, Twist};

use super::*;

fn params(seed: u64, variant: RunVariant) -> WorldParams {
    WorldParams { seed, variant, ..WorldParams::default() }
}

#[test]
fn the_expert_wins_the_top_level_and_meets_every_rule_of_a_fight_with_its_warning() {
    let variant = RunVariant { lunacy: Lunacy::MOST, ..RunVariant::default() };
    for (seed, scheme) in (0..).zip([Scheme::Chord, Scheme::Latched, Scheme::DancePad]) {
        let mut game = game(GameMode::World(world(params(seed, variant))), seed);
        Bot::take_up(&mut game, scheme);
        let mut met = std::collections::BTreeSet::new();
        let mut strikes = 0;
        let report = Bot::new(BotKind::Expert, seed).play_out(&mut game, |game| {
            let Some(sim) = game.run.session.sim() else { return };
            let room = game.run.session.journey.as_ref().unwrap().room;
            met.extend(sim.run_rules.met.iter().map(|rule| (rule.0, room)));
            assert!(sim.run_rules.marks.iter().all(|it| it.due.ticks() - it.began >= Beats(4).ticks()));
            let is_a_strike =
                |it: &&RoomEvent| matches!(it, RoomEvent::Rule { event: RuleEvent::Struck(..), .. });
            strikes += sim.events.iter().filter(is_a_strike).count();
        });
        assert_eq!(report.unwrap().ending, BotRunOutcome::Won, "{scheme:?}");
        let levels = ASSETS.data.content.lunacy.levels.iter().enumerate();
        let fights = |level: usize| met.iter().filter(|it| it.0 == level).count();
        let counts = Vec::from_iter(levels.map(|(level, rule)| (rule.name.as_str(), fights(level))));
        println!("{strikes} strikes, and each rule in so many fights: {counts:?}");
        let unmet = counts.iter().filter(|it| it.1 == 0).map(|it| it.0);
        // These two act in the generator and in shops.
        assert_eq!(Vec::from_iter(unmet), ["strange-weather", "nosy-shopkeeper"], "{scheme:?}");
        assert!(strikes > 20);
    }
}

#[test]
fn the_expert_wins_every_twist() {
    for (index, rule) in (0..).zip(ASSETS.data.content.twists()) {
        let variant = RunVariant { twist: Some(Twist(index)), ..RunVariant::default() };
        let ending = report(BotKind::Expert, Scheme::Chord, params(index.into(), variant)).ending;
        assert_eq!(ending, BotRunOutcome::Won, "{}", rule.name);
    }
}

#[test]
fn a_rule_for_the_generator_reaches_most_fights_and_leaves_the_layout_alone() {
    let content = &ASSETS.data.content;
    let top = RunVariant { lunacy: Lunacy::MOST, ..RunVariant::default() };
    let twists = (0..content.twists().len() as u8)
        .map(|it| RunVariant { twist: Some(Twist(it)), ..RunVariant::default() });
    let plains = Vec::from_iter((0..8).map(|seed| world(params(seed, RunVariant::default()))));
    for variant in twists.chain([top]) {
        let mut rules = content.run_rules(variant).map(|(_, rule)| rule);
        let Some(rule) = rules.find(|rule| rule.hazards > 0 || rule.goal.is_some()) else { continue };
        let (mut fights, mut reached) = (0, 0);
        for plain in &plains {
            let world = world(params(plain.seed, variant));
            assert_eq!((world.rooms.len(), &world.route), (plain.rooms.len(), &plain.route));
            for (room, usual) in
                world.rooms.iter().zip(&plain.rooms).filter(|it| it.0.role == RoomRole::Fight)
            {
                let [room, usual] = [room, usual].map(|it| it.room.as_ref().unwrap());
                let has_hazards = room.hazards.len() > usual.hazards.len();
                fights += 1;
                reached += usize::from(rule.goal.map_or(has_hazards, |goal| room.goal.kind == goal));
            }
        }
        println!("{}: {reached} of {fights}", rule.name);
        assert!(2 * reached > fights, "{} is in {reached} of {fights} fights", rule.name);
    }
}
