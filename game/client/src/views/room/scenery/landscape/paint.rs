//! A landscape's ground. Patches are painted in coats of overlapping dabs, so that their edges follow no grid.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Color, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, Ground, Tile, TileSet};
use hecatia_sim::world::Room;

use super::{Landscape, Site, block, is_closed, is_floor};
use crate::views::palette;
use crate::views::room::scenery::ground::look_of;
use crate::views::space::{TILE, corner, middle, vector};

/// The shares of the floor's tiles that have a detail, in the open and beside a wall, and of a pool's that have a plant.
const DETAILS: [f32; 2] = [0.14, 0.5];
const PLANTS: f32 = 0.55;
/// How far the edge of a patch strays from its tiles, in pixels. A trail's does not, so that its paving lines up.
const WAVE: f32 = 1.8;
/// The light on a trail beyond a door.
const FAR_TRAIL: Color = Color::hex(0x585c74);
/// The columns that each shaft of light has to fall in.
const SHAFT_SPACING: i32 = 8;

pub(super) fn add(site @ Site { room, land, .. }: Site, landscape: &mut Landscape) {
    let under = &mut landscape.under;
    let (picture, size) = land.ground;
    let repeats = (vector(room.size() + Tile::new(2, 2)) * TILE / size).ceil();
    let shift =
        (vec2(site.chance(Tile::default(), 0), site.chance(Tile::default(), 1)) * size / TILE).floor();
    for repeat in block(Tile::default(), Tile::new(repeats.x as i32, repeats.y as i32)) {
        under.push(Sprite::new(picture, vector(repeat) * size - shift * TILE));
    }

    let tiles_of = |wanted: Ground| -> TileSet {
        room.tiles().map(|(tile, _)| tile).filter(|&tile| look_of(room, tile) == wanted).collect()
    };
    let [growth, water, lava, hole] =
        [Ground::Grass, Ground::Water, Ground::Lava, Ground::Hole].map(tiles_of);
    let trail =
        if land.trail.is_empty() { TileSet::default() } else { trail(site) | tiles_of(Ground::Mosaic) };
    paint(site, &land.growth, WAVE, &|tile| (growth - trail).contains(tile), under);
    paint(site, &land.trail, 0.0, &|tile| trail.contains(tile), under);
    let puzzle = room.puzzle.as_ref().map_or(TileSet::default(), |puzzle| puzzle.area);
    for tile in ((tiles_of(Ground::Floor) | growth) - trail - puzzle).iter() {
        let is_by_a_wall = Direction::ALL.iter().any(|&way| is_closed(site.ground(tile.toward(way))));
        under.extend(strew(site, land.detail, tile, DETAILS[usize::from(is_by_a_wall)]));
    }

    // A path between built walls keeps the room's ground.
    let is_beyond = |tile| match site.ground(tile) {
        Ground::Path => land.hedge.is_some(),
        ground => is_closed(ground) && !puzzle.contains(tile),
    };
    paint(site, &land.beyond, WAVE, &is_beyond, under);
    let first = under.len();
    paint(site, &land.trail, 0.0, &|tile| matches!(site.ground(tile), Ground::Path | Ground::Door(_)), under);
    for dab in &mut under[first..] {
        *dab = dab.tint(FAR_TRAIL);
    }
    paint(site, &land.hole, WAVE, &|tile| hole.contains(tile), under);
    paint(site, &land.water, WAVE, &|tile| water.contains(tile), under);
    let heat = lava.iter().filter(|tile| !land.lava.is_empty() && (tile.x + tile.y) % 2 == 0);
    under.extend(heat.map(|tile| Sprite::new(site.art.glow, middle(tile)).tint(palette::FIRE.faded(0.4))));
    paint(site, &land.lava, WAVE, &|tile| lava.contains(tile), under);
    landscape.over.extend(water.iter().filter_map(|tile| strew(site, land.bank, tile, PLANTS)));
    add_light(site, &mut landscape.over);
}

