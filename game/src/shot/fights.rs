//! Plays a fight with real keys, up to a level of the groove, a Trinity or the height of a build.

use std::sync::Arc;

use hecatia_bot::{Bot, BotKind};
use hecatia_client::demo::Demo;
use hecatia_client::{Assets, Error, Game, KeyScript};
use hecatia_data::WorldSource;
use hecatia_sim::party::Groove;
use hecatia_sim::room::{CHAIN_LINKS, RoomSim};
use hecatia_sim::units::{Aspect, Beats, Ticks};
use hecatia_sim::world::RoomRole;

use super::Options;
use super::scenes::{Moment, Spot};
use super::staging::{PATIENCE, find};
use crate::refuse;

/// A level of the groove or a Trinity is shown this long after the press that it waits for.
const SOON_AFTER: Ticks = Ticks(4);
/// A build's busiest frame is looked for in this many beats.
const BUILD_SEARCH: Beats = Beats(24);

pub fn play_to(assets: &Arc<Assets>, moment: Moment, options: &Options) -> Result<Demo, Error> {
    let mut demo = begin(assets, moment, options)?;
    let until = match (moment, options.beat) {
        (_, Some(beat)) => Ticks((beat * Ticks::BEAT.0 as f32) as i64),
        (Moment::Build(_), None) => busiest_tick(begin(assets, moment, options)?)?,
        (Moment::Groove(level), None) => wait_for(&mut demo, |game| is_in_groove(game, level))? + SOON_AFTER,
        (Moment::Trio(_), None) => wait_for(&mut demo, is_rule_at_work)? + SOON_AFTER,
        (Moment::Trinity, None) => {
            wait_for(&mut demo, |game| game.run.session.party().groove.tally.trinities > 0)? + SOON_AFTER
        }
    };
    demo.play_while(|game| game.run.session.tick < until && game.run.session.now < PATIENCE)?;
    Ok(demo)
}

/// In a world the expert plays. Without one a fixed pattern is drummed, which could not build a groove unhurt.
fn begin(assets: &Arc<Assets>, moment: Moment, options: &Options) -> Result<Demo, Error> {
    let mut params = options.world.params();
    if let Moment::Trio(aspect) = moment {
        params.variant.aspect = aspect;
    }
    let build = if let Moment::Build(build) = moment { Some(build) } else { None };
    if options.world.asked().is_some() || matches!(moment, Moment::Groove(1..) | Moment::Trio(_)) {
        let world = assets.data.world(WorldSource::Generated(params))?;
        let place = find(&world, Spot::Room(RoomRole::Fight), &assets.data.content)
            .unwrap_or_else(|| refuse("this world has no fight; try more --rooms"));
        let (mut game, _) = Demo::arriving(assets, &world, place);
        if let Some(build) = build {
            build.give(game.run.session.place.party_mut());
        }
        let mut demo = Demo::new(game, KeyScript::default())?;
        demo.bot = Some(Box::new(Bot::new(BotKind::Expert, params.seed)));
        Ok(demo)
    } else if let Moment::Groove(_) = moment {
        let mut demo = Demo::drumming(assets, None, params.seed)?;
        let party = demo.game.run.session.place.party_mut();
        party.groove = Groove::new(party.content.rules.rhythm);
        Ok(demo)
    } else {
        Demo::drumming(assets, build, params.seed)
    }
}

/// Returns the tick at which most is drawn on the floor, before any Trinity outshines it.
fn busiest_tick(mut demo: Demo) -> Result<Ticks, Error> {
    let mut busiest = (0, Ticks(0));
    for tick in (1..=BUILD_SEARCH.ticks().0).map(Ticks) {
        demo.play_while(|game| game.run.session.tick < tick && game.run.session.now < PATIENCE)?;
        let session = &demo.game.run.session;
        if session.party().groove.tally.trinities > 0 || !session.sim().is_some_and(RoomSim::is_fighting) {
            break;
        }
        // A round's triangle is many sprites, and none of them a charm's.
        if session.party().groove.round().count() < 2 {
            let [_, floor, ..] = demo.batches();
            busiest = busiest.max((floor.len(), tick));
        }
    }
    Ok(busiest.1)
}

/// Plays until `has_come`, and returns the tick.
fn wait_for(demo: &mut Demo, has_come: impl Fn(&Game) -> bool) -> Result<Ticks, Error> {
    demo.play_while(|game| !has_come(game) && !game.run.is_over() && game.run.session.now < PATIENCE)?;
    if !has_come(&demo.game) {
        refuse("this run never came to that moment; try another --seed");
    }
    Ok(demo.game.run.session.tick)
}

/// Whether the room's name has faded, and the trio has spread out and is hitting a stone, with few warnings in the way.
fn is_rule_at_work(game: &Game) -> bool {
    let session = &game.run.session;
    let is_settled =
        session.journey.as_ref().is_none_or(|it| session.tick > it.arrival.at + Beats(8).ticks());
    let has_hit = |sim: &RoomSim| {
        sim.stones.iter().any(|stone| stone.hit_at.is_some_and(|at| sim.now < at + SOON_AFTER))
    };
    let is_spread = |sim: &RoomSim| {
        CHAIN_LINKS.iter().all(|&[one, other]| sim.bodies[one].tile.steps_to(sim.bodies[other].tile) >= 4)
    };
    is_settled
        && session.sim().is_some_and(|sim| {
            sim.aspect() != Aspect::Usual && has_hit(sim) && is_spread(sim) && sim.attack_marks().len() < 10
        })
}

/// Whether they are well into `level` in a fight. Above the first, the room's name must have faded too.
fn is_in_groove(game: &Game, level: usize) -> bool {
    let session = &game.run.session;
    let groove = &session.party().groove;
    let (made, needed) = groove.progress();
    let is_settled = session
        .journey
        .as_ref()
        .is_none_or(|it| level == 0 || session.tick > it.arrival.at + Beats(6).ticks());
    let has_counted =
        groove.counted_on == Some(session.tick.beat()) && session.tick.within_beat() < SOON_AFTER;
    session.sim().is_some()
        && groove.is_live
        && groove.level() == level
        && 3 * made >= 2 * needed
        && is_settled
        && has_counted
}
