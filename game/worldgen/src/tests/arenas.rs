//! Where the bosses are, and how their arenas change.

use super::{DATA, assert_all, content, edited, load, world, worlds};
use crate::{WorldParams, WorldSize};
use hecatia_sim::party::Party;
use hecatia_sim::room::{RoomEvent, RoomSim};
use hecatia_sim::units::{Beats, Body, Door, Ticks, Tile, TileSet};
use hecatia_sim::world::{Arena, Lock, Room, World, WorldRoom};

fn boss_of(room: &WorldRoom) -> String {
    content().foe(room.monsters[0].planted.kind).name.clone()
}

fn rush() -> World {
    world(WorldParams { size: WorldSize::BossRush, ..WorldParams::default() })
}

fn arenas(world: &World) -> impl Iterator<Item = &WorldRoom> {
    world.rooms.iter().filter(|room| room.arena().is_some())
}

fn entering(room: &Room) -> RoomSim {
    let mut sim = RoomSim::new(Party::new(&content(), 0), room.clone(), 0, Ticks(0));
    sim.admit(Door::BACK);
    sim
}

fn run_until(sim: &mut RoomSim, event: RoomEvent) -> Ticks {
    let limit = sim.now + Beats(32).ticks();
    while !sim.events.drain(..).any(|it| it == event) {
        assert!(sim.now < limit, "{event:?} never happened");
        sim.tick();
    }
    sim.now
}

#[test]
fn the_campaign_and_the_rush_meet_the_four_bosses_in_turn_and_end_with_hisami() {
    for world in worlds().filter(|world| !world.is_expedition).cloned().chain([rush()]) {
        assert_eq!(
            Vec::from_iter(arenas(&world).map(boss_of)),
            ["clownpiece", "okina", "great-stone", "hisami"]
        );
        assert_eq!(boss_of(&world.rooms[world.exit]), "hisami");
    }
}

#[test]
fn an_expedition_of_17_rooms_ends_in_an_arena_whose_door_waits_for_every_stone() {
    assert_all(|_, world| {
        let last = &world.rooms[world.exit];
        let before = &world.rooms[world.links[last.links[0]].from];
        let is_sealed = || {
            let door = before.links.iter().position(|&link| link == last.links[0]).unwrap();
            before.room.as_ref().unwrap().doorways[door].lock == Some(Lock::Seal)
        };
        match world.finale() {
            Some(_) => world.rooms.len() >= 17 && last.stones() == 0 && last.links.len() == 1 && is_sealed(),
            None => world.rooms.len() < 17,
        }
    });
}

#[test]
fn each_phase_of_each_boss_has_a_map_of_its_own_with_the_middle_open() {
    let middle = TileSet::rectangle(Tile::new(5, 4), Tile::new(15, 5));
    for room in arenas(&rush()) {
        let arena = room.arena().unwrap();
        assert!(arena.phases.len() > content().foe(room.monsters[0].planted.kind).phases.len());
        for phase in 1..arena.phases.len() {
            assert_ne!(arena.floor(phase), arena.floor(phase - 1), "{}", arena.name);
            assert!((middle - arena.floor(phase)).is_empty(), "{} {phase}", arena.name);
        }
    }
}

#[test]
fn an_arena_changes_eight_beats_after_its_warning_and_strands_nobody() {
    for room in arenas(&rush()) {
        let arena = room.arena().unwrap();
        let phases = content().foe(room.monsters[0].planted.kind).phases.len();
        for phase in 1..=phases {
            let doomed = Vec::from_iter((arena.floor(phase - 1) - arena.floor(phase)).iter());
            for tiles in doomed.chunks_exact(3) {
                let mut sim = entering(room.room.as_ref().unwrap());
                sim.practise_phase(phase - 1);
                sim.foes[0].phase = phase;
                for (body, &tile) in Body::ALL.into_iter().zip(tiles) {
                    sim.bodies[body].tile = tile;
                }
                let warned = run_until(&mut sim, RoomEvent::ArenaWarned);
                assert!(tiles.iter().all(|&tile| sim.failing_floor().unwrap().0.contains(tile)));
                assert_eq!(run_until(&mut sim, RoomEvent::ArenaChanged), warned + Beats(8).ticks());
                for body in Body::ALL {
                    let reach = TileSet::from_iter([Arena::BOSS]).spread(sim.walkable(body));
                    assert!(reach.contains(sim.bodies[body].tile), "{} {phase} {tiles:?}", arena.name);
                }
                assert_eq!(TileSet::from_iter(sim.bodies.0.iter().map(|body| body.tile)).len(), 3);
            }
        }
    }
}

#[test]
fn a_practised_phase_begins_in_its_own_map_and_its_end_brings_the_first_back() {
    for room in arenas(&rush()) {
        let layout = room.room.as_ref().unwrap();
        let mut sim = entering(layout);
        sim.practise_phase(1);
        assert!(sim.room.rows != layout.rows && sim.foes[0].phase == 1);
        sim.foes[0].character.wounds = sim.foes[0].character.max_hp() - 1;
        run_until(&mut sim, RoomEvent::ArenaChanged);
        assert!(sim.are_doors_open() && sim.room.rows == layout.rows);
    }
}

#[test]
fn a_bad_arena_is_refused_with_its_phase_and_the_cause() {
    assert_eq!(DATA.arenas.len(), 4);
    for (from, to, cause) in [
        ("#~~~P.", "#~~~Z.", "phase 2: `Z` is not in the legend"),
        ("#~~~P.", "#.~~P.", "phase 2: its floor is in pieces"),
        ("#~~~P.", ".~~~P.", "walls go all round"),
        ("#~~~P.", "#~~~P", "25 tiles by 12"),
        ("#^#", "###", "it needs a `^`"),
        ("<...........", "<..........P", "the boss needs floor"),
        ("boss: \"okina\"", "boss: \"drifter\"", "is no boss"),
        ("warning: 8", "warning: 4", "from 8 to 32"),
    ] {
        let error = load(&edited("content/arenas.ron", from, to)).unwrap_err().to_string();
        assert!(error.starts_with("content/arenas.ron:") && error.contains(cause), "{error}");
    }
}
