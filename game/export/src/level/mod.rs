//! Turns a world into levels of sectors, lines and things, which each game's writer then stores in its own way.

mod canvas;
mod corridor;
mod doorway;
mod draft;
mod fixtures;
mod layers;
mod layout;
mod lines;
mod monsters;
mod nodes;
mod parts;
mod plan;
mod relief;
mod room;
mod scenery;
mod site;
mod space;
mod supplies;

use hecatia_sim::content::Content;
use hecatia_sim::units::{Dice, Direction, RngStream, Tile};
use hecatia_sim::world::World;

use crate::ExportError;
use crate::base::{BaseGame, Target, Tuning};
pub use canvas::{CELL, Canvas, falls};
use corridor::Passage;
use draft::Draft;
use layout::site_of;
pub use lines::{Line, Side};
pub use nodes::{Child, Partition, Seg, Tree};
pub use parts::{
    Action, Effect, Fill, Move, Mover, Panel, RISE, Sector, SectorId, TALLEST_STAIRS, Tag, Thing, Trigger,
};
use plan::Plan;
use site::{SCREEN, Site};
use space::{Grid, Opening};
pub use space::{Point, Rect, STEP, TILE};

/// The tiles between two rooms' screens. A wider gap is tried if the corridors do not fit.
const GAPS: [i32; 3] = [8, 11, 15];
const DOOR_MOVES: usize = 24;

/// One map.
pub struct Level {
    pub name: String,
    /// The region that gives it its sky and its music.
    pub region: usize,
    pub sectors: Vec<Sector>,
    pub panels: Vec<Panel>,
    pub lines: Vec<Line>,
    pub tree: Tree,
    /// The first is the player's start.
    pub things: Vec<Thing>,
    pub canvas: Canvas,
    /// The tiles that a solid thing stands on.
    pub obstacles: Grid<bool>,
    /// The way from the start to the exit.
    pub moves: Vec<Move>,
    /// The places that have the longest views: the doors and the ends of each room.
    pub lookouts: Vec<Point>,
    pub bounds: Rect,
}

/// All that a level is built from.
#[derive(Clone, Copy)]
struct Context<'a> {
    world: &'a World,
    content: &'a Content,
    game: &'a BaseGame,
    tuning: &'a Tuning,
    plan: &'a Plan,
    /// The map's place among the world's, from 0.
    number: usize,
    sky_light: i32,
}

/// Builds one level for an expedition, and one for each region of a campaign.
pub fn build_all(
    world: &World,
    content: &Content,
    game: &BaseGame,
    target: Target,
) -> Result<Vec<Level>, ExportError> {
    let tuning = &Tuning::load()?;
    let dice = &mut Dice::new(world.seed, RngStream::Interiors).fork();
    let build = |(number, plan): (usize, &Plan)| {
        let sky = world.regions.get(plan.region).map(|it| it.sky);
        let sky_light =
            tuning.sky_light.iter().find(|it| Some(it.0) == sky).map_or(tuning.indoor_light, |it| it.1);
        let cx = Context { world, content, game, tuning, plan, number, sky_light };
        let mut result = Err(ExportError::Layout { map: plan.name.clone(), cause: "it has no rooms" });
        for gap in GAPS {
            result = result.or_else(|_| Level::build(cx, gap, dice.fork()));
        }
        result
    };
    Plan::all(world, game, target).iter().enumerate().map(build).collect()
}

impl Level {
    fn build(cx: Context, gap: i32, dice: Dice) -> Result<Self, ExportError> {
        let plan = cx.plan;
        let failing = |cause| ExportError::Layout { map: plan.name.clone(), cause };
        let (mut sites, mut draft) = place_rooms(cx, gap, dice)?;
        let (passages, ending, exit_tile) = join_rooms(&mut sites, cx, &mut draft).map_err(failing)?;

        let start =
            stand_player(&mut sites[0], cx, &mut draft).ok_or(failing("its first room has no floor"))?;
        for site in &mut sites {
            fixtures::add_unlocks(site, cx, &mut draft).ok_or(failing("a key or a switch has no place"))?;
        }
        for site in &mut sites {
            furnish(site, cx, &mut draft);
        }
        let moves =
            tour(&sites, &passages, [start, exit_tile], cx).ok_or(failing("a room cannot be crossed"))?;
        let lookouts = sites.iter().flat_map(Site::lookouts).collect();
        supplies::populate(&mut sites, &passages, cx, &mut draft);
        if draft.tags > u8::MAX.into() {
            return Err(failing("it has too many doors and teleporters"));
        }

        let Draft { canvas, sectors, panels, mut things, obstacles, .. } = draft;
        things.sort_by_key(|thing| thing.kind != cx.game.start);
        let lines = lines::join(canvas.edges(), &sectors);
        Ok(Self {
            name: plan.name.clone(),
            region: plan.region,
            tree: Tree::build(&lines),
            bounds: Rect::holding(lines.iter().map(|line| line.from).chain(lines.iter().map(|line| line.to))),
            moves: moves.into_iter().chain(ending).collect(),
            sectors,
            panels,
            lines,
            things,
            canvas,
            obstacles,
            lookouts,
        })
    }

    /// Returns `point` as the games have it: from the level's middle, with y up. Flats stay on their grid.
    pub fn export(&self, point: Point) -> Point {
        let middle = (self.bounds.min + self.bounds.max).tile();
        Point::new(point.x - middle.x / 2 * TILE, middle.y / 2 * TILE - point.y)
    }
}

