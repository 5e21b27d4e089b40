//! Paints a room: puts its layers together into sectors, and stands its props.

use hecatia_sim::units::{Direction, Ground, Prop, Tile, TileSet};

use super::layers::{self, Corner, Floor, Roof, Surface, layer, piece_at, quarters};
use super::site::{Site, is_gate};
use super::space::Grid;
use super::{Context, Draft, Effect, Fill, Panel, RISE, Rect, Sector, TILE, Thing, scenery};
use crate::base::{Material, Part, Piece};

/// `lamps` are the tiles before its lit niches.
pub fn paint(site: &mut Site, lamps: Vec<Tile>, cx: Context, draft: &mut Draft) {
    let solid = Floor { height: 0, surface: Surface::Solid };
    let mut floors =
        layer(|tile| if site.interior.contains(tile) { layers::floor(site, tile, cx) } else { solid });
    scenery::add(site, &mut floors, draft);
    let roofs = layers::roofs(site, &mut draft.dice);
    let torches = site.room.tiles().filter(|it| it.1 == Ground::Prop(Prop::Brazier)).map(|it| it.0);
    let pads = site.pads.iter().map(|it| it.tile);
    let lamps: TileSet = torches
        .chain(lamps.into_iter().filter(|_| site.is_natural))
        .chain(pads)
        .filter(|_| !site.is_outdoors)
        .collect();
    let lights = layers::lights(site, &roofs, lamps, cx);

    let first = draft.sectors.len();
    let mut lost = TileSet::default();
    for (tile, &floor) in floors.iter() {
        let is_vacant = draft.is_vacant([site.origin + tile]);
        let below = quarters(&floors, tile, floor, |own, other, corner| {
            may_cut(site, tile, [own, other], corner, is_vacant, lost)
        });
        if below.iter().all(|it| it.surface == Surface::Solid) {
            if is_vacant {
                dress_wall(site, tile, &floors, cx, draft);
            }
            continue;
        }
        if below.iter().any(|it| !matches!(it.surface, Surface::Plain(_) | Surface::Pad(_))) {
            lost.insert(tile);
        }
        let (Some(&roof), Some(&light)) = (roofs.get(tile), lights.get(tile)) else { continue };
        let is_built = |it: Roof| matches!(it.part, Part::Beam | Part::Lamp);
        let above = quarters(&roofs, tile, roof, |own, other, _| {
            own.height > other.height && !is_built(own) && !is_built(other)
        });
        let lit = quarters(&lights, tile, light, |own, other, _| own > other);
        let mut fills = [Fill::Solid; 4];
        for quarter in 0..4 {
            let is_same =
                quarter > 0 && (below[quarter], above[quarter], lit[quarter]) == (below[0], above[0], lit[0]);
            fills[quarter] = if is_same {
                fills[0]
            } else {
                sector(site, below[quarter], above[quarter], lit[quarter], cx)
                    .map_or(Fill::Solid, |it| Fill::open(draft.share(first, it)))
            };
        }
        draft.canvas.fill_quarters(site.origin + tile, fills);
    }
    site.walkable = site.walkable - lost;
    site.free = site.free - lost;
    stand_props(site, cx, draft);
}

/// A cut may open ground anywhere, but close it only in a corner that nothing needs.
fn may_cut(
    site: &Site,
    tile: Tile,
    [own, other]: [Floor; 2],
    corner: Corner,
    is_vacant: bool,
    lost: TileSet,
) -> bool {
    use Surface::{Fence, Horizon, Land, Pit, Plain, Pool, Solid};
    match (own.surface, other.surface) {
        (Solid, Plain(_)) => is_vacant,
        (Fence | Land(_) | Pit | Pool(_), Plain(_)) => true,
        (Horizon | Land(_), Land(_)) => own.height > other.height,
        (Land(_), Fence) => true,
        (Plain(mine), Plain(theirs)) => {
            let rise = own.height - other.height;
            ![mine, theirs].contains(&Part::Base)
                && (rise.abs() == RISE && (rise > 0 || corner.is_square)
                    || rise == 0 && theirs == Part::Floor)
        }
        (Plain(_), Solid | Fence | Land(_)) if corner.is_square => {
            let corner = corner.way;
            let round = [Tile::new(corner.x, 0), Tile::new(0, corner.y), corner].map(|way| tile - way);
            site.free.contains(tile)
                && round.iter().all(|&it| {
                    site.walkable.contains(it)
                        && !lost.contains(it)
                        && (site.floor(it) - own.height).abs() <= RISE
                })
                && (other.surface != Solid
                    || [Tile::new(corner.x, 0), Tile::new(0, corner.y)]
                        .iter()
                        .all(|&way| !site.niches.contains(tile + way)))
        }
        _ => false,
    }
}

