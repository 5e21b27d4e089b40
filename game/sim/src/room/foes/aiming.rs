//! Where each shape of attack is aimed, and which tiles it marks.

use super::Foe;
use crate::content::{Attack, AttackShape, FoeClass};
use crate::room::RoomSim;
use crate::units::{Body, Direction, Tile, TileSet};

impl RoomSim {
    /// Returns a new foe's aim. A volley and a patrol each turn before they attack, so they start one turn back.
    pub(super) fn first_aim(&self, class: &FoeClass, tile: Tile) -> Tile {
        use AttackShape::*;
        let length = |way: &Direction| self.line(tile, way.offset(), 25).count();
        match class.attacks.first().unwrap_or(Attack::NONE).shape {
            Volley => Tile::DIAGONALS[0],
            Special(_) => Direction::Down.offset(),
            Patrol => Direction::ALL.into_iter().max_by_key(length).unwrap_or_default().opposite().offset(),
            Spit | Charge | Stab | Swipe | Pounce | Lob | Ring | RowStripes | ColumnStripes | Rows
            | Columns | Crosses | Stars | Ripples | Bands | Refuges => Direction::Down.offset(),
        }
    }

    /// Returns the way to a standing body on a tile beside `tile`.
    pub(super) fn prey_beside(&self, tile: Tile) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.prey_at(tile.toward(way)).is_some())
    }

    fn prey_at(&self, tile: Tile) -> Option<Body> {
        self.body_at(tile).filter(|&body| self.party.is_standing(body))
    }

    /// Returns her new aim and the tiles that she marks, if a body is there to attack.
    pub(super) fn take_aim(&self, foe: &Foe) -> Option<(Tile, TileSet)> {
        use AttackShape::*;
        let sizes = self.content.rules.attacks;
        let attack = foe.attack(&self.content);
        let here = foe.tile;
        let quarry = self.quarry_of(foe);
        let is_prey =
            |tile| self.prey_at(tile).is_some_and(|body| quarry.is_none_or(|quarry| quarry == body));
        let mut strides = Direction::ALL.into_iter().map(Direction::offset);
        let aim = match attack.shape {
            Spit | Charge => strides.find(|&stride| self.line(here, stride, attack.range).any(is_prey))?,
            // A foe who has come out at a body's back is facing it already.
            Stab => std::iter::once(foe.aim).chain(strides).find(|&stride| is_prey(here + stride))?,
            Patrol => foe.aim * -1,
            Special(_) => return None,
            Volley if foe.aim.y == 0 => Tile::DIAGONALS[0],
            Volley => Direction::Right.offset(),
            Swipe | Pounce | Lob | Ring | RowStripes | ColumnStripes | Rows | Columns | Crosses | Stars
            | Ripples | Bands | Refuges => foe.aim,
        };
        let prey = || self.party.standing().map(|body| self.bodies[body].tile);
        let nearest = prey().min_by_key(|tile| tile.steps_to(here))?;
        let refuges = if attack.shape == Refuges { self.refuges(foe) } else { TileSet::default() };
        let is_marked = |tile: Tile| match attack.shape {
            Spit | Charge | Patrol | Volley | Special(_) => false,
            Stab => tile == here + aim,
            Swipe => tile.reach_to(here) == 1 && tile.steps_to(here + aim) <= 1,
            Lob => nearest.steps_to(here) <= attack.range && tile.steps_to(nearest) <= sizes.splash,
            Ring => (attack.range + 1 - sizes.ring_width..=attack.range).contains(&tile.reach_to(here)),
            RowStripes => (tile.y - nearest.y) % 2 == 0,
            ColumnStripes => (tile.x - nearest.x) % 2 == 0,
            Pounce => prey().any(|body| tile.steps_to(body) <= sizes.splash),
            Rows => prey().any(|body| tile.y == body.y),
            Columns => prey().any(|body| tile.x == body.x),
            Crosses => prey().any(|body| tile.x == body.x || tile.y == body.y),
            Stars => tile.steps_to(nearest) % 2 == 0,
            Ripples => (foe.reach_to(tile) - foe.reach_to(nearest)) % 2 == 0,
            Bands => {
                (tile.x - nearest.x + sizes.band_width / 2).rem_euclid(2 * sizes.band_width)
                    < sizes.band_width
            }
            Refuges => !refuges.contains(tile),
        };
        let tiles = self.room.tiles().map(|(tile, _)| tile);
        let zone: TileSet =
            tiles.filter(|&tile| is_marked(tile) && !self.is_solid(tile) && !foe.covers(tile)).collect();
        (attack.shape.travels() || attack.shape == Refuges || zone.iter().any(is_prey)).then_some((aim, zone))
    }
}