/// Paints each coat in turn over the tiles that `is_in` it, with a dab on each of them and between each two or four.
/// The edge waves by `wave` pixels, and its corners are drawn in by as many.
fn paint(site: Site, coats: &[Strip], wave: f32, is_in: &dyn Fn(Tile) -> bool, sprites: &mut Vec<Sprite>) {
    let covers = |point: Tile| {
        let half = |more: i32| Tile::new((point.x + more).div_euclid(2), (point.y + more).div_euclid(2));
        block(half(0), half(1)).all(is_in)
    };
    let place = |point: Tile| {
        let around = block(Tile::new(-1, -1), Tile::new(1, 1)).filter(|&it| covers(point + it));
        let at = middle(Tile::default()) + vector(point) * TILE / 2.0;
        let inward = around.clone().map(vector).sum::<Vec2>().normalize_or_zero();
        let shift = match around.count() {
            9 => return (point, at, false),
            4 => 1.6,
            _ => (at.x * 0.13 + at.y * 0.17 + site.chance(Tile::default(), 19) * TAU).sin(),
        };
        (point, at + (inward * shift * wave).round(), true)
    };
    let points = block(Tile::new(-2, -2), site.room.size() * 2).filter(|&it| !coats.is_empty() && covers(it));
    let dabs: Vec<_> = points.map(place).collect();
    for (index, coat) in coats.iter().enumerate() {
        // The last coat hides the others, but at the edge.
        let shown = dabs.iter().filter(|&&(_, _, is_edge)| is_edge || index + 1 == coats.len());
        sprites.extend(shown.map(|&(point, at, _)| Sprite::new(coat.at(site.chance(point, 2)), at)));
    }
}

/// Returns one of `things` somewhere on `tile`, for a `share` of the tiles.
fn strew(site: Site, things: Option<Strip>, tile: Tile, share: f32) -> Option<Sprite> {
    let aside = ((vec2(site.chance(tile, 3), site.chance(tile, 4)) - 0.5) * 6.0).round();
    let things = things.filter(|_| site.chance(tile, 5) < share)?;
    Some(Sprite::new(things.at(site.chance(tile, 6)), middle(tile) + aside))
}

/// Returns the tiles of a winding way from each door to the middle of the room.
fn trail(site @ Site { room, .. }: Site) -> TileSet {
    let open: TileSet = room.tiles().filter(|it| it.1.is_firm()).map(|(tile, _)| tile).collect();
    let centre = Tile::new(Room::MAX_WIDTH as i32 / 2, Room::MAX_HEIGHT as i32 / 2);
    let doors: Vec<_> = room.tiles().filter(|it| matches!(it.1, Ground::Door(_))).map(|it| it.0).collect();
    let reached = TileSet::from_iter(doors.iter().copied()).spread(open);
    let mut trail = TileSet::from_iter(reached.iter().min_by_key(|tile| tile.steps_to(centre)));
    for door in doors {
        let rings: Vec<_> = trail.flood(open).collect();
        let mut at = door;
        let beside = |at: Tile| Direction::ALL.into_iter().map(move |way| at.toward(way));
        let Some(far) = rings.iter().position(|ring| beside(door).any(|it| ring.contains(it))) else {
            continue;
        };
        for ring in rings[..=far].iter().rev() {
            let steps = beside(at).filter(|&it| ring.contains(it));
            at = steps.min_by(|&a, &b| site.chance(a, 7).total_cmp(&site.chance(b, 7))).unwrap_or(at);
            trail.insert(at);
        }
    }
    trail
}

/// Shades the floor's edge, and lets shafts of light fall on the rest.
fn add_light(site @ Site { room, art, land, glow, .. }: Site, sprites: &mut Vec<Sprite>) {
    for (tile, _) in room.tiles().filter(|&(tile, ground)| is_closed(ground) && (tile.x + tile.y) % 2 == 0) {
        if Direction::ALL.iter().any(|&way| is_floor(site.ground(tile.toward(way)))) {
            sprites.push(Sprite::new(art.glow, middle(tile) + 4.0).tint(palette::INK.faded(0.4)));
        }
    }
    let Some(shaft) = land.shaft else { return };
    for column in 0..room.size().x / SHAFT_SPACING {
        let roll = |salt, most: i32| (site.chance(Tile::new(column, 0), salt) * most as f32) as i32;
        let foot = Tile::new(2 + column * SHAFT_SPACING + roll(8, SHAFT_SPACING - 2), 5 + roll(9, 4));
        let mut lit = block(foot - Tile::new(4, 3), foot + Tile::new(2, 1));
        if is_floor(room.ground(foot)) && lit.all(|tile| room.ground(tile) != Ground::Hole) {
            let pool = Sprite::new(art.glow, corner(foot)).scale(Vec2::new(2.0, 1.25));
            sprites.push(pool.tint(glow.faded(0.22)));
            let frame = shaft.at(site.chance(foot, 10));
            sprites.push(Sprite::new(frame, corner(foot)).tint(glow.faded(0.09)));
        }
    }
}
