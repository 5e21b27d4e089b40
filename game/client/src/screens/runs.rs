//! Beginning a run, taking one up again, and ending one.

use std::sync::Arc;

use super::outside::SURPRISE;
use super::{Dialog, Game, Menu, Page, Screen, Talk};
use crate::Error;
use crate::saves::{Origin, SaveIndex, Score};
use crate::storage;
use crate::words::tr;
use hecatia_sim::content::{Content, Story};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Party;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Micros, Ticks};
use hecatia_sim::world::{Room, World};

/// Time to come to rest at a camp, before being asked anything.
const SETTLING: Ticks = Beats(3).ticks();

/// What is to be played.
#[derive(Clone, Debug)]
pub struct Setup {
    pub content: Arc<Content>,
    pub story: &'static Story,
    pub mode: GameMode,
    /// What the venue's world was made from, if it is to be saved and recorded.
    pub origin: Option<Origin>,
    pub grid: BeatGrid,
    pub seed: u64,
    /// The seed that the title first offers, and the date as YYYYMMDD.
    pub fresh_seed: u64,
    pub today: u64,
}

impl Setup {
    /// With the assets that are in use.
    pub fn new(mode: GameMode, grid: BeatGrid, seed: u64) -> Result<Self, Error> {
        let (content, story) = (storage::content()?, storage::story()?);
        Ok(Self { content, story, mode, grid, seed, origin: None, fresh_seed: seed, today: seed })
    }
}

#[derive(Clone, Debug)]
pub enum GameMode {
    /// One room by itself.
    Room(Box<Room>),
    World(Arc<World>),
    /// One place of a world by itself.
    Practice {
        world: Arc<World>,
        place: Place,
        upgrades: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub origin: Origin,
    pub slot: Option<usize>,
}

impl Game {
    /// A run that is under way already takes a slot, if one is free.
    pub fn with_shelf(mut self, shelf: SaveIndex) -> Self {
        self.run.iter_mut().for_each(|run| run.slot = shelf.empty_slot());
        if self.run.is_some_and(|run| run.slot.is_none()) {
            self.notify(tr("Every slot is taken, so this run will not be saved"));
        }
        self.shelf = shelf;
        self
    }

    /// Begins a run in a free slot, or else asks which to give up.
    pub fn set_out(&mut self, origin: Origin) {
        match self.shelf.empty_slot() {
            None if (0..self.shelf.slots.len()).any(|slot| self.shelf.saved(slot).is_some()) => {
                self.open(Page::Replace(origin))
            }
            slot => self.begin(origin, slot),
        }
    }

    pub(super) fn begin(&mut self, origin: Origin, slot: Option<usize>) {
        match origin.world() {
            Ok(world) => self.begin_at(GameMode::World(world), Some(Run { origin, slot })),
            Err(error) => self.refuse(error.to_string()),
        }
    }

    /// A first game begins with the offer to calibrate.
    pub(super) fn begin_at(&mut self, mode: GameMode, run: Option<Run>) {
        self.set_venue(mode, run);
        self.enter(self.setup.begin(self.session.now, 0), run);
        self.plans.roll_seed();
        if self.has_sound && !std::mem::replace(&mut self.settings.calibration_offered, true) {
            self.open(Page::OfferCalibration);
        }
    }

    pub(super) fn restart(&mut self) {
        self.enter(self.setup.begin(self.session.now, self.attempt + 1), self.run);
    }

    /// If the rules have changed since it was saved, it goes on from the start of its room.
    pub(super) fn resume(&mut self, slot: usize) {
        let Some(reel) = self.shelf.saved(slot).cloned() else { return };
        let mut session = reel.recording.play_out().unwrap_or_else(|_| {
            self.notify(tr("This save is from another version, so its room begins again"));
            Session::restore(reel.recording.start.clone())
        });
        session.rejoin(self.session.now);
        session.resume();
        let run = Some(Run { origin: reel.origin, slot: Some(slot) });
        self.set_venue(GameMode::World(reel.recording.start.journey.world.clone()), run);
        self.enter(session, run);
        self.told.extend(self.scene_due().map(|scene| &*scene.name));
    }

