//! A top-down room: the ground, marks on the ground, and everything that stands, sorted by y.

mod air;
mod attack_look;
mod bodies;
mod darkness;
mod foes;
mod mechanisms;
mod particles;
mod scenery;
mod things;
mod warnings;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Order};
use hecatia_sim::party::EventSubject;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::ActiveRoom;
use hecatia_sim::world::Room;

use super::art::Art;
use super::pen::Pen;
use super::space::{FrameBeatTime, SPRITES_PER_BATCH};
use super::{DrawContext, palette, shapes, space};
use crate::{Error, GameState};
use bodies::BodySprites;
use darkness::DarknessOverlay;
use particles::Particles;
use scenery::RoomScenery;

pub struct RoomView {
    scenery: RoomScenery,
    /// None until the first frame in the room.
    figures: Option<BodySprites>,
    particles: Particles,
    darkness: DarknessOverlay,
    marks: Batch,
    standing: Batch,
}

/// What every part of a room is drawn from.
#[derive(Clone, Copy)]
struct RoomContext<'a> {
    game: &'a GameState<'a>,
    sim: &'a RoomSim,
    art: &'a Art,
    clock: FrameBeatTime,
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
            scenery: RoomScenery::new(room, art, atlas)?,
            figures: None,
            particles: Particles::new(),
            darkness: DarknessOverlay::default(),
            marks,
            standing,
        })
    }

    /// Fills the batches. `beats` have passed since the last frame.
    pub fn draw(
        &mut self,
        active: &ActiveRoom,
        whole @ DrawContext { game, art, clock }: DrawContext,
        beats: f32,
        overlay: &mut Batch,
    ) {
        let context = RoomContext { game, sim: &active.sim, art, clock };
        let figures = self.figures.get_or_insert_with(|| BodySprites::new(context));
        for &event in &active.sim.events {
            figures.on_event(event, clock);
            self.particles.on_event(event, context);
        }
        for &event in &active.sim.party.events {
            self.particles.on_party_event(event, context);
        }
        self.darkness.ease(context, beats);
        figures.glide(active, context, beats);

        let camera = space::room_camera(&active.sim.room, self.particles.shake(context));
        for batch in [&mut self.marks, &mut self.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        let layers = &mut Layers { marks: &mut self.marks, standing: &mut self.standing };
        self.scenery.draw(context, camera, layers);
        warnings::draw(context, Vec2::ZERO, layers.marks);
        things::draw(context, layers);
        mechanisms::draw(context, figures.feet(), layers);
        foes::draw(context, layers);
        figures.draw(context, layers);
        self.particles.draw(context, layers);
        air::draw(context, layers);

        if self.darkness.is_falling() {
            self.darkness.draw(context, figures.feet(), camera.position, overlay);
            warnings::draw(context, camera.position, overlay);
            let hostile = active.sim.shots.iter().filter(|shot| shot.owner().is_none());
            overlay.extend(hostile.flat_map(|shot| things::shot_sprites(shot, context, camera.position)));
        }
        self.particles.draw_bomb_flash(context, overlay);
        if game.profile.settings.shapes {
            shapes::draw_in_room(&active.sim, camera.position, overlay);
        }
        // The boss's bar waits until the room's name has left the top wall.
        if game
            .run
            .session
            .journey
            .as_ref()
            .is_none_or(|journey| clock.since(journey.arrival.at) > super::transition::ROOM_TITLE)
        {
            foes::draw_mini_boss_bar(&mut Pen { context: whole, batch: overlay }, &active.sim);
        }
    }

    /// Returns the place on the screen just over somebody's head.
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
