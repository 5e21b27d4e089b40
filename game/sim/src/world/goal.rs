//! The way to a fight's stones, and the places in the room that it needs. `docs/goals.md` describes each.

use serde::Deserialize;

use super::Room;
use crate::parse::unknown;
use crate::units::{Body, Direction, Ground, Tile, TileSet};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum GoalKind {
    #[default]
    Standing,
    Fleeing,
    Waves,
    Echo,
    Push,
    Lantern,
    Chorus,
    Collapse,
}

crate::all_variants!(GoalKind);
crate::variant_names!(GoalKind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    pub kind: GoalKind,
    /// The lantern's tile, or a track's start, corners and end.
    pub sites: Vec<Tile>,
}

/// One push along a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackStep {
    /// Where the stone is before it.
    pub tile: Tile,
    pub way: Direction,
    /// The straight stretch that it belongs to, from 0.
    pub leg: usize,
}

impl TrackStep {
    /// Returns the tile that it is pushed from.
    pub fn post(self) -> Tile {
        self.tile - self.way.offset()
    }

    pub fn end(self) -> Tile {
        self.tile.toward(self.way)
    }

    /// Returns the body whose leg this is. They take turns.
    pub fn owner(self) -> Body {
        Body::ALL[self.leg % Body::ALL.len()]
    }
}

impl Goal {
    pub const MOST_SITES: usize = 16;

    /// Reads the words after `goal` in a room file: a name, and then each site as `COLUMN,ROW` from 1.
    pub(super) fn parse(name: &str, sites: &[&str]) -> Result<Self, String> {
        let kind = GoalKind::ALL.into_iter().find(|kind| kind.name() == name);
        let kind = kind.ok_or_else(|| unknown("a goal", name, GoalKind::ALL.map(GoalKind::name)))?;
        Ok(Self { kind, sites: sites.iter().copied().map(Tile::parse).collect::<Result<_, _>>()? })
    }

    pub fn lantern(&self) -> Option<Tile> {
        self.sites.first().copied().filter(|_| self.kind == GoalKind::Lantern)
    }

    /// Returns the tiles that the bodies have to stand on: those around the lantern, or along the track.
    pub fn places(&self) -> TileSet {
        let track = self.track().flat_map(|step| [step.post(), step.tile, step.end()]);
        TileSet::from_iter(self.lantern()).grown() | track.collect()
    }

    /// Yields each push from the track's start to its end.
    pub fn track(&self) -> impl Iterator<Item = TrackStep> + Clone {
        self.sites.windows(2).enumerate().flat_map(|(leg, ends)| {
            let (from, way) = (ends[0], Direction::of(ends[1] - ends[0]));
            (0..from.steps_to(ends[1])).map(move |done| TrackStep {
                tile: from + way.offset() * done,
                way,
                leg,
            })
        })
    }
}

impl Room {
    /// Returns the largest stretch of floor that every body can walk, with every stone whole.
    pub fn main_floor(&self) -> TileSet {
        let firm: TileSet =
            self.tiles().filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile).collect();
        let mut left = firm - self.stones.iter().chain(&self.chests).copied().collect();
        let mut largest = TileSet::default();
        while let Some(tile) = left.iter().next() {
            let stretch = TileSet::from_iter([tile]).spread(left);
            left = left - stretch;
            largest = if stretch.len() > largest.len() { stretch } else { largest };
        }
        largest
    }

    /// Returns the tiles that a goal must leave alone: the pickups, the traps, and the floor by each door.
    pub fn reserved_tiles(&self) -> TileSet {
        let doors: TileSet =
            self.tiles().filter(|(_, it)| it.door().is_some()).map(|(tile, _)| tile).collect();
        let traps = self.planted.iter().filter(|foe| foe.post.is_a_trap()).map(|foe| foe.tile);
        doors.grown().grown() | self.pickups.iter().map(|it| it.tile).chain(traps).collect()
    }

    /// Returns the tiles of `floor` that have floor all round them. Something solid on one is in nobody's way.
    pub fn clearings(&self, floor: TileSet) -> TileSet {
        floor - (TileSet::rectangle(Tile::default(), self.size()) - floor).grown()
    }

    /// Yields the tiles from `tile` to the first thing that stops a shot.
    pub fn lane(&self, tile: Tile, way: Direction) -> impl Iterator<Item = Tile> + Clone {
        tile.ray(way.offset()).take_while(|tile| {
            !self.ground(*tile).is_solid() && !self.stones.contains(tile) && !self.chests.contains(tile)
        })
    }

    /// Checks that the goal has the sites that it needs. The solver checks that they can be reached.
    pub fn check_goal(&self) -> Result<(), &'static str> {
        let Goal { kind, sites } = &self.goal;
        let require = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        require(sites.iter().all(|&site| self.contains(site)), "a place of the goal is outside the room")?;
        require(*kind == GoalKind::Standing || !self.stones.is_empty(), "a goal needs a stone")?;
        match kind {
            GoalKind::Lantern => require(
                sites.len() == 1 && self.ground(sites[0]) == Ground::Works,
                "the lantern needs one place, on empty floor",
            ),
            GoalKind::Push => {
                require((2..=Goal::MOST_SITES).contains(&sites.len()), "a track needs 2 to 16 places")?;
                require(self.stones.contains(&sites[0]), "a track must begin at a stone")?;
                let is_straight = |ends: &[Tile]| (ends[0].x == ends[1].x) != (ends[0].y == ends[1].y);
                require(sites.windows(2).all(is_straight), "each leg of a track must be a row or a column")?;
                let is_open = |tile: Tile| {
                    let is_taken = self.stones.contains(&tile) || self.chests.contains(&tile);
                    self.ground(tile).is_firm() && (tile == sites[0] || !is_taken)
                };
                require(
                    self.goal.track().all(|step| is_open(step.post()) && is_open(step.end())),
                    "a track needs empty floor along it, and behind the start of each leg",
                )
            }
            GoalKind::Waves if self.brood.is_empty() => Err("waves need a brood"),
            _ => require(sites.is_empty(), "only `lantern` and `push` take places"),
        }
    }

    /// Gives the room `goal`. A lantern is solid.
    pub fn set_goal(&mut self, goal: Goal) {
        if let Some(tile) = goal.lantern().filter(|&tile| self.main_floor().contains(tile)) {
            self.set(tile, Ground::Works);
        }
        self.goal = goal;
    }
}
