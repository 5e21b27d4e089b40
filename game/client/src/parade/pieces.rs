//! Charts for the game's own pieces, generated from the notes of their scores, or from the sound of a mod's file.

use std::sync::Arc;

use hecatia_engine::music::{Beat, NoteOnset, Score};
use hecatia_sim::units::Beats;
use hecatia_sim::world::Theme;
use hecatia_songs::{Bpm, Chart, Onset, Seconds, Timing};

use super::{SongId, Track, TrackMusic};
use crate::Assets;
use crate::music::mod_audio::RecordedPiece;
use crate::soundtrack::{Arrangement, PIECES};

/// A tune is mixed far below the kick, but it is what a dancer follows.
const TUNE_WEIGHT: f64 = 4.0;
/// A drum or a tune stands out if it has this share of the loudest one's amplitude.
const PROMINENT: f32 = 0.4;
/// Nothing comes this near the start of a phrase, so that a jump can.
const JUMP_ROOM: Seconds = Seconds(0.21);
/// A file's level is compared over this long, before and after each half beat.
const ATTACK: Seconds = Seconds(0.04);
/// In beats.
const SHORTEST_HELD: f64 = 1.4;
const LONGEST_HELD: f64 = 2.0;

/// Returns a track for each piece of the soundtrack.
pub fn piece_tracks(assets: &Assets) -> Vec<Arc<Track>> {
    let track = |name: &'static str| {
        let score = assets.piece(name).ok()?.muting(&Arrangement::FULL.muted());
        Some(Arc::new(Track {
            id: SongId::Piece(name),
            title: assets.title_of_piece(name).to_owned(),
            artist: String::new(),
            charts: Track::danceable(&charts_of(&score, assets.audio.piece(name))?),
            music: TrackMusic::Piece(score),
            theme: theme_of(name),
        }))
    };
    PIECES.into_iter().filter_map(track).collect()
}

fn charts_of(score: &Score, file: Option<&RecordedPiece>) -> Option<Vec<Chart>> {
    let tempo = score.tempo();
    let timing = Timing::steady(
        Bpm(tempo.bpm()),
        Seconds(0.0),
        score.length().0 as usize,
        score.beats_per_bar() as usize,
    )?;
    if let Some(file) = file {
        return Some(Chart::generate(&timing, &heard_onsets(file)));
    }
    let onset = |note: NoteOnset| {
        let weight = if note.is_named { TUNE_WEIGHT } else { 1.0 };
        let [at, length] = [note.start, note.length].map(|beats| Seconds(tempo.time_of(beats).0));
        Onset::new(at, weight * f64::from(note.amplitude), length)
    };
    Some(Chart::generate(&timing, &danced_notes(score).into_iter().map(onset).collect::<Vec<_>>()))
}

/// Returns the half beats after the first bar on which a file grows louder.
fn heard_onsets(file: &RecordedPiece) -> Vec<Onset> {
    let rate = f64::from(file.sound.sample_rate());
    let window = (ATTACK.0 * rate) as usize;
    let level = |from: usize| {
        let power: f32 = (from..from + window)
            .flat_map(|index| file.sound.frame(index))
            .map(|sample| sample * sample)
            .sum();
        f64::from(power).sqrt()
    };
    let onset = |half: u32| {
        let at = file.music.tempo().time_of(Beat(f64::from(half) / 2.0)).0;
        let frame = ((file.first_beat.0 + at) * rate) as usize;
        let rise = level(frame) - level(frame.saturating_sub(window));
        (rise > 0.0).then(|| Onset::new(Seconds(at), rise, Seconds(0.0)))
    };
    (2 * Beats::BAR.0 as u32..2 * file.music.length().0 as u32).filter_map(onset).collect()
}

/// Returns the tune and the heavy drums. A whole band fills every part of the beat, which would make one long stream of
/// steps with no room for a hold or a jump. Only the notes that are to be held keep their length.
fn danced_notes(score: &Score) -> Vec<NoteOnset> {
    let loudest = |is_named| {
        score.onsets().filter(|it| it.is_named == is_named).map(|it| it.amplitude).fold(0.0, f32::max)
    };
    let [heavy, leading] = [false, true].map(|is_named| PROMINENT * loudest(is_named));
    let bar = f64::from(score.beats_per_bar());
    let jump_room = JUMP_ROOM.0 * score.tempo().bpm() / 60.0;
    let mut notes = Vec::new();
    let mut held = f64::MIN..f64::MIN;
    for mut note in score.onsets().filter(|note| note.is_named || note.amplitude >= heavy) {
        let start = note.start.0;
        let from_phrase = (start + bar).rem_euclid(2.0 * bar) - bar;
        let crowds_a_jump = from_phrase != 0.0 && from_phrase.abs() < jump_room;
        // The first bar lets her hear the tempo.
        if start < bar || crowds_a_jump || held.start < start && start < held.end {
            continue;
        }
        let is_held = note.is_named
            && note.amplitude >= leading
            && note.length.0 >= SHORTEST_HELD
            && start.fract() == 0.0
            && start >= held.end + bar;
        note.length.0 = if is_held { note.length.0.min(LONGEST_HELD) } else { 0.0 };
        if is_held {
            held = start..start + note.length.0;
        }
        notes.push(note);
    }
    notes
}

fn theme_of(piece: &str) -> Theme {
    match piece {
        "boss" => Theme::Castle,
        "last-boss" => Theme::Wasteland,
        "camp" => Theme::Weald,
        "ending" => Theme::Hamlet,
        _ => Theme::ALL.into_iter().find(|theme| theme.name() == piece).unwrap_or_default(),
    }
}
