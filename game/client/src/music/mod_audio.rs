//! The sounds and pieces that mods give as files, decoded and checked.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use hecatia_data::{AudioFile, Files, GameData};
use hecatia_engine::music::{Music, Score, Seconds, Sound};
use hecatia_sim::parse::{ParseError, unknown};
use hecatia_songs::Loudness;
use ron::extensions::Extensions;
use serde::Deserialize;

use super::song_loader::LEVEL;
use crate::Error;

/// At this volume, a file that peaks at full scale is as loud as the game's louder effects.
const EFFECT_VOLUME: f32 = 0.25;
/// An hour at 48 kHz, which takes 690 MB.
const MOST_FRAMES: usize = 3 * Sound::MAX_FRAMES;

/// `music/NAME.ron`
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceSettings {
    bpm: f64,
    #[serde(default)]
    first_beat: f64,
    beats: Option<u32>,
    title: Option<String>,
}

/// A piece that is a file.
pub struct RecordedPiece {
    pub music: Music,
    pub sound: Sound,
    pub first_beat: Seconds,
    pub title: String,
    /// The same mod gives a score to play over it.
    pub has_score: bool,
}

#[derive(Default)]
pub struct ModAudio {
    /// At the game's loudness, by their paths without the extension.
    decoded: BTreeMap<String, Sound>,
    pieces: BTreeMap<String, RecordedPiece>,
}

impl ModAudio {
    /// Decodes each file, unless it was the same in the `earlier` files and their audio.
    pub fn load(data: &GameData, earlier: Option<(&Files, &Self)>) -> Result<Self, Error> {
        let files = data.files.audio();
        let mut audio = Self::default();
        if let Some((earlier_files, earlier)) = earlier {
            let unchanged =
                earlier_files.audio().into_iter().filter(|(name, file)| files.get(name) == Some(file));
            audio.decoded.extend(unchanged.map(|(name, _)| (name.to_owned(), earlier.decoded[name].clone())));
        }
        let changed = files.iter().filter(|(name, _)| !audio.decoded.contains_key(**name));
        let changed = Vec::from_iter(changed.map(|(&name, &file)| (name, file)));
        let frames = audio.decoded.values().map(|sound| sound.frames().len()).sum();
        audio.decoded.extend(decode_all(&changed, frames)?);
        for (path, sound) in &audio.decoded {
            if let Some(name) = path.strip_prefix("music/") {
                audio.pieces.insert(name.to_owned(), read_piece(name, files[path.as_str()], sound, data)?);
            }
        }
        Ok(audio)
    }

    pub fn piece(&self, name: &str) -> Option<&RecordedPiece> {
        self.pieces.get(name)
    }

    /// Returns whether any file is a sound effect.
    pub fn has_effects(&self) -> bool {
        self.decoded.len() > self.pieces.len()
    }

    /// Returns `score` with the files in place of its effects.
    pub fn with_effects(&self, score: Score) -> Score {
        let effects =
            self.decoded.iter().filter_map(|(path, sound)| Some((path.strip_prefix("sounds/")?, sound)));
        effects.fold(score, |score, (name, sound)| score.with_sound(name, sound))
    }
}

/// Refuses the first file in `folder` whose name is not `known`, since it would never be heard.
pub fn check_names(files: &Files, folder: &str, what: &str, known: &[impl AsRef<str>]) -> Result<(), Error> {
    for (path, file) in files.audio() {
        if let Some(name) =
            path.strip_prefix(folder).filter(|name| known.iter().all(|it| it.as_ref() != *name))
        {
            return Err(Error::file(&file.path, unknown(what, name, known)));
        }
    }
    Ok(())
}

/// Decodes on every core. `frames` are in memory already.
fn decode_all(files: &[(&str, &AudioFile)], frames: usize) -> Result<Vec<(String, Sound)>, Error> {
    let frames = &AtomicUsize::new(frames);
    let decode = move |&(name, file): &(&str, &AudioFile)| {
        let sound = Sound::from_bytes(&file.bytes).map_err(|error| Error::file(&file.path, cause(error)))?;
        if frames.fetch_add(sound.frames().len(), Relaxed) + sound.frames().len() > MOST_FRAMES {
            return Err(Error::file(
                &file.path,
                "with it, the mods are over the limit of an hour of audio at 48 kHz",
            ));
        }
        let levelled = || Loudness::of_frames(sound.sample_rate(), sound.frames()).gain_to(LEVEL);
        Ok((
            name.to_owned(),
            sound.volume(if name.starts_with("music/") { levelled() } else { EFFECT_VOLUME }),
        ))
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(files.len());
    thread::scope(|scope| {
        let share =
            |core| move || files.iter().skip(core).step_by(cores).map(decode).collect::<Result<Vec<_>, _>>();
        let threads = Vec::from_iter((0..cores).map(|core| scope.spawn(share(core))));
        let shares =
            threads.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Ok(shares.collect::<Result<Vec<_>, _>>()?.concat())
    })
}

fn read_piece(name: &str, file: &AudioFile, sound: &Sound, data: &GameData) -> Result<RecordedPiece, Error> {
    let path = format!("music/{name}");
    if !data.files.is_beside_audio(&path, "ron") {
        let cure =
            format!("its tempo is not given; write `(bpm: 120, first_beat: 0.0)` in {name}.ron beside it");
        return Err(Error::file(&file.path, cure));
    }
    Ok(data.parse(&format!("{path}.ron"), |text| {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let PieceSettings { bpm, first_beat, beats, title } = options.from_str(text)?;
        let blame = |field| move |error| ParseError::near(text, field, cause(error));
        let first_beat = Seconds(first_beat);
        let mut music = Music::from_sound(sound, bpm).map_err(blame("bpm"))?;
        music = music.first_beat(first_beat).map_err(blame("first_beat"))?;
        if let Some(beats) = beats {
            music = music.beats(beats).map_err(blame("beats"))?;
        }
        let title = title.unwrap_or_else(|| name.to_owned());
        let has_score = data.files.is_beside_audio(&path, "score");
        Ok(RecordedPiece { music, sound: sound.clone(), first_beat, title, has_score })
    })?)
}

fn cause(error: hecatia_engine::Error) -> String {
    match error {
        hecatia_engine::Error::Recording(cause) => cause,
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests;
