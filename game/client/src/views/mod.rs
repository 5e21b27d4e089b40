//! Shows the game. It reads the simulation and never changes it.
//!
//! A room is three batches and a side view is a stage. One more batch lies over either, or over the title.

mod advice;
mod art;
mod captions;
mod conditions;
mod dialogs;
mod gauges;
mod hud;
mod lessons;
mod map;
mod meter;
mod metronome;
mod palette;
mod panels;
mod passage;
mod pen;
mod popups;
mod reel;
mod room;
mod scouting;
mod script;
mod shapes;
mod sheets;
mod skins;
mod sounds;
mod space;
mod stage;
#[cfg(test)]
mod tests;
mod tutorial;
mod widgets;

use std::sync::Arc;
use std::time::Duration;

use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Order, Sprite};
use hecatia_engine::gpu::{FrameStats, StatsOverlay};
use hecatia_engine::{Vec2, vec2};

pub use dialogs::banner_of;
pub use map::Poster;
pub use sounds::Sounds;
pub use stage::step_seen_from;

use crate::Error;
use crate::screens::{Game, Screen};
use art::Art;
use captions::Captions;
use hecatia_sim::content::Content;
use hecatia_sim::journey::Transition;
use hecatia_sim::party::EventSubject;
use hecatia_sim::session::ActivePlace;
use hecatia_sim::units::{Micros, Ticks};
use lessons::Lessons;
use panels::Story;
use pen::Pen;
use popups::Popups;
use room::RoomView;
use space::{Clock, ZOOM};
use stage::SideView;

/// Enough for the busiest room, so that no frame has to allocate.
const SPRITES_PER_BATCH: usize = 4096;

pub fn canvas() -> Canvas {
    Canvas::new(1200, 720).background(palette::INK)
}

/// Reads every picture that any game could need, and gives those that would be in the atlas.
pub fn load_everything(content: &Content) -> Result<Atlas, Error> {
    let mut atlas = Atlas::new();
    Art::load(&mut atlas, content, true)?;
    stage::load_every_theme().map(|()| atlas)
}

pub struct Presenter {
    art: Art,
    /// What its batches draw from.
    pub atlas: Arc<Atlas>,
    /// None in a side view.
    room: Option<RoomView>,
    side_view: SideView,
    story: Story,
    lessons: Lessons,
    popups: Popups,
    captions: Captions,
    /// Fixed to the screen.
    overlay: Batch,
    /// What the title has in place of a room's other two batches.
    nothing: Batch,
    title: Batch,
    stats: StatsOverlay,
    clock: Clock,
    /// The try and the arrival that are being shown.
    visit: Option<(u64, Option<Transition>)>,
    /// The song's beat when that began.
    visit_began: f64,
    screen: Screen,
}

/// What every part of the picture draws from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    game: &'a Game,
    art: &'a Art,
    clock: Clock,
}

impl Presenter {
    pub fn new(game: &Game) -> Result<Self, Error> {
        Self::with_content(game, &game.session.content)
    }

    /// For a game that is about to have `content`.
    pub fn with_content(game: &Game, content: &Content) -> Result<Self, Error> {
        let mut atlas = Atlas::new();
        let art =
            Art::load(&mut atlas, content, game.session.journey.is_some() || game.screen == Screen::Title)?;
        let mut title = Batch::new(Order::AsPushed);
        title.extend(art.title.map(|picture| Sprite::new(picture, Vec2::ZERO)));
        let overlay = Batch::with_capacity(Order::AsPushed, 2 * SPRITES_PER_BATCH);
        Ok(Self {
            atlas: Arc::new(atlas),
            room: None,
            side_view: SideView::default(),
            story: Story::default(),
            lessons: Lessons::new(),
            popups: Popups::new(),
            captions: Captions::default(),
            overlay,
            nothing: Batch::new(Order::AsPushed),
            stats: StatsOverlay::default(),
            clock: Clock::of(game),
            visit: None,
            visit_began: 0.0,
            screen: game.screen,
            title,
            art,
        })
    }

