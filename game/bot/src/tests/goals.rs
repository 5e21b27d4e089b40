//! The bots meet each goal as it is meant to be met.

use hecatia_sim::units::FoeDifficulty;
use hecatia_sim::world::GoalKind;

use super::*;

#[test]
fn each_player_wins_each_goal_before_it_lapses() {
    let mut world = World::clone(&world(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() }));
    // They come to these rooms with no charms, for which the campaign's own difficulty is not meant.
    world.difficulty = FoeDifficulty { damage: 20, haste: 75, hp: 0 };
    let world = Arc::new(world);
    for goal in GoalKind::ALL {
        let fights = world.rooms.iter().enumerate().filter(|(_, room)| room.role == RoomRole::Fight);
        let (room, _) =
            fights.into_iter().find(|(_, it)| it.room.as_ref().unwrap().goal.kind == goal).unwrap();
        for (player, scheme) in [
            (BotKind::Expert, Scheme::DancePad),
            (BotKind::Human, Scheme::Chord),
            (BotKind::Offbeat, Scheme::Latched),
        ] {
            let mut game =
                game(GameMode::Practice { world: world.clone(), place: Place::Room(room), upgrades: 0 }, 0);
            Bot::take_up(&mut game, scheme);
            let report = Bot::new(player, 0).play_out(&mut game, |_| ()).unwrap();
            let is_met = room_sim(&game).goal.lapsed_at.is_none() || player == BotKind::Human;
            assert!(
                report.ending == BotRunOutcome::Won && report.beats < Beats(300) && is_met,
                "{goal:?}, {player:?}: {report:?}"
            );
        }
    }
}
