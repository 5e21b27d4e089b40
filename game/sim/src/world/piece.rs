//! Everything that can be put on one tile of a room, by the names that room files and Tiled's tiles give it.

use super::{DoorInfo, FoePlacement, LinkKind, Lock, PickupKind, PlacedHazard, Puzzle, RoomType};
use crate::content::{AmenityId, Content, EncounterId, FoeKind, HazardKind};
use crate::parse::{quoted, unknown};
use crate::units::{Beats, Body, Direction, Door, FurniturePiece, Ground, Prop, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The ground, and whether it has a window.
    Terrain(Ground, bool),
    /// A prop, a cage, a ledge or the exit. It takes the place of the ground.
    Fixture(Ground),
    Furniture(RoomType, FurniturePiece),
    Door(Door, DoorInfo),
    Teleporter(Door, DoorInfo),
    Body(Body),
    Stone,
    Chest,
    Host,
    Lantern,
    /// The start, a corner or the end of a track.
    Waypoint,
    Foe(FoeKind, FoePlacement),
    /// Its origin is the tile that it is put on.
    Hazard(PlacedHazard),
    Pickup(PickupKind),
    Amenity(AmenityId),
    /// Who is met, and whether it is her second meeting.
    Encounter(EncounterId, bool),
    Plate(Option<Body>),
    Hold(usize),
    Gate(usize),
    Shackle,
    Bell(Body),
}

const MOST_DOORS: usize = 16;
const CIRCUITS: [&str; Puzzle::CIRCUITS] = ["p", "q", "r"];
const TERRAINS: [(Ground, &str); 14] = [
    (Ground::Floor, "floor"),
    (Ground::Wall, "wall"),
    (Ground::Lava, "lava"),
    (Ground::Water, "water"),
    (Ground::Hole, "hole"),
    (Ground::Grass, "grass"),
    (Ground::Mosaic, "mosaic"),
    (Ground::Fence, "fence"),
    (Ground::Outside, "outside"),
    (Ground::Path, "path"),
    (Ground::Facade(Direction::Up), "facade up"),
    (Ground::Facade(Direction::Down), "facade down"),
    (Ground::Facade(Direction::Left), "facade left"),
    (Ground::Facade(Direction::Right), "facade right"),
];
const FIXTURES: [(Ground, &str); 7] = [
    (Ground::Portal(Door::EXIT), "exit"),
    (Ground::Prop(Prop::Column), "column"),
    (Ground::Prop(Prop::Brazier), "brazier"),
    (Ground::Prop(Prop::Statue), "statue"),
    (Ground::Prop(Prop::Urn), "urn"),
    (Ground::Cage, "cage"),
    (Ground::Ledge, "ledge"),
];
const POSTS: [FoePlacement; 8] = {
    use FoePlacement::*;
    [Free, Guard, FacingDoor, Cage, Ledge, Closet, PopUp, TeleportIn]
};
const DOOR_KINDS: [LinkKind; 7] = {
    use LinkKind::*;
    [Hallway, Intrusion, Teleporter, Drop, Lift, Door, Stairs]
};

