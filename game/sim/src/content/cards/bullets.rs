//! How a card's bullets look and fly. Only the picture reads this: the marked tiles alone do harm.

use serde::Deserialize;

use super::{CardRhythm, Offset};
use crate::content::within;
use crate::units::Direction;

/// The bullets that come down on a volley's tiles.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bullets {
    pub shape: BulletShape,
    /// A note's digit picks one.
    pub hues: Vec<Hue>,
    pub flight: Flight,
    /// The degrees through which they wheel on their way.
    #[serde(default, deserialize_with = "within::<_, _, { -720 }, 720>")]
    pub curl: i32,
    /// One large bullet for each place that the volley is aimed at.
    #[serde(default)]
    pub carrier: Option<BulletShape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Flight {
    /// The figure opens out of her.
    Bloom,
    /// She throws the figure, which opens as it falls.
    Lob,
    /// The figure pours out of a place that is so far from its middle.
    Pour(Offset),
    /// They run this way along the marked lanes.
    Stream(Direction),
    /// They fall from the sky.
    Rain,
    /// They creep from her under the floor, and spring up.
    Sprout,
}

/// Bullets that fly high over the floor and never land.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spray {
    pub rhythm: CardRhythm,
    pub shape: BulletShape,
    /// Each arm takes the next, or each note if its bullets are so many that they make a ring.
    pub hues: Vec<Hue>,
    #[serde(default)]
    pub from: SpraySource,
    /// The bullets of each note, which are evenly spaced.
    #[serde(deserialize_with = "within::<_, _, 1, 120>")]
    pub arms: i32,
    /// In pixels a beat. A tile is 16.
    #[serde(deserialize_with = "within::<_, _, 1, 200>")]
    pub speed: i32,
    /// The degrees by which each note is turned from the last.
    #[serde(default, deserialize_with = "within::<_, _, { -180 }, 180>")]
    pub turn: i32,
    /// The degrees a beat by which they wheel about their source.
    #[serde(default, deserialize_with = "within::<_, _, { -180 }, 180>")]
    pub curl: i32,
    /// The points of the star or flower that each note makes, or 0 for a circle.
    #[serde(default, deserialize_with = "within::<_, _, 0, 12>")]
    pub points: i32,
    /// Whether those points are round, as petals are.
    #[serde(default)]
    pub round: bool,
    /// The pixels by which they weave from side to side.
    #[serde(default, deserialize_with = "within::<_, _, { -64 }, 64>")]
    pub sway: i32,
    /// The pixels a beat that they gain downward in each beat.
    #[serde(default, deserialize_with = "within::<_, _, { -64 }, 64>")]
    pub weight: i32,
}

impl Spray {
    /// So many bullets at once read as a ring, and not as arms.
    const RING: i32 = 16;

    pub fn hue(&self, note: usize, arm: usize) -> Hue {
        self.hues[if self.arms < Self::RING { arm } else { note } % self.hues.len()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum SpraySource {
    #[default]
    Her,
    /// A place from the middle of the room, where a large bullet of this shape hangs.
    At(Offset, BulletShape),
    /// A planet that circles her at so many tiles, and so many degrees a beat.
    Orbit(u8, i8),
    /// A whole side of the room, as a curtain that moves this way.
    Curtain(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BulletShape {
    Orb,
    Rice,
    Star,
    Flame,
    Ring,
    Petal,
    Leaf,
    Shard,
    Talisman,
    Lantern,
    Heart,
    Butterfly,
    Planet,
    Door,
    Dancer,
}

crate::all_variants!(BulletShape);
crate::variant_names!(BulletShape);

/// There is no pink, since a bullet turns pink only as it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hue {
    Red,
    Orange,
    Gold,
    Green,
    Teal,
    Blue,
    Violet,
    White,
}
