use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::music::{Beat, Performer, Tempo};

use super::*;
use crate::Assets;
use crate::app::check;

type Mod<'a> = &'a [(&'a str, &'a [u8])];

const TEMPO: &[u8] = b"(bpm: 120, first_beat: 0.25)";
const SCORE: &[u8] =
    b"format 1\ntempo 90\nbeats-per-bar 4\ninstrument hum\n  sine\npattern one steps=1\n  x . . .
section bar\n  chords C\n  hum one\nplay bar";

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/tests/cases/mod-sounds")
}

fn sample_files() -> [Vec<u8>; 2] {
    ["music/title.mp3", "sounds/cursor.flac"].map(|name| fs::read(sample().join(name)).unwrap())
}

fn sample_assets() -> Arc<Assets> {
    Assets::load(Files::read(&[sample()]).unwrap()).unwrap()
}

/// Writes the mods as the folders `0`, `1` and so on, and reads them in that order.
fn read(root: &Path, mods: &[Mod]) -> Result<Files, Error> {
    let folders = Vec::from_iter((0..mods.len()).map(|number| root.join(number.to_string())));
    for (folder, files) in folders.iter().zip(mods) {
        for (name, bytes) in *files {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
    Ok(Files::read(&folders)?)
}

fn load(mods: &[Mod]) -> Result<Arc<Assets>, Error> {
    Assets::load(read(tempfile::tempdir().unwrap().path(), mods)?)
}

fn render(mut performer: Performer, frames: usize) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; frames];
    performer.render(&mut frames);
    frames
}

#[test]
fn the_samples_piece_has_a_kick_on_every_beat_at_any_tempo_and_is_as_loud_as_the_games() {
    let assets = sample_assets();
    check::everything(&assets).unwrap();
    let score = assets.piece("title").unwrap();
    assert_eq!(
        (score.tempo().bpm(), score.length(), assets.title_of_piece("title")),
        (120.0, Beat(8.0), "Marimba Steps")
    );
    for (bpm, beat) in [(120.0, 4000), (96.0, 5000), (150.0, 3200)] {
        let score = score.with_tempo(Tempo::from_bpm(bpm).unwrap());
        let frames = render(Performer::new(score, 8000), 25 * beat);
        let power = |from: usize| frames[from..][..80].iter().map(|frame| frame[0].powi(2)).sum::<f32>();
        assert!((1..25).all(|number| power(number * beat) > 4.0 * power(number * beat - 88)), "at {bpm} BPM");
        assert!((Loudness::of_frames(8000, frames).integrated.0 - LEVEL.0).abs() < 1.5);
    }
}

#[test]
fn the_samples_effect_is_its_file_in_every_piece() {
    let assets = sample_assets();
    let file = Sound::from_bytes(&sample_files()[1]).unwrap();
    let rate = file.sample_rate();
    for piece in ["title", "temple"] {
        let score = assets.piece(piece).unwrap().with_tempo(Tempo::from_bpm(60.0).unwrap());
        let mut performer = Performer::new(score.clone(), rate);
        performer.set_music_gain(0.0);
        performer.cue(score.effect("cursor").unwrap(), Beat(1.0), 0.0);
        let frames = render(performer, rate as usize + file.frames().len());
        let expected = file.frames().map(|frame| frame.map(|sample| sample * EFFECT_VOLUME));
        assert!(frames[rate as usize..].iter().copied().eq(expected), "{piece}");
    }
}

#[test]
fn a_recorded_piece_gets_a_chart_on_its_own_beats() {
    let tracks = crate::parade::piece_tracks(&sample_assets());
    assert!(tracks.len() == crate::soundtrack::PIECES.len() && tracks[0].title == "Marimba Steps");
    let notes = Vec::from_iter(tracks[0].charts.iter().flat_map(|chart| &chart.notes));
    assert!(!notes.is_empty() && notes.iter().all(|note| note.at.0 % 250_000 == 0), "{notes:?}");
}

#[test]
fn the_last_mod_wins_and_only_its_own_score_plays_over_its_file() {
    let [music, sound] = &sample_files();
    let recorded: Mod =
        &[("music/camp.MP3", music), ("music/camp.ron", TEMPO), ("sounds/warn-drifter.flac", sound)];
    let written: Mod = &[("music/camp.score", SCORE)];
    let both = [recorded, written].concat();
    for (mods, expected) in [
        (&[recorded, written][..], (90.0, false, 1)),
        (&[written, recorded], (120.0, true, 0)),
        (&[&both[..]], (120.0, true, 1)),
    ] {
        let score = load(mods).unwrap().piece("camp").unwrap();
        assert_eq!((score.tempo().bpm(), score.has_recording(), score.onsets().count()), expected);
    }
}

#[test]
fn a_reload_decodes_only_what_has_changed() {
    let [music, sound] = &sample_files();
    let root = tempfile::tempdir().unwrap();
    let first: Mod = &[("music/camp.mp3", music), ("music/camp.ron", TEMPO), ("sounds/hit.wav", sound)];
    let old = Assets::load(read(root.path(), &[first]).unwrap()).unwrap();
    let files =
        read(root.path(), &[&[("music/camp.ron", b"(bpm: 100)"), ("sounds/hit.wav", music)]]).unwrap();
    assert!(files != old.data.files && files.plays_as(&old.data.files));
    let new = old.reload(files).unwrap();
    let is_kept = |name: &str| old.audio.decoded[name] == new.audio.decoded[name];
    assert!(is_kept("music/camp") && !is_kept("sounds/hit"));
    assert_eq!(new.piece("camp").unwrap().tempo().bpm(), 100.0);
}

#[test]
fn each_mistake_names_its_file_and_its_cause() {
    let [music, sound] = &sample_files();
    let with_settings =
        |text: &'static str| vec![("music/camp.mp3", &music[..]), ("music/camp.ron", text.as_bytes())];
    for (files, expected) in [
        (
            vec![("sounds/hitt.flac", &sound[..])],
            "hitt.flac: `hitt` is not a sound effect; the nearest is `hit`",
        ),
        (vec![("sounds/hit.wav", b"Not a sound at all.")], "hit.wav: it is not Vorbis, Opus, MP3,"),
        (
            vec![("sounds/hit.flac", sound), ("sounds/hit.mp3", music)],
            "hit.flac has the same name; keep one of them",
        ),
        (
            vec![("music/camp.mp3", music)],
            "camp.mp3: its tempo is not given; write `(bpm: 120, first_beat: 0.0)` in camp.ron",
        ),
        (
            vec![("music/camp.ron", TEMPO)],
            "camp.ron: there is no WAV, Ogg, FLAC or MP3 of that name beside it",
        ),
        (
            vec![("music/cmap.mp3", music), ("music/cmap.ron", TEMPO)],
            "cmap.mp3: `cmap` is not a piece that is played; the nearest is `camp`",
        ),
        (with_settings("(\nbpm: 1200)"), "camp.ron:2: its tempo must be from 20 to 400 BPM, not 1200"),
        (
            with_settings("(bpm: 120,\n\nfirst_beat: 250)"),
            "camp.ron:3: its first beat must be from 0 to 4.25 s, not 250",
        ),
        (
            with_settings("(bpm: 120,\nbeats: 64)"),
            "camp.ron:2: it is 8.5 beats long, so it cannot go round after 64",
        ),
        (with_settings("(bmp: 120)"), "camp.ron:1: `bmp` is not a field here; the nearest is `bpm`"),
    ] {
        let error = load(&[&files]).and_then(|assets| check::everything(&assets)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
