//! Moves the bodies by their orders.

use super::accents::Playing;
use super::strikes::Target;
use super::{Outcome, RoomEvent, RoomSim};
use crate::content::rules::StanceRules;
use crate::content::{AttackRange, CharmCause};
use crate::party::{PartyEventKind, Strike};
use crate::units::{
    Aspect, Body, Direction, EightWayDirection, Ground, HalfTile, RuleOptions, SteeringOrder, Step,
    StepDirection, Ticks, Tile, TileSet,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BodyState {
    pub tile: Tile,
    pub facing: Direction,
    pub hurt_at: Option<Ticks>,
    /// Whether the next hit on her is turned aside.
    pub has_ward: bool,
    /// The percent that is added to her first shot after she is next played.
    pub charge: i32,
    pub(super) playing: Playing,
    pub(super) fell_at: Option<Ticks>,
    /// The time of her last step, whether or not it went anywhere.
    pub(super) steered_at: Ticks,
    /// Her offset from `tile` in half tiles. See [`HalfTile`].
    half: Tile,
    /// The spot that she is gliding from, and when she will have left it.
    leaving: (HalfTile, Ticks),
    leaning: Option<EightWayDirection>,
    /// A step that a sister is in the way of. She takes it if the sister makes the same one.
    pushing: Option<Step>,
}

impl BodyState {
    pub(super) fn new(tile: Tile, now: Ticks) -> Self {
        Self {
            tile,
            facing: Direction::default(),
            hurt_at: None,
            has_ward: false,
            charge: 0,
            playing: Playing::since(now),
            fell_at: None,
            steered_at: now,
            half: Tile::default(),
            leaving: (tile.into(), now),
            leaning: None,
            pushing: None,
        }
    }

    pub fn spot(&self) -> HalfTile {
        HalfTile::new(self.tile, self.half)
    }

    /// Sets her down squarely on `tile`. She keeps her aim.
    pub(super) fn carry_to(&mut self, tile: Tile, now: Ticks) {
        self.tile = tile;
        self.half = Tile::default();
        self.leaving = (tile.into(), now);
        self.pushing = None;
    }

    /// Sets her gliding to `tile`, which she reaches at `until`. She keeps her aim.
    pub(super) fn glide_to(&mut self, tile: Tile, until: Ticks) {
        let from = self.spot();
        self.carry_to(tile, until);
        self.leaving.0 = from;
    }

    /// Whether she is neither moving nor being steered.
    pub(super) fn is_at_rest(&self, now: Ticks) -> bool {
        self.leaning.is_none() && now >= self.leaving.1
    }

    pub(super) fn is_leaving(&self, tile: Tile, now: Ticks) -> bool {
        self.leaving.0.overlaps(tile) && now < self.leaving.1
    }

    /// Whether she has been left alone for long enough.
    pub(super) fn is_parked(&self, now: Ticks, rules: &StanceRules) -> bool {
        self.leaning.is_none() && now >= self.leaving.1.max(self.steered_at) + rules.parked.ticks()
    }
}

impl RoomSim {
    pub fn obey(&mut self, body: Body, order: SteeringOrder) {
        match order {
            _ if self.dash.is_some() || matches!(self.outcome, Some((Outcome::Lost, _))) => {}
            SteeringOrder::Step(step) => {
                if self.puzzle_state.is_chained {
                    self.drag(step)
                } else if self.aspect() == Aspect::Striding {
                    self.queue_stride(body, step)
                } else {
                    self.step(body, step)
                }
                self.work_puzzle();
            }
            SteeringOrder::Turn(direction) => self.bodies[body].facing = direction,
            SteeringOrder::Lean(heading) => self.bodies[body].leaning = heading,
        }
    }

    pub fn set_options(&mut self, options: RuleOptions) {
        if std::mem::replace(&mut self.options, options).half_steps != options.half_steps {
            for state in &mut self.bodies.0 {
                (state.half, state.leaning) = (Tile::default(), None);
            }
        }
    }

    /// Whether a step that way would move her, given that sisters being steered the same way go too.
    pub fn is_way_open(&self, body: Body, heading: EightWayDirection) -> bool {
        let goes_too =
            |sister| self.bodies[sister].leaning == Some(heading) && self.is_way_open(sister, heading);
        self.is_clear(body, heading, self.stride())
            && self.sisters_at(body, self.bodies[body].spot().moved(heading, self.stride())).all(goes_too)
    }

    /// Returns the tiles that she could walk over, if no sister or foe were in the way.
    pub fn walkable(&self, body: Body) -> TileSet {
        let bears_her = |ground: Ground| ground.is_firm() || ground == self.content.cast.bodies[body].crosses;
        self.room
            .tiles()
            .filter(|&(tile, ground)| bears_her(ground) && !self.is_solid(tile))
            .map(|(tile, _)| tile)
            .collect()
    }

    /// Returns the two spots that she is between, or the same one twice when she is at rest.
    pub(super) fn footing(&self, body: Body) -> [HalfTile; 2] {
        let spot = self.bodies[body].spot();
        let BodyState { leaving: (left, until), leaning, .. } = &self.bodies[body];
        match leaning.filter(|&heading| self.is_way_open(body, heading)) {
            _ if self.now < *until => [spot, *left],
            Some(heading) => [spot, spot.moved(heading, self.stride())],
            None => [spot, spot],
        }
    }

    /// Pushes her a tile, if there is room. She keeps her aim, and her next step is still her own.
    pub(super) fn shove(&mut self, body: Body, way: Direction) {
        if self.is_free(body, way.into(), 2) {
            let state = &mut self.bodies[body];
            let from = state.spot();
            let to = state.spot().moved(way.into(), 2);
            state.tile = to.tile();
            state.leaving = (from, self.now + Ticks::QUARTER_BEAT);
            state.pushing = None;
            self.party.on(body).report(PartyEventKind::Moved);
        }
    }

    /// Sets her down on `tile`. She keeps her aim, and her next step is still her own.
    pub(super) fn carry(&mut self, body: Body, tile: Tile) {
        let state = &mut self.bodies[body];
        state.leaving = (state.spot(), self.now + Ticks::QUARTER_BEAT);
        state.tile = tile;
        state.half = Tile::default();
        state.pushing = None;
        self.party.on(body).report(PartyEventKind::Moved);
    }

    /// Returns a step's length in half tiles.
    fn stride(&self) -> i32 {
        if self.options.half_steps && self.aspect() != Aspect::Striding { 1 } else { 2 }
    }

    fn sisters_at(&self, body: Body, spot: HalfTile) -> impl Iterator<Item = Body> {
        Body::ALL
            .into_iter()
            .filter(move |&sister| sister != body && self.bodies[sister].spot().overlaps(spot))
    }

    /// Whether the ground lets her go `halves` that way. A diagonal does not cut a solid corner, or any of a puzzle's.
    fn is_passable(&self, body: Body, heading: EightWayDirection, halves: i32) -> bool {
        let from = self.bodies[body].spot();
        let bears_her = |tile| {
            let ground = self.room.ground(tile);
            ground.is_firm() && !self.is_barred(body, tile)
                || ground == self.content.cast.bodies[body].crosses
                || ground.door().is_some_and(|door| self.is_open(door))
        };
        let can_cut = |tile| !self.is_solid(tile) && (self.puzzle().is_none() || bears_her(tile));
        let mut corners = heading.aside.into_iter().flat_map(|aside| [aside, heading.direction]);
        from.moved(heading, halves).tiles().all(bears_her)
            && corners.all(|way| from.moved(way.into(), halves).tiles().all(can_cut))
    }

    fn is_clear(&self, body: Body, heading: EightWayDirection, halves: i32) -> bool {
        self.is_passable(body, heading, halves)
            && self.bodies[body]
                .spot()
                .moved(heading, halves)
                .tiles()
                .all(|tile| self.target_at(tile).is_none())
    }

    fn is_free(&self, body: Body, heading: EightWayDirection, halves: i32) -> bool {
        self.is_clear(body, heading, halves)
            && self.sisters_at(body, self.bodies[body].spot().moved(heading, halves)).next().is_none()
    }

    /// Returns the heading that she takes. A blocked diagonal slides along whichever side is open.
    fn slide(&self, body: Body, heading: EightWayDirection) -> EightWayDirection {
        let sides = heading.aside.into_iter().flat_map(|aside| [heading.direction.into(), aside.into()]);
        std::iter::once(heading)
            .chain(sides)
            .find(|&way| self.is_passable(body, way, self.stride()))
            .unwrap_or(heading)
    }

    pub(super) fn step(&mut self, body: Body, mut step: Step) {
        let state = &mut self.bodies[body];
        state.facing = step.style.facing().unwrap_or(state.facing);
        state.pushing = None;
        state.steered_at = self.now;
        step.style.heading = self.slide(body, step.style.heading);
        self.push_stone(body, step.style.heading);
        let state = &self.bodies[body];
        let heading = step.style.heading;
        let stride = self.stride();
        let met =
            state.spot().moved(heading, stride).tiles().find_map(|tile| Some((self.target_at(tile)?, tile)));
        match met.filter(|_| self.party.is_standing(body)) {
            Some((Target::Chest(index), _)) => self.open_chest(index, body),
            Some((Target::Stone(index), _)) if self.stones[index].is_buried() => self.bump(body, heading),
            Some((target, tile)) => {
                self.events.push(RoomEvent::Struck { body, direction: heading.direction });
                let strike = self.strike_by(body, &self.content.cast.bodies[body].melee, AttackRange::Melee);
                // Half steps come twice as often, so each strikes half as hard.
                let strike = Strike { damage: (strike.damage * stride + 1) / 2, ..strike };
                self.strike(body, target, tile, heading.direction.offset(), strike);
                self.count_step(body, step);
                self.cause(CharmCause::Blow, body, None);
            }
            _ if self.is_free(body, heading, stride) => self.advance(body, step),
            _ if let Some(sister) = self.sister_to_swap_with(body, heading) => self.swap(body, sister, step),
            _ if self.is_clear(body, heading, stride) => self.bodies[body].pushing = Some(step),
            _ => self.bump(body, heading),
        }
    }

    pub(super) fn step_if_free(&mut self, body: Body, step: Step) {
        if self.is_free(body, step.style.heading, self.stride()) {
            self.advance(body, step);
        } else {
            self.bump(body, step.style.heading);
        }
    }

    /// Returns the sister in her way, if a charm lets them change places. One who is being steered is about to make way.
    fn sister_to_swap_with(&self, body: Body, heading: EightWayDirection) -> Option<Body> {
        let swaps = self.party.charms_of(body).any(|held| self.content.charm(held.id).swaps);
        let ahead = self.bodies[body].spot().moved(heading, self.stride());
        let sister = self.sisters_at(body, ahead).find(|&sister| self.bodies[sister].spot() == ahead)?;
        let back = EightWayDirection {
            direction: heading.direction.opposite(),
            aside: heading.aside.map(Direction::opposite),
        };
        let is_still = self.bodies[sister].is_at_rest(self.now);
        let can_stand =
            self.is_clear(body, heading, self.stride()) && self.is_clear(sister, back, self.stride());
        (swaps && self.is_fighting() && is_still && can_stand).then_some(sister)
    }

    fn swap(&mut self, body: Body, sister: Body, step: Step) {
        let from = self.bodies[sister].spot();
        let to = self.bodies[body].spot();
        let state = &mut self.bodies[sister];
        state.tile = to.tile();
        state.half = to.half();
        state.leaving = (from, self.now + Ticks::BEAT);
        state.pushing = None;
        self.events.push(RoomEvent::Stepped {
            body: sister,
            from: from.tile(),
            to: to.tile(),
            beat: step.at.beat(),
        });
        self.advance(body, step);
        self.cause(CharmCause::Swap, body, Some(to.tile()));
    }

    fn bump(&mut self, body: Body, heading: EightWayDirection) {
        let door = self.room.ground(self.bodies[body].tile + heading.offset()).door();
        let is_locked = door.is_some_and(|door| self.lock_on(door).is_some());
        self.events.push(if is_locked { RoomEvent::Rattled { body } } else { RoomEvent::Bumped { body } });
    }

    fn advance(&mut self, body: Body, step: Step) {
        let StepDirection { heading, is_strafing } = step.style;
        let stride = self.stride();
        let dashes = is_strafing
            && self.content.rules.travel.strafing_dashes
            && self.outcome.is_some()
            && self.is_free(body, heading, stride * 2);
        self.advance_by(body, step, if dashes { stride * 2 } else { stride });
    }

    /// Moves her by `halves` half tiles, which the caller has found to be free.
    pub(super) fn advance_by(&mut self, body: Body, step: Step, halves: i32) {
        let heading = step.style.heading;
        let stride = self.stride();
        let lasts = Ticks(Ticks::HALF_BEAT.0 * i64::from(stride));
        let glide_ends = (step.at + lasts).clamp(self.now + Ticks(lasts.0 / 2), self.now + lasts);

        let state = &mut self.bodies[body];
        let from = state.spot();
        let to = state.spot().moved(heading, halves);
        state.tile = to.tile();
        state.half = to.half();
        state.leaving = (from, glide_ends);
        state.pushing = None;
        self.events.push(RoomEvent::Stepped { body, from: from.tile(), to: to.tile(), beat: step.at.beat() });
        self.count_step(body, step);
        self.cause(CharmCause::Step, body, Some(from.tile()));
        self.pick_up(body);
        self.work_gates();

        for follower in Body::ALL {
            if let Some(hers) = self.bodies[follower].pushing
                && hers.style.heading.offset() == heading.offset()
                && step.meant <= hers.at
                && self.bodies[follower].spot().moved(heading, stride).overlaps(from)
                && self.is_free(follower, heading, stride)
            {
                self.advance(follower, Step { meant: step.meant, ..hers });
            }
        }
    }
}
