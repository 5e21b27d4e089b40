//! What generated rooms hold.

use std::collections::BTreeSet;

use super::{DATA, WORLDS, assert_all, content, world, worlds};

use crate::{MonsterAmount, Prefab, RegionMusicOrder, WorldParams, WorldSize};

use hecatia_sim::party::Party;
use hecatia_sim::units::{Body, Fraction, Ground, Hunger};
use hecatia_sim::world::{
    FoeRole, Monster, PickupKind, PuzzleKind, Room, RoomRole, RoomType, SkillLevel, World,
};

fn monsters(world: &World) -> impl Iterator<Item = &Monster> + Clone {
    world.rooms.iter().flat_map(|room| &room.monsters)
}

fn rooms() -> impl Iterator<Item = &'static Room> + Clone {
    worlds()
        .flat_map(|world| &world.rooms)
        .filter(|world_room| world_room.role != RoomRole::Garden && world_room.arena().is_none())
        .filter_map(|world_room| world_room.room.as_ref())
}

#[test]
fn medium_keeps_60_to_72_percent_of_the_monsters_and_easy_30_to_45_and_one_in_each_room() {
    assert_all(|_, world| {
        let percent = |skill| {
            100 * monsters(world).filter(|it| it.from_skill <= skill).count() / monsters(world).count()
        };
        let mut fights = world.rooms.iter().filter(|room| room.role.pace() == RoomRole::Fight);
        (60..=72).contains(&percent(SkillLevel::Medium))
            && (30..=45).contains(&percent(SkillLevel::Easy))
            && fights.all(|room| room.monsters.iter().any(|it| it.from_skill == SkillLevel::Easy))
    });
}

#[test]
fn the_skill_changes_who_is_planted_and_not_the_layout_or_the_list() {
    for params in (20..40).map(WorldParams::sample) {
        let [easy, hard] =
            [SkillLevel::Easy, SkillLevel::Hard].map(|skill| world(WorldParams { skill, ..params }));
        let planted = |world: &World| {
            world.rooms.iter().flat_map(|it| &it.room).map(|it| it.planted.len()).sum::<usize>()
        };
        assert!(monsters(&easy).eq(monsters(&hard)) && easy.route == hard.route, "{params:?}");
        assert!(planted(&hard) == monsters(&hard).count() && planted(&easy) < planted(&hard), "{params:?}");
    }
}

#[test]
fn the_monsters_setting_changes_how_many_there_are_more_than_how_tough() {
    let [few, normal, many] = MonsterAmount::ALL.map(|quantity| {
        let worlds: Vec<_> = (20..34)
            .map(|seed| world(WorldParams { monsters: quantity, ..WorldParams::sample(seed) }))
            .collect();
        let hp: Vec<_> = worlds
            .iter()
            .flat_map(monsters)
            .map(|it| content().foe(content().ordinary_form(it.planted.kind)).class.hp)
            .filter(|&hp| hp < 200)
            .collect();
        (hp.len(), hp.iter().sum::<i32>() * 10 / hp.len() as i32)
    });
    assert!(
        few.0 * 5 < normal.0 * 4 && normal.0 * 5 < many.0 * 4 && few.1 < many.1,
        "{few:?} {normal:?} {many:?}"
    );
}

#[test]
fn a_room_has_one_to_four_kinds_each_from_the_levels_palette_for_its_use() {
    assert_all(|_, world| {
        world.rooms.iter().filter(|room| room.role.pace() == RoomRole::Fight).all(|room| {
            let palette = &world.regions[room.region].palette;
            let brood = &room.room.as_ref().unwrap().brood;
            let planted = room
                .monsters
                .iter()
                .map(|it| (content().ordinary_form(it.planted.kind), FoeRole::of(it.planted.post)));
            let mut all = planted.chain(brood.iter().map(|&kind| (kind, FoeRole::Brood)));
            let kinds: BTreeSet<_> = all.clone().map(|(kind, _)| kind.0).collect();
            (1..=4).contains(&kinds.len())
                && all.all(|it| content().foe(it.0).mini_boss || palette.0.contains(&it))
        })
    });
    let posts: BTreeSet<_> = worlds().flat_map(monsters).map(|it| it.planted.post.name()).collect();
    assert_eq!(posts.len(), 8, "{posts:?}");
}

