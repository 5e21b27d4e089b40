//! Maps: the HUD's, the player's full one, and a level designer's.

mod full;
mod mini;
mod poster;

use hecatia_engine::draw::{Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};

pub use full::draw_full;
pub use mini::draw_mini;
pub use poster::Poster;

use super::art::Art;
use super::pen::Pen;
use super::{palette, shapes};
use crate::words::tr;
use hecatia_sim::content::Content;
use hecatia_sim::journey::RoomProgress;
use hecatia_sim::world::{Link, LinkKind, Lock, PickupKind, RoomId, RoomRole, World};

/// What is still to be had in a room, the most important first, and how many of each.
fn contents(
    world: &World,
    id: RoomId,
    memory: RoomProgress,
    content: &Content,
    art: &Art,
) -> impl Iterator<Item = (Frame, usize, &'static str)> {
    let (world_room, icons) = (&world.rooms[id], &art.map);
    let pickups = || {
        world_room
            .room
            .iter()
            .flat_map(|room| &room.pickups)
            .filter(move |it| !memory.opened.contains(it.tile))
    };
    let chests = world_room
        .room
        .iter()
        .flat_map(|room| &room.chests)
        .filter(|&&it| !memory.opened.contains(it))
        .count();
    let food = world_room.room.as_ref().filter(|_| !memory.is_visited).map_or(0, |room| room.food(content));
    let role = match world_room.role {
        _ if id == world.exit => Some((icons.exit, tr("The exit"))),
        RoomRole::Start => Some((icons.start, tr("The start"))),
        RoomRole::Camp => Some((icons.camp, tr("Camp"))),
        RoomRole::Secret => Some((icons.secret, tr("Secret"))),
        RoomRole::Boss if !memory.is_cleared => Some((icons.boss, tr("Boss"))),
        RoomRole::Puzzle if !memory.is_cleared => Some((icons.puzzle, tr("Puzzle"))),
        _ => None,
    };
    let prizes = pickups().filter_map(|pickup| match pickup.gift {
        PickupKind::Key(_, Lock::Switch) => Some((icons.switch.frame(0), tr("Switch"))),
        PickupKind::Key(_, lock) => Some((icons.key.frame(lock.look()), tr("Key"))),
        PickupKind::Upgrade => Some((icons.upgrade.frame(0), tr("Shot upgrade"))),
        PickupKind::Item(_) => None,
    });
    let counts = [
        (icons.stone, if memory.is_cleared { 0 } else { world_room.stones() }, tr("Cherry stone")),
        (icons.food, food, tr("Food")),
        (icons.chest, chests, tr("Chest")),
    ];
    let counted =
        counts.into_iter().filter(|it| it.1 > 0).map(|(strip, count, name)| (strip.frame(0), count, name));
    prizes
        .chain(role.map(|(strip, name)| (strip.frame(0), name)))
        .map(|(frame, name)| (frame, 1, name))
        .chain(counted)
}

/// The corners of a link's line, from the middle of one room to that of the other.
fn course(world: &World, link: &Link, place: impl Fn(Vec2) -> Vec2) -> [Vec2; 3] {
    let [from, to] = [link.from, link.to].map(|room| super::space::vector(world.rooms[room].cell));
    let first_leg = link.ports.map(|[port, _]| super::space::vector(port.side.offset()));
    let bend = first_leg.filter(|&leg| from + leg != to).map_or(from.midpoint(to), |leg| from + leg);
    [from, bend, to].map(place)
}

fn color_of(link: &Link) -> Color {
    match link.kind {
        _ if link.is_secret => palette::GOLD,
        LinkKind::Teleporter => palette::VIOLET,
        _ if link.is_one_way => palette::FIRE,
        LinkKind::Hallway => palette::SAND,
        _ => palette::STONE,
    }
}

/// A teleporter's is dotted.
fn draw_line(pen: &mut Pen, link: &Link, corners: [Vec2; 3], width: f32, color: Color) {
    for (from, to) in [(corners[0], corners[1]), (corners[1], corners[2])] {
        if link.kind == LinkKind::Teleporter {
            let dots = (from.distance(to) / (3.0 * width)).max(1.0);
            (0..dots as i32).for_each(|dot| {
                pen.fill((from.lerp(to, dot as f32 / dots) - width / 2.0).round(), Vec2::splat(width), color)
            });
        } else {
            pen.fill((from.min(to) - width / 2.0).round(), (from - to).abs().round() + width, color);
        }
    }
}

/// Its lock if that is shut, or else the way that it runs if that is only one.
fn draw_sign(pen: &mut Pen, world: &World, link: &Link, is_shut: bool, [_, at, to]: [Vec2; 3]) {
    let (icons, at) = (&pen.scene.art.map, at.round());
    let lock = link.lock.map(|key| world.keys[key].lock).or(link.has_no_return.then_some(Lock::Seal));
    match lock.filter(|_| is_shut) {
        Some(lock) if let Some(shape) = shapes::of_lock(lock).filter(|_| pen.scene.game.settings.shapes) => {
            shapes::draw(shape, at, pen.batch)
        }
        Some(lock) => pen.icon(icons.lock.frame(lock.look()), at),
        None if link.is_one_way => {
            let arrow = Sprite::new(icons.arrow.frame(0), at + vec2(0.5, 0.5)).rotation((to - at).to_angle());
            pen.batch.push(arrow.tint(color_of(link)));
        }
        None if link.kind == LinkKind::Teleporter => pen.icon(icons.teleporter.frame(0), at),
        None => {}
    }
}
