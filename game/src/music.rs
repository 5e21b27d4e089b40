//! Lists the soundtrack, and renders a piece as the game would play it.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use hecatia_client::soundtrack::{Arrangement, PIECES, SONG};
use hecatia_client::{Assets, Error};
use hecatia_engine::music::{Beat, Effect, Grid, Performer, Score, Seconds};
use hecatia_sim::units::{Body, Trio};
use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::{Value, json};

use super::{refuse, say};

const RATE: u32 = 48_000;
/// So that the loop point is in the file.
const PAST_THE_LOOP: Seconds = Seconds(4.0);

#[derive(clap::Args)]
pub struct Options {
    /// The piece to render. With none, lists them all
    #[arg(requires = "output", value_parser = PossibleValuesParser::new(PIECES.into_iter().chain([SONG])))]
    piece: Option<String>,
    /// The file to write: one pass and four seconds more, in stereo at 48 kHz
    #[arg(short, long, value_name = "FILE.wav", requires = "piece")]
    output: Option<PathBuf>,
    /// At this level of the groove, as the game shows it
    #[arg(long, value_name = "1..4", requires = "piece", default_value_t = Arrangement::TOP_GROOVE as u8 + 1, value_parser = clap::value_parser!(u8).range(1..=Arrangement::TOP_GROOVE as i64 + 1))]
    groove: u8,
    /// With this many of the parts `first`, `second` and `third`, whatever the groove
    #[arg(long, value_name = "N", requires = "piece", value_parser = clap::value_parser!(u8).range(..=Arrangement::MOST_STONES as i64))]
    stones: Option<u8>,
    /// The variation that hallways play
    #[arg(long, requires = "piece")]
    hallway: bool,
    /// Without the motifs of these bodies
    #[arg(long, value_name = "BODIES", requires = "piece", value_delimiter = ',', value_parser = PossibleValuesParser::new(Body::ALL.map(Body::name)))]
    fallen: Vec<String>,
    /// As sour as afflictions make it
    #[arg(long, requires = "piece")]
    stressed: bool,
    /// Also sound an effect every so many beats, such as `hit=2` or `shot-hell=0.5`
    #[arg(long, value_name = "EFFECT=BEATS", requires = "piece", value_parser = parse_cue)]
    cue: Vec<(String, f64)>,
    /// List them as one JSON object
    #[arg(long, conflicts_with = "piece")]
    json: bool,
}

pub fn run(assets: &Assets, options: &Options) -> Result<(), Error> {
    let (Some(name), Some(path)) = (&options.piece, &options.output) else {
        return list(assets, options.json);
    };
    let motifs = Trio::from_fn(|body: Body| options.fallen.iter().all(|fallen| fallen != body.name()));
    let groove = usize::from(options.groove) - 1;
    let stones = options.stones.map_or(groove, usize::from);
    let arrangement = Arrangement { is_variation: options.hallway, stones, groove, motifs };
    let score = assets.piece(name)?.muting(&arrangement.muted());
    let find = |(name, beats): &(String, f64)| {
        (
            score.effect(name).unwrap_or_else(|| {
                refuse(format_args!("`{name}` is not an effect in assets/music/effects.part"))
            }),
            *beats,
        )
    };
    let cues: Vec<_> = options.cue.iter().map(find).collect();
    render(&score, options.stressed, &cues, path)
        .map_err(|error| Error::file(path, format_args!("cannot write it: {error}")))
}

fn list(assets: &Assets, as_json: bool) -> Result<(), Error> {
    let mut pieces = Vec::new();
    for name in PIECES {
        let score = assets.piece(name)?;
        let title = assets.title_of_piece(name);
        let bpm = score.tempo().bpm();
        let seconds = score.tempo().time_of(score.length()).0.round() as u64;
        pieces.push(json!({"name": name, "title": title, "bpm": bpm, "seconds": seconds}));
        if !as_json {
            say(format_args!("{name:10} {bpm:3} BPM  {}:{:02}  {title}", seconds / 60, seconds % 60))?;
        }
    }
    if as_json { say(json!({"pieces": Value::Array(pieces)})) } else { Ok(()) }
}

fn render(score: &Score, is_stressed: bool, cues: &[(Effect, f64)], path: &Path) -> hound::Result<()> {
    let spec =
        WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut out = WavWriter::create(path, spec)?;
    let mut performer = Performer::new(score.clone(), RATE);
    performer.warp(f32::from(is_stressed));
    let tempo = score.tempo();
    let mut block = [[0.0; 2]; 256];
    let mut next = Beat(0.0);
    let end = tempo.time_of(score.length()).0 + PAST_THE_LOOP.0;
    while let now = performer.frames_rendered() as f64 / f64::from(RATE)
        && now < end
    {
        if Grid::per_beat(2).next(tempo.beat_at(Seconds(now))) >= next {
            for cue in cues.iter().filter(|cue| next.0 % cue.1 == 0.0) {
                performer.cue(cue.0, next, 0.0);
            }
            next.0 += 0.5;
        }
        performer.render(&mut block);
        for sample in block.as_flattened() {
            out.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
    }
    out.finalize()
}

fn parse_cue(text: &str) -> Result<(String, f64), &'static str> {
    let (name, beats) = text.split_once('=').unwrap_or((text, ""));
    let beats = beats.parse().ok().filter(|&beats: &f64| beats > 0.0 && beats % 0.5 == 0.0);
    Ok((name.to_owned(), beats.ok_or("expected a name, `=`, and a multiple of half a beat")?))
}