impl Piece {
    /// Returns every piece, with its usual options.
    pub fn all(content: &Content) -> Vec<Self> {
        let mut all = Vec::from(TERRAINS.map(|it| Self::Terrain(it.0, false)));
        all.extend(Body::ALL.map(Self::Body));
        all.extend([Self::Stone, Self::Chest]);
        all.extend((0..MOST_DOORS).map(|door| Self::Door(Door(door), DoorInfo::default())));
        all.extend(FIXTURES.map(|it| Self::Fixture(it.0)));
        all.extend((0..content.cast.foes.len()).map(|kind| Self::Foe(FoeKind(kind), FoePlacement::Free)));
        all.extend(Body::ALL.map(Some).into_iter().chain([None]).map(Self::Plate));
        all.extend((0..Puzzle::CIRCUITS).flat_map(|circuit| [Self::Hold(circuit), Self::Gate(circuit)]));
        all.extend(Body::ALL.map(Self::Bell));
        all.extend([Self::Shackle, Self::Lantern, Self::Waypoint, Self::Host]);
        let furniture = FurniturePiece::LETTERS.into_iter().filter_map(FurniturePiece::of);
        for kind in RoomType::ALL {
            all.extend(furniture.clone().map(|piece| Self::Furniture(kind, piece)));
        }
        let keys = (0..Lock::COLOURS.len()).map(Lock::Key).chain([Lock::Switch]);
        let gifts = content.item_ids().map(PickupKind::Item).chain([PickupKind::Upgrade]);
        all.extend(gifts.chain(keys.map(|lock| PickupKind::Key(0, lock))).map(Self::Pickup));
        let far = DoorInfo { kind: LinkKind::Teleporter, ..DoorInfo::default() };
        all.extend((0..MOST_DOORS).map(|door| Self::Teleporter(Door(door), far)));
        all.extend((0..content.encounters.amenities.len()).map(|id| Self::Amenity(AmenityId(id))));
        let met = 0..content.encounters.encounters.len();
        all.extend(met.map(|id| Self::Encounter(EncounterId(id), false)));
        let hazards = (0..content.cast.room_hazards.len()).map(HazardKind);
        all.extend(hazards.map(|kind| Self::Hazard(PlacedHazard::new(kind, Tile::default()))));
        all
    }

    /// Returns its name, such as `foe drifter`.
    pub fn name(self, content: &Content) -> String {
        let door_name = |door: Door| match door {
            Door::BACK => "back".to_owned(),
            Door::ONWARD => "onward".to_owned(),
            Door(index) => (index + 1).to_string(),
        };
        match self {
            Self::Terrain(ground, _) | Self::Fixture(ground) => {
                let known = TERRAINS.iter().chain(&FIXTURES).find(|it| it.0 == ground);
                known.map_or("wall", |it| it.1).to_owned()
            }
            Self::Furniture(kind, piece) => {
                format!("furniture {} {}", kind.name(), FurniturePiece::LETTERS[piece.index().unwrap_or(0)])
            }
            Self::Door(door, _) => format!("door {}", door_name(door)),
            Self::Teleporter(door, _) => format!("teleporter {}", door_name(door)),
            Self::Body(body) => body.name().to_owned(),
            Self::Stone => "stone".to_owned(),
            Self::Chest => "chest".to_owned(),
            Self::Host => "junko".to_owned(),
            Self::Lantern => "lantern".to_owned(),
            Self::Waypoint => "waypoint".to_owned(),
            Self::Foe(kind, _) => format!("foe {}", content.foe(kind).name),
            Self::Hazard(hazard) => format!("hazard {}", content.hazard(hazard.kind).name),
            Self::Pickup(PickupKind::Item(item)) => format!("item {}", content.item(item).name),
            Self::Pickup(PickupKind::Key(_, lock)) => format!("key {}", lock_name(Some(lock))),
            Self::Pickup(PickupKind::Upgrade) => "upgrade".to_owned(),
            Self::Amenity(id) => format!("amenity {}", content.amenity(id).name),
            Self::Encounter(id, _) => format!("encounter {}", content.encounter(id).name),
            Self::Plate(whose) => format!("plate {}", whose.map_or("any", Body::name)),
            Self::Hold(circuit) => format!("hold {}", CIRCUITS[circuit]),
            Self::Gate(circuit) => format!("gate {}", CIRCUITS[circuit]),
            Self::Shackle => "shackle".to_owned(),
            Self::Bell(body) => format!("bell {}", body.name()),
        }
    }

