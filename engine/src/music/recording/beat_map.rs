//! Converts between a recording's beats and the seconds of its audio.

use crate::music::{Beat, Seconds, Tempo};

type Mark = (Beat, Seconds);

pub struct BeatMap {
    /// The times rise, and the beats never fall. The first two differ in their beat, and so do the last two.
    marks: Vec<Mark>,
    pub usual: Tempo,
}

impl BeatMap {
    pub fn new(mut marks: Vec<Mark>) -> Result<Self, &'static str> {
        let is_finite = marks.iter().all(|(beat, time)| beat.0.is_finite() && time.0.is_finite());
        if !is_finite || !marks.is_sorted_by(|one, next| one.0 <= next.0 && one.1 < next.1) {
            return Err("its marks are out of order");
        }
        let mut stretches: Vec<_> = marks.windows(2).filter(|pair| pair[0].0 < pair[1].0).collect();
        let (Some(first), Some(last)) = (stretches.first(), stretches.last()) else {
            return Err("it has fewer than two beats");
        };
        // One more beat at each end, so that a stop there does not last for ever.
        let beyond =
            |(beat, time): Mark, by: f64, pace: f64| (Beat(beat.0 + by), Seconds(time.0 + by * pace));
        let ends = [beyond(marks[0], -1.0, period(first)), beyond(marks[marks.len() - 1], 1.0, period(last))];
        stretches.sort_by(|one, other| period(one).total_cmp(&period(other)));
        let mut half = stretches.iter().map(|pair| pair[1].1.0 - pair[0].1.0).sum::<f64>() / 2.0;
        let middle = stretches.iter().find(|pair| {
            half -= pair[1].1.0 - pair[0].1.0;
            half <= 0.0
        });
        let usual = Tempo::nearest(60.0 / period(middle.unwrap_or(&stretches[0])));
        marks.insert(0, ends[0]);
        marks.push(ends[1]);
        Ok(Self { marks, usual })
    }

    pub fn beat_at(&self, time: Seconds) -> Beat {
        let [(from, start), (to, end)] = *self.stretch(|mark| mark.1 <= time);
        Beat(from.0 + (to.0 - from.0) * (time.0 - start.0) / (end.0 - start.0))
    }

    /// Returns the time of `beat`. A beat that has a stop falls as the stop begins.
    pub fn time_of(&self, beat: Beat) -> Seconds {
        let stretch = self.stretch(|mark| mark.0 < beat);
        Seconds(stretch[0].1.0 + (beat.0 - stretch[0].0.0) * period(stretch))
    }

    /// Returns the tempo in beats a minute. A stop has the tempo that leads to it.
    pub fn bpm_at(&self, beat: Beat) -> f64 {
        60.0 / period(self.stretch(|mark| mark.0 < beat))
    }

    /// Returns the last mark that `is_past` and the one after it, or else the nearest two.
    fn stretch(&self, is_past: impl FnMut(&Mark) -> bool) -> &[Mark; 2] {
        let next = self.marks.partition_point(is_past).clamp(1, self.marks.len() - 1);
        self.marks[next - 1..].first_chunk().expect("there are at least two marks")
    }
}

/// Returns the seconds that a beat lasts in `stretch`.
fn period(stretch: &[Mark]) -> f64 {
    (stretch[1].1.0 - stretch[0].1.0) / (stretch[1].0.0 - stretch[0].0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(marks: &[(f64, f64)]) -> Result<BeatMap, &'static str> {
        BeatMap::new(marks.iter().map(|&(beat, time)| (Beat(beat), Seconds(time))).collect())
    }

    #[test]
    fn a_stop_holds_the_beat_and_the_nearest_tempo_goes_on_beyond_the_ends() {
        let map = map(&[(0.0, 1.0), (0.0, 2.0), (4.0, 4.0), (4.0, 5.0), (5.0, 6.0), (5.0, 9.0)]).unwrap();
        for (time, beat) in [(0.0, -2.0), (1.5, 0.0), (3.0, 2.0), (4.9, 4.0), (8.0, 5.0), (12.0, 8.0)] {
            assert_eq!(map.beat_at(Seconds(time)), Beat(beat));
        }
        assert_eq!([0.0, 4.0, 4.5].map(|beat| map.time_of(Beat(beat)).0), [1.0, 4.0, 5.5]);
        assert_eq!((map.usual.bpm(), map.bpm_at(Beat(4.0)), map.bpm_at(Beat(4.5))), (120.0, 120.0, 60.0));
    }

    #[test]
    fn marks_that_give_no_tempo_are_refused() {
        for marks in [
            &[][..],
            &[(0.0, 0.0), (0.0, 1.0)],
            &[(0.0, 0.0), (1.0, 0.0)],
            &[(1.0, 0.0), (0.0, 1.0)],
            &[(0.0, 0.0), (1.0, f64::INFINITY)],
        ] {
            assert!(map(marks).is_err(), "{marks:?}");
        }
    }
}
