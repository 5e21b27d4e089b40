//! Draws the full map: what has been seen or scouted, and what the way to the cursor will cost.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::Journey;
use hecatia_sim::units::{Body, Direction, Ground, Tile};
use hecatia_sim::world::{Lock, RoomId};

use super::footer;
use super::view::{self, MapView};
use crate::pointer::Target;
use crate::screens::panel::ARROWS;
use crate::views::map::{color_of, contents, course, draw_line, draw_sign};
use crate::views::pen::Pen;
use crate::views::space::{SCREEN, vector};
use crate::views::{palette, shapes};
use crate::words::phrase;

/// The size of a room on the map, where a tile is one pixel.
const ROOM: Vec2 = vec2(25.0, 12.0);
pub const HEADER: f32 = 16.0;
pub const FOOTER: f32 = 182.0;
pub const LEGEND: f32 = 12.0;

pub fn draw(pen: &mut Pen, cursor: RoomId, view: &MapView) {
    let Some(journey @ Journey { world, exploration, .. }) = &pen.context.game.run.session.journey else {
        return;
    };
    pen.fill(Vec2::ZERO, SCREEN, palette::NIGHT);
    let shown = || (0..world.rooms.len()).filter(|&room| exploration.knows_of(world, room));
    let place = |cell| view.place(cell);

    let way = journey
        .retraced_way(cursor, &pen.context.game.run.session.content.rules.travel)
        .or_else(|| world.way(journey.room, |room| room == cursor, |link| exploration.can_pass(world, link)));
    let links = || world.links.iter().enumerate().filter(|&(id, _)| exploration.knows_link(world, id));
    for (id, link) in links() {
        let is_on_the_way = way.as_ref().is_some_and(|way| way.contains(&id));
        let (width, color) = if is_on_the_way {
            (3.0, palette::LEAF)
        } else {
            (if link.hallway.is_some() { 3.0 } else { 1.0 }, color_of(link))
        };
        draw_line(pen, link, course(world, link, place), width, color.faded(0.85));
    }
    for room in shown() {
        draw_room(pen, journey, room, place(vector(world.rooms[room].cell)), room == cursor);
    }
    for (_, link) in links() {
        let is_shut = link.lock.map_or(link.has_no_return && !exploration.rooms[link.to].is_visited, |key| {
            !exploration.keys[key]
        });
        draw_sign(pen, world, link, is_shut, course(world, link, place));
    }
    // Rooms that have scrolled under the header or the legend cannot be clicked.
    pen.hotspot(Target::Background, Vec2::ZERO, SCREEN.with_y(HEADER));
    pen.hotspot(Target::Background, Vec2::Y * (FOOTER - LEGEND), SCREEN);
    for way in Direction::ALL {
        if pen.has_mouse() && view.can_scroll(way) {
            let at =
                view::MIDDLE + vector(way.offset()) * (view::SIZE / 2.0 - vec2(12.0, 8.0)) - Vec2::Y * 3.0;
            pen.buttons(&[(ARROWS[way as usize], Target::go(way))], at, Align::Centre);
        }
    }
    draw_header(pen, journey);
    draw_legend(pen);
    footer::draw(pen, journey, cursor, way.as_deref());
}

fn draw_room(
    pen: &mut Pen,
    Journey { world, exploration, room: here, .. }: &Journey,
    id: RoomId,
    middle: Vec2,
    is_chosen: bool,
) {
    let words = pen.words();
    let corner = (middle - ROOM / 2.0).ceil();
    let known = exploration.rooms[id];
    let art = pen.context.art;
    let rim =
        if is_chosen { palette::GOLD.faded(0.7 + 0.3 * pen.context.clock.throb()) } else { palette::SLATE };
    pen.hotspot(Target::Item(id), corner - 4.0, ROOM + 8.0);
    pen.fill(corner - 1.0, ROOM + 2.0, rim);
    pen.fill(corner, ROOM, palette::INK);
    if !exploration.knows(id) {
        return pen.text("?", corner + vec2(13.0, 2.0), palette::ASH, Align::Centre);
    }
    let floor = if known.is_visited { palette::ASH } else { palette::MOSS };
    match &world.rooms[id].room {
        None => pen.fill(corner + 2.0, ROOM - 4.0, floor),
        Some(room) => {
            for y in 0..room.size().y {
                let color = |x| shade_of(room.ground(Tile::new(x, y)), floor);
                let mut from = 0;
                for x in (1..=room.size().x).filter(|&x| color(x) != color(x - 1)) {
                    let run = (corner + vector(Tile::new(from, y)), vec2((x - from) as f32, 1.0));
                    if let Some(color) = color(from) {
                        pen.fill(run.0, run.1, color);
                    }
                    from = x;
                }
            }
        }
    }
    let party = (id == *here).then(|| art.map.party.frame(0));
    let icons = || {
        party
            .into_iter()
            .chain(
                contents(world, id, known, &pen.context.game.run.session.content, art, words).map(|it| it.0),
            )
            .take(2)
    };
    let left = middle.x - 5.0 * (icons().count() as f32 - 1.0);
    let icons = [icons().next(), icons().nth(1)];
    for (index, icon) in icons.into_iter().flatten().enumerate() {
        pen.icon(icon, vec2(left + 10.0 * index as f32, middle.y));
    }
}

