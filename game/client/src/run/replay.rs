//! The state of a replay that is being watched.

use hecatia_sim::session::Playback;

/// A replay keeps time with the music, so its speed sets the music's tempo.
#[derive(Debug)]
pub struct ReplayViewer {
    pub playback: Playback,
    pub is_paused: bool,
    pub speed_percent: i64,
}

impl ReplayViewer {
    pub fn new(playback: Playback) -> Self {
        Self { playback, is_paused: false, speed_percent: 100 }
    }
}
