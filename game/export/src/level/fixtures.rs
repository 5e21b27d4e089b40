//! What is built into a room's walls: the exit, switches, closets, caches, murals and lit niches.

use hecatia_sim::units::{Direction, Ground, Tile};
use hecatia_sim::world::{FoePlacement, PickupKind, RoomRole};

use super::doorway::{self, DOOR_HEIGHT, DoorKind, INSIDE};
use super::plan::Unlock;
use super::site::{Pad, Site};
use super::{Action, Context, Draft, Effect, Move, Opening, Panel, Sector, TILE, Tag, Thing, Trigger};
use crate::base::{Material, Part};

const EXIT_TILES: i32 = 4;
const CLOSET_TILES: i32 = 3;

/// Takes the ground for the exit, far from the ways in.
pub fn claim_exit(site: &mut Site, draft: &mut Draft) -> Option<Opening> {
    let cost =
        |site: &Site, it| 100 * i32::from(!site.is_clear_before(it)) - site.remoteness(site.before(it));
    site.claim(draft, |_| EXIT_TILES, cost)
}

/// Builds the exit's chamber behind its sealed door, and returns the moves that end the level.
pub fn exit(site: &Site, opening: Opening, cx: Context, draft: &mut Draft) -> Vec<Move> {
    let doorway = doorway::build(site, opening, DoorKind::Locked(cx.plan.seal.0), true, cx.game, draft);
    let chamber = Sector {
        ground: site.skin.flat(Part::Rug),
        roof: site.skin.flat(Part::Vault),
        wall: site.skin[Part::Ledge],
        light: 176,
        ..site.sector(site.floor_at(opening), DOOR_HEIGHT + 16)
    };
    draft.build(opening.rect(64..192, 80), chamber);
    let back = Opening { tile: opening.tile + opening.out.offset() * 3, ..opening };
    recess(
        back,
        32,
        lit(site, chamber.floor, Effect::Glow),
        site.skin[Part::Switch],
        Some(Action::Exit),
        draft,
    );
    let mut moves = vec![Move::Reach(opening.point(INSIDE))];
    moves.extend(doorway.door.map(|door| Move::Open(opening.out, door)));
    moves.extend([Move::Reach(back.point(INSIDE)), Move::Press(opening.out)]);
    moves
}

fn lit(site: &Site, floor: i32, effect: Effect) -> Sector {
    Sector {
        ground: site.skin[Part::Base],
        roof: site.skin.flat(Part::Side),
        wall: site.skin[Part::Side],
        light: (site.light + 64).min(224),
        effect,
        ..site.sector(floor, DOOR_HEIGHT)
    }
}

/// Builds a shallow recess with `back` in it.
fn recess(
    opening: Opening,
    half_width: i32,
    sector: Sector,
    back: Material,
    action: Option<Action>,
    draft: &mut Draft,
) {
    draft.build(opening.rect(0..16, half_width), sector);
    draft.panel(opening.rect(16..32, half_width), Panel { material: back, action });
}

/// Puts the room's keys on their stands and its switches in its walls.
pub fn add_unlocks(site: &mut Site, cx: Context, draft: &mut Draft) -> Option<()> {
    for unlock in cx.plan.unlocks_in(cx.world, site.id) {
        let own =
            site.room.pickups.iter().find(
                |it| matches!(it.gift, PickupKind::Key(key, _) if cx.plan.unlocks[key] == Some(unlock)),
            );
        let far = || site.free.iter().max_by_key(|&tile| site.remoteness(tile) + 2 * site.openness(tile));
        let tile = own.map(|it| it.tile).or_else(far)?;
        match unlock {
            Unlock::Key(key) => {
                let tile = site.take_near(tile)?;
                draft.things.push(Thing::new(cx.game.keys[key].thing, site.point(tile)));
                site.pads.push(Pad { tile, is_teleporter: false, tag: Tag(0), trigger: None });
                site.errands.push((tile, None));
            }
            Unlock::Switch(tag) => {
                let cost = |site: &Site, it| {
                    site.before(it).steps_to(tile) + 100 * i32::from(!site.free.contains(site.before(it)))
                };
                let opening = site.claim(draft, |_| 1, cost)?;
                let sector = Sector {
                    wall: site.skin[Part::Beam],
                    ..lit(site, site.floor_at(opening) + 8, Effect::Glow)
                };
                recess(opening, 32, sector, site.skin[Part::Switch], Some(Action::Switch(tag)), draft);
                site.errands.push((site.before(opening), Some(opening.out)));
            }
        }
    }
    Some(())
}

