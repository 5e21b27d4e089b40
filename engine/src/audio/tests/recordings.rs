//! The clock against the clicks that are really in a recording.

use super::rig::{Card, Rig, bpm, score};
use crate::music::{Beat, BufferFiller, Recording, Score, Seconds, Source};

const RATE: u32 = 44_100;

/// Silence, with 5 ms of sound from each of its times.
struct Clicks {
    starts: Vec<i64>,
    frame: i64,
}

impl Source for Clicks {
    fn sample_rate(&self) -> u32 {
        RATE
    }

    fn seek(&mut self, time: Seconds) {
        self.frame = (time.0 * f64::from(RATE)).round() as i64;
    }

    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        for frame in frames.iter_mut() {
            let last = self.starts[..self.starts.partition_point(|&start| start <= self.frame)].last();
            *frame = [if last.is_some_and(|start| self.frame - start < 220) { 0.3 } else { 0.0 }; 2];
            self.frame += 1;
        }
        frames.len()
    }
}

/// A click on each beat. Its tempo changes every `each` beats, and every third change has a stop.
fn song(changes: usize, each: usize) -> (Score, BufferFiller<Clicks>) {
    let mut marks = Vec::new();
    let mut starts = Vec::new();
    let mut time = 0.737;
    for beat in 0..changes * each {
        starts.push((time * f64::from(RATE)).round() as i64);
        marks.push((Beat(beat as f64), Seconds(time)));
        if beat % (3 * each) == 2 * each {
            time += 0.41;
            marks.push((Beat(beat as f64), Seconds(time)));
        }
        time += 60.0 / (83.3 + (beat / each * 37 % 97) as f64);
    }
    let (recording, filler) = Recording::without_thread(Clicks { starts, frame: 0 }, marks).unwrap();
    (score("").over(recording), filler)
}

fn play_to(beat: f64, rig: &mut Rig, filler: &mut BufferFiller<Clicks>) {
    while rig.scheduler.beat(rig.now).0 < beat {
        filler.fill();
        rig.run(0.1);
    }
}

#[test]
fn no_click_is_a_millisecond_out_in_a_ten_minute_song_with_100_tempo_changes() {
    let (score, mut filler) = song(101, 13);
    let mut rig = Rig::new(score, Card::cheap(48_000));
    play_to(1313.0, &mut rig, &mut filler);
    // Resampling makes the end of a click ring through zero, which is no new click.
    rig.onsets.dedup_by(|later, first| later.frame - first.frame < 250);
    println!("{:.0} s, the worst {:.3} ms out", rig.position(), rig.worst_from(0.0) * 1e3);
    assert!(rig.onsets.iter().map(|onset| onset.beat).eq((0..1313).map(f64::from)));
    assert!(rig.position() > 600.0 && rig.worst_from(0.0) < 0.001 && rig.heap_calls == 0);
}

#[test]
fn a_recording_keeps_to_the_clock_through_a_change_of_speed_a_pause_and_a_new_device() {
    let (score, mut filler) = song(20, 4);
    let mut rig = Rig::new(score.clone(), Card::perfect(48_000));
    // Beat 8 is a bar line with a stop, and the change is asked for in the middle of it.
    play_to(8.0, &mut rig, &mut filler);
    assert_eq!(rig.scheduler.set_tempo(bpm(score.tempo().bpm() * 1.25), rig.now), Beat(12.0));
    play_to(13.3, &mut rig, &mut filler);
    assert!((rig.scheduler.tempo(rig.now).bpm() - 97.3 * 1.25).abs() < 1e-6);
    rig.scheduler.pause(rig.now);
    rig.run(1.0);
    rig.scheduler.resume(rig.now);
    play_to(20.0, &mut rig, &mut filler);
    assert!(rig.onsets.len() >= 20 && rig.worst_from(0.0) < 0.000_2, "{:?}", rig.onsets);
    rig.unplug();
    rig.run(12.0);
    rig.plug_in(Card::perfect(96_000));
    play_to(70.0, &mut rig, &mut filler);
    assert!(rig.onsets.len() >= 10 && rig.worst_from(60.0) < 0.000_2, "{:?}", rig.onsets);
}

#[test]
fn the_next_song_starts_on_a_bar_line_and_one_that_cuts_in_keeps_the_place_in_the_bar() {
    let (next, mut filler) = song(9, 5);
    let (cutting, mut cutter) = song(9, 7);
    let mut rig = Rig::new(score(""), Card::perfect(48_000));
    rig.run_to(1.2);
    assert_eq!(rig.scheduler.play(next, rig.now), Beat(4.0));
    play_to(9.3, &mut rig, &mut filler);
    assert_eq!(rig.scheduler.cut_to(cutting, rig.now), Beat(8.0));
    play_to(20.5, &mut rig, &mut cutter);
    assert!(rig.onsets.iter().map(|onset| onset.beat).eq((4..=20).map(f64::from)), "{:?}", rig.onsets);
    assert!(rig.worst_from(0.0) < 0.000_2);
    assert_eq!(rig.scheduler.play(score(""), rig.now), Beat(24.0));
}
