//! Plays the real game up to a scene.

use hecatia_assets::MENAGERIE_ROOM;
use hecatia_engine::input::{Button, EventKind, Key};

use super::Options;
use super::scenes::{Scene, Spot};
use crate::refuse;
use hecatia_bot::{Bot, Player};
use hecatia_client::Error;
use hecatia_client::demo::Demo;
use hecatia_client::record::Keys;
use hecatia_client::saves::Origin;
use hecatia_client::screens::{Game, GameMode, Setup, Talk};
use hecatia_client::{storage, views};
use hecatia_sim::content::ItemAction;
use hecatia_sim::hallway::{Course, CourseKind};
use hecatia_sim::journey::Place;
use hecatia_sim::party::Party;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Beats, Body, Micros, Ticks};
use hecatia_sim::world::{RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

/// The moment of the scripted game that `room` shows.
const IN_THE_THICK_OF_IT: Micros = Micros::from_millis(15_200);
/// No script runs longer, whatever the seed makes of it.
const PATIENCE: Micros = Micros::from_millis(600_000);

pub fn stage(scene: Scene, options: &Options) -> Result<Demo, Error> {
    let has_world = options.world.asked().is_some() || options.id.is_some();
    let mut demo = match (scene.spot(has_world), options.beat) {
        _ if options.id.is_some() && scene != Scene::Room => refuse("--id is for the scene `room`"),
        (Some((spot, usual)), beat) => walk_to(scene, spot, beat.unwrap_or(usual), options)?,
        (None, None) if scene == Scene::Results => after_a_run(options.world.params())?,
        (None, None) => play_to(scene, options.world.params().seed)?,
        (None, Some(_)) => refuse("--beat is for a place in a world, such as `hallway`"),
    };
    if let Scene::Conditions
    | Scene::HudHunger
    | Scene::HudStress
    | Scene::HudStats
    | Scene::Pack
    | Scene::Sheet = scene
    {
        wear_down(demo.game.session.place.party_mut());
    }
    scene.way_in().iter().try_for_each(|&key| demo.tap(key))?;
    match scene {
        Scene::Bomb1 | Scene::Bomb2 | Scene::Bomb3 | Scene::Conditions => demo.play_for(Beats::ONE)?,
        Scene::Story => {
            let opening = storage::story()?.scene("garden-2");
            opening.into_iter().for_each(|scene| demo.game.open(Talk::dialog(scene, &demo.game)));
            (0..3).try_for_each(|_| demo.tap(Key::Enter))?;
            demo.play_for(Beats::ONE)?;
        }
        Scene::Blast => {
            demo.play_while(|game| game.session.sim().is_some_and(|sim| sim.fuse.is_some()))?;
            let until = demo.game.session.tick + Ticks::HALF_BEAT;
            demo.play_while(|game| game.session.tick < until)?;
        }
        _ => {}
    }
    Ok(demo)
}

/// With `--camera` they march until it is there, if they can.
fn walk_to(scene: Scene, spot: Spot, beat: f32, options: &Options) -> Result<Demo, Error> {
    let is_generated = options.world.asked().is_some()
        || options.id.is_some()
        || matches!(scene, Scene::Puzzle | Scene::Map | Scene::Boss);
    let is_campaign = matches!(spot, Spot::Lair(_) | Spot::Room(RoomRole::Garden));
    let params = WorldParams {
        size: if is_campaign { WorldSize::Campaign } else { options.world.params().size },
        ..options.world.params()
    };
    let world = if (is_generated || is_campaign) && !matches!(spot, Spot::Stop(_)) {
        storage::world(params)?
    } else {
        storage::route(params.seed)?
    };
    let place = match options.id {
        Some(id) if id >= world.rooms.len() => {
            refuse(format_args!("this world's rooms are 0 to {}", world.rooms.len() - 1))
        }
        Some(id) => Place::Room(id),
        None => find(&world, spot)
            .unwrap_or_else(|| refuse("this world has no such place; try more --rooms, or another --seed")),
    };
    let (game, keys) = Demo::arriving(&world, place)?;
    let left_on = |beat| {
        (game.session.grid.time_of(Beats(beat).ticks()), EventKind::Pressed(Button::Key(Key::ArrowLeft)))
    };
    let keys = match scene {
        Scene::WayBack => Keys::from(vec![left_on(5)]),
        Scene::Weary => Keys::default(),
        _ => keys,
    };
    let is_hallway = game.session.march().is_some_and(|march| march.course.setting == CourseKind::Hallway);
    let beat = options.camera.filter(|_| is_hallway).map_or(beat, views::step_seen_from);
    let until = Micros((f64::from(beat) * game.session.grid.time_of(Ticks::BEAT).0 as f64) as i64);
    let mut demo = Demo::new(game, keys)?;
    match scene {
        Scene::Curio => {
            demo.play_while(|game| game.session.march().is_some_and(|march| march.step < Course::FIND_STEP))?;
            demo.tap(Key::ArrowLeft)?;
        }
        _ if matches!(spot, Spot::Lair(_)) => demo.bot = Some(Box::new(Bot::new(Player::Expert, 0))),
        Scene::Boon => demo.game.session.place.party_mut().boons_due = 1,
        Scene::Weary => wear_down(demo.game.session.place.party_mut()),
        Scene::Scouted => demo.game.session.place.party_mut().perform(&[ItemAction::Scout], Body::Moon),
        _ => {}
    }
    demo.play_while(|game| game.session.now < until)?;
    Ok(demo)
}

fn find(world: &World, spot: Spot) -> Option<Place> {
    let is_it = |&(stop, place): &(usize, Place)| match (spot, place) {
        (Spot::Stop(wanted), _) => stop == wanted,
        (Spot::Lair(name), Place::Room(room)) => storage::content().is_ok_and(|content| {
            world.rooms[room].monsters.iter().any(|it| content.foe(it.planted.kind).name == name)
        }),
        (Spot::Room(role), Place::Room(room)) => world.rooms[room].role == role,
        (Spot::Hallway(suits), Place::Hallway(link)) => {
            world.links[link].hallway.as_ref().is_some_and(|it| !it.course.teaches && suits(&it.course))
        }
        _ => false,
    };
    Place::along(world).enumerate().find(is_it).map(|(_, place)| place)
}

fn play_to(scene: Scene, seed: u64) -> Result<Demo, Error> {
    let (setup, script) = Demo::temple(seed)?;
    let mut demo = match scene {
        Scene::Busy => return Demo::busy_room(),
        Scene::Title | Scene::MusicRoom | Scene::Credits | Scene::Expedition => {
            return Demo::new(Game::at_title(setup, Micros(0)), Keys::default());
        }
        Scene::Foes => {
            let setup = Demo::setup(storage::builtin_room(MENAGERIE_ROOM)?, seed)?;
            Demo::new(Game::in_room(setup, Micros(0)), Keys::default())?
        }
        Scene::Start | Scene::Lost => Demo::new(Game::in_room(setup, Micros(0)), Keys::default())?,
        _ => Demo::new(Game::in_room(setup, Micros(0)), script)?,
    };
    match scene {
        Scene::Start => {}
        // Long enough for the mimic to show herself.
        Scene::Foes => demo.play_while(|game| game.session.tick < Beats(2).ticks() - Ticks::QUARTER_BEAT)?,
        Scene::Won | Scene::Lost => {
            demo.play_while(|game| !game.is_over() && game.session.now < PATIENCE)?;
            demo.play_for(Beats::ONE)?;
        }
        _ => demo.play_while(|game| game.session.now < IN_THE_THICK_OF_IT)?,
    }
    Ok(demo)
}

/// Makes them a party that has come a long way, so that the pages have something to show.
fn wear_down(party: &mut Party) {
    let grant = |name: &str| ItemAction::Grant(name.to_owned());
    (0..23).for_each(|_| party.cross_segment());
    party.perform(&[ItemAction::Hurt(30), ItemAction::Stress(35), grant("fizzing")], Body::Hell);
    party.perform(&[ItemAction::Feed(100), ItemAction::Stress(100), ItemAction::Stress(100)], Body::Earth);
    party.perform(&[ItemAction::Feed(50), ItemAction::Hurt(99), ItemAction::Stress(20)], Body::Moon);
    party.on(Body::Moon).wound(1);
    for _ in 0..9 {
        party.perform(&[ItemAction::AnyProvision, ItemAction::AnyLoot, ItemAction::AnyTrinket], Body::Hell);
    }
    for body in [Body::Hell, Body::Hell, Body::Earth, Body::Moon] {
        let trinket = party.pack.items().find(|&item| party.content.item(item).is_trinket());
        trinket.into_iter().for_each(|trinket| _ = party.give(trinket, body));
    }
    party.events.clear();
}

/// At the results of the expert's run.
fn after_a_run(params: WorldParams) -> Result<Demo, Error> {
    let setup = Setup::new(GameMode::World(storage::world(params)?), BeatGrid::USUAL, params.seed)?;
    let mut game = Game::in_room(Setup { origin: Some(Origin::Wish(params)), ..setup }, Micros(0));
    Bot::new(Player::Expert, params.seed).play_out(&mut game, |_| ())?;
    let mut demo = Demo::new(game, Keys::default())?;
    demo.play_for(Beats(2)).map(|()| demo)
}
