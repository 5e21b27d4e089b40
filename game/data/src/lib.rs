//! Loads the game's data: the built-in files, with any mods laid over them. `docs/modding.md` has the formats.

mod error;
mod files;
mod game_data;
mod merge;
mod mod_folder;
mod read;
mod release_1;
mod tmx;

pub use error::FileError;
pub use files::{EFFECT_SHADER, Files, MATERIAL_SHADER, SHADERS};
pub use game_data::{GameData, WorldSource};
pub use mod_folder::AudioFile;
pub use read::{parse_file, read_bytes, read_room, read_text};
pub use tmx::is_a_map;
