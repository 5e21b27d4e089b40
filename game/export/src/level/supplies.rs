//! Goes along the tour, and leaves weapons, monsters, and the health and ammunition that those will cost.

use hecatia_sim::units::{Direction, Tile};
use hecatia_sim::world::{PickupKind, RoomRole};

use super::corridor::Passage;
use super::monsters::{Casting, Threat};
use super::site::Site;
use super::{Context, Draft, Point, Thing};
use crate::base::{Supply, ThingKind};

/// The places in a tile that a heap of supplies fills, in order.
const HEAP: [Point; 4] = [Point::new(-14, -14), Point::new(14, 14), Point::new(14, -14), Point::new(-14, 14)];

/// What the player is reckoned to have in hand beyond her needs so far, on each skill.
#[derive(Clone, Copy, Default)]
struct Stock {
    damage: [i32; 3],
    health: [i32; 3],
}

pub fn populate(sites: &mut [Site], passages: &[Passage], cx: Context, draft: &mut Draft) {
    let Context { world, game, plan, tuning, .. } = cx;
    let mut casting = Casting::new(cx, &mut draft.dice);
    let mut stock = Stock::default();
    // Each later map of a campaign starts with more, so that it can be played from a pistol start.
    let mut weapons = (2 + cx.number / 2).min(game.weapons.len());
    let mut fights = 0;
    // The best weapon that the player has as she comes to each room.
    let mut held = vec![weapons; sites.len()];
    for index in 0..sites.len() {
        let id = sites[index].id;
        let room = &world.rooms[id];
        let is_toured = index < plan.toured_rooms;
        let ways_in = || passages.iter().filter(|it| world.links[it.link].to == id);
        let is_landing = ways_in().any(|it| world.links[it.link].has_no_return);
        let parent =
            ways_in().find_map(|it| sites.iter().position(|site| site.id == world.links[it.link].from));
        held[index] = if is_toured { weapons } else { held[parent.unwrap_or(0)] };
        let site = &mut sites[index];
        if index == 0 || is_landing {
            // Nothing from before a true one-way route is counted on after it.
            stock = Stock::default();
            let near = if index == 0 { site.entrances.last() } else { site.entrances.first() }.copied();
            for weapon in 1..weapons {
                let tile = site.take_near(near.unwrap_or_default());
                give_weapon(weapon, tile.map(|it| site.point(it)), cx, draft);
            }
        }
        casting.firepower =
            game.weapons[..held[index]].iter().map(|it| it.mean_firepower()).max().unwrap_or(1);
        let ambushed = ways_in().filter(|it| world.links[it.link].hallway.is_some());
        let posts: Vec<_> = ambushed.flat_map(|it| it.posts.iter().copied()).collect();
        let threat = if index == 0 { Threat::default() } else { casting.fill(site, &posts, draft) };

        // A room off the tour pays for itself, and adds nothing to the reckoning.
        let mut own = Stock::default();
        resupply(site, if is_toured { &mut stock } else { &mut own }, threat, held[index], cx, draft);
        let is_fought = is_toured && room.role.pace() != RoomRole::Rest;
        fights += usize::from(is_fought);
        let prize = site.prize.map(|it| site.point(it));
        let is_upgrade =
            room.role == RoomRole::Boss || site.room.pickups.iter().any(|it| it.gift == PickupKind::Upgrade);
        if is_fought
            && prize.is_some()
            && weapons < game.weapons.len()
            && (is_upgrade || fights.is_multiple_of(tuning.fights_a_weapon))
        {
            give_weapon(weapons, prize, cx, draft);
            weapons += 1;
        } else if let Some(at) = prize {
            let kind = match room.role {
                RoomRole::Secret | RoomRole::Boss => draft.dice.choose(game.treasures.iter()).copied(),
                _ if fights % tuning.fights_an_armour == 1 => Some(game.armour),
                _ => Some(game.health[1].0),
            };
            draft.things.extend(kind.map(|it| Thing::new(it, at)));
        }
        if room.role == RoomRole::Secret {
            let tile = site.take_near(Tile::new(12, 6));
            give_weapon(held[index].min(game.weapons.len() - 1), tile.map(|it| site.point(it)), cx, draft);
        }
        if room.role == RoomRole::Camp {
            heap(site, &[(game.armour, [true; 3])], Tile::new(12, 6), draft);
        }
        let trinket = draft.dice.choose(game.trinkets.iter()).copied().unwrap_or(game.armour);
        for tile in site.room.chests.clone() {
            heap(site, &[(trinket, [true; 3]); 4], tile, draft);
        }
    }
}