/// Builds a closet for each trap of the room's. They open when the prize, or else the key, is stepped up to.
pub fn add_closets(site: &mut Site, cx: Context, draft: &mut Draft) {
    let room = &cx.world.rooms[site.id];
    let traps = room.monsters.iter().map(|it| it.planted).filter(|it| FoePlacement::is_a_trap(it.post));
    let mut wanted: Vec<Tile> = traps.map(|it| it.tile).collect();
    let key = site.pads.iter().position(|pad| !pad.is_teleporter);
    if wanted.is_empty() && room.role == RoomRole::Fight {
        wanted.extend(key.and(site.entrances.first().copied()));
    }
    if room.role.pace() != RoomRole::Rest || room.role == RoomRole::Secret {
        let upgrade = site.room.pickups.iter().find(|it| it.gift == PickupKind::Upgrade).map(|it| it.tile);
        let spot = upgrade.or(site.room.stones.first().copied()).or(site.room.chests.first().copied());
        site.prize = site.take_near(spot.unwrap_or(Tile::new(12, 3)));
        site.pads.extend(site.prize.map(|tile| Pad {
            tile,
            is_teleporter: false,
            tag: Tag(0),
            trigger: None,
        }));
    }
    let Some(pad) = site.pads.iter().position(|pad| !pad.is_teleporter).filter(|_| !wanted.is_empty()) else {
        return;
    };
    let tag = draft.new_tag();
    for tile in wanted {
        let Some(opening) = closet(site, tile, site.skin[Part::Wall], None, tag, draft) else { continue };
        site.closets.extend([48, 112].map(|depth| (opening.point(depth), opening.point(-TILE))));
        site.pads[pad].trigger = Trigger::anywhere(Action::Trap(tag));
    }
}

fn closet(
    site: &mut Site,
    near: Tile,
    door: Material,
    trigger: Option<Trigger>,
    tag: Tag,
    draft: &mut Draft,
) -> Option<Opening> {
    let cost = |site: &Site, it| site.before(it).steps_to(near) + 100 * i32::from(!site.is_clear_before(it));
    let opening = site.claim(draft, |_| CLOSET_TILES, cost)?;
    let effect = if trigger.is_some() { Effect::Secret } else { Effect::None };
    let inside =
        Sector { wall: site.skin[Part::Ledge], effect, ..site.sector(site.floor_at(opening), DOOR_HEIGHT) };
    draft.build(opening.rect(16..160, 48), inside);
    doorway::hidden(site, opening, if trigger.is_some() { 32 } else { 48 }, door, trigger, tag, draft);
    Some(opening)
}

/// Hides a treasure behind a cracked wall.
pub fn add_cache(site: &mut Site, cx: Context, draft: &mut Draft) -> Option<()> {
    let near = draft.dice.choose(site.free.iter())?;
    let opening =
        closet(site, near, site.skin[Part::Crack], Trigger::anywhere(Action::SecretDoor), Tag(0), draft)?;
    let treasure = *draft.dice.choose(cx.game.treasures.iter())?;
    draft.things.push(Thing::new(treasure, opening.point(112)));
    Some(())
}

/// Hangs our own pictures in the start and the camps, on the walls that have no door.
pub fn add_murals(site: &mut Site, draft: &mut Draft) {
    for (part, toward) in [(Part::Mural, Direction::Up), (Part::Banner, Direction::Down)] {
        let cost = |site: &Site, it: Opening| {
            site.before(it).steps_to(Tile::new(12, 6))
                + 3 * i32::from(it.out != toward)
                + 100 * i32::from(!site.is_clear_before(it))
        };
        if let Some(opening) = site.claim(draft, |_| 1, cost) {
            recess(
                opening,
                64,
                lit(site, site.floor_at(opening) + 16, Effect::None),
                site.skin[part],
                None,
                draft,
            );
        }
    }
}

/// Sets lit niches along the walls of a room with a roof. One or two have a liquid falling in them.
pub fn add_niches(site: &mut Site, draft: &mut Draft) -> Vec<Tile> {
    let spacing = (site.skin[Part::Trim].width / TILE).max(3);
    let liquid =
        [Ground::Lava, Ground::Water].into_iter().find(|&it| site.room.tiles().any(|tile| tile.1 == it));
    let liquid = site.liquid(liquid.unwrap_or(Ground::Water));
    let mut lamps = Vec::new();
    let mut falls = draft.dice.between(0..=2);
    for opening in site.openings().collect::<Vec<_>>() {
        let before = site.before(opening);
        let along = if opening.out.offset().x == 0 { before.x } else { before.y };
        if along % spacing != spacing / 2
            || !draft.is_vacant(opening.footprint(1))
            || site.room.windows.contains(&(opening.tile - site.origin))
        {
            continue;
        }
        draft.mark([opening.tile], 1);
        site.niches.insert(opening.tile - site.origin);
        let mut sector = lit(site, site.floor_at(opening) + 16, Effect::None);
        let mut back = site.skin[Part::Trim];
        if falls > 0 && opening.out.offset().y == 0 {
            falls -= 1;
            back = Material { y_offset: Some(0), ..site.skin[liquid] };
            sector.ground.flat = back.flat;
        } else {
            lamps.push(before);
        }
        recess(opening, 32, sector, back, None, draft);
    }
    lamps
}
