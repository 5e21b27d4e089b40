//! Shuffles a base game's music, in the three ways of OBLIGE's notes.

use hecatia_sim::units::Dice;

use crate::base::Target;

const EPISODE: usize = 9;

/// Returns what two versions of one of Doom II's tracks have in common: `D_RUN` of `D_RUNNI2`.
fn family(track: &str) -> &str {
    // The later versions of `D_STALKS` drop a letter.
    match track.get(..5).unwrap_or(track) {
        "D_STL" => "D_STA",
        prefix => prefix,
    }
}

/// Returns the track for each map, from the first. It may cover more maps than there are.
pub fn shuffle(tracks: &[&'static str], target: Target, maps: usize, dice: &mut Dice) -> Vec<&'static str> {
    let mut list = tracks.to_vec();
    match target {
        // Each episode is shuffled by itself.
        Target::Doom | Target::Heretic | Target::Hexen | Target::Quake => {
            for episode in list.chunks_mut(EPISODE) {
                dice.shuffle(episode);
            }
        }
        // An expedition is less than an episode, so no two of its picks are of one family.
        Target::Doom2 | Target::Edge if maps == 1 => {
            dice.shuffle(&mut list);
            let mut picks: Vec<&str> = Vec::new();
            for track in list {
                if picks.len() < EPISODE && picks.iter().all(|it| family(it) != family(track)) {
                    picks.push(track);
                }
            }
            return picks;
        }
        // A campaign is a full game. Wherever a family comes twice in a row, one of them moves.
        Target::Doom2 | Target::Edge => {
            dice.shuffle(&mut list);
            while let Some(repeat) = list.windows(2).position(|pair| family(pair[0]) == family(pair[1])) {
                let track = list.remove(repeat);
                list.insert(dice.below(list.len() + 1), track);
            }
        }
    }
    list
}
