//! The one place that is being played: a top-down room, or a side view.

use crate::hallway::{Course, CourseKind, HallwayOptions, March};
use crate::journey::{Journey, Place, TravelKind};
use crate::party::Party;
use crate::rhythm::{BeatGrid, Control, StrokeReader};
use crate::room::RoomSim;
use crate::units::{Body, Direction, Door, Micros, RuleOptions, Ticks};
use crate::world::{LinkKind, Room, WorldRoom};

#[derive(Debug)]
pub enum ActivePlace {
    Room(Box<ActiveRoom>),
    SideView(Box<March>),
}

/// A room, and the strokes that are being made in it.
#[derive(Debug)]
pub struct ActiveRoom {
    pub sim: RoomSim,
    pub reader: StrokeReader,
    /// The door that all three are making for, since one has reached it. They no longer obey.
    pub leaving_by: Option<Door>,
}

impl ActivePlace {
    pub fn room(sim: RoomSim, grid: BeatGrid) -> Self {
        let mut reader = StrokeReader::new(grid);
        for (body, state) in sim.bodies.iter() {
            reader.face(body, state.facing);
        }
        Self::Room(Box::new(ActiveRoom { sim, reader, leaving_by: None }))
    }

    /// Builds the present place of `journey`, as `party` enters it.
    pub fn place_of(journey: &Journey, mut party: Party, grid: BeatGrid) -> Self {
        party.difficulty = journey.difficulty(&party.content.rules.foes);
        party.variant = journey.world.variant;
        party.variant.closed = journey.world.closed_in(journey.room);
        let world = &journey.world;
        let regions_in = if world.is_campaign() { world.rooms[journey.room].region as i32 } else { 0 };
        party.markup = party.content.rules.shop.markup * regions_in;
        let way = journey.arrival.way;
        let now = journey.arrival.at;
        let course = match (journey.at, journey.world_room()) {
            (_, Some(WorldRoom { room: Some(room), .. })) => {
                return Self::room(enter(journey, room, party), grid);
            }
            (Place::Room(room), _) => Course::empty(
                if room == world.start { CourseKind::Start } else { CourseKind::Camp },
                journey.shop_seed(),
            ),
            (Place::Hallway(link), _) => {
                let hallway = world.links[link].hallway.as_ref();
                let (seed, is_indoors) =
                    hallway.map_or((0, false), |it| (it.course.seed, it.course.is_indoors));
                let cleared = Course { is_indoors, ..Course::empty(CourseKind::Hallway, seed) };
                journey.course_of(link).cloned().unwrap_or(cleared)
            }
        };
        let heading = if way == TravelKind::Back { Direction::Left } else { Direction::Right };
        let beat = (now + Ticks::HALF_BEAT).beat();
        let options = HallwayOptions::new(RuleOptions::default(), &party.content.rules.hallway);
        let rules = &party.content.rules.hallway;
        let is_first = world.is_expedition && journey.exploration.rooms_seen() <= 1;
        party.least_hp = rules.least_hp.max(if is_first { rules.least_hp_at_first } else { 0 });
        let march = March::new(course, heading, party, options, grid, beat);
        Self::SideView(Box::new(if way == TravelKind::Waking { march.at_rest() } else { march }))
    }

    pub fn party(&self) -> &Party {
        match self {
            Self::Room(active) => &active.sim.party,
            Self::SideView(march) => &march.party,
        }
    }

    pub fn party_mut(&mut self) -> &mut Party {
        match self {
            Self::Room(active) => &mut active.sim.party,
            Self::SideView(march) => &mut march.party,
        }
    }

    pub(super) fn set_options(&mut self, options: RuleOptions) {
        self.party_mut().assists = options.assists;
        match self {
            Self::Room(active) => {
                active.reader.set_options(options);
                active.sim.set_options(options);
            }
            Self::SideView(march) => {
                march.options = HallwayOptions::new(options, &march.party.content.rules.hallway)
            }
        }
    }

    /// Plays whatever the keys have made certain by `time`.
    pub(super) fn read_until(&mut self, time: Micros) {
        match self {
            Self::Room(active) if active.leaving_by.is_some() => {}
            Self::Room(active) => {
                active.reader.advance(time, &mut |body, order| active.sim.obey(body, order))
            }
            Self::SideView(march) => march.advance(time),
        }
    }

    /// Plays a tick of a room. A side view has no ticks.
    pub(super) fn tick(&mut self, options: RuleOptions) {
        let Self::Room(active) = self else { return };
        active.sim.tick();
        for body in Body::ALL.into_iter().filter(|&body| options.aims_herself[body]) {
            active.reader.face(body, active.sim.bodies[body].facing);
        }
    }

    pub(super) fn key(&mut self, time: Micros, control: Control, is_down: bool) {
        match self {
            _ if matches!(control, Control::Tap(_)) => {}
            Self::Room(active) if active.leaving_by.is_some() => {}
            Self::Room(active) => {
                active.reader.key(time, control, is_down, &mut |body, order| active.sim.obey(body, order))
            }
            Self::SideView(march) => march.key(time, control, is_down),
        }
    }

    /// Passes on a control that is still down from the last place. An arrow does not count as a new press.
    pub(super) fn carry_over(&mut self, time: Micros, control: Control) {
        match (self, control) {
            (_, Control::Tap(_)) => {}
            (Self::SideView(march), _) => march.hold(control),
            (_, Control::Direction(_) | Control::Own { .. }) => {}
            (room, _) => room.key(time, control, true),
        }
    }
}

/// Builds `room` as the party left it, if they have been there before.
fn enter(journey: &Journey, room: &Room, party: Party) -> RoomSim {
    let exploration = &journey.exploration;
    let mut sim = RoomSim::new(party, room.clone(), journey.room_seed(), journey.arrival.at);
    if exploration.rooms[journey.room].is_cleared || !room.is_a_fight(&sim.content) {
        sim.clear();
    }
    sim.opened = exploration.rooms[journey.room].opened;
    sim.is_sealed = exploration.keeps_seals(&journey.world, journey.room);
    sim.unlock(|key| exploration.keys[key]);
    sim.admit(journey.entrance().unwrap_or(Door::BACK));
    if journey.came_by() == Some(LinkKind::Drop) {
        sim.crash_land();
    }
    if let Some(phase) = journey.practised_phase {
        sim.practise_phase(phase);
    }
    sim
}
