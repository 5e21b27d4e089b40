//! A world as it is stored: its rooms, links, keys and regions.

use std::num::NonZeroU16;

use hecatia_sim::content::Content;
use hecatia_sim::hallway::{self, Course, CourseKind, PlacedCurio};
use hecatia_sim::units::FoeDifficulty;
use hecatia_sim::world::{self as sim, AllowedFoes, DoorKey, DoorPosition, Monster, RoomShape};
use serde::{Deserialize, Serialize};

use super::enums::{
    Curio, Direction, Dodge, ExtraLinkKind, FoeRole, LinkKind, Lock, Role, Skill, Sky, Theme, Tile,
};
use super::room::{Foe, Layout};
use super::variant::Variant;
use super::{Checked, Names, world_check};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    seed: u64,
    name: String,
    is_expedition: bool,
    foe_damage: i16,
    foe_haste: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foe_hp: Option<NonZeroU16>,
    #[serde(default, skip_serializing_if = "Variant::is_plain")]
    variant: Variant,
    grid: Tile,
    start: usize,
    exit: usize,
    route: Vec<usize>,
    keys: Vec<(Lock, usize)>,
    regions: Vec<Region>,
    links: Vec<Link>,
    rooms: Vec<Room>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Region {
    name: String,
    theme: Theme,
    episode: u8,
    sky: Sky,
    piece: String,
    palette: Vec<(String, FoeRole)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Link {
    from: usize,
    to: usize,
    kind: LinkKind,
    /// The section and the side of each end.
    ports: Option<[(Tile, Direction); 2]>,
    is_one_way: bool,
    has_no_return: bool,
    is_secret: bool,
    key: Option<usize>,
    extra: Option<ExtraLinkKind>,
    hallway: Option<Hallway>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hallway {
    title: String,
    seed: u64,
    teaches: bool,
    /// Its kind, and whether it is a trap.
    curio: Option<(Curio, bool)>,
    hazards: Vec<Hazard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foe: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_indoors: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hazard {
    step: u8,
    width: u8,
    dodge: Dodge,
    is_sudden: bool,
    is_foe: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Room {
    title: String,
    cell: Tile,
    shape: Shape,
    role: Role,
    theme: Theme,
    region: usize,
    quest: usize,
    is_outdoors: bool,
    links: Vec<usize>,
    keys: Vec<usize>,
    /// Each with the lowest skill that has her.
    monsters: Vec<(Foe, Skill)>,
    layout: Option<Layout>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Shape {
    Rect,
    L(Tile),
    T(Direction),
    Plus,
    Small,
    Natural,
}

impl World {
    pub fn of(world: &sim::World, content: &Content) -> Self {
        Self {
            seed: world.seed,
            name: world.name.clone(),
            is_expedition: world.is_expedition,
            foe_damage: world.difficulty.damage,
            foe_haste: world.difficulty.haste,
            foe_hp: NonZeroU16::new(world.difficulty.hp),
            variant: Variant(world.variant),
            grid: world.grid.into(),
            start: world.start,
            exit: world.exit,
            route: world.route.clone(),
            keys: world.keys.iter().map(|key| (key.lock.into(), key.number)).collect(),
            regions: world.regions.iter().map(|region| Region::of(region, content)).collect(),
            links: world.links.iter().map(Link::of).collect(),
            rooms: world.rooms.iter().map(|room| Room::of(room, content)).collect(),
        }
    }

    pub fn restore(self, names: &Names) -> Checked<sim::World> {
        let key = |(lock, number): &(Lock, usize)| Ok(DoorKey { lock: lock.restore()?, number: *number });
        let room =
            |(id, room): (usize, Room)| room.restore(names).map_err(|cause| format!("room {id}: {cause}"));
        let world = sim::World {
            seed: self.seed,
            name: self.name,
            is_expedition: self.is_expedition,
            difficulty: FoeDifficulty {
                damage: self.foe_damage,
                haste: self.foe_haste,
                hp: self.foe_hp.map_or(0, u16::from),
            },
            variant: self.variant.0,
            grid: self.grid.into(),
            start: self.start,
            exit: self.exit,
            route: self.route,
            keys: self.keys.iter().map(key).collect::<Checked<_>>()?,
            regions: self.regions.into_iter().map(|region| region.restore(names)).collect(),
            links: self.links.into_iter().map(Link::restore).collect(),
            rooms: self.rooms.into_iter().enumerate().map(room).collect::<Checked<_>>()?,
        };
        world_check::check(&world).map(|()| world)
    }
}

impl Region {
    fn of(region: &sim::Region, content: &Content) -> Self {
        Self {
            name: region.name.clone(),
            theme: region.theme.into(),
            episode: region.episode as u8,
            sky: region.sky.into(),
            piece: region.piece.clone(),
            palette: region
                .palette
                .0
                .iter()
                .map(|&(kind, used)| (content.foe(kind).name.clone(), used.into()))
                .collect(),
        }
    }

    fn restore(self, names: &Names) -> sim::Region {
        sim::Region {
            name: self.name,
            theme: self.theme.into(),
            episode: self.episode.into(),
            sky: self.sky.into(),
            piece: self.piece,
            palette: AllowedFoes(
                self.palette
                    .iter()
                    .filter_map(|(name, used)| Some((names.foe(name)?, (*used).into())))
                    .collect(),
            ),
        }
    }
}

impl Link {
    fn of(link: &sim::Link) -> Self {
        Self {
            from: link.from,
            to: link.to,
            kind: link.kind.into(),
            ports: link.ports.map(|ports| ports.map(|port| (port.section.into(), port.side.into()))),
            is_one_way: link.is_one_way,
            has_no_return: link.has_no_return,
            is_secret: link.is_secret,
            key: link.lock,
            extra: link.extra.map(Into::into),
            hallway: link.hallway.as_ref().map(Hallway::of),
        }
    }

    fn restore(self) -> sim::Link {
        sim::Link {
            from: self.from,
            to: self.to,
            kind: self.kind.into(),
            ports: self.ports.map(|ports| {
                ports.map(|(section, side)| DoorPosition { section: section.into(), side: side.into() })
            }),
            is_one_way: self.is_one_way,
            has_no_return: self.has_no_return,
            is_secret: self.is_secret,
            lock: self.key,
            extra: self.extra.map(Into::into),
            hallway: self.hallway.map(Hallway::restore),
        }
    }
}

impl Hallway {
    fn of(sim::Hallway { title, course }: &sim::Hallway) -> Self {
        let hazard = |hazard: &hallway::Hazard| Hazard {
            step: hazard.step as u8,
            width: hazard.width as u8,
            dodge: hazard.dodge.into(),
            is_sudden: hazard.is_sudden,
            is_foe: hazard.is_foe,
        };
        Self {
            title: title.clone(),
            seed: course.seed,
            teaches: course.teaches,
            foe: course.foe.clone(),
            is_indoors: course.is_indoors,
            curio: course.find.map(|curio| (curio.thing.into(), curio.is_trap)),
            hazards: course.hazards.iter().map(hazard).collect(),
        }
    }

    fn restore(self) -> sim::Hallway {
        let hazard = |hazard: &Hazard| hallway::Hazard {
            step: hazard.step.into(),
            width: hazard.width.into(),
            dodge: hazard.dodge.into(),
            is_sudden: hazard.is_sudden,
            is_foe: hazard.is_foe,
        };
        let course = Course {
            setting: CourseKind::Hallway,
            seed: self.seed,
            teaches: self.teaches,
            foe: self.foe,
            is_indoors: self.is_indoors,
            find: self.curio.map(|(kind, is_trap)| PlacedCurio { thing: kind.into(), is_trap }),
            hazards: self.hazards.iter().map(hazard).collect(),
        };
        sim::Hallway { title: self.title, course }
    }
}

impl Room {
    fn of(room: &sim::WorldRoom, content: &Content) -> Self {
        Self {
            title: room.title.clone(),
            cell: room.cell.into(),
            shape: match room.shape {
                RoomShape::Rect => Shape::Rect,
                RoomShape::L(corner) => Shape::L(corner.into()),
                RoomShape::T(stem) => Shape::T(stem.into()),
                RoomShape::Plus => Shape::Plus,
                RoomShape::Small => Shape::Small,
                RoomShape::Natural => Shape::Natural,
            },
            role: room.role.into(),
            theme: room.theme.into(),
            region: room.region,
            quest: room.quest,
            is_outdoors: room.is_outdoors,
            links: room.links.clone(),
            keys: room.keys.clone(),
            monsters: room
                .monsters
                .iter()
                .map(|it| (Foe::of(it.planted, content), it.from_skill.into()))
                .collect(),
            layout: room.room.as_ref().map(|layout| Layout::of(layout, content)),
        }
    }

    fn restore(self, names: &Names) -> Checked<sim::WorldRoom> {
        let monster = |(foe, skill): &(Foe, Skill)| {
            Some(Monster { planted: foe.restore(names)?, from_skill: (*skill).into() })
        };
        Ok(sim::WorldRoom {
            title: self.title,
            cell: self.cell.into(),
            shape: match self.shape {
                Shape::Rect => RoomShape::Rect,
                Shape::L(corner) => RoomShape::L(corner.into()),
                Shape::T(stem) => RoomShape::T(stem.into()),
                Shape::Plus => RoomShape::Plus,
                Shape::Small => RoomShape::Small,
                Shape::Natural => RoomShape::Natural,
            },
            role: self.role.into(),
            theme: self.theme.into(),
            region: self.region,
            quest: self.quest,
            is_outdoors: self.is_outdoors,
            links: self.links,
            keys: self.keys,
            monsters: self.monsters.iter().filter_map(monster).collect(),
            room: self.layout.map(|layout| layout.restore(names)).transpose()?,
        })
    }
}
