//! The real game played by a script, with no window or sound: for pictures and benchmarks.

mod builds;

use std::sync::Arc;

use hecatia_assets::TEMPLE_KEYS;
use hecatia_data::WorldSource;
use hecatia_engine::draw::{Atlas, Batch, Canvas};
use hecatia_engine::gpu::{FrameStats, Renderer};
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Groove;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{ActivePlace, Session};
use hecatia_sim::units::{Beats, Body, Micros, Ticks};
use hecatia_sim::world::{RoomId, RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

use crate::run::{GameMode, RunSetup};
use crate::{Assets, Error, Game, KeyScript, LayersToDraw, Presenter, views};

pub use builds::Build;
use builds::Drummer;

const FRAME: Micros = Micros(16_667);
/// A whole number of the rhythms of the card that is shown.
const CARD_LOOP: Beats = Beats(64);

/// A game that plays itself, a sixtieth of a second at a time.
pub struct Demo {
    pub game: Game,
    keys: KeyScript,
    pub presenter: Presenter,
    /// A bot, if there is one, plays in place of the keys.
    pub bot: Option<Box<dyn Autopilot>>,
}

/// Plays a game in a person's place.
pub trait Autopilot: Send {
    /// Presses what is due, and brings `game` to `now`.
    fn play_until(&mut self, now: Micros, game: &mut Game);
}

impl Demo {
    /// Plays a room of many stones until it has filled with fairies.
    pub fn busy_room(assets: &Arc<Assets>) -> Result<Self, Error> {
        let mut demo = Self::new(Self::in_room(assets, "swarm", 0)?, KeyScript::default())?;
        demo.play_for(Beats(28))?;
        Ok(demo)
    }

    /// Makes a demo that drums in an arena, with `build` if there is one. They come in with the groove at its top.
    pub fn drumming(assets: &Arc<Assets>, build: Option<Build>, seed: u64) -> Result<Self, Error> {
        let mut game = Self::in_room(assets, "arena", seed)?;
        let party = game.run.session.place.party_mut();
        party.groove.count =
            party.content.rules.rhythm.map_or(0, |rules| rules.thresholds()[Groove::TOP_LEVEL]);
        party.groove.chain = party.groove.count;
        if let Some(build) = build {
            build.give(party);
        }
        Ok(Self { bot: Some(Box::new(Drummer::default())), ..Self::new(game, KeyScript::default())? })
    }

    /// Plays the busiest build until its shots have filled the room.
    pub fn full_build(assets: &Arc<Assets>) -> Result<Self, Error> {
        let mut demo = Self::drumming(assets, Some(Build::BEDLAM), 0)?;
        while demo.game.run.session.tick < Beats(16).ticks() {
            demo.advance()?;
        }
        Ok(demo)
    }

    /// Plays the last card of the campaign until its bullets have filled the arena.
    pub fn spell_card(assets: &Arc<Assets>) -> Result<Self, Error> {
        let params = WorldParams { size: WorldSize::Campaign, ..WorldParams::default() };
        let world = assets.data.world(WorldSource::Generated(params))?;
        let arena = world.rooms.iter().rposition(|room| room.role == RoomRole::Boss).unwrap_or_default();
        let mut game = Self::game_in(assets, &world, |journey| journey.jump_to(Place::Room(arena)));
        if let ActivePlace::Room(active) = &mut game.run.session.place {
            let sim = &mut active.sim;
            for foe in &mut sim.foes {
                foe.phase = sim.content.foe(foe.kind).phases.len();
            }
        }
        let mut demo = Self::new(game, KeyScript::default())?;
        while demo.game.run.session.tick < Beats(24).ticks() {
            demo.advance()?;
        }
        Ok(demo)
    }

    /// Generates an expedition of any size, and returns how many links it has.
    pub fn generate_world(assets: &Assets, seed: u64, rooms: usize) -> Result<usize, Error> {
        let params = WorldParams { seed, size: WorldSize::Rooms(rooms), ..WorldParams::default() };
        Ok(assets.data.world(WorldSource::Generated(params))?.links.len())
    }

    /// Returns the atlas that the batches draw from.
    pub fn atlas(&self) -> &Atlas {
        &self.presenter.atlas
    }

    /// Returns the canvas that the game draws on.
    pub fn canvas() -> Canvas {
        views::canvas()
    }

    /// Plays a frame. Stones mend, and bodies that have all fallen get up and fight on, so that it never ends.
    pub fn advance(&mut self) -> Result<(), Error> {
        if let ActivePlace::Room(active) = &mut self.game.run.session.place {
            let sim = &mut active.sim;
            if sim.outcome.take().is_some() {
                sim.party.wake();
            }
            for stone in &mut sim.stones {
                stone.hp = sim.content.cast.stone.hp;
            }
            // A card never runs out of time, and nobody falls to it.
            if let Some(fight) = &mut sim.cards {
                if sim.now > fight.opens + CARD_LOOP.ticks() + CARD_LOOP.ticks() {
                    fight.opens = fight.opens + CARD_LOOP.ticks();
                }
                for her in &mut sim.party.members.0 {
                    her.wounds = 0;
                }
                for foe in &mut sim.foes {
                    foe.character.wounds = 0;
                }
            }
        }
        self.play_frame()
    }

    /// Returns the batches of the last frame, for a benchmark to measure.
    pub fn batches(&self) -> [&Batch; 4] {
        self.presenter.batches()
    }

    pub fn new(game: Game, keys: KeyScript) -> Result<Self, Error> {
        let mut presenter = Presenter::new(&game)?;
        presenter.update(&game)?;
        Ok(Self { game, keys, presenter, bot: None })
    }

    /// Makes a game in the built-in room that has this name.
    pub fn in_room(assets: &Arc<Assets>, name: &str, seed: u64) -> Result<Game, Error> {
        let mode = GameMode::Room(assets.data.room(name)?.into());
        Ok(Game::new(assets.clone(), RunSetup::new(&assets.data, mode, BeatGrid::USUAL, seed), Micros(0)))
    }

    /// Makes a game in the first room, and returns keys that clear it with seed 0.
    pub fn temple(assets: &Arc<Assets>, seed: u64) -> Result<(Game, KeyScript), Error> {
        Ok((Self::in_room(assets, "temple", seed)?, assets.data.parse(TEMPLE_KEYS.path, KeyScript::parse)?))
    }

    /// Makes a game at the title screen, with the first room behind it.
    pub fn title(assets: &Arc<Assets>, seed: u64) -> Result<Game, Error> {
        Ok(Game::at_title(assets.clone(), Self::in_room(assets, "temple", seed)?.run.setup, Micros(0)))
    }

    /// Makes a game that walks into `place` at beat 0, and returns keys that play its cues.
    pub fn arriving(assets: &Arc<Assets>, world: &Arc<World>, place: Place) -> (Game, KeyScript) {
        let game = Self::game_in(assets, world, |journey| journey.skip_to(place));
        let keys = Self::perform(&game.run.session);
        (game, keys)
    }

    /// Makes a demo in which [`Self::visit`] can show each room of `world`.
    pub fn touring(assets: &Arc<Assets>, world: &Arc<World>) -> Result<Self, Error> {
        Self::new(Self::game_in(assets, world, |_| ()), KeyScript::default())
    }

    /// Shows `room` as it is first found, but lit.
    pub fn visit(&mut self, world: &Arc<World>, room: RoomId) -> Result<(), Error> {
        self.game.run.session =
            Self::game_in(&self.game.assets, world, |journey| journey.jump_to(Place::Room(room))).run.session;
        self.game.run.attempt += 1;
        if let ActivePlace::Room(active) = &mut self.game.run.session.place {
            active.sim.room.is_dark = false;
        }
        self.presenter.update(&self.game)
    }

    fn game_in(assets: &Arc<Assets>, world: &Arc<World>, go: impl FnOnce(&mut Journey)) -> Game {
        let setup = RunSetup::new(&assets.data, GameMode::World(world.clone()), BeatGrid::USUAL, world.seed);
        let mut game = Game::new(assets.clone(), setup, Micros(0));
        let mut journey = Journey::new(world.clone(), world.seed, Ticks(0));
        go(&mut journey);
        game.run.session =
            Session::on_journey(game.run.session.content.clone(), journey, BeatGrid::USUAL, Micros(0));
        game.run.skip_story(&assets.data.story);
        game
    }

    /// Returns the default keys for every cue of a march that has not yet halted, each on its beat.
    pub fn perform(session: &Session) -> KeyScript {
        let Some(march) = session.march() else { return KeyScript::default() };
        let mut events = Vec::new();
        for step in march.step..march.course.steps() {
            let beat = (march.beat + session.lag + Beats((step - march.step).into())).ticks();
            let cued = Body::ALL.into_iter().filter_map(|body| Some((body, march.cue(step, body)?.dodge)));
            let keys = cued.flat_map(|(body, dodge)| {
                [
                    [Key::KeyZ, Key::KeyX, Key::KeyC][body as usize],
                    [Key::ArrowUp, Key::ArrowDown][dodge as usize],
                ]
            });
            let down = session.grid.time_of(beat);
            let up = session.grid.time_of(beat + Ticks::QUARTER_BEAT);
            events.extend(keys.clone().map(|key| (down, EventKind::Pressed(Button::Key(key)))));
            events.extend(keys.map(|key| (up, EventKind::Released(Button::Key(key)))));
        }
        KeyScript::from(events)
    }

    /// Plays `keys` from now on, in place of those that it was made with.
    pub fn use_keys(&mut self, keys: KeyScript) {
        self.keys = keys;
    }

    pub fn draw(&self, renderer: &mut Renderer) -> Result<FrameStats, Error> {
        self.presenter.draw(renderer, LayersToDraw::All)
    }

    pub fn play_for(&mut self, beats: Beats) -> Result<(), Error> {
        let until = self.game.run.session.now + self.game.run.session.grid.time_of(beats.ticks());
        self.play_while(|game| game.run.session.now < until)
    }

    pub fn play_while(&mut self, goes_on: impl Fn(&Game) -> bool) -> Result<(), Error> {
        while goes_on(&self.game) {
            self.play_frame()?;
        }
        Ok(())
    }

    /// Drops the keys that are still to come, so that they do not work a menu.
    pub fn stop_keys(&mut self) {
        self.keys = KeyScript::default();
    }

    pub fn tap(&mut self, key: Key) -> Result<(), Error> {
        for event in [EventKind::Pressed, EventKind::Released] {
            self.game.handle(self.game.run.session.now, event(Button::Key(key)));
        }
        self.play_frame()
    }

    fn play_frame(&mut self) -> Result<(), Error> {
        match &mut self.bot {
            Some(bot) => bot.play_until(self.game.run.session.now + FRAME, &mut self.game),
            None => self.keys.play_until(self.game.run.session.now + FRAME, &mut self.game),
        }
        self.presenter.update(&self.game)?;
        self.game.clear_events();
        Ok(())
    }
}
