//! Shows the game. It reads the simulation and never changes it.
//!
//! A room is four batches, and so four draw calls: the ground, marks on the ground, everything that
//! stands (sorted by y), and what lies over it all. A side view is the stage and that last batch.

mod art;
mod bodies;
mod dialogs;
mod foes;
mod hud;
mod meter;
mod palette;
mod panels;
mod particles;
mod passage;
mod pen;
mod scenery;
mod sheets;
mod sounds;
mod space;
mod stage;
#[cfg(test)]
mod tests;
mod widgets;

use std::time::Duration;

use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Order, Sprite};
use hecatia_engine::gpu::{FrameStats, StatsOverlay};
use hecatia_engine::{Vec2, vec2};

pub use sounds::Sounds;
pub use stage::{THEMES, step_seen_from};

use crate::error::Error;
use crate::journey::{Passage, Place};
use crate::screens::{Game, Screen};
use art::Art;
use bodies::Figures;
use panels::Story;
use particles::Particles;
use scenery::Scenery;
use space::{Clock, ZOOM};
use stage::{SideView, Theme};

/// Enough for the busiest room, so that no frame has to allocate.
const SPRITES_PER_BATCH: usize = 4096;

pub fn canvas() -> Canvas {
    Canvas::new(1200, 720).background(palette::INK)
}

pub struct Presenter {
    art: Art,
    /// For each stop of the route that is a room, or for the one room.
    sceneries: Vec<Option<Scenery>>,
    /// Only for a route.
    side_view: Option<SideView>,
    figures: Figures,
    particles: Particles,
    story: Story,
    layers: Layers,
    title: Batch,
    stats: StatsOverlay,
    clock: Clock,
    /// The try and the arrival that are being shown.
    visit: Option<(u64, Option<Passage>)>,
    stop: usize,
    screen: Screen,
}

/// The batches that are filled anew for each frame.
struct Layers {
    marks: Batch,
    standing: Batch,
    /// Unlike the others it is fixed to the screen, not to the room.
    overlay: Batch,
}

/// What every part of the picture draws from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    game: &'a Game,
    art: &'a Art,
    clock: Clock,
}

impl Presenter {
    /// Also gives the atlas that its batches draw from.
    pub fn new(game: &Game, theme: &str) -> Result<(Self, Atlas), Error> {
        let mut atlas = Atlas::new();
        let art = Art::load(&mut atlas, &game.session.sim.content, game.screen == Screen::Title)?;
        let mut title = Batch::new(Order::AsPushed);
        title.extend(art.title.map(|picture| Sprite::new(picture, Vec2::ZERO)));
        let [marks, standing, mut overlay] = [Order::AsPushed, Order::ByY, Order::AsPushed]
            .map(|order| Batch::with_capacity(order, SPRITES_PER_BATCH));
        overlay.set_camera(Camera::default().zoom(ZOOM));
        let journey = game.session.journey.as_ref();
        let dress = |place: &Place| match place {
            Place::Room(room) => Scenery::new(room, &art, &atlas).map(Some),
            _ => Ok(None),
        };
        let presenter = Self {
            sceneries: match journey {
                Some(journey) => {
                    journey.route.stops.iter().map(|stop| dress(&stop.place)).collect::<Result<_, _>>()?
                }
                None => vec![Some(Scenery::new(&game.session.sim.room, &art, &atlas)?)],
            },
            side_view: journey
                .map(|journey| Theme::load(theme, journey.seed))
                .transpose()?
                .map(SideView::new),
            figures: Figures::new(&game.session),
            particles: Particles::new(),
            story: Story::default(),
            layers: Layers { marks, standing, overlay },
            stats: StatsOverlay::default(),
            clock: Clock::of(game),
            visit: None,
            stop: 0,
            screen: game.screen,
            title,
            art,
        };
        Ok((presenter, atlas))
    }

    /// Brings the picture up to `game`. Its happenings must be cleared before the next call.
    pub fn update(&mut self, game: &Game) {
        let (session, clock) = (&game.session, Clock::of(game));
        let (scene, journey) = (Scene { game, art: &self.art, clock }, session.journey.as_ref());
        let visit = (game.attempt, journey.map(|journey| journey.arrival));
        let last = self.visit.replace(visit);
        if last != Some(visit) {
            self.figures = Figures::new(session);
            self.particles.clear();
            self.story =
                if last.is_some_and(|last| last.0 == game.attempt) { self.story } else { Story::default() };
            (self.clock, self.stop) = (clock, journey.map_or(0, |journey| journey.at));
            self.side_view.iter_mut().zip(&session.march).for_each(|(view, march)| view.enter(march, scene));
        }
        let elapsed = (clock.room - std::mem::replace(&mut self.clock, clock).room) as f32;
        self.screen = game.screen;

        let layers = &mut self.layers;
        for batch in [&mut layers.marks, &mut layers.standing, &mut layers.overlay] {
            batch.clear();
        }
        if game.screen != Screen::Title {
            if let Some((view, march)) = self.side_view.as_mut().zip(session.march.as_ref()) {
                view.draw(march, scene, elapsed, &mut layers.overlay);
            } else if let Some(scenery) = &mut self.sceneries[self.stop] {
                for &happening in &session.sim.happenings {
                    self.figures.notice(happening, clock);
                    self.particles.notice(happening, scene);
                    self.story.notice(happening, &session.sim, game.scheme());
                }
                self.figures.glide(scene, elapsed);
                let camera = space::room_camera(&session.sim.room, self.particles.shake(scene));
                for batch in [&mut layers.marks, &mut layers.standing] {
                    batch.set_camera(camera);
                    batch.clear();
                }
                scenery.draw(scene, camera, layers);
                foes::draw(scene, layers);
                self.figures.draw(scene, layers);
                self.particles.draw(scene, layers);
            }
            journey.into_iter().for_each(|journey| passage::draw(scene, journey, &mut layers.overlay));
            hud::draw(scene, &mut layers.overlay);
        }
        panels::draw(scene, self.story, &mut layers.overlay);
        if game.settings.timing_meter && game.dialogs.is_empty() && session.march.is_none() {
            meter::draw(scene, &mut layers.overlay);
        }
        dialogs::draw(scene, &mut layers.overlay);
        if game.shows_stats {
            self.stats.draw(&mut layers.overlay, &self.art.font, vec2(2.0, 2.0));
        }
    }

    /// What to draw instead of [`Self::batches`], in a side view.
    pub fn side_view(&self) -> Option<(&Stage, &Batch)> {
        let is_shown = self.screen != Screen::Title && self.sceneries[self.stop].is_none();
        self.side_view.as_ref().filter(|_| is_shown).map(|view| (&view.stage, &self.layers.overlay))
    }

    pub fn batches(&self) -> [&Batch; 4] {
        let scenery = self.sceneries[self.stop].as_ref().filter(|_| self.screen != Screen::Title);
        let backdrop = scenery.map_or(&self.title, Scenery::ground);
        [backdrop, &self.layers.marks, &self.layers.standing, &self.layers.overlay]
    }

    pub fn record_frame(&mut self, frame_time: Duration, stats: FrameStats) {
        self.stats.record(frame_time, stats);
    }
}

impl Scene<'_> {
    /// How white a hit turns something.
    fn flash(self) -> f32 {
        if self.game.settings.calm { 0.2 } else { 0.85 }
    }
}