/// Walks the route with nothing but what lies on it, and `bought` meals from each shop, as far as they fit.
fn is_never_hungry(world: &World, mut bought: usize) -> bool {
    let party = Party::new(&content(), 0);
    let limit = party.pack.limit(DATA.supplies.food) as usize;
    let mut hungers = [Hunger::default(); 3];
    let more_a_camp = DATA.tuning.supplies.bought.more_a_camp as usize;
    let mut pantry = 0;
    let mut seen = BTreeSet::new();
    for (room, link) in world.route_rooms().zip(world.route.iter().map(|&link| &world.links[link])) {
        pantry = match &world.rooms[room].room {
            None => {
                let is_a_new_camp = world.rooms[room].role == RoomRole::Camp && seen.insert(room);
                bought += usize::from(bought > 0 && is_a_new_camp) * more_a_camp;
                limit.min(pantry + bought)
            }
            Some(layout) if seen.insert(room) => limit.min(pantry + layout.food(&content())),
            Some(_) => pantry,
        };
        for _ in 0..link.segments() {
            for (hunger, body) in hungers.iter_mut().zip(Body::ALL) {
                let metabolism = party[body].metabolism();
                if metabolism.plan(*hunger, 1).safe_minimum > 0 {
                    let Some(rest) = pantry.checked_sub(1) else { return false };
                    pantry = rest;
                    _ = hunger.eat(Fraction::ONE, metabolism);
                }
                hunger.grow(metabolism);
            }
        }
        pantry = if link.has_no_return && bought == 0 { 0 } else { pantry };
    }
    true
}

#[test]
fn the_food_along_the_route_is_enough_on_easy_and_otherwise_only_with_some_bought() {
    let most = DATA.tuning.supplies.bought.most_a_shop as usize;
    assert_all(|params, world| match params.skill {
        SkillLevel::Easy => is_never_hungry(world, 0),
        _ => is_never_hungry(world, most) && (world.rooms.len() < 12 || !is_never_hungry(world, 0)),
    });
}

#[test]
fn no_room_has_more_of_a_supply_than_the_pack_can_hold() {
    let pack = Party::new(&content(), 0).pack;
    for room in rooms() {
        for item in [DATA.supplies.food, DATA.supplies.healing, DATA.supplies.bomb] {
            let count = room.pickups.iter().filter(|it| it.gift == PickupKind::Item(item)).count();
            assert!(count as i32 <= pack.limit(item), "{count} of {item:?}");
        }
    }
}

#[test]
fn every_expedition_of_eight_rooms_has_a_shop_on_the_way() {
    let has_a_shop = |world: &World| world.route_rooms().any(|room| world.rooms[room].role == RoomRole::Camp);
    assert_all(|_, world| has_a_shop(world) == (world.rooms.len() >= 8));
    for seed in 0..300 {
        let size = WorldSize::Rooms(8 + seed as usize % 5);
        assert!(has_a_shop(&world(WorldParams { seed, size, ..WorldParams::default() })), "seed {seed}");
    }
}

#[test]
fn a_long_world_has_healing_bombs_and_upgrades_and_a_bomb_before_its_boss() {
    let supplies = DATA.supplies;
    assert_all(|_, world| {
        let before_boss = world.route_rooms().take_while(|&room| world.rooms[room].role != RoomRole::Boss);
        let gifts: Vec<_> = before_boss
            .flat_map(|room| &world.rooms[room].room)
            .flat_map(|it| &it.pickups)
            .map(|it| it.gift)
            .collect();
        let wanted =
            [PickupKind::Item(supplies.bomb), PickupKind::Item(supplies.healing), PickupKind::Upgrade];
        world.rooms.len() < 20 || wanted.iter().all(|gift| gifts.contains(gift))
    });
}

#[test]
fn there_are_sixty_prefabs_with_six_for_each_kind_of_puzzle_and_every_type_and_puzzle_is_met() {
    let data = &*DATA;
    assert!(data.prefabs.len() + data.puzzles.len() >= 60);
    for kind in PuzzleKind::ALL {
        assert!(data.puzzles.iter().filter(|it| it.puzzle.unwrap().0 == kind).count() >= 6);
        assert!(rooms().any(|room| room.puzzle.as_ref().is_some_and(|it| it.kind == kind)));
    }
    assert!(RoomType::ALL.into_iter().all(|kind| rooms().any(|room| room.furnished_as == Some(kind))));
    assert_all(|_, world| {
        world
            .rooms
            .iter()
            .all(|it| (it.role == RoomRole::Puzzle) == it.room.as_ref().is_some_and(|it| it.puzzle.is_some()))
    });
    assert_all(|_, world| {
        world
            .rooms
            .iter()
            .all(|it| (it.role.pace() != RoomRole::Rest) == (it.stones() > 0 || it.arena().is_some()))
    });
}

