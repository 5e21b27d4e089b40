//! Turns a song's beats into the game's, which are the ones that the bodies step on.

use hecatia_engine::music::{Beat, Seconds};
use hecatia_songs::Timing;

use hecatia_sim::units::Beats;

/// A passage may be this much faster than that before it too is stepped on every other beat.
const LEEWAY: f64 = 1.15;
/// A beat that waits is held this far short of falling.
const NEARLY: f64 = 0.999;
const BAR: f64 = Beats::BAR.0 as f64;

#[derive(Debug)]
pub struct SongStepGrid {
    /// The marks for a [`Recording`](hecatia_engine::music::Recording). Every fourth beat is a bar line.
    pub marks: Vec<(Beat, Seconds)>,
    /// The whole bars that it takes to get to the end of the audio.
    pub length: Beats,
    /// How many of the song's beats make a step, for the most part.
    pub stride: usize,
}

impl SongStepGrid {
    /// Returns `None` for a song with fewer than two steps.
    /// Beat 0 is the last bar line by `from`, and the audio stops at `end`.
    pub fn of(timing: &Timing, from: Seconds, end: Seconds, fastest_bpm: u32) -> Option<Self> {
        let shortest = 60.0 / f64::from(fastest_bpm);
        let live: Vec<usize> = (0..timing.beats.len()).filter(|&beat| !timing.is_skipped(beat)).collect();
        let times = Vec::from_iter(live.iter().map(|&beat| timing.beats[beat].0));
        let waits = Waits::of(timing);
        let moved: Vec<f64> = times.iter().map(|&time| waits.moving_time(time)).collect();
        let mut periods: Vec<f64> = moved.windows(2).map(|pair| pair[1] - pair[0]).collect();
        periods.sort_by(f64::total_cmp);
        let usual = *periods.get(periods.len() / 2)?;
        let stride =
            (0..16).map(|power| 1 << power).find(|&stride| usual * stride as f64 >= shortest - 1e-6)?;

        let bar_line = timing.bar_lines.first().map_or(0, |&line| live.partition_point(|&beat| beat < line));
        let onward = |&here: &usize| {
            let nexts = (0..16).map(|power| here + (stride << power));
            nexts
                .take_while(|&next| next < moved.len())
                .find(|&next| (moved[next] - moved[here]) * LEEWAY >= shortest)
        };
        let steps: Vec<usize> = std::iter::successors(Some(bar_line % stride), onward).collect();
        let mut marks: Vec<(f64, f64)> = Vec::new();
        for (step, pair) in (0..).map(f64::from).zip(steps.windows(2)) {
            let [here, next] = [pair[0], pair[1]];
            marks.push((step, times[here]));
            for &(start, length, _) in waits.between(times[here], times[next]) {
                let share = (waits.moving_time(start) - moved[here]) / (moved[next] - moved[here]);
                marks.extend(
                    [start, start + length]
                        .map(|time| (step + share.clamp(0.0, NEARLY), time.min(times[next] - 1e-4))),
                );
            }
        }
        marks.push((steps.len() as f64 - 1.0, *times.get(*steps.last()?)?));
        marks.dedup_by(|later, earlier| later.1 <= earlier.1 + 1e-6 || later.0 < earlier.0);

        let beat_at = |time: f64| {
            let (beat, then) = marks[marks.partition_point(|mark| mark.1 <= time).saturating_sub(1)];
            beat + (time - then) / (usual * stride as f64)
        };
        let phase = steps.partition_point(|&step| step < bar_line) as f64 % BAR;
        let zero = phase + ((beat_at(from.0 + 1e-6) - phase) / BAR).floor() * BAR;
        let length = Beats((((beat_at(end.0) - zero) / BAR - 0.01).ceil().max(1.0) * BAR) as i64);
        let marks = marks.iter().map(|&(beat, time)| (Beat(beat - zero), Seconds(time))).collect();
        (steps.len() >= 2).then_some(Self { marks, length, stride })
    }
}

/// The stops and delays: when each starts, its length, and the length of all those before it.
struct Waits(Vec<(f64, f64, f64)>);

impl Waits {
    fn of(timing: &Timing) -> Self {
        let add = |before: &mut f64, pause: &hecatia_songs::Pause| {
            Some((pause.start.0, pause.length.0, std::mem::replace(before, *before + pause.length.0)))
        };
        Self(timing.pauses.iter().scan(0.0, add).collect())
    }

    /// Returns `time` less all the waiting before it.
    fn moving_time(&self, time: f64) -> f64 {
        let last = self.between(f64::MIN, time).last();
        time - last.map_or(0.0, |&(start, length, before)| before + (time - start).clamp(0.0, length))
    }

