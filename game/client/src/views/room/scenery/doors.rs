//! The ways in and out. Each has two turquoise lamps and is barred until the room is won, and some have a lock.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Color, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, Door, Ground, Tile};
use hecatia_sim::world::{LinkKind, Lock, Room};

use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{TILE, corner, feet, middle, vector};

/// From a doorway's corner to the foot of whatever fills it.
const SILL: Vec2 = vec2(0.0, TILE - 1.0);

/// Returns the room with a wall in place of each secret door, and no path beyond it.
pub fn disguised(real: &Room) -> Room {
    let mut room = real.clone();
    let is_secret =
        |&(_, ground): &(Tile, Ground)| ground.door().is_some_and(|door| real.doorway(door).is_secret);
    for (door, _) in real.tiles().filter(is_secret) {
        let outward = real.outward(door).offset();
        let beside = |tile: Tile| real.ground(tile + Tile::new(outward.y, outward.x));
        room.set(door, if beside(door).is_a_wall() { beside(door) } else { Ground::Wall });
        let path = door.ray(outward).take_while(|&tile| real.ground(tile) == Ground::Path);
        for tile in path {
            room.set(tile, beside(tile));
        }
    }
    room
}

pub fn draw(
    context @ RoomContext { game, sim, art, clock }: RoomContext,
    tile: Tile,
    door: Door,
    layers: &mut Layers,
) {
    let doorway = sim.room.doorway(door);
    let lock = sim.lock_on(door);
    let outward = sim.room.outward(tile);
    let journey = game.run.session.journey.as_ref();
    let beyond = journey.and_then(|journey| {
        let link = &journey.world.links[*journey.world_room()?.links.get(door.0)?];
        Some(journey.exploration.rooms[link.other_end(journey.room)])
    });
    let is_new = beyond.map_or(door != Door::BACK, |room| !room.is_visited);
    let is_the_way_on = journey.map_or(is_new, |journey| journey.guided_door().unwrap_or(Door::EXIT) == door);
    if matches!(sim.room.ground(tile), Ground::Portal(_)) {
        if is_the_way_on && sim.is_open(door) {
            point_at(context, tile, Direction::Up, layers);
        }
        return draw_portal(context, tile, door, layers);
    }
    if doorway.is_secret {
        // From the side or from above, only a wall's top shows.
        let rise = if outward == Direction::Up {
            TILE
        } else if outward == Direction::Down {
            TILE + 6.0
        } else {
            2.0 * TILE - 8.0
        };
        layers.standing.push(
            Sprite::new(art.works.crack.frame(0), corner(tile) + Vec2::Y * (TILE + 0.5)).lift(rise + 0.5),
        );
        if sim.is_open(door) && beyond.is_some_and(|room| room.is_scouted || room.is_visited) {
            point_at(context, tile, outward, layers);
        }
        return;
    }
    let is_sideways = outward.offset().x != 0;
    let own = &art.skin(&sim.room.skin).doors;
    let sill = if doorway.kind == LinkKind::Drop && lock != Some(Lock::OtherSide) {
        art.works.drop
    } else {
        own.base
    };
    layers.marks.push(Sprite::new(sill.frame(outward as usize), corner(tile)));
    // A lintel on any other side would hide the floor.
    let beam = own.beam.filter(|_| outward == Direction::Up);
    let foot = corner(tile) + vec2(TILE / 2.0, TILE + 0.25);
    layers.standing.extend(beam.map(|beam| Sprite::new(beam.frame(0), foot).lift(0.25)));
    draw_posts(own.side, tile, is_sideways, layers);
    match (doorway.kind, lock) {
        (LinkKind::Lift, _) => layers.standing.push(
            Sprite::new(art.works.lift.frame(lock.is_some().into()), corner(tile) + Vec2::Y * 0.5).lift(0.5),
        ),
        (LinkKind::Stairs, lock) if lock != Some(Lock::OtherSide) => {
            let stairs = art.works.stairs.frame(2 * outward as usize + usize::from(lock.is_none()));
            layers.standing.push(Sprite::new(stairs, corner(tile) + Vec2::Y * 0.5).lift(0.5));
        }
        (LinkKind::Drop, Some(Lock::OtherSide)) => {
            layers.standing.push(Sprite::new(art.works.cliff.frame(0), corner(tile) + SILL))
        }
        (_, Some(lock)) => {
            let strip = if is_sideways { art.works.lock_side } else { art.works.lock };
            layers.standing.push(Sprite::new(strip.frame(lock.frame()), corner(tile) + SILL));
        }
        _ => {}
    }
    // A lift or stairs have no door to bear the sign of what works them.
    let is_raised = matches!(doorway.kind, LinkKind::Lift | LinkKind::Stairs);
    if let Some(lock) = lock.filter(|&lock| is_raised && lock != Lock::OtherSide) {
        let foot = corner(tile) + vec2(TILE / 2.0, 2.0 * TILE + 1.0);
        layers.standing.push(Sprite::new(art.map.lock.frame(lock.frame()), foot).lift(1.75 * TILE));
    }
    if lock.is_some() {
        return;
    }
    // The bars sink into the floor over one beat.
    let won = sim.outcome.filter(|_| sim.are_doors_open());
    let opened = won.map_or(0.0, |(_, ended)| clock.since(ended).clamp(0.0, 1.0));
    // The bars of the entrance stay down until the party is in, and then spring up.
    let arrived =
        journey.filter(|journey| journey.entrance() == Some(door)).map(|journey| journey.arrival.at);
    let opened = arrived.map_or(opened, |at| opened.max((2.5 - clock.since(at) * 1.5).min(1.0)));
    if opened < 1.0 {
        let bars = own.door[usize::from(is_sideways)];
        layers.standing.push(Sprite::new(bars.at(opened), corner(tile) + SILL));
    }
    let light = match () {
        () if opened < 1.0 => palette::TEAL.faded(0.3),
        () if is_new || is_the_way_on => palette::TEAL.faded(0.75 + 0.25 * clock.throb()),
        () => palette::TEAL.faded(0.4),
    };
    layers.marks.push(Sprite::new(art.glow, middle(tile)).scale(Vec2::splat(0.9)).tint(light));
    if opened == 1.0 && is_the_way_on {
        point_at(context, tile, outward, layers);
    }
}

