//! Whatever a file holds, it gives a sound timing or a problem. `PROPTEST_CASES` makes a longer run.

use std::fs;
use std::path::PathBuf;

use hecatia_songs::{Chart, Decoder, NoteKind, Scan, Seconds, Song, Start, Timing, limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use zip::CompressionMethod::{Deflated, Stored};

use crate::archives::pack;
use crate::audio::{ALSO_ENCODED, ENCODED};
use crate::osu::beatmap;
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

/// Checks all that [`Chart`] promises.
pub fn assert_sound_chart(chart: &Chart) {
    assert!(chart.notes.is_sorted_by_key(|note| (note.at, note.lane)));
    for note in &chart.notes {
        assert!(note.lane < chart.lanes && note.at.0.is_finite() && note.beat.is_finite());
        assert_eq!(note.until.is_some(), matches!(note.kind, NoteKind::Hold | NoteKind::Roll));
        assert!(note.until.is_none_or(|until| until >= note.at && until.0.is_finite()));
        assert!((chart.tempo_map.time_at(note.beat).0 - note.at.0).abs() < 1e-6, "{note:?}");
    }
}

fn check(bytes: &[u8]) {
    check_as("a.ssc", bytes);
}

fn check_as(name: &str, bytes: &[u8]) {
    match read(name, bytes) {
        Ok(song) => {
            assert_sound(&song.timing);
            for chart in &song.charts {
                assert_sound_chart(chart);
            }
        }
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

/// Returns a file of each audio format.
fn audio_files() -> Vec<PathBuf> {
    let samples = ENCODED.into_iter().chain(ALSO_ENCODED.map(|(name, _)| name)).map(sample);
    samples.chain(["in-the-wild/adpcm.wav", "in-the-wild/riff-wrapped.mp3"].map(case)).collect()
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
    fn any_rows_of_notes_at_any_tempos_of_their_own(rows in "([0-4MFx]{4}\n|[,&{}|:1\\[\\]é]){0,40}", [tempos, stops, scrolls] in [list(), list(), list()]) {
        let chart = format!("#NOTEDATA:;#BPMS:{tempos};#STOPS:{stops};#SCROLLS:{scrolls};#FAKES:{scrolls};#NOTES:{rows};");
        check(format!("#DISPLAYBPM:150;#BPMS:0=120;{chart}{}", notes(2)).as_bytes());
    }

    #[test]
    fn any_dwi(steps in "[0-9A-M!<>()\\[\\]{}`':é ]{0,60}", [tempos, stops] in [list(), list()]) {
        check_as("a.dwi", format!("#BPM:120;#CHANGEBPM:{tempos};#FREEZE:{stops};#DOUBLE:BASIC:1:{steps};#SOLO:::{steps}").as_bytes());
    }

    #[test]
    fn any_beatmap(points in "(-?[0-9]{1,4}(e[1-9])?,-?[0-9]{1,3}(e-?[1-9])?,[0-9]{0,9}\n){0,6}", objects in "(-?[0-9]{1,3},0,-?[0-9]{1,4}(e[1-5])?,(1|128|),0,[0-9]{0,4}\n){0,9}") {
        check_as("a.osu", beatmap("Mode:3", &points, &objects).as_bytes());
    }

    #[test]
    fn any_slips_in_the_other_formats(name in select(&["dwi-only/song.dwi", "osu-folder/map.osu", "slow-first-chart/song.ssc"][..]), slips in slips()) {
        check_as(name, &with_slips(fs::read(case("in-the-wild").join(name)).unwrap(), slips, usize::MAX));
    }

    #[test]
    fn any_slips_in_a_pack_ini(slips in slips()) {
        let disk = Disk::new();
        disk.write("Pack.ini", with_slips(b"[Group]\nVersion=1\nSyncOffset=ITG\n".to_vec(), slips, usize::MAX));
        let song = Song::read(&disk.write("Song/a.sm", "#BPMS:0=60;"), &[]).unwrap();
        prop_assert!([0.0, 0.009].contains(&song.timing.beats[0].0));
    }

    #[test]
    fn any_damage_to_an_archive(method in select(&[Stored, Deflated][..]), damage in prop::collection::vec(any::<(Index, bool, u8)>(), 1..4)) {
        let mut bytes = pack(method);
        // Its headers are near its two ends.
        for (place, is_from_the_end, byte) in damage {
            let at = if is_from_the_end { bytes.len() - 1 - place.index(500) } else { place.index(500) };
            bytes[at] = byte;
        }
        let disk = Disk::new();
        let archive = disk.write("a.zip", bytes);
        for listing in Scan::start(vec![archive.clone()], None).finish().songs() {
            prop_assert!(listing.path.starts_with(&archive) && listing.audio.path.starts_with(&archive));
        }
        if let Ok(song) = Song::read(&archive, &[]) {
            assert_sound(&song.timing);
        }
    }

    #[test]
    fn any_damage_to_audio(file in select(audio_files()), slips in slips(), reach in select(&[100, usize::MAX][..]), is_at_the_end: bool) {
        let mut bytes = fs::read(file).unwrap();
        // An M4A has its header at its end.
        let end = bytes.split_off(if is_at_the_end { bytes.len() - 1200 } else { 0 });
        bytes.extend(with_slips(end, slips, reach));
        let disk = Disk::new();
        let path = disk.write("audio", bytes);
        if let Ok(mut decoder) = Decoder::open(&path, Start::AsInStepMania) {
            let mut frames = vec![[0.0; 2]; 20_000];
            let _ = (decoder.read(&mut frames), decoder.seek(Seconds(1.7)), decoder.read(&mut frames));
            prop_assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
        }
    }
}
