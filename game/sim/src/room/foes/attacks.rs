//! A foe's warning, and the attack that follows it.

use super::{Foe, FoeState, SpecialAim};
use crate::content::{AttackDelivery, AttackShape, Gait, Stat};
use crate::room::harm::FoeStrike;
use crate::room::{RoomEvent, RoomSim, Shot};
use crate::units::{Beats, Ticks, Tile};

impl RoomSim {
    /// Returns each tile that `foe`'s coming attack will hit, with the way that it will be going, if it travels.
    pub fn marked_by(&self, foe: &Foe) -> impl Iterator<Item = (Tile, Option<Tile>)> {
        let from = foe.tile;
        let range = foe.attack(&self.content).range;
        let lines = self
            .strides_of(foe)
            .flat_map(move |stride| self.line(from, stride, range).map(move |tile| (tile, Some(stride))));
        lines.chain(foe.zone.iter().map(|tile| (tile, None)))
    }

    pub fn warning_of(&self, foe: &Foe) -> Beats {
        let usual = self.content.foe(foe.kind).warning_of(foe.attack(&self.content));
        self.allowing_for_dancers(usual + foe.special.extra_warning)
    }

    pub(in crate::room) fn allowing_for_dancers(&self, warning: Beats) -> Beats {
        if self.options.is_assisted {
            Beats(warning.0 * i64::from(self.content.rules.foes.assisted_warning))
        } else {
            warning
        }
    }

    /// Starts her warning if she has somebody to aim at, and returns whether she had.
    pub(super) fn warn(&mut self, foe: &mut Foe) -> bool {
        if self.content.foe(foe.kind).phase(foe.phase).1.is_empty() || self.is_out_of_reach(foe) {
            return false;
        }
        if self.is_frozen(foe) || self.content.foe(foe.kind).gait == Gait::Sneaking && !self.sneak_up(foe) {
            return false;
        }
        let aimed = if let AttackShape::Special(special) = foe.attack(&self.content).shape {
            self.aim_special(foe, special)
        } else {
            foe.special = SpecialAim::default();
            self.take_aim(foe)
        };
        let Some((aim, zone)) = aimed else { return false };
        let until = self.now.beat() + self.warning_of(foe);
        let rest = self.party.difficulty.hurry(self.content.foe(foe.kind).rest).0 * 100
            / i64::from(100 + foe.character.stat(Stat::Speed));
        foe.aim = aim;
        foe.zone = zone;
        foe.state = FoeState::Warning { until };
        foe.next_attack = until + Beats(rest);
        self.events.push(RoomEvent::Warned { kind: foe.kind, at: foe.tile });
        true
    }

    pub(super) fn attack(&mut self, foe: &mut Foe) {
        let content = self.content.clone();
        let attack = foe.attack(&content);
        let incoming = self.strike_of(foe);
        match attack.shape.delivery() {
            AttackDelivery::Dash => {
                let tiles_left = self.line(foe.tile, foe.aim, attack.range).count() as i32;
                foe.state = FoeState::Charging {
                    tiles_left,
                    per_tile: Ticks(Ticks::BEAT.0 / i64::from(attack.speed)),
                };
                return;
            }
            AttackDelivery::Shots(_) => {
                let shot = |stride| Shot::hostile(incoming, foe.tile, stride, attack.speed, attack.range);
                self.shots.extend(self.strides_of(foe).map(shot));
            }
            AttackDelivery::Area => {
                self.events.push(RoomEvent::Erupted { shape: attack.shape, zone: foe.zone });
                self.threaten_zone(foe.zone, foe.tile, incoming);
            }
        }
        foe.state = FoeState::Roaming;
        foe.end_attack(&content);
        // Whoever has stepped aside gets a moment to hit back.
        let pause = if attack.shape.travels() { Beats(0) } else { content.rules.foes.still_after_attack };
        foe.next_move = foe.next_move.max(self.now.beat() + pause);
        if content.foe(foe.kind).gait == Gait::Leaping {
            self.leap(foe);
        }
        if matches!(attack.shape, AttackShape::Special(special) if special.moves_her()) {
            self.land(foe);
        }
        if foe.is_mid_combo {
            self.begin_attack(foe);
        }
    }

    pub(in crate::room) fn move_chargers(&mut self) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let FoeState::Charging { tiles_left, per_tile } = foe.state else { continue };
            if self.now < foe.arrives {
                continue;
            }
            let ahead = foe.tile + foe.aim;
            let aim = foe.aim;
            let incoming = self.strike_of(foe);
            let goes_on = tiles_left > 0 && self.is_vacant(ahead);
            if tiles_left > 0 && !goes_on {
                self.threaten(ahead, aim, incoming);
            }
            let foe = &mut self.foes[index];
            if goes_on {
                foe.fly_to(ahead, self.now, per_tile);
                foe.state = FoeState::Charging { tiles_left: tiles_left - 1, per_tile };
            } else {
                // She is dazed for a moment, which is the time to hit back.
                foe.next_move = self.now.beat() + self.content.rules.foes.still_after_charge;
                foe.state = FoeState::Roaming;
                foe.end_attack(&self.content);
            }
        }
    }

    pub(in crate::room) fn strike_of(&self, foe: &Foe) -> FoeStrike {
        let attack = foe.attack(&self.content);
        FoeStrike {
            by: foe.id,
            kind: foe.kind,
            strike: foe.character.strike(&attack.blow, attack.shape.range()),
            grip: foe.grip(),
        }
    }

    fn strides_of(&self, foe: &Foe) -> impl Iterator<Item = Tile> + use<> {
        let count = match foe.attack(&self.content).shape.delivery() {
            AttackDelivery::Shots(count) => count,
            AttackDelivery::Dash => 1,
            AttackDelivery::Area => 0,
        };
        std::iter::successors(Some(foe.aim), |aim| Some(Tile::new(-aim.y, aim.x))).take(count)
    }

    pub(super) fn line(&self, from: Tile, stride: Tile, range: i32) -> impl Iterator<Item = Tile> {
        from.ray(stride).take(range as usize).take_while(|&tile| !self.is_solid(tile))
    }
}
