//! Stores a level as the lumps of a map, in Doom's format or in Hexen's.

use std::collections::BTreeMap;

use super::specials;
use super::wad::{name8, push_words};
use crate::base::{BaseGame, Target};
use crate::level::{Child, Fill, Level, Point, Rect, Side, Thing};

const BLOCK: i32 = 128;
/// The blockmap starts this far outside the level, so that no line lies between two blocks.
const BLOCK_MARGIN: i32 = 8;
const IS_A_LEAF: i32 = 0x8000;

/// The flags of a line.
const BLOCKING: i32 = 0x1;
const TWO_SIDED: i32 = 0x4;
const UPPER_UNPEGGED: i32 = 0x8;
const LOWER_UNPEGGED: i32 = 0x10;
const SHOWN_AS_A_WALL: i32 = 0x20;
const UNMAPPED: i32 = 0x80;

/// Hexen's empty script: the marker, the place of the list, no code, and no scripts. Its reader wants no strings too.
const BEHAVIOR: &[u8] = b"ACS\0\x0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// Returns the lumps that follow a map's marker, in their order. `next` is Hexen's next map.
pub fn lumps(
    level: &Level,
    game: &BaseGame,
    target: Target,
    next: Option<u8>,
) -> Vec<(&'static str, Vec<u8>)> {
    let mut vertices = Vertices::default();
    let (linedefs, sidedefs) = lines(level, game, target, next, &mut vertices);
    let (segs, subsectors) = segs(level, &mut vertices);
    let mut things = Vec::new();
    for thing in &level.things {
        push_thing(&mut things, thing, level.export(thing.at), target);
    }
    let mut sectors = Vec::new();
    for sector in &level.sectors {
        push_words(&mut sectors, [sector.floor, sector.ceiling]);
        sectors.extend([name8(sector.ground.flat), name8(sector.roof.flat)].as_flattened());
        push_words(&mut sectors, [sector.light, specials::of_sector(sector, target), sector.tag.0.into()]);
    }
    let mut lumps = vec![
        ("THINGS", things),
        ("LINEDEFS", linedefs),
        ("SIDEDEFS", sidedefs),
        ("VERTEXES", vertices.bytes),
        ("SEGS", segs),
        ("SSECTORS", subsectors),
        ("NODES", nodes(level)),
        ("SECTORS", sectors),
        ("REJECT", vec![0; level.sectors.len().pow(2).div_ceil(8)]),
        ("BLOCKMAP", blockmap(level)),
    ];
    if target == Target::Hexen {
        lumps.push(("BEHAVIOR", BEHAVIOR.to_vec()));
    }
    lumps
}

#[derive(Default)]
struct Vertices {
    ids: BTreeMap<Point, i32>,
    bytes: Vec<u8>,
}

impl Vertices {
    fn id(&mut self, point: Point) -> i32 {
        let next = self.ids.len() as i32;
        *self.ids.entry(point).or_insert_with(|| {
            push_words(&mut self.bytes, [point.x, point.y]);
            next
        })
    }
}

fn push_thing(out: &mut Vec<u8>, thing: &Thing, at: Point, target: Target) {
    const AMBUSH: i32 = 0x8;
    const FIGHTER: i32 = 0x20;
    const EVERY_CLASS: i32 = 0xe0;
    const EVERY_MODE: i32 = 0x700;
    let skills: i32 = (0..3).map(|skill| i32::from(thing.skills[skill]) << skill).sum();
    // Each waits until it sees the player, so that one shot does not empty the next room.
    let flags = skills | if thing.is_monster { AMBUSH } else { 0 };
    let kind = thing.kind.parse().unwrap_or(0);
    if target == Target::Hexen {
        let classes = thing.class.map_or(EVERY_CLASS, |class| FIGHTER << class);
        push_words(
            out,
            [thing.tag.0.into(), at.x, at.y, 0, thing.degrees, kind, flags | classes | EVERY_MODE],
        );
        out.extend([0; 6]);
    } else {
        push_words(out, [at.x, at.y, thing.degrees, kind, flags]);
    }
}

