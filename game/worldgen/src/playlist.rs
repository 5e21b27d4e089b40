//! Gives each region its piece of music.

use super::{GeneratorData, RegionMusicOrder, WorldParams};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{Theme, World};

pub fn choose(world: &mut World, params: WorldParams, data: &GeneratorData) {
    let dice = &mut Dice::new(params.seed, RngStream::Playlist);
    let family = |theme: Theme| data.theme(theme).pieces.iter().map(move |piece| (theme, piece));
    let mut deck = Vec::new();
    // The episode, theme and piece of the region before.
    let mut last: Option<(usize, Theme, &String)> = None;
    for region in &mut world.regions {
        let next = match params.playlist {
            // Where a theme goes on, its variations take turns.
            RegionMusicOrder::ByTheme => {
                let played = family(region.theme).position(|(_, piece)| last.is_some_and(|it| it.2 == piece));
                family(region.theme).cycle().nth(played.map_or(0, |played| played + 1))
            }
            RegionMusicOrder::Shuffled => {
                let is_fresh = |&(theme, _): &(Theme, &String)| last.is_none_or(|it| it.1 != theme);
                if last.is_none_or(|it| it.0 != region.episode) || !deck.iter().any(is_fresh) {
                    deck = Theme::ALL.into_iter().flat_map(family).collect();
                    dice.shuffle(&mut deck);
                }
                deck.iter().position(is_fresh).map(|place| deck.remove(place))
            }
        };
        last = next.map(|(theme, piece)| (region.episode, theme, piece));
        region.piece = next.map(|(_, piece)| piece.clone()).unwrap_or_default();
    }
}
