//! A room's amenity, and the figure of its encounter.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Tile, TileSet};

use super::{Layers, RoomContext, palette};
use crate::GameState;
use crate::views::pen::Pen;
use crate::views::space::{ROOM_VIEW, TILE, feet, tile_at};

/// How far over her feet a figure's speech bubble floats.
const BUBBLE_HEIGHT: f32 = 36.0;
/// An amenity is dulled until it is used, so that nobody takes it for a pickup in a fight.
const AT_REST: Color = Color::hex(0xb4aec4);
const LABEL_HEIGHT: f32 = 19.0;
/// Small text is this much of the usual size.
const SMALL: f32 = 2.0 / 3.0;

pub fn draw(RoomContext { game, sim, art, clock }: RoomContext, layers: &mut Layers) {
    let shadow = |tile| Sprite::new(art.effects.shadow.frame(0), feet(tile));
    let glow =
        |tile| Sprite::new(art.glow, feet(tile)).scale(vec2(0.875, 0.625)).tint(palette::IVORY.faded(0.4));
    if let Some((tile, id)) = sim.room.amenity {
        let strip = art.encounters.amenities[id.0];
        let is_at_work = is_at_work(game, sim, tile);
        let frame = if is_at_work { 1 + usize::from(clock.cycle(1.0) >= 0.5) } else { 0 };
        layers.marks.extend(is_at_work.then(|| glow(tile)).into_iter().chain([shadow(tile)]));
        let tint = if is_at_work { Color::WHITE } else { AT_REST };
        layers.standing.push(Sprite::new(strip.frame(frame), feet(tile)).tint(tint));
    }
    if let Some(placed) = sim.room.encounter {
        let at = feet(placed.tile);
        layers.marks.extend([glow(placed.tile), shadow(placed.tile)]);
        layers.standing.push(Sprite::new(art.encounters.figures[placed.id.0].at(clock.cycle(2.0)), at));
        if !sim.opened.contains(placed.tile) {
            let bob = (2.0 * clock.throb()).round();
            layers.standing.push(Sprite::new(art.map.encounter.frame(0), at).lift(BUBBLE_HEIGHT + bob));
        }
    }
}

/// Says what the amenity has just done, beside it and clear of the bodies and the doors.
pub fn draw_label(pen: &mut Pen, sim: &RoomSim, origin: Vec2) {
    let Some((tile, id)) = sim.room.amenity.filter(|it| is_at_work(pen.context.game, sim, it.0)) else {
        return;
    };
    let amenity = sim.content.amenity(id);
    let width = (pen.width(&amenity.title).max(pen.width(&amenity.about)) * SMALL).ceil() + 6.0;
    let size = vec2(width, LABEL_HEIGHT);
    let doors = sim.room.tiles().filter(|(_, ground)| ground.door().is_some()).map(|(tile, _)| tile);
    // A figure has her speech bubble over her head.
    let figure = sim.room.encounter.into_iter().flat_map(|it| [it.tile, it.tile - Tile::new(0, 2)]);
    let figures = sim.bodies.0.iter().map(|body| body.tile).chain(figure);
    let standing = figures.flat_map(|tile| [tile, tile - Tile::new(0, 1)]);
    let things = sim.pickups_left().map(|it| it.tile).chain(sim.room.chests.iter().copied());
    let taken: TileSet = standing.chain(things).chain(doors).filter(|&it| sim.room.contains(it)).collect();
    let offsets = [vec2(-width / 2.0, 6.0), vec2(TILE, -LABEL_HEIGHT), vec2(-TILE - width, -LABEL_HEIGHT)];
    let corners =
        offsets.map(|by| (feet(tile) + by).clamp(origin, (origin + ROOM_VIEW - size).max(origin)).round());
    let is_clear = |&corner: &Vec2| {
        let (first, last) = (tile_at(corner), tile_at(corner + size));
        !taken.iter().any(|it| (first.x..=last.x).contains(&it.x) && (first.y..=last.y).contains(&it.y))
    };
    let Some(corner) = corners.into_iter().find(is_clear).map(|corner| corner - origin) else { return };
    pen.shade(corner, size, 0.85);
    let middle = corner + vec2((width / 2.0).round(), 3.0);
    pen.small(&amenity.title, middle, palette::GOLD, Align::Centre);
    pen.small(&amenity.about, middle + Vec2::Y * 8.0, palette::MARBLE, Align::Centre);
}

/// Whether the amenity on `tile` was used on this visit.
fn is_at_work(game: &GameState, sim: &RoomSim, tile: Tile) -> bool {
    let checkpoint = game.run.session.journal.as_ref().map(|it| &it.checkpoint.journey);
    sim.opened.contains(tile)
        && checkpoint.is_some_and(|it| !it.exploration.rooms[it.room].opened.contains(tile))
}
