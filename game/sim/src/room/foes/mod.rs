//! What foes do: roam, warn, attack and rest, all on the beat.

mod aiming;
mod attacks;
mod bosses;
mod combos;
mod gaits;
mod grips;
mod hidden_foes;
mod quirks;
mod specials;

pub use grips::Grip;
pub use hidden_foes::HiddenFoe;
pub use specials::SpecialAim;

use super::{CardFight, RoomSim};
use crate::content::rules::FoeRules;
use crate::content::{Attack, Content, FoeKind, FoeQuirk, ItemId, Stat, footprint};
use crate::party::{BodyOrFoe, Character};
use crate::units::{Beats, Ticks, Tile, TileSet, Trio};
use crate::world::{FoePlacement, PlacedFoe};

/// Identifies a foe while others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoeId(u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foe {
    pub id: FoeId,
    pub kind: FoeKind,
    pub character: Character,
    pub tile: Tile,
    /// The last hit that made her flinch. She flinches at most once a beat, so that she never flickers.
    pub flinched_at: Option<Ticks>,
    pub state: FoeState,
    /// Her last move: where from, when it began and when it ends.
    pub from: Tile,
    pub left: Ticks,
    pub arrives: Ticks,
    /// The way that she faces, and attacks next. A volley adds its three quarter turns.
    pub aim: Tile,
    /// How she waits for the bodies. It becomes `Free` once she has left her post.
    pub post: FoePlacement,
    pub twin: Option<FoeId>,
    /// When each body last hit her.
    pub hit_at: Trio<Option<Ticks>>,
    pub stolen: Option<ItemId>,
    pub special: SpecialAim,
    /// A boss's phase, from 0.
    pub phase: usize,
    /// The way that the last hit on her was going.
    pub(super) struck_along: Option<Tile>,
    /// The index of the stone that hatched her.
    pub(super) mother: Option<usize>,
    is_mini_boss: bool,
    /// Where an attack that does not travel will go off.
    zone: TileSet,
    attacks_made: usize,
    /// Whether her next attack follows at once on the one that she has just made.
    is_mid_combo: bool,
    next_move: Beats,
    next_attack: Beats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoeState {
    Roaming,
    Warning {
        until: Beats,
    },
    Charging {
        tiles_left: i32,
        per_tile: Ticks,
    },
    /// She looks like a chest.
    Hiding,
    /// She gets away with what she stole, unless she is felled first.
    Fleeing {
        until: Beats,
    },
    /// A twin who gets up again, unless the other is felled first.
    Down {
        until: Ticks,
    },
}

impl Foe {
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        footprint(self.is_mini_boss, self.tile)
    }

    pub fn covers(&self, tile: Tile) -> bool {
        self.tiles().any(|hers| hers == tile)
    }

    /// Returns the distance to `tile` from the nearest of her tiles, counting diagonals.
    fn reach_to(&self, tile: Tile) -> i32 {
        self.tiles().map(|hers| hers.reach_to(tile)).min().unwrap_or(0)
    }

    /// Returns the attack that she is warning of or making, or will make next.
    pub fn attack<'a>(&self, content: &'a Content) -> &'a Attack {
        let (_, attacks) = content.foe(self.kind).phase(self.phase);
        attacks.get(self.attacks_made % attacks.len().max(1)).unwrap_or(Attack::NONE)
    }

    /// Cancels her warning or her charge, since the marked tiles would no longer be the ones that she hits.
    pub(super) fn interrupt(&mut self, now: Ticks, rules: &FoeRules) {
        if matches!(self.state, FoeState::Warning { .. } | FoeState::Charging { .. }) {
            self.state = FoeState::Roaming;
            self.next_attack = now.beat() + rules.interrupted;
        }
    }

    pub(super) fn fly_to(&mut self, tile: Tile, now: Ticks, takes: Ticks) {
        self.from = self.tile;
        self.tile = tile;
        self.left = now;
        self.arrives = now + takes;
    }
}

