//! The layers of tiles under everyone's feet.

use std::ops::Range;

use hecatia_engine::draw::{Atlas, Tilemap, Tiling};
use hecatia_engine::{Vec2, ivec2};
use hecatia_sim::units::{Direction, Ground, Tile, TileSet};
use hecatia_sim::world::Room;

use crate::Error;
use crate::views::art::{Art, LandscapeArt};
use crate::views::space::{RING, TILE, scatter, vector};

/// Returns the ground's layers, from the lowest up.
pub fn layers(room: &Room, art: &Art, atlas: &Atlas) -> Result<Vec<Tilemap>, Error> {
    let skin = art.skin(&room.skin);
    let [lava, water] = [Ground::Lava, Ground::Water].map(|it| art.liquid(room, it));
    let own_litter = art.furniture(room).map(|it| it.litter);
    let all = |wanted: &dyn Fn(Tile) -> bool| {
        room.tiles().map(|(tile, _)| tile).filter(|&tile| wanted(tile)).collect::<TileSet>()
    };
    let is = |wanted: Ground| all(&|tile| look_of(room, tile) == wanted);
    let some =
        |wanted: Ground, share: Range<f32>| is(wanted) & all(&|tile| share.contains(&scatter(tile, 1)));
    let banks = all(&|tile| Direction::ALL.iter().any(|&way| room.ground(tile.toward(way)) != Ground::Lava));

    let puzzle = room.puzzle.as_ref().map_or(TileSet::default(), |puzzle| puzzle.area);
    let walled = |x, y| {
        all(&|tile| room.contains(tile + Tile::new(x, y)) && room.ground(tile + Tile::new(x, y)).is_a_wall())
    };
    let shadow = |index| Some(Tiling::Variants(art.room.wall_shadow.frame(index).into()));
    let side = |index| Some(Tiling::Variants(art.room.wall_side.frame(index).into()));
    // What a landscape paints has no tiles.
    let unless = |is_painted: fn(&LandscapeArt) -> bool, tiles: TileSet| {
        if skin.landscape.as_ref().is_some_and(is_painted) { TileSet::default() } else { tiles }
    };
    let rug = unless(|it| !it.trail.is_empty(), is(Ground::Mosaic));
    let growth = unless(|it| !it.growth.is_empty(), is(Ground::Grass));
    let pools = unless(|it| !it.water.is_empty(), is(Ground::Water));
    let flows = unless(|it| !it.lava.is_empty(), is(Ground::Lava));
    let holes = unless(|it| !it.hole.is_empty(), is(Ground::Hole));
    let lilies = unless(|it| it.bank.is_some(), some(Ground::Water, 0.0..0.25));
    let litter = unless(|it| it.detail.is_some(), all(&|_| true) - puzzle);
    let layers = [
        (Some(Tiling::Variants(skin.floor)), unless(|_| true, all(&|_| true) - is(Ground::Outside))),
        (Some(Tiling::Variants(skin.land)), unless(|it| !it.beyond.is_empty(), is(Ground::Outside))),
        (
            Some(Tiling::Variants(skin.litter)),
            some(Ground::Floor, 0.0..if own_litter.is_some() { 0.04 } else { 0.09 }) & litter,
        ),
        (own_litter.map(Tiling::Variants), some(Ground::Floor, 0.04..0.09) & litter),
        (Some(Tiling::Auto(skin.rug)), rug),
        (Some(Tiling::Auto(skin.growth)), growth),
        (Some(Tiling::Variants(art.room.wall_gloom)), unless(|it| it.hedge.is_some(), is(Ground::Path))),
        (lava.is_plain.then(|| Tiling::Variants(art.lava_light.into())), flows & banks),
        (Some(Tiling::Auto(lava.surface)), flows),
        (Some(Tiling::Auto(water.surface)), pools),
        (water.is_plain.then_some(Tiling::Variants(art.room.lily)), lilies),
        (Some(Tiling::Hole(skin.hole)), holes),
        (skin.brink.map(Tiling::Auto), holes),
        (shadow(0), walled(0, -1)),
        (shadow(1), walled(-1, 0)),
        (shadow(2), walled(-1, -1) - walled(0, -1) - walled(-1, 0)),
        (side(0), walled(-1, 0) - puzzle),
        (side(1), walled(1, 0) - puzzle),
        (Some(Tiling::Variants(skin.tuft)), some(Ground::Grass, 0.0..0.35) & growth),
    ];
    layers.into_iter().filter_map(|(tiling, tiles)| Some(layer(room, atlas, tiling?, tiles.iter()))).collect()
}

/// Returns a tilemap with one terrain, on `tiles`.
pub fn layer(
    room: &Room,
    atlas: &Atlas,
    tiling: Tiling,
    tiles: impl Iterator<Item = Tile>,
) -> Result<Tilemap, Error> {
    // The last row is for a wall that runs on, since the top of a wall shows in the row above its own.
    let mut map =
        Tilemap::new(vector(room.size() + RING * 2 + Tile::new(0, 1)).as_uvec2(), Vec2::splat(TILE))?;
    let terrain = map.add_terrain(atlas, tiling)?;
    for Tile { x, y } in tiles.map(|tile| tile + RING) {
        map.set(ivec2(x, y), Some(terrain));
    }
    Ok(map)
}

/// Returns the ground to draw. A room file cannot say what is under a body, stone or prop, so the neighbours decide.
pub fn look_of(room: &Room, tile: Tile) -> Ground {
    let ground = room.ground(tile);
    let is_covered = matches!(ground, Ground::Prop(_) | Ground::Furniture(_))
        || room
            .stones
            .iter()
            .chain(&room.chests)
            .chain(room.planted.iter().map(|foe| &foe.tile))
            .chain(room.starts.iter().flat_map(|starts| &starts.0))
            .any(|&taken| taken == tile);
    let surrounds = |look: &Ground| {
        Direction::ALL.iter().filter(|&&way| room.ground(tile.toward(way)) == *look).count() >= 2
    };
    [Ground::Grass, Ground::Mosaic].into_iter().find(surrounds).filter(|_| is_covered).unwrap_or(ground)
}