    /// Brings the picture up to `game`. Its happenings must be cleared before the next call.
    pub fn update(&mut self, game: &Game) -> Result<(), Error> {
        let (session, clock) = (&game.session, Clock::of(game));
        let (scene, journey) = (Scene { game, art: &self.art, clock }, session.journey.as_ref());
        let visit = (game.attempt, journey.map(|journey| journey.arrival));
        let last = self.visit.replace(visit);
        if last != Some(visit) {
            self.visit_began = clock.song;
            self.story =
                if last.is_some_and(|last| last.0 == game.attempt) { self.story } else { Story::default() };
            self.clock = clock;
            self.lessons.cut_short();
            self.lessons.forget_bosses(&session.content);
            self.popups.clear();
            self.room =
                session.sim().map(|sim| RoomView::new(&sim.room, &self.art, &self.atlas)).transpose()?;
            journey.map(|journey| self.side_view.enter(journey, scene)).transpose()?;
        }
        let elapsed = (clock.room - std::mem::replace(&mut self.clock, clock).room) as f32;
        self.screen = game.screen;

        let overlay = &mut self.overlay;
        overlay.set_camera(Camera::default().zoom(ZOOM));
        overlay.clear();
        if game.screen != Screen::Title {
            match (&session.place, &mut self.room) {
                (ActivePlace::SideView(march), _) => {
                    let heads = self.side_view.draw(march, scene, elapsed, &mut self.lessons, overlay);
                    let head_of =
                        |who| if let EventSubject::Body(body) = who { heads[body] } else { Vec2::ZERO };
                    self.popups.draw(&mut Pen { scene, batch: overlay }, head_of);
                }
                (ActivePlace::Room(active), Some(view)) => {
                    active
                        .sim
                        .events
                        .iter()
                        .for_each(|&it| self.story.notice(it, &active.sim, game.scheme()));
                    view.draw(active, scene, elapsed, overlay);
                    self.popups
                        .draw(&mut Pen { scene, batch: overlay }, |who| view.head_of(who, &active.sim));
                }
                _ => {}
            }
            let opening = (clock.song - self.visit_began) as f32;
            journey.into_iter().for_each(|journey| passage::draw(scene, journey, opening, overlay));
            hud::draw(scene, overlay);
            let pen = &mut Pen { scene, batch: overlay };
            game.settings.visual_metronome.then(|| metronome::draw(pen));
            game.settings.captions.then(|| self.captions.draw(pen));
        }
        match &game.watching {
            Some(watching) => reel::draw(&mut Pen { scene, batch: overlay }, watching),
            None => panels::draw(scene, self.story, &mut self.lessons, overlay),
        }
        if game.settings.timing_meter && game.dialogs.is_empty() && session.sim().is_some() {
            meter::draw(scene, overlay);
        }
        dialogs::draw(scene, overlay);
        if game.shows_stats {
            self.stats.draw(overlay, &self.art.font, vec2(2.0, 2.0));
        }
        Ok(())
    }

    /// The annotations of the `part` of `poster`'s canvas that begins there.
    pub fn annotate(&self, game: &Game, poster: &Poster, part: Vec2) -> Batch {
        let mut batch = Batch::new(Order::AsPushed);
        poster.draw(
            &mut Pen { scene: Scene { game, art: &self.art, clock: self.clock }, batch: &mut batch },
            part,
        );
        batch
    }

    /// What to draw instead of [`Self::batches`], in a side view.
    pub fn side_view(&self) -> Option<(&Stage, &Batch)> {
        let is_shown = self.screen != Screen::Title && self.room.is_none();
        is_shown.then_some((&self.side_view.stage, &self.overlay))
    }

    pub fn batches(&self) -> [&Batch; 4] {
        let room = self.room.as_ref().filter(|_| self.screen != Screen::Title);
        let [ground, marks, standing] =
            room.map_or([&self.title, &self.nothing, &self.nothing], RoomView::batches);
        [ground, marks, standing, &self.overlay]
    }

    pub fn record_frame(&mut self, frame_time: Duration, stats: FrameStats) {
        self.stats.record(frame_time, stats);
    }
}

/// How white a hit turns something.
fn flash(game: &Game) -> f32 {
    if is_steady(game) { 0.2 } else { 0.85 }
}

/// Whether lights must not pulse with the beat: the player has asked, or it comes over three times a second.
fn is_steady(game: &Game) -> bool {
    let beat = game.session.options().by_the_wall(game.session.grid.time_of(Ticks::BEAT));
    game.settings.calm || beat < Micros::from_millis(333)
}
