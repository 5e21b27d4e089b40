//! The ground that is rolled rather than authored: pens, pools, rugs, growth and the land outside.

use super::RoomBuilder;
use crate::GeneratorData;
use hecatia_sim::units::{Dice, Direction, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::{FoePost, RoomRole, RoomShape, Skin, WorldRoom};

const LEDGE_WIDTH: u8 = 3;
/// No pen is nearer to a way in, in steps.
const PEN_DISTANCE: i32 = 5;
/// Pools are added while this percent of the floor can be walked on.
const DRY: usize = 68;

pub fn add_pens(
    plot: &mut RoomBuilder,
    world_room: &WorldRoom,
    keenness: usize,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    let far = |tiles: TileSet| {
        tiles.iter().filter(|&tile| plot.remoteness(tile) >= PEN_DISTANCE).collect::<TileSet>()
    };
    let (post, ground, width, tiles) = match dice.below(8 / keenness.max(1)) {
        _ if world_room.role != RoomRole::Fight || keenness == 0 => return,
        0 => {
            let width = skin_of(plot, data).and_then(|skin| skin.ledge_w).unwrap_or(LEDGE_WIDTH);
            (FoePost::Ledge, Ground::Ledge, i32::from(width.max(1)), far(plot.back_row()))
        }
        1 => (
            FoePost::Cage,
            Ground::Cage,
            1,
            far(plot.free().iter().filter(|&it| is_clear_around(plot, it)).collect()),
        ),
        _ => return,
    };
    let stretch = |left: Tile| TileSet::rectangle(left, Tile::new(width, 1));
    let lefts: Vec<_> = tiles.iter().filter(|&left| (stretch(left) - tiles).is_empty()).collect();
    if let Some(left) = dice.choose(lefts.into_iter())
        && plot.build(stretch(left).iter().map(|tile| (tile, ground)))
    {
        plot.pens.push((left + Tile::new(width / 2, 0), post));
        // Nothing may stand before it and hide her.
        plot.kept = plot.kept | stretch(left.toward(Direction::Down));
    }
}

pub fn shape(plot: &mut RoomBuilder, world_room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) {
    let is_wild = world_room.shape == RoomShape::Natural;
    for _ in 0..dice.between(1..=2) + i32::from(is_wild) {
        if plot.walkable.len() * 100 >= plot.floor.len() * DRY && world_room.role != RoomRole::Boss {
            let (pool, tiles) = (pool_of(plot, world_room, data, dice), blob(plot.free(), dice));
            plot.build(tiles.iter().map(|tile| (tile, pool)));
        }
    }
    for _ in 0..if world_room.role == RoomRole::Boss { 0 } else { dice.between(3..=4) + i32::from(is_wild) } {
        let prop =
            Ground::Prop([Prop::Column, Prop::Column, Prop::Statue, Prop::Urn, Prop::Brazier][dice.below(5)]);
        let tile = dice.choose(plot.free().iter().filter(|&tile| is_clear_around(plot, tile)));
        plot.build(tile.into_iter().map(|tile| (tile, prop)));
    }
    let size =
        skin_of(plot, data).map_or(Tile::default(), |skin| Tile::new(skin.rug_w.into(), skin.rug_d.into()));
    let bare = |plot: &RoomBuilder| {
        plot.walkable.iter().filter(|&tile| plot.room.ground(tile) == Ground::Floor).collect::<TileSet>()
    };
    let bare_floor = bare(plot) - plot.room.puzzle.as_ref().map_or(TileSet::default(), |puzzle| puzzle.area);
    let rugs = bare_floor.iter().map(|corner| (corner, TileSet::rectangle(corner, size)));
    let off_centre = |corner: Tile| (corner * 2 + size).steps_to(RoomBuilder::BOSS * 2 + Tile::new(1, 0));
    let rug =
        rugs.filter(|&(_, rug)| (rug - bare_floor).is_empty()).min_by_key(|&(corner, _)| off_centre(corner));
    let rug = rug.map(|(_, rug)| rug).unwrap_or_default();
    rug.iter().for_each(|tile| plot.room.set(tile, Ground::Mosaic));
    for _ in 0..dice.between(0..=1) + if is_wild || world_room.is_outdoors { 3 } else { 0 } {
        blob(bare_floor - rug, dice).iter().for_each(|tile| plot.room.set(tile, Ground::Grass));
    }
}

/// A room's type may have a liquid of its own.
pub fn pool_of(plot: &RoomBuilder, world_room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) -> Ground {
    let own = plot.room.furnished_as.and_then(|kind| data.furnishing(kind).pool.as_ref()).map(|pool| pool.0);
    own.or(dice.choose(data.theme(world_room.theme).pools.iter().copied())).unwrap_or(Ground::Water)
}

fn skin_of<'a>(plot: &RoomBuilder, data: &'a GeneratorData) -> Option<&'a Skin> {
    data.skin(plot.room.skin.as_ref()?)
}

fn is_clear_around(plot: &RoomBuilder, tile: Tile) -> bool {
    (TileSet::from_iter([tile]).grown() - plot.walkable).is_empty()
}

/// A few rectangles that overlap, within `tiles`, and with no part only one tile wide.
fn blob(tiles: TileSet, dice: &mut Dice) -> TileSet {
    let Some(middle) = dice.choose(tiles.iter()) else { return TileSet::default() };
    let mut rectangle = || {
        let size = Tile::new(dice.between(3..=5), dice.between(2..=4));
        TileSet::rectangle(
            middle - Tile::new(dice.between(0..=size.x - 1), dice.between(0..=size.y - 1)),
            size,
        )
    };
    let rough = (rectangle() | rectangle() | rectangle()) & tiles;
    let squares = rough.iter().map(|corner| TileSet::rectangle(corner, Tile::new(2, 2)));
    squares.filter(|&square| (square - rough).is_empty()).fold(TileSet::default(), |all, it| all | it)
}
