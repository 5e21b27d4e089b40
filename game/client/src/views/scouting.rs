//! What has been scouted: a few lines on what lies beyond a door.

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{FoeKind, FoeQuirk};
use hecatia_sim::hallway::Course;
use hecatia_sim::journey::{Place, RoomProgress};
use hecatia_sim::world::{LinkId, Room, RoomId, RoomRole};

use super::palette;
use super::pen::{LINE, Pen};
use crate::words::phrase;

pub const WIDTH: f32 = 164.0;
const MARGIN: f32 = 4.0;
const ENTRY: f32 = 2.0 * LINE + 2.0;
const FOE_ROW: f32 = 30.0;

/// Draws the report on the first scouted way on. Returns whether there is one.
pub fn draw_aside(pen: &mut Pen, corner: Vec2) -> bool {
    draw_placed(pen, |_| Some(corner - MARGIN))
}

/// Draws the report at the corner that `place` gives for its size, if it gives one. Returns whether it was drawn.
pub fn draw_placed(pen: &mut Pen, place: impl FnOnce(Vec2) -> Option<Vec2>) -> bool {
    let words = pen.words();
    let Some(journey) = &pen.context.game.run.session.journey else { return false };
    let world = &journey.world;
    let progress = &journey.exploration;
    let beyond = |&link: &LinkId| (link, world.links[link].other_end(journey.room));
    let is_news = |&(link, room): &(LinkId, RoomId)| {
        let RoomProgress { is_scouted, is_visited, .. } = progress.rooms[room];
        is_scouted
            && !is_visited
            && progress.can_pass(world, link)
            && world.links[link].leads_from(journey.room)
    };
    let Some((link, id)) = world.rooms[journey.room].links.iter().map(beyond).find(is_news) else {
        return false;
    };
    let course = journey.course_of(link);
    let world_room = &world.rooms[id];
    let entries = 1.0 + f32::from(u8::from(course.is_some()));
    let foes = if world_room.role.pace() == RoomRole::Fight { FOE_ROW } else { 0.0 };
    let size = vec2(WIDTH + 2.0 * MARGIN, entries * ENTRY + foes + MARGIN);
    let Some(corner) = place(size).map(|corner| corner + MARGIN) else { return false };
    pen.shade(corner - MARGIN, size, 0.85);

    if let Some(course) = course {
        let under = draw_heading(pen, journey.title_of(Place::Hallway(link)), corner);
        draw_hallway(pen, course, under);
    }
    let under = draw_heading(pen, &world_room.title, corner + Vec2::Y * ENTRY * (entries - 1.0));
    match (&world_room.room, world_room.role.pace()) {
        (Some(room), RoomRole::Fight | RoomRole::Garden) => draw_room(pen, room, under),
        (Some(_), RoomRole::Puzzle) => pen.write(words.tr("A puzzle"), under, palette::MARBLE),
        (Some(_), _) if world_room.role == RoomRole::Secret => {
            pen.write(words.tr("A secret, behind a crack"), under, palette::GOLD)
        }
        (Some(Room { encounter: Some(_), .. }), _) => {
            pen.write(words.tr("Somebody, or something, waits"), under, palette::GOLD)
        }
        (Some(_), _) => pen.write(words.tr("Nothing stirs there"), under, palette::MARBLE),
        (None, _) => pen.write(words.tr("A fire, and a shop"), under, palette::MARBLE),
    }
    true
}

/// Draws a heading, and returns the place of the line under it.
fn draw_heading(pen: &mut Pen, title: &str, at: Vec2) -> Vec2 {
    pen.icon(pen.context.art.icons.scouting.frame(0), at + vec2(4.0, 3.0));
    pen.write(pen.clipped(title, WIDTH - 11.0), at + Vec2::X * 11.0, palette::LEAF);
    at + Vec2::Y * LINE
}

fn draw_hallway(pen: &mut Pen, course: &Course, at: Vec2) {
    let words = pen.words();
    let content = &pen.context.game.run.session.content;
    match course.find.and_then(|find| Some((find, content.curio(find.thing)?))) {
        Some((find, curio)) if find.is_trap => {
            pen.write(phrase!(words, "{title}: it bites", title = curio.title), at, palette::EMBER)
        }
        Some((_, curio)) => {
            pen.write(phrase!(words, "{title}: safe", title = curio.title), at, palette::MARBLE)
        }
        None => pen.write(words.tr("An ambush"), at, palette::EMBER),
    }
}

pub fn draw_room(pen: &mut Pen, room: &Room, at: Vec2) {
    let words = pen.words();
    let content = &pen.context.game.run.session.content;
    let stones = room.stones.len();
    let chests = room.chests.len();
    let mimics =
        room.planted.iter().filter(|foe| content.foe(foe.kind).quirk == Some(FoeQuirk::Disguise)).count();
    match (room.is_dark, mimics) {
        (true, _) => pen.write(
            phrase!(words, "Dark! Stones {stones} · chests {chests}", stones, chests),
            at,
            palette::EMBER,
        ),
        (_, 0) => pen.write(
            phrase!(words, "Stones {stones} · chests {chests}", stones, chests),
            at,
            palette::MARBLE,
        ),
        _ => pen.write(
            phrase!(words, "Stones {stones} · chests {chests} · mimics {mimics}", stones, chests, mimics),
            at,
            palette::MARBLE,
        ),
    }
    let is_there = |kind: &FoeKind| {
        room.planted.iter().any(|foe| foe.kind == *kind) || stones > 0 && room.brood.contains(kind)
    };
    for (index, kind) in (0..content.cast.foes.len()).map(FoeKind).filter(is_there).enumerate().take(6) {
        let scale = if content.foe(kind).mini_boss { 0.5 } else { 1.0 };
        let feet = at + vec2(13.0 + 27.0 * index as f32, LINE + FOE_ROW - 4.0);
        pen.batch.push(
            Sprite::new(pen.context.art.foes[kind.0].idle.at(pen.context.clock.cycle(1.0)), feet)
                .scale(Vec2::splat(scale)),
        );
    }
}
