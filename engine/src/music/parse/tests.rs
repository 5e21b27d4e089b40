use proptest::prelude::*;

use super::super::Performer;
use super::*;

const SCORE: &str = "\
format 1
tempo 90  # a comment
beats-per-bar 2
room reverb=1 echo=0.5
instrument harp
  pluck position=0.3 ring=2
  fm ratio=2 index=1 tune=12
  pitch C3
  envelope attack=0.01 release=0.2
  low-pass hz=900 sweep=12
pattern tune steps=2
  F#4! - . 5'? | - - 1+3 x??
section verse
  chords D | G A7 | Bm | D
  harp tune .*2
play verse verse
effect ping steps=4
  harp . 1
";

fn notes(from: &str, to: &str) -> Vec<Note> {
    let score = score(&SCORE.replace(from, to)).unwrap();
    score.piece.notes.clone()
}

#[test]
fn reads_the_header_the_length_and_the_effects() {
    let score = score(SCORE).unwrap();
    assert_eq!(score.tempo().bpm(), 90.0);
    assert_eq!((score.beats_per_bar(), score.length()), (2, Beat(16.0)));
    let ping = score.effect("ping").unwrap();
    assert_eq!(score.phrase(ping)[0].start, Beat(0.25));
    assert_eq!(score.effect("pong"), None);
}

#[test]
fn steps_give_times_lengths_and_velocities() {
    let notes = notes("verse verse", "verse");
    let read = |note: &Note| (note.start.0, note.length.0, note.velocity);
    let expected = [(0.0, 1.0, 1.0), (1.5, 1.5, 0.5), (3.0, 0.5, 0.75), (3.0, 0.5, 0.75), (3.5, 0.5, 0.28)];
    assert_eq!(notes.iter().map(read).collect::<Vec<_>>(), expected);
}

#[test]
fn the_chords_of_a_bar_share_it_and_come_round_again() {
    let score = score(SCORE).unwrap();
    for (beat, symbol) in [(0.0, "D"), (2.9, "G"), (3.0, "A7"), (19.0, "A7")] {
        assert_eq!(Some(score.chord_at(Beat(beat))), Chord::parse(symbol));
    }
}

#[test]
fn a_part_repeats_to_fill_its_section_at_its_level_and_octave() {
    let notes = notes("tune .*2", "tune level=0.5 octave=-1");
    let again = notes[5];
    assert_eq!((notes.len(), again.start), (20, Beat(4.0)));
    assert_eq!((again.velocity, again.octaves_up), (0.5, -1));
}

#[test]
fn a_tremolo_is_six_strokes_a_beat() {
    let notes = notes("F#4!", "F#4!~");
    assert_eq!(notes.iter().filter(|it| it.start < Beat(1.0)).count(), 6);
}

#[test]
fn a_strum_delays_each_note_of_a_stack_more() {
    let notes = notes("tune steps=2", "tune steps=2 strum=0.125");
    assert_eq!((notes[2].start, notes[3].start), (Beat(3.0), Beat(3.125)));
}

#[test]
fn line_ends_a_byte_order_mark_and_trailing_blanks_change_nothing() {
    let windows = format!("\u{feff}{}\r\n", SCORE.replace('\n', " \t\r\n"));
    assert_eq!(score(&windows).unwrap(), score(SCORE).unwrap());
}

#[test]
fn an_instruments_lines_can_share_one_with_bars_between() {
    let joined = SCORE.replace("C3\n  envelope", "C3 | envelope");
    assert_eq!(score(&joined).unwrap(), score(SCORE).unwrap());
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (from, to, line, cause) in [
        (SCORE, "", 1, "expected `format 1`"),
        ("format 1", "format 2", 1, "only 1 can be read"),
        ("tempo 90", "tempo NaN", 2, "from 20 to 400"),
        ("bar 2", "bar 0", 3, "from 1 to 16"),
        ("room", "  room", 4, "should not be indented"),
        ("room", "hall", 4, "not `hall`"),
        ("instrument harp", "instrument", 5, "needs a name"),
        ("  pitch C3", "  saw\n  saw", 5, "1 to 3 waves"),
        ("ring=2", "rign=2", 6, "takes position=, ring="),
        ("ring=2", "ring=2 ring=3", 6, "once each"),
        ("C3", "H3", 8, "pitch A3"),
        ("F#4! -", "F#4!", 12, "needs 4 steps, not 3"),
        ("F#4!", "-", 12, "`-` is not a note"),
        ("1+3", "1+2", 12, "`1+2` is not a note"),
        ("Bm", "Bmin", 14, "`Bmin` is not a chord"),
        ("| Bm", "|", 14, "1 to 16 chords"),
        (".*2", ".", 15, "3 bars do not repeat evenly in 4"),
        (".*2", ".*0", 15, "from 1 to 256"),
        ("harp tune", "harp air", 15, "no pattern `air`"),
        ("play verse verse", "", 18, "no `play` line"),
        ("effect ping steps=4\n  harp . 1", "section verse\n  chords C", 17, "already defined"),
        ("harp . 1", "harp .", 17, "at least one note"),
    ] {
        let error = score(&SCORE.replace(from, to)).unwrap_err();
        assert_eq!(error.line(), line, "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_score_over_a_limit_is_refused() {
    let many_patterns = (0..1100).map(|n| format!("pattern p{n}\n . . . .\n"));
    for (extra, cause) in [
        ("#".repeat(MAX_BYTES), "1 MiB"),
        ("play verse\n".repeat(1024), "4096 bars"),
        (many_patterns.collect(), "1024 patterns"),
        (format!("section long\n chords C\n harp{}", " tune*256".repeat(99)), "100000 notes"),
    ] {
        let error = score(&format!("{SCORE}{extra}")).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

proptest! {
    #[test]
    fn a_mistyped_score_is_refused_or_plays_without_clipping(
        at in 0..SCORE.len() - 3,
        erased in 0..3_usize,
        typed in "[-+.0-9=|*#'~!é \n]{0,2}",
    ) {
        let mut text = SCORE.to_owned();
        text.replace_range(at..at + erased, &typed);
        if let Ok(score) = score(&text) {
            let mut out = [[0.0; 2]; 2000];
            Performer::new(score, 8000).render(&mut out);
            prop_assert!(out.as_flattened().iter().all(|sample| sample.abs() < 1.0));
        }
    }
}