fn sector(site: &Site, floor: Floor, roof: Roof, light: i32, cx: Context) -> Option<Sector> {
    let skin = &site.skin;
    let with_side = |flat: Part, side: Part| Material { flat: skin[flat].flat, ..skin[side] };
    let mut sector = Sector {
        ceiling: roof.height,
        roof: if roof.part == Part::Sky || site.is_natural {
            skin.flat(roof.part)
        } else {
            with_side(roof.part, Part::Beam)
        },
        is_sky: roof.part == Part::Sky,
        light,
        effect: if site.room.is_dark && light > site.light { Effect::Flicker } else { Effect::None },
        ..site.sector(floor.height, 0)
    };
    let outside = |sector: Sector, ground: Material| Sector {
        ceiling: site.top() + 32,
        roof: skin.flat(Part::Sky),
        is_sky: true,
        light: cx.sky_light,
        effect: Effect::None,
        ground,
        ..sector
    };
    match floor.surface {
        Surface::Solid => return None,
        Surface::Plain(part) => sector.ground = with_side(part, Part::Base),
        Surface::Pool(part) => {
            sector.ground = skin.flat(part);
            sector.effect = match part {
                Part::Water => Effect::Water,
                Part::Lava => Effect::Lava,
                _ => Effect::Slime,
            };
            sector.light = if part == Part::Lava { 224 } else { light };
        }
        Surface::Pit => {
            sector.ground = skin.flat(site.liquid(Ground::Lava));
            sector.wall = skin[Part::Cliff];
            sector.barrier = Some(skin[Part::Rail]);
        }
        Surface::Cage => {
            sector.ground = skin[Part::Beam];
            sector.roof = skin[Part::Beam];
            sector.is_sky = false;
            sector.ceiling = floor.height + 128;
            sector.barrier = Some(skin[Part::Bars]);
        }
        Surface::Ledge => sector.ground = skin[Part::Ledge],
        Surface::Block(material) => sector.ground = material,
        Surface::Pad(pad) => {
            sector.ground =
                if pad.is_teleporter { skin[Part::Pad] } else { with_side(Part::Lamp, Part::Base) };
            sector.light = 224;
            sector.effect = Effect::Glow;
            sector.tag = pad.tag;
            sector.trigger = pad.trigger;
        }
        Surface::Window => {
            sector.ground = skin.flat(Part::Base);
            sector.roof = skin.flat(Part::Side);
            sector.ceiling = floor.height + 96;
            sector.wall = skin[Part::Side];
            sector.light = cx.sky_light;
            sector.barrier = Some(Material::default());
        }
        Surface::Fence => {
            sector = outside(sector, skin[Part::Ledge]);
            sector.barrier = Some(skin[Part::Rail]);
        }
        Surface::Land(Part::Cliff) => {
            sector = outside(sector, skin[Part::Cliff]);
            sector.barrier = Some(Material::default());
        }
        Surface::Land(part) => sector = outside(sector, with_side(part, Part::Cliff)),
        Surface::Horizon => sector = Sector { ceiling: floor.height, ..outside(sector, skin[Part::Cliff]) },
    }
    Some(sector)
}

/// Faces a wall with a fall where a pool meets it, a post under a beam, or the wall of the building next door.
fn dress_wall(site: &Site, tile: Tile, floors: &Grid<Floor>, cx: Context, draft: &mut Draft) {
    let beside = Direction::ALL.map(|way| floors.get(tile.toward(way)).map(|it| it.surface));
    let spacing = (site.skin[Part::Beam].width / TILE).max(2);
    let is_built = !site.is_outdoors && !site.is_natural;
    let pool =
        beside.iter().find_map(|it| if let Some(Surface::Pool(part)) = it { Some(*part) } else { None });
    let is_by_room = |way: Direction| site.interior.contains(tile.toward(way));
    let material = match (pool, site.room.ground(tile)) {
        (Some(part), _) => site.skin[part],
        (_, Ground::Facade(way)) => {
            let cell = cx.world.rooms[site.id].cell.toward(way);
            let building = cx.world.rooms.iter().find(|it| it.cell == cell);
            let Some(Ok(skin)) = building
                .filter(|_| beside.iter().any(|&it| it.is_some_and(|it| it != Surface::Solid)))
                .map(|it| cx.game.skin(it, false))
            else {
                return;
            };
            skin[Part::Wall]
        }
        _ if is_built
            && tile.x % spacing == 0
            && (is_by_room(Direction::Up) || is_by_room(Direction::Down)) =>
        {
            site.skin[Part::Beam]
        }
        _ => return,
    };
    draft.panel(Rect::around(site.point(tile), TILE / 2), Panel { material, action: None });
}

fn stand_props(site: &Site, cx: Context, draft: &mut Draft) {
    for (tile, ground) in site.room.tiles() {
        let part = match (ground, piece_at(site, tile, cx)) {
            (_, Some(Piece::Thing(kind))) => {
                draft.stand(Thing::new(kind, site.point(tile)));
                continue;
            }
            (Ground::Prop(Prop::Column), _) if !site.is_outdoors && !site.is_natural => {
                let shaft = Panel { material: site.skin[Part::Beam], action: None };
                draft.panel(Rect::around(site.point(tile), TILE / 4), shaft);
                continue;
            }
            (Ground::Prop(Prop::Column), _) => Part::Tree,
            (Ground::Prop(Prop::Brazier), _) => Part::Torch,
            (Ground::Prop(Prop::Urn), _) => Part::Urn,
            (Ground::Prop(Prop::Statue), _) => Part::Statue,
            (Ground::Works, _) if !is_gate(&site.room, tile) => Part::Statue,
            _ => continue,
        };
        if let Some(kind) = draft.dice.choose(site.skin[part].things()) {
            draft.stand(Thing::new(kind, site.point(tile)));
        }
    }
}
