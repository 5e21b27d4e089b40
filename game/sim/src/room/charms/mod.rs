//! Sets off the triggers of the bodies' charms.
//!
//! Whatever happens is only noted as a cause, and the charms answer at the end of the tick. So a charm never acts in the
//! middle of a strike, and what one charm does can set off another.

mod areas;

use strum::EnumCount;

pub use areas::Field;

use super::shots::{FriendlyShot, Shot};
use super::{RoomEvent, RoomSim};
use crate::content::{CharmAction, CharmAim, CharmCause, CharmLook, ShotTraits};
use crate::party::HeldCharm;
use crate::units::{Beats, Body, SubTilePoint, Ticks, Tile, TileSet, Trio, raised};

/// The most causes that are answered in a tick, which ends any chain reaction.
const MOST_CAUSES: usize = 128;
/// The most charms that act for one body: three of her own, and duets.
const MOST_ACTING: usize = 16;
/// A charge builds up to this many times what one trigger adds.
const MOST_CHARGES: i32 = 3;

#[derive(Debug)]
pub(super) struct CharmState {
    causes: Vec<Cause>,
    /// How often each cause has come to each body in this room.
    counts: Trio<[u32; CharmCause::COUNT]>,
}

/// Something that has happened, for one body's charms to answer.
#[derive(Clone, Copy, Debug)]
struct Cause {
    kind: CharmCause,
    body: Body,
    at: Tile,
    heading: Tile,
    /// The percent of their power that the answers have.
    power: i32,
    /// Whether shots may be fired in answer.
    may_fire: bool,
}

impl Default for CharmState {
    fn default() -> Self {
        Self { causes: Vec::with_capacity(MOST_CAUSES), counts: Trio::default() }
    }
}

impl RoomSim {
    /// Notes a cause for `body`, at her own tile unless another is given.
    pub(super) fn cause(&mut self, kind: CharmCause, body: Body, at: Option<Tile>) {
        let cause = self.plain_cause(kind, body);
        self.note(Cause { at: at.unwrap_or(cause.at), ..cause });
    }

    pub(super) fn cause_for_all(&mut self, kind: CharmCause, at: Option<Tile>) {
        for body in Body::ALL {
            self.cause(kind, body, at);
        }
    }

    pub(super) fn cause_with_power(&mut self, kind: CharmCause, body: Body, power: i32) {
        self.note(Cause { power, ..self.plain_cause(kind, body) });
    }

    pub(super) fn cause_by_hit(&mut self, shot: &FriendlyShot, at: Tile, heading: Tile) {
        let power = shot.whole_power();
        self.note(Cause {
            kind: CharmCause::Hit,
            body: shot.body,
            at,
            heading,
            power,
            may_fire: !shot.is_from_a_hit,
        });
    }

    pub(super) fn work_charms(&mut self) {
        self.note_time();
        self.work_fields();
        let mut index = 0;
        while let Some(&cause) = self.charm_state.causes.get(index) {
            self.answer(cause);
            index += 1;
        }
        self.charm_state.causes.clear();
    }

    fn plain_cause(&self, kind: CharmCause, body: Body) -> Cause {
        let state = &self.bodies[body];
        Cause { kind, body, at: state.tile, heading: state.facing.offset(), power: 100, may_fire: true }
    }

    fn note(&mut self, cause: Cause) {
        let her = &self.party[cause.body];
        let can_act = her.is_standing() && her.charms.iter().any(Option::is_some) && self.is_fighting();
        if can_act && self.charm_state.causes.len() < MOST_CAUSES {
            self.charm_state.causes.push(cause);
        }
    }

    /// Notes the causes that come with the beat. A stunned body has none.
    fn note_time(&mut self) {
        let beat = self.now.beat();
        let is_on_the_beat = self.now.within_beat() == Ticks(0);
        for body in Body::ALL {
            let since_shot = (self.now - self.content.cast.bodies[body].shot.timing.delay()).within_beat();
            let rested = beat - (self.bodies[body].playing.at + Ticks::HALF_BEAT).beat();
            let causes = [
                (CharmCause::OffBeat, since_shot == Ticks::HALF_BEAT),
                (CharmCause::Beat, is_on_the_beat),
                (CharmCause::Downbeat, is_on_the_beat && beat.within_bar() == 0),
                (CharmCause::Backbeat, is_on_the_beat && beat.within_bar() % 2 == 1),
                (CharmCause::Rest, is_on_the_beat && rested > Beats(0) && rested.within_bar() == 0),
            ];
            for (kind, is_due) in causes {
                if is_due && self.party[body].stun == 0 {
                    self.cause(kind, body, None);
                }
            }
        }
    }

