//! The minimap: the five by five cells around the party.

use hecatia_engine::draw::Color;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::world::{Lock, RoomRole};

use super::{color_of, palette};
use crate::views::pen::Pen;
use crate::views::space::vector;

const REACH: i32 = 2;
const PITCH: Vec2 = vec2(7.0, 6.0);
const ROOM: Vec2 = vec2(5.0, 4.0);
const KEY: Vec2 = vec2(3.0, 2.0);

pub fn draw_mini(pen: &mut Pen, journey: &Journey, middle: Vec2) {
    let world = &journey.world;
    let progress = &journey.exploration;
    let here = world.rooms[journey.room].cell;
    let blink = 0.6 + 0.4 * pen.context.clock.throb();
    let is_shown = |id: usize| world.rooms[id].cell.reach_to(here) <= REACH && progress.knows_of(world, id);
    for (id, room) in world.rooms.iter().enumerate().filter(|&(id, _)| is_shown(id)) {
        let at = middle + vector(room.cell - here) * PITCH;
        let known = progress.rooms[id];
        for (link, port) in room.links.iter().filter_map(|&link| Some((link, world.links[link].port_in(id)?)))
        {
            let lock =
                world.links[link].lock.filter(|&key| !progress.keys[key]).map(|key| world.keys[key].lock);
            let (color, size) = match lock {
                _ if !progress.knows_link(world, link) => continue,
                _ if journey.at == Place::Hallway(link) => (palette::GOLD, Vec2::splat(2.0)),
                Some(lock) => (tint_of(lock), vec2(2.0, 2.0) + 2.0 * vector(port.side.offset()).perp().abs()),
                None => (color_of(&world.links[link]), Vec2::splat(2.0)),
            };
            pen.fill(at + vector(port.side.offset()) * PITCH / 2.0 - size / 2.0, size, color);
        }
        let color = match room.role {
            _ if journey.at == Place::Room(id) => palette::GOLD.faded(blink),
            _ if !progress.knows(id) => palette::SLATE,
            RoomRole::Start | RoomRole::Camp => palette::FIRE,
            _ if id == world.exit => palette::MARBLE,
            _ if room.stones() > 0 && !known.is_cleared => palette::SAND,
            _ => palette::ASH,
        };
        pen.fill(at - ROOM / 2.0, ROOM, color);
        for &key in room.keys.iter().filter(|&&key| progress.knows(id) && !progress.keys[key]) {
            pen.fill(at - KEY / 2.0, KEY, tint_of(world.keys[key].lock));
        }
    }
}

fn tint_of(lock: Lock) -> Color {
    let [red, blue, yellow] = palette::BODIES.0;
    [red, blue, yellow, palette::LEAF, palette::VIOLET, palette::MARBLE]
        .get(lock.frame())
        .copied()
        .unwrap_or(palette::FROST)
}
