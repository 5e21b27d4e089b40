use super::check;

use crate::puzzle_model::{Model, Move, State};
use crate::testing::{any_params, content, world};
use hecatia_client::storage;
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{
    Body, BodyOrder, Dice, Direction, Door, Ground, Heading, RngStream, Step, Ticks, Tile, Trio,
};
use hecatia_sim::world::{ExtraLink, Link, Lock, PickupKind, Room, RoomRole, World};
use hecatia_worldgen::Prefab;

fn solve(seeds: std::ops::Range<u64>) {
    for params in seeds.map(any_params) {
        assert_eq!(check(&world(params)), Ok(()), "{wish:?}");
    }
}

#[test]
fn no_world_strands_the_player() {
    solve(0..360);
}

#[test]
#[ignore = "takes minutes; docs/worlds.md has the command"]
fn no_world_of_ten_thousand_strands_the_player() {
    solve(0..10_000);
}

/// Every world that `spoil` can spoil must be found wanting.
fn assert_caught(cause: &str, spoil: impl Fn(&mut World) -> Option<()>) {
    let mut spoilt = 0;
    for params in (0..108).map(any_params) {
        let mut world = world(params);
        if spoil(&mut world).is_some() {
            let fault = check(&world).expect_err(&format!("{wish:?}"));
            assert!(fault.contains(cause), "{wish:?}: {fault}");
            spoilt += 1;
        }
    }
    assert!(spoilt >= 5, "only {spoilt} worlds could be spoilt");
}

fn lock_door(world: &mut World, room: usize, link: usize, lock: Option<Lock>) -> Option<()> {
    let door = world.rooms[room].links.iter().position(|&it| it == link)?;
    world.rooms[room].room.as_mut()?.doorways[door].lock = lock;
    Some(())
}

#[test]
fn a_key_behind_its_own_door_is_caught() {
    assert_caught("out of reach", |world| {
        let link = world.links.iter().find(|link| link.lock.is_some() && link.extra.is_none())?.clone();
        let keeper = world.rooms.iter().position(|room| room.keys.contains(&link.lock.unwrap()))?;
        let behind = world.rooms[link.to].room.as_mut()?;
        behind.pickups.first_mut()?.gift = PickupKind::Key(link.lock?, Lock::Switch);
        world.rooms[keeper].keys.clear();
        world.rooms[link.to].keys.push(link.lock?);
        Some(())
    });
}

#[test]
fn a_drop_with_no_way_back_is_caught() {
    assert_caught("out of reach", |world| {
        let link = world.links.iter().position(|link| link.extra == Some(ExtraLink::WayBack))?;
        let Link { from, to, .. } = world.links[link];
        (0..=to)
            .any(|room| world.rooms[room].stones() > 0 && world.rooms[room].quest == world.rooms[to].quest)
            .then_some(())?;
        lock_door(world, from, link, Some(Lock::OtherSide))
    });
}

#[test]
fn a_true_one_way_route_that_does_not_wait_for_the_stones_is_caught() {
    assert_caught("out of reach", |world| {
        let link = world.links.iter().position(|link| link.has_no_return)?;
        lock_door(world, world.links[link].from, link, None)
    });
}

#[test]
fn a_walled_in_stone_and_a_door_behind_lava_are_caught() {
    let fight = |world: &World| (world.rooms[1].role == RoomRole::Fight).then_some(1);
    let surround = |room: &mut Room, tile: Tile, ground| {
        let around = Direction::ALL.map(|way| tile.toward(way));
        around
            .into_iter()
            .filter(|&it| !room.ground(it).is_solid())
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| room.set(it, ground));
    };
    assert_caught("room 1 ", |world| {
        let id = fight(world)?;
        let room = world.rooms[id].room.as_mut()?;
        surround(room, room.stones[0], Ground::Wall);
        Some(())
    });
    assert_caught("room 1 ", |world| {
        let id = fight(world)?;
        let room = world.rooms[id].room.as_mut()?;
        surround(room, room.door(Door(1))?, Ground::Lava);
        Some(())
    });
}

