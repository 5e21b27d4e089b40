//! Builds a link: its doors, its bays and stairs, and its drop, lift or teleporter.

use hecatia_sim::units::{Direction, Tile};
use hecatia_sim::world::{Link, LinkId, LinkKind};

use super::doorway::{self, DOOR_HEIGHT, DoorKind, INSIDE, OUTSIDE};
use super::layout::{Course, door_of};
use super::site::{Pad, Site};
use super::{
    Action, Context, Draft, Effect, Fill, Move, Mover, Point, RISE, Rect, Sector, TILE, Thing, Trigger,
};
use crate::base::Part;

/// The length of a stair's tread. A corridor is built in pieces this long.
const TREAD: i32 = 32;
/// The pieces between a doorway and the first turn, at the least. A lift or a landing fills them.
const END_PIECES: usize = 3;

/// A link as the player goes through it.
pub struct Passage {
    pub link: LinkId,
    /// The tile where it is entered, in each of its rooms.
    pub thresholds: [Tile; 2],
    /// The moves from each end to the other.
    pub moves: [Vec<Move>; 2],
    /// Where a monster can wait in it.
    pub posts: Vec<Point>,
}

enum Piece {
    Straight(Point, Direction),
    /// One turn, or two that are so near that they share a landing.
    Turn(Vec<Tile>),
}

/// Cuts the part between the doorways into pieces.
fn pieces(course: &Course) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut from = course.ends[0].point(TILE);
    let mut way = course.ends[0].out;
    let run = |pieces: &mut Vec<Piece>, from: Point, to: Point, way: Direction| {
        let count = (to - from).dot(Point::unit(way)) / TREAD;
        pieces.extend((0..count).map(|it| Piece::Straight(from + Point::unit(way) * (it * TREAD), way)));
    };
    for pair in course.tiles.windows(2) {
        let next = Direction::of(pair[1] - pair[0]);
        if next != way {
            let middle = Point::middle_of(pair[0]);
            run(&mut pieces, from, middle - Point::unit(way) * TILE, way);
            match pieces.last_mut() {
                Some(Piece::Turn(tiles)) => tiles.push(pair[0]),
                _ => pieces.push(Piece::Turn(vec![pair[0]])),
            }
            way = next;
            from = middle + Point::unit(way) * TILE;
        }
    }
    run(&mut pieces, from, course.ends[1].point(TILE), way);
    pieces
}

/// Returns the most that stairs can climb in a corridor, if they begin at its third piece.
pub fn tallest_stairs(course: &Course) -> i32 {
    RISE * (pieces(course).len() as i32 - 2)
}

/// Returns the floor of each piece, with any stairs raised, and the pieces that are stairs.
fn floors(kind: LinkKind, count: usize, [near, far]: [i32; 2]) -> (Vec<i32>, std::ops::Range<usize>) {
    let rise = far - near;
    let steps = ((rise.abs() + RISE - 1) / RISE).min(count as i32 - 1);
    let first = if kind == LinkKind::Stairs { 2 } else { (count as i32 - steps + 1) / 2 };
    if matches!(kind, LinkKind::Drop | LinkKind::Lift) {
        return ((0..count).map(|it| if it + END_PIECES < count { near } else { far }).collect(), 0..0);
    }
    let floors = (0..count as i32).map(|it| near + rise * (it - first + 1).clamp(0, steps) / steps.max(1));
    (floors.collect(), first as usize..(first + steps - 1).max(first) as usize)
}

fn doors(link: &Link, cx: Context) -> [DoorKind; 2] {
    let near = match link.lock.and_then(|key| cx.plan.unlocks[key]) {
        Some(unlock) => DoorKind::Locked(unlock),
        None if link.is_secret => DoorKind::Secret,
        None => DoorKind::Arch,
    };
    let far = match link.kind {
        LinkKind::Drop => DoorKind::Arch,
        _ if link.is_one_way => DoorKind::OneSided,
        LinkKind::Hallway => DoorKind::Plain,
        _ => DoorKind::Arch,
    };
    [near, far]
}

