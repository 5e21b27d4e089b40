//! Files that are cut short, changed, too large or made up.

use std::fs;
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use hecatia_save::{ReadError, RunWriter};
use hecatia_sim::session::{Playback, Recording, SessionInput};
use hecatia_sim::units::{Checksum, Micros};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{EXPEDITION, parse, path, rewritten, sample, seeded};

const HEADER: &[u8] = b"hecatia save 2\n";

static SAVES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = ["expedition-options.save", "expedition-direct.replay", "pilgrimage-latched.save"];
    names.map(|name| unpacked(&rewritten(&sample(&format!("release-1/{name}"))))).into()
});

fn unpacked(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(&file[HEADER.len()..]).read_to_string(&mut text).unwrap();
    text
}

fn packed(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(HEADER.to_vec(), Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn old_replay() -> Vec<u8> {
    fs::read(path("samples/release-1/expedition-direct.replay")).unwrap()
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes_and_is_never_whole() {
    for file in [rewritten(&parse(&old_replay()).unwrap()), old_replay()] {
        let mut entries = 0;
        for length in (0..file.len() - 40).step_by(file.len() / 40).chain(file.len() - 40..file.len()) {
            match parse(&file[..length]) {
                Ok(run) => {
                    assert!(
                        !run.is_whole
                            && run.recording.play_out().is_ok()
                            && run.recording.entries.len() >= entries,
                        "{length}"
                    );
                    entries = run.recording.entries.len();
                }
                Err(error) => {
                    assert!(matches!(error, ReadError::Damaged(_)) && entries == 0, "{length}: {error}")
                }
            }
        }
        assert_eq!(entries, parse(&file).unwrap().recording.entries.len());
    }
}

#[test]
fn a_replay_can_be_read_up_to_each_flush() {
    let recording = &EXPEDITION.recording;
    let mut writer = RunWriter::replay(&EXPEDITION.info, &recording.start);
    let mut file = Vec::new();
    for (count, entries) in (1..).zip(recording.entries.chunks_exact(300)) {
        writer.add(entries);
        file.extend(writer.take_bytes());
        assert!(parse(&file).unwrap().recording.entries == recording.entries[..count * 300]);
    }
}

#[test]
fn a_changed_byte_never_passes_for_a_whole_file() {
    for file in [rewritten(&parse(&old_replay()).unwrap()), old_replay()] {
        // The start of a gzip header holds a time and a system, which nothing checks or reads.
        for at in (30..file.len()).step_by(file.len() / 60) {
            let mut changed = file.clone();
            changed[at] ^= 0x10;
            let read = parse(&changed).map(|run| run.is_whole);
            assert!(matches!(read, Ok(false) | Err(ReadError::Damaged(_))), "{at}: {read:?}");
        }
    }
}

#[test]
fn a_sound_file_that_cannot_be_used_is_not_called_damaged() {
    assert_eq!(parse(b"hecatia save 3\nanything").err(), Some(ReadError::Newer(3)));
    let text = &SAVES[0];
    for (from, to, cause) in [
        ("\"has_scouted\"", "\"spells\":[],\"has_scouted\"", "unknown field `spells`"),
        ("\"pack\":{", "\"pack\":{\"moonrock\":1,", "`moonrock` is not an item"),
        ("hp: 70", "hp: 0", "content/cast.ron:"),
        ("\"exit\":", "\"exit\":99", "the start or the exit is no room"),
    ] {
        let error = parse(&packed(text.replacen(from, to, 1).as_bytes())).unwrap_err();
        assert!(matches!(&error, ReadError::Unusable(said) if said.contains(cause)), "{error:?}");
    }
    let needs_its_mod = fs::read(path("samples/release-1/format-1.save")).unwrap();
    let renamed = String::from_utf8_lossy(&needs_its_mod).find("\"pack\":{\"").unwrap() + 9;
    let mut bytes = needs_its_mod[..needs_its_mod.len() - 4].to_vec();
    bytes[renamed] = b'z';
    assert!(
        matches!(parse(&with_checksum(bytes)), Err(ReadError::Unusable(said)) if said.contains("--assets"))
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let head: String = SAVES[0].split_inclusive('\n').take(2).collect();
    for (text, cause) in [
        (vec![b' '; 65 << 20], "limit of 64 MiB"),
        ([vec![b' '; 9 << 20], head.clone().into_bytes()].concat(), "limit of 8 MiB"),
        ((head + &"[4000000,\"OnTheBeat\"]\n".repeat(100)).into_bytes(), "a checksum is missing"),
    ] {
        let error = parse(&packed(&text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_replay_with_one_key_changed_goes_astray_at_the_next_checksum() {
    let whole = &EXPEDITION.recording;
    let mut entries = whole.entries.clone();
    let first_step = entries.iter().position(|entry| matches!(entry.input, SessionInput::Down(_))).unwrap();
    let changed = entries.remove(first_step).at;
    let beat = Arc::new(Recording { start: whole.start.clone(), entries }).play_out().err().unwrap();
    assert!(beat.0 - changed.0 / 500_000 <= 17);
}

#[test]
fn seeking_back_and_forth_gives_the_game_that_playing_through_does() {
    let recording = &EXPEDITION.recording;
    let (mut seeking, mut session) = Playback::begin(recording.clone());
    for tenths in [9, 2, 7, 7, 0, 10, 5] {
        let time = Micros(recording.end().0 * tenths / 10);
        let (mut through, mut fresh) = Playback::begin(recording.clone());
        through.advance(&mut fresh, time);
        seeking.seek(&mut session, time);
        assert_eq!((session.last_entry(), seeking.desync), (fresh.last_entry(), None), "{tenths}");
    }
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut checksum = Checksum::default();
    checksum.add_bytes(&bytes);
    bytes.extend(checksum.value().to_le_bytes());
    bytes
}

/// Changes a byte or a digit, swells a number, or flips a flag.
fn mangle(bytes: &mut Vec<u8>, edits: Vec<(Index, u8, u8)>) {
    for (place, byte, kind) in edits {
        let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        let digit = *place.get(&digits);
        match kind % 8 {
            0 => *place.get_mut(bytes) = byte,
            1 => _ = bytes.splice(digit..digit, vec![b'9'; usize::from(byte % 19)]),
            2 => bytes.insert(digit, b'0' + byte % 10),
            3 if let Some(at) = bytes[digit..].windows(5).position(|word| word == b"false") => {
                bytes.splice(digit + at..digit + at + 5, *b"true");
            }
            _ => bytes[digit] = b'0' + byte % 10,
        }
    }
}

/// Plays it past its checksums, and then on alone.
fn assert_harmless(file: &[u8]) {
    match parse(file) {
        Ok(run) => {
            let entries = run
                .recording
                .entries
                .iter()
                .filter(|it| !matches!(it.input, SessionInput::Check(_) | SessionInput::End(_)));
            let unchecked = Arc::new(Recording {
                start: run.recording.start.clone(),
                entries: entries.copied().collect(),
            });
            let mut session = unchecked.play_out().unwrap();
            session.advance(session.room_time + Micros::from_millis(20_000));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// `HECATIA_FUZZ_CASES` asks for a longer search.
fn fuzzing() -> ProptestConfig {
    seeded(std::env::var("HECATIA_FUZZ_CASES").map_or(400, |cases| cases.parse().unwrap()))
}

// The checksums are mended, so that the damage reaches the reader and the game.
proptest! {
    #![proptest_config(fuzzing())]

    #[test]
    fn no_file_of_format_1_makes_the_reader_or_the_game_panic(edits in prop::collection::vec(any::<(Index, u8, u8)>(), 1..4)) {
        let mut bytes = old_replay();
        bytes.truncate(bytes.len() - 4);
        mangle(&mut bytes, edits);
        assert_harmless(&with_checksum(bytes));
    }

    #[test]
    fn no_file_of_format_2_makes_the_reader_or_the_game_panic(which: Index, edits in prop::collection::vec(any::<(Index, u8, u8)>(), 1..4)) {
        let mut text = which.get(&SAVES).clone().into_bytes();
        mangle(&mut text, edits);
        assert_harmless(&packed(&text));
    }
}
