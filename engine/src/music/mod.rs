//! Musical time, text scores, sound files, and the synthesizer that plays them.
//!
//! A [`Score`] is parsed from text and a [`Performer`] turns it into samples. [`Tempo`] converts
//! between [`Beat`]s and [`Seconds`], and a [`Grid`] quantizes beats. Nothing here opens a device
//! or reads a clock: the only time is the number of frames rendered.
//!
//! ```
//! use hecatia_engine::music::{Beat, Performer, Score};
//!
//! let score = Score::parse(
//!     "
//! format 1
//! tempo 120
//! beats-per-bar 4
//! instrument harp
//!   pluck
//! pattern rise steps=1
//!   1 3 5 1'
//! section verse
//!   chords Am | F | C | G
//!   harp rise
//! play verse
//! effect coin steps=4
//!   harp 5' 1''
//! ",
//! )?;
//! let coin = score.effect("coin").expect("the score defines it");
//!
//! let mut performer = Performer::new(score, 48_000);
//! performer.cue(coin, Beat(1.5), 0.0);
//! let mut second = vec![[0.0; 2]; 48_000];
//! performer.render(&mut second);
//! # Ok::<(), hecatia_engine::music::ScoreError>(())
//! ```

mod chord;
mod cue;
mod error;
mod grid;
mod instrument;
mod looping_music;
mod note;
mod onset;
mod parse;
mod performer;
mod pitch;
mod programme;
mod recording;
mod score;
mod sound;
mod sound_effects;
mod synth;
mod tempo;
mod time;

pub use error::ScoreError;
pub use grid::Grid;
pub use looping_music::Music;
pub use onset::NoteOnset;
pub use performer::Performer;
pub(crate) use performer::clamp_or_zero;
pub(crate) use programme::{Programme, Track};
#[cfg(test)]
pub(crate) use recording::BufferFiller;
pub use recording::{Recording, Source};
pub use score::{Effect, Score};
pub(crate) use sound::Sampler;
pub use sound::Sound;
pub(crate) use synth::{Limiter, SampleRate};
pub use tempo::Tempo;
pub use time::{Beat, Seconds};
