//! Writes levels as `.map` sources, for a Quake map compiler.

mod brush;
mod solids;

use std::collections::BTreeMap;

use crate::Export;
use crate::base::BaseGame;
use crate::level::{Action, Effect, Level, Line, Mover, Point, RISE, Rect, SectorId, Tag, Thing};
use crate::name::{Quoting, quoted};
use brush::{Brush, Entity, Outline, beside, outline_of};

const LONGEST_NAME: usize = 39;
/// A light hangs over each open square of this size.
const LIGHT_SPACING: i32 = 256;
/// The angle of a door that rises.
const UP: i32 = -1;
/// The flag that keeps a door from joining those that it touches.
const UNLINKED: u8 = 4;

/// The original engine's protocol has no place for what is further than this from the origin.
const REACH: i32 = 4096;

pub struct QuakeMap {
    pub source: String,
    /// Whether it reaches further than the original engine can.
    pub is_too_wide: bool,
}

impl Export<'_> {
    /// Returns the source of each map. `name_of` gives the file that the map at an index is compiled to.
    pub fn quake_maps(&self, name_of: impl Fn(usize) -> String) -> Vec<QuakeMap> {
        let source = |(index, level): (usize, &Level)| {
            let next = if index + 1 < self.levels.len() { name_of(index + 1) } else { "start".to_owned() };
            let mut text = String::new();
            for entity in entities(level, &self.game, &next) {
                entity.write(level, &mut text);
            }
            let corners = [level.bounds.min, level.bounds.max].map(|it| level.export(it));
            QuakeMap {
                source: text,
                is_too_wide: corners.iter().any(|it| it.x.abs().max(it.y.abs()) > REACH),
            }
        };
        self.levels.iter().enumerate().map(source).collect()
    }
}

fn name_of(tag: Tag) -> String {
    format!("t{}", tag.0)
}

fn entities(level: &Level, game: &BaseGame, next: &str) -> Vec<Entity> {
    let shapes = brush::subsectors(level);
    let message = quoted(&level.name, LONGEST_NAME, Quoting::Plain);
    let world =
        Entity::new("worldspawn").with("message", message.trim_matches('"')).with("wad", "quake101.wad");
    let world = world.with("worldtype", 0).with("sounds", 4 + level.region % 8).with("light", 24);
    let mut entities = vec![world.made_of(solids::build(level, &shapes))];

    let mut outlines: BTreeMap<SectorId, Vec<Outline>> = BTreeMap::new();
    for (sector, outline) in shapes {
        outlines.entry(sector).or_default().push(outline);
    }
    let mut stairs = Tag(0);
    for (&id, outlines) in &outlines {
        // Only the first stair has the tag, and the rest follow it.
        if level.sectors[id].mover == Some(Mover::Stair(0)) {
            stairs = level.sectors[id].tag;
        }
        entities.extend(of_sector(level, game, id, outlines, stairs));
    }
    entities.extend(level.lines.iter().filter_map(|line| of_line(level, line, next)));
    entities.extend(level.things.iter().map(|thing| of_thing(level, thing)));
    entities.extend(lights(level, &outlines));
    entities
}

/// Returns what moves in a sector, or what walking into it sets off.
fn of_sector(
    level: &Level,
    game: &BaseGame,
    id: SectorId,
    outlines: &[Outline],
    stairs: Tag,
) -> Option<Entity> {
    let sector = &level.sectors[id];
    let filled = |entity: Entity, heights: std::ops::Range<i32>, side, flat| {
        entity.made_of(outlines.iter().map(|it| Brush {
            outline: it.clone(),
            heights: heights.clone(),
            side,
            flat,
        }))
    };
    let (floor, ceiling) = sector.when_open();
    let trigger = |class| filled(Entity::new(class), floor..floor + 64, "trigger", "trigger");
    let door = || Entity::new("func_door").with("angle", UP).with("sounds", 3);
    Some(match (sector.mover, sector.trigger.map(|it| (it.action, it.from))) {
        (Some(Mover::Door(_)), action) => {
            let door = filled(door(), floor..ceiling, sector.roof.side, sector.roof.flat);
            match action {
                Some((Action::LockedDoor(key), _)) => {
                    door.with("spawnflags", game.keys[key].lock).with("wait", -1)
                }
                // With health, it opens when it is shot.
                Some((Action::SecretDoor, _)) => door.with("health", 1).with("wait", -1).with("lip", 0),
                Some((_, Some(_))) => door.with("targetname", format_args!("door{id}")),
                Some(_) => door,
                None => {
                    door.with("targetname", name_of(sector.tag)).with("wait", -1).with("spawnflags", UNLINKED)
                }
            }
        }
        (Some(Mover::Lift(travel)), _) => {
            let lift = Entity::new("func_plat").with("height", travel);
            filled(lift, floor - travel - 8..floor, sector.ground.side, sector.ground.flat)
        }
        (Some(Mover::Stair(number)), _) => {
            let stair = door()
                .with("targetname", name_of(stairs))
                .with("wait", -1)
                .with("lip", 0)
                .with("spawnflags", UNLINKED);
            filled(
                stair,
                sector.floor - (number + 1) * RISE..sector.floor,
                sector.ground.side,
                sector.ground.flat,
            )
        }
        (_, Some((Action::Trap(tag) | Action::Stairs(tag), _))) => {
            trigger("trigger_once").with("target", name_of(tag))
        }
        (_, Some((Action::Teleport(tag), _))) => {
            // It is smaller than its pad, so that a player who has landed beside that stays.
            let pad = Rect::holding(outlines.iter().flatten().copied());
            let middle = outline_of(Rect::around(Point::middle_of(pad.min.tile()), 8));
            let brush = Brush::plain(middle, floor..floor + 64, "trigger");
            Entity::new("trigger_teleport").with("target", name_of(tag)).made_of([brush])
        }
        _ if sector.effect == Effect::Secret => trigger("trigger_secret"),
        _ => return None,
    })
}

