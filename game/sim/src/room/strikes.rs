//! What the bodies' shots and blows do to whatever they reach.

use super::{FoeState, RoomEvent, RoomSim, Stone};
use crate::content::{AttackRange, CharmCause, ItemAction, StrikeCause};
use crate::party::{EventSubject, PartyEventKind, Strike};
use crate::units::{Body, Direction, Ticks, Tile, TileSet};

/// What stands on a tile, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Foe(usize),
    Stone(usize),
    Chest(usize),
    Bell(Body),
}

impl RoomSim {
    pub(super) fn target_at(&self, tile: Tile) -> Option<Target> {
        let stone = || self.stones.iter().position(|stone| stone.tile == tile && stone.is_whole());
        let chest = || self.room.chests.iter().position(|&chest| chest == tile);
        let foe = self.foes.iter().position(|foe| foe.covers(tile));
        let bell =
            || self.puzzle()?.bells.iter().find(|bell| bell.0 == tile).map(|bell| Target::Bell(bell.1));
        foe.map(Target::Foe)
            .or_else(|| stone().map(Target::Stone))
            .or_else(|| chest().map(Target::Chest))
            .or_else(bell)
    }

    /// Returns one tile of each foe and standing stone in `zone`. They are found first, since a strike may move one or make more.
    pub fn targets_in(&self, zone: TileSet) -> TileSet {
        let foes = self.foes.iter().filter_map(|foe| foe.tiles().find(|&tile| zone.contains(tile)));
        let stones = self.stones.iter().filter(|stone| stone.is_standing()).map(|stone| stone.tile);
        foes.chain(stones).collect::<TileSet>() & zone
    }

    /// Whether a player would know to have `body` shoot at `target`.
    pub(super) fn is_a_mark_for(&self, body: Body, target: Target) -> bool {
        match target {
            Target::Foe(index) => !matches!(self.foes[index].state, FoeState::Hiding | FoeState::Down { .. }),
            Target::Stone(index) => {
                self.puzzle().is_none() && self.stones[index].is_standing() && !self.stones[index].is_warded()
            }
            Target::Bell(whose) => whose == body,
            Target::Chest(_) => false,
        }
    }

    /// Yields the tile of each foe and stone that a charm may aim at.
    pub(super) fn marks(&self) -> impl Iterator<Item = Tile> + Clone {
        let foes =
            self.foes.iter().filter(|foe| !matches!(foe.state, FoeState::Hiding | FoeState::Down { .. }));
        let stones = self.stones.iter().filter(|stone| stone.is_standing() && !stone.is_warded());
        foes.map(|foe| foe.tile).chain(stones.map(|stone| stone.tile))
    }

    /// Applies a strike that has reached `target` on `tile` travelling by `stride`, and returns whether it stops there.
    pub(super) fn strike(
        &mut self,
        body: Body,
        target: Target,
        tile: Tile,
        stride: Tile,
        mut strike: Strike,
    ) -> bool {
        if !self.sees(body, tile) {
            strike.accuracy -= self.content.rules.combat.blind_penalty;
        }
        match target {
            Target::Foe(index) => return self.strike_foe(body, index, stride, strike),
            Target::Stone(_) if self.puzzle().is_some() => {
                self.party.report(EventSubject::At(tile), PartyEventKind::Blocked)
            }
            Target::Stone(index) if self.stones[index].is_buried() => return false,
            Target::Stone(index) => {
                let roll = self.roll_for(body, strike);
                let penalty = if strike.range == AttackRange::Melee {
                    self.content.cast.stone.melee_penalty
                } else {
                    0
                };
                match self.party.roll_against_stone(strike.scaled(100 - penalty), roll) {
                    Some((damage, is_critical)) => self.crack(index, body, damage, is_critical),
                    None => self.party.report(EventSubject::At(tile), PartyEventKind::Missed),
                }
            }
            Target::Bell(whose) if whose == body => self.ring(body, tile),
            Target::Chest(_) | Target::Bell(_) => {}
        }
        true
    }

