//! Reads `section` blocks: chords, and the parts played over them.

use super::{
    Beat, Block, Chord, Draft, Line, Note, Passage, Result, Settings, check_note_count, sort_by_time,
};

const MAX_CHORDS_PER_BAR: usize = 16;

/// Reads a `section` block.
pub fn section(block: &Block, draft: &Draft) -> Result<Passage> {
    block.head.settings_after_name()?.finish()?;
    let (chords, parts): (Vec<_>, Vec<_>) = block.body.iter().partition(|line| line.keyword == "chords");
    if chords.is_empty() {
        return Err(block.head.error("a section needs a `chords` line"));
    }
    let mut section = Passage::default();
    for line in chords {
        add_chords(&mut section, line, draft)?;
    }
    for line in parts {
        add_part(&mut section, line, draft)?;
    }
    sort_by_time(&mut section.notes);
    Ok(section)
}

/// Lengthens `section` by the bars on `line`. The chords of a bar share it equally.
fn add_chords(section: &mut Passage, line: &Line, draft: &Draft) -> Result<()> {
    let bar_length = f64::from(draft.beats_per_bar);
    for bar in line.rest.split(|word| *word == "|") {
        if !(1..=MAX_CHORDS_PER_BAR).contains(&bar.len()) {
            return Err(line.error(format!("a bar needs 1 to {MAX_CHORDS_PER_BAR} chords")));
        }
        for (index, symbol) in bar.iter().enumerate() {
            let chord =
                Chord::parse(symbol).ok_or_else(|| line.error(format!("`{symbol}` is not a chord")))?;
            let start = section.length.0 + bar_length * index as f64 / bar.len() as f64;
            section.chords.push((Beat(start), chord));
        }
        section.length.0 += bar_length;
    }
    draft.check_length(line, section.length)
}

/// Adds an instrument's patterns, repeated until they fill `section`.
fn add_part(section: &mut Passage, line: &Line, draft: &Draft) -> Result<()> {
    let instrument = draft.instruments.index(line, line.keyword)?;
    let (settings, names): (Vec<_>, Vec<_>) = line.rest.iter().partition(|word| word.contains('='));
    let mut settings = Settings::new(line, &settings);
    let level: f32 = settings.number("level", 0.0..=2.0, 1.0)?;
    let octave = settings.number("octave", -3..=3, 0)?;
    settings.finish()?;

    let cycle = cycle(line, &names, draft)?;
    // A part that is cut off in the middle is nearly always a miscount. Lengths are whole beats.
    if section.length.0 % cycle.length.0 != 0.0 {
        let bars = |length: Beat| length.0 / f64::from(draft.beats_per_bar);
        let part = bars(cycle.length);
        let whole = bars(section.length);
        return Err(line.error(format!("{part} bars do not repeat evenly in {whole}")));
    }
    for repeat in 0..(section.length.0 / cycle.length.0) as u32 {
        let start = Beat(f64::from(repeat) * cycle.length.0);
        section.notes.extend(cycle.notes.iter().map(|note| Note {
            instrument,
            velocity: note.velocity * level,
            octaves_up: note.octaves_up + octave,
            ..note.delayed(start)
        }));
        check_note_count(line, section.notes.len())?;
    }
    Ok(())
}

/// Strings patterns together. `name*3` is three in a row, and `.` is a bar's rest.
fn cycle(line: &Line, words: &[&str], draft: &Draft) -> Result<Passage> {
    if words.is_empty() {
        return Err(line.error("a part needs the names of patterns"));
    }
    let mut cycle = Passage::default();
    for word in words {
        let (name, times) = word.split_once('*').unwrap_or((word, "1"));
        let (length, notes) = if name == "." {
            (Beat(f64::from(draft.beats_per_bar)), &[][..])
        } else {
            let pattern = draft.patterns.get(line, name)?;
            (pattern.length, &pattern.notes[..])
        };
        for _ in 0..line.number_in("a repeat", times, 1..=256)? {
            let start = cycle.length;
            cycle.notes.extend(notes.iter().map(|note| note.delayed(start)));
            cycle.length.0 += length.0;
            check_note_count(line, cycle.notes.len())?;
        }
    }
    Ok(cycle)
}
