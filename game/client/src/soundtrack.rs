//! The names of the game's own pieces, and the ways that each can be arranged.

use hecatia_sim::units::{Body, Trio};

/// The piece that is one click on each beat.
pub const PRACTICE: &str = "practice";
/// The piece that is three clicks and a rest.
pub const CALIBRATION: &str = "calibration";
/// The piece that has only the sound effects, for playing over one of the player's songs.
pub const SONG: &str = "song";
/// The piece that is played in place of one that is gone.
pub const STAND_IN: &str = "temple";
/// The soundtrack, in the order of the music room.
pub const PIECES: [&str; 15] = [
    "title",
    "temple",
    "hamlet",
    "weald",
    "swamp",
    "caves",
    "warrens",
    "wasteland",
    "castle",
    "camp",
    "boss",
    "okina",
    "great-stone",
    "last-boss",
    "ending",
];
/// A playlist puts this after a piece's name to swap the parts of its rooms and its hallways.
pub const VARIATION: &str = "-variation";
/// The words in the names of the parts that stones add.
const STONE_PARTS: [&str; 3] = ["first", "second", "third"];

/// The words in the names of the parts that the groove adds, from its second level up.
const GROOVE_PARTS: [&str; 3] = ["x2", "x3", "x4"];

/// A piece and its arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrangedPiece<'a> {
    pub piece: &'a str,
    pub arrangement: Arrangement,
}

impl<'a> ArrangedPiece<'a> {
    /// Returns `piece` with all of its parts.
    pub fn full(piece: &'a str) -> Self {
        Self { piece, arrangement: Arrangement::FULL }
    }
}

/// Which of a piece's parts are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub is_variation: bool,
    /// How many of the parts `first`, `second` and `third` play, up to [`Self::MOST_STONES`].
    pub stones: usize,
    /// The groove's level, from 0 to [`Self::TOP_GROOVE`].
    pub groove: usize,
    pub motifs: Trio<bool>,
}

impl Arrangement {
    pub const MOST_STONES: usize = STONE_PARTS.len();
    pub const TOP_GROOVE: usize = GROOVE_PARTS.len();
    pub const FULL: Self = Self {
        is_variation: false,
        stones: Self::MOST_STONES,
        groove: Self::TOP_GROOVE,
        motifs: Trio([true; 3]),
    };

    /// Returns the words in the names of the instruments that are silent.
    pub fn muted(self) -> Vec<&'static str> {
        let fallen = Body::ALL.into_iter().filter(|&body| !self.motifs[body]).map(Body::name);
        let other_place = if self.is_variation { "room" } else { "hall" };
        let unearned =
            STONE_PARTS.into_iter().skip(self.stones).chain(GROOVE_PARTS.into_iter().skip(self.groove));
        fallen.chain(unearned).chain([other_place]).collect()
    }
}
