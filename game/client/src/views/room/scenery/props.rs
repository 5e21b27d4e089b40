//! What stands about: props, furniture, cages and ledges, and whatever grows outside.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Direction, FurniturePiece, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::Room;

use crate::views::art::Art;
use crate::views::palette;
use crate::views::room::{Layers, RoomContext, warned_tiles};
use crate::views::space::{TILE, corner, feet, scatter};
use crate::views::widgets::fill;

/// The light on what stands outside, which is dim so that nobody takes it for somewhere to go.
const GLOOM: Color = Color::hex(0x70748c);
/// The opacity of a tall thing that is in the way.
const SEE_THROUGH: f32 = 0.5;

pub fn draw_prop(
    context @ RoomContext { sim, art, clock, .. }: RoomContext,
    tile: Tile,
    prop: Prop,
    in_the_way: &TileSet,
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
    let opacity = if prop != Prop::Urn && in_the_way.contains(tile) { SEE_THROUGH } else { 1.0 };
    let light = if prop == Prop::Brazier { Color::WHITE } else { light_of(context) };
    layers.standing.push(Sprite::new(frame, feet(tile)).tint(light.faded(opacity)));
}

/// Draws one of the piece's frames, and always the same, since whatever moves is taken for a foe.
pub fn draw_furniture(
    context @ RoomContext { sim, art, .. }: RoomContext,
    tile: Tile,
    piece: FurniturePiece,
    in_the_way: &TileSet,
    layers: &mut Layers,
) {
    let Some((furniture, index)) = art.furniture(&sim.room).zip(piece.index()) else { return };
    let hides = match piece {
        FurniturePiece::Wide(_) => {
            in_the_way.contains(tile) || in_the_way.contains(tile.toward(Direction::Right))
        }
        FurniturePiece::Tall(_) => in_the_way.contains(tile),
        _ => false,
    };
    let opacity = if hides { SEE_THROUGH } else { 1.0 };
    let frame = furniture.pieces[index].at(scatter(tile, 9));
    layers.standing.push(Sprite::new(frame, feet(tile)).tint(light_of(context).faded(opacity)));
}

fn light_of(RoomContext { sim, art, .. }: RoomContext) -> Color {
    art.skin(&sim.room.skin).skin.light.map_or(Color::WHITE, Color::hex)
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
    fill(layers.standing, at + Vec2::Y * (TILE - height - 1.0), vec2(TILE, 1.0), palette::ASH);
}

/// Returns a tree, or whatever else the theme grows, for some of the tiles beyond the walls.
pub fn tree_outside(room: &Room, art: &Art, tile: Tile) -> Option<Sprite> {
    let is_outside = |tile| !room.contains(tile) || room.ground(tile) == Ground::Outside;
    let random = scatter(tile + room.stones.first().copied().unwrap_or_default(), 10);
    // Its crown must not cover a wall or a path.
    let has_room = is_outside(tile) && is_outside(tile.toward(Direction::Up));
    let skin = art.skin(&room.skin);
    let frame = skin.trees.at(scatter(tile, 11));
    (has_room && random < 0.4 && skin.landscape.is_none()).then(|| Sprite::new(frame, feet(tile)).tint(GLOOM))
}

/// Returns the tiles on which a tall thing would hide a body, a foe, a pickup or a warning.
pub fn in_the_way(sim: &RoomSim) -> TileSet {
    let bodies = sim.bodies.0.iter().map(|body| body.tile);
    let things =
        bodies.chain(sim.foes.iter().map(|foe| foe.tile)).chain(sim.pickups_left().map(|it| it.tile));
    let before = things
        .chain((warned_tiles(sim) | crate::views::room::goal_tiles(sim)).iter())
        .map(|tile| tile.toward(Direction::Down));
    before.filter(|&tile| sim.room.contains(tile)).collect()
}
