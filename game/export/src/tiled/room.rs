//! Makes the map of a room.

use hecatia_sim::content::Content;
use hecatia_sim::units::{Direction, Door, Ground, Tile, TileSet, Trio};
use hecatia_sim::world::{GoalKind, PickupKind, Piece, PlacedHazard, Puzzle, Room};
use hecatia_worldgen::Prefab;

use super::ground::{GroundSet, Terrain};
use super::map::{Layer, Object};
use super::things::ThingSet;
use super::{Map, Painter};

const BRUSHES: [Ground; 9] = {
    use Ground::*;
    [Floor, Wall, Lava, Water, Hole, Grass, Mosaic, Fence, Outside]
};
/// Where a piece is put to have its picture taken for the tileset.
pub(super) const MIDDLE: Tile = Tile::new(12, 6);

/// What makes a room the drawing of a prefab.
#[derive(Clone, Copy)]
pub enum PrefabPart {
    /// The tiles of a prefab of scenery.
    Scenery(TileSet),
    /// The grade of the room's puzzle.
    Grade(usize),
}

impl PrefabPart {
    /// Returns a room to draw `prefab` in, which can be played as it is.
    pub fn drawing_of(prefab: &Prefab) -> (Room, Self) {
        let mut room = Room { furnished_as: prefab.room_type, ..prefab.alone_in_a_room() };
        if let Some((_, grade)) = prefab.puzzle {
            return (room, Self::Grade(grade));
        }
        room.stones.extend(prefab.stones(Prefab::CORNER_ALONE));
        (room, Self::Scenery(prefab.grounds(Prefab::CORNER_ALONE).map(|it| it.0).collect()))
    }
}

impl Map {
    /// A generated room has no place for the bodies, so they are put by its first door.
    pub fn of_room<P: Painter>(
        room: &Room,
        part: Option<PrefabPart>,
        content: &Content,
        painter: &mut P,
    ) -> Result<Self, P::Error> {
        let room = &Room { starts: room.starts.or_else(|| places_in(room)), ..room.clone() };
        let name_of = |ground| Piece::Terrain(ground, false).name(content);
        let terrains =
            BRUSHES.map(|ground| Terrain { title: name_of(ground), name: name_of(ground), ground });
        let sample = |terrain: &Terrain, tiles: &[Tile]| sample_of(room, terrain.ground, tiles);
        let mut ground = GroundSet::new(terrains.into(), sample, painter)?;
        let kind = |tile| match room.terrain(tile) {
            piece @ Piece::Terrain(ground, has_window) => (
                piece.name(content) + if has_window { " window=true" } else { "" },
                name_of(if ground.is_a_wall() { Ground::Wall } else { ground }),
            ),
            piece => (piece.name(content), String::new()),
        };
        let cells = ground.add(room, kind, painter)?;

        let mut things = ThingSet::default();
        for (sample, tile, piece) in palette(room, content) {
            add_piece(&mut things, &sample, (tile, piece), content, painter)?;
        }
        let mut marks = outlines(room, part);
        let mut standing = Vec::new();
        let mut pieces = room.pieces();
        // A cage is drawn over the foe who is in it.
        pieces.sort_by_key(|it| it.1 == Piece::Fixture(Ground::Cage));
        for placed @ (_, piece) in pieces.into_iter().filter(|it| it.1 != Piece::Waypoint) {
            let lies = matches!(piece, Piece::Hazard(_) | Piece::Plate(_) | Piece::Hold(_) | Piece::Shackle);
            let layer = if lies { &mut marks } else { &mut standing };
            layer.push(add_piece(&mut things, room, placed, content, painter)?);
        }
        let layers =
            vec![Layer::Ground(cells), Layer::Objects("marks", marks), Layer::Objects("things", standing)];
        Ok(Self { size: room.size(), properties: properties(room, content), ground, things, layers })
    }
}

fn places_in(room: &Room) -> Option<Trio<Tile>> {
    let doors = room.tiles().filter(|it| it.1.door().is_some()).map(|it| it.0);
    room.door(Door::BACK).into_iter().chain(doors).find_map(|door| room.places_by(door))
}

/// Returns a screen of floor that looks like `room`, with `ground` on `tiles`.
pub(super) fn sample_of(room: &Room, ground: Ground, tiles: &[Tile]) -> Room {
    let mut sample =
        Room { skin: room.skin.clone(), furnished_as: room.furnished_as, ..Room::filled_with(Ground::Floor) };
    for &tile in tiles {
        sample.set(tile, ground);
    }
    sample
}

/// Returns a sample in which a door on [`MIDDLE`] leads out to `side`.
pub(super) fn doorway_of(room: &Room, side: Direction) -> Room {
    let walls =
        Direction::ALL.into_iter().filter(|&way| way != side.opposite()).map(|way| MIDDLE.toward(way));
    sample_of(room, Ground::Wall, &Vec::from_iter(walls))
}

