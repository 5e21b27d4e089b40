//! Names the world, its regions, its rooms and its hallways, from their themes' words.

use std::collections::BTreeSet;

use super::GeneratorData;
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{RoomRole, RoomShape, RoomType, Theme, World, WorldRoom};

struct Namer<'a> {
    data: &'a GeneratorData,
    dice: Dice,
    taken: BTreeSet<String>,
}

pub fn give_all(world: &mut World, data: &GeneratorData) {
    let mut namer = Namer { data, dice: Dice::new(world.seed, RngStream::Names), taken: BTreeSet::new() };
    for region in &mut world.regions {
        region.name = namer.name(region.theme, &data.theme(region.theme).places);
    }
    let words = &data.words;
    world.name = if world.is_expedition { &world.regions[0].name } else { &words.campaign }.clone();
    for (id, room) in world.rooms.iter_mut().enumerate() {
        let nouns = match (room.role, room.room.as_ref().and_then(|it| it.furnished_as)) {
            (RoomRole::Start, _) if !world.is_expedition => {
                room.title.clone_from(&words.opening);
                continue;
            }
            (RoomRole::Garden, _) => {
                room.title.clone_from(words.garden.get(id - 1).unwrap_or(&words.opening));
                continue;
            }
            (RoomRole::Start, _) => &words.starts,
            _ if id == world.exit => &words.exits,
            (_, Some(kind)) => nouns_of(room, kind, data),
            _ => &words.camps,
        };
        room.title = namer.name(room.theme, nouns);
    }
    for link in &mut world.links {
        let theme = world.rooms[link.to].theme;
        if let Some(hallway) = &mut link.hallway {
            hallway.title = namer.name(theme, &data.theme(theme).ways);
        }
    }
}

/// Returns what the room's theme calls a room of its type.
fn nouns_of<'a>(room: &WorldRoom, kind: RoomType, data: &'a GeneratorData) -> &'a Vec<String> {
    let is_open = room.is_outdoors || room.shape == RoomShape::Natural;
    let own = data.theme(room.theme).types.iter().find(|it| it.kind == kind);
    let lists = [own.filter(|_| is_open).map(|it| &it.open_nouns), own.map(|it| &it.nouns)];
    lists.into_iter().flatten().find(|nouns| !nouns.is_empty()).unwrap_or(&data.furnishing(kind).nouns)
}

impl Namer<'_> {
    fn name(&mut self, theme: Theme, nouns: &[String]) -> String {
        let words = self.data.theme(theme);
        let mut name = String::new();
        for _ in 0..self.data.tuning.themes.name_tries {
            let [noun, adjective, thing] = [nouns, &words.adjectives, &words.things]
                .map(|words| self.dice.choose(words.iter()).map_or("", String::as_str));
            let fill = |form: &String| {
                form.replace("{noun}", noun).replace("{adjective}", adjective).replace("{thing}", thing)
            };
            let forms = &self.data.words.forms;
            name = fill(&forms[self.dice.below(forms.len())]);
            if name.chars().count() > World::LONGEST_NAME {
                name = fill(&forms[forms.len() - 1]).chars().take(World::LONGEST_NAME).collect();
            }
            if self.taken.insert(name.clone()) {
                break;
            }
        }
        name
    }
}
