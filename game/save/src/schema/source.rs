//! What a world was made from. It ranks and names a run; the world itself is stored too.

use hecatia_data::WorldSource;
use hecatia_worldgen::{WorldParams, WorldSize};
use serde::{Deserialize, Serialize};

use super::enums::{MonsterAmount, Playlist, Skill, Theme};
use super::variant::Variant;
use super::within;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Source {
    Route(u64),
    #[serde(rename = "Wish")]
    Generated(Params),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Params {
    seed: u64,
    size: Size,
    theme: Option<Theme>,
    skill: Skill,
    monsters: MonsterAmount,
    playlist: Playlist,
    #[serde(default, skip_serializing_if = "Variant::is_plain")]
    variant: Variant,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Size {
    Rooms(RoomCount),
    Campaign,
    BossRush,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "usize")]
struct RoomCount(usize);

impl TryFrom<usize> for RoomCount {
    type Error = String;

    fn try_from(rooms: usize) -> Result<Self, String> {
        within("a world's rooms", rooms, WorldSize::ROOMS).map(Self)
    }
}

impl From<WorldSource> for Source {
    fn from(source: WorldSource) -> Self {
        match source {
            WorldSource::Route(seed) => Self::Route(seed),
            WorldSource::Generated(params) => Self::Generated(params.into()),
        }
    }
}

impl From<Source> for WorldSource {
    fn from(source: Source) -> Self {
        match source {
            Source::Route(seed) => Self::Route(seed),
            Source::Generated(params) => Self::Generated(params.into()),
        }
    }
}

impl From<WorldParams> for Params {
    fn from(params: WorldParams) -> Self {
        Self {
            seed: params.seed,
            size: match params.size {
                WorldSize::Rooms(rooms) => Size::Rooms(RoomCount(rooms)),
                WorldSize::Campaign => Size::Campaign,
                WorldSize::BossRush => Size::BossRush,
            },
            theme: params.theme.map(Into::into),
            skill: params.skill.into(),
            monsters: params.monsters.into(),
            playlist: params.playlist.into(),
            variant: Variant(params.variant),
        }
    }
}

impl From<Params> for WorldParams {
    fn from(params: Params) -> Self {
        Self {
            seed: params.seed,
            size: match params.size {
                Size::Rooms(RoomCount(rooms)) => WorldSize::Rooms(rooms),
                Size::Campaign => WorldSize::Campaign,
                Size::BossRush => WorldSize::BossRush,
            },
            theme: params.theme.map(Into::into),
            skill: params.skill.into(),
            monsters: params.monsters.into(),
            playlist: params.playlist.into(),
            variant: params.variant.0,
        }
    }
}
