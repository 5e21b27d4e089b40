//! Sound worlds and puzzles pass, and spoilt ones are caught.

use std::sync::{Arc, LazyLock};

use crate::puzzle_model::{Move, PuzzleModel, PuzzlePosition};
use crate::{Unwinnable, check_puzzle, check_world};
use hecatia_sim::content::{Content, ContentError, ContentFiles};
use hecatia_sim::journey::load_route;
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{
    Body, Dice, Direction, Door, EightWayDirection, Ground, Lunacy, RngStream, RunVariant, SteeringOrder,
    Step, Ticks, Tile, Twist,
};
use hecatia_sim::world::{ExtraLinkKind, Link, Lock, PickupKind, Puzzle, PuzzleKind, Room, RoomRole, World};
use hecatia_worldgen::{GeneratorData, Prefab, WorldParams, WorldSize, generate};

static FILES: LazyLock<ContentFiles> = LazyLock::new(|| hecatia_assets::texts().collect());
static DATA: LazyLock<GeneratorData> = LazyLock::new(|| load(&FILES).unwrap());

fn load(files: &ContentFiles) -> Result<GeneratorData, ContentError> {
    GeneratorData::load(files, Arc::new(Content::load(files)?))
}

/// Returns the built-in files with the first `from` in `file` replaced by `to`.
fn edited(file: &str, from: &str, to: &str) -> ContentFiles {
    let text = FILES.text(file).unwrap();
    assert!(text.contains(from), "{file} has no `{from}`");
    let mut files = FILES.clone();
    files.0.insert(file.to_owned(), text.replacen(from, to, 1));
    files
}

fn content() -> Arc<Content> {
    DATA.content.clone()
}

fn world(params: WorldParams) -> World {
    generate(params, &DATA).unwrap()
}

fn check(world: &World) -> Result<(), String> {
    check_world(world, &DATA.content).map_err(|problem| problem.0)
}

/// The worlds that the tests spoil.
static WORLDS: LazyLock<Vec<World>> =
    LazyLock::new(|| (0..108).map(WorldParams::sample).map(world).collect());

fn solve(seeds: std::ops::Range<u64>) {
    for params in seeds.map(WorldParams::sample) {
        assert_eq!(check(&world(params)), Ok(()), "{params:?}");
    }
}

#[test]
fn no_world_strands_the_player() {
    solve(0..360);
}

#[test]
fn no_lunacy_or_twist_strands_the_player() {
    let levels = (1..=Lunacy::MOST.0).map(|level| (Lunacy(level), None));
    let twists = (0..DATA.content.twists().len() as u8).map(|twist| (Lunacy(0), Some(Twist(twist))));
    for (seed, (lunacy, twist)) in (0..104).zip(levels.chain(twists).cycle()) {
        let variant = RunVariant { lunacy, twist, ..RunVariant::default() };
        let params = WorldParams { variant, ..WorldParams::sample(seed) };
        assert_eq!(check(&world(params)), Ok(()), "{params:?}");
    }
}

#[test]
#[ignore = "takes minutes; docs/worlds.md has the command"]
fn no_world_of_ten_thousand_strands_the_player() {
    solve(0..10_000);
}

/// Asserts that every world that `spoil` can change then fails the check with `cause`.
fn assert_caught(cause: &str, spoil: impl Fn(&mut World) -> Option<()>) {
    let mut spoilt = 0;
    for mut world in WORLDS.iter().cloned() {
        let seed = world.seed;
        if spoil(&mut world).is_some() {
            let fault = check(&world).expect_err(&format!("seed {seed}"));
            assert!(fault.contains(cause), "seed {seed}: {fault}");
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
        let key_room = world.rooms.iter().position(|room| room.keys.contains(&link.lock.unwrap()))?;
        let behind = world.rooms[link.to].room.as_mut()?;
        behind.pickups.first_mut()?.gift = PickupKind::Key(link.lock?, Lock::Switch);
        world.rooms[key_room].keys.clear();
        world.rooms[link.to].keys.push(link.lock?);
        Some(())
    });
}

