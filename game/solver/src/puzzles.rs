//! Checks a puzzle, and says which part of it cannot be reached.

use crate::describe_tile;
use crate::puzzle_model::{PuzzleModel, PuzzlePosition};
use hecatia_sim::content::Content;
use hecatia_sim::units::{Body, Tile, TileSet, Trio};
use hecatia_sim::world::{Puzzle, Room};

pub fn check(room: &Room, puzzle: &Puzzle, content: &Content) -> Result<(), String> {
    check_ground(room, puzzle, content)?;
    let model = PuzzleModel::of(room, puzzle, content);
    let findings = model.search(&starts(puzzle, &model));
    if findings.solution.is_none() {
        check_parts(puzzle, &model, findings.visited, content)?;
        return Err("no order of steps gets all three to their plates or bells at once".into());
    }
    let Some(dead) = findings.dead.first() else { return Ok(()) };
    let [hell, earth, moon] = dead.places.map(|place| describe_part(puzzle, model.tile(place)));
    Err(format!("it can no longer be solved once Hell is at {hell}, Earth at {earth}, and Moon at {moon}"))
}

/// Checks that each goal and bell could be reached if every gate were open. This is quick, and needs no search.
pub fn check_ground(room: &Room, puzzle: &Puzzle, content: &Content) -> Result<(), String> {
    let model = PuzzleModel::of(room, puzzle, content);
    let ring = puzzle.area.grown() - puzzle.area;
    check_parts(puzzle, &model, Trio::from_fn(|body| ring.spread(model.floor(body))), content)
}

/// Checks that the tiles that the bodies can get to include each goal, and a place to shoot each bell from.
fn check_parts(
    puzzle: &Puzzle,
    model: &PuzzleModel,
    floors: Trio<TileSet>,
    content: &Content,
) -> Result<(), String> {
    let fail = |body: Body, what: &str, tile| {
        let crosses = content.cast.bodies[body].crosses;
        Err(format!(
            "{body:?}, who crosses {crosses:?}, cannot reach {what} at {}",
            describe_part(puzzle, tile)
        ))
    };
    for &(tile, whose) in &puzzle.goals {
        match whose {
            Some(body) if !floors[body].contains(tile) => return fail(body, "her plate", tile),
            None if floors.0.iter().all(|floor| !floor.contains(tile)) => {
                return Err(format!("nobody can reach the plate at {}", describe_part(puzzle, tile)));
            }
            _ => {}
        }
    }
    for &(tile, body) in &puzzle.bells {
        if model.bell_posts(body).is_some_and(|posts| (posts & floors[body]).is_empty()) {
            return fail(body, "a place to shoot her bell", tile);
        }
    }
    Ok(())
}

/// Returns the bodies side by side on the ring around the puzzle, in both of the orders that a ring has.
pub fn starts(puzzle: &Puzzle, model: &PuzzleModel) -> [PuzzlePosition; 2] {
    let corner = puzzle.area.grown().iter().next().unwrap_or_default();
    [[0, 1, 2], [2, 1, 0]]
        .map(|columns| model.state(columns.map(|x| corner + Tile::new(x, 0)), Default::default()))
}

fn describe_part(puzzle: &Puzzle, tile: Tile) -> String {
    let corner = puzzle.area.iter().next().unwrap_or_default();
    if puzzle.area.contains(tile) { describe_tile(tile - corner) } else { "the floor around it".to_owned() }
}
