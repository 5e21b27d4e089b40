mod arenas;
mod cards;
mod economy;
mod encounters;
mod feats;
mod goals;
mod lunacy;
mod remarks;
mod route;
mod stuck;
mod trios;

use std::sync::{Arc, LazyLock};

use hecatia_client::Assets;

use hecatia_client::input::Scheme;
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_data::WorldSource;
use hecatia_sim::content::FoeKind;
use hecatia_sim::hallway::{HallwayEncounter, HallwayPatterns};
use hecatia_sim::journey::Place;

use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::room::{FoeState, RoomEvent};
use hecatia_sim::units::{DistanceField, TileSet};
use hecatia_sim::world::{RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

use super::chord::open_tiles;
use super::*;

static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| Assets::built_in().unwrap());

fn game(mode: GameMode, seed: u64) -> Game {
    Game::new(ASSETS.clone(), RunSetup::new(&ASSETS.data, mode, BeatGrid::USUAL, seed), Micros(0))
}

fn world(params: WorldParams) -> Arc<World> {
    ASSETS.data.world(WorldSource::Generated(params)).unwrap()
}

fn room_sim(game: &Game) -> &RoomSim {
    game.run.session.sim().unwrap()
}

fn room_sim_mut(game: &mut Game) -> &mut RoomSim {
    let ActivePlace::Room(active) = &mut game.run.session.place else { panic!("they are not in a room") };
    &mut active.sim
}

fn report(player: BotKind, scheme: Scheme, params: WorldParams) -> RunReport {
    let mut game = game(GameMode::World(world(params)), params.seed);
    Bot::take_up(&mut game, scheme);
    Bot::new(player, params.seed).play_out(&mut game, |_| ()).unwrap()
}

#[test]
fn the_expert_wins_an_expedition_in_each_scheme_and_the_idle_one_does_not() {
    for (seed, scheme) in (0..).zip([Scheme::Chord, Scheme::Latched, Scheme::DancePad]) {
        assert_eq!(
            report(BotKind::Expert, scheme, WorldParams { seed, ..WorldParams::default() }).ending,
            BotRunOutcome::Won,
            "{scheme:?}"
        );
    }
    assert_eq!(report(BotKind::Idle, Scheme::Chord, WorldParams::default()).ending, BotRunOutcome::Stuck);
}

#[test]
fn the_expert_finishes_the_campaign_through_every_scene_boon_and_phase() {
    let mut game =
        game(GameMode::World(world(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() })), 0);
    let mut scenes = std::collections::BTreeSet::new();
    let mut rallies = 0;
    let (mut boons_due, mut boons_earned) = (0, 0);
    let report = Bot::new(BotKind::Expert, 0).play_out(&mut game, |game| {
        scenes.extend(game.run.scenes_told.iter().cloned());
        let due = game.run.session.party().boons_due;
        boons_earned += (due - std::mem::replace(&mut boons_due, due)).max(0);
        rallies += game
            .run
            .session
            .sim()
            .iter()
            .flat_map(|it| &it.events)
            .filter(|it| matches!(it, RoomEvent::Rallied { .. }))
            .count();
    });
    assert_eq!(report.unwrap().ending, BotRunOutcome::Won);
    let untold: Vec<_> = ASSETS
        .data
        .story
        .scenes
        .iter()
        .map(|it| &*it.name)
        .filter(|it| !scenes.contains(*it) && !it.starts_with("feels-"))
        .collect();
    let boons: u8 = game.run.session.party().members.0.iter().flat_map(|her| her.boons).sum();
    assert!(untold == ["ending"] && rallies >= 13, "{untold:?} {rallies}");
    // Encounters sell more boons.
    assert!(boons_earned == 10 && boons_due == 0 && boons >= 10, "{boons_earned} {boons_due} {boons}");
}

#[test]
fn the_human_breaks_the_gardens_first_stone_within_a_minute() {
    for seed in 0..5 {
        let mut game = game(
            GameMode::World(world(WorldParams { size: WorldSize::Campaign, seed, ..WorldParams::default() })),
            seed,
        );
        let mut bot = Bot::new(BotKind::Human, seed);
        bot.play_until(Micros::from_millis(40_000), &mut game);
        let journey = game.run.session.journey.as_ref().unwrap();
        assert!(
            journey.room > 1 || game.run.session.sim().is_some_and(|sim| sim.stones_left() < 2),
            "{seed}"
        );
    }
}

#[test]
fn every_hallway_is_passed_unhurt_with_chords_alone() {
    let world = world(WorldParams::default());
    let link = world.links.iter().position(|link| link.hallway.is_some()).unwrap();
    for (grade, seed) in HallwayPatterns::GRADES.flat_map(|grade| (0..60).map(move |seed| (grade, seed))) {
        let mut world = hecatia_sim::world::World::clone(&world);
        let offer =
            [HallwayEncounter::Curio, HallwayEncounter::Ambush, HallwayEncounter::Meal][seed as usize % 3];
        world.links[link].hallway.as_mut().unwrap().course =
            ASSETS.data.generator.patterns.hallway(grade, offer, seed);
        let mut game =
            game(GameMode::Practice { world: world.into(), place: Place::Hallway(link), upgrades: 0 }, 0);
        Bot::new(BotKind::Expert, 0).play_out(&mut game, |_| ()).unwrap();
        let tally = game.run.session.march().unwrap().tally;
        assert!(
            tally.passes > 0 && tally.misses + tally.strays == 0,
            "grade {grade}, seed {seed}: {tally:?}"
        );
    }
}

