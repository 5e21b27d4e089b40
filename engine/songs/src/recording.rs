//! Makes a song of an audio file that has no simfile.

use std::path::Path;

use crate::audio::{Meter, read_header};
use crate::detect::BeatDetector;
use crate::folder::{Folder, Kind, stem};
use crate::problem::quoted;
use crate::{Audio, Chart, Details, Name, Preview, Problem, Seconds, Song, Start, limits};

/// Reads only the file's header.
pub fn glance(path: &Path, folder: &Folder) -> Result<(Details, Audio), Problem> {
    let mut container = read_header(path, Start::Trimmed)?;
    let (title, artist) = container.names();
    let length = container.seconds().map(Seconds);
    let details = Details {
        title: Name::new(&title, "").or_name_of(path),
        subtitle: Name::default(),
        artist: Name::new(&artist, ""),
        banner: folder.likely_banners().next().cloned(),
        preview: Preview::within(length, None, None),
    };
    Ok((details, Audio { path: path.to_owned(), length, start: Start::Trimmed }))
}

/// Decodes the file once, for both its beat and its loudness.
pub fn read(path: &Path, folder: &Folder) -> Result<Song, Problem> {
    let (details, mut audio) = glance(path, folder)?;
    let mut decoder = audio.open()?;
    let mut meter = Meter::new(decoder.sample_rate());
    let mut detector = BeatDetector::new(decoder.sample_rate());
    let mut frames_left = (limits::DETECTED_LENGTH.0 * f64::from(decoder.sample_rate())) as usize;
    decoder.drain(|frames| {
        frames_left = frames_left.checked_sub(frames.len()).ok_or_else(|| too_long(path))?;
        meter.feed(frames);
        detector.feed(frames);
        Ok(())
    })?;
    let length = decoder.position();
    let detected = detector.detect(length).map_err(|cause| Problem::new(path, cause))?;

    let mut warnings = Vec::from_iter(unread_simfile(path, folder));
    if audio.length.replace(length).is_some_and(|Seconds(stated)| stated > length.0 * 1.1 + 1.0) {
        warnings.push(Problem::new(path, "the audio is shorter than its header says"));
    }
    if detected.confidence.is_doubtful() {
        warnings.push(Problem::new(path, "its beat is hard to hear, and may need correcting"));
    }
    Ok(Song {
        path: path.to_owned(),
        details,
        audio: Some(audio),
        charts: Chart::generate(&detected.timing, &detected.onsets),
        onsets: detected.onsets,
        timing: detected.timing,
        origin: detected.origin,
        confidence: detected.confidence,
        loudness: Some(meter.loudness()),
        warnings,
    })
}

/// Warns of a simfile that is the audio's by its name, or because the folder has no other audio.
fn unread_simfile(path: &Path, folder: &Folder) -> Option<Problem> {
    let is_alone = folder.any_audio().nth(1).is_none();
    let simfile = folder.files_of(Kind::OtherSimfile).find(|file| is_alone || stem(file) == stem(path))?;
    let name = quoted(&simfile.file_name()?.to_string_lossy());
    Some(Problem::new(
        path,
        format_args!("{name} is in a format that is not read, so the beat is found by ear"),
    ))
}

fn too_long(path: &Path) -> Problem {
    Problem::new(
        path,
        format_args!(
            "it is over the limit of {} minutes for finding a beat",
            limits::DETECTED_LENGTH.0 / 60.0
        ),
    )
}
