//! Weighs each stroke that could be made on a beat of a fight.

use super::fight::Goal;
use super::floor::{self, Field};
use super::sight::Dangers;
use hecatia_sim::content::Quirk;
use hecatia_sim::room::{Foe, FoeState, RoomSim};
use hecatia_sim::units::{Body, Dice, Direction, Tile, TileSet, Trio};

/// A step nearer to where she is going is worth 10.
const A_BLOW: i32 = 12;
const IN_LINE: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub bodies: Trio<bool>,
    pub way: Direction,
    pub only_turns: bool,
}

/// What each body would give to be somewhere else.
pub struct Wants<'a> {
    sim: &'a RoomSim,
    goals: Trio<Goal>,
    fears: Fears<'a>,
    /// Where a step moves her, rather than striking or bumping.
    open: Trio<TileSet>,
}

pub struct Fears<'a> {
    dangers: &'a Dangers,
    /// The steps to a tile that is not marked. None for an orb, which nothing harms.
    escapes: Trio<Option<Field>>,
    /// One who is about to look away keeps off every marked tile, however long it has to go.
    is_wary: bool,
}

impl Chord {
    pub fn of(body: Body, way: Direction) -> Self {
        Self { bodies: Trio::from_fn(|it| it == body), way, only_turns: false }
    }

    pub fn all(way: Direction) -> Self {
        Self { bodies: Trio([true; 3]), way, only_turns: false }
    }

    pub fn every() -> impl Iterator<Item = Self> + Clone {
        let sets =
            [1, 2, 4, 3, 5, 6, 7].into_iter().map(|set| Trio::from_fn(|body| set >> body as u8 & 1 == 1));
        sets.flat_map(|bodies| Direction::ALL.map(|way| Self { bodies, way, only_turns: false }))
    }

    /// Where it leaves them. The foremost goes first, so that a line never blocks itself.
    pub fn moves(self, mut tiles: Trio<Tile>, open: &Trio<TileSet>) -> Trio<Tile> {
        let mut file = Body::ALL;
        let way = self.way.offset();
        file.sort_by_key(|&body| -(tiles[body].x * way.x + tiles[body].y * way.y));
        for body in file.into_iter().filter(|&body| self.bodies[body] && !self.only_turns) {
            let next = tiles[body] + way;
            if open[body].contains(next) && !tiles.0.contains(&next) {
                tiles[body] = next;
            }
        }
        tiles
    }
}

/// For each body, the tiles that nothing stands on but perhaps a sister.
pub fn open_tiles(sim: &RoomSim) -> Trio<TileSet> {
    let foes: TileSet = sim.foes.iter().flat_map(|foe| foe.tiles()).collect();
    Trio::from_fn(|body| floor::walkable(sim, body) - foes)
}

impl<'a> Fears<'a> {
    pub fn new(sim: &RoomSim, dangers: &'a Dangers, open: &Trio<TileSet>, is_wary: bool) -> Self {
        let escape = |body: Body| {
            let is_at_risk = sim.party.is_standing(body) && !dangers.marked.is_empty();
            // A sister who is safe where she is will not make way.
            let open = open[body] - (floor::sisters(sim, body) - dangers.marked);
            is_at_risk.then(|| Field::to(open - dangers.marked, open))
        };
        Self { escapes: Trio::from_fn(escape), dangers, is_wary }
    }

    /// Of being on `tile` after this beat's step.
    pub fn cost(&self, body: Body, tile: Tile) -> i32 {
        let Some(escapes) = self.escapes[body].as_ref().filter(|_| self.dangers.marked.contains(tile)) else {
            return 0;
        };
        let steps = escapes.at(tile).min(9);
        match self.dangers.due.at(tile) - steps {
            ..0 => 400 + 40 * steps,
            0..=1 => 90 + 40 * steps,
            2..=3 => 30 + 20 * steps,
            _ if self.is_wary => 30 + 20 * steps,
            _ => 0,
        }
    }
}

impl<'a> Wants<'a> {
    pub fn new(sim: &'a RoomSim, dangers: &'a Dangers, goals: Trio<Goal>, is_wary: bool) -> Self {
        let open = open_tiles(sim);
        Self { fears: Fears::new(sim, dangers, &open, is_wary), sim, goals, open }
    }

    /// None if it is best to do nothing.
    pub fn best(&self, chords: impl Iterator<Item = Chord>, dice: &mut Dice) -> Option<Chord> {
        let idle = self.cost(Chord { bodies: Trio::default(), ..Chord::all(Direction::Up) });
        // Ties are broken by chance, or two sisters would dodge each other for ever.
        let luck = Direction::ALL.map(|_| dice.roll());
        let weighed = chords.map(|chord| (self.cost(chord), luck[chord.way as usize], chord));
        weighed.min_by_key(|&(cost, luck, _)| (cost, luck)).filter(|it| it.0 < idle).map(|it| it.2)
    }

    fn cost(&self, chord: Chord) -> i32 {
        let sim = self.sim;
        let before = Trio::from_fn(|body| sim.bodies[body].tile);
        let after = chord.moves(before, &self.open);
        let hers = |body: Body| {
            let facing = if chord.bodies[body] { chord.way } else { sim.bodies[body].facing };
            let place = |facing| self.goals[body].cost(after[body], facing);
            // A blow is worth turning aside for.
            let strikes = chord.bodies[body] && self.can_strike(body, chord.way);
            let place = if strikes {
                place(facing).min(place(sim.bodies[body].facing)) - A_BLOW
            } else {
                place(facing)
            };
            place + self.fears.cost(body, after[body])
        };
        let is_in_line = |axis: fn(Tile) -> i32| after.0.iter().all(|&tile| axis(tile) == axis(after.0[0]));
        let is_drilled =
            sim.mini_boss().is_some_and(|foe| sim.content.foe(foe.kind).quirk == Some(Quirk::Ranks));
        Body::ALL.into_iter().map(hers).sum::<i32>()
            - IN_LINE * i32::from(is_drilled && (is_in_line(|it| it.x) || is_in_line(|it| it.y)))
    }

    /// Whether a step `way` is a blow that can do harm.
    fn can_strike(&self, body: Body, way: Direction) -> bool {
        let sim = self.sim;
        let tile = self.sim.bodies[body].tile.toward(way);
        let is_open = |foe: &Foe| match sim.content.foe(foe.kind).quirk {
            _ if matches!(foe.state, FoeState::Hiding | FoeState::Down { .. }) => false,
            Some(Quirk::Shield | Quirk::Watchful) => foe.aim != way.opposite().offset(),
            Some(Quirk::Attuned) => sim.attuned_to() == Some(body),
            _ => true,
        };
        sim.party.is_standing(body)
            && (sim.foes.iter().any(|foe| foe.covers(tile) && is_open(foe))
                || sim.stones.iter().any(|it| it.tile == tile && it.is_whole()))
    }
}
