//! Weighs each stroke that could be made on a beat of a fight.

use super::aspect::AspectScorer;
use super::dance::DanceScorer;
use super::dangers::Dangers;
use super::fight::FiringPosts;
use super::floor;
use hecatia_sim::content::FoeQuirk;
use hecatia_sim::room::{FallenCherries, Foe, FoeState, RoomSim};
use hecatia_sim::units::{Body, Dice, Direction, DistanceField, Tile, TileSet, Trio};

/// The worth of a blow and of standing in line, where a step nearer to the goal is worth 10.
const BLOW_WORTH: i32 = 12;
const LINE_WORTH: i32 = 9;
/// The worth of being beside fallen cherries, and what each step from them takes off that.
const CHERRY_WORTH: i32 = 90;
const CHERRY_STEP: i32 = 25;
/// The cost of each turn or step that a body still needs to get out of a foe's grip.
const GRIP_COST: i32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub bodies: Trio<bool>,
    pub direction: Direction,
    pub only_turns: bool,
}

/// Scores each chord by where it leaves the three bodies.
pub struct ChordScorer<'a> {
    sim: &'a RoomSim,
    goals: Trio<FiringPosts>,
    danger: DangerScorer<'a>,
    aspect: AspectScorer<'a>,
    /// The tiles onto which a step moves each body, rather than striking or bumping.
    open: Trio<TileSet>,
}

pub struct DangerScorer<'a> {
    dangers: &'a Dangers,
    /// Each body's steps to a tile that is not marked. A fallen body has none, since nothing harms her.
    escapes: Trio<Option<DistanceField>>,
    /// A wary bot is about to look away, so it keeps off every marked tile, however late the hit is due.
    is_wary: bool,
    dance: DanceScorer,
}

impl Chord {
    pub fn of(body: Body, direction: Direction) -> Self {
        Self { bodies: Trio::from_fn(|it| it == body), direction, only_turns: false }
    }

    pub fn all(direction: Direction) -> Self {
        Self { bodies: Trio([true; 3]), direction, only_turns: false }
    }

    pub fn every() -> impl Iterator<Item = Self> + Clone {
        let sets =
            [1, 2, 4, 3, 5, 6, 7].into_iter().map(|set| Trio::from_fn(|body| set >> body as u8 & 1 == 1));
        sets.flat_map(|bodies| Direction::ALL.map(|direction| Self { bodies, direction, only_turns: false }))
    }

    /// Returns where the chord leaves the bodies. The foremost goes first, so that a line never blocks itself.
    pub fn moves(self, mut tiles: Trio<Tile>, open: &Trio<TileSet>) -> Trio<Tile> {
        let mut file = Body::ALL;
        let direction = self.direction.offset();
        file.sort_by_key(|&body| -(tiles[body].x * direction.x + tiles[body].y * direction.y));
        for body in file.into_iter().filter(|&body| self.bodies[body] && !self.only_turns) {
            let next = tiles[body] + direction;
            if open[body].contains(next) && !tiles.0.contains(&next) {
                tiles[body] = next;
            }
        }
        tiles
    }
}

/// Returns for each body the tiles that nothing stands on, except perhaps a sister.
pub fn open_tiles(sim: &RoomSim) -> Trio<TileSet> {
    let foes: TileSet = sim.foes.iter().flat_map(|foe| foe.tiles()).collect();
    Trio::from_fn(|body| {
        (floor::walkable(sim, body) - foes) | TileSet::from_iter(super::goals::pushed_into(sim, body))
    })
}

impl<'a> DangerScorer<'a> {
    pub fn new(sim: &RoomSim, dangers: &'a Dangers, open: &Trio<TileSet>, is_wary: bool) -> Self {
        let escape = |body: Body| {
            let is_at_risk = sim.party.is_standing(body) && !dangers.marked.is_empty();
            // A sister who is safe where she is will not make way.
            let open = open[body] - (floor::sisters(sim, body) - dangers.marked);
            is_at_risk.then(|| DistanceField::to(open - dangers.marked, open))
        };
        let dance = DanceScorer::new(sim, dangers.landings, open, is_wary);
        Self { escapes: Trio::from_fn(escape), dangers, is_wary, dance }
    }

    /// Returns the cost of being on `tile` after this beat's step.
    pub fn cost(&self, body: Body, tile: Tile) -> i32 {
        self.cost_of_marks(body, tile) + self.dance.cost(body, tile)
    }