/// Returns the pieces that she can add to `room`, each on a tile of a sample.
fn palette(room: &Room, content: &Content) -> Vec<(Room, Tile, Piece)> {
    let area = TileSet::from_iter([MIDDLE]);
    let plain = sample_of(room, Ground::Floor, &[]);
    let mut all = Vec::new();
    for piece in Piece::all(content) {
        match piece {
            Piece::Terrain(..) | Piece::Waypoint | Piece::Pickup(PickupKind::Key(..)) => {}
            Piece::Door(door, _) | Piece::Teleporter(door, _) if door.0 > Door::ONWARD.0 => {}
            Piece::Foe(kind, _) if content.foe(kind).is_boss() => {}
            Piece::Furniture(kind, _) if room.furnished_as.is_some_and(|own| own != kind) => {}
            Piece::Door(..) => all.extend(Direction::ALL.map(|side| (doorway_of(room, side), MIDDLE, piece))),
            Piece::Hazard(hazard) => all.extend(Direction::ALL.map(|way| {
                let across = way.offset();
                let turned = PlacedHazard { across, down: Tile::new(-across.y, across.x), ..hazard };
                let (first, last) = bounds(turned, content);
                let middle =
                    Tile::new((first.x + last.x).div_euclid(2), (first.y + last.y + 1).div_euclid(2));
                (plain.clone(), MIDDLE - middle, Piece::Hazard(turned))
            })),
            Piece::Stone => all.push((plain.clone(), MIDDLE, piece)),
            _ => all.push((
                Room { puzzle: Some(Puzzle { area, ..Puzzle::default() }), ..plain.clone() },
                MIDDLE,
                piece,
            )),
        }
    }
    all
}

/// Returns the corners of the rectangle that a hazard strikes in.
fn bounds(hazard: PlacedHazard, content: &Content) -> (Tile, Tile) {
    let corner = |pick: fn(i32, i32) -> i32| {
        let tiles = hazard.strikes(content).map(|it| it.0);
        tiles.reduce(|a, b| Tile::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    (corner(i32::min), corner(i32::max))
}

fn add_piece<P: Painter>(
    things: &mut ThingSet,
    room: &Room,
    (tile, piece): (Tile, Piece),
    content: &Content,
    painter: &mut P,
) -> Result<Object, P::Error> {
    let mut name = piece.name(content);
    let mut options = piece.options();
    let mut foot = tile;
    // A hazard's picture is its whole track. The way that it runs is in its type, since the picture shows that.
    if let Piece::Hazard(hazard) = piece {
        let (first, last) = bounds(hazard, content);
        let to_foot = Tile::new((first.x + last.x).div_euclid(2), last.y);
        foot = tile + to_foot;
        for (option, value) in options.extract_if(.., |it| it.0 != "delay") {
            name += &format!(" {option}={value}");
        }
        name += &format!(" shift={},{}", -to_foot.x, -to_foot.y);
    }
    Ok(Object::Thing(foot, things.add(name, options, &painter.piece(room, tile, piece, foot)?)))
}

fn outlines(room: &Room, part: Option<PrefabPart>) -> Vec<Object> {
    let mut all = Vec::new();
    if let Some(puzzle) = &room.puzzle {
        let grade = if let Some(PrefabPart::Grade(grade)) = part { grade } else { 1 };
        let properties = vec![("kind", puzzle.kind.name().to_owned()), ("grade", grade.to_string())];
        all.push(Object::Area(puzzle.area, "puzzle", properties));
    }
    if let Some(PrefabPart::Scenery(tiles)) = part {
        all.push(Object::Area(tiles, "prefab", Vec::new()));
    }
    if room.goal.kind == GoalKind::Push {
        all.push(Object::Track(room.goal.sites.clone()));
    }
    all
}

/// Even those that are empty are written, so that she sees what can be set.
fn properties(room: &Room, content: &Content) -> Vec<(String, String)> {
    let brood = room.brood.iter().map(|&kind| content.foe(kind).name.as_str());
    let always = [
        ("skin", room.skin.clone().unwrap_or_default()),
        ("type", room.furnished_as.map_or("", |kind| kind.name()).to_owned()),
        ("goal", room.goal.kind.name().to_owned()),
        ("brood", Vec::from_iter(brood).join(" ")),
        ("dark", room.is_dark.to_string()),
        ("teach", Vec::from_iter(room.tutorial.iter().map(|step| step.name())).join(" ")),
        ("stones-at-once", room.stones_at_once.map_or(0, usize::from).to_string()),
    ];
    let facades = Direction::ALL
        .into_iter()
        .filter_map(|side| Some((format!("facade-{}", side.name()), room.facades[side as usize].clone()?)));
    always.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(facades).collect()
}
