//! Renders a score to a WAV file, with no window or sound device:
//! `SCORE WAV RATE [--warp=AMOUNT] [EFFECT=BEATS]…`.

use std::error::Error;

use hecatia_engine::music::{Beat, Effect, Grid, Performer, Score, Seconds};

const USAGE: &str = "usage: SCORE WAV RATE [--warp=AMOUNT] [EFFECT=BEATS]...";
const PAST_THE_LOOP: Seconds = Seconds(4.0);

fn main() -> Result<(), Box<dyn Error>> {
    let (options, arguments): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let warp = match &options[..] {
        [] => 0.0,
        [option] => option.strip_prefix("--warp=").and_then(|amount| amount.parse().ok()).ok_or(USAGE)?,
        _ => return Err(USAGE.into()),
    };
    let [score, wav, rate, effects @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let score = Score::parse(&std::fs::read_to_string(score)?)?;
    let sample_rate = rate.parse()?;
    let repeat = |text: &String| -> Option<(Effect, f64)> {
        let (name, beats) = text.split_once('=')?;
        Some((score.effect(name)?, beats.parse().ok()?))
    };
    let effects: Vec<_> = effects.iter().map(repeat).collect::<Option<_>>().ok_or(USAGE)?;

    let spec = hound::WavSpec {
        channels: 2,
        sample_rate,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut out = hound::WavWriter::create(wav, spec)?;
    let tempo = score.tempo();
    let mut performer = Performer::new(score.clone(), sample_rate);
    performer.warp(warp);
    let end = tempo.time_of(score.length()).0 + PAST_THE_LOOP.0;
    let mut block = [[0.0; 2]; 256];
    let mut next = Beat(0.0);
    loop {
        let now = Seconds(performer.frames_rendered() as f64 / f64::from(sample_rate));
        if now.0 >= end {
            return Ok(out.finalize()?);
        }
        if Grid::per_beat(2).next(tempo.beat_at(now)) >= next {
            for &(effect, _) in effects.iter().filter(|(_, every)| next.0 % every == 0.0) {
                performer.cue(effect, next, 0.0);
            }
            next.0 += 0.5;
        }
        performer.render(&mut block);
        block.as_flattened().iter().try_for_each(|&sample| out.write_sample(sample))?;
    }
}
