//! Takes a room apart into its pieces, and puts it together again.

use super::{DoorInfo, GoalKind, Pickup, PickupKind, Piece, PlacedEncounter, PlacedFoe, PlacedHazard, Room};
use crate::units::{Body, Direction, Door, FurniturePiece, Ground, Tile};

impl Room {
    /// Returns the terrain on `tile`. A secret door is in a wall, and anything else stands on floor.
    pub fn terrain(&self, tile: Tile) -> Piece {
        let ground = match self.ground(tile) {
            ground if matches!(Piece::of(ground), Some(Piece::Terrain(..))) => ground,
            Ground::Door(door) if self.doorway(door).is_secret => Ground::Wall,
            _ => Ground::Floor,
        };
        Piece::Terrain(ground, self.windows.contains(&tile))
    }

    /// Returns all that is on its terrain, in the order that [`Self::put`] makes the same room from.
    pub fn pieces(&self) -> Vec<(Tile, Piece)> {
        let built = |(tile, ground)| {
            let piece = match ground {
                Ground::Door(door) => Piece::Door(door, self.doorway(door)),
                Ground::Portal(door) if door != Door::EXIT => Piece::Teleporter(door, self.doorway(door)),
                Ground::Furniture(piece) => Piece::Furniture(piece.index().and(self.furnished_as)?, piece),
                _ => Piece::of(ground).filter(|it| matches!(it, Piece::Fixture(_)))?,
            };
            Some((tile, piece))
        };
        let mut all: Vec<_> = self.tiles().filter_map(built).collect();
        if let Some(puzzle) = &self.puzzle {
            all.extend(puzzle.goals.iter().map(|&(tile, whose)| (tile, Piece::Plate(whose))));
            all.extend(puzzle.plates.iter().map(|&(tile, circuit)| (tile, Piece::Hold(circuit))));
            all.extend(puzzle.gates.iter().map(|&(tile, circuit)| (tile, Piece::Gate(circuit))));
            all.extend(puzzle.shackles.iter().map(|&tile| (tile, Piece::Shackle)));
            all.extend(puzzle.bells.iter().map(|&(tile, body)| (tile, Piece::Bell(body))));
        }
        let hazard = |it: &PlacedHazard| Piece::Hazard(PlacedHazard { origin: Tile::default(), ..*it });
        all.extend(self.hazards.iter().map(|it| (it.origin, hazard(it))));
        all.extend(self.stones.iter().map(|&tile| (tile, Piece::Stone)));
        all.extend(self.chests.iter().map(|&tile| (tile, Piece::Chest)));
        all.extend(self.pickups.iter().map(|it| (it.tile, Piece::Pickup(it.gift))));
        all.extend(self.planted.iter().map(|foe| (foe.tile, Piece::Foe(foe.kind, foe.post))));
        all.extend(self.amenity.map(|(tile, id)| (tile, Piece::Amenity(id))));
        all.extend(self.encounter.map(|it| (it.tile, Piece::Encounter(it.id, it.is_return))));
        all.extend(self.host.map(|tile| (tile, Piece::Host)));
        let site = if self.goal.kind == GoalKind::Lantern { Piece::Lantern } else { Piece::Waypoint };
        all.extend(self.goal.sites.iter().map(|&tile| (tile, site)));
        all.extend(self.starts.iter().flat_map(|it| Body::ALL.map(|body| (it[body], Piece::Body(body)))));
        all
    }

