//! Plays the real game up to a scene.

use std::path::Path;
use std::sync::Arc;

use hecatia_bot::{Bot, BotKind};
use hecatia_client::demo::Demo;
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::screens::Menu;
use hecatia_client::screens::charm_pick::{CharmPickScreen, emptiest_body};
use hecatia_client::screens::encounter::meeting;
use hecatia_client::screens::home::nursery::NurseryScreen;
use hecatia_client::screens::play::map::MapScreen;
use hecatia_client::screens::play::pause::rules::RunRulesMenu;
use hecatia_client::screens::story::StoryScreen;
use hecatia_client::{Assets, Error, Game, KeyScript, views};
use hecatia_data::WorldSource;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_sim::content::Stat;
use hecatia_sim::content::{Choice, Content, ItemAction, Payer};
use hecatia_sim::hallway::{Course, CourseKind};
use hecatia_sim::journey::Place;
use hecatia_sim::party::{CharmSlot, Party};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::SessionPhase;
use hecatia_sim::units::{Beats, Body, Lunacy, Micros, Ticks};
use hecatia_sim::world::{RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

use super::scenes::{Scene, Spot};
use super::{Options, cards, fights};
use crate::refuse;

/// The moment of the scripted game that `room` shows.
const IN_THE_THICK_OF_IT: Micros = Micros::from_millis(14_650);
/// No script runs longer, whatever the seed makes of it.
pub const PATIENCE: Micros = Micros::from_millis(600_000);

pub fn stage(assets: &Arc<Assets>, scene: Scene, options: &Options) -> Result<Demo, Error> {
    if let Scene::Parade | Scene::ParadeVersus | Scene::ParadeResults | Scene::Browser | Scene::ChartChooser =
        scene
    {
        return super::parade::stage(assets, scene, options);
    }
    if let Some(path) = &options.room {
        return in_a_room_file(assets, scene, path, options);
    }
    if options.song.is_some() {
        refuse("--song is for a parade or the browser");
    }
    if let Some(demo) = super::home::stage(assets, scene, options)? {
        return Ok(demo);
    }
    let has_world = options.world.asked().is_some() || options.id.is_some();
    if options.id.is_some() && !matches!(scene, Scene::Room | Scene::Lunacy) {
        refuse("--id is for the scene `room`, or `lunacy`");
    }
    if let Some(demo) = super::story::stage(assets, scene, options) {
        return demo;
    }
    if let Scene::Daily
    | Scene::CodeEntry
    | Scene::History
    | Scene::BestScores
    | Scene::Ghost
    | Scene::GhostHallway
    | Scene::RaceResult = scene
    {
        return super::races::stage(assets, scene, options.world.params());
    }
    if let Some(demo) = super::collections::stage(assets, scene, options.world.params()) {
        return demo;
    }
    if let Some(moment) = scene.moment() {
        return fights::play_to(assets, moment, options);
    }
    let mut demo = match (scene.spot(has_world), options.beat) {
        (Some((spot, usual)), beat) => walk_to(assets, scene, spot, beat.unwrap_or(usual), options)?,
        (None, None) if matches!(scene, Scene::Results | Scene::Defeat) => {
            after_a_run(assets, scene, options.world.params())?
        }
        (None, None) => play_to(assets, scene, options.world.params().seed)?,
        (None, Some(_)) => refuse("--beat is for a place in a world, such as `hallway`"),
    };
    if let Scene::Conditions
    | Scene::HudHunger
    | Scene::HudStress
    | Scene::HudStats
    | Scene::Pack
    | Scene::Sheet = scene
    {
        wear_down(demo.game.run.session.place.party_mut());
    }
    if let Scene::CharmPick | Scene::CharmSwap = scene {
        deal_charms(
            demo.game.run.session.place.party_mut(),
            options.world.params().seed,
            scene == Scene::CharmSwap,
        );
    }
    if !scene.way_in().is_empty() {
        demo.stop_keys();
    }
    for &key in scene.way_in() {
        demo.tap(key)?;
    }
    match scene {
        Scene::Bomb1 | Scene::Bomb2 | Scene::Bomb3 | Scene::Conditions => demo.play_for(Beats::ONE)?,
        Scene::GardenAccent => demo.play_for(Beats(8))?,
        Scene::CharmPick => {
            demo.game.run.session.place.party_mut().charms.due = 1;
            demo.game.open(CharmPickScreen::new(&demo.game.run));
            demo.play_for(Beats(3))?;
        }
        Scene::EncounterBody | Scene::EncounterReply => {
            let is_for_one = scene == Scene::EncounterBody;
            let choices = meeting(&demo.game.run).map_or(&[][..], |it| it.choices);
            let party = demo.game.run.session.place.party();
            let is_it =
                |it: &Choice| (it.who != Payer::All) == is_for_one && party.can_choose(it, Body::Hell);
            let row = choices.iter().position(is_it).unwrap_or(0);
            for key in std::iter::repeat_n(Key::ArrowDown, row).chain([Key::Enter]) {
                demo.tap(key)?;
            }
        }
        Scene::Story => {
            if let Some(story) = StoryScreen::named("garden-2", &demo.game.state()) {
                demo.game.open(story);
            }
            for _ in 0..3 {
                demo.tap(Key::Enter)?;
            }
            demo.play_for(Beats::ONE)?;
        }
        Scene::LunacyRules => {
            demo.stop_keys();
            demo.game.open(Menu::new(RunRulesMenu));
            demo.play_for(Beats::ONE)?;
        }
        Scene::Cleared | Scene::Dash => after_a_fight(&mut demo, scene)?,
        Scene::Retrace => {
            // The way here was skipped, and with it the branches that have the keys.
            if let Some(journey) = &mut demo.game.run.session.journey {
                journey.exploration.keys.fill(true);
            }
            if let Some(map) = demo.game.screens.find_mut::<MapScreen>() {
                map.cursor = 1;
            }
            demo.play_for(Beats::ONE)?;
        }
        Scene::Afflicted => {
            demo.game.run.session.place.party_mut().perform(&[ItemAction::Stress(100)], Body::Hell);
            demo.play_for(Beats::ONE)?;
        }
        Scene::Blast => {
            demo.play_while(|game| game.run.session.sim().is_some_and(|sim| sim.fuse.is_some()))?;
            let until = demo.game.run.session.tick + Ticks::HALF_BEAT;
            demo.play_while(|game| game.run.session.tick < until)?;
        }
        _ => {}
    }
    Ok(demo)
}

fn in_a_room_file(assets: &Arc<Assets>, scene: Scene, path: &Path, options: &Options) -> Result<Demo, Error> {
    if scene != Scene::Room {
        refuse("--room is for the scene `room`");
    }
    let mode = GameMode::Room(assets.data.read_room(path)?.into());
    let setup = RunSetup::new(&assets.data, mode, BeatGrid::USUAL, options.world.params().seed);
    let mut demo = Demo::new(Game::new(assets.clone(), setup, Micros(0)), KeyScript::default())?;
    let until = Ticks((options.beat.unwrap_or(1.0) * Ticks::BEAT.0 as f32) as i64);
    demo.play_while(|game| game.run.session.now < game.run.session.grid.time_of(until))?;
    Ok(demo)
}

/// Plays up to `beat` in a place. With `--camera` the bodies march until the camera is there, if they can.
fn walk_to(
    assets: &Arc<Assets>,
    scene: Scene,
    spot: Spot,
    beat: f32,
    options: &Options,
) -> Result<Demo, Error> {
    let is_lunatic = matches!(scene, Scene::Lunacy | Scene::LunacyStart | Scene::LunacyRules);
    let is_generated = options.world.asked().is_some()
        || is_lunatic
        || options.id.is_some()
        || scene == Scene::HallwayFoe
        || matches!(
            scene,
            Scene::Puzzle | Scene::Map | Scene::Boss | Scene::Cleared | Scene::Dash | Scene::Retrace
        );
    let is_campaign =
        matches!(spot, Spot::Goal(_) | Spot::HallwayOf(_) | Spot::Lair(_) | Spot::Room(RoomRole::Garden));
    // A short expedition may have no rest, and no hallway indoors.
    let is_campaign =
        is_campaign || !is_generated && (matches!(spot, Spot::Encounter(_)) || scene == Scene::Indoors);
    let mut params = WorldParams {
        size: if is_campaign { WorldSize::Campaign } else { options.world.params().size },
        ..options.world.params()
    };
    if is_lunatic && assets.data.content.run_rules(params.variant).next().is_none() {
        params.variant.lunacy = Lunacy::MOST;
    }
    let world = if (is_generated || is_campaign) && !matches!(spot, Spot::Stop(_)) {
        assets.data.world(WorldSource::Generated(params))?
    } else {
        assets.data.world(WorldSource::Route(params.seed))?
    };
    let place = match options.id {
        Some(id) if id >= world.rooms.len() => {
            refuse(format_args!("this world's rooms are 0 to {}", world.rooms.len() - 1))
        }
        Some(id) => Place::Room(id),
        None => find(&world, spot, &assets.data.content)
            .unwrap_or_else(|| refuse("this world has no such place; try more --rooms, or another --seed")),
    };
    let (game, keys) = Demo::arriving(assets, &world, place);
    let left_on = |beat| {
        (game.run.session.grid.time_of(Beats(beat).ticks()), EventKind::Pressed(Button::Key(Key::ArrowLeft)))
    };
    let keys = match scene {
        Scene::WayBack => KeyScript::from(vec![left_on(5)]),
        Scene::Weary => KeyScript::default(),
        _ => keys,
    };
    let is_hallway =
        game.run.session.march().is_some_and(|march| march.course.setting == CourseKind::Hallway);
    let beat = options.camera.filter(|_| is_hallway).map_or(beat, views::step_seen_from);
    let until = Micros((f64::from(beat) * game.run.session.grid.time_of(Ticks::BEAT).0 as f64) as i64);
    let mut demo = Demo::new(game, keys)?;
    match scene {
        Scene::Curio => {
            demo.play_while(|game| {
                game.run.session.march().is_some_and(|march| march.step < Course::CURIO_STEP)
            })?;
            demo.tap(Key::ArrowLeft)?;
        }
        _ if matches!(spot, Spot::Lair(_)) => demo.bot = Some(Box::new(Bot::new(BotKind::Expert, 0))),
        _ if matches!(spot, Spot::Goal(_)) => demo.bot = Some(Box::new(Bot::new(BotKind::Expert, 0))),
        Scene::Lunacy => demo.bot = Some(Box::new(Bot::new(BotKind::Expert, 0))),
        Scene::Boon => demo.game.run.session.place.party_mut().boons_due = 1,
        Scene::Weary => wear_down(demo.game.run.session.place.party_mut()),
        Scene::Scouted => demo.game.run.session.place.party_mut().perform(&[ItemAction::Scout], Body::Moon),
        _ => {}
    }
    match scene.card() {
        Some((_, moment, _)) => cards::play_to(&mut demo, moment, beat)?,
        None => demo.play_while(|game| game.run.session.now < until)?,
    }
    if matches!(spot, Spot::Goal(_)) || is_lunatic {
        // The bot may have stopped to eat or to bomb.
        demo.play_while(|game| {
            game.run.session.phase != SessionPhase::Running && game.run.session.now < PATIENCE
        })?;
    }
    Ok(demo)
}

pub fn find(world: &World, spot: Spot, content: &Content) -> Option<Place> {
    let is_it = |&(stop, place): &(usize, Place)| match (spot, place) {
        (Spot::Stop(wanted), _) => stop == wanted,
        (Spot::Lair(name), Place::Room(room)) => {
            world.rooms[room].monsters.iter().any(|it| content.foe(it.planted.kind).name == name)
        }
        (Spot::Encounter(suits), Place::Room(room)) => {
            let placed =
                world.rooms[room].room.iter().filter(|it| it.puzzle.is_none()).find_map(|it| it.encounter);
            placed.is_some_and(|it| !it.is_return && content.encounter(it.id).choices.iter().any(suits))
        }
        (Spot::Goal(goal), Place::Room(room)) => {
            let room = &world.rooms[room];
            room.role == RoomRole::Fight && room.room.as_ref().is_some_and(|it| it.goal.kind == goal)
        }
        (Spot::Room(role), Place::Room(room)) => world.rooms[room].role == role,
        (Spot::HallwayOf(name), Place::Hallway(link)) => {
            world.links[link].hallway.as_ref().is_some_and(|it| it.course.foe.as_deref() == Some(name))
        }
        (Spot::Hallway(suits), Place::Hallway(link)) => {
            world.links[link].hallway.as_ref().is_some_and(|it| !it.course.teaches && suits(&it.course))
        }
        _ => false,
    };
    Place::along(world).enumerate().find(is_it).map(|(_, place)| place)
}

fn play_to(assets: &Arc<Assets>, scene: Scene, seed: u64) -> Result<Demo, Error> {
    let (game, script) = Demo::temple(assets, seed)?;
    let mut demo = match scene {
        Scene::Busy => return Demo::busy_room(assets),
        Scene::Title | Scene::MusicRoom | Scene::Credits | Scene::Expedition | Scene::Trios => {
            return Demo::new(Demo::title(assets, seed)?, KeyScript::default());
        }
        Scene::Nursery => {
            let mut game = Demo::title(assets, seed)?;
            game.profile.career.fairies = 32;
            for run in 1..=6 {
                game.profile.career.give_present(run, &assets.data.content);
            }
            game.open(NurseryScreen::new(&game.state()));
            return Demo::new(game, KeyScript::default());
        }
        Scene::Foes => Demo::new(Demo::in_room(assets, "menagerie", seed)?, KeyScript::default())?,
        Scene::Start | Scene::Lost => Demo::new(game, KeyScript::default())?,
        _ => Demo::new(game, script)?,
    };
    match scene {
        Scene::Start => {}
        // Long enough for the mimic to show herself.
        Scene::Foes => {
            demo.play_while(|game| game.run.session.tick < Beats(2).ticks() - Ticks::QUARTER_BEAT)?
        }
        Scene::Won | Scene::Lost => {
            demo.play_while(|game| !game.run.is_over() && game.run.session.now < PATIENCE)?;
            demo.play_for(Beats::ONE)?;
        }
        _ => demo.play_while(|game| game.run.session.now < IN_THE_THICK_OF_IT)?,
    }
    Ok(demo)
}

/// Has them take the first offer of several picks, and of enough to leave spares if it `is_far_along`.
fn deal_charms(party: &mut Party, seed: u64, is_far_along: bool) {
    party.charms.due = if is_far_along { 20 } else { 6 };
    while party.charms.due > 0 {
        let body = emptiest_body(party);
        let slot = party[body].charms.iter().position(Option::is_none).unwrap_or(0);
        if party.take_charm(seed, 0, CharmSlot::Worn(body, slot)).is_err() {
            break;
        }
    }
    party.events.clear();
}

/// Makes them a party that has come a long way, so that the pages have something to show.
fn wear_down(party: &mut Party) {
    let grant = |name: &str| ItemAction::Grant(name.to_owned());
    for _ in 0..23 {
        party.cross_segment();
    }
    party.perform(&[ItemAction::Hurt(30), ItemAction::Stress(35), grant("fizzing")], Body::Hell);
    party.perform(&[ItemAction::Feed(100), ItemAction::Stress(100), ItemAction::Stress(100)], Body::Earth);
    party.perform(&[ItemAction::Feed(50), ItemAction::Hurt(99), ItemAction::Stress(20)], Body::Moon);
    party.on(Body::Moon).wound(1);
    for _ in 0..9 {
        party.perform(&[ItemAction::AnyProvision, ItemAction::AnyLoot, ItemAction::AnyTrinket], Body::Hell);
    }
    for body in [Body::Hell, Body::Hell, Body::Earth, Body::Moon] {
        let trinket = party.pack.items().find(|&item| party.content.item(item).is_trinket());
        if let Some(trinket) = trinket {
            _ = party.give(trinket, body);
        }
    }
    party.events.clear();
}

/// Has the expert win the room, and stops once another door could be picked, or as the dash begins.
fn after_a_fight(demo: &mut Demo, scene: Scene) -> Result<(), Error> {
    demo.bot = Some(Box::new(Bot::new(BotKind::Expert, 0)));
    demo.play_while(|game| {
        game.run.session.sim().is_some_and(|sim| sim.outcome.is_none()) && game.run.session.now < PATIENCE
    })?;
    demo.bot = None;
    demo.game.run.session.place.party_mut().charms.due = 0;
    demo.play_for(Beats(3))?;
    if scene == Scene::Dash {
        demo.tap(Key::Space)?;
    }
    Ok(())
}

/// Returns a game at the start of a world, for a bot to play.
pub fn new_game(assets: &Arc<Assets>, params: WorldParams) -> Result<Game, Error> {
    let mode = GameMode::World(assets.data.world(WorldSource::Generated(params))?);
    let setup = RunSetup::new(&assets.data, mode, BeatGrid::USUAL, params.seed);
    Ok(Game::new(assets.clone(), setup, Micros(0)))
}

/// Has the expert play a run, and stops at its results. For a defeat, nobody plays after the first camp.
fn after_a_run(assets: &Arc<Assets>, scene: Scene, params: WorldParams) -> Result<Demo, Error> {
    let mut game = new_game(assets, params)?;
    game.record_run(WorldSource::Generated(params));
    let mut bot = Bot::new(BotKind::Expert, params.seed);
    if scene == Scene::Defeat {
        // Past a camp they are so frail that any hit fells them, and the bot that errs takes over.
        let is_past_a_camp =
            |game: &Game| game.run.session.journey.as_ref().is_some_and(|it| it.camp != it.world.start);
        let mut careless = Bot::new(BotKind::Human, params.seed);
        while game.run.session.outcome().is_none() && game.run.session.now < PATIENCE + PATIENCE {
            let next = game.run.session.now + game.run.session.grid.time_of(Ticks::BEAT);
            if is_past_a_camp(&game) && game.run.session.sim().is_some_and(|sim| sim.is_fighting()) {
                for her in &mut game.run.session.place.party_mut().members.0 {
                    her.wounds = her.wounds.max(her.max_hp() - 1);
                    her.own[Stat::DeathBlow as usize] = 0;
                    her.own[Stat::DmgRanged as usize] = -90;
                }
                careless.play_until(next, &mut game);
            } else {
                bot.play_until(next, &mut game);
            }
            game.clear_events();
        }
        if !matches!(game.run.session.outcome(), Some((Outcome::Lost, _))) {
            refuse("nothing felled them in that world; try another seed");
        }
    } else {
        bot.play_out(&mut game, |_| ())?;
    }
    let mut demo = Demo::new(game, KeyScript::default())?;
    demo.play_for(Beats(2)).map(|()| demo)
}