    fn roll_for(&mut self, body: Body, strike: Strike) -> i32 {
        if strike.is_sure { 0 } else { self.party.aim(body) }
    }

    /// Reports that a strike has done harm.
    pub(super) fn report_hit(&mut self, by: Body, at: Tile) {
        self.events.push(RoomEvent::Hit { by, at });
        self.hits += 1;
        self.count_hit();
    }

    pub(super) fn crack(&mut self, index: usize, by: Body, damage: i32, is_critical: bool) {
        let Some(damage) = self.damage_to_stone(index, by, damage) else { return };
        let was_kept = self.is_kept(index);
        let kept = self.kept_hp(index).unwrap_or(i32::MIN);
        let stone = &mut self.stones[index];
        stone.hp = (stone.hp - damage).max(kept.min(stone.hp));
        stone.hit_at = Some(self.now);
        let Stone { tile, hp, .. } = *stone;
        self.report_hit(by, tile);
        let hurt = PartyEventKind::Hurt { damage, is_critical, is_protected: false };
        self.party.report(EventSubject::At(tile), if was_kept { PartyEventKind::Blocked } else { hurt });
        if hp <= 0 {
            self.shatter(index, by);
        }
    }

    /// Breaks a stone, which heals all three and gives obols.
    pub(super) fn shatter(&mut self, index: usize, by: Body) {
        let at = self.stones[index].tile;
        self.stones[index].hp = 0;
        self.events.push(RoomEvent::StoneFell { at });
        self.wake_a_stone();
        self.cause_for_all(CharmCause::StoneFell, Some(at));
        self.provoke(StrikeCause::StoneFell, at, by, None);
        let amount = self.party.give_healing(by, self.content.cast.stone.heals);
        let amount = self.drop_cherries(at, amount);
        let class = &self.content.cast.stone;
        for body in Body::ALL {
            self.party.on(body).heal(amount);
        }
        self.party.perform(&[ItemAction::Obols(class.obols * self.party.groove.multiplier())], by);
    }

    pub(super) fn open_chest(&mut self, index: usize, by: Body) {
        let at = self.room.chests[index];
        if self.opened.contains(at) {
            return self.events.push(RoomEvent::Bumped { body: by });
        }
        self.opened.insert(at);
        self.events.push(RoomEvent::Opened { at });
        self.party.perform(&self.content.items.chest, by);
    }

    fn strike_foe(&mut self, body: Body, index: usize, stride: Tile, strike: Strike) -> bool {
        let mut foe = self.foes[index].clone();
        let now = self.now;
        if !foe.character.is_standing() || self.is_out_of_reach(&foe) {
            return false;
        }
        let Some(strike) = self.guard(&foe, body, stride, strike) else {
            self.party.report(EventSubject::At(foe.tile), PartyEventKind::Blocked);
            return true;
        };
        self.unmask(&mut foe);
        let roll = self.roll_for(body, strike);
        let landing = self.party.on_foe(&mut foe.character, foe.tile).take(strike, roll);
        if let Some(landing) = landing {
            self.report_hit(body, foe.tile);
            foe.hit_at[body] = Some(now);
            foe.struck_along = Some(stride);
            foe.flinched_at = foe.flinched_at.filter(|&last| now < last + Ticks::BEAT).or(Some(now));
            let behind = foe.tile.toward(Direction::of(stride));
            let is_moved = landing.shoves
                && self.is_vacant(behind)
                && !self.content.foe(foe.kind).mini_boss
                && !foe.post.is_a_pen();
            if is_moved {
                foe.fly_to(behind, now, Ticks::QUARTER_BEAT);
                self.party.report(EventSubject::At(behind), PartyEventKind::Moved);
            }
            if is_moved || foe.character.stun > 0 {
                foe.interrupt(now, &self.content.rules.foes);
            }
        }
        self.foes[index] = foe;
        self.bury_foes();
        landing.is_some()
    }
}
