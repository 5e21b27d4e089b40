//! How the bodies obey.

use super::{Happening, Outcome, Sim};
use crate::rules::{Beats, Body, Direction, Ticks, Tile};

/// What the player's keys have come to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// `meant` is earlier than `beat` for a step that has had to wait.
    Step {
        direction: Direction,
        beat: Beats,
        meant: Beats,
    },
    Turn(Direction),
    /// She is being steered this way, or no longer.
    Lean(Option<Direction>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BodyState {
    pub tile: Tile,
    pub facing: Direction,
    pub hp: i32,
    pub hurt_at: Option<Ticks>,
    /// The tile that she is gliding from, and when she will have left it.
    leaving: (Tile, Ticks),
    leaning: Option<Direction>,
    /// A step that a sister is in the way of. She takes it if the sister makes the same one.
    pushing: Option<(Direction, Beats)>,
}

impl BodyState {
    pub(super) fn new(tile: Tile, hp: i32, now: Ticks) -> Self {
        Self {
            tile,
            facing: Direction::default(),
            hp,
            hurt_at: None,
            leaving: (tile, now),
            leaning: None,
            pushing: None,
        }
    }

    /// A fallen body is an orb: she can be steered, but neither fires nor is fired at.
    pub fn is_standing(&self) -> bool {
        self.hp > 0
    }

    pub(super) fn is_leaving(&self, tile: Tile, now: Ticks) -> bool {
        self.leaving.0 == tile && now < self.leaving.1
    }
}

impl Sim {
    pub fn obey(&mut self, body: Body, order: Order) {
        match order {
            _ if matches!(self.outcome, Some((Outcome::Lost, _))) => {}
            Order::Step { direction, beat, meant } => self.step(body, direction, beat, meant),
            Order::Turn(direction) => self.bodies[body].facing = direction,
            Order::Lean(direction) => self.bodies[body].leaning = direction,
        }
    }

    /// Whether a step that way would move her, given that sisters being steered the same way go too.
    pub fn is_way_open(&self, body: Body, direction: Direction) -> bool {
        let ahead = self.bodies[body].tile.toward(direction);
        let goes_too =
            |sister| self.bodies[sister].leaning == Some(direction) && self.is_way_open(sister, direction);
        self.can_tread(body, ahead)
            && self.target_at(ahead).is_none()
            && self.body_at(ahead).is_none_or(goes_too)
    }

    /// The two tiles that she is between; the same one twice when she is at rest.
    pub(super) fn footing(&self, body: Body) -> [Tile; 2] {
        let BodyState { tile, leaving: (left, until), leaning, .. } = self.bodies[body];
        match leaning.filter(|&direction| self.is_way_open(body, direction)) {
            _ if self.now < until => [tile, left],
            Some(direction) => [tile, tile.toward(direction)],
            None => [tile, tile],
        }
    }

    fn can_tread(&self, body: Body, tile: Tile) -> bool {
        let ground = self.room.ground(tile);
        ground.is_firm() || ground == self.content.bodies[body].crosses
    }

    fn step(&mut self, body: Body, direction: Direction, beat: Beats, meant: Beats) {
        let state = &mut self.bodies[body];
        (state.facing, state.pushing) = (direction, None);
        let (ahead, is_standing) = (state.tile.toward(direction), state.is_standing());
        match self.target_at(ahead) {
            Some(target) if is_standing => {
                self.happenings.push(Happening::Struck { body, direction });
                self.damage(target, self.content.bodies[body].melee, body);
            }
            None if self.can_tread(body, ahead) => match self.body_at(ahead) {
                Some(_) => self.bodies[body].pushing = Some((direction, beat)),
                None => self.advance(body, direction, beat, meant),
            },
            _ => self.happenings.push(Happening::Bumped { body }),
        }
    }

    fn advance(&mut self, body: Body, direction: Direction, beat: Beats, meant: Beats) {
        let state = &mut self.bodies[body];
        let (from, to) = (state.tile, state.tile.toward(direction));
        let glide_ends =
            (beat + Beats::ONE).ticks().clamp(self.now + Ticks::HALF_BEAT, self.now + Ticks::BEAT);
        (state.tile, state.leaving, state.pushing) = (to, (from, glide_ends), None);
        self.happenings.push(Happening::Stepped { body, from, to, beat });

        if let Some(follower) = self.body_at(from - direction.offset())
            && let Some((way, her_beat)) = self.bodies[follower].pushing
            && way == direction
            && meant <= her_beat
        {
            self.advance(follower, direction, her_beat, meant);
        }
    }
}
