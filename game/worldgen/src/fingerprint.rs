//! A hash of a world's contents. It names each field, so that a renamed type or a new field leaves stored hashes valid.

use std::fmt::Write;

use hecatia_sim::content::Content;
use hecatia_sim::units::{Checksum, Tile};
use hecatia_sim::world::{Goal, Link, PickupKind, PlacedFoe, Room, World};

macro_rules! put {
    ($text:expr; $($value:expr),+ $(,)?) => {{ $(write!($text, "{:?};", $value).unwrap();)+ }};
}

pub fn fingerprint(world: &World, content: &Content) -> u32 {
    let mut text = String::new();
    put!(text; world.seed, world.name, world.is_expedition, world.difficulty.damage, world.difficulty.haste);
    if world.difficulty.hp > 0 {
        put!(text; world.difficulty.hp);
    }
    put!(text; world.grid, world.start, world.exit, world.route);
    for key in &world.keys {
        put!(text; key.to_string());
    }
    for region in &world.regions {
        put!(text; region.name, region.theme, region.episode, region.sky, region.piece);
        for &(kind, used) in &region.palette.0 {
            put!(text; content.foe(kind).name, used);
        }
    }
    for link in &world.links {
        put_link(&mut text, link);
    }
    for room in &world.rooms {
        put!(text; room.title, room.cell, room.shape, room.role, room.theme, room.region, room.quest);
        put!(text; room.is_outdoors, room.links, room.keys);
        for monster in &room.monsters {
            put!(text; foe(monster.planted, content), monster.from_skill);
        }
        if let Some(layout) = &room.room {
            put_layout(&mut text, layout, content);
        }
    }
    let mut hash = Checksum::default();
    hash.add_bytes(text.as_bytes());
    hash.value()
}

fn put_link(text: &mut String, link: &Link) {
    put!(text; link.from, link.to, link.kind, link.ports.map(|ports| ports.map(|it| (it.section, it.side))));
    put!(text; link.is_one_way, link.has_no_return, link.is_secret, link.lock, link.extra);
    let Some(hallway) = &link.hallway else { return };
    let course = &hallway.course;
    put!(text; hallway.title, course.setting, course.teaches, course.seed, course.find.map(|it| (it.thing, it.is_trap)));
    if course.foe.is_some() || course.is_indoors {
        put!(text; course.foe, course.is_indoors);
    }
    for hazard in &course.hazards {
        put!(text; hazard.step, hazard.width, hazard.dodge, hazard.is_sudden, hazard.is_foe);
    }
}

fn put_layout(text: &mut String, room: &Room, content: &Content) {
    put!(text; room.size(), Vec::from_iter(room.tiles().map(|(_, ground)| ground)), room.starts.map(|it| it.0));
    put!(text; room.stones, room.chests, room.is_dark, room.furnished_as, room.skin, room.facades, room.windows);
    put!(text; room.tutorial, room.host, Vec::from_iter(room.brood.iter().map(|&kind| &content.foe(kind).name)));
    if let Some(stones) = room.stones_at_once {
        put!(text; stones);
    }
    if let Some(arena) = &room.arena {
        put!(text; arena.name, arena.warning.0, arena.scale.hp, arena.scale.damage, arena.scale.charms);
        put!(text; Vec::from_iter(arena.phases.iter().map(|phase| &phase.rows)));
    }
    if let Some((tile, id)) = room.amenity {
        put!(text; tile, content.amenity(id).name);
    }
    if let Some(placed) = room.encounter {
        put!(text; placed.tile, content.encounter(placed.id).name, placed.is_return);
    }
    if room.goal != Goal::default() {
        put!(text; room.goal.kind.name(), room.goal.sites);
    }
    for pickup in &room.pickups {
        match pickup.gift {
            PickupKind::Item(item) => put!(text; pickup.tile, content.item(item).name),
            other => put!(text; pickup.tile, other),
        }
    }
    for &planted in &room.planted {
        put!(text; foe(planted, content));
    }
    for hazard in &room.hazards {
        put!(text; content.hazard(hazard.kind).name, hazard.origin, hazard.across, hazard.down, hazard.delay.0);
    }
    for door in &room.doorways {
        put!(text; door.kind, door.lock, door.key, door.is_secret);
    }
    if let Some(puzzle) = &room.puzzle {
        put!(text; puzzle.kind, Vec::from_iter(puzzle.area.iter()), puzzle.goals, puzzle.plates, puzzle.gates);
        put!(text; puzzle.shackles, puzzle.bells);
    }
}

fn foe(planted: PlacedFoe, content: &Content) -> (Tile, &str, &str) {
    (planted.tile, &content.foe(planted.kind).name, planted.post.name())
}
