//! Plans the rooms of the main path that must come at set places: the garden, camps, bosses and the exit.

use std::collections::VecDeque;

use super::tuning::{ExpeditionTuning, GeneratorTuning};
use hecatia_sim::units::Dice;
use hecatia_sim::world::{LinkKind, RoomRole};

/// The campaign's episodes. `world.ron` has a boss and each theme's weight for each.
pub const EPISODES: usize = 4;
/// The campaign has one region for each theme.
const REGIONS: usize = 2 * EPISODES;

/// A room of the main path that is planned beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MainPathLandmark {
    /// A room of the opening, and the way into it.
    Garden(LinkKind),
    /// The foot of a true one-way route.
    Landing,
    Camp,
    /// The first room of a region.
    Border(RoomRole),
    Boss,
    Exit,
    /// An exit that is a boss's arena.
    Finale,
}

/// The rooms of a boss rush: the start or a camp before each boss.
pub const RUSH_ROOMS: usize = 2 * EPISODES;

/// Counts the campaign's rooms: its regions, its garden, and the landing and the camp below that.
pub fn campaign_rooms(tuning: &GeneratorTuning) -> usize {
    REGIONS * tuning.campaign.region_rooms + tuning.garden.rooms.len() + 2
}

/// Returns each milestone with the number of rooms at which it is due.
pub fn of_campaign(rooms: usize, tuning: &GeneratorTuning) -> VecDeque<(usize, MainPathLandmark)> {
    let garden = tuning.garden.rooms.iter().map(|room| {
        MainPathLandmark::Garden(if room.by_hallway { LinkKind::Hallway } else { LinkKind::Intrusion })
    });
    let mut milestones: VecDeque<_> =
        (1..).zip(garden.chain([MainPathLandmark::Landing, MainPathLandmark::Camp])).collect();
    let opening = milestones.len();
    for region in 0..REGIONS {
        let end = opening + (region + 1) * (rooms - opening - 1) / REGIONS;
        if region + 1 == REGIONS && tuning.campaign.ends_with_boss {
            milestones.push_back((rooms, MainPathLandmark::Finale));
            return milestones;
        }
        if region >= tuning.campaign.first_boss_region {
            milestones.push_back((end - 1, MainPathLandmark::Boss));
        }
        if region + 1 < REGIONS {
            milestones.push_back((end, MainPathLandmark::Border(RoomRole::Camp)));
        }
    }
    milestones.push_back((rooms, MainPathLandmark::Exit));
    milestones
}

/// Returns the milestones of a boss rush, which has no other rooms.
pub fn of_rush() -> VecDeque<(usize, MainPathLandmark)> {
    let round = [MainPathLandmark::Boss, MainPathLandmark::Border(RoomRole::Camp)];
    (1..).zip(round.into_iter().cycle().take(RUSH_ROOMS - 2).chain([MainPathLandmark::Finale])).collect()
}

/// Returns each milestone with the number of rooms at which it is due. `rooms` leaves out the `secrets`.
pub fn of_expedition(
    rooms: usize,
    secrets: usize,
    tuning: &ExpeditionTuning,
    dice: &mut Dice,
) -> VecDeque<(usize, MainPathLandmark)> {
    let mut milestones = VecDeque::new();
    if rooms >= tuning.drop_from && dice.chance(tuning.drop) {
        milestones.push_back((tuning.drop_after.roll(dice) as usize, MainPathLandmark::Landing));
    }
    let regions = ((rooms + tuning.region_rooms / 2) / tuning.region_rooms).max(1);
    let lacks_a_camp = regions <= tuning.camp_every && (1..=rooms + secrets).contains(&tuning.camp_from);
    if lacks_a_camp && regions == 1 {
        milestones.push_back((rooms / 2, MainPathLandmark::Camp));
    }
    for region in 1..regions {
        let has_a_camp = region.is_multiple_of(tuning.camp_every) || lacks_a_camp && region == regions / 2;
        let role = if has_a_camp { RoomRole::Camp } else { RoomRole::Fight };
        milestones
            .push_back(((region * rooms / regions).max(tuning.first_border), MainPathLandmark::Border(role)));
    }
    if let Some(finale) = tuning.finale.filter(|finale| rooms + secrets >= finale.from_rooms) {
        let due = rooms.saturating_sub(finale.mini_boss_before_end);
        milestones.insert(milestones.partition_point(|it| it.0 <= due), (due, MainPathLandmark::Boss));
        milestones.push_back((rooms, MainPathLandmark::Finale));
        return milestones;
    }
    if rooms >= tuning.boss_from {
        milestones.push_back((rooms.saturating_sub(tuning.boss_before_end), MainPathLandmark::Boss));
    }
    milestones.push_back((rooms, MainPathLandmark::Exit));
    milestones
}
