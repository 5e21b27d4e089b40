//! Who is met in hallways, and which of them are indoors.

use hecatia_sim::content::HallwayFoeRole;
use hecatia_sim::world::{Link, RoomRole, World};

use super::{DATA, assert_all, world, worlds};
use crate::WorldParams;

fn foe_in(link: &Link) -> Option<&str> {
    link.hallway.as_ref()?.course.foe.as_deref()
}

#[test]
fn every_way_into_a_bosss_room_is_her_hallway() {
    assert_all(|_, world| {
        world.links.iter().all(|link| {
            let mut foes = world.rooms[link.to].monsters.iter().map(|it| DATA.content.foe(it.planted.kind));
            foes.find(|foe| foe.mini_boss).is_none_or(|boss| foe_in(link) == Some(&boss.name))
        })
    });
}

#[test]
fn a_usual_expedition_meets_its_themes_foe_and_no_other_themes() {
    let met = |world: &World| {
        let themed = world.route.iter().map(|&link| &world.links[link]).filter_map(|link| {
            let foe = DATA.content.find_hallway_foe(|foe| Some(&*foe.name) == foe_in(link))?;
            let HallwayFoeRole::Theme(theme) = DATA.content.hallway_foe(foe).role else { return None };
            Some((theme, world.regions[world.rooms[link.to].region].theme))
        });
        themed.inspect(|(hers, here)| assert_eq!(hers, here)).count()
    };
    let counts =
        Vec::from_iter((0..40).map(|seed| met(&world(WorldParams { seed, ..WorldParams::default() }))));
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn only_a_hallway_between_two_roofs_is_indoors_and_many_are() {
    let is_indoors = |link: &&Link| link.hallway.as_ref().is_some_and(|it| it.course.is_indoors);
    assert_all(|_, world| {
        let mut indoors = world.links.iter().filter(is_indoors);
        let is_roofed =
            |room: usize| world.rooms[room].has_a_roof() || world.rooms[room].role == RoomRole::Camp;
        indoors.all(|link| is_roofed(link.from) && is_roofed(link.to))
    });
    let hallways = worlds().flat_map(|world| &world.links).filter(|link| link.hallway.is_some());
    let share = 100 * hallways.clone().filter(is_indoors).count() / hallways.count();
    assert!((12..50).contains(&share), "{share}%");
}