    /// Takes up the content that is now in use: from the save if there is one, and otherwise from the beginning.
    pub fn reload(&mut self, room: Option<GameMode>) -> Result<(), Error> {
        (self.setup.content, self.setup.story, self.plans.world) =
            (storage::content()?, storage::story()?, None);
        let run = self.run.take();
        match (run, room) {
            (Some(Run { slot: Some(slot), .. }), _) if self.shelf.saved(slot).is_some() => self.resume(slot),
            (Some(Run { origin, slot }), _) => self.begin(origin, slot),
            (None, Some(room)) => {
                self.set_venue(room, None);
                self.restart();
            }
            (None, None) => {
                self.set_venue(GameMode::World(storage::route(0)?), None);
                self.go_to_title();
            }
        }
        Ok(())
    }

    pub(super) fn go_to_title(&mut self) {
        self.enter(self.setup.begin(self.session.now, 0), None);
        self.screen = Screen::Title;
        self.songs.choose(Vec::new());
        self.open(Page::Title);
    }

    pub(super) fn set_venue(&mut self, mode: GameMode, run: Option<Run>) {
        if let GameMode::World(world) | GameMode::Practice { world, .. } = &mode {
            self.setup.seed = world.seed;
        }
        (self.setup.mode, self.setup.origin) = (mode, run.map(|run| run.origin));
    }

    pub(super) fn enter(&mut self, session: Session, run: Option<Run>) {
        let left = std::mem::replace(&mut self.session, session);
        if let Some(run) = std::mem::replace(&mut self.run, run).filter(|_| self.parted.is_none()) {
            self.parted = Some((run, left));
        }
        (self.attempt, self.screen, self.watching, self.noted) = (self.attempt + 1, Screen::Room, None, None);
        self.dialogs.clear();
        self.told.clear();
        self.steering.select(None);
        self.settle();
    }

    /// Keeps the records up to date, and shows the results.
    pub(super) fn follow_run(&mut self) {
        let Some((run, journey)) = self.run.zip(self.session.journey.as_ref()) else { return };
        let state = (journey.arrival.at, self.is_over());
        if self.noted.replace(state) == Some(state) {
            return;
        }
        self.shelf.records.meet(run.origin, journey, self.session.party());
        if !self.is_over() {
            return;
        }
        let is_the_end = journey.world.is_campaign() && matches!(journey.outcome, Some((Outcome::Won, _)));
        let score = run.origin.params().and_then(|params| Score::of(params, &self.session, self.setup.today));
        score.into_iter().for_each(|score| self.shelf.records.add_score(score));
        self.open(Dialog::Menu(Menu::new(Page::Results(score)).deaf_until(self.after(SURPRISE))));
        if let Some(ending) = self.setup.story.scene("ending").filter(|_| is_the_end) {
            self.open(Page::Credits);
            self.open(Talk::dialog(ending, self));
        }
    }

    pub(super) fn offer_boon(&mut self) {
        let journey = self
            .session
            .journey
            .as_ref()
            .filter(|journey| self.session.tick >= journey.arrival.at + SETTLING);
        if journey
            .is_some_and(|it| it.has_shop() && self.session.party().boons_offered(it.world.seed).count() > 0)
            && self.dialogs.is_empty()
        {
            self.open(Dialog::Menu(Menu::new(Page::Boon).deaf_until(self.after(SURPRISE))));
        }
    }
}

impl Setup {
    pub(super) fn begin(&self, now: Micros, attempt: u64) -> Session {
        let (content, grid, seed) = (self.content.clone(), self.grid, self.seed.wrapping_add(attempt));
        match &self.mode {
            GameMode::Room(room) => Session::in_room(content, Room::clone(room), seed, grid, now),
            GameMode::World(world) => {
                Session::on_journey(content, Journey::new(world.clone(), seed, grid.tick_at(now)), grid, now)
            }
            &GameMode::Practice { ref world, place, upgrades } => {
                // It begins on a bar line, as it would on the way.
                let start = grid.time_of(
                    (grid.tick_at(now).beat() - Beats(grid.tick_at(now).beat().within_bar())).ticks(),
                );
                let (mut journey, mut party) =
                    (Journey::new(world.clone(), seed, grid.tick_at(start)), Party::new(&content, seed));
                journey.jump_to(place);
                journey.is_practice = true;
                party.members.0.iter_mut().for_each(|her| her.upgrades = upgrades);
                let mut session = Session::with_party(party, journey, grid, start);
                session.rejoin(now);
                session
            }
        }
    }
}