/// With a ring of floor and a wall around it, and the three in the ring's corner.
fn alone(prefab: &Prefab) -> Room {
    let size = prefab.size() + Tile::new(2, 2);
    let floor = format!("#{}#\n", ".".repeat(size.x as usize));
    let wall = floor.replace('.', "#");
    let text =
        [wall.clone(), floor.replacen("...", "123", 1), floor.repeat(size.y as usize - 1), wall].concat();
    let mut room = Room::parse(&text, &content()).unwrap();
    prefab.stamp(&mut room, Tile::new(2, 2));
    room
}

fn starts(room: &Room, model: &Model) -> Vec<State> {
    let Trio([one, two, three]) = room.starts.unwrap();
    // A ring has two orders.
    [[one, two, three], [three, two, one]].map(|tiles| model.state(tiles, Default::default())).into()
}

fn play(sim: &mut RoomSim, (body, way): Move) {
    (0..Ticks::BEAT.0).for_each(|_| sim.tick());
    sim.obey(body, BodyOrder::Step(Step { gait: Heading::from(way).into(), at: sim.now, meant: sim.now }));
    sim.events.clear();
    sim.party.events.clear();
}

#[test]
fn every_puzzle_can_be_solved_from_every_state_and_its_solution_works_in_the_game() {
    for prefab in &storage::data().unwrap().puzzles {
        let room = alone(prefab);
        let model = Model::of(&room, room.puzzle.as_ref().unwrap(), &content());
        let findings = model.search(&starts(&room, &model));
        assert_eq!(findings.dead, 0, "{}, of {} states", prefab.name, findings.states);

        let mut sim = RoomSim::new(Party::new(&content(), 0), room.clone(), 0, Ticks(0));
        let solution = findings.solution.unwrap();
        assert_model_moves_as_the_game(&room, &model, &solution, &prefab.name);
        solution.into_iter().for_each(|step| play(&mut sim, step));
        for &(bell, body) in &room.puzzle.as_ref().unwrap().bells {
            sim.obey(body, BodyOrder::Turn(Direction::of(bell - sim.bodies[body].tile)));
        }
        (0..4 * Ticks::BEAT.0).for_each(|_| sim.tick());
        assert!(sim.are_doors_open(), "{}", prefab.name);
    }
}

/// Most of the solution comes first, so that the wandering is among the works.
fn assert_model_moves_as_the_game(room: &Room, model: &Model, solution: &[Move], name: &str) {
    let (mut sim, mut state) =
        (RoomSim::new(Party::new(&content(), 0), room.clone(), 0, Ticks(0)), starts(room, model)[0]);
    let dice = &mut Dice::new(1, RngStream::Foes);
    let wandering = (0..400).map(|_| (Body::ALL[dice.below(3)], Direction::ALL[dice.below(4)]));
    for step in solution[..solution.len() * 2 / 3].iter().copied().chain(wandering) {
        play(&mut sim, step);
        if sim.are_doors_open() {
            break;
        }
        state = model.after(state, step);
        let seen = (sim.bodies.0.clone().map(|body| body.tile), sim.puzzle_state.is_chained);
        assert_eq!(seen, (state.places.map(|place| model.tile(place)), state.is_chained), "{name}");
    }
}

#[test]
fn a_puzzle_that_cannot_be_solved_or_can_trap_a_body_is_caught() {
    let search = |rows: &str| {
        let room = alone(
            &Prefab::parse_all(&format!("format 1\n\npuzzle test for relay grade 1\n{rows}")).unwrap()[0],
        );
        let model = Model::of(&room, room.puzzle.as_ref().unwrap(), &content());
        model.search(&starts(&room, &model))
    };
    assert!(search("===*\n=1=.\n===.").solution.is_none());
    // Each can step from the plate into the cell, which has no plate to get out by.
    let trap = search("######*\npP...#0\n######.");
    assert!(trap.solution.is_some() && trap.dead > 0);
}