    fn answer(&mut self, cause: Cause) {
        let count = &mut self.charm_state.counts[cause.body][cause.kind as usize];
        *count = count.wrapping_add(1);
        let count = *count;
        let content = self.content.clone();
        let mut acting = [None; MOST_ACTING];
        for (slot, held) in acting.iter_mut().zip(self.party.charms_of(cause.body)) {
            *slot = Some(held);
        }
        for held in acting.into_iter().flatten() {
            for trigger in &content.charm(held.id).triggers {
                let is_due = trigger.on == cause.kind && count.is_multiple_of(trigger.every);
                if is_due && self.party[cause.body].is(trigger.when) && self.act(trigger.does, held, cause) {
                    self.events.push(RoomEvent::Charmed { body: cause.body, charm: held.id });
                }
            }
        }
    }

    /// Does what a trigger says, and returns whether that came to anything.
    fn act(&mut self, action: CharmAction, held: HeldCharm, cause: Cause) -> bool {
        let look = self.content.charm(held.id).look;
        let scaled = |amount: i32| raised(amount * held.rank, cause.power - 100);
        let by_groove = self
            .content
            .rules
            .rhythm
            .map_or(0, |rules| rules.level_charm_power * self.party.groove.level() as i32);
        let in_groove = |power: i32| raised(scaled(power), by_groove);
        match action {
            CharmAction::Fire { aim, power, shot } => {
                cause.may_fire && self.fire_charm(aim, in_groove(power), shot, look, cause)
            }
            CharmAction::Strike(strike) => self.strike_area(strike, in_groove(strike.power), look, cause),
            CharmAction::Charge(percent) => {
                let charge = &mut self.bodies[cause.body].charge;
                let before = *charge;
                *charge = (before + scaled(percent)).min(MOST_CHARGES * scaled(percent)).max(before);
                *charge > before
            }
            CharmAction::Heal(amount) => {
                let amount = self.party.give_healing(cause.body, scaled(amount));
                for body in Body::ALL {
                    self.party.on(body).heal(amount);
                }
                let zone = TileSet::from_iter(self.bodies.0.iter().map(|state| state.tile));
                self.events.push(RoomEvent::Burst { body: cause.body, look, from: cause.at, zone });
                true
            }
            CharmAction::Ward => !std::mem::replace(&mut self.bodies[cause.body].has_ward, true),
        }
    }

    fn fire_charm(
        &mut self,
        aim: CharmAim,
        power: i32,
        traits: ShotTraits,
        look: CharmLook,
        cause: Cause,
    ) -> bool {
        let Cause { body, at, heading, .. } = cause;
        let is_from_a_hit = cause.kind == CharmCause::Hit;
        let shot = FriendlyShot {
            power,
            is_from_a_hit,
            look: Some(look),
            // It leaves what it starts on alone.
            last_foe: self.foes.iter().find(|foe| foe.covers(at)).map(|foe| foe.id),
            last_stone: Some(at),
            ..self.shot_of(body, traits)
        };
        // Each way is so many steps ahead, and so many to her right.
        let (ahead, ways): (Option<Tile>, &[(i32, i32)]) = match aim {
            CharmAim::Ahead => (Some(heading), &[(1, 0)]),
            CharmAim::Behind => (Some(heading), &[(-1, 0)]),
            CharmAim::Sides => (Some(heading), &[(0, 1), (0, -1)]),
            CharmAim::Fork => (Some(heading), &[(1, 1), (1, -1)]),
            CharmAim::Cross => (Some(heading), &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
            CharmAim::Ring => {
                (Some(heading), &[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
            }
            CharmAim::Nearest => {
                let nearest = self.marks().filter(|&tile| tile != at).min_by_key(|tile| tile.steps_to(at));
                (nearest.map(|tile| tile - at), &[(1, 0)])
            }
            CharmAim::Steered => {
                let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
                let steered = sisters.max_by_key(|&sister| self.bodies[sister].steered_at);
                (steered.map(|sister| self.bodies[sister].facing.offset()), &[(1, 0)])
            }
        };
        let Some(ahead) = ahead else { return false };
        let room_left = Shot::MOST_FROM_CHARMS.saturating_sub(self.shots.len());
        for &(along, aside) in ways.iter().take(room_left) {
            let way = (ahead * along + Tile::new(-ahead.y, ahead.x) * aside) * SubTilePoint::PER_TILE;
            self.shots.push(shot.sent(at.centre(), SubTilePoint { x: way.x, y: way.y }));
        }
        room_left > 0
    }
}
