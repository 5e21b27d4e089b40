//! Decides which scene of the story is due.

use hecatia_sim::content::Story;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Ticks};
use hecatia_sim::world::RoomRole;

/// A boss has this long to fall before anybody speaks.
const WAIT_AFTER_BOSS: Ticks = Beats(3).ticks();

/// Returns an index into `story.scenes`. Only the campaign has a story, and a place tells its part on the first visit.
pub fn scene_due(session: &Session, story: &Story) -> Option<usize> {
    let journey =
        session.journey.as_ref().filter(|journey| journey.world.is_campaign() && !journey.is_practice)?;
    let world_room = journey.world_room()?;
    let find = |prefix: &str, matches: &dyn Fn(&str) -> bool| {
        story
            .scenes
            .iter()
            .position(|scene| !scene.lines.is_empty() && scene.name.strip_prefix(prefix).is_some_and(matches))
    };
    let is_boss =
        |name: &str| world_room.monsters.iter().any(|it| session.content.foe(it.planted.kind).name == name);
    let won_at = session.sim().and_then(|sim| sim.outcome).filter(|it| it.0 == Outcome::Won).map(|it| it.1);
    match (world_room.role, won_at) {
        (RoomRole::Boss, Some(at)) if at >= journey.arrival.at && session.tick >= at + WAIT_AFTER_BOSS => {
            find("after-", &is_boss)
        }
        _ if !journey.is_first_visit || session.tick < journey.arrival.at + Ticks::HALF_BEAT => None,
        (RoomRole::Start, _) => find("opening", &str::is_empty),
        (RoomRole::Garden, _) => find("garden-", &|number| number.parse() == Ok(journey.room)),
        (RoomRole::Camp, _) => find("camp-", &|number| number.parse() == Ok(world_room.region + 1)),
        (RoomRole::Boss, None) => find("before-", &is_boss),
        _ => None,
    }
}
