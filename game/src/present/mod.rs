//! Shows the game. It reads the simulation and never changes it.
//!
//! A room is four batches, and so four draw calls: the ground, marks on the ground, everything that
//! stands (sorted by y), and what lies over it all.

mod art;
mod bodies;
mod dialogs;
mod foes;
mod hud;
mod meter;
mod palette;
mod panels;
mod particles;
mod pen;
mod scenery;
mod sheets;
mod sounds;
mod space;
#[cfg(test)]
mod tests;
mod widgets;

use std::time::Duration;

use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Order, Sprite};
use hecatia_engine::gpu::{FrameStats, StatsOverlay};
use hecatia_engine::{Vec2, vec2};

pub use sounds::Sounds;

use crate::error::Error;
use crate::screens::{Game, Screen};
use art::Art;
use bodies::Figures;
use panels::Story;
use particles::Particles;
use scenery::Scenery;
use space::{Clock, ZOOM};

/// Enough for the busiest room, so that no frame has to allocate.
const SPRITES_PER_BATCH: usize = 4096;

pub fn canvas() -> Canvas {
    Canvas::new(1200, 720).background(palette::INK)
}

pub struct Presenter {
    art: Art,
    scenery: Scenery,
    figures: Figures,
    particles: Particles,
    story: Story,
    layers: Layers,
    title: Batch,
    stats: StatsOverlay,
    clock: Clock,
    attempt: u64,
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
    pub fn new(game: &Game) -> Result<(Self, Atlas), Error> {
        let mut atlas = Atlas::new();
        let art = Art::load(&mut atlas, &game.session.sim.content, game.screen == Screen::Title)?;
        let mut title = Batch::new(Order::AsPushed);
        title.extend(art.title.map(|picture| Sprite::new(picture, Vec2::ZERO)));
        let [marks, standing, mut overlay] = [Order::AsPushed, Order::ByY, Order::AsPushed]
            .map(|order| Batch::with_capacity(order, SPRITES_PER_BATCH));
        overlay.set_camera(Camera::default().zoom(ZOOM));
        let presenter = Self {
            scenery: Scenery::new(&game.session.sim.room, &art, &atlas)?,
            figures: Figures::new(&game.session.sim),
            particles: Particles::new(),
            story: Story::default(),
            layers: Layers { marks, standing, overlay },
            stats: StatsOverlay::default(),
            clock: Clock::of(game),
            attempt: game.attempt,
            screen: game.screen,
            title,
            art,
        };
        Ok((presenter, atlas))
    }

    /// Brings the picture up to `game`. Its happenings must be cleared before the next call.
    pub fn update(&mut self, game: &Game) {
        if std::mem::replace(&mut self.attempt, game.attempt) != game.attempt {
            self.figures = Figures::new(&game.session.sim);
            self.particles.clear();
            self.story = Story::default();
            self.clock = Clock::of(game);
        }
        let clock = Clock::of(game);
        let elapsed = (clock.room - std::mem::replace(&mut self.clock, clock).room) as f32;
        let scene = Scene { game, art: &self.art, clock };
        for &happening in &game.session.sim.happenings {
            self.figures.notice(happening, clock);
            self.particles.notice(happening, scene);
            self.story.notice(happening, &game.session.sim, game.scheme());
        }
        self.figures.glide(scene, elapsed);
        self.screen = game.screen;

        let layers = &mut self.layers;
        let camera = space::room_camera(&game.session.sim.room, self.particles.shake(scene));
        for batch in [&mut layers.marks, &mut layers.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        layers.overlay.clear();
        if game.screen != Screen::Title {
            self.scenery.draw(scene, camera, layers);
            foes::draw(scene, layers);
            self.figures.draw(scene, layers);
            self.particles.draw(scene, layers);
            hud::draw(scene, &mut layers.overlay);
        }
        panels::draw(scene, self.story, &mut layers.overlay);
        if game.settings.timing_meter && game.dialogs.is_empty() {
            meter::draw(scene, &mut layers.overlay);
        }
        dialogs::draw(scene, &mut layers.overlay);
        if game.shows_stats {
            self.stats.draw(&mut layers.overlay, &self.art.font, vec2(2.0, 2.0));
        }
    }

    pub fn batches(&self) -> [&Batch; 4] {
        let backdrop = if self.screen == Screen::Title { &self.title } else { self.scenery.ground() };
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