pub fn build(course: &Course, sites: [&Site; 2], cx: Context, draft: &mut Draft) -> Passage {
    let link = &cx.world.links[course.link];
    let ends = course.ends;
    let kinds = doors(link, cx);
    let doorways = [0, 1].map(|end| doorway::build(sites[end], ends[end], kinds[end], false, cx.game, draft));
    if link.is_secret {
        draft.sectors[doorways[1].outer].effect = Effect::Secret;
    }
    let pieces = pieces(course);
    let count = pieces.len();
    let levels = [0, 1].map(|end| sites[end].floor_at(ends[end]));
    let (floors, stairs) = floors(link.kind, count, levels);
    let is_outdoors = match &link.hallway {
        Some(hallway) => !hallway.course.is_indoors,
        None => sites.iter().any(|site| site.is_outdoors),
    };
    let is_moved = matches!(link.kind, LinkKind::Lift | LinkKind::Stairs);
    let tag = if is_moved { draft.new_tag() } else { Default::default() };
    let (mut last, mut lift) = (doorways[0].outer, None);
    let mut posts = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let site = sites[usize::from(link.hallway.is_some() || 2 * index >= count)];
        let skin = &site.skin;
        let is_turn = |it: usize| matches!(pieces.get(it), Some(Piece::Turn(_)));
        let is_shaft = matches!(link.kind, LinkKind::Lift | LinkKind::Drop) && index + END_PIECES >= count;
        let is_rib = !is_shaft
            && !is_turn(index)
            && (index % 6 == 4 || is_turn(index + 1) || is_turn(index.wrapping_sub(1)));
        // The ceiling leaves room to step off, or on to, the highest floor that is near.
        let highest = floors[index.saturating_sub(END_PIECES)..(index + END_PIECES).min(count)].iter().max();
        let height = highest.map_or(0, |it| it - floors[index]) + DOOR_HEIGHT;
        let mut sector = Sector { datum: levels[0], ..site.sector(floors[index], height + 32) };
        if is_rib {
            sector = Sector {
                ceiling: sector.ceiling - 40,
                roof: skin[Part::Beam],
                wall: skin[Part::Beam],
                ..sector
            };
        }
        sector.light =
            if is_outdoors { cx.sky_light } else { cx.tuning.indoor_light + if is_rib { -16 } else { 0 } };
        if is_outdoors && !is_rib {
            sector.is_sky = true;
            sector.roof = skin.flat(Part::Sky);
        }
        if stairs.contains(&index)
            || index > 0 && floors[index] != floors[index - 1]
            || floors.get(index + 1).is_some_and(|&it| it != floors[index])
        {
            sector.ground = skin[Part::Base];
        }
        match link.kind {
            LinkKind::Stairs if index == 0 => {
                sector.trigger = Some(Trigger { action: Action::Stairs(tag), from: Some(last) })
            }
            LinkKind::Stairs if stairs.contains(&index) => {
                let number = (index - stairs.start) as i32;
                sector.floor = levels[0];
                sector.ground = sites[0].skin[Part::Base];
                sector.mover = Some(Mover::Stair(number));
                sector.tag = if number == 0 { tag } else { sector.tag };
            }
            LinkKind::Lift if is_shaft && lift.is_none() => {
                sector.ground = skin[Part::Lift];
                sector.mover = Some(Mover::Lift(levels[1] - levels[0]));
                sector.trigger = Some(Trigger { action: Action::Lift(tag), from: Some(last) });
                sector.tag = tag;
                sector.light += 32;
                lift = Some(draft.add(sector));
            }
            _ => {}
        }
        let is_same = index > 0 && sector.mover.is_none() && draft.sectors[last] == sector;
        last = lift.unwrap_or_else(|| if is_same { last } else { draft.add(sector) });
        match piece {
            &Piece::Straight(from, way) => {
                let half_width = if is_rib || is_shaft || is_moved { 64 } else { 80 };
                draft.canvas.fill(Rect::strip(from, way, TREAD, half_width), Fill::open(last));
                if index == count / 2 && !is_moved {
                    posts.push(from + Point::unit(way) * (TREAD / 2));
                }
            }
            Piece::Turn(tiles) => {
                for &tile in tiles {
                    draft.canvas.fill(Rect::around(Point::middle_of(tile), TILE), Fill::open(last));
                }
                if !is_outdoors && !is_moved {
                    let lamp = Sector {
                        ceiling: sector.ceiling - 8,
                        roof: skin.flat(Part::Lamp),
                        light: sector.light + 48,
                        ..sector
                    };
                    draft.build(Rect::around(Point::middle_of(tiles[0]), TILE / 2), lamp);
                }
            }
        }
    }

    let turns = pieces.iter().filter_map(|it| if let Piece::Turn(tiles) = it { Some(tiles) } else { None });
    let turns: Vec<_> = turns.flatten().map(|&tile| Move::Pass(Point::middle_of(tile))).collect();
    let moves = [0, 1].map(|end| {
        let (near, far) = (ends[end], ends[1 - end]);
        let mut moves = Vec::new();
        if let Some(door) = doorways[end].door {
            moves.extend([Move::Reach(near.point(INSIDE)), Move::Open(near.out, door)]);
        }
        moves.push(Move::Pass(near.point(OUTSIDE + 8)));
        if link.kind == LinkKind::Stairs {
            moves.extend([Move::Reach(near.point(OUTSIDE + 8)), Move::WaitForStairs]);
        }
        moves.extend((0..turns.len()).map(|it| turns[if end == 0 { it } else { turns.len() - 1 - it }]));
        if let Some(lift) = lift {
            moves.extend([Move::Reach(far.point(192)), Move::Ride(far.out.opposite(), lift, far.point(112))]);
        }
        match doorways[1 - end].door {
            Some(door) => {
                moves.extend([Move::Reach(far.point(OUTSIDE)), Move::Open(far.out.opposite(), door)])
            }
            None => moves.push(Move::Pass(far.point(OUTSIDE + 16))),
        }
        moves.push(Move::Pass(Point::middle_of(far.threshold())));
        moves
    });
    Passage { link: course.link, thresholds: [0, 1].map(|end| sites[end].before(ends[end])), moves, posts }
}