fn lines(
    level: &Level,
    game: &BaseGame,
    target: Target,
    next: Option<u8>,
    vertices: &mut Vertices,
) -> (Vec<u8>, Vec<u8>) {
    let (mut linedefs, mut sidedefs) = (Vec::new(), Vec::new());
    let mut sides = 0..;
    let mut add_side = |side: Side| {
        push_words(&mut sidedefs, [side.offset.x, side.offset.y]);
        for name in [side.upper, side.lower, side.middle] {
            sidedefs.extend(name8(if name.is_empty() { "-" } else { name }));
        }
        push_words(&mut sidedefs, [side.sector as i32]);
        sides.next().unwrap_or(0)
    };
    for line in &level.lines {
        let facing = line.facing(level);
        let action = line.action(level);
        let is_hidden = |fill: Fill| fill.sector().is_some_and(|it| level.sectors[it].is_flush);
        let is_shut_off =
            |id: usize| level.sectors[id].is_sky && level.sectors[id].floor == level.sectors[id].ceiling;
        let flags = [
            (BLOCKING, facing.is_blocking),
            (TWO_SIDED, facing.back.is_some()),
            (UPPER_UNPEGGED, facing.is_upper_unpegged),
            (LOWER_UNPEGGED, facing.is_lower_unpegged),
            (SHOWN_AS_A_WALL, is_hidden(line.back)),
            (UNMAPPED, is_shut_off(line.front) && line.back.sector().is_none_or(is_shut_off)),
        ];
        let flags: i32 = flags.into_iter().filter(|it| it.1).map(|it| it.0).sum();
        push_words(&mut linedefs, [line.from, line.to].map(|it| vertices.id(level.export(it))));
        if target == Target::Hexen {
            let (more, special) =
                action.map(|it| specials::of_hexen_line(it, game, next)).unwrap_or_default();
            push_words(&mut linedefs, [flags | more]);
            linedefs.extend(special);
        } else {
            let (special, tag) = action.map(|it| specials::of_line(it, game, target)).unwrap_or_default();
            push_words(&mut linedefs, [flags, special.into(), tag.0.into()]);
        }
        push_words(&mut linedefs, [add_side(facing.front), facing.back.map_or(-1, &mut add_side)]);
    }
    (linedefs, sidedefs)
}

fn segs(level: &Level, vertices: &mut Vertices) -> (Vec<u8>, Vec<u8>) {
    let (mut segs, mut subsectors) = (Vec::new(), Vec::new());
    let mut first = 0;
    for leaf in &level.tree.leaves {
        push_words(&mut subsectors, [leaf.len() as i32, first]);
        first += leaf.len() as i32;
        for seg in leaf {
            let line = &level.lines[seg.line];
            let along = seg.from - if seg.is_back { line.to } else { line.from };
            let angle = ((seg.to - seg.from).degrees() / 360.0 * 65536.0).round() as i32;
            push_words(&mut segs, [seg.from, seg.to].map(|it| vertices.id(level.export(it))));
            push_words(&mut segs, [angle, seg.line as i32, seg.is_back.into(), along.dot(along).isqrt()]);
        }
    }
    (segs, subsectors)
}

fn nodes(level: &Level) -> Vec<u8> {
    let mut out = Vec::new();
    for node in &level.tree.nodes {
        let origin = level.export(node.partition.origin);
        // The games test a side by whole units of the partition's length, so a long one is more exact.
        let way = node.partition.way * BLOCK;
        push_words(&mut out, [origin.x, origin.y, way.x, -way.y]);
        for (Rect { min, max }, _) in node.children {
            let [min, max] = [min, max].map(|it| level.export(it));
            push_words(&mut out, [min.y, max.y, min.x, max.x]);
        }
        push_words(
            &mut out,
            node.children.map(|(_, child)| match child {
                Child::Node(node) => node as i32,
                Child::Leaf(leaf) => leaf as i32 | IS_A_LEAF,
            }),
        );
    }
    out
}

/// Returns the lines in each block. Blocks that have the same lines share a list.
fn blockmap(level: &Level) -> Vec<u8> {
    let bounds = Rect::holding([level.bounds.min, level.bounds.max].map(|it| level.export(it)));
    let origin = bounds.min - Point::new(BLOCK_MARGIN, BLOCK_MARGIN);
    let block = |point: Point| Point::new((point.x - origin.x) / BLOCK, (point.y - origin.y) / BLOCK);
    let size = block(bounds.max) + Point::new(1, 1);
    let mut blocks = vec![Vec::new(); (size.x * size.y) as usize];
    for (index, line) in level.lines.iter().enumerate() {
        let Rect { min, max } = Rect::holding([line.from, line.to].map(|it| block(level.export(it))));
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                blocks[(y * size.x + x) as usize].push(index as i32);
            }
        }
    }
    let mut words = vec![origin.x, origin.y, size.x, size.y];
    let mut lists = Vec::new();
    let mut places = BTreeMap::new();
    let start = words.len() + blocks.len();
    for lines in &blocks {
        words.push(*places.entry(lines).or_insert_with(|| {
            let place = start + lists.len();
            lists.extend([0].iter().chain(lines).chain(&[-1]));
            place as i32
        }));
    }
    let mut out = Vec::new();
    // One whose offsets would overflow is left empty, and a port that can play the map builds its own.
    if start + lists.len() <= u16::MAX.into() {
        push_words(&mut out, words.into_iter().chain(lists));
    }
    out
}