    /// Returns the waits that start from `from` on, and before `until`.
    fn between(&self, from: f64, until: f64) -> &[(f64, f64, f64)] {
        let [first, end] = [from, until].map(|time| self.0.partition_point(|wait| wait.0 < time - 1e-6));
        &self.0[first..end.max(first)]
    }
}

#[cfg(test)]
mod tests {
    use hecatia_songs::Song;
    use proptest::prelude::*;

    use super::*;

    /// Returns the timing of a simfile with these tags, and sixteen bars of notes.
    fn timing(tags: &str) -> Option<Timing> {
        let folder = tempfile::tempdir().unwrap();
        let bars = ["1000\n1000\n1000\n1000\n"; 16].join(",");
        std::fs::write(folder.path().join("a.sm"), format!("{tags}\n#NOTES:dance-single::Easy:1::\n{bars};"))
            .unwrap();
        Song::read(folder.path(), &[]).ok().map(|song| song.timing)
    }

    fn steps(tags: &str, from: f64, fastest_bpm: u32) -> (Vec<(f64, f64)>, SongStepGrid) {
        let steps =
            SongStepGrid::of(&timing(tags).unwrap(), Seconds(from), Seconds(20.0), fastest_bpm).unwrap();
        let round = |value: f64| (value * 1000.0).round() / 1000.0;
        (steps.marks.iter().map(|mark| (round(mark.0.0), round(mark.1.0))).collect(), steps)
    }

    #[test]
    fn a_song_that_is_too_fast_is_stepped_on_every_other_beat_and_so_is_a_passage() {
        assert_eq!(steps("#BPMS:0=150;", 0.0, 175).0[..2], [(0.0, 0.0), (1.0, 0.4)]);
        assert_eq!(steps("#BPMS:0=150;", 0.0, 135).0[..2], [(0.0, 0.0), (1.0, 0.8)]);
        assert_eq!(steps("#BPMS:0=200;", 0.0, 175).1.stride, 2);
        assert_eq!(
            steps("#BPMS:0=120,2=240,6=120;", 0.0, 175).0[2..6],
            [(2.0, 1.0), (3.0, 1.5), (4.0, 2.0), (5.0, 2.5)]
        );
    }

    #[test]
    fn a_stop_follows_its_beat_a_delay_comes_before_it_and_a_warp_takes_no_step() {
        assert_eq!(steps("#BPMS:0=120;#STOPS:1=2;", 0.0, 175).0[1..4], [(1.0, 0.5), (1.0, 2.5), (2.0, 3.0)]);
        assert_eq!(
            steps("#BPMS:0=120;#DELAYS:1=2;", 0.0, 175).0[1..4],
            [(0.999, 0.5), (0.999, 2.5), (1.0, 2.5)]
        );
        assert_eq!(steps("#BPMS:0=120;#WARPS:1=4;", 0.0, 175).0[1..3], [(1.0, 0.5), (2.0, 1.0)]);
    }

    #[test]
    fn it_starts_on_the_bar_line_that_leaves_nothing_out_and_lasts_whole_bars() {
        let (marks, whole) = steps("#BPMS:0=120;#OFFSET:-2.7;", 0.0, 175);
        assert_eq!((marks[0], whole.length), ((8.0, 2.7), Beats(44)));
        let (marks, rest) = steps("#BPMS:0=120;#OFFSET:-2.7;", 7.0, 175);
        assert_eq!((marks[8], rest.length), ((0.0, 6.7), Beats(28)));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn any_timing_gives_marks_in_order_and_steps_that_can_be_walked(
            lists in prop::array::uniform4(prop::collection::btree_map(1..200_u32, -60..600_i32, 0..8)),
        ) {
            let list = |(index, scale): (usize, f64)| {
                let events = lists[index].iter().map(|(at, value)| format!("{}={}", f64::from(*at) / 4.0, f64::from(*value) / scale));
                events.collect::<Vec<_>>().join(",")
            };
            let [bpms, stops, delays, warps] = [(0, 1.0), (1, 300.0), (2, 300.0), (3, 200.0)].map(list);
            let timing = timing(&format!("#BPMS:0=140,{bpms};#STOPS:{stops};#DELAYS:{delays};#WARPS:{warps};"));
            for SongStepGrid { marks, .. } in timing.iter().filter_map(|it| SongStepGrid::of(it, Seconds(0.0), Seconds(30.0), 175)) {
                prop_assert!(marks.is_sorted_by(|one, next| one.0 <= next.0 && one.1 < next.1), "{marks:?}");
                let mut steps: Vec<_> = marks.iter().filter(|mark| mark.0.0.fract() == 0.0).collect();
                steps.dedup_by_key(|mark| mark.0);
                prop_assert!(steps.is_sorted_by(|one, next| next.1.0 - one.1.0 > 0.29), "{marks:?}");
            }
        }
    }
}
