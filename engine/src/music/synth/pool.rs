//! A fixed number of voices.

use super::voice::Voice;
use super::{MAX_BLOCK, SampleRate, Sends, Strike, Wavetables};

/// Voices, and the block that they are summed in.
pub struct Pool {
    voices: Vec<Voice>,
    block: Vec<Sends>,
}

impl Pool {
    /// Creates `voices` silent voices.
    pub fn new(voices: usize, rate: SampleRate) -> Self {
        Self {
            voices: (0..voices).map(|_| Voice::new(rate)).collect(),
            block: vec![Sends::default(); MAX_BLOCK],
        }
    }

    /// Gives `strike` to the voice that will be missed least: a silent one, if there is one.
    pub fn play(&mut self, strike: &Strike, tables: &Wavetables) {
        let voices = self.voices.iter_mut();
        if let Some(voice) = voices.min_by(|a, b| a.prominence().total_cmp(&b.prominence())) {
            voice.start(strike, tables);
        }
    }

    /// Begins the release of every note.
    pub fn release(&mut self) {
        self.voices.iter_mut().for_each(Voice::release);
    }

    /// Whether every note is over.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(Voice::is_silent)
    }

    /// Returns the next `frames` of all the voices together.
    pub fn render(&mut self, frames: usize, tables: &Wavetables) -> &[Sends] {
        let block = &mut self.block[..frames];
        block.fill(Sends::default());
        for voice in &mut self.voices {
            voice.add_to(block, tables);
        }
        block
    }
}
