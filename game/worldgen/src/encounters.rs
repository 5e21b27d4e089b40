//! Gives each room the amenity of its type, and deals encounters to the quiet rooms along the route.

use super::GeneratorData;
use super::interior::RoomBuilder;
use hecatia_sim::content::{Content, EncounterId};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{PlacedEncounter, RoomId, RoomRole, World};

pub fn place_all(world: &World, builders: &mut [Option<RoomBuilder>], data: &GeneratorData) {
    let content = &data.content;
    let dice = &mut Dice::new(world.seed, RngStream::Encounters);
    let sites = choose_sites(world, builders, content);
    for (&room, dealt) in sites.iter().zip(deal(world, &sites, content, dice)) {
        if let Some(((id, is_return), builder)) = dealt.zip(builders[room].as_mut()) {
            builder.room.encounter =
                builder.stand_figure().map(|tile| PlacedEncounter { tile, id, is_return });
        }
    }
    for (id, (room, builder)) in world.rooms.iter().zip(builders).enumerate() {
        // The last room's would be of no use, and a boss has her room to herself.
        let is_plain = id != world.exit && room.role != RoomRole::Boss;
        let Some(builder) = builder.as_mut().filter(|_| is_plain) else { continue };
        let Some(suiting) = builder.room.furnished_as.map(|kind| content.amenities_for(kind)) else {
            continue;
        };
        // Meals come first, since the ledger of supplies counts them, and swaps any that are too many.
        let meals = suiting.clone().map(|it| content.meals_from(it)).max();
        if let Some(amenity) = dice.choose(suiting.filter(|&it| Some(content.meals_from(it)) == meals)) {
            builder.room.amenity = builder.stand_amenity(dice).map(|tile| (tile, amenity));
        }
    }
}

/// Returns rooms that are spread along the route, in its order: rests, and puzzles where those are too few.
fn choose_sites(world: &World, builders: &[Option<RoomBuilder>], content: &Content) -> Vec<RoomId> {
    let rules = content.encounters.rules;
    let rooms_each = if world.is_expedition { rules.expedition_rooms } else { rules.campaign_rooms };
    let wanted = (world.rooms.len() + rooms_each / 2).checked_div(rooms_each).unwrap_or(0);
    let mut along: Vec<RoomId> = Vec::new();
    for room in world.route_rooms().filter(|&room| room != world.exit) {
        if !along.contains(&room) && builders[room].as_ref().is_some_and(|it| it.site_for_figure().is_some())
        {
            along.push(room);
        }
    }
    let mut sites = Vec::new();
    for role in [RoomRole::Rest, RoomRole::Puzzle] {
        let rooms = Vec::from_iter(along.iter().filter(|&&room| world.rooms[room].role == role));
        let count = rooms.len().min(wanted - sites.len());
        sites.extend((0..count).map(|index| *rooms[(2 * index + 1) * rooms.len() / (2 * count)]));
    }
    along.retain(|room| sites.contains(room));
    along
}

/// Returns who is at each site, and whether it is her second meeting. Nobody is dealt twice, and one who comes back is
/// dealt only if a later site is free for her.
fn deal(
    world: &World,
    sites: &[RoomId],
    content: &Content,
    dice: &mut Dice,
) -> Vec<Option<(EncounterId, bool)>> {
    let rules = content.encounters.rules;
    let gap = rules.return_after.min(sites.len() / 2).max(1);
    let mut dealt = vec![None; sites.len()];
    for (index, &room) in sites.iter().enumerate() {
        if dealt[index].is_some() {
            continue;
        }
        let later = (index + gap..sites.len()).find(|&later| dealt[later].is_none());
        let weight_of = |id: EncounterId| {
            let encounter = content.encounter(id);
            let by_theme = match &encounter.themes[..] {
                [] => 1,
                themes => rules.theme_weight * usize::from(themes.contains(&world.rooms[room].theme)),
            };
            let by_return =
                if encounter.returns.is_empty() { 1 } else { later.map_or(0, |_| rules.return_weight) };
            let is_open = !content.unlocks.withholds_encounter(world.closed_in(room), &encounter.name);
            by_theme * by_return * usize::from(is_open && !dealt.contains(&Some((id, false))))
        };
        let all = (0..content.encounters.encounters.len()).map(EncounterId);
        let Some(id) = dice.weighted(all.map(|id| (id, weight_of(id)))) else { continue };
        dealt[index] = Some((id, false));
        if let Some(later) = later.filter(|_| !content.encounter(id).returns.is_empty()) {
            dealt[later] = Some((id, true));
        }
    }
    dealt
}
