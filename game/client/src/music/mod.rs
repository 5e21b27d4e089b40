//! The music of a game: what should be heard, and the director that plays it.

mod director;
pub mod mod_audio;
mod parade_audio;
mod selection;
pub mod song_loader;
mod song_steps;

pub use director::MusicDirector;
pub use selection::{
    clicks_each_beat, is_calibrating, is_muffled, is_silenced, unease, volume, wanted_music, wanted_song,
    wanted_tempo,
};
pub use song_loader::SongLoader;
