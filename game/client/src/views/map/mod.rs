//! Maps: the HUD's, the player's full one, and a level designer's.

mod mini;
mod poster;

use hecatia_engine::draw::{Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::Content;
use hecatia_sim::journey::RoomProgress;
use hecatia_sim::world::{Link, LinkKind, Lock, PickupKind, Room, RoomId, RoomRole, World};

use super::art::Art;
use super::pen::Pen;
use super::{palette, shapes};
use crate::words::Words;

pub use mini::draw_mini;
pub use poster::DesignerMap;

/// Returns the icon, count and name of each thing that is left in a room, the most important first.
pub fn contents<'w>(
    world: &World,
    id: RoomId,
    progress: RoomProgress,
    content: &'w Content,
    art: &Art,
    words: &'w Words,
) -> impl Iterator<Item = (Frame, usize, &'w str)> {
    let world_room = &world.rooms[id];
    let icons = &art.map;
    let pickups = || {
        world_room
            .room
            .iter()
            .flat_map(|room| &room.pickups)
            .filter(move |it| !progress.opened.contains(it.tile))
    };
    let chests = world_room
        .room
        .iter()
        .flat_map(|room| &room.chests)
        .filter(|&&it| !progress.opened.contains(it))
        .count();
    let food = pickups().filter(|pickup| pickup.gift.is_a_meal(content)).count();
    let role = match world_room.role {
        _ if id == world.exit && world_room.role != RoomRole::Boss => {
            Some((icons.exit, words.tr("The exit")))
        }
        RoomRole::Start => Some((icons.start, words.tr("The start"))),
        RoomRole::Camp => Some((icons.camp, words.tr("Camp"))),
        RoomRole::Secret => Some((icons.secret, words.tr("Secret"))),
        RoomRole::Boss if !progress.is_cleared => Some((icons.boss, words.tr("Boss"))),
        RoomRole::Puzzle if !progress.is_cleared => Some((icons.puzzle, words.tr("Puzzle"))),
        _ => None,
    };
    let prizes = pickups().filter_map(|pickup| match pickup.gift {
        PickupKind::Key(_, Lock::Switch) => Some((icons.switch.frame(0), words.tr("Switch"))),
        PickupKind::Key(_, lock) => Some((icons.key.frame(lock.frame()), words.tr("Key"))),
        PickupKind::Upgrade => Some((icons.upgrade.frame(0), words.tr("Shot upgrade"))),
        PickupKind::Item(_) => None,
    });
    let layout = world_room.room.as_ref();
    let encounter = layout.and_then(|it| it.encounter).filter(|it| !progress.opened.contains(it.tile));
    let encounter = encounter.map(|it| (icons.encounter.frame(0), &*content.encounter(it.id).title));
    let amenity = amenity_sign(layout, progress, content, art);
    let counts = [
        (icons.stone, if progress.is_cleared { 0 } else { world_room.stones() }, words.tr("Cherry stone")),
        (icons.food, food, words.tr("Food")),
        (icons.chest, chests, words.tr("Chest")),
    ];
    let counted =
        counts.into_iter().filter(|it| it.1 > 0).map(|(strip, count, name)| (strip.frame(0), count, name));
    prizes
        .chain(role.map(|(strip, name)| (strip.frame(0), name)))
        .chain(encounter)
        .chain(amenity)
        .map(|(frame, name)| (frame, 1, name))
        .chain(counted)
}

/// Returns the icon of a room's amenity and what it does, until it has been used.
pub fn amenity_sign<'w>(
    room: Option<&Room>,
    progress: RoomProgress,
    content: &'w Content,
    art: &Art,
) -> Option<(Frame, &'w str)> {
    let (_, id) = room?.amenity.filter(|it| !progress.opened.contains(it.0))?;
    Some((art.encounters.signs[id.0], &content.amenity(id).sign))
}

/// Returns the corners of a link's line, from the middle of one room to that of the other.
pub fn course(world: &World, link: &Link, place: impl Fn(Vec2) -> Vec2) -> [Vec2; 3] {
    let [from, to] = [link.from, link.to].map(|room| super::space::vector(world.rooms[room].cell));
    let first_leg = link.ports.map(|[port, _]| super::space::vector(port.side.offset()));
    let bend = first_leg.filter(|&leg| from + leg != to).map_or(from.midpoint(to), |leg| from + leg);
    [from, bend, to].map(place)
}

pub fn color_of(link: &Link) -> Color {
    match link.kind {
        _ if link.is_secret => palette::GOLD,
        LinkKind::Teleporter => palette::VIOLET,
        _ if link.is_one_way => palette::FIRE,
        LinkKind::Hallway => palette::SAND,
        _ => palette::STONE,
    }
}

/// Draws a link's line. A teleporter's line is dotted.
pub fn draw_line(pen: &mut Pen, link: &Link, corners: [Vec2; 3], width: f32, color: Color) {
    for (from, to) in [(corners[0], corners[1]), (corners[1], corners[2])] {
        if link.kind == LinkKind::Teleporter {
            let dots = (from.distance(to) / (3.0 * width)).max(1.0);
            for dot in 0..dots as i32 {
                pen.fill((from.lerp(to, dot as f32 / dots) - width / 2.0).round(), Vec2::splat(width), color);
            }
        } else {
            pen.fill((from.min(to) - width / 2.0).round(), (from - to).abs().round() + width, color);
        }
    }
}

/// Draws a link's lock if that is shut, or else an arrow if the link is one-way.
pub fn draw_sign(pen: &mut Pen, world: &World, link: &Link, is_shut: bool, [_, at, to]: [Vec2; 3]) {
    let icons = &pen.context.art.map;
    let at = at.round();
    let lock = link.lock.map(|key| world.keys[key].lock).or(link.has_no_return.then_some(Lock::Seal));
    match lock.filter(|_| is_shut) {
        Some(lock)
            if let Some(shape) =
                shapes::of_lock(lock).filter(|_| pen.context.game.profile.settings.shapes) =>
        {
            shapes::draw(shape, at, pen.batch)
        }
        Some(lock) => pen.icon(icons.lock.frame(lock.frame()), at),
        None if link.is_one_way => {
            let arrow = Sprite::new(icons.arrow.frame(0), at + vec2(0.5, 0.5)).rotation((to - at).to_angle());
            pen.batch.push(arrow.tint(color_of(link)));
        }
        None if link.kind == LinkKind::Teleporter => pen.icon(icons.teleporter.frame(0), at),
        None => {}
    }
}