    /// Returns the name and the value of each of its options.
    pub fn options(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Terrain(_, has_window) => vec![("window", has_window.to_string())],
            Self::Door(_, info) | Self::Teleporter(_, info) => vec![
                ("kind", info.kind.name().to_owned()),
                ("lock", lock_name(info.lock).to_owned()),
                ("key", info.key.map_or("none".to_owned(), |key| key.to_string())),
                ("secret", info.is_secret.to_string()),
            ],
            Self::Foe(_, post) => vec![("post", post_name(post))],
            Self::Hazard(hazard) => vec![
                ("columns", Direction::of(hazard.across).name().to_owned()),
                ("rows", Direction::of(hazard.down).name().to_owned()),
                ("delay", hazard.delay.0.to_string()),
            ],
            Self::Pickup(PickupKind::Key(key, _)) => vec![("key", key.to_string())],
            Self::Encounter(_, is_return) => vec![("again", is_return.to_string())],
            _ => Vec::new(),
        }
    }

    pub(super) fn set(&mut self, option: &str, value: &str) -> Result<(), String> {
        let flag = || choose("true or false", value, [false, true], |it| it.to_string());
        let way = || choose("a direction", value, Direction::ALL, Direction::name).map(Direction::offset);
        let number =
            || value.parse::<u8>().map_err(|_| format!("{} is not a number from 0 to 255", quoted(value)));
        let known = self.options();
        match (self, option) {
            (Self::Terrain(_, is_so), "window") | (Self::Encounter(_, is_so), "again") => *is_so = flag()?,
            (Self::Door(_, info) | Self::Teleporter(_, info), "kind" | "lock" | "key" | "secret") => {
                let locks = (0..Lock::COLOURS.len()).map(Lock::Key);
                let locks = locks.chain([Lock::Switch, Lock::OtherSide, Lock::Seal]).map(Some).chain([None]);
                match option {
                    "kind" => info.kind = choose("a kind of door", value, DOOR_KINDS, LinkKind::name)?,
                    "lock" => info.lock = choose("a lock", value, locks, lock_name)?,
                    "key" => info.key = (value != "none").then(number).transpose()?.map(usize::from),
                    _ => info.is_secret = flag()?,
                }
            }
            (Self::Foe(_, post), "post") => *post = choose("a post", value, POSTS, post_name)?,
            (Self::Hazard(hazard), "columns") => hazard.across = way()?,
            (Self::Hazard(hazard), "rows") => hazard.down = way()?,
            (Self::Hazard(hazard), "delay") => hazard.delay = Beats(number()?.into()),
            (Self::Pickup(PickupKind::Key(key, _)), "key") => *key = number()?.into(),
            _ => return Err(unknown("one of its options", option, known.iter().map(|it| it.0))),
        }
        Ok(())
    }

    /// Returns the terrain or the fixture that `ground` is, if it is either.
    pub(super) fn of(ground: Ground) -> Option<Self> {
        let is_it = |it: &(Ground, &str)| it.0 == ground;
        let terrain = TERRAINS.iter().any(is_it).then_some(Self::Terrain(ground, false));
        terrain.or(FIXTURES.iter().any(is_it).then_some(Self::Fixture(ground)))
    }
}

/// Returns the one of `all` whose name is `word`.
pub(super) fn choose<T: Copy, S: AsRef<str>>(
    what: &str,
    word: &str,
    all: impl IntoIterator<Item = T> + Clone,
    name: impl Fn(T) -> S,
) -> Result<T, String> {
    let found = all.clone().into_iter().find(|&it| name(it).as_ref() == word);
    found.ok_or_else(|| unknown(what, word, all.into_iter().map(&name)))
}

fn post_name(post: FoePlacement) -> String {
    post.name().replace(' ', "-")
}

fn lock_name(lock: Option<Lock>) -> &'static str {
    match lock {
        None => "none",
        Some(Lock::Key(colour)) => Lock::COLOURS[colour],
        Some(Lock::Switch) => "switch",
        Some(Lock::OtherSide) => "other-side",
        Some(Lock::Seal) => "seal",
    }
}
