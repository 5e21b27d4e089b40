//! The pictures, scores and content of Hecatia Dungeon, embedded so that the game is one file.
//!
//! It is a private part of the game, and no API.

#![doc(hidden)]

use include_dir::{Dir, include_dir};

/// An embedded text file.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// Its path under `assets`.
    pub path: &'static str,
    /// What it says.
    pub text: &'static str,
}

macro_rules! text {
    ($path:literal) => {
        Text { path: $path, text: include_str!(concat!("../", $path)) }
    };
}

/// Where each sprite is in the baked pictures.
pub const SPRITE_INDEX: Text = text!("baked/index.ron");
/// The classes, the effects and the items.
pub const CONTENT_FILES: [Text; 3] =
    [text!("content/cast.ron"), text!("content/effects.ron"), text!("content/items.ron")];
/// The patterns that hallways are made from.
pub const HALLWAYS: Text = text!("content/hallways.txt");
/// What worlds are made from: themes, skins, prefabs and puzzles.
pub const WORLD_FILES: [Text; 4] = [
    text!("content/world.ron"),
    text!("content/skins.ron"),
    text!("content/prefabs.txt"),
    text!("content/puzzles.txt"),
];
/// What the characters say.
pub const STORY: Text = text!("content/story.txt");
/// What the game itself says.
pub const WORDS: Text = text!("content/words.po");
/// The places of the authored route.
pub const ROUTE: Text = text!("content/route.ron");
/// The rooms that a route can name.
pub const ROOMS: [(&str, Text); 9] = [
    ("temple", TEMPLE_ROOM),
    ("parade", text!("rooms/parade.room")),
    ("bower", text!("rooms/bower.room")),
    ("treasury", text!("rooms/treasury.room")),
    ("kennel", text!("rooms/kennel.room")),
    ("crypt", text!("rooms/crypt.room")),
    ("ferry", text!("rooms/ferry.room")),
    ("cloister", text!("rooms/cloister.room")),
    ("sanctum", text!("rooms/sanctum.room")),
];
/// The rooms of the opening.
pub const GARDEN: [Text; 3] =
    [text!("rooms/garden-1.room"), text!("rooms/garden-2.room"), text!("rooms/garden-3.room")];
/// The first room.
pub const TEMPLE_ROOM: Text = text!("rooms/temple.room");
/// Keys that clear the first room.
pub const TEMPLE_KEYS: Text = text!("rooms/temple.keys");
/// One of every ordinary foe and mini boss, and an elite.
pub const MENAGERIE_ROOM: Text = text!("rooms/menagerie.room");
/// A room crowded with stones and foes.
pub const SWARM_ROOM: Text = text!("rooms/swarm.room");
/// The font of song titles.
pub const SCRIPT: Text = text!("fonts/mplus-10.txt");
/// The sound effects, which follow each piece's text.
pub const EFFECTS: Text = text!("music/effects.part");

static FOLDERS: [(&str, Dir); 4] = [
    ("baked", include_dir!("$CARGO_MANIFEST_DIR/baked")),
    ("content", include_dir!("$CARGO_MANIFEST_DIR/content")),
    ("music", include_dir!("$CARGO_MANIFEST_DIR/music")),
    ("rooms", include_dir!("$CARGO_MANIFEST_DIR/rooms")),
];

/// The bytes of the file that has this path under `assets`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    let (folder, rest) = path.split_once('/')?;
    Some(FOLDERS.iter().find(|it| it.0 == folder)?.1.get_file(rest)?.contents())
}

/// The path of every file.
pub fn paths() -> impl Iterator<Item = String> {
    let (mut waiting, mut paths) =
        (Vec::from_iter(FOLDERS.iter().map(|(root, dir)| (root, dir))), Vec::new());
    while let Some((root, dir)) = waiting.pop() {
        paths.extend(dir.files().map(|file| format!("{root}/{}", file.path().display())));
        waiting.extend(dir.dirs().map(|dir| (root, dir)));
    }
    paths.into_iter()
}

/// The path and the text of every file in `content` and `rooms`.
pub fn texts() -> impl Iterator<Item = (String, &'static str)> {
    let is_text = |path: &String| path.starts_with("content/") || path.starts_with("rooms/");
    paths().filter(is_text).filter_map(|path| Some((path.clone(), str::from_utf8(file(&path)?).ok()?)))
}
