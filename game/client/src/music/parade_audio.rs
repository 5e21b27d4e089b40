//! Opens a parade's audio on another thread. A piece is streamed as a song is, so that it has a start and an end.

use std::thread::{self, JoinHandle};

use hecatia_engine::music::{Beat, Performer, Recording, Score, Seconds, Source};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::Ticks;

use super::song_loader::Levelled;
use crate::Error;
use crate::parade::{ParadeMusic, TrackMusic, seconds};

const RATE: u32 = 48_000;
/// A piece goes round again for this long as it fades, so that it ends on its first chord.
const FADE: f64 = 1.5;

#[derive(Default)]
pub struct ParadeAudioLoader(Option<(ParadeMusic, JoinHandle<Result<Recording, Error>>)>);

impl ParadeAudioLoader {
    /// Starts to load `music`, and returns it once it is ready.
    pub fn poll(&mut self, music: ParadeMusic) -> Option<Result<Recording, Error>> {
        self.0.take_if(|(loading, _)| *loading != music);
        if let Some((_, thread)) = self.0.take_if(|(_, thread)| thread.is_finished()) {
            return Some(
                thread
                    .join()
                    .unwrap_or_else(|_| Err(Error::file(music.track.id.name(), "it cannot be decoded"))),
            );
        }
        self.0.get_or_insert_with(|| (music.clone(), thread::spawn(move || open(&music))));
        None
    }
}

fn open(ParadeMusic { track, chart, origin }: &ParadeMusic) -> Result<Recording, Error> {
    let times = [*origin, *origin + BeatGrid::USUAL.time_of(Ticks::BEAT)];
    let marks = (0..).zip(times).map(|(beat, time)| (Beat(beat.into()), Seconds(seconds(time).0))).collect();
    let failure = |cause: &dyn std::fmt::Display| Error::file(track.id.name(), cause);
    let recording = match &track.music {
        TrackMusic::Piece(score) => Recording::stream(RenderedPiece::new(score.clone()), marks),
        TrackMusic::Song(song) => {
            let audio = track.charts[*chart].audio.as_ref().or(song.audio.as_ref());
            let (audio, loudness) = audio.zip(song.loudness).ok_or_else(|| failure(&"it has no audio"))?;
            Recording::stream(Levelled::new(audio.open()?, loudness), marks)
        }
    };
    recording.map_err(|error| failure(&error))
}

/// One pass through a piece.
struct RenderedPiece {
    score: Score,
    performer: Performer,
}

impl RenderedPiece {
    fn new(score: Score) -> Self {
        Self { performer: Performer::new(score.clone(), RATE), score }
    }
}

impl Source for RenderedPiece {
    fn sample_rate(&self) -> u32 {
        RATE
    }

    fn seek(&mut self, time: Seconds) {
        self.performer =
            Performer::starting_at(self.score.clone(), RATE, (time.0 * f64::from(RATE)).round() as u64);
    }

    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        let end = self.score.tempo().time_of(self.score.length()).0 + FADE;
        let level_at =
            |frame: u64| ((end - frame as f64 / f64::from(RATE)) / FADE).clamp(0.0, 1.0).powi(2) as f32;
        let first = self.performer.frames_rendered();
        if level_at(first) == 0.0 {
            return 0;
        }
        self.performer.render(frames);
        for (number, frame) in (first..).zip(frames.iter_mut()) {
            *frame = frame.map(|sample| sample * level_at(number));
        }
        frames.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_keeps_its_beats_after_a_seek_and_falls_silent_after_one_pass() {
        let mut piece =
            RenderedPiece::new(crate::testing::assets().piece(crate::soundtrack::PRACTICE).unwrap());
        let mut frames = vec![[0.0; 2]; RATE as usize / 2];
        piece.seek(Seconds(0.75));
        piece.read(&mut frames);
        let click = frames.iter().position(|frame| frame[0].abs() > 0.01).unwrap();
        assert!(click.abs_diff(RATE as usize / 4) < 48, "{click}");
        piece.seek(Seconds(piece.score.tempo().time_of(piece.score.length()).0 + FADE));
        assert_eq!(piece.read(&mut frames), 0);
    }
}
