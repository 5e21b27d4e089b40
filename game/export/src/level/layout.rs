//! Finds each corridor's way between its rooms, and the height of each room.

use std::collections::BinaryHeap;

use hecatia_sim::units::{Direction, Door, Tile};
use hecatia_sim::world::{Link, LinkId, LinkKind, RoomId, World};

use super::corridor::tallest_stairs;
use super::site::{SCREEN, Site};
use super::space::{Grid, around};
use super::{Draft, Opening, RISE, TALLEST_STAIRS};

/// A corridor runs straight until it is this many tiles clear of its room's screen.
const CLEARANCE: i32 = 3;
const TURN_COST: i32 = 3;

/// The ends and the way of a link that is walked.
pub struct Course {
    pub link: LinkId,
    pub ends: [Opening; 2],
    /// The tiles from one end to the other, both included.
    pub tiles: Vec<Tile>,
}

pub fn site_of(sites: &[Site], room: RoomId) -> usize {
    sites.iter().position(|site| site.id == room).unwrap_or(0)
}

/// Returns the tile of `site`'s door or portal for `link`.
pub fn door_of(world: &World, site: &Site, link: LinkId) -> Option<Tile> {
    site.room.door(Door(world.rooms[site.id].links.iter().position(|&it| it == link)?))
}

/// Returns the tiles from `opening` to where its corridor may first turn.
fn stub_length(origin: Tile, opening: Opening) -> i32 {
    let way = opening.out.offset();
    let edge = if way.x + way.y > 0 { (SCREEN - Tile::new(1, 1)).along(way) } else { 0 };
    edge - (opening.tile - origin).along(way) + CLEARANCE
}

/// Takes the ground outside `link`'s door. A door with no room for a corridor's width moves along its wall.
pub fn claim_end(world: &World, site: &mut Site, link: LinkId, draft: &mut Draft) -> Option<Opening> {
    let door = door_of(world, site, link).unwrap_or(Tile::new(SCREEN.x / 2, SCREEN.y / 2));
    let out = world.links[link].port_in(site.id)?.side;
    let opening = claim_near(site, door, out, draft)?;
    site.entrances.push(site.before(opening));
    Some(opening)
}

/// Moves an end whose corridor found no way. It is likelier to stay on its side of the room than not.
pub fn move_end(site: &mut Site, old: Opening, draft: &mut Draft) -> Option<Opening> {
    let near = draft.dice.choose(site.walkable.iter())?;
    let out = draft.dice.choose([old.out; 4].into_iter().chain(Direction::ALL))?;
    let opening = claim_near(site, near, out, draft)?;
    let entrance = site.entrances.iter().position(|&it| it == site.before(old))?;
    site.entrances[entrance] = site.before(opening);
    Some(opening)
}

fn claim_near(site: &mut Site, near: Tile, out: Direction, draft: &mut Draft) -> Option<Opening> {
    let origin = site.origin;
    let depth = |it| stub_length(origin, it) + 2;
    if !site.openings().any(|it| it.out == out && draft.is_vacant(it.footprint(depth(it)))) {
        site.clear_a_way(out);
    }
    let cost = |site: &Site, it: Opening| {
        it.tile.steps_to(origin + near)
            + 100 * i32::from(it.out != out)
            + 3 * i32::from(!site.is_clear_before(it))
    };
    site.claim(draft, depth, cost)
}

