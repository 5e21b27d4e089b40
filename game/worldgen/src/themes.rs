//! Gives each region a theme and a sky, and each room its own theme and whether it has a roof.

use super::draft::WorldDraft;
use super::milestones::EPISODES;
use super::{GeneratorData, WorldParams};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{Region, RoomRole, RoomShape, Sky, Theme};

pub fn choose(draft: &mut WorldDraft, params: WorldParams, data: &GeneratorData) {
    let world = &mut draft.world;
    let dice = &mut Dice::new(params.seed, RngStream::Themes);
    let count = world.rooms[world.exit].region + 1;
    world.regions = match params.theme {
        Some(theme) if !world.is_expedition => {
            let skies = [(); EPISODES].map(|()| sky_of(theme, data, dice));
            (0..count).map(|index| region(theme, index / 2, skies[index / 2])).collect()
        }
        None if !world.is_expedition => {
            let sky_tries = data.tuning.themes.sky_tries;
            (0..=sky_tries).find_map(|tries| campaign(data, tries < sky_tries, dice)).unwrap_or_default()
        }
        Some(theme) => vec![region(theme, 0, sky_of(theme, data, dice)); count],
        None => expedition(count, data, dice),
    };
    for (id, room) in world.rooms.iter_mut().enumerate() {
        let Region { theme, sky, .. } = world.regions[room.region];
        // A secret room has a theme that does not suit this sky.
        let odd = Theme::ALL.into_iter().filter(|&it| it != theme && !data.theme(it).skies.contains(&sky));
        let odd = dice.choose(odd).filter(|_| {
            room.role == RoomRole::Secret && params.theme.is_none() && data.tuning.themes.odd_secrets
        });
        room.theme = odd.unwrap_or(theme);
        room.is_outdoors = dice.chance(data.theme(room.theme).outdoors)
            && room.shape != RoomShape::Natural
            && id != draft.spine[1]
            || room.role.is_side_view()
            || room.role == RoomRole::Garden;
    }
}

fn region(theme: Theme, episode: usize, sky: Sky) -> Region {
    Region { name: String::new(), piece: String::new(), palette: Default::default(), theme, episode, sky }
}

fn sky_of(theme: Theme, data: &GeneratorData, dice: &mut Dice) -> Sky {
    dice.choose(data.theme(theme).skies.iter().copied()).unwrap_or(Sky::Night)
}

/// Picks an unused theme by its weight in `episode`. It suits `sky` if there is one.
fn fresh(
    used: &[Region],
    episode: usize,
    sky: Option<Sky>,
    data: &GeneratorData,
    dice: &mut Dice,
) -> Option<Theme> {
    let is_apt = |&theme: &Theme| {
        used.iter().all(|region| region.theme != theme)
            && sky.is_none_or(|sky| data.theme(theme).skies.contains(&sky))
    };
    dice.weighted(
        Theme::ALL
            .into_iter()
            .filter(is_apt)
            .map(|theme| (theme, data.theme(theme).episodes[episode].get().into())),
    )
}

/// Rolls regions under one sky. No theme comes back once it has been left.
fn expedition(count: usize, data: &GeneratorData, dice: &mut Dice) -> Vec<Region> {
    let like_episode = dice.below(EPISODES);
    let mut theme = fresh(&[], like_episode, None, data, dice).unwrap_or_default();
    let sky = sky_of(theme, data, dice);
    let mut regions = Vec::new();
    while regions.len() < count {
        regions.push(region(theme, 0, sky));
        theme = fresh(&regions, like_episode, Some(sky), data, dice)
            .filter(|_| !dice.chance(data.tuning.themes.staying))
            .unwrap_or(theme);
    }
    regions
}

/// Rolls the campaign's regions: each theme once, and two under each episode's sky.
fn campaign(data: &GeneratorData, is_strict: bool, dice: &mut Dice) -> Option<Vec<Region>> {
    let mut regions = Vec::new();
    for episode in 0..EPISODES {
        let first = if episode == 0 {
            data.tuning.campaign.first_theme
        } else {
            fresh(&regions, episode, None, data, dice)?
        };
        let sky = sky_of(first, data, dice);
        regions.push(region(first, episode, sky));
        regions.push(region(fresh(&regions, episode, is_strict.then_some(sky), data, dice)?, episode, sky));
    }
    Some(regions)
}
