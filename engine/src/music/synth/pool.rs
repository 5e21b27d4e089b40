//! A fixed number of voices.

use super::voice::Voice;
use super::{Drift, MAX_BLOCK, NoteStart, SampleRate, Sends, WarpResponse, Wavetables};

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
    pub fn play(
        &mut self,
        note_start: &NoteStart,
        warp_response: WarpResponse,
        drift: Drift,
        tables: &Wavetables,
    ) {
        let voices = self.voices.iter_mut();
        if let Some(voice) = voices.min_by(|a, b| a.prominence().total_cmp(&b.prominence())) {
            voice.start(note_start, warp_response, drift, tables);
        }
    }

    /// Begins the release of every note.
    pub fn release(&mut self) {
        for voice in &mut self.voices {
            voice.release();
        }
    }

    /// Returns whether every note is over.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(Voice::is_silent)
    }

    /// Returns all the voices together, a frame for each of `drifts`.
    pub fn render(&mut self, drifts: &[Drift], tables: &Wavetables) -> &[Sends] {
        let block = &mut self.block[..drifts.len()];
        block.fill(Sends::default());
        for voice in &mut self.voices {
            voice.add_to(block, drifts, tables);
        }
        block
    }
}
