//! Damage and healing, on both sides.

use super::{Happening, Sim};
use crate::rules::{Beats, Body, Ticks, Tile};

/// After a hurt she cannot be hurt again for this long.
const MERCY: Ticks = Beats(2).ticks();
/// How long a fallen body lies before a sister can raise her.
const REVIVAL: Ticks = Beats(4).ticks();

/// What the bodies can hit, by its index.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Foe(usize),
    Stone(usize),
}

/// An attack that has reached a body, and lands a quarter of a beat later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    body: Body,
    /// Where it is, and the tiles just before and after on its way.
    path: [Tile; 3],
    lands: Ticks,
}

impl Sim {
    pub fn is_spared(&self, body: Body) -> bool {
        self.bodies[body].hurt_at.is_some_and(|hurt_at| self.now < hurt_at + MERCY)
    }

    pub(super) fn target_at(&self, tile: Tile) -> Option<Target> {
        let stone = self.stones.iter().position(|stone| stone.tile == tile && stone.is_whole());
        stone
            .map(Target::Stone)
            .or_else(|| self.foes.iter().position(|foe| foe.tile == tile).map(Target::Foe))
    }

    pub(super) fn damage(&mut self, target: Target, amount: i32, by: Body) {
        let (at, hp) = match target {
            Target::Foe(index) => {
                let foe = &mut self.foes[index];
                foe.flinched_at.take_if(|last| *last + Ticks::BEAT <= self.now);
                foe.flinched_at.get_or_insert(self.now);
                (foe.tile, &mut foe.hp)
            }
            Target::Stone(index) => {
                let stone = &mut self.stones[index];
                stone.hit_at = Some(self.now);
                (stone.tile, &mut stone.hp)
            }
        };
        *hp -= amount;
        self.happenings.push(Happening::Hit { by, at });
        match target {
            _ if *hp > 0 => {}
            Target::Foe(index) => {
                self.foes.remove(index);
                self.happenings.push(Happening::FoeFell { at });
            }
            Target::Stone(_) => {
                self.happenings.push(Happening::StoneFell { at });
                Body::ALL.into_iter().for_each(|body| self.heal(body, self.content.stone.heals));
            }
        }
    }

    /// An attack arrives at `tile`, travelling by `stride`. Says whether a body is there to stop it.
    pub(super) fn threaten(&mut self, tile: Tile, stride: Tile) -> bool {
        // One who is stepping toward it has not yet left this tile, and must not swap places with it.
        let leaving = || Body::ALL.into_iter().find(|&body| self.bodies[body].is_leaving(tile, self.now));
        let Some(body) = self.body_at(tile).or_else(leaving) else {
            return false;
        };
        let threat = Threat {
            body,
            path: [tile - stride, tile, tile + stride],
            lands: self.now + Ticks::QUARTER_BEAT,
        };
        let is_caught = self.is_caught(threat);
        if is_caught {
            self.threats.push(threat);
            self.happenings.push(Happening::Threatened { body });
        }
        is_caught
    }

    pub(super) fn land_threats(&mut self) {
        while let Some(threat) = self.threats.first().copied().filter(|threat| threat.lands <= self.now) {
            self.threats.remove(0);
            if self.is_caught(threat) {
                let (body, state) = (threat.body, &mut self.bodies[threat.body]);
                (state.hp, state.hurt_at) = (state.hp - 1, Some(self.now));
                self.happenings.push(if state.is_standing() {
                    Happening::Hurt { body }
                } else {
                    Happening::Fell { body }
                });
            }
        }
    }

    /// A sister next to a fallen body gives her half of her own HP.
    pub(super) fn revive_fallen(&mut self) {
        for body in Body::ALL {
            let fallen = &self.bodies[body];
            if fallen.is_standing() || fallen.hurt_at.is_some_and(|fell_at| self.now < fell_at + REVIVAL) {
                continue;
            }
            let beside = self.bodies.iter().filter(|(_, sister)| sister.tile.steps_to(fallen.tile) == 1);
            if let Some((donor, gift)) =
                beside.map(|(donor, sister)| (donor, sister.gift())).max_by_key(|&(_, gift)| gift)
            {
                self.bodies[donor].hp -= gift;
                self.heal(body, gift);
            }
        }
    }

    pub(super) fn heal(&mut self, body: Body, amount: i32) {
        let state = &mut self.bodies[body];
        let (before, after) = (state.hp, (state.hp + amount).min(self.content.bodies[body].hp));
        state.hp = after;
        if after > before {
            self.happenings.push(if before > 0 {
                Happening::Healed { body }
            } else {
                Happening::Revived { body }
            });
        }
    }

    /// A body in mid-step is safe if either of her tiles is.
    fn is_caught(&self, Threat { body, path, .. }: Threat) -> bool {
        self.bodies[body].is_standing()
            && !self.is_spared(body)
            && self.footing(body).iter().all(|spot| path.iter().any(|&tile| spot.overlaps(tile)))
    }
}