#[test]
fn no_two_rooms_have_the_same_tiles_and_nearly_all_have_their_types_furniture() {
    let grounds = |room: &Room| format!("{:?}", Vec::from_iter(room.tiles().map(|it| it.1)));
    let some = rooms().filter(|room| room.arena.is_none()).take(1500);
    assert_eq!(some.clone().map(grounds).collect::<BTreeSet<_>>().len(), 1500);
    let pieces = |room: &&Room| room.tiles().filter(|it| matches!(it.1, Ground::Furniture(_))).count();
    assert!(some.filter(|room| pieces(room) < 4).count() < 75);
}

#[test]
fn a_chosen_theme_is_everywhere_and_mixed_ones_are_grouped_suit_the_sky_and_are_odd_in_secrets() {
    let data = &*DATA;
    assert_all(|params, world| {
        let mut themes: Vec<_> = world.regions.iter().map(|region| region.theme).collect();
        themes.dedup();
        let suits = |theme, region: usize| data.theme(theme).skies.contains(&world.regions[region].sky);
        themes.len() == BTreeSet::from_iter(&themes).len()
            && world.rooms.iter().all(|room| match params.theme {
                Some(theme) => room.theme == theme,
                None => suits(room.theme, room.region) != (room.role == RoomRole::Secret),
            })
    });
}

#[test]
fn names_have_at_most_31_letters_and_are_seldom_used_twice() {
    assert_all(|_, world| {
        let hallways = world.links.iter().flat_map(|link| &link.hallway).map(|it| &it.title);
        let names = world
            .rooms
            .iter()
            .map(|it| &it.title)
            .chain(world.regions.iter().map(|it| &it.name))
            .chain(hallways);
        names.chain([&world.name]).all(|name| (5..=31).contains(&name.chars().count()))
    });
    assert!(worlds().map(|world| &world.name).collect::<BTreeSet<_>>().len() > 300);
}

#[test]
fn a_playlist_follows_the_themes_or_is_shuffled_with_no_two_neighbours_of_one_family() {
    let data = &*DATA;
    let family = |piece: &str| piece.split('-').next().unwrap().to_owned();
    assert_all(|params, world| match params.playlist {
        RegionMusicOrder::ByTheme => {
            world.regions.iter().all(|it| data.theme(it.theme).pieces.contains(&it.piece))
        }
        RegionMusicOrder::Shuffled => {
            world.regions.windows(2).all(|pair| family(&pair[0].piece) != family(&pair[1].piece))
        }
    });
    let shuffled = WORLDS
        .iter()
        .filter(|(params, _)| params.playlist == RegionMusicOrder::Shuffled)
        .flat_map(|it| &it.1.regions);
    assert_eq!(shuffled.map(|region| &region.piece).collect::<BTreeSet<_>>().len(), 16);
}

#[test]
fn the_theme_and_the_playlist_leave_the_layout_alone() {
    let links = |params| {
        Vec::from_iter(world(params).links.into_iter().map(|it| (it.from, it.to, it.kind, it.ports, it.lock)))
    };
    let params = WorldParams { seed: 5, size: WorldSize::Rooms(30), ..WorldParams::default() };
    assert_eq!(
        links(params),
        links(WorldParams {
            theme: Some(Default::default()),
            playlist: RegionMusicOrder::Shuffled,
            ..params
        })
    );
}

#[test]
fn a_bad_prefab_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("prefab x for kitchen\n..", 3, "`kitchen` is not a room type"),
        ("prefab x for any\n..\n...", 5, "3 tiles wide"),
        ("prefab x for any\n.a", 4, "column 2"),
        ("prefab x for library\nc.", 4, "a wide piece"),
        ("prefab x for any\n..............", 4, "at most 13"),
        ("puzzle x for relay grade 4\n*0", 3, "from 1 to 3"),
        ("puzzle x for relay grade 1\n*0P", 3, "plates"),
    ] {
        let fault = Prefab::parse_all(&format!("format 1\n\n{text}")).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault:?}");
    }
}
