//! The lines of a room file that say what its rows cannot: its looks, its puzzle, and pieces by name.

use super::piece::choose;
use super::{FoePlacement, Piece, Puzzle, PuzzleKind, Room, RoomType};
use crate::content::Content;
use crate::parse::{ParseError, quoted};
use crate::units::{Body, Direction, FurniturePiece, Ground, Tile, TileSet};

/// Besides its terrain. A save could not hold many more.
const MOST_PIECES: usize = 200;

/// A piece, with its line and its tile.
pub(super) type Placed = (usize, Tile, Piece);

pub(super) fn owns(line: &str) -> bool {
    let keyword = line.trim().split_once(char::is_whitespace).map(|it| it.0);
    matches!(keyword, Some("at" | "skin" | "facade" | "type" | "stones-at-once" | "puzzle"))
}

/// Adds what `lines` say to `room`, and returns the pieces that they put in it.
pub(super) fn add(
    room: &mut Room,
    lines: &[(usize, &str)],
    content: &Content,
) -> Result<Vec<Placed>, ParseError> {
    let mut known = Vec::new();
    let mut placed = Vec::new();
    for &(number, line) in lines {
        let fault = |cause| ParseError::new(number, cause);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["at", place, ref words @ ..] => {
                if known.is_empty() {
                    known.extend(Piece::all(content).into_iter().map(|it| (it, it.name(content))));
                }
                let tile = tile_in(room, place).map_err(fault)?;
                placed.push((number, tile, piece_of(words, &known).map_err(fault)?));
            }
            ref words => add_property(room, words).map_err(fault)?,
        }
    }
    placed.sort_by_key(|it| !matches!(it.2, Piece::Terrain(..)));
    if let Some(&(number, ..)) =
        placed.iter().filter(|it| !matches!(it.2, Piece::Terrain(..))).nth(MOST_PIECES)
    {
        return Err(ParseError::new(number, format!("a room has at most {MOST_PIECES} pieces")));
    }
    let shackles = Vec::from_iter(placed.iter().filter(|it| it.2 == Piece::Shackle));
    if let Some(&&(number, ..)) = shackles.last().filter(|_| shackles.len() != Body::ALL.len()) {
        return Err(ParseError::new(number, "a puzzle has three shackles, or none"));
    }
    for &(number, tile, piece) in &placed {
        let added = check_ground(room, tile, piece).and_then(|()| room.put(tile, piece));
        added.map_err(|cause| ParseError::new(number, cause))?;
    }
    let standing: Vec<_> = room.pieces().into_iter().filter(|it| takes_its_tile(it.1)).collect();
    for &(number, tile, piece) in placed.iter().rev() {
        let is_shared = takes_its_tile(piece) && standing.iter().filter(|it| it.0 == tile).count() > 1;
        let cause =
            if is_shared { Some("something else stands here too") } else { fault_in(room, tile, piece) };
        cause.map_or(Ok(()), |cause| Err(ParseError::new(number, cause)))?;
    }
    Ok(placed)
}

fn add_property(room: &mut Room, words: &[&str]) -> Result<(), String> {
    match *words {
        ["skin", name] => room.skin = Some(name.to_owned()),
        ["facade", side, name] => {
            let side = choose("a side", side, Direction::ALL, Direction::name)?;
            room.facades[side as usize] = Some(name.to_owned());
        }
        ["type", name] => {
            room.furnished_as = Some(choose("a room type", name, RoomType::ALL, RoomType::name)?)
        }
        ["stones-at-once", count] => {
            let count =
                count.parse::<u8>().map_err(|_| format!("{} is not a number of stones", quoted(count)))?;
            room.stones_at_once = usize::from(count).try_into().ok();
        }
        ["puzzle", kind, first, last] if room.puzzle.is_none() => {
            let kind = choose("a kind of puzzle", kind, PuzzleKind::ALL, PuzzleKind::name)?;
            let first = tile_in(room, first)?;
            let size = tile_in(room, last)? - first + Tile::new(1, 1);
            let Tile { x: width, y: height } = Puzzle::LARGEST;
            if !(1..=width).contains(&size.x) || !(1..=height).contains(&size.y) {
                return Err(format!("a puzzle is from 1 tile to {width} by {height}"));
            }
            room.puzzle = Some(Puzzle { kind, area: TileSet::rectangle(first, size), ..Puzzle::default() });
        }
        ["puzzle", ..] => return Err("a room has one `puzzle KIND COLUMN,ROW COLUMN,ROW`".to_owned()),
        ["facade", ..] => return Err("expected `facade SIDE SKIN`".to_owned()),
        _ => return Err(format!("expected one word after `{}`", words[0])),
    }
    Ok(())
}

fn tile_in(room: &Room, place: &str) -> Result<Tile, String> {
    Some(Tile::parse(place)?).filter(|&tile| room.contains(tile)).ok_or("it is outside the room".to_owned())
}

/// Reads a name, and any options as `NAME=VALUE`.
fn piece_of(words: &[&str], known: &[(Piece, String)]) -> Result<Piece, String> {
    let name = Vec::from_iter(words.iter().copied().filter(|word| !word.contains('='))).join(" ");
    let mut piece = choose("a piece of a room", &name, known, |it| &it.1)?.0;
    for (option, value) in words.iter().filter_map(|word| word.split_once('=')) {
        piece.set(option, value)?;
    }
    Ok(piece)
}

/// Refuses a piece that would take the place of another, which would then be seen in Tiled and not be played.
fn check_ground(room: &Room, tile: Tile, piece: Piece) -> Result<(), String> {
    let is_built = |tile| !matches!(Piece::of(room.ground(tile)), Some(Piece::Terrain(..)));
    let right = tile.toward(Direction::Right);
    let is_covering = match piece {
        Piece::Furniture(_, FurniturePiece::Wide(_))
            if !room.contains(right) || room.ground(right).is_solid() =>
        {
            return Err("a wide piece needs the tile to its right as well".to_owned());
        }
        Piece::Door(door, _) | Piece::Teleporter(door, _) if room.door(door).is_some() => {
            return Err("a room has only one of each door".to_owned());
        }
        Piece::Fixture(_) | Piece::Furniture(..) | Piece::Door(..) | Piece::Teleporter(..) => true,
        _ => piece.is_works(),
    };
    if is_covering && is_built(tile) { Err("something else stands here too".to_owned()) } else { Ok(()) }
}

fn takes_its_tile(piece: Piece) -> bool {
    match piece {
        Piece::Foe(_, post) => !post.is_a_trap(),
        _ => matches!(piece, Piece::Body(_) | Piece::Stone | Piece::Chest),
    }
}

fn fault_in(room: &Room, tile: Tile, piece: Piece) -> Option<&'static str> {
    let ground = room.ground(tile);
    match piece {
        Piece::Hazard(hazard) => (hazard.across.x.abs() == hazard.down.x.abs())
            .then_some("a hazard's columns and rows must be at right angles"),
        Piece::Foe(_, FoePlacement::Cage) if ground != Ground::Cage => Some("her post needs a cage here"),
        Piece::Foe(_, FoePlacement::Ledge) if ground != Ground::Ledge => Some("her post needs a ledge here"),
        Piece::Foe(..) | Piece::Body(_) | Piece::Stone | Piece::Chest | Piece::Pickup(_) => {
            ground.is_solid().then_some("it is inside a wall, or something else that is solid")
        }
        Piece::Plate(_) | Piece::Hold(_) | Piece::Shackle => {
            ground.is_solid().then_some("a plate needs floor")
        }
        _ => None,
    }
}
