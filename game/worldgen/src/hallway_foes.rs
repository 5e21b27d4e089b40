//! Gives hallways to foes of their own: each boss the way into her room, and each theme's foe some of its ambushes.

use super::{GeneratorData, WorldParams};
use hecatia_sim::content::{HallwayFoeClass, HallwayFoeRole};
use hecatia_sim::hallway::Course;
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{LinkId, RoomRole, World};

/// `grades` has each link's grade. This comes after the monsters and the names, since it goes by the one and may
/// replace the other.
pub fn place_all(world: &mut World, grades: &[u8], params: WorldParams, data: &GeneratorData) {
    let dice = &mut Dice::new(params.seed, RngStream::Hallways).fork();
    let tuning = data.tuning.hallways;
    let foes = &data.content.cast.hallway_foes;
    let of_theme = |world: &World, link: LinkId| {
        let theme = world.regions[world.rooms[world.links[link].to].region].theme;
        foes.iter().filter(move |foe| foe.role == HallwayFoeRole::Theme(theme))
    };
    for (link, &grade) in grades.iter().enumerate() {
        let ahead = &world.rooms[world.links[link].to];
        let is_ahead = |foe: &&HallwayFoeClass| {
            foe.role.guards_a_room()
                && ahead.monsters.iter().any(|it| data.content.foe(it.planted.kind).name == foe.name)
        };
        let is_an_ambush = open_course(world, link).is_some_and(|it| it.hazards.iter().any(|it| it.is_foe));
        let foe = foes.iter().find(is_ahead).or_else(|| {
            dice.choose(of_theme(world, link)).filter(|_| is_an_ambush && dice.chance(tuning.themed))
        });
        if let Some(foe) = foe {
            give(world, link, foe, grade);
        }
    }
    for region in (0..world.regions.len()).filter(|_| tuning.themed > 0) {
        let is_here = |&link: &LinkId| world.rooms[world.links[link].to].region == region;
        let links = world.route.iter().copied().filter(is_here);
        let has_her = |link: LinkId| {
            let name = world.links[link].hallway.as_ref().and_then(|it| it.course.foe.as_ref());
            of_theme(world, link).any(|foe| Some(&foe.name) == name)
        };
        if !links.clone().any(has_her)
            && let Some(link) = dice.choose(links.filter(|&link| open_course(world, link).is_some()))
            && let Some(foe) = dice.choose(of_theme(world, link))
        {
            give(world, link, foe, grades[link]);
        }
    }
    for link in &mut world.links {
        // A camp is pitched at a door, so the room at the other end decides.
        let ends = [link.from, link.to].map(|room| &world.rooms[room]);
        let has_roofs = ends.iter().all(|room| room.has_a_roof() || room.role == RoomRole::Camp);
        if let Some(hallway) = &mut link.hallway {
            hallway.course.is_indoors = has_roofs && dice.chance(tuning.indoors);
        }
    }
}

/// Returns the link's course, unless it has a foe already or is among the first steps of a world.
fn open_course(world: &World, link: LinkId) -> Option<&Course> {
    let link = &world.links[link];
    let is_first = link.from == world.start || world.rooms[link.to].role == RoomRole::Garden;
    link.hallway.as_ref().map(|it| &it.course).filter(|course| !is_first && course.foe.is_none())
}

fn give(world: &mut World, link: LinkId, foe: &HallwayFoeClass, grade: u8) {
    let Some(hallway) = &mut world.links[link].hallway else { return };
    hallway.course.give_to(foe, grade);
    if let Some(title) = &foe.hallway {
        hallway.title = title.chars().take(World::LONGEST_NAME).collect();
    }
}
