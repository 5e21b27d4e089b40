//! What foes do: roam, warn, attack and rest, all on the beat.

mod attacks;
mod bosses;
mod gaits;
mod hidden_foes;
mod quirks;

pub use hidden_foes::HiddenFoe;

use super::RoomSim;
use crate::content::{Attack, Content, FoeKind, ItemId, Quirk, footprint};
use crate::party::{Character, CharacterKind};
use crate::units::{Beats, Ticks, Tile, TileSet, Trio};
use crate::world::{FoePost, PlacedFoe};

/// No foe starts a warning sooner than this after she hatches, or after the bodies come in.
const SETTLING: Beats = Beats(4);
const WELCOME: Beats = Beats(8);

/// It stays hers while others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoeId(u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foe {
    pub id: FoeId,
    pub kind: FoeKind,
    pub character: Character,
    pub tile: Tile,
    /// The last hit that showed. One a beat does, so that she never flickers.
    pub flinched_at: Option<Ticks>,
    pub state: FoeState,
    /// Her last move: where from, when it began and when it ends.
    pub from: Tile,
    pub left: Ticks,
    pub arrives: Ticks,
    /// The way that she faces, and attacks next. A volley adds its three quarter turns.
    pub aim: Tile,
    /// She is free once she has left it.
    pub post: FoePost,
    pub twin: Option<FoeId>,
    /// When each body last hit her.
    pub hit_at: Trio<Option<Ticks>>,
    pub stolen: Option<ItemId>,
    /// A boss's, from 0.
    pub phase: usize,
    /// The way that the last hit on her was going.
    pub(super) struck_along: Option<Tile>,
    /// The index of the stone that hatched her.
    pub(super) mother: Option<usize>,
    is_mini_boss: bool,
    /// Where an attack that does not travel will go off.
    zone: TileSet,
    attacks_made: usize,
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

    /// From the nearest of her tiles, counting diagonals.
    fn reach_to(&self, tile: Tile) -> i32 {
        self.tiles().map(|hers| hers.reach_to(tile)).min().unwrap_or(0)
    }

    /// The attack that she is warning of or making, or will make next.
    pub fn attack<'a>(&self, content: &'a Content) -> &'a Attack {
        let (_, attacks) = content.foe(self.kind).phase(self.phase);
        &attacks[self.attacks_made % attacks.len()]
    }

    /// Her marked tiles would no longer be the ones that she hits, so she starts over.
    pub(super) fn interrupt(&mut self, now: Ticks) {
        if matches!(self.state, FoeState::Warning { .. } | FoeState::Charging { .. }) {
            (self.state, self.next_attack) = (FoeState::Roaming, now.beat() + Beats(2));
        }
    }

    pub(super) fn fly_to(&mut self, tile: Tile, now: Ticks, takes: Ticks) {
        (self.from, self.tile, self.left, self.arrives) = (self.tile, tile, now, now + takes);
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
            let first_attack = self.now.beat() + WELCOME;
            self.foes
                .last_mut()
                .into_iter()
                .for_each(|foe| (foe.post, foe.next_attack) = (post, first_attack));
        }
    }

    pub(super) fn add_foe(&mut self, kind: FoeKind, from: Tile, tile: Tile, mother: Option<usize>) {
        let (class, beat, id) = (self.content.foe(kind), self.now.beat(), FoeId(self.foes_added));
        self.foes_added += 1;
        let is_her_twin =
            |other: &&mut Foe| class.quirk == Some(Quirk::Twin) && other.kind == kind && other.twin.is_none();
        let twin = self.foes.iter_mut().find(is_her_twin).map(|other| {
            other.twin = Some(id);
            other.id
        });
        self.foes.push(Foe {
            character: Character::new(&self.content, CharacterKind::Foe(kind)),
            flinched_at: None,
            state: if class.quirk == Some(Quirk::Disguise) { FoeState::Hiding } else { FoeState::Roaming },
            left: self.now,
            arrives: self.now + Ticks::BEAT,
            aim: self.first_aim(class, tile),
            hit_at: Trio::default(),
            stolen: None,
            phase: 0,
            struck_along: None,
            post: FoePost::Free,
            is_mini_boss: class.mini_boss,
            zone: TileSet::default(),
            attacks_made: 0,
            next_move: beat + class.pace,
            next_attack: beat + SETTLING,
            id,
            kind,
            tile,
            from,
            twin,
            mother,
        });
    }

    /// Each foe's turn, on the beat.
    pub(super) fn steer_foes(&mut self) {
        for index in 0..self.foes.len() {
            let (mut foe, beat) = (self.foes[index].clone(), self.now.beat());
            let was_stunned = foe.character.stun > 0;
            self.party.on_foe(&mut foe.character, foe.tile).pass_beat();
            self.pace_boss(&mut foe);
            let state = foe.state;
            match state {
                FoeState::Down { until } if self.now >= until => self.rise(&mut foe),
                _ if was_stunned || !foe.character.is_standing() => {}
                FoeState::Warning { until } if beat >= until => self.attack(&mut foe),
                FoeState::Hiding if self.prey_beside(foe.tile).is_some() => self.unmask(&mut foe),
                FoeState::Roaming if beat >= foe.next_attack && self.warn(&mut foe) => {}
                FoeState::Roaming | FoeState::Fleeing { .. } => self.walk(&mut foe),
                _ => {}
            }
            self.foes[index] = foe;
        }
        self.let_thieves_escape();
        self.bury_foes();
    }
}
