//! A top-down room: the ground, marks on the ground, and everything that stands, sorted by y.

mod bodies;
mod foes;
mod particles;
mod scenery;

use hecatia_engine::draw::{Atlas, Batch, Order};

use super::art::Art;
use super::space::{self, Clock};
use super::{SPRITES_PER_BATCH, Scene, palette};
use crate::error::Error;
use crate::screens::Game;
use crate::session::Bout;
use crate::sim::Sim;
use crate::world::Room;
use bodies::Figures;
use particles::Particles;
use scenery::Scenery;

pub struct RoomView {
    scenery: Scenery,
    /// None until they come in.
    figures: Option<Figures>,
    particles: Particles,
    marks: Batch,
    standing: Batch,
}

/// What every part of a room is drawn from.
#[derive(Clone, Copy)]
struct RoomScene<'a> {
    game: &'a Game,
    sim: &'a Sim,
    art: &'a Art,
    clock: Clock,
}

/// The batches that are filled anew for each frame.
struct Layers<'a> {
    marks: &'a mut Batch,
    standing: &'a mut Batch,
}

impl RoomView {
    pub fn new(room: &Room, art: &Art, atlas: &Atlas) -> Result<Self, Error> {
        let [marks, standing] =
            [Order::AsPushed, Order::ByY].map(|order| Batch::with_capacity(order, SPRITES_PER_BATCH));
        Ok(Self {
            scenery: Scenery::new(room, art, atlas)?,
            figures: None,
            particles: Particles::new(),
            marks,
            standing,
        })
    }

    /// Forgets the last visit.
    pub fn enter(&mut self) {
        self.figures = None;
        self.particles.clear();
    }

    /// `beats` have passed since the last frame.
    pub fn draw(&mut self, bout: &Bout, Scene { game, art, clock }: Scene, beats: f32) {
        let scene = RoomScene { game, sim: &bout.sim, art, clock };
        let figures = self.figures.get_or_insert_with(|| Figures::new(scene));
        for &happening in &bout.sim.happenings {
            figures.notice(happening, clock);
            self.particles.notice(happening, scene);
        }
        figures.glide(bout, scene, beats);

        let camera = space::room_camera(&bout.sim.room, self.particles.shake(scene));
        for batch in [&mut self.marks, &mut self.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        let layers = &mut Layers { marks: &mut self.marks, standing: &mut self.standing };
        self.scenery.draw(scene, camera, layers);
        foes::draw(scene, layers);
        figures.draw(scene, layers);
        self.particles.draw(scene, layers);
    }

    pub fn batches(&self) -> [&Batch; 3] {
        [self.scenery.ground(), &self.marks, &self.standing]
    }
}