    fn cost_of_marks(&self, body: Body, tile: Tile) -> i32 {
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

impl<'a> ChordScorer<'a> {
    pub fn new(sim: &'a RoomSim, dangers: &'a Dangers, goals: Trio<FiringPosts>, is_wary: bool) -> Self {
        let open = open_tiles(sim);
        let aspect = AspectScorer::new(sim);
        Self { danger: DangerScorer::new(sim, dangers, &open, is_wary), aspect, sim, goals, open }
    }

    /// Returns the cheapest of `chords`, or `None` if it is best to do nothing.
    pub fn best(&self, chords: impl Iterator<Item = Chord>, dice: &mut Dice) -> Option<Chord> {
        let idle = self.cost(Chord { bodies: Trio::default(), ..Chord::all(Direction::Up) });
        // Ties are broken by chance, or two sisters would dodge each other for ever.
        let luck = Direction::ALL.map(|_| dice.roll());
        let weighed = chords.map(|chord| (self.cost(chord), luck[chord.direction as usize], chord));
        weighed.min_by_key(|&(cost, luck, _)| (cost, luck)).filter(|it| it.0 < idle).map(|it| it.2)
    }

    fn cost(&self, chord: Chord) -> i32 {
        let sim = self.sim;
        let before = Trio::from_fn(|body| sim.bodies[body].tile);
        let after = self.aspect.moves(chord, before, &self.open);
        let hers = |body: Body| {
            let facing = if chord.bodies[body] { chord.direction } else { sim.bodies[body].facing };
            let place = |facing| self.aspect.place_cost(&self.goals[body], before[body], after[body], facing);
            // A blow is worth turning aside for.
            let strikes = chord.bodies[body] && !chord.only_turns && self.can_strike(body, chord.direction);
            let place = if strikes {
                place(facing).min(place(sim.bodies[body].facing)) - BLOW_WORTH
            } else {
                place(facing)
            };
            place + self.danger.cost(body, after[body]) - self.worth_of_cherries(body, after[body])
        };
        let is_in_line = |axis: fn(Tile) -> i32| after.0.iter().all(|&tile| axis(tile) == axis(after.0[0]));
        let is_drilled =
            sim.mini_boss().is_some_and(|foe| sim.content.foe(foe.kind).quirk == Some(FoeQuirk::Ranks));
        let facings =
            Trio::from_fn(|it| if chord.bodies[it] { chord.direction } else { sim.bodies[it].facing });
        let escapes = sim.foes.iter().filter_map(Foe::grip).flat_map(|grip| {
            sim.party.standing().map(move |body| grip.moves_to_escape(body, after, facings))
        });
        Body::ALL.into_iter().map(hers).sum::<i32>() + GRIP_COST * escapes.sum::<i32>()
            - self.aspect.worth(before, after)
            - LINE_WORTH * i32::from(is_drilled && (is_in_line(|it| it.x) || is_in_line(|it| it.y)))
    }

    /// Returns the pull of the nearest cherries on `body`. Those that only heal draw nobody while all are well.
    fn worth_of_cherries(&self, body: Body, tile: Tile) -> i32 {
        let party = &self.sim.party;
        let is_anybody_hurt = || party.members.0.iter().any(|her| her.hp() * 3 < her.max_hp() * 2);
        let wanted = self.sim.run_rules.cherries.iter().filter(|it| it.healing == 0 || is_anybody_hurt());
        let steps = wanted.map(|it| (it.tile.steps_to(tile) - FallenCherries::REACH).max(0)).min();
        steps.filter(|_| party.is_standing(body)).map_or(0, |it| (CHERRY_WORTH - CHERRY_STEP * it).max(0))
    }

    /// Returns whether a step in `direction` is a blow that can harm a foe. An accent does more to a stone.
    fn can_strike(&self, body: Body, direction: Direction) -> bool {
        let sim = self.sim;
        let tile = self.sim.bodies[body].tile.toward(direction);
        let is_open = |foe: &Foe| match sim.content.foe(foe.kind).quirk {
            _ if matches!(foe.state, FoeState::Hiding | FoeState::Down { .. }) => false,
            Some(FoeQuirk::Shield | FoeQuirk::Watchful) => foe.aim != direction.opposite().offset(),
            Some(FoeQuirk::Attuned) => sim.attuned_to() == Some(body),
            _ => true,
        };
        sim.party.is_standing(body) && sim.foes.iter().any(|foe| foe.covers(tile) && is_open(foe))
    }
}
