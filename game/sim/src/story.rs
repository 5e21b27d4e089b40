//! When each scene of the story is due. Only the campaign has a story.

use crate::content::{Story, StoryScene};
use crate::room::Outcome;
use crate::session::Session;
use crate::world::RoomRole;

/// Returns the scene that belongs to this moment. It stays due for a while, so the caller remembers which it has told.
///
/// A place has its scene on the first visit, and a boss has another when she has fallen.
pub fn scene_due<'a>(session: &Session, story: &'a Story) -> Option<&'a StoryScene> {
    let journey =
        session.journey.as_ref().filter(|journey| journey.world.is_campaign() && !journey.is_practice)?;
    let room = journey.world_room()?;
    let rules = session.content.rules.story;
    // Names are matched in parts, since building one would allocate on every frame.
    let named = |prefix: &str, matches_rest: &dyn Fn(&str) -> bool| {
        story
            .scenes
            .iter()
            .find(|it| !it.lines.is_empty() && it.name.strip_prefix(prefix).is_some_and(matches_rest))
    };
    let is_here = |foe: &str| room.monsters.iter().any(|it| session.content.foe(it.planted.kind).name == foe);
    let won_at = session.sim().and_then(|sim| sim.outcome).filter(|it| it.0 == Outcome::Won).map(|it| it.1);
    let has_just_won =
        won_at.is_some_and(|at| at >= journey.arrival.at && session.tick >= at + rules.after_boss.ticks());
    if room.role == RoomRole::Boss && has_just_won {
        return named("after-", &is_here);
    }
    if !journey.is_first_visit || session.tick < journey.arrival.at + rules.after_arrival {
        return None;
    }
    match room.role {
        RoomRole::Start => story.scene("opening"),
        RoomRole::Garden => named("garden-", &|number| number.parse() == Ok(journey.room)),
        RoomRole::Camp => named("camp-", &|number| number.parse() == Ok(room.region + 1)),
        RoomRole::Boss if won_at.is_none() => named("before-", &is_here),
        RoomRole::Boss | RoomRole::Fight | RoomRole::Puzzle | RoomRole::Rest | RoomRole::Secret => None,
    }
}

/// Returns the last scene, once the campaign is won.
pub fn ending<'a>(session: &Session, story: &'a Story) -> Option<&'a StoryScene> {
    let journey =
        session.journey.as_ref().filter(|journey| journey.world.is_campaign() && !journey.is_practice)?;
    story.scene("ending").filter(|_| matches!(journey.outcome, Some((Outcome::Won, _))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{arriving, content, files, route};
    use crate::units::Ticks;
    use crate::world::{FoePlacement, Monster, PlacedFoe, SkillLevel};

    fn story() -> Story {
        files().parse("content/story.txt", Story::parse).unwrap()
    }

    /// Arrives at `stop` of the route, made into a campaign whose first room is a garden and whose first boss is Okina.
    fn in_campaign(stop: usize) -> Session {
        let mut world = route(0);
        world.regions.push(world.regions[0].clone());
        world.rooms[2].role = RoomRole::Garden;
        let planted = PlacedFoe {
            tile: Default::default(),
            kind: content().foe_named("okina").unwrap(),
            post: FoePlacement::Free,
        };
        world.rooms[3].monsters.push(Monster { planted, from_skill: SkillLevel::Easy });
        arriving(world, stop, content())
    }

    fn due(session: &Session) -> Option<String> {
        scene_due(session, &story()).map(|scene| scene.name.clone())
    }

    #[test]
    fn a_place_has_its_scene_just_after_the_first_arrival() {
        for (stop, name) in [
            (0, Some("opening")),
            (1, None),
            (2, None),
            (4, Some("garden-2")),
            (6, Some("before-okina")),
            (7, Some("camp-1")),
        ] {
            let mut session = in_campaign(stop);
            assert_eq!(due(&session), None);
            session.wait(1);
            assert_eq!(due(&session).as_deref(), name);
            session.journey.as_mut().unwrap().is_first_visit = false;
            assert_eq!(due(&session), None);
        }
    }

    #[test]
    fn a_boss_speaks_three_beats_after_she_falls() {
        let mut session = in_campaign(6);
        session.break_stones();
        session.wait(2);
        assert_eq!(due(&session), None);
        session.wait(1);
        assert_eq!(due(&session).as_deref(), Some("after-okina"));
    }

    #[test]
    fn only_a_campaign_has_scenes_and_only_a_win_its_ending() {
        let mut on_route = arriving(route(0), 0, content());
        on_route.wait(1);
        assert_eq!(due(&on_route), None);
        for (mut session, outcome, ends) in [
            (on_route, Outcome::Won, false),
            (in_campaign(0), Outcome::Lost, false),
            (in_campaign(0), Outcome::Won, true),
        ] {
            session.journey.as_mut().unwrap().outcome = Some((outcome, Ticks(0)));
            assert_eq!(ending(&session, &story()).is_some(), ends);
        }
    }
}
