//! The pictures, scores and content of Hecatia Dungeon, embedded so that the game is one file.

use include_dir::{Dir, include_dir};

/// An embedded text file.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// Its path in the repository, for error messages.
    pub path: &'static str,
    /// What it says.
    pub text: &'static str,
}

macro_rules! text {
    ($path:literal) => {
        Text { path: concat!("assets/", $path), text: include_str!(concat!("../", $path)) }
    };
}

/// Where each sprite is in the baked pictures.
pub const SPRITE_INDEX: Text = text!("baked/index.ron");
/// The numbers behind bodies, foes and stones.
pub const CAST: Text = text!("content/cast.ron");
/// The first room.
pub const TEMPLE_ROOM: Text = text!("rooms/temple.room");
/// Keys that clear the first room.
pub const TEMPLE_KEYS: Text = text!("rooms/temple.keys");
/// A room crowded with stones and foes.
pub const SWARM_ROOM: Text = text!("rooms/swarm.room");
/// The first room's tune and sound effects.
pub const TEMPLE_SCORE: Text = text!("music/temple.score");
/// A click on each beat.
pub const PRACTICE_SCORE: Text = text!("music/practice.score");

static BAKED: Dir = include_dir!("$CARGO_MANIFEST_DIR/baked");

/// The bytes of the baked picture that the index calls `file`.
pub fn picture(file: &str) -> Option<&'static [u8]> {
    Some(BAKED.get_file(file)?.contents())
}