/// Returns the button or the trigger that stands before a line.
fn of_line(level: &Level, line: &Line, next: &str) -> Option<Entity> {
    let floor = level.sectors[line.front].floor;
    let before =
        |depth, heights, texture| [Brush::plain(beside(line.from, line.to, 0..depth), heights, texture)];
    Some(match line.action(level)? {
        Action::Switch(tag) => {
            let way = (line.to - line.from).signum();
            let button =
                Entity::new("func_button").with("angle", Point::new(way.y, -way.x).degrees().round());
            button.with("target", name_of(tag)).with("wait", -1).made_of(before(
                12,
                floor..floor + 64,
                line.wall(level).side,
            ))
        }
        Action::Exit => Entity::new("trigger_changelevel").with("map", next).made_of(before(
            24,
            floor..floor + 96,
            "trigger",
        )),
        Action::Door => {
            let door = line
                .back
                .sector()
                .filter(|&it| level.sectors[it].trigger.is_some_and(|it| it.from.is_some()))?;
            let trigger = Entity::new("trigger_multiple").with("target", format_args!("door{door}"));
            trigger.made_of(before(48, floor..floor + 96, "trigger"))
        }
        _ => return None,
    })
}

fn of_thing(level: &Level, thing: &Thing) -> Entity {
    const AMBUSH: u32 = 1;
    const NOT_ON_EASY: u32 = 256;
    let (class, flags) = thing.kind.split_once(':').unwrap_or((thing.kind, "0"));
    let absent: u32 = (0..3).filter(|&skill| !thing.skills[skill]).map(|skill| NOT_ON_EASY << skill).sum();
    let flags = flags.parse().unwrap_or(0) | absent | if thing.is_monster { AMBUSH } else { 0 };
    let mut at = thing.at;
    if thing.tag != Tag(0) {
        let (sin, cos) = f64::from(thing.degrees).to_radians().sin_cos();
        at = at + Point::new(cos.round() as i32, -sin.round() as i32) * 48;
    }
    // It is dropped from above the highest floor that it could touch.
    let corners = [(0, 0), (-15, -15), (15, -15), (-15, 15), (15, 15)].map(|(x, y)| at + Point::new(x, y));
    let floor = corners
        .into_iter()
        .filter_map(|it| level.canvas.at(it).sector())
        .map(|it| level.sectors[it].floor)
        .max();
    // A box of supplies has its origin at a corner.
    if ["item_health", "item_shells", "item_spikes", "item_rockets", "item_cells"].contains(&class) {
        at = at + Point::new(-16, 16);
    }
    let height = floor.unwrap_or(0) + if class.starts_with("light") { 12 } else { 26 };
    let entity =
        Entity::new(class).at(level, at, height).with("angle", thing.degrees).with("spawnflags", flags);
    if thing.tag == Tag(0) { entity } else { entity.with("targetname", name_of(thing.tag)) }
}

/// Hangs one light in each square, over its largest subsector and as bright as that.
fn lights(level: &Level, outlines: &BTreeMap<SectorId, Vec<Outline>>) -> Vec<Entity> {
    let mut squares: BTreeMap<Point, (i32, Point, SectorId)> = BTreeMap::new();
    for (&id, outline) in outlines.iter().flat_map(|(id, all)| all.iter().map(move |it| (id, it))) {
        let sector = &level.sectors[id];
        let Rect { min, max } = Rect::holding(outline.iter().copied());
        let sum = outline.iter().fold(Point::default(), |sum, &it| sum + it);
        let middle = Point::new(sum.x / outline.len() as i32, sum.y / outline.len() as i32);
        let size = (max.x - min.x).min(max.y - min.y);
        if sector.ceiling - sector.floor >= 96 && sector.mover.is_none() && size >= 32 {
            let best =
                squares.entry(Point::new(middle.x / LIGHT_SPACING, middle.y / LIGHT_SPACING)).or_default();
            *best = (size, middle, id).max(*best);
        }
    }
    let light = |(_, at, id): (i32, Point, SectorId)| {
        let sector = &level.sectors[id];
        Entity::new("light").at(level, at, sector.floor + 88).with("light", 2 * sector.light - 48)
    };
    squares.into_values().map(light).collect()
}
