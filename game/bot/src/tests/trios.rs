//! Each trio can meet every goal, and those whose steps differ can dance every spell card.

use std::collections::BTreeSet;

use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::units::{Aspect, EightWayDirection, FoeDifficulty, RunVariant, SteeringOrder, Step};
use hecatia_sim::world::GoalKind;

use super::cards::{DANCE, DEPTH, take_places};
use super::*;
use crate::aspect::AspectScorer;

fn campaign(aspect: Aspect) -> Arc<World> {
    static WORLD: LazyLock<Arc<World>> =
        LazyLock::new(|| world(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() }));
    let mut world = World::clone(&WORLD);
    world.variant = RunVariant { aspect, ..RunVariant::default() };
    // They come to its rooms with no charms, for which the campaign's own difficulty is not meant.
    world.difficulty = FoeDifficulty { damage: 20, haste: 75, hp: 0 };
    Arc::new(world)
}

fn in_room(world: &Arc<World>, room: usize) -> Game {
    game(GameMode::Practice { world: world.clone(), place: Place::Room(room), upgrades: 0 }, 0)
}

#[test]
fn each_trio_wins_each_goal_before_it_lapses() {
    for aspect in Aspect::ALL.into_iter().skip(1) {
        let world = campaign(aspect);
        for (goal, scheme) in
            GoalKind::ALL.into_iter().zip([Scheme::Chord, Scheme::Latched].into_iter().cycle())
        {
            let mut fights =
                world.rooms.iter().map(|it| it.room.as_ref().filter(|_| it.role == RoomRole::Fight));
            let room = fights.position(|room| room.is_some_and(|it| it.goal.kind == goal)).unwrap();
            let mut game = in_room(&world, room);
            assert_eq!(room_sim(&game).aspect(), aspect);
            Bot::take_up(&mut game, scheme);
            let report = Bot::new(BotKind::Expert, 0).play_out(&mut game, |_| ()).unwrap();
            let is_met = room_sim(&game).goal.lapsed_at.is_none();
            assert!(report.ending == BotRunOutcome::Won && is_met, "{aspect:?}, {goal:?}: {report:?}");
        }
    }
}

/// A search for chords that keep all three off every tile as it is hit, with the trio's own moves.
struct Search<'a> {
    rule: AspectScorer<'a>,
    /// The tiles that are hit on this beat and on each of the next.
    hit: [TileSet; DEPTH],
    open: Trio<TileSet>,
    dead_ends: BTreeSet<(usize, [[i32; 4]; 3])>,
}

impl Search<'_> {
    fn first_move(&mut self, tiles: Trio<Tile>, last: Trio<Tile>, beat: usize) -> Option<Option<Chord>> {
        if beat == DEPTH {
            return Some(None);
        }
        let state = Body::ALL.map(|body| [tiles[body].x, tiles[body].y, last[body].x, last[body].y]);
        if !self.dead_ends.insert((beat, state)) {
            return None;
        }
        let chords = Chord::every().map(|it| (Some(it), self.rule.moves_after(last, it, tiles, &self.open)));
        let mut moves = Vec::from_iter([(None, tiles)].into_iter().chain(chords.filter(|it| it.1 != tiles)));
        let hits =
            |zone: &TileSet, tiles: Trio<Tile>| tiles.0.iter().filter(|&&it| zone.contains(it)).count();
        moves.retain(|&(_, next)| hits(&self.hit[beat], next) == 0);
        moves.sort_by_cached_key(|it| Vec::from_iter(self.hit[beat..].iter().map(|zone| hits(zone, it.1))));
        let leads_through = |&(chord, next): &(Option<Chord>, Trio<Tile>)| {
            let way =
                |body: Body| chord.filter(|_| next[body] != tiles[body]).map(|it| it.direction.offset());
            self.first_move(next, Trio::from_fn(|body| way(body).unwrap_or(last[body])), beat + 1).is_some()
        };
        moves.into_iter().find(leads_through).map(|it| it.0)
    }
}

#[test]
fn every_card_is_passed_unhurt_in_chains_and_by_strides() {
    for aspect in [Aspect::Chained, Aspect::Striding] {
        let world = campaign(aspect);
        let mut passed = 0;
        for room in 0..world.rooms.len() {
            let mut classes =
                world.rooms[room].monsters.iter().map(|it| ASSETS.data.content.foe(it.planted.kind));
            let Some(boss) = classes.find(|class| class.is_boss()) else { continue };
            for (phase, card) in boss.cards().enumerate() {
                let mut game = in_room(&world, room);
                take_places(&mut game, phase, &mut Dice::new(passed, RngStream::Bots));
                dance(room_sim_mut(&mut game), &format!("{} ({aspect:?})", card.name));
                passed += 1;
            }
        }
        assert_eq!(passed, 17);
    }
}

/// Steps on each beat as it falls, which is in time to leave a tile that has flashed.
fn dance(sim: &mut RoomSim, name: &str) {
    for _ in 0..DANCE {
        let mut hit = [TileSet::default(); DEPTH];
        for volley in sim.cards.iter().flat_map(|fight| &fight.volleys).filter(|it| it.lands >= sim.now) {
            if let Some(zone) = hit.get_mut((volley.lands.beat() - sim.now.beat()).0 as usize) {
                *zone = *zone | volley.zone;
            }
        }
        let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
        let mut search =
            Search { rule: AspectScorer::new(sim), hit, open: open_tiles(sim), dead_ends: BTreeSet::new() };
        let found = search.first_move(tiles, sim.aspect_state.last_strides, 0);
        if let Some(chord) = found.unwrap_or_else(|| panic!("{name} traps them at {tiles:?}")) {
            let step =
                Step { style: EightWayDirection::from(chord.direction).into(), at: sim.now, meant: sim.now };
            for body in Body::ALL.into_iter().filter(|&body| chord.bodies[body]) {
                sim.obey(body, SteeringOrder::Step(step));
            }
        }
        for _ in 0..Ticks::BEAT.0 {
            sim.tick();
        }
        let was_reached = sim.party.events.drain(..).any(|event| {
            matches!(event.subject, EventSubject::Body(_))
                && matches!(
                    event.kind,
                    PartyEventKind::Hurt { .. } | PartyEventKind::Dodged | PartyEventKind::Missed
                )
        });
        assert!(!was_reached, "{name} reached them by {:?}, from {tiles:?}", sim.now);
    }
}