    /// Puts `piece` on `tile`. A body's sisters stay where they were, or are nowhere.
    pub fn put(&mut self, tile: Tile, piece: Piece) -> Result<(), String> {
        let only = |was_there: bool| if was_there { Err("a room has only one of these") } else { Ok(()) };
        match piece {
            Piece::Terrain(ground, has_window) => {
                self.set(tile, ground);
                self.windows.retain(|&it| it != tile);
                self.windows.extend(has_window.then_some(tile));
            }
            Piece::Fixture(ground) => self.set(tile, ground),
            Piece::Furniture(kind, piece) => {
                let own = *self.furnished_as.get_or_insert(kind);
                if own != kind {
                    return Err(format!(
                        "all of this room's furniture must be of its type, `{}`",
                        own.name()
                    ));
                }
                self.set(tile, Ground::Furniture(piece));
                if let FurniturePiece::Wide(_) = piece {
                    self.set(tile.toward(Direction::Right), Ground::Furniture(FurniturePiece::Rest));
                }
            }
            Piece::Door(door, info) => self.put_door(tile, Ground::Door(door), door, info),
            Piece::Teleporter(door, info) => self.put_door(tile, Ground::Portal(door), door, info),
            Piece::Body(body) => {
                let starts = self.starts.get_or_insert(crate::units::Trio([Self::NOWHERE; 3]));
                if std::mem::replace(&mut starts[body], tile) != Self::NOWHERE {
                    return Err(format!("{body:?} can start in only one place"));
                }
            }
            Piece::Stone => self.stones.push(tile),
            Piece::Chest => self.chests.push(tile),
            Piece::Foe(kind, post) => self.planted.push(PlacedFoe { tile, kind, post }),
            Piece::Hazard(hazard) => self.hazards.push(PlacedHazard { origin: tile, ..hazard }),
            Piece::Pickup(gift) => self.pickups.push(Pickup { tile, gift }),
            Piece::Host => only(self.host.replace(tile).is_some())?,
            Piece::Amenity(id) => only(self.amenity.replace((tile, id)).is_some())?,
            Piece::Encounter(id, is_return) => {
                only(self.encounter.replace(PlacedEncounter { tile, id, is_return }).is_some())?
            }
            Piece::Lantern | Piece::Waypoint => {
                let kind = if piece == Piece::Lantern { GoalKind::Lantern } else { GoalKind::Push };
                if ![GoalKind::Standing, kind].contains(&self.goal.kind) {
                    let own = self.goal.kind.name();
                    return Err(format!("it is for the goal `{}`, and this room's is `{own}`", kind.name()));
                }
                self.goal.kind = kind;
                self.goal.sites.push(tile);
            }
            Piece::Plate(whose) => self.puzzle_around(tile)?.goals.push((tile, whose)),
            Piece::Hold(circuit) => self.puzzle_around(tile)?.plates.push((tile, circuit)),
            Piece::Gate(circuit) => self.puzzle_around(tile)?.gates.push((tile, circuit)),
            Piece::Shackle => self.puzzle_around(tile)?.shackles.push(tile),
            Piece::Bell(body) => self.puzzle_around(tile)?.bells.push((tile, body)),
        }
        if piece.is_works() {
            self.set(tile, Ground::Works);
        }
        Ok(())
    }

    /// Checks that it has nothing that only a generated world can open or lead from.
    pub fn check_as_authored(&self) -> Result<(), String> {
        let is_foreign = |&(_, piece): &(Tile, Piece)| match piece {
            Piece::Door(door, info) | Piece::Teleporter(door, info) => {
                door.0 > Door::ONWARD.0 || info.lock.is_some() || info.key.is_some()
            }
            Piece::Pickup(gift) => matches!(gift, PickupKind::Key(..)),
            _ => false,
        };
        self.pieces().into_iter().find(is_foreign).map_or(Ok(()), |(Tile { x, y }, _)| {
            let cause = "only a generated world has keys, locks, or doors besides `back` and `onward`";
            Err(format!("column {}, row {}: {cause}", x + 1, y + 1))
        })
    }

    /// Where a body is until she is put somewhere.
    pub const NOWHERE: Tile = Tile::new(-9, -9);

    fn put_door(&mut self, tile: Tile, ground: Ground, door: Door, info: DoorInfo) {
        self.set(tile, ground);
        if info != self.doorway(door) {
            self.doorways.resize(self.doorways.len().max(door.0 + 1), DoorInfo::default());
            self.doorways[door.0] = info;
        }
    }

    fn puzzle_around(&mut self, tile: Tile) -> Result<&mut super::Puzzle, &'static str> {
        let puzzle = self.puzzle.as_mut().filter(|puzzle| puzzle.area.contains(tile));
        puzzle.ok_or("it belongs inside the rectangle of a `puzzle`")
    }
}

impl Piece {
    /// Whether it stands on [`Ground::Works`].
    pub(super) fn is_works(self) -> bool {
        use Piece::*;
        matches!(self, Host | Lantern | Amenity(_) | Encounter(..) | Gate(_) | Bell(_))
    }
}