#[test]
fn a_drop_with_no_way_back_is_caught() {
    assert_caught("out of reach", |world| {
        let link = world.links.iter().position(|link| link.extra == Some(ExtraLinkKind::WayBack))?;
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
fn a_track_with_no_floor_behind_its_last_leg_is_caught() {
    assert_caught("a track needs empty floor", |world| {
        let mut rooms = world.rooms.iter_mut().filter_map(|it| it.room.as_mut());
        let room = rooms.find(|room| room.goal.track().next().is_some())?;
        let last_leg = room.goal.track().last()?.leg;
        let post = room.goal.track().find(|step| step.leg == last_leg)?.post();
        // Only a tile in the open can be spoilt without cutting off something else first.
        let is_in_the_open = (room.clearings(room.main_floor()) - room.reserved_tiles()).contains(post);
        is_in_the_open.then(|| room.set(post, Ground::Hole))
    });
}

#[test]
fn a_walled_in_stone_and_a_door_behind_lava_are_caught() {
    let fight = |world: &World| (world.rooms[1].role == RoomRole::Fight).then_some(1);
    let surround = |room: &mut Room, tile: Tile, ground| {
        let around = Direction::ALL.map(|way| tile.toward(way));
        for it in around.into_iter().filter(|&it| !room.ground(it).is_solid()).collect::<Vec<_>>() {
            room.set(it, ground);
        }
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

fn starts(room: &Room, model: &PuzzleModel) -> [PuzzlePosition; 2] {
    crate::puzzles::starts(room.puzzle.as_ref().unwrap(), model)
}

fn play(sim: &mut RoomSim, (body, way): Move) {
    for _ in 0..Ticks::BEAT.0 {
        sim.tick();
    }
    sim.obey(
        body,
        SteeringOrder::Step(Step { style: EightWayDirection::from(way).into(), at: sim.now, meant: sim.now }),
    );
    sim.events.clear();
    sim.party.events.clear();
}

#[test]
fn every_puzzle_can_be_solved_from_every_state_and_its_solution_works_in_the_game() {
    for prefab in &DATA.puzzles {
        let room = prefab.alone_in_a_room();
        let model = PuzzleModel::of(&room, room.puzzle.as_ref().unwrap(), &content());
        let findings = model.search(&starts(&room, &model));
        assert_eq!(findings.dead.len(), 0, "{}", prefab.name);

        let mut sim = RoomSim::new(Party::new(&content(), 0), room.clone(), 0, Ticks(0));
        let solution = findings.solution.unwrap();
        assert_model_moves_as_the_game(&room, &model, &solution, &prefab.name);
        for step in solution {
            play(&mut sim, step);
        }
        for &(bell, body) in &room.puzzle.as_ref().unwrap().bells {
            sim.obey(body, SteeringOrder::Turn(Direction::of(bell - sim.bodies[body].tile)));
        }
        for _ in 0..4 * Ticks::BEAT.0 {
            sim.tick();
        }
        assert!(sim.are_doors_open(), "{}", prefab.name);
    }
}

/// Most of the solution comes first, so that the wandering is among the works.
fn assert_model_moves_as_the_game(room: &Room, model: &PuzzleModel, solution: &[Move], name: &str) {
    let mut sim = RoomSim::new(Party::new(&content(), 0), room.clone(), 0, Ticks(0));
    let mut state = starts(room, model)[0];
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
    for (rows, cause) in [
        ("===*\n=1=.\n===.", "Hell, who crosses Lava, cannot reach her plate at column 2, row 2"),
        ("####*\n#0pP.\n####.", "nobody can reach the plate at column 2, row 2"),
        // Each can step from the plate into the cell, which has no plate to get out by.
        ("######*\npP...#0\n######.", "it can no longer be solved once"),
    ] {
        let prefab = &Prefab::parse_all(&format!("puzzle test for relay grade 1\n{rows}")).unwrap()[0];
        let Unwinnable(problem) = check_puzzle(&prefab.alone_in_a_room(), &content()).unwrap_err();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn a_puzzle_of_each_kind_and_the_authored_route_pass() {
    // Every puzzle is put through the same search above.
    for kind in PuzzleKind::ALL {
        let prefab = DATA.puzzles.iter().find(|it| it.puzzle.is_some_and(|it| it.0 == kind)).unwrap();
        assert_eq!(check_puzzle(&prefab.alone_in_a_room(), &content()), Ok(()), "{}", prefab.name);
    }
    assert_eq!(check(&load_route(&FILES, 0, &content()).unwrap()), Ok(()));
}

#[test]
fn a_mod_in_which_earth_crosses_lava_is_caught_in_its_puzzles_and_its_worlds() {
    let data = load(&edited("content/cast.ron", "crosses: Water", "crosses: Lava")).unwrap();
    let ground_puzzles =
        data.puzzles.iter().filter(|it| it.puzzle.is_some_and(|it| it.0 == PuzzleKind::Terrain));
    let in_a_puzzle =
        ground_puzzles.map(|it| check_puzzle(&it.alone_in_a_room(), &data.content)).find_map(Result::err);
    let campaign = generate(WorldParams::sample(35), &data).unwrap();
    for Unwinnable(problem) in [in_a_puzzle.unwrap(), check_world(&campaign, &data.content).unwrap_err()] {
        assert!(problem.contains("Earth, who crosses Lava, cannot reach"), "{problem}");
    }
}

#[test]
fn a_mod_whose_garden_has_no_door_is_caught() {
    let data = load(&edited("rooms/garden-1.room", "*..>", "*..#")).unwrap();
    let campaign = generate(WorldParams::sample(35), &data).unwrap();
    assert_eq!(
        check_world(&campaign, &data.content).unwrap_err().0,
        "room 1 (The Lily Lawn): there is no door to room 2 (The Moon Ponds); its room file needs a `>`"
    );
}

#[test]
fn a_route_whose_stone_is_walled_in_is_caught() {
    let mut route = load_route(&FILES, 0, &content()).unwrap();
    let room = route.rooms[1].room.as_mut().unwrap();
    for way in Direction::ALL {
        room.set(room.stones[0].toward(way), Ground::Wall);
    }
    assert!(check(&route).unwrap_err().contains("cannot reach the stone"));
}

#[test]
fn no_trio_takes_anything_out_of_reach() {
    for world in WORLDS.iter().step_by(5) {
        for aspect in hecatia_sim::units::Aspect::ALL {
            assert_eq!(crate::check_trio(world, aspect, &DATA.content), Ok(()), "seed {}", world.seed);
        }
    }
}

#[test]
fn a_world_of_hundreds_of_rooms_is_checked() {
    let mut world = world(WorldParams { size: WorldSize::Rooms(300), ..WorldParams::default() });
    assert_eq!(check(&world), Ok(()));
    let last = world.rooms.iter().rposition(|room| !room.keys.is_empty()).unwrap();
    world.rooms[last].keys.clear();
    assert!(last > 128 && check(&world).unwrap_err().contains("out of reach"));
}

#[test]
fn a_world_whose_parts_do_not_fit_together_is_an_error_and_no_panic() {
    fn puzzle(world: &mut World) -> &mut Puzzle {
        world.rooms.iter_mut().find_map(|room| room.room.as_mut()?.puzzle.as_mut()).unwrap()
    }
    let spoilers: [fn(&mut World); _] = [
        |world| world.rooms.clear(),
        |world| world.exit = 999,
        |world| world.links[0].to = 999,
        |world| world.rooms[1].links.push(999),
        |world| world.rooms[1].keys.push(999),
        |world| world.rooms[1].room.as_mut().unwrap().rows.clear(),
        |world| world.rooms[1].room.as_mut().unwrap().stones.push(Tile::new(i32::MAX, 0)),
        |world| puzzle(world).area.insert(Tile::new(31, 11)),
        |world| puzzle(world).gates.push((Tile::default(), 9)),
    ];
    for spoil in spoilers {
        let mut world = WORLDS[35].clone();
        spoil(&mut world);
        assert!(check(&world).is_err());
    }
}
