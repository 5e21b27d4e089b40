//! The authored route asks no more than one body a beat, and no more food than the shop advises.

use hecatia_client::demo::Demo;
use hecatia_sim::content::Stat;
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::session::MenuCommand;

use super::*;

const REACTION: Micros = Micros::from_millis(250);
const MOST_BEATS: i64 = 400;

/// Fights with the expert's judgement, but one body a beat and no items. Returns how often they were hurt.
fn fight_one_at_a_time(game: &mut Game) -> usize {
    let Bot { mut presser, mut dice, .. } = Bot::new(BotKind::Expert, 0);
    let mut hurts = 0;
    for beat in (1..MOST_BEATS).map(Beats) {
        let on_beat = game.run.session.grid.time_of(beat.ticks());
        presser.play_until(on_beat - REACTION, game);
        let is_a_hurt = |event: &&PartyEvent| {
            matches!((event.subject, event.kind), (EventSubject::Body(_), PartyEventKind::Hurt { .. }))
        };
        hurts += game.run.session.party().events.iter().filter(is_a_hurt).count();
        game.clear_events();
        let sim = room_sim(game);
        if sim.outcome.is_some() || sim.are_doors_open() {
            break;
        }
        let dangers = Dangers::seen(sim, beat.ticks());
        let scorer = ChordScorer::new(sim, &dangers, fight::goals(sim, Trio([true; 3])), true);
        let alone =
            Body::ALL.into_iter().flat_map(|body| Direction::ALL.map(|direction| Chord::of(body, direction)));
        // Whoever stands on a marked tile has the beat.
        let is_marked =
            |body: Body| sim.party.is_standing(body) && dangers.marked.contains(sim.bodies[body].tile);
        let dodges = alone
            .clone()
            .filter(|chord| Body::ALL.into_iter().any(|body| chord.bodies[body] && is_marked(body)));
        if let Some(chord) = scorer.best(dodges, &mut dice).or_else(|| scorer.best(alone, &mut dice)) {
            presser.strike(chord, on_beat, game);
        }
    }
    hurts
}

#[test]
fn every_room_is_won_one_body_at_a_time_with_no_items_and_an_ordinary_one_even_if_any_hit_would_fell_her() {
    let mut failures = Vec::new();
    for seed in 0..8 {
        let route = ASSETS.data.world(WorldSource::Route(seed)).unwrap();
        for place in Place::along(&route) {
            let (mut game, _) = Demo::arriving(&ASSETS, &route, place);
            let Some(is_ordinary) = game.run.session.sim().map(|sim| sim.mini_boss().is_none()) else {
                continue;
            };
            for member in room_sim_mut(&mut game).party.members.0.iter_mut().filter(|_| is_ordinary) {
                member.wounds = member.max_hp() - 1;
                member.own[Stat::DeathBlow as usize] = 0;
            }
            let hurts = fight_one_at_a_time(&mut game);
            if !room_sim(&game).are_doors_open() || hurts > 3 {
                failures
                    .push(format!("{place:?}, seed {seed}: {hurts} hurts, {:?}", room_sim(&game).outcome));
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn a_player_who_buys_what_the_shop_advises_and_one_for_thieves_finishes_the_route_never_hungry() {
    let food = ASSETS.data.content.item_named("food").unwrap();
    for seed in 0..3 {
        let mut game = game(GameMode::World(ASSETS.data.world(WorldSource::Route(seed)).unwrap()), seed);
        let mut bot = Bot::new(BotKind::Expert, seed);
        for beat in 1..4000 {
            let session = &mut game.run.session;
            let journey = session.journey.as_ref().unwrap();
            let has_shop = journey.has_shop();
            let to_camp = journey.world.segments(&journey.ways_ahead()[0]);
            let advice = |party: &hecatia_sim::party::Party| {
                party.plans(to_camp).0.iter().map(|plan| plan.safe_minimum).sum::<i32>()
            };
            let food_limit = session.party().pack.limit(food);
            while has_shop && session.party().meals() <= advice(session.party()).min(food_limit - 1) {
                session.run(MenuCommand::Buy(food)).unwrap();
            }
            for body in Body::ALL {
                assert_eq!(session.party()[body].hunger_level(), None, "seed {seed}: {body:?}");
                if to_camp > 0 && session.party().plans(1)[body].safe_minimum > 0 {
                    session.feed(body).unwrap();
                }
            }
            bot.play_until(session.grid.time_of(Beats(beat).ticks()), &mut game);
            game.clear_events();
        }
        let journey = game.run.session.journey.as_ref().unwrap();
        assert_eq!(
            (journey.outcome.map(|it| it.0), journey.falls),
            (Some(hecatia_sim::room::Outcome::Won), 0),
            "seed {seed}"
        );
    }
}