fn shade_of(ground: Ground, floor: Color) -> Option<Color> {
    match ground {
        Ground::Lava => Some(palette::BODIES[Body::Hell]),
        Ground::Water => Some(palette::BODIES[Body::Earth]),
        Ground::Hole | Ground::Wall | Ground::Fence | Ground::Facade(_) | Ground::Outside => None,
        _ => Some(floor),
    }
}

fn draw_header(pen: &mut Pen, Journey { world, exploration, .. }: &Journey) {
    let words = pen.words();
    pen.fill(Vec2::ZERO, vec2(SCREEN.x, HEADER), palette::INK);
    pen.write(&world.name, vec2(6.0, 4.0), palette::GOLD);
    pen.write(
        phrase!(words, "seed {seed}", seed = world.seed),
        vec2(14.0 + pen.width(&world.name), 4.0),
        palette::ASH,
    );
    let icons = &pen.context.art.map;
    let stones = exploration.stones_left(world);
    pen.text(stones, vec2(SCREEN.x - 6.0, 4.0), palette::BLOSSOM, Align::Right);
    let right = SCREEN.x - 13.0 - pen.width(stones);
    pen.icon(icons.stone.frame(0), vec2(right, 7.0));
    // A key is shown until they have been through its door.
    let is_needed = |key| {
        world.links.iter().any(|link| {
            link.lock == Some(key) && link.extra.is_none() && !exploration.rooms[link.to].is_visited
        })
    };
    let held = (0..world.keys.len())
        .filter(|&key| exploration.keys[key] && is_needed(key))
        .map(|key| world.keys[key].lock);
    for (index, lock) in held.filter(|&lock| lock != Lock::Switch).enumerate() {
        let at = vec2(right - 18.0 - 14.0 * index as f32, 14.0);
        pen.icon(pen.context.art.works.key.frame(lock.frame()), at);
        if pen.context.game.profile.settings.shapes
            && let Some(shape) = shapes::of_lock(lock)
        {
            shapes::draw(shape, at + 3.0, pen.batch);
        }
    }
}

/// Draws the key to the lines. Icons need none, since the footer names what is in a room.
fn draw_legend(pen: &mut Pen) {
    let words = pen.words();
    let mut left = 20.0;
    let y = FOOTER - 9.0;
    pen.fill(vec2(0.0, y - 3.0), vec2(SCREEN.x, LEGEND), palette::INK);
    pen.icon(pen.context.art.map.party.frame(0), vec2(10.0, y + 3.0));
    pen.write(words.tr("you"), vec2(left - 2.0, y), palette::ASH);
    left += pen.width(words.tr("you")) + 10.0;
    for (name, color, width) in [
        (words.tr("hallway"), palette::SAND, 3.0),
        (words.tr("door"), palette::STONE, 1.0),
        (words.tr("one way"), palette::FIRE, 1.0),
        (words.tr("teleporter"), palette::VIOLET, 1.0),
        (words.tr("secret"), palette::GOLD, 1.0),
        (words.tr("your way"), palette::LEAF, 3.0),
    ] {
        pen.fill(vec2(left, y + 4.0 - (width / 2.0_f32).ceil()), vec2(8.0, width), color);
        pen.write(name, vec2(left + 11.0, y), palette::ASH);
        left += pen.width(name) + 22.0;
    }
}
