//! Awards what the records of runs from before there were feats prove. Awarding twice changes nothing.

use hecatia_save::{Career, ScoreRecord, VisitedWorld};
use hecatia_sim::content::Content;
use hecatia_sim::world::{RoomId, World};
use hecatia_worldgen::WorldSize;

use super::Measure;
use crate::Assets;
use crate::bestiary::{self, Entry, EntryKind};
use crate::profile::Profile;

/// Awards the feats that `score` proves, dated as it is. A won campaign or boss rush has beaten every boss.
pub fn award_from_score(career: &mut Career, score: &ScoreRecord, assets: &Assets) {
    if score.is_won && matches!(score.params.size, WorldSize::Campaign | WorldSize::BossRush) {
        for boss in bestiary::entries(&assets.data.content).filter(|entry| entry.kind() == EntryKind::Boss) {
            boss.note_beaten_once(career);
        }
    }
    award(career, score.date, assets, |measure| match measure {
        Measure::Won | Measure::Fights => Some(score.is_won.into()),
        Measure::Seconds => score.seconds.try_into().ok(),
        Measure::Points => score.points.try_into().ok(),
        _ => measure.of_params(score.params),
    });
}

/// Fills the bestiary from the places that the records say were visited, and awards the feats that follow.
/// A world that can no longer be read proves nothing.
pub fn award_from_worlds(profile: &mut Profile, assets: &Assets) {
    let mut fights = 0;
    for visited in &profile.saves.records.worlds {
        if let Ok(it) = profile.saves.world_of(visited, &assets.data) {
            fights = fights.max(note_visits(&mut profile.career, visited, &it.world, &it.content));
        }
    }
    award(&mut profile.career, profile.today, assets, |measure| {
        (measure == Measure::Fights).then_some(fights)
    });
}

/// Notes the foes that were met and beaten in `world`. Returns how many of its fights must have been won.
pub(super) fn note_visits(
    career: &mut Career,
    visited: &VisitedWorld,
    world: &World,
    content: &Content,
) -> u32 {
    for link in visited.hallways.iter().filter_map(|&link| world.links.get(link)) {
        let name = link.hallway.as_ref().and_then(|hallway| hallway.course.foe.as_ref());
        if let Some(kind) = content.find_hallway_foe(|foe| Some(&foe.name) == name) {
            Entry::Hallway(content.hallway_foe(kind)).note_met(career);
        }
    }
    let mut fights = 0;
    for &id in &visited.rooms {
        let Some(room) = world.rooms.get(id).and_then(|it| it.room.as_ref()) else { continue };
        let is_won = has_been_passed(id, visited, world);
        fights += u32::from(is_won);
        for planted in room.planted.iter().filter(|planted| !planted.post.is_a_trap()) {
            let entry = Entry::Room(content.foe(planted.kind));
            if is_won { entry.note_beaten_once(career) } else { entry.note_met(career) }
        }
    }
    fights
}

/// Whether some visited room can be reached only through `room`, whose doors stay shut until it is won.
fn has_been_passed(room: RoomId, visited: &VisitedWorld, world: &World) -> bool {
    let avoids_it = |link: usize| world.links[link].from != room && world.links[link].to != room;
    let mut others = visited.rooms.iter().filter(|&&other| other != room && other < world.rooms.len());
    others.any(|&other| world.way(world.start, |it| it == other, avoids_it).is_none())
}

fn award(career: &mut Career, day: u64, assets: &Assets, read: impl Fn(Measure) -> Option<u32>) {
    for feat in &assets.feats.all {
        let known =
            |measure: Measure| read(measure).or_else(|| measure.of_career(career, &assets.data.content));
        let progress = feat.progress(known).unwrap_or(0);
        if progress >= feat.reach.1 {
            career.feats.entry(feat.name.clone()).or_insert(day);
        } else {
            career.feat_progress.raise(&feat.name, progress);
        }
    }
}