fn place_rooms(cx: Context, gap: i32, dice: Dice) -> Result<(Vec<Site>, Draft), ExportError> {
    let cell = |&room: &usize| Point::new(cx.world.rooms[room].cell.x, cx.world.rooms[room].cell.y);
    let cells = Rect::holding(cx.plan.rooms.iter().map(cell));
    let origin = |Point { x, y }| Tile::new(gap + x * (SCREEN.x + gap), gap + y * (SCREEN.y + gap));
    let mut draft = Draft::new(origin(cells.max - cells.min + Point::new(1, 1)), cx.plan.last_tag, dice);
    let mut sites = Vec::new();
    for room in &cx.plan.rooms {
        let mut site = Site::new(cx.world, *room, origin(cell(room) - cells.min), cx.game, &mut draft.dice)?;
        site.light = match site.room.is_dark {
            _ if site.is_outdoors => cx.sky_light,
            true => cx.tuning.dark_light,
            false => cx.tuning.indoor_light,
        };
        draft.mark(site.interior.iter().map(|tile| site.origin + tile), 1);
        sites.push(site);
    }
    Ok((sites, draft))
}

/// Builds every link and the exit. Returns the links, the moves through the exit, and the tile before that.
fn join_rooms(
    sites: &mut [Site],
    cx: Context,
    draft: &mut Draft,
) -> Result<(Vec<Passage>, Vec<Move>, Tile), &'static str> {
    let Context { world, plan, .. } = cx;
    let ends_of = |sites: &[Site], link: usize| {
        [world.links[link].from, world.links[link].to].map(|room| site_of(sites, room))
    };
    let mut passages = Vec::new();
    let mut walked = Vec::new();
    // The tour's links come first, so that each room's first entrance is the one that the player comes in by.
    let mut links = plan.links.clone();
    links.sort_by_key(|link| plan.tour.iter().position(|it| it == link).unwrap_or(usize::MAX));
    for link in links {
        let [near, far] =
            sites.get_disjoint_mut(ends_of(sites, link)).map_err(|_| "a link leads to its own room")?;
        if world.links[link].ports.is_none() {
            passages.push(
                corridor::teleporter(link, [near, far], cx, draft)
                    .ok_or("a teleporter has no floor beside it")?,
            );
        } else {
            let ends =
                layout::claim_end(world, near, link, draft).zip(layout::claim_end(world, far, link, draft));
            walked.push((link, <[Opening; 2]>::from(ends.ok_or("a door has no place")?)));
        }
    }
    let mut courses = Vec::new();
    for (link, mut ends) in walked {
        let own = ends_of(sites, link);
        // Two links between the same walls may cross, and then one of them moves its doors.
        let mut tries = 0..DOOR_MOVES;
        courses.push(loop {
            if let Some(course) = layout::route(link, ends, own.map(|it| &sites[it]), sites, draft) {
                break course;
            }
            tries.next().ok_or("a corridor has no way")?;
            for (end, site) in ends.iter_mut().zip(own) {
                *end = layout::move_end(&mut sites[site], *end, draft).ok_or("a door has no place")?;
            }
        });
    }
    let last = site_of(sites, plan.exit);
    let exit = fixtures::claim_exit(&mut sites[last], draft).ok_or("the exit has no place")?;
    layout::set_heights(world, sites, &courses, draft).ok_or("its drops and lifts do not add up")?;
    for course in &courses {
        passages.push(corridor::build(course, ends_of(sites, course.link).map(|it| &sites[it]), cx, draft));
    }
    Ok((passages, fixtures::exit(&sites[last], exit, cx, draft), sites[last].before(exit)))
}

/// Stands the player across the room from its first door, facing that.
fn stand_player(site: &mut Site, cx: Context, draft: &mut Draft) -> Option<Tile> {
    let door = site.entrances.first().copied().unwrap_or_default();
    let middle = Tile::new(SCREEN.x / 2, SCREEN.y / 2);
    let tile = site.take_near(middle + Direction::of(middle - door).offset() * 4)?;
    draft.things.push(Thing::new(cx.game.start, site.point(tile)).facing(site.point(door)));
    // The first weapons are left by the last entrance.
    site.entrances.push(tile + Direction::of(door - tile).offset() * 2);
    Some(tile)
}

fn furnish(site: &mut Site, cx: Context, draft: &mut Draft) {
    let is_a_courtyard = cx.world.rooms[site.id].room.is_none();
    if is_a_courtyard {
        fixtures::add_murals(site, draft);
    } else if site.id != cx.plan.rooms[0] {
        fixtures::add_closets(site, cx, draft);
        if draft.dice.chance(cx.tuning.cache_chance) {
            fixtures::add_cache(site, cx, draft);
        }
    }
    site.room.windows = scenery::choose_windows(site, draft);
    let lamps = if site.is_outdoors { Vec::new() } else { fixtures::add_niches(site, draft) };
    room::paint(site, lamps, cx, draft);
}

/// Returns the moves between two tiles of the first and last rooms, by way of every key and switch.
fn tour(sites: &[Site], passages: &[Passage], [start, end]: [Tile; 2], cx: Context) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    let (mut site, mut here) = (&sites[0], start);
    let mut visited = Vec::new();
    for link in cx.plan.tour.iter().map(Some).chain([None]) {
        if !visited.contains(&site.id) {
            visited.push(site.id);
            for &(tile, switch) in &site.errands {
                moves.extend(site.walk(here, tile)?);
                moves.extend(switch.map(Move::Press));
                here = tile;
            }
        }
        let Some(&link) = link else { break };
        let passage = passages.iter().find(|it| it.link == link)?;
        let near = usize::from(cx.world.links[link].from != site.id);
        moves.extend(site.walk(here, passage.thresholds[near])?);
        moves.extend(&passage.moves[near]);
        site = &sites[site_of(sites, cx.world.links[link].other_end(site.id))];
        here = passage.thresholds[1 - near];
    }
    moves.extend(site.walk(here, end)?);
    Some(moves)
}
