//! Keeps the art of the themes that are near, and decodes it on other threads before it is needed.

use std::sync::Arc;
use std::thread::JoinHandle;

use hecatia_data::GameData;
use hecatia_sim::journey::Journey;
use hecatia_sim::world::Region;

use super::theme::{Key, ThemeArt};
use crate::Error;

#[derive(Default)]
pub struct NearbyThemes {
    /// The one that was last entered comes first.
    loaded: Vec<ThemeArt>,
    loading: Vec<(Key, JoinHandle<Result<ThemeArt, Error>>)>,
}

impl NearbyThemes {
    /// Returns the theme that was last entered.
    pub fn present(&mut self) -> &mut ThemeArt {
        &mut self.loaded[0]
    }

    /// Returns the theme of the party's region. It waits for it, unless it was loaded ahead.
    pub fn enter(&mut self, data: &GameData, journey: &Journey) -> Result<&ThemeArt, Error> {
        let key = key_of(journey, journey.region());
        if self.loaded.iter().all(|theme| theme.key != key) {
            let theme = match self.loading.iter().position(|(loading, _)| *loading == key) {
                Some(index) => self
                    .loading
                    .swap_remove(index)
                    .1
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                None => ThemeArt::load(data, key),
            };
            self.loaded.push(theme?);
        }
        self.loaded.sort_by_key(|theme| theme.key != key);
        Ok(&self.loaded[0])
    }

    /// Frees the themes that are no longer near. No side view may be drawn before the next [`Self::enter`].
    pub fn forget_far(&mut self, journey: &Journey) {
        let near = near(journey);
        self.loaded.retain(|theme| near.contains(&theme.key));
        self.loading.retain(|(key, _)| near.contains(key));
    }

    /// Begins to load the party's theme, and those of the regions that join its own.
    pub fn load_ahead(&mut self, data: &Arc<GameData>, journey: &Journey) {
        for key in near(journey) {
            if self.loaded.iter().any(|theme| theme.key == key)
                || self.loading.iter().any(|(loading, _)| *loading == key)
            {
                continue;
            }
            let data = data.clone();
            // Without a thread it is loaded when it is entered.
            let thread = std::thread::Builder::new()
                .name("theme".to_owned())
                .spawn(move || ThemeArt::load(&data, key));
            self.loading.extend(thread.ok().map(|thread| (key, thread)));
        }
    }
}

fn key_of(journey: &Journey, region: &Region) -> Key {
    (region.theme, region.sky, journey.world.seed)
}

/// Returns the party's theme, and then that of every room that a link joins to a room in the same theme.
fn near(journey: &Journey) -> Vec<Key> {
    let world = &journey.world;
    let here = key_of(journey, journey.region());
    let mut keys = vec![here];
    for link in &world.links {
        let ends = [link.from, link.to].map(|room| key_of(journey, &world.regions[world.rooms[room].region]));
        for key in ends {
            if ends.contains(&here) && !keys.contains(&key) {
                keys.push(key);
            }
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use hecatia_data::WorldSource;
    use hecatia_sim::journey::Place;
    use hecatia_sim::units::Ticks;
    use hecatia_worldgen::{WorldParams, WorldSize};

    use super::*;

    fn campaign(data: &GameData, seed: u64) -> impl Fn(Place) -> Journey {
        let params = WorldParams { seed, size: WorldSize::Campaign, ..WorldParams::default() };
        let world = data.world(WorldSource::Generated(params)).unwrap();
        move |place| {
            let mut journey = Journey::new(world.clone(), seed, Ticks(0));
            journey.jump_to(place);
            journey
        }
    }

    #[test]
    fn every_step_leads_to_a_theme_that_was_near_and_not_all_are() {
        let data = &crate::testing::assets().data;
        for seed in 0..3 {
            let at = campaign(data, seed);
            let world = at(Place::Room(0)).world;
            for link in &world.links {
                let [from, to] = [link.from, link.to].map(|room| near(&at(Place::Room(room))));
                assert!(from.contains(&to[0]) && to.contains(&from[0]) && from.len() < world.regions.len());
            }
        }
    }

    #[test]
    fn a_theme_that_is_loaded_ahead_is_the_one_entered_and_is_freed_when_far() {
        let data = &crate::testing::assets().data;
        let at = campaign(data, 0);
        let world = at(Place::Room(0)).world;
        let [start, exit] = [world.start, world.exit].map(|room| at(Place::Room(room)));
        let mut themes = NearbyThemes::default();
        for _ in 0..2 {
            themes.load_ahead(data, &start);
        }
        let count = near(&start).len();
        assert_eq!(themes.loading.len(), count);
        assert_eq!(themes.enter(data, &start).unwrap().key, near(&start)[0]);
        assert_eq!((themes.loaded.len(), themes.loading.len()), (1, count - 1));
        themes.forget_far(&exit);
        assert!(themes.loaded.is_empty());
    }
}