fn give_weapon(weapon: usize, at: Option<Point>, cx: Context, draft: &mut Draft) {
    let things = &cx.game.weapons[weapon].things;
    for (class, &kind) in things.iter().enumerate() {
        draft.things.extend(
            at.map(|at| Thing { class: (things.len() > 1).then_some(class), ..Thing::new(kind, at) }),
        );
    }
}

/// Leaves ammunition by the way in, and health further on, until each skill's stock covers `threat`.
fn resupply(
    site: &mut Site,
    stock: &mut Stock,
    threat: Threat,
    weapons: usize,
    cx: Context,
    draft: &mut Draft,
) {
    for skill in 0..3 {
        stock.damage[skill] -= threat.hp[skill] * cx.tuning.ammo[skill] / 100;
        stock.health[skill] -= threat.harm[skill] * cx.tuning.health[skill] / 100;
    }
    // The newest weapons get the most.
    let usable = &cx.game.weapons[weapons.saturating_sub(3).max(1)..weapons];
    let mut kinds = usable.iter().map(|it| it.ammo).cycle().skip(draft.dice.below(usable.len()));
    let ammo = cover(&mut stock.damage, || kinds.next().unwrap_or(cx.game.weapons[1].ammo));
    let health = cover(&mut stock.health, || cx.game.health);
    let door = site.entrances.first().copied().unwrap_or_default();
    for (index, things) in ammo.chunks(2).enumerate() {
        let near = if index == 0 { Some(door) } else { draft.dice.choose(site.free.iter()) };
        heap(site, things, near.unwrap_or(door), draft);
    }
    for things in health.chunks(2) {
        let near = draft.dice.choose(site.free.iter());
        heap(site, things, near.unwrap_or(door), draft);
    }
}

/// Returns supplies that bring each skill's stock up to nothing. Each is there only on the skills that lack it.
fn cover(stock: &mut [i32; 3], mut sizes: impl FnMut() -> [Supply; 2]) -> Vec<(ThingKind, [bool; 3])> {
    let mut things = Vec::new();
    while let Some(&least) = stock.iter().filter(|&&it| it < 0).max() {
        let [small, large] = sizes();
        let Supply(kind, worth) = if -least * 3 >= large.1 * 2 { large } else { small };
        things.push((kind, stock.map(|it| it < 0)));
        for left in stock.iter_mut().filter(|it| **it < 0) {
            *left += worth.max(1);
        }
    }
    things
}

/// Leaves up to four things on a free tile that is near `near`, and against a wall if it can.
fn heap(site: &mut Site, things: &[(ThingKind, [bool; 3])], near: Tile, draft: &mut Draft) {
    let is_at_an_edge =
        |tile: Tile| Direction::ALL.into_iter().any(|way| !site.walkable.contains(tile.toward(way)));
    let floor = if site.free.is_empty() { site.walkable } else { site.free };
    let Some(tile) = floor.iter().min_by_key(|&it| it.steps_to(near) + 4 * i32::from(!is_at_an_edge(it)))
    else {
        return;
    };
    site.occupy([tile]);
    for (&(kind, skills), place) in things.iter().zip(HEAP) {
        let at = site.point(tile) + if things.len() > 1 { place } else { Point::default() };
        draft.things.push(Thing { skills, ..Thing::new(kind, at) });
    }
}
