//! What a room's parts are made of. `docs/worlds.md` explains each field.

use serde::Deserialize;

/// A plain word names a part's main sprite. One that is left out is the `set`'s, such as `castle/wall`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skin {
    pub name: String,
    pub set: String,

    pub wall: Option<String>,
    /// Another wall, whose top this one has.
    pub wall_f: Option<String>,

    pub floor: Option<String>,
    /// The side of the floor, which shows in a hole.
    pub floor_t: Option<String>,
    /// The ceiling, which shows by its shadow. Without one the room is open to the sky.
    pub floor_c: Option<String>,
    /// How far that shadow is shifted, in pixels.
    pub floor_ox: i8,
    pub floor_oy: i8,

    /// The ornaments on the walls, how many tiles apart they hang, and their shift in pixels.
    pub trim: Option<String>,
    pub trim_w: Option<u8>,
    pub trim_ox: i8,
    pub trim_oy: Option<i8>,
    pub trim_peg: bool,

    /// The inlay in the middle of the floor, and its size in tiles.
    pub rug: Option<String>,
    pub rug_w: u8,
    pub rug_d: u8,

    /// A ledge's top, the wall that is its side, its height in pixels and its width in tiles.
    pub ledge: Option<String>,
    pub ledge_t: Option<String>,
    pub ledge_h: Option<u8>,
    pub ledge_w: Option<u8>,

    /// What shuts a doorway, the posts beside it, the lintel over it and the steps under it.
    pub door: Option<String>,
    pub side: Option<String>,
    pub beam: Option<String>,
    pub base: Option<String>,
    pub switch: Option<String>,

    /// The kits of its ground and of what closes it in. The first that has a part gives it.
    pub landscape: Vec<String>,
    /// The colour of the landscape's lamps and sunlight, as `0xRRGGBB`.
    pub glow: Option<u32>,
    /// Whether the generator roughens the room's straight edges.
    pub rough: bool,

    pub growth: Option<String>,
    pub window: Option<String>,
    pub fence: Option<String>,
    /// The wall that a building shows to an outdoor room beside it.
    pub facade: Option<String>,
    pub lava: Option<String>,
    pub water: Option<String>,
    pub air: RoomAirEffect,
    /// The colour that its furniture is seen in, as `0xRRGGBB`. A dim one lets the bodies and foes stand out.
    pub light: Option<u32>,
    /// The kits whose pieces take the place of a room type's own furniture. The first that has a piece gives it.
    pub furniture: Vec<String>,
}

/// What moves in a room's air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum RoomAirEffect {
    #[default]
    Still,
    Motes,
    Embers,
    Rain,
    Drips,
    Moths,
    Wisps,
    Steam,
    Sand,
    Leaves,
}

impl Skin {
    /// Returns the sprite that `field` names, or else the set's `part`.
    pub fn sprite(&self, field: &Option<String>, part: &str) -> String {
        field.clone().unwrap_or_else(|| format!("{}/{part}", self.set))
    }

    /// Returns how far down the ornaments are shifted, or `None` if each hangs at its own height.
    pub fn trim_drop(&self) -> Option<i8> {
        self.trim_oy.or(self.trim_peg.then_some(0))
    }
}
