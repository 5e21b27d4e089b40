//! A top-down room: the ground, marks on the ground, and everything that stands, sorted by y.

mod air;
mod aspects;
mod attack_look;
mod bodies;
mod busy;
mod cards;
mod charms;
mod darkness;
mod fixtures;
mod foes;
mod ghost;
mod glare;
mod goals;
mod groove;
mod hazards;
mod hit_stop;
mod impacts;
mod mechanisms;

mod particles;
mod planets;
mod run_rules;
mod scenery;
mod shots;
mod specials;
mod stills;
mod stones;
#[cfg(test)]
mod tests;
mod things;
mod trinity;
mod warnings;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Order};
use hecatia_sim::party::EventSubject;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::ActiveRoom;
use hecatia_sim::units::{Ticks, TileSet};
use hecatia_sim::world::Room;

use super::art::Art;
use super::pen::Pen;
use super::space::{FrameBeatTime, SPRITES_PER_BATCH};
use super::{DrawContext, palette, shapes, space};
use crate::{Error, GameState};
use aspects::AspectEffects;
use bodies::BodySprites;
pub use busy::{BusyTiles, door_tiles};
use cards::CardView;
use charms::CharmEffects;
use darkness::DarknessOverlay;
pub use foes::boss_bar_area;
use glare::Glare;
use groove::RoomGroove;
use hit_stop::HitStop;
use impacts::Impacts;
use particles::Particles;
use scenery::RoomScenery;
use stones::BrokenStones;
use trinity::TrinityLight;

pub use cards::{BULLET_FLIGHT, ENTRANCE_BEGINS, is_announcing};
pub use goals::tiles as goal_tiles;
pub use stills::RoomStills;
pub use stones::broke_at;
pub use warnings::warned_tiles;

pub struct RoomView {
    scenery: RoomScenery,
    /// None until the first frame in the room.
    figures: Option<BodySprites>,
    particles: Particles,
    impacts: Impacts,
    broken_stones: BrokenStones,
    hit_stop: HitStop,
    groove: RoomGroove,
    trinity: TrinityLight,
    glare: Glare,
    charms: CharmEffects,
    aspect: AspectEffects,
    /// The simulation's time at the last frame.
    last_seen: Option<Ticks>,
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
        let [marks, mut standing] = [(Order::AsPushed, 3), (Order::ByY, 1)]
            .map(|(order, times)| Batch::with_capacity(order, times * SPRITES_PER_BATCH));