/// Finds the way with the fewest tiles and turns that keeps clear of all else, and takes its ground.
/// If there is none, it gives up the ground of both ends.
pub fn route(
    link: LinkId,
    ends: [Opening; 2],
    own: [&Site; 2],
    sites: &[Site],
    draft: &mut Draft,
) -> Option<Course> {
    let lengths = [0, 1].map(|end| stub_length(own[end].origin, ends[end]));
    let [start, goal] = [0, 1].map(|end| ends[end].tile + ends[end].out.offset() * lengths[end]);
    for (end, length) in ends.into_iter().zip(lengths) {
        draft.mark(end.footprint(length + 2), -1);
    }
    let is_clear = |tile: Tile| {
        let is_in = |site: &Site| {
            let Tile { x, y } = tile - site.origin;
            x > -CLEARANCE && y > -CLEARANCE && x < SCREEN.x - 1 + CLEARANCE && y < SCREEN.y - 1 + CLEARANCE
        };
        draft.is_vacant(around(tile, 1)) && !sites.iter().any(is_in)
    };
    let corner = Tile::new(start.x.min(goal.x), start.y.min(goal.y)) - SCREEN;
    let size = Tile::new((start.x - goal.x).abs(), (start.y - goal.y).abs()) + SCREEN * 2;
    // For each tile and each way of coming to it, the way of coming to the tile before.
    let mut came_by = Grid::from_fn(corner, size, |_| [None::<Direction>; 4]);
    let mut frontier = BinaryHeap::from([(0, 0, [start.x, start.y], ends[0].out, ends[0].out)]);
    let mut way = loop {
        let (_, cost, [x, y], way, last) = frontier.pop()?;
        let here = Tile::new(x, y);
        match came_by.get_mut(here).map(|it| &mut it[way as usize]) {
            Some(slot @ None) => *slot = Some(last),
            _ => continue,
        }
        if here == goal {
            break way;
        }
        for next_way in Direction::ALL.into_iter().filter(|&it| it != way.opposite()) {
            let next = here.toward(next_way);
            let last_turn = next == goal && next_way != ends[1].out.opposite();
            let cost = cost + 1 + TURN_COST * (i32::from(next_way != way) + i32::from(last_turn));
            if is_clear(next) {
                frontier.push((-cost - next.steps_to(goal), cost, [next.x, next.y], next_way, way));
            }
        }
    };
    let stub = |end: usize| (0..lengths[end]).map(move |deep| ends[end].tile + ends[end].out.offset() * deep);
    let mut tiles: Vec<_> = stub(1).chain([goal]).collect();
    let mut here = goal;
    while here != start {
        let last = came_by.get(here)?[way as usize]?;
        here = here - way.offset();
        way = last;
        tiles.push(here);
    }
    tiles.extend(stub(0).rev());
    tiles.reverse();
    draft.mark(tiles[1..tiles.len() - 1].iter().flat_map(|&tile| around(tile, 1)), 1);
    Some(Course { link, ends, tiles })
}

/// Returns the least, the wished and the most that a link's far end is above its near one.
fn rise(link: &Link, course: &Course, draft: &mut Draft) -> [i32; 3] {
    match link.kind {
        LinkKind::Drop => [-320, if link.has_no_return { -256 } else { -96 }, -80],
        LinkKind::Lift => [80, 128, 384],
        LinkKind::Stairs => [80, 96, tallest_stairs(course).min(TALLEST_STAIRS)],
        _ => [-160, RISE * draft.dice.between(-5..=5), 160],
    }
}

/// Gives each room a height at which every drop falls and every lift climbs. Fails if there is none.
pub fn set_heights(world: &World, sites: &mut [Site], courses: &[Course], draft: &mut Draft) -> Option<()> {
    let mut bounds = Vec::new();
    let mut is_set = vec![false; sites.len()];
    for course in courses {
        let link = &world.links[course.link];
        let [from, to] = [link.from, link.to].map(|room| site_of(sites, room));
        let inner = sites[to].relief.height(sites[to].before(course.ends[1]))
            - sites[from].relief.height(sites[from].before(course.ends[0]));
        let [least, wished, most] = rise(link, course, draft).map(|it| it - inner);
        if !is_set[to] {
            sites[to].base = sites[from].base + wished;
        } else if !is_set[from] {
            sites[from].base = sites[to].base - wished;
        }
        is_set[from] = true;
        is_set[to] = true;
        bounds.extend([(from, to, most), (to, from, -least)]);
    }
    // Bellman and Ford's relaxation, over "`to` is at most this far above `from`".
    for _ in 0..=sites.len() {
        let mut is_settled = true;
        for &(from, to, most) in &bounds {
            if sites[to].base > sites[from].base + most {
                sites[to].base = sites[from].base + most;
                is_settled = false;
            }
        }
        if is_settled {
            return Some(());
        }
    }
    None
}
