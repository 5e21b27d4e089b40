//! Whatever a file holds, it gives a sound timing or a problem. `PROPTEST_CASES` makes a longer run.

use std::fs;

use hecatia_songs::{Decoder, Seconds, Start, Timing, limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::audio::ENCODED;
use crate::support::{Disk, case, notes, read, sample, seeded};

/// Checks all that [`Timing`] promises.
pub fn assert_sound(timing: &Timing) {
    let Timing { bpm, beats, bar_lines, pauses, .. } = timing;
    assert!(bpm.0 > 0.0 && bpm.0.is_finite());
    assert!((2..=limits::BEATS).contains(&beats.len()) && beats.is_sorted() && beats.first() < beats.last());
    assert!(beats.iter().all(|beat| beat.0.is_finite()));
    assert!(bar_lines.is_sorted_by(|a, b| a < b) && bar_lines.iter().all(|&beat| beat < beats.len()));
    assert!(pauses.is_sorted_by_key(|pause| pause.start) && pauses.iter().all(|pause| pause.length.0 > 0.0));
}

fn check(bytes: &[u8]) {
    match read("a.ssc", bytes) {
        Ok(song) => assert_sound(&song.timing),
        Err(problem) => assert!(problem.line.is_none_or(|line| (1..=bytes.len()).contains(&line))),
    }
}

fn slips() -> impl Strategy<Value = Vec<(Index, Vec<u8>)>> {
    let bytes = prop_oneof![any::<u8>(), select(&b"#:;,=-.e09/\\&\r\n"[..])];
    prop::collection::vec((any::<Index>(), prop::collection::vec(bytes, 0..4)), 1..6)
}

fn with_slips(mut bytes: Vec<u8>, slips: Vec<(Index, Vec<u8>)>, reach: usize) -> Vec<u8> {
    for (place, slip) in slips {
        let at = place.index(bytes.len().min(reach));
        bytes.splice(at..=at, slip);
    }
    bytes
}

fn list() -> impl Strategy<Value = String> {
    let number = "-?([0-9]{1,2}(\\.[0-9]{1,3})?|[1-9]|[1-9]e-?[1-9]|1e30[0-9])";
    let entry = (number, number).prop_map(|(beat, value)| format!("{beat}={value}"));
    prop::collection::vec(entry, 0..4).prop_map(|entries| entries.join(","))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_jumble_of_a_simfiles_parts(text in "(#(BPMS|STOPS|WARPS|NOTES|NOTEDATA|MUSIC|TITLE):|0=120|[#:;,=&/\\\\\n\r .10é桜]){0,40}") {
        check(text.as_bytes());
    }

    #[test]
    fn any_slips_in_a_real_simfile(name in select(&["stops.sm", "delay-and-warp.ssc", "notepad.sm"][..]), slips in slips()) {
        check(&with_slips(fs::read(case(name)).unwrap(), slips, usize::MAX));
    }

    #[test]
    fn any_timing([tempos, stops, delays, warps] in [list(), list(), list(), list()]) {
        check(format!("#BPMS:0=120,{tempos};#STOPS:{stops};#DELAYS:{delays};#WARPS:{warps};{}", notes(8)).as_bytes());
    }

    #[test]
    fn any_damage_to_audio(name in select(&ENCODED[..]), slips in slips(), reach in select(&[100, usize::MAX][..])) {
        let disk = Disk::new();
        let path = disk.write(name, with_slips(fs::read(sample(name)).unwrap(), slips, reach));
        if let Ok(mut decoder) = Decoder::open(&path, Start::AsInStepMania) {
            let mut frames = vec![[0.0; 2]; 20_000];
            let _ = (decoder.read(&mut frames), decoder.seek(Seconds(1.7)), decoder.read(&mut frames));
            prop_assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
        }
    }
}
