//! Gathers the foes that are met and beaten and the cards that are captured, until they are written to the career.

use hecatia_save::Career;
use hecatia_sim::content::Content;
use hecatia_sim::hallway::HallwayEvent;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::Session;

use super::{Entry, card_name};

/// Each list is in the order of the content's foes of that kind.
#[derive(Debug, Default)]
pub struct Sightings {
    in_rooms: Vec<Sighting>,
    in_hallways: Vec<Sighting>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    is_met: bool,
    beaten: u32,
    /// A bit for each phase whose card has been captured.
    captured: u64,
}

impl Sightings {
    pub fn new(content: &Content) -> Self {
        Self {
            in_rooms: vec![Sighting::default(); content.cast.foes.len()],
            in_hallways: vec![Sighting::default(); content.cast.hallway_foes.len()],
        }
    }

    pub fn watch(&mut self, session: &Session) {
        if let Some(sim) = session.sim() {
            for foe in &sim.foes {
                note(&mut self.in_rooms, foe.kind.0, |it| it.is_met = true);
            }
            for &event in &sim.events {
                match (event, &sim.cards) {
                    (RoomEvent::FoeFell { kind, .. }, _) => {
                        note(&mut self.in_rooms, kind.0, |it| it.beaten += 1)
                    }
                    (RoomEvent::CardEnded { is_captured: true }, Some(fight)) => {
                        note(&mut self.in_rooms, fight.kind.0, |it| it.captured |= fight.captured)
                    }
                    _ => {}
                }
            }
        }
        if let Some(march) = session.march() {
            for foe in &march.foes {
                note(&mut self.in_hallways, foe.kind.0, |it| it.is_met = true);
            }
            for &event in &march.events {
                if let HallwayEvent::FoeFell { hazard } = event
                    && let Some(foe) = march.attacker(hazard)
                {
                    note(&mut self.in_hallways, foe.kind.0, |it| it.beaten += 1);
                }
            }
        }
    }

    /// Moves all that has been gathered to `career`.
    pub fn write_to(&mut self, career: &mut Career, content: &Content) {
        let in_rooms = content.cast.foes.iter().map(Entry::Room).zip(&mut self.in_rooms);
        let in_hallways = content.cast.hallway_foes.iter().map(Entry::Hallway).zip(&mut self.in_hallways);
        for (entry, sighting) in in_rooms.chain(in_hallways) {
            let Sighting { is_met, beaten, captured } = std::mem::take(sighting);
            if is_met {
                entry.note_met(career);
            }
            if beaten > 0 {
                entry.note_beaten(career, beaten);
            }
            if let Entry::Room(boss) = entry
                && captured != 0
            {
                let phases = (0..u64::BITS as usize).filter(|phase| captured >> phase & 1 == 1);
                career.captured.extend(phases.map(|phase| card_name(boss, phase)));
            }
        }
    }
}

fn note(sightings: &mut [Sighting], kind: usize, change: impl FnOnce(&mut Sighting)) {
    if let Some(sighting) = sightings.get_mut(kind) {
        change(sighting);
    }
}