/// Stands a pad in each of a teleporter's rooms.
pub fn teleporter(id: LinkId, mut sites: [&mut Site; 2], cx: Context, draft: &mut Draft) -> Option<Passage> {
    let link = &cx.world.links[id];
    let tags = [draft.new_tag(), draft.new_tag()];
    let mut landings = Vec::new();
    let mut thresholds = [Tile::default(); 2];
    for (end, site) in sites.iter_mut().enumerate() {
        let tile = door_of(cx.world, site, id)?;
        let is_level =
            |it: &Tile| site.walkable.contains(*it) && (site.floor(*it) - site.floor(tile)).abs() <= RISE;
        let beside = Direction::ALL.map(|way| tile.toward(way)).into_iter().filter(is_level);
        thresholds[end] = beside.min_by_key(|it| it.steps_to(Tile::new(12, 6)))?;
        site.occupy([thresholds[end]]);
        site.entrances.push(thresholds[end]);
        let trigger =
            Trigger::anywhere(Action::Teleport(tags[1 - end])).filter(|_| end == 0 || !link.is_one_way);
        site.pads.push(Pad { tile, is_teleporter: true, tag: tags[end], trigger });
        let landing = Thing::new(cx.game.landing, site.point(tile)).facing(site.point(thresholds[end]));
        landings.push(Thing { tag: tags[end], ..landing });
    }
    draft.things.extend(&landings);
    let moves = [0, 1].map(|end| {
        let there = landings[1 - end];
        let off = sites[1 - end].point(thresholds[1 - end]);
        vec![Move::Teleport(landings[end].at, there.at, there.degrees), Move::Reach(off)]
    });
    Some(Passage { link: id, thresholds, moves, posts: Vec::new() })
}
