//! A top-down room: the ground, marks on the ground, and everything that stands, sorted by y.

mod air;
mod bodies;
mod darkness;
mod foes;
mod particles;
mod scenery;
mod things;
mod warnings;
mod works;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Order};

use super::art::Art;
use super::pen::Pen;
use super::space::{self, Clock};
use super::{SPRITES_PER_BATCH, Scene, palette, shapes};
use crate::Error;
use crate::screens::Game;
use bodies::Figures;
use darkness::Darkness;
use hecatia_sim::party::EventSubject;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::ActiveRoom;
use hecatia_sim::world::Room;
use particles::Particles;
use scenery::Scenery;

pub struct RoomView {
    scenery: Scenery,
    /// None until they come in.
    figures: Option<Figures>,
    particles: Particles,
    darkness: Darkness,
    marks: Batch,
    standing: Batch,
}

/// What every part of a room is drawn from.
#[derive(Clone, Copy)]
struct RoomScene<'a> {
    game: &'a Game,
    sim: &'a RoomSim,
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
            darkness: Darkness::default(),
            marks,
            standing,
        })
    }

    /// `beats` have passed since the last frame.
    pub fn draw(
        &mut self,
        active: &ActiveRoom,
        whole @ Scene { game, art, clock }: Scene,
        beats: f32,
        overlay: &mut Batch,
    ) {
        let scene = RoomScene { game, sim: &active.sim, art, clock };
        let figures = self.figures.get_or_insert_with(|| Figures::new(scene));
        for &happening in &active.sim.events {
            figures.notice(happening, clock);
            self.particles.notice(happening, scene);
        }
        active.sim.party.events.iter().for_each(|&news| self.particles.hear(news, scene));
        self.darkness.ease(scene, beats);
        figures.glide(active, scene, beats);

        let camera = space::room_camera(&active.sim.room, self.particles.shake(scene));
        for batch in [&mut self.marks, &mut self.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        let layers = &mut Layers { marks: &mut self.marks, standing: &mut self.standing };
        self.scenery.draw(scene, camera, layers);
        warnings::draw(scene, Vec2::ZERO, layers.marks);
        things::draw(scene, layers);
        works::draw(scene, figures.feet(), layers);
        foes::draw(scene, layers);
        figures.draw(scene, layers);
        self.particles.draw(scene, layers);
        air::draw(scene, layers);

        if self.darkness.is_falling() {
            self.darkness.draw(scene, figures.feet(), camera.position, overlay);
            warnings::draw(scene, camera.position, overlay);
            let hostile = active.sim.shots.iter().filter(|shot| shot.owner().is_none());
            overlay.extend(hostile.flat_map(|shot| things::shot_sprites(shot, scene, camera.position)));
        }
        self.particles.draw_wash(scene, overlay);
        game.settings.shapes.then(|| shapes::draw_in_room(&active.sim, camera.position, overlay));
        // The room's name has the top wall first.
        if game
            .session
            .journey
            .as_ref()
            .is_none_or(|journey| clock.since(journey.arrival.at) > super::passage::ROOM_TITLE)
        {
            foes::draw_mini_boss_bar(&mut Pen { scene: whole, batch: overlay }, &active.sim);
        }
    }

    /// The place on the screen just over somebody's head.
    pub fn head_of(&self, who: EventSubject, sim: &RoomSim) -> Vec2 {
        let (feet, height) = match who {
            EventSubject::Body(body) => {
                (self.figures.as_ref().map_or(Vec2::ZERO, |figures| figures.feet()[body]), 34.0)
            }
            EventSubject::At(tile) if sim.mini_boss().is_some_and(|foe| foe.tile == tile) => {
                (space::feet(tile), 40.0)
            }
            EventSubject::At(tile) => (space::feet(tile), 28.0),
        };
        feet - Vec2::Y * height - space::room_camera(&sim.room, Vec2::ZERO).position
    }

    pub fn batches(&self) -> [&Batch; 3] {
        [self.scenery.ground(), &self.marks, &self.standing]
    }
}
