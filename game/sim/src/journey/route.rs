//! A world that is one authored line of places, read from `assets/content/route.ron`.

use serde::Deserialize;

use crate::content::{Content, ContentError, ContentFiles, known_format};
use crate::hallway::{Course, HallwayEncounter, HallwayPatterns};
use crate::parse::{ParseError, unknown};
use crate::units::{Direction, Door, Tile};
use crate::world::{
    DoorPosition, Hallway, Link, LinkKind, Region, Room, RoomRole, RoomShape, Sky, Theme, World, WorldRoom,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Place {
    Start,
    Camp,
    Hallway {
        grade: u8,
        offer: HallwayEncounter,
        #[serde(default)]
        teaches: bool,
    },
    Room(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stop {
    title: String,
    place: Place,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    name: String,
    theme: Theme,
    piece: String,
    stops: Vec<Stop>,
}

/// Builds the authored route. `seed` picks the hallways' patterns and the sky.
pub fn load_route(files: &ContentFiles, seed: u64, content: &Content) -> Result<World, ContentError> {
    let patterns = HallwayPatterns::load(files)?;
    let mut rooms = Vec::new();
    for file in files.0.keys() {
        if let Some(name) = file.strip_prefix("rooms/").and_then(|it| it.strip_suffix(".room")) {
            rooms.push((name, files.parse(file, |text| Room::parse(text, content))?));
        }
    }
    files.parse("content/route.ron", |text| parse_route(text, seed, &patterns, &rooms, content))
}

fn parse_route(
    text: &str,
    seed: u64,
    patterns: &HallwayPatterns,
    rooms: &[(&str, Room)],
    content: &Content,
) -> Result<World, ParseError> {
    let File { name, theme, piece, stops, .. } = ron::from_str(text)?;
    if !matches!(stops[..], [Stop { place: Place::Start, .. }, .., Stop { place: Place::Room(_), .. }]) {
        return Err(ParseError::near(text, "stops", "a route begins with `Start` and ends with a `Room`"));
    }
    let sky = Sky::ALL[(seed % Sky::ALL.len() as u64) as usize];
    let regions =
        vec![Region { name: name.clone(), episode: 0, palette: Default::default(), theme, sky, piece }];
    let mut world = World { name, regions, ..World::empty(seed) };
    let mut hallway = None;
    let count = stops.len();
    for (index, Stop { title, place }) in stops.into_iter().enumerate() {
        let fault = |cause: String| ParseError::near(text, &title, cause);
        let (role, room) = match place {
            Place::Start if index == 0 => (RoomRole::Start, None),
            Place::Start => return Err(fault("a route has one `Start`".to_owned())),
            Place::Camp => (RoomRole::Camp, None),
            Place::Hallway { .. } if hallway.is_some() => {
                return Err(fault("a hallway cannot follow a hallway".to_owned()));
            }
            Place::Hallway { grade, offer, teaches } if HallwayPatterns::GRADES.contains(&grade) => {
                let seed = seed.wrapping_mul(count as u64).wrapping_add(index as u64);
                hallway = Some(Hallway {
                    title,
                    course: Course { teaches, ..patterns.hallway(grade, offer, seed) },
                });
                continue;
            }
            Place::Hallway { .. } => {
                return Err(fault(format!("a grade is from 1 to {}", HallwayPatterns::GRADES.end())));
            }
            Place::Room(name) => {
                let room = find_room(rooms, &name, index + 1 == count, content).map_err(fault)?;
                (if room.has_mini_boss(content) { RoomRole::Boss } else { RoomRole::Fight }, Some(room))
            }
        };
        let cell = Tile::new(world.rooms.len() as i32, 0);
        let shape = if room.is_some() { RoomShape::Rect } else { RoomShape::Small };
        append(
            &mut world,
            WorldRoom { title, theme, shape, room, ..WorldRoom::new(cell, role) },
            hallway.take(),
        );
    }
    Ok(world)
}

fn append(world: &mut World, world_room: WorldRoom, hallway: Option<Hallway>) {
    let id = world.rooms.len();
    let link = world.links.len();
    world.exit = id;
    world.grid = world_room.cell + Tile::new(1, 1);
    world.rooms.push(world_room);
    let Some(last) = id.checked_sub(1) else { return };
    let kind = if hallway.is_some() { LinkKind::Hallway } else { LinkKind::Intrusion };
    let ports = Some([Direction::Right, Direction::Left].map(DoorPosition::on));
    world.links.push(Link { hallway, ports, ..Link::new(last, id, kind) });
    world.route.push(link);
    for room in [last, id] {
        world.rooms[room].links.push(link);
    }
}

fn find_room(rooms: &[(&str, Room)], name: &str, is_last: bool, content: &Content) -> Result<Room, String> {
    let (_, room) = rooms
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| unknown("a room", name, rooms.iter().map(|room| room.0)))?;
    let (way_out, mark) = if is_last { (Door::EXIT, 'X') } else { (Door::ONWARD, '>') };
    if !room.is_a_fight(content) {
        Err(format!("`{name}` has no stones or mini boss, so it would never open"))
    } else if room.door(way_out).is_none() {
        Err(format!("`{name}` has no `{mark}` to leave by"))
    } else {
        room.check_as_authored().map(|()| room.clone()).map_err(|cause| format!("`{name}`, {cause}"))
    }
}