impl RoomSim {
    pub fn mini_boss(&self) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.is_mini_boss)
    }

    pub(super) fn plant_foes(&mut self) {
        for index in 0..self.room.planted.len() {
            let planted @ PlacedFoe { tile, kind, post } = self.room.planted[index];
            if post.is_a_trap() {
                self.hidden_foes.push(HiddenFoe { planted, due: None, is_gone: false });
                continue;
            }
            self.add_foe(kind, tile, tile, None);
            let first_attack = self.now.beat() + self.content.rules.foes.first_warning;
            if let Some(foe) = self.foes.last_mut() {
                (foe.post, foe.next_attack) = (post, first_attack);
            }
        }
    }

    pub(super) fn add_foe(&mut self, kind: FoeKind, from: Tile, tile: Tile, mother: Option<usize>) {
        let class = self.content.foe(kind);
        let beat = self.now.beat();
        let id = FoeId(self.foes_added);
        self.foes_added += 1;
        let is_her_twin = |other: &&mut Foe| {
            let is_alike = self.content.foe(other.kind).ordinary_name() == class.ordinary_name();
            class.quirk == Some(FoeQuirk::Twin) && is_alike && other.twin.is_none()
        };
        let twin = self.foes.iter_mut().find(is_her_twin).map(|other| {
            other.twin = Some(id);
            other.id
        });
        self.foes.push(Foe {
            character: self.character_of(kind),
            flinched_at: None,
            state: if class.quirk == Some(FoeQuirk::Disguise) { FoeState::Hiding } else { FoeState::Roaming },
            left: self.now,
            arrives: self.now + Ticks::BEAT,
            aim: self.first_aim(class, tile),
            hit_at: Trio::default(),
            stolen: None,
            special: SpecialAim::default(),
            phase: 0,
            struck_along: None,
            post: FoePlacement::Free,
            is_mini_boss: class.mini_boss,
            zone: TileSet::default(),
            attacks_made: 0,
            is_mid_combo: false,
            next_move: beat + class.pace,
            next_attack: beat + self.content.rules.foes.hatchling_warning,
            id,
            kind,
            tile,
            from,
            twin,
            mother,
        });
        if self.cards.is_none() {
            self.cards = self.foes.last().and_then(|foe| CardFight::with(foe, &self.content, self.now));
        }
    }

    /// Makes the foe at `index` into a fresh `elite`, who waits as a hatchling does before she warns.
    pub(super) fn promote(&mut self, index: usize, elite: FoeKind) {
        let foe = &self.foes[index];
        self.foes[index] = Foe {
            kind: elite,
            character: self.character_of(elite),
            attacks_made: 0,
            is_mid_combo: false,
            next_attack: foe.next_attack.max(self.now.beat() + self.content.rules.foes.hatchling_warning),
            ..foe.clone()
        };
    }

    fn character_of(&self, kind: FoeKind) -> Character {
        let mut character = Character::new(&self.content, BodyOrFoe::Foe(kind));
        character.own[Stat::MaxHp as usize] += i32::from(self.party.difficulty.hp);
        character
    }

    /// Plays each foe's turn, on the beat.
    pub(super) fn steer_foes(&mut self) {
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index].clone();
            let beat = self.now.beat();
            let was_stunned = foe.character.stun > 0;
            self.party.on_foe(&mut foe.character, foe.tile).pass_beat();
            self.pace_boss(&mut foe);
            let state = foe.state;
            match state {
                FoeState::Down { until } if self.now >= until => self.rise(&mut foe),
                _ if was_stunned || !foe.character.is_standing() => {}
                FoeState::Warning { until } if beat >= until => self.attack(&mut foe),
                FoeState::Hiding if self.prey_beside(foe.tile).is_some() => self.unmask(&mut foe),
                FoeState::Roaming if self.begin_attack(&mut foe) => {}
                FoeState::Roaming | FoeState::Fleeing { .. } => self.walk(&mut foe),
                _ => {}
            }
            self.foes[index] = foe;
        }
        self.let_thieves_escape();
        self.bury_foes();
    }
}