        Glare::prepare(&mut standing);
        Ok(Self {
            scenery: RoomScenery::new(room, art, atlas)?,
            figures: None,
            particles: Particles::new(),
            impacts: Impacts::new(),
            broken_stones: BrokenStones::new(room.stones.len()),
            hit_stop: HitStop::new(),
            groove: RoomGroove::default(),
            trinity: TrinityLight::default(),
            glare: Glare::default(),
            charms: CharmEffects::new(),
            aspect: AspectEffects::new(),
            last_seen: None,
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
        for &event in &active.sim.party.groove_events {
            self.particles.on_groove_event(event, context);
        }
        self.groove.watch(context);
        self.trinity.watch(context);
        self.glare.watch(context);
        self.charms.watch(context, &mut self.particles);
        self.impacts.watch(context);
        self.hit_stop.watch(context);
        self.broken_stones.watch(context, &mut self.particles);
        figures.watch_fire(self.last_seen.replace(active.sim.now).unwrap_or(active.sim.now), context);
        self.darkness.ease(context, beats);
        figures.glide(active, context, beats);
        self.aspect.watch(context, figures.feet(), beats);

        let camera = space::room_camera(&active.sim.room, self.particles.shake(context));
        for batch in [&mut self.marks, &mut self.standing] {
            batch.set_camera(camera);
            batch.clear();
        }
        let layers = &mut Layers { marks: &mut self.marks, standing: &mut self.standing };
        let held = RoomContext { clock: self.hit_stop.shown(clock), ..context };
        let cards = CardView::of(context);
        if let Some(cards) = cards {
            cards.draw_backdrop(layers.marks);
        }
        self.scenery.draw(context, camera, layers);
        aspects::dim_floor(context, layers.marks);
        goals::draw_floor(context, layers);
        ghost::draw(context, layers.marks);
        hazards::draw_tracks(context, layers);
        stones::draw(held, &self.impacts, layers);
        self.trinity.draw(held, layers);
        self.aspect.draw(context, figures.feet(), layers);
        if let Some(cards) = cards {
            cards.draw_danger(layers.marks);
            cards.draw_boss(&self.impacts, layers);
        }
        self.charms.draw(held, layers.marks);
        self.broken_stones.draw(context, layers);
        things::draw_chests(context, layers);
        fixtures::draw(context, layers);
        self.particles.draw(held, figures.feet(), layers);
        shots::draw_friendly(self.hit_stop.shots(&active.sim, clock), held, layers.marks);
        trinity::draw_preview(context, figures.feet(), layers.marks);
        self.groove.draw_meters(context, figures.feet(), layers.marks);
        warnings::draw(context, Vec2::ZERO, TileSet::default(), layers.marks);
        self.aspect.draw_over_warnings(context, figures.feet(), layers);
        mechanisms::draw(context, figures.feet(), layers);
        goals::draw(context, layers);
        hazards::draw(context, layers);
        run_rules::draw(context, layers);
        foes::draw(held, &self.impacts, layers);
        figures.draw(context, layers);
        air::draw(held, layers);
        self.glare.draw(context, &mut self.standing);
        if let Some(cards) = cards {
            cards.add_bloom(&mut self.standing);
        }
        art.shaders.dress(&mut self.standing, clock);

        figures.draw_through(context, camera.position, overlay);
        if self.darkness.is_falling() {
            self.darkness.draw(context, figures.feet(), self.scenery.lamps(), camera.position, overlay);
            // The marks around a body are lit already, and would hide her if they were drawn again.
            let lit: TileSet = active.sim.party.standing().map(|body| active.sim.bodies[body].tile).collect();
            warnings::draw(context, camera.position, lit.grown(), overlay);
            if let Some(cards) = cards {
                cards.draw_marks(camera.position, overlay);
            }
        }
        self.impacts.draw_numbers(context, camera.position, overlay);
        self.groove.draw_tag(context, figures.feet(), camera.position, overlay);
        fixtures::draw_label(&mut Pen { context: whole, batch: overlay }, &active.sim, camera.position);
        self.particles.draw_bomb_flash(context, overlay);
        if game.profile.settings.shapes {
            shapes::draw_in_room(&active.sim, camera.position, overlay);
        }
        if let Some(cards) = cards {
            return cards.draw_text(camera.position, &mut Pen { context: whole, batch: overlay });
        }
        // The boss's bar waits until the room's name has gone.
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

    /// Draws the hostile shots, and the marks on bodies who are in danger. This comes after the numbers, popups and coins, so that nothing hides them.
    pub fn draw_dangers(
        &self,
        sim: &RoomSim,
        DrawContext { game, art, clock }: DrawContext,
        overlay: &mut Batch,
    ) {
        let context = RoomContext { game, sim, art, clock };
        warnings::draw_over_bodies(context, self.marks.camera().position, overlay);
        shots::draw_hostile(context, self.marks.camera().position, overlay);
    }

    /// Returns the place on the screen just over somebody's head.
    pub fn head_of(&self, who: EventSubject, sim: &RoomSim) -> Vec2 {
        let (feet, height) = match who {
            EventSubject::Body(body) => {
                (self.figures.as_ref().map_or(Vec2::ZERO, |figures| figures.feet()[body]), 34.0)
            }
            EventSubject::At(tile) if sim.mini_boss().is_some_and(|foe| foe.tile == tile) => {
                (space::feet(tile), if sim.cards.is_some() { 64.0 } else { 40.0 })
            }
            EventSubject::At(tile) => (space::feet(tile), 28.0),
        };
        feet - Vec2::Y * height - space::room_camera(&sim.room, Vec2::ZERO).position
    }

    pub fn batches(&self) -> [&Batch; 3] {
        [self.scenery.ground(), &self.marks, &self.standing]
    }
}
