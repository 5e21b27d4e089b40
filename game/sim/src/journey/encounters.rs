//! Using a room's amenity, and meeting whoever stands in it.

use super::Journey;
use crate::content::{Choice, Content, Encounter, EncounterId, Payer, Term};
use crate::party::{Party, Refusal};
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Body, Ticks};

/// A choice that has been made, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub encounter: String,
    pub choice: String,
    /// Whether it was a gamble, and was lost.
    pub is_lost: bool,
}

/// An encounter as it goes for this party: a first meeting, or the second that their choice then has led to.
#[derive(Clone, Copy, Debug)]
pub struct Meeting<'a> {
    pub id: EncounterId,
    pub encounter: &'a Encounter,
    pub text: &'a str,
    pub choices: &'a [Choice],
}

impl Journey {
    /// Returns the meeting in the present room, whether or not it has been answered.
    pub fn meeting<'a>(&self, content: &'a Content) -> Option<Meeting<'a>> {
        let placed = self.world_room()?.room.as_ref()?.encounter?;
        let encounter = content.encounter(placed.id);
        let first = self.exploration.answers.iter().find(|it| it.encounter == encounter.name);
        let returns = || encounter.returns.iter().filter(|_| placed.is_return);
        let visit = returns()
            .find(|visit| first.is_some_and(|it| visit.after.contains(&it.choice)))
            .or_else(|| returns().next_back());
        let (text, choices) =
            visit.map_or((&encounter.text, &encounter.choices), |it| (&it.text, &it.choices));
        Some(Meeting { id: placed.id, encounter, text, choices })
    }

    /// Whether the player should now be asked. That waits a moment, so that she sees who it is, unless they are leaving.
    pub fn is_encounter_due(&self, sim: &RoomSim) -> bool {
        sim.room.encounter.is_some_and(|it| !sim.opened.contains(it.tile))
            && self.has_been_calm_for(sim.content.encounters.rules.encounter_delay(), sim)
    }

    /// Makes the choice at `index`. `body` is the one whom the player has picked, if it asks for one.
    pub fn choose(&mut self, index: usize, body: Body, sim: &mut RoomSim) -> Result<(), Refusal> {
        let content = sim.content.clone();
        let waiting = sim.room.encounter.filter(|it| sim.are_doors_open() && !sim.opened.contains(it.tile));
        let (placed, meeting) = waiting.zip(self.meeting(&content)).ok_or(Refusal::NoUse)?;
        let choice = meeting.choices.get(index).ok_or(Refusal::NoUse)?;
        if !sim.party.can_choose(choice, body) {
            return Err(Refusal::TooDear);
        }
        sim.opened.insert(placed.tile);
        self.settle(&choice.terms, choice.who, body, &mut sim.party);
        let is_lost = choice.gamble.as_ref().is_some_and(|it| !sim.party.dice.chance(it.chance));
        if let Some(gamble) = &choice.gamble {
            self.settle(if is_lost { &gamble.lose } else { &gamble.win }, choice.who, body, &mut sim.party);
        }
        let encounter = meeting.encounter.name.clone();
        self.exploration.answers.push(Answer { encounter, choice: choice.name.clone(), is_lost });
        Ok(())
    }

    /// Uses the room's amenity, once, when the room has been won.
    pub fn use_amenity(&mut self, sim: &mut RoomSim) {
        let Some((at, id)) = sim.room.amenity.filter(|it| !sim.opened.contains(it.0)) else { return };
        if self.has_been_calm_for(sim.content.encounters.rules.amenity_delay(), sim) {
            sim.opened.insert(at);
            sim.events.push(RoomEvent::Opened { at });
            self.settle(&sim.content.amenity(id).terms, Payer::All, Body::Hell, &mut sim.party);
        }
    }

    fn has_been_calm_for(&self, delay: Ticks, sim: &RoomSim) -> bool {
        let won = sim.outcome.filter(|_| sim.are_doors_open() && self.outcome.is_none() && !self.is_practice);
        won.is_some_and(|(_, at)| sim.now >= at.max(self.arrival.at) + delay || self.departure.is_some())
    }

    fn settle(&mut self, terms: &[Term], who: Payer, picked: Body, party: &mut Party) {
        for term in terms {
            for body in party.bearers(term, who, picked) {
                party.settle(term, body);
            }
            if let Term::Survey(links) = *term {
                self.exploration.survey(&self.world, self.room, None, links);
            }
        }
    }
}
