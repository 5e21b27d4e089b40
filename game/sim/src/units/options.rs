//! The player's options that change the rules.

use super::{Body, Micros, Trio};

/// How the player's options and devices bend the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    /// Two arrows in one moment are one diagonal.
    pub diagonals: bool,
    /// Half a tile on each half beat.
    pub half_steps: bool,
    /// Steps are counted from the key, not from the beat.
    pub is_free: bool,
    /// In a hallway, the others copy whoever is in front.
    pub follows_leader: bool,
    /// Warnings are longer, for dancers.
    pub is_assisted: bool,
    /// Who aims herself once she is parked.
    pub aims_herself: Trio<bool>,
    pub speed: MusicPlaybackRate,
    pub assists: Assists,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assists {
    /// The percent of each blow's damage that the bodies are spared.
    pub mercy: u8,
    pub has_no_hunger: bool,
}

/// How fast the song is being played, in thousandths of its own tempo.
///
/// Song time keeps to the song's own tempo however fast it is played, so a change of tempo moves no beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MusicPlaybackRate(pub i64);

impl MusicPlaybackRate {
    pub const NORMAL: Self = Self(1000);
}

impl Default for MusicPlaybackRate {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl RuleOptions {
    /// Whether `body` is steered by a dancer.
    pub fn is_danced(self, body: Body) -> bool {
        self.is_assisted && self.aims_herself[body]
    }

    /// Returns the song time that passes in `time` by the wall clock.
    pub fn to_song_time(self, time: Micros) -> Micros {
        Micros(time.0 * self.speed.0 / MusicPlaybackRate::NORMAL.0)
    }

    /// Returns the wall-clock time in which `song_time` passes.
    pub fn to_wall_time(self, song_time: Micros) -> Micros {
        Micros(song_time.0 * MusicPlaybackRate::NORMAL.0 / self.speed.0.max(1))
    }
}
