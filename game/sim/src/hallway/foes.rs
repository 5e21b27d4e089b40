//! The foes of a hallway as characters: their blows, and the shots of whoever dodges them.
//!
//! A foe always finishes her pattern, so that no cue vanishes. With no HP left she reels, and does no more harm.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Course, CueVerdict, HallwayEvent, March};
use crate::content::{AttackRange, Content, HallwayFoeClass, HallwayFoeKind, HallwayFoeRole, Stat};
use crate::party::{BodyOrFoe, Character, EventSubject, PartyEventKind, Strike};
use crate::units::{Body, Tile};

#[derive(Clone, Debug)]
pub struct HallwayFoe {
    pub kind: HallwayFoeKind,
    pub character: Character,
    /// The places of her first and last attacks in [`Course::hazards`].
    pub attacks: RangeInclusive<usize>,
}

impl HallwayFoe {
    /// Returns the course's own foe, or else a common one for each attack. Content may have no class for either.
    pub(super) fn all_in(course: &Course, content: &Arc<Content>) -> Vec<Self> {
        let attacks = course.hazards.iter().enumerate().filter(|(_, hazard)| hazard.is_foe);
        let own = content.find_hallway_foe(|foe| Some(&foe.name) == course.foe.as_ref());
        if let (Some(kind), Some(first), Some(last)) =
            (own, attacks.clone().next(), attacks.clone().next_back())
        {
            return vec![Self::new(kind, first.0..=last.0, content)];
        }
        let common = |index: usize, role| {
            Some(Self::new(content.find_hallway_foe(|foe| foe.role == role)?, index..=index, content))
        };
        attacks
            .filter_map(|(index, hazard)| {
                common(index, if hazard.is_sudden { HallwayFoeRole::Charges } else { HallwayFoeRole::Rounds })
            })
            .collect()
    }

    fn new(kind: HallwayFoeKind, attacks: RangeInclusive<usize>, content: &Arc<Content>) -> Self {
        let mut character = Character::new(content, BodyOrFoe::HallwayFoe(kind));
        character.own[Stat::MaxHp as usize] = 100 * (attacks.end() - attacks.start()) as i32;
        character.own[Stat::DeathBlow as usize] = 0;
        Self { kind, character, attacks }
    }

    pub fn is_beaten(&self) -> bool {
        !self.character.is_standing()
    }

    /// Returns the step on which the last of the file meets her last attack.
    pub fn last_step(&self, course: &Course) -> i32 {
        course.hazards[self.attacks.clone()].iter().map(|hazard| hazard.last_step()).max().unwrap_or(0)
    }

    /// Returns the tile that stands for her in the party's events.
    pub fn place(&self) -> Tile {
        Tile::new(*self.attacks.start() as i32, 0)
    }
}

impl March {
    /// Returns who makes the attack that has this place in the course's hazards, if she has a class.
    pub fn attacker(&self, hazard: usize) -> Option<&HallwayFoe> {
        self.foes.iter().find(|foe| foe.attacks.contains(&hazard))
    }

    /// Returns the foe whose hallway this is.
    pub fn own_foe(&self) -> Option<(&HallwayFoe, &HallwayFoeClass)> {
        let foe = self.foes.first()?;
        Some((foe, self.party.content.hallway_foe(foe.kind))).filter(|(_, class)| !class.role.is_common())
    }

    /// Returns what her attack does to a body that it reaches. It does nothing while she reels or is stunned.
    pub(super) fn strike_of(&self, foe: &HallwayFoe) -> Option<Strike> {
        let blow = &self.party.content.hallway_foe(foe.kind).blow;
        (!foe.is_beaten() && foe.character.stun == 0).then(|| foe.character.strike(blow, AttackRange::Melee))
    }

    /// Has each body that dodged on this step strike back, and settles with each foe whose last attack is past.
    pub(super) fn fight_back(&mut self) {
        let content = self.party.content.clone();
        let mut foes = std::mem::take(&mut self.foes);
        for foe in &mut foes {
            let last_step = foe.last_step(&self.course);
            if self.step > last_step {
                continue;
            }
            let (class, place) = (content.hallway_foe(foe.kind), foe.place());
            self.party.on_foe(&mut foe.character, place).pass_beat();
            for body in self.party.standing() {
                if let Some(cue) = self.cue(self.step, body)
                    && foe.attacks.contains(&cue.hazard)
                    && cue.verdict.is_some_and(|verdict| verdict != CueVerdict::Missed)
                {
                    self.strike_back(body, foe, class, self.course.hazards[cue.hazard].is_sudden);
                }
            }
            // Luck never robs a flawless answer to a boss.
            if self.step == last_step
                && class.role.guards_a_room()
                && self.tally.misses == 0
                && !foe.is_beaten()
            {
                self.party.on_foe(&mut foe.character, place).fall();
            }
            if self.step == last_step && foe.is_beaten() {
                self.events.push(HallwayEvent::FoeFell { hazard: *foe.attacks.end() });
                if let Some(first) = self.party.standing().last() {
                    self.party.perform(&class.prize, first);
                }
            }
        }
        self.foes = foes;
    }

    fn strike_back(&mut self, body: Body, foe: &mut HallwayFoe, class: &HallwayFoeClass, is_sudden: bool) {
        let place = foe.place();
        if foe.is_beaten() {
            if class.spills > 0 {
                self.party.pack.obols += class.spills;
                self.party.report(EventSubject::At(place), PartyEventKind::Obols(class.spills));
            }
            return;
        }
        let own = &self.party.content.cast.bodies[body];
        let strike = if class.charges && is_sudden {
            self.party[body].strike(&own.melee, AttackRange::Melee)
        } else {
            self.party[body].strike(&own.shot.blow, AttackRange::Ranged)
        };
        let roll = self.party.aim(body);
        // Nothing moves her off her beat.
        self.party.on_foe(&mut foe.character, place).take(Strike { shove: 0, ..strike }, roll);
    }
}
