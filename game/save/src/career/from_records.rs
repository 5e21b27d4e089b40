//! The career of a player who has records from before there were profiles.

use hecatia_data::{GameData, WorldSource};

use super::Career;
use crate::{RunWorld, SaveManager, format_1};

impl Career {
    /// Counts each score as a run. A win has freed all its world's fairies, and another world those of the rooms that she met.
    ///
    /// A world that can no longer be read gives none.
    pub fn from_records(saves: &SaveManager, data: &GameData) -> Self {
        let records = &saves.records;
        let wins = records.scores.iter().filter(|score| score.is_won);
        let won = Vec::from_iter(wins.map(|score| WorldSource::Generated(score.params)));
        let world_of = |source: WorldSource| match records.worlds.iter().find(|it| it.source == source) {
            Some(visited) => saves.world_of(visited, data),
            None => format_1::world(source, &data.files),
        };
        let mut stones = 0;
        for RunWorld { world, .. } in won.iter().flat_map(|&source| world_of(source)) {
            stones += world.rooms.iter().map(|room| room.stones()).sum::<usize>();
        }
        for visited in records.worlds.iter().filter(|visited| !won.contains(&visited.source)) {
            if let Ok(RunWorld { world, .. }) = saves.world_of(visited, data) {
                let rooms = visited.rooms.iter().filter_map(|&room| world.rooms.get(room));
                stones += rooms.map(|room| room.stones()).sum::<usize>();
            }
        }
        let mut career = Self {
            runs: records.scores.len() as u32,
            wins: won.len() as u32,
            fairies: stones as u32,
            ..Self::default()
        };
        career.lunacies_won.extend(won.iter().filter_map(|source| Some(source.params()?.variant.lunacy.0)));
        let campaigns = won.iter().filter(|source| source.is_campaign());
        career.heard.add(Self::CAMPAIGN_ENDING, campaigns.count() as u32);
        for run in 1..=career.runs {
            career.give_present(run, &data.content);
        }
        career
    }
}
