//! Says where a song's beats and notes fall.

use std::path::PathBuf;

use hecatia_client::music::song_loader;
use hecatia_client::profile::home;
use hecatia_client::profile::songs::SongPreferences;
use hecatia_client::{Assets, Error, warn};
use hecatia_save::JsonFile;
use hecatia_songs::{ChartHeader, Origin, Song};
use serde_json::json;

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// A song's folder, a .ssc, .sm, .dwi or .osu file, a zipped pack, or an audio file
    path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(assets: &Assets, options: &Options) -> Result<(), Error> {
    let data_folder = home::data_folder(&assets.data.files);
    let preferences =
        data_folder.as_ref().and_then(|folder| SongPreferences::read(folder).ok()).unwrap_or_default();
    let song = Song::read(&options.path, &song_loader::folders(&preferences, data_folder.as_deref()))?;
    let correction = preferences.corrections.get(&song.path);
    let song = correction.map_or(song.clone(), |correction| song.corrected(correction));
    for warning in &song.warnings {
        warn(format_args!("warning: {warning}"));
    }
    let timing = &song.timing;
    let artist = &song.details.artist.native;
    let source = match song.origin {
        Origin::Simfile => "simfile",
        Origin::Steady => "steady",
        _ => "drifting",
    };
    if options.json {
        return say(json!({
            "title": song.title(), "artist": artist, "bpm": timing.bpm, "beats": timing.beats, "bar_lines": timing.bar_lines,
            "source": source, "confidence": song.confidence, "corrected": correction.is_some(),
            "charts": song.charts,
            "warnings": Vec::from_iter(song.warnings.iter().map(ToString::to_string)),
        }));
    }
    say(format_args!("{}{}{artist}", song.title(), if artist.is_empty() { "" } else { ", by " }))?;
    let [first, last] = [timing.beats.first(), timing.beats.last()].map(|beat| beat.map_or(0.0, |it| it.0));
    let bpm = timing.bpm.0;
    let beats = timing.beats.len();
    let bars = timing.bar_lines.len();
    let stops = timing.pauses.len();
    say(format_args!("Tempo   {bpm:.2} BPM at first"))?;
    say(format_args!("Beats   {beats}, from {first:.3} s to {last:.3} s. Bars: {bars}. Stops: {stops}"))?;
    for chart in &song.charts {
        let ChartHeader { kind, difficulty, meter, .. } = &chart.header;
        say(format_args!("Chart   {kind}, {difficulty:?} {meter}. Notes: {}", chart.notes.len()))?;
    }
    let corrected = if correction.is_some() { ", and as you corrected it" } else { "" };
    match song.origin {
        Origin::Simfile => say(format_args!("Timing  from its simfile{corrected}")),
        _ => say(format_args!("Timing  {source}, by ear, {:.0}% sure{corrected}", 100.0 * song.confidence.0)),
    }
}
