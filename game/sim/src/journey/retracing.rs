//! Going by the map to a room that has been cleared, at the cost in hunger of walking there.

use super::{Journey, Place, TravelKind};
use crate::content::rules::TravelRules;
use crate::party::{Party, Refusal};
use crate::units::{Door, Ticks};
use crate::world::{LinkId, RoomId};

/// A way through cleared places, which is taken in one change of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retrace {
    pub to: RoomId,
    pub segments: u32,
    first: LinkId,
    last: LinkId,
}

impl Journey {
    /// Returns the cheapest way to `room` on which nothing is left to fight or to dodge.
    fn cleared_way_to(&self, room: RoomId) -> Option<Vec<LinkId>> {
        self.world.way(self.room, |it| it == room, |link| self.is_link_cleared(link))
    }

    /// Returns the furthest room that the map can take them to, on the way that the gold arrows point.
    pub fn frontier(&self) -> RoomId {
        let way = self.way_onward().into_iter().take_while(|&link| self.is_link_cleared(link));
        way.fold(self.room, |room, link| self.world.links[link].other_end(room))
    }

    /// Returns the way that the map would take them to `room` by, if it can from here and now.
    pub fn retraced_way(&self, room: RoomId, rules: &TravelRules) -> Option<Vec<LinkId>> {
        let is_safe =
            self.has_shop() || self.world_room().is_some() && self.exploration.rooms[self.room].is_cleared;
        let is_free = self.departure.is_none() && self.retrace.is_none() && self.outcome.is_none();
        let is_allowed = rules.dash.is_some() && !self.is_practice && room != self.room;
        self.cleared_way_to(room).filter(|_| is_safe && is_free && is_allowed)
    }

    /// Plans the way to `room`, and returns it with the party as they would arrive.
    pub fn plan_retrace(&self, room: RoomId, party: &Party) -> Result<(Retrace, Party), Refusal> {
        let way = self.retraced_way(room, &party.content.rules.travel).unwrap_or_default();
        let (&first, &last) = way.first().zip(way.last()).ok_or(Refusal::NoUse)?;
        let segments = self.world.segments(&way);
        let mut arriving = party.clone();
        arriving.cross_segments_eating(segments);
        if arriving.members.0.iter().any(|her| her.is_starving() || !her.is_standing()) {
            return Err(Refusal::WouldStarve);
        }
        Ok((Retrace { to: room, segments, first, last }, arriving))
    }

    /// Returns the door of this room that `retrace` begins at.
    pub fn first_door(&self, retrace: Retrace) -> Option<Door> {
        self.door_of(retrace.first)
    }

    /// Schedules leaving by the way that has been chosen on the map, if one has.
    pub(super) fn depart_retracing(&mut self, soonest: Ticks) {
        if let Some(Retrace { to, last, .. }) = self.retrace {
            let is_back = self.exploration.walked_from[last] == Some(to);
            self.depart(if is_back { TravelKind::Back } else { TravelKind::Onward }, Some(last), soonest);
        }
    }

    /// Takes the party over all but the last link of the way, and charges them for the whole of it.
    pub(super) fn cross_retraced(&mut self, Retrace { to, segments, last, .. }: Retrace, party: &mut Party) {
        self.exploration.rooms[self.room].is_cleared = true;
        self.room = self.world.links[last].other_end(to);
        self.at = Place::Room(self.room);
        self.segments += segments;
        party.cross_segments_eating(segments);
    }

    /// Whether the map can take them along a link: it is open, and it and both its ends are cleared.
    pub fn is_link_cleared(&self, id: LinkId) -> bool {
        let link = &self.world.links[id];
        let is_cleared = |room: RoomId| room == self.room || self.exploration.rooms[room].is_cleared;
        is_cleared(link.from)
            && is_cleared(link.to)
            && !link.has_no_return
            && self.course_of(id).is_none()
            && self.exploration.can_pass(&self.world, id)
    }
}