/// The fewest chords that take all three off `zone`, if there are no more than `most`.
fn way_out(tiles: Trio<Tile>, zone: TileSet, open: &Trio<TileSet>, most: i32) -> Option<Vec<Chord>> {
    let escapes = Trio::from_fn(|body| DistanceField::to(open[body] - zone, open[body]));
    fn within(
        tiles: Trio<Tile>,
        chords: i32,
        escapes: &Trio<DistanceField>,
        open: &Trio<TileSet>,
    ) -> Option<Vec<Chord>> {
        match Body::ALL.into_iter().map(|body| escapes[body].at(tiles[body])).max() {
            Some(0) => Some(Vec::new()),
            steps if steps > Some(chords) => None,
            _ => Chord::every().map(|it| (it, it.moves(tiles, open))).filter(|it| it.1 != tiles).find_map(
                |(chord, next)| Some([vec![chord], within(next, chords - 1, escapes, open)?].concat()),
            ),
        }
    }
    (0..=most).find_map(|chords| within(tiles, chords, &escapes, open))
}

/// From anywhere on the floor. The chords that the search finds are then played by the keys.
#[test]
fn every_pattern_of_every_mini_boss_is_passed_unhurt_with_chords_alone() {
    let mut dice = Dice::new(1, RngStream::Bots);
    let mut passed = std::collections::BTreeSet::new();
    for seed in 0..3 {
        let world = world(WorldParams { size: WorldSize::Campaign, seed, ..WorldParams::default() });
        for (room, trial) in (0..world.rooms.len())
            .filter(|&it| world.rooms[it].role == RoomRole::Boss)
            .flat_map(|it| (0..12).map(move |trial| (it, trial)))
        {
            let mut game = game(
                GameMode::Practice { world: world.clone(), place: Place::Room(room), upgrades: 0 },
                trial,
            );
            let sim = room_sim_mut(&mut game);
            if sim.cards.is_some() {
                continue;
            }
            sim.foes.truncate(1);
            sim.hidden_foes.clear();
            // Each pattern must be over before the next is warned of.
            sim.party.difficulty = Default::default();
            sim.stones[0].hp = 0;
            sim.foes[0].phase = trial as usize % (sim.content.foe(sim.foes[0].kind).phases.len() + 1);
            for member in &mut sim.party.members.0 {
                member.stun = 999;
            }
            for _ in 0..4 {
                let (kind, shape) = pass_one_pattern(&mut game, &mut dice);
                passed.insert((kind.0, room_sim(&game).foes[0].phase, format!("{shape:?}")));
            }
        }
    }
    let content = &ASSETS.data.content;
    let bosses = content.cast.foes.iter().filter(|class| class.mini_boss && class.card.is_none());
    assert_eq!(
        passed.len(),
        bosses.flat_map(|class| (0..=class.phases.len()).map(|it| class.phase(it).1.len())).sum::<usize>()
    );
}

fn pass_one_pattern(game: &mut Game, dice: &mut Dice) -> (FoeKind, hecatia_sim::content::AttackShape) {
    let grid = game.run.session.grid;
    let mut presser = KeyPresser::new(HumanLimits::default(), dice.fork());
    let floor = open_tiles(room_sim(game)).0.into_iter().reduce(|all, hers| all & hers).unwrap();
    let mut places: Vec<_> = floor.iter().collect();
    dice.shuffle(&mut places);
    for body in Body::ALL {
        room_sim_mut(game).bodies[body].tile = places[body as usize];
    }
    let until = loop {
        game.advance(grid.time_of((room_sim(game).now.beat() + Beats::ONE).ticks()));
        if let FoeState::Warning { until } = room_sim(game).foes[0].state {
            break until;
        }
    };
    let sim = room_sim(game);
    let began = room_sim(game).now.beat();
    let boss = &sim.foes[0];
    let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
    let kind = boss.kind;
    let shape = boss.attack(&sim.content).shape;
    let zone = sim.marked_by(boss).map(|it| it.0).collect();
    assert!(until - began >= Beats(8) && (began.within_bar() == 0 || !sim.content.foe(kind).is_boss()));
    let chords =
        way_out(tiles, zone, &open_tiles(sim), 7).unwrap_or_else(|| panic!("{shape:?} from {tiles:?}"));
    for (beats, chord) in (1..).zip(chords) {
        presser.strike(chord, grid.time_of((began + Beats(beats)).ticks()), game);
    }
    presser.play_until(grid.time_of((until + Beats::ONE).ticks()), game);
    let events = &room_sim(game).events;
    assert!(events.iter().any(|it| matches!(it, RoomEvent::Erupted { .. })));
    assert!(!events.iter().any(|it| matches!(it, RoomEvent::Threatened { .. })), "{shape:?} from {tiles:?}");
    game.clear_events();
    (kind, shape)
}
