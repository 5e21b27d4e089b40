//! What stands about: props, furniture, cages and ledges, and whatever grows outside.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, FurniturePiece, Ground, Prop, Tile};
use hecatia_sim::world::Room;

use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{TILE, corner, feet, scatter};
use crate::views::widgets::fill;

/// How much the outside is dimmed, so that nobody takes it for somewhere to go.
const GLOOM: f32 = 0.4;

pub fn draw_prop(
    context @ RoomContext { sim, art, clock, .. }: RoomContext,
    tile: Tile,
    prop: Prop,
    layers: &mut Layers,
) {
    let strip = art.skin(&sim.room.skin).props[prop as usize];
    let frame = match prop {
        Prop::Brazier => strip.at(clock.cycle(1.0) + scatter(tile, 6)),
        _ => strip.frame((tile.x / 8 + tile.y / 2 + tile.x * tile.y / 64) as usize),
    };
    if prop == Prop::Brazier {
        let light = palette::FIRE.faded(0.26 + 0.05 * clock.throb());
        layers.marks.push(Sprite::new(art.glow, feet(tile)).scale(vec2(1.25, 1.0)).tint(light));
    }
    let tint = if prop == Prop::Urn { Color::WHITE } else { occlusion_tint(context, &[tile]) };
    layers.standing.push(Sprite::new(frame, feet(tile)).tint(tint));
}

pub fn draw_furniture(
    context @ RoomContext { sim, art, clock, .. }: RoomContext,
    tile: Tile,
    piece: FurniturePiece,
    layers: &mut Layers,
) {
    let Some((kind, index)) = sim.room.furnished_as.zip(piece.index()) else { return };
    let strip = art.types[kind as usize].pieces[index];
    let random = scatter(tile, 9);
    let (frame, tint) = match piece {
        FurniturePiece::Wide(_) => (
            strip.at((clock.cycle(1.0) + random).fract()),
            occlusion_tint(context, &[tile, tile.toward(Direction::Right)]),
        ),
        FurniturePiece::Tall(false) => {
            (strip.at((clock.cycle(1.0) + random).fract()), occlusion_tint(context, &[tile]))
        }
        FurniturePiece::Tall(true) => (strip.at(random), occlusion_tint(context, &[tile])),
        _ => (strip.at(random), Color::WHITE),
    };
    let light = art.skin(&sim.room.skin).skin.light.map_or(Color::WHITE, Color::hex);
    layers.standing.push(Sprite::new(frame, feet(tile)).tint(Color { a: tint.a, ..light }));
}

pub fn draw_enclosure(
    RoomContext { sim, art, .. }: RoomContext,
    tile: Tile,
    pen: Ground,
    layers: &mut Layers,
) {
    if pen == Ground::Cage {
        for (strip, nearer) in [(art.works.cage_back, -1.0), (art.works.cage_front, 1.0)] {
            layers.standing.push(Sprite::new(strip.frame(0), feet(tile) + Vec2::Y * nearer).lift(nearer));
        }
        return;
    }
    let (top, side, height) = art.skin(&sim.room.skin).ledge;
    let at = corner(tile);
    layers.marks.push(Sprite::new(side, at + Vec2::Y * (TILE - height)));
    fill(layers.marks, at + Vec2::Y * TILE, vec2(TILE, 3.0), palette::INK.faded(0.4));
    // A ledge sorts just after the wall behind it, whose foot it covers.
    layers
        .standing
        .push(Sprite::new(top.at(scatter(tile, 1)), at + Vec2::Y * 0.5).lift(height + 0.5).flash(0.12));
    fill(layers.standing, at + Vec2::Y * (TILE - height - 1.0), vec2(TILE, 1.0), palette::STONE);
}

pub fn draw_outside(RoomContext { art, .. }: RoomContext, room: &Room, tile: Tile, layers: &mut Layers) {
    fill(layers.marks, corner(tile), Vec2::splat(TILE), palette::INK.faded(GLOOM));
    let is_outside = |down| {
        !room.contains(tile + Tile::new(0, down)) || room.ground(tile + Tile::new(0, down)) == Ground::Outside
    };
    let random = scatter(tile + room.stones.first().copied().unwrap_or_default(), 10);
    if random < 0.3 && is_outside(-1) && is_outside(1) {
        let prop = art.skin(&room.skin).props[if random < 0.22 { Prop::Column } else { Prop::Urn } as usize];
        layers.standing.push(Sprite::new(prop.at(scatter(tile, 11)), feet(tile)).tint(palette::STONE));
    }
}

/// Returns a tint that makes a tall thing translucent while a body or a foe is behind it.
fn occlusion_tint(RoomContext { sim, .. }: RoomContext, tiles: &[Tile]) -> Color {
    let is_behind = |tile: Tile| tiles.contains(&tile.toward(Direction::Down));
    let hides = sim.bodies.iter().any(|(_, body)| is_behind(body.tile))
        || sim.foes.iter().any(|foe| is_behind(foe.tile));
    Color::WHITE.faded(if hides { 0.6 } else { 1.0 })
}
