//! The ground that is rolled rather than authored: pens, pools, rugs, growth and the land outside.

use super::RoomBuilder;
use crate::GeneratorData;
use crate::tuning::TerrainTuning;
use hecatia_sim::units::{Dice, Direction, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::{FoePlacement, RoomRole, RoomShape, Skin, WorldRoom};

pub fn add_pens(
    builder: &mut RoomBuilder,
    world_room: &WorldRoom,
    weight: usize,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    let tuning = &data.tuning.terrain;
    let far = |tiles: TileSet| {
        tiles
            .iter()
            .filter(|&tile| builder.remoteness(tile) >= builder.placing.pen_distance)
            .collect::<TileSet>()
    };
    let (post, ground, width, tiles) = match dice.below(tuning.pen_odds / weight.max(1)) {
        _ if world_room.role != RoomRole::Fight || weight == 0 => return,
        0 => {
            let width =
                skin_of(builder, data).and_then(|skin| skin.ledge_w).map_or(tuning.ledge_width, i32::from);
            (FoePlacement::Ledge, Ground::Ledge, width.max(1), far(builder.back_row()))
        }
        1 => (
            FoePlacement::Cage,
            Ground::Cage,
            1,
            far(builder.free().iter().filter(|&it| is_clear_around(builder, it)).collect()),
        ),
        _ => return,
    };
    let stretch = |left: Tile| TileSet::rectangle(left, Tile::new(width, 1));
    let lefts: Vec<_> = tiles.iter().filter(|&left| (stretch(left) - tiles).is_empty()).collect();
    if let Some(left) = dice.choose(lefts.into_iter())
        && builder.build(stretch(left).iter().map(|tile| (tile, ground)))
    {
        builder.pens.push((left + Tile::new(width / 2, 0), post));
        // Nothing may stand before it and hide her.
        builder.kept = builder.kept | stretch(left.toward(Direction::Down));
    }
}

pub fn shape(builder: &mut RoomBuilder, world_room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) {
    let tuning = &data.tuning.terrain;
    let is_wild = world_room.shape == RoomShape::Natural;
    for _ in 0..tuning.pools.roll(dice) + tuning.natural_pools * i32::from(is_wild) {
        if builder.walkable.len() * 100 >= builder.floor.len() * tuning.dry
            && world_room.role != RoomRole::Boss
        {
            let pool = pool_of(builder, world_room, data, dice);
            let tiles = blob(builder.free(), tuning, dice);
            builder.build(tiles.iter().map(|tile| (tile, pool)));
        }
    }
    let props = if world_room.role == RoomRole::Boss {
        0
    } else {
        tuning.props.roll(dice) + tuning.natural_props * i32::from(is_wild)
    };
    let weights = tuning.prop_kinds;
    let kinds = [
        (Prop::Column, weights.column),
        (Prop::Statue, weights.statue),
        (Prop::Urn, weights.urn),
        (Prop::Brazier, weights.brazier),
    ];
    for _ in 0..props {
        let Some(prop) = dice.weighted(kinds.into_iter()).map(Ground::Prop) else { break };
        let tile = if data.tuning.furniture.along_walls {
            dice.choose(beside_furniture(builder).iter())
        } else {
            dice.choose(builder.free().iter().filter(|&tile| is_clear_around(builder, tile)))
        };
        builder.build(tile.into_iter().map(|tile| (tile, prop)));
    }
    let size = skin_of(builder, data)
        .map_or(Tile::default(), |skin| Tile::new(skin.rug_w.into(), skin.rug_d.into()));
    let bare = |builder: &RoomBuilder| {
        builder
            .walkable
            .iter()
            .filter(|&tile| builder.room.ground(tile) == Ground::Floor)
            .collect::<TileSet>()
    };
    let bare_floor =
        bare(builder) - builder.room.puzzle.as_ref().map_or(TileSet::default(), |puzzle| puzzle.area);
    let rugs = bare_floor.iter().map(|corner| (corner, TileSet::rectangle(corner, size)));
    let off_centre = |corner: Tile| (corner * 2 + size).steps_to(RoomBuilder::BOSS * 2 + Tile::new(1, 0));
    let rug =
        rugs.filter(|&(_, rug)| (rug - bare_floor).is_empty()).min_by_key(|&(corner, _)| off_centre(corner));
    let rug = rug.map(|(_, rug)| rug).unwrap_or_default();
    for tile in rug.iter() {
        builder.room.set(tile, Ground::Mosaic);
    }
    let patches =
        tuning.growth.roll(dice) + tuning.outdoor_growth * i32::from(is_wild || world_room.is_outdoors);
    for _ in 0..patches {
        for tile in blob(bare_floor - rug, tuning, dice).iter() {
            builder.room.set(tile, Ground::Grass);
        }
    }
}

/// Picks the ground of a pool. A room's type may have a liquid of its own.
pub fn pool_of(
    builder: &RoomBuilder,
    world_room: &WorldRoom,
    data: &GeneratorData,
    dice: &mut Dice,
) -> Ground {
    let own =
        builder.room.furnished_as.and_then(|kind| data.furnishing(kind).pool.as_ref()).map(|pool| pool.0);
    own.or(dice.choose(data.theme(world_room.theme).pools.iter().copied())).unwrap_or(Ground::Water)
}

fn skin_of<'a>(builder: &RoomBuilder, data: &'a GeneratorData) -> Option<&'a Skin> {
    data.skin(builder.room.skin.as_ref()?)
}

/// Returns the free tiles by a wall that would join a group of furniture, or else those that would begin one.
fn beside_furniture(builder: &RoomBuilder) -> TileSet {
    // A prop by the south wall would hide the floor behind it.
    let sites: TileSet = (builder.free() & builder.by_the_walls())
        .iter()
        .filter(|tile| builder.floor.contains(tile.toward(Direction::Down)))
        .collect();
    let joining = sites & builder.furniture().beside();
    if joining.is_empty() { sites } else { joining }
}

fn is_clear_around(builder: &RoomBuilder, tile: Tile) -> bool {
    (TileSet::from_iter([tile]).grown() - builder.walkable).is_empty()
}

/// Returns a few rectangles that overlap, within `tiles`, and with no part only one tile wide.
fn blob(tiles: TileSet, tuning: &TerrainTuning, dice: &mut Dice) -> TileSet {
    let Some(middle) = dice.choose(tiles.iter()) else { return TileSet::default() };
    let mut rectangle = || {
        let size = Tile::new(tuning.patch_width.roll(dice), tuning.patch_height.roll(dice));
        TileSet::rectangle(
            middle - Tile::new(dice.between(0..=size.x - 1), dice.between(0..=size.y - 1)),
            size,
        )
    };
    let rough = (0..tuning.patch_rectangles).fold(TileSet::default(), |all, _| all | rectangle()) & tiles;
    let squares = rough.iter().map(|corner| TileSet::rectangle(corner, Tile::new(2, 2)));
    squares.filter(|&square| (square - rough).is_empty()).fold(TileSet::default(), |all, it| all | it)
}
