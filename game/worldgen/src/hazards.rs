//! Lays each theme's hazard in some of its fights, near the stones and clear of the doors and the prizes.

use serde::Deserialize;

use super::GeneratorData;
use hecatia_sim::content::{Content, HazardKind, HazardMotion};
use hecatia_sim::units::{Beats, Dice, Direction, RngStream, Tile, TileSet};
use hecatia_sim::world::{GoalKind, PlacedHazard, Room, RoomRole, Theme, World};

/// How many of the places that fit are compared.
const SAMPLES: usize = 6;

/// `H` is a hazard's name in the file, and its kind once it has been found.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardRecipe<H = HazardKind> {
    pub kind: H,
    pub theme: Theme,
    /// The chance that a fight has it. A region's first fight with room for it always does.
    pub chance: u8,
    /// How many a room has, where they fit. They take turns, a bar or more apart.
    pub count: u8,
}

pub fn place_all(world: &mut World, data: &GeneratorData) {
    let dice = &mut Dice::new(world.seed, RngStream::Hazards);
    let mut is_met = vec![false; world.regions.len()];
    for world_room in world.rooms.iter_mut().filter(|room| room.role == RoomRole::Fight) {
        let Some(room) = world_room.room.as_mut().filter(|room| suits(room)) else { continue };
        let recipes = data.hazards.iter().filter(|recipe| recipe.theme == world_room.theme);
        let Some(recipe) = dice.choose(recipes) else { continue };
        if dice.chance(recipe.chance.into()) || !is_met[world_room.region] {
            place(room, recipe, &data.content, dice);
            is_met[world_room.region] |= !room.hazards.is_empty();
        }
    }
}

/// Adds so many `kinds` of hazard from other themes to each fight, where they fit.
pub fn place_foreign(world: &mut World, kinds: usize, data: &GeneratorData) {
    let dice = &mut Dice::new(world.seed, RngStream::ForeignHazards);
    for world_room in world.rooms.iter_mut().filter(|room| kinds > 0 && room.role == RoomRole::Fight) {
        let Some(room) = world_room.room.as_mut().filter(|room| suits(room)) else { continue };
        let mut recipes = Vec::from_iter(data.hazards.iter().filter(|it| it.theme != world_room.theme));
        dice.shuffle(&mut recipes);
        let mut placed = 0;
        for recipe in recipes {
            let before = room.hazards.len();
            place(room, &HazardRecipe { count: recipe.count.div_ceil(2), ..*recipe }, &data.content, dice);
            placed += usize::from(room.hazards.len() > before);
            if placed == kinds {
                break;
            }
        }
    }
}

/// A hazard cannot be read in the dark, and some goals fill the floor with warnings of their own.
fn suits(room: &Room) -> bool {
    !room.is_dark && !matches!(room.goal.kind, GoalKind::Lantern | GoalKind::Chorus | GoalKind::Collapse)
}

fn place(room: &mut Room, recipe: &HazardRecipe, content: &Content, dice: &mut Dice) {
    let firm: TileSet = room.tiles().filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile).collect();
    let floor = firm - room.stones.iter().chain(&room.chests).copied().collect();
    let doors: TileSet = room.tiles().filter(|(_, it)| it.door().is_some()).map(|(tile, _)| tile).collect();
    // A wall hides half of the tile behind it.
    let hidden = floor.iter().filter(|tile| room.ground(tile.toward(Direction::Down)).is_a_wall());
    let taken = room.pickups.iter().map(|it| it.tile).chain(hidden).chain(room.goal.places().iter());
    let open = floor - doors.grown().grown().beside() - taken.collect();
    let class = content.hazard(recipe.kind);
    let bars = class.period.0 / Beats::BAR.0;
    // What comes out of the floor can do without a few tiles that something stands on.
    let most_covered =
        if class.motion == HazardMotion::Bursts { (class.pattern.0.len() / 4).min(3) } else { 0 };
    let mut tracks = room.hazards.iter().fold(TileSet::default(), |all, it| all | it.track(content));
    for index in 0..i64::from(recipe.count) {
        let delay = Beats(Beats::BAR.0 * (index * (bars / i64::from(recipe.count)).max(1) % bars));
        // A tile is left between two, so that stepping off one is never stepping on to the next.
        let clear = open - tracks.grown();
        let fits = |hazard: &PlacedHazard| {
            let mut blocked = hazard.strikes(content).map(|(tile, _)| tile).filter(|&it| !clear.contains(it));
            blocked.by_ref().take(most_covered).all(|tile| room.ground(tile).is_solid())
                && blocked.next().is_none()
                && hazard.can_be_left(content, floor, floor - tracks - hazard.track(content))
        };
        let lay = |origin| {
            let plain = PlacedHazard { delay, ..PlacedHazard::new(recipe.kind, origin) };
            turns(class.motion).map(move |(across, down)| PlacedHazard { across, down, ..plain })
        };
        let fitting = Vec::from_iter(room.tiles().flat_map(|(origin, _)| lay(origin)).filter(fits));
        let to_a_stone = |hazard: &PlacedHazard| {
            let tiles = hazard.strikes(content);
            tiles.flat_map(|(tile, _)| room.stones.iter().map(move |stone| stone.steps_to(tile))).min()
        };
        let sampled = (0..SAMPLES).filter_map(|_| dice.choose(fitting.iter().copied()));
        let Some(hazard) = sampled.min_by_key(to_a_stone) else { return };
        tracks = tracks | hazard.track(content);
        room.hazards.push(hazard);
    }
}

/// Yields the ways that a pattern may be laid. What hangs from the ceiling swings only from side to side.
fn turns(motion: HazardMotion) -> impl Iterator<Item = (Tile, Tile)> {
    let [right, down] = [Tile::new(1, 0), Tile::new(0, 1)];
    let all = [(right, down), (right * -1, down * -1), (down, right * -1), (down * -1, right)];
    all.into_iter().take(if motion == HazardMotion::Swings { 2 } else { 4 })
}