/// Draws the lamps on either side of a doorway. Each sorts just after the wall that it is set in.
fn draw_posts(post: Strip, tile: Tile, is_sideways: bool, layers: &mut Layers) {
    // The frame, the foot and the lift of each. Of the nearer post of a side door only the lamp shows.
    let posts = if is_sideways {
        [(0, vec2(TILE / 2.0, 0.5), 0.5), (1, vec2(TILE / 2.0, 2.0 * TILE + 0.5), 2.5)]
    } else {
        [-2.0, TILE + 2.0].map(|x| (0, vec2(x, TILE + 0.5), 0.5))
    };
    for (frame, foot, lift) in posts {
        layers.standing.push(Sprite::new(post.frame(frame), corner(tile) + foot).lift(lift));
    }
}

fn draw_portal(
    RoomContext { sim, art, clock, .. }: RoomContext,
    tile: Tile,
    door: Door,
    layers: &mut Layers,
) {
    let is_open = sim.is_open(door);
    let glow = if door == Door::EXIT { palette::GOLD } else { palette::TEAL };
    if is_open {
        layers.marks.push(Sprite::new(art.glow, middle(tile)).tint(glow.faded(0.5 + 0.2 * clock.throb())));
    }
    if door == Door::EXIT {
        let frame = if is_open { 1 + (clock.cycle(1.0) * 4.0) as usize } else { 0 };
        // The exit sorts by the back of its tile, so that the bodies can be seen going in.
        return layers
            .standing
            .push(Sprite::new(art.works.exit.frame(frame), feet(tile) - Vec2::Y * 8.0).lift(-8.0));
    }
    layers.marks.push(match sim.lock_on(door) {
        Some(_) => Sprite::new(art.works.landing.frame(0), middle(tile)),
        None if is_open => Sprite::new(art.works.teleporter.at(clock.cycle(1.0)), middle(tile)),
        None => Sprite::new(art.works.teleporter.frame(0), middle(tile)).tint(Color::WHITE.faded(0.5)),
    });
}

fn point_at(
    RoomContext { art, clock, .. }: RoomContext,
    tile: Tile,
    outward: Direction,
    layers: &mut Layers,
) {
    let way = vector(outward.offset());
    for away in [14.0, 20.0] {
        let at = middle(tile) - way * (away + 2.0 * (clock.cycle(1.0) * TAU).sin()).round();
        layers
            .marks
            .push(Sprite::new(art.effects.aim.frame(0), at).rotation(way.to_angle()).tint(palette::GOLD));
    }
}
