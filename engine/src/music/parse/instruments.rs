//! Reads `instrument` blocks and the `room` line.

use std::f32::consts::FRAC_1_SQRT_2;

use super::instrument::{Envelope, Filter, Instrument, Layer, MAX_LAYERS, Mix, Room, Sweep, Vibrato, Wave};
use super::{Beat, Block, Line, Pitch, Result, Seconds, Settings};

const KEYWORDS: &str = "sine, triangle, saw, pulse, fm, pluck, noise, \
    pitch, envelope, bend, vibrato, low-pass, high-pass or mix";

/// Reads an `instrument` block.
pub fn instrument(block: &Block) -> Result<Instrument> {
    block.head.settings_after_name()?.finish()?;
    let mut instrument = Instrument::default();
    for line in block.body.iter().flat_map(Line::clauses) {
        if line.keyword == "pitch" {
            (instrument.pitch, instrument.folded) = pitch(&line)?;
            continue;
        }
        let mut settings = Settings::new(&line, &line.rest);
        match line.keyword {
            "envelope" => instrument.envelope = envelope(&mut settings)?,
            "bend" => instrument.bend = sweep(&mut settings, "from")?,
            "vibrato" => instrument.vibrato = vibrato(&mut settings)?,
            "low-pass" => instrument.low_pass = Some(filter(&mut settings)?),
            "high-pass" => instrument.high_pass = Some(filter(&mut settings)?),
            "mix" => instrument.mix = mix(&mut settings)?,
            _ => instrument.layers.push(layer(&line, &mut settings)?),
        }
        settings.finish()?;
    }
    if !(1..=MAX_LAYERS).contains(&instrument.layers.len()) {
        let cause = format!("an instrument needs 1 to {MAX_LAYERS} waves");
        return Err(block.head.error(cause));
    }
    Ok(instrument)
}

/// Reads the `room` line.
pub fn room(line: &Line) -> Result<Room> {
    let default = Room::default();
    let mut settings = Settings::new(line, &line.rest);
    let room = Room {
        reverb_decay: settings.seconds("reverb", default.reverb_decay)?,
        echo_delay: Beat(settings.number("echo", 0.1..=Room::LONGEST_ECHO.0, default.echo_delay.0)?),
        echo_feedback: settings.number("feedback", 0.0..=0.9, default.echo_feedback)?,
    };
    settings.finish()?;
    Ok(room)
}

fn pitch(line: &Line) -> Result<(Pitch, bool)> {
    let pitch = match line.rest[..] {
        [name] => Pitch::parse(name).map(|pitch| (pitch, false)),
        [name, "folded"] => Pitch::parse(name).map(|pitch| (pitch, true)),
        _ => None,
    };
    pitch.ok_or_else(|| line.error("expected something like `pitch A3` or `pitch A3 folded`"))
}

fn layer(line: &Line, settings: &mut Settings) -> Result<Layer> {
    let never = Seconds(f64::INFINITY);
    let wave = match line.keyword {
        "sine" => Wave::Sine,
        "triangle" => Wave::Triangle,
        "saw" => Wave::Saw,
        "noise" => Wave::Noise,
        "pulse" => Wave::Pulse { width: settings.number("width", 0.05..=0.95, 0.5)? },
        "fm" => Wave::Fm {
            ratio: settings.number("ratio", 0.1..=16.0, 1.0)?,
            index: settings.number("index", 0.0..=10.0, 1.0)?,
            fade: settings.seconds("fade", never)?,
        },
        "pluck" => Wave::Pluck {
            position: settings.number("position", 0.05..=0.5, 0.2)?,
            ring: settings.seconds("ring", Seconds(2.0))?,
        },
        _ => return Err(line.unexpected(KEYWORDS)),
    };
    Ok(Layer {
        wave,
        level: settings.number("level", 0.0..=1.0, 1.0)?,
        tune: settings.number("tune", -48.0..=48.0, 0.0)?,
        decay: settings.seconds("decay", never)?,
    })
}

fn envelope(settings: &mut Settings) -> Result<Envelope> {
    let default = Envelope::default();
    Ok(Envelope {
        attack: settings.seconds("attack", default.attack)?,
        decay: settings.seconds("decay", default.decay)?,
        sustain: settings.number("sustain", 0.0..=1.0, default.sustain)?,
        release: settings.seconds("release", default.release)?,
    })
}

fn sweep(settings: &mut Settings, amount: &'static str) -> Result<Sweep> {
    Ok(Sweep {
        semitones: settings.number(amount, -72.0..=72.0, 0.0)?,
        decay: settings.seconds("decay", Seconds(0.2))?,
    })
}

fn vibrato(settings: &mut Settings) -> Result<Vibrato> {
    Ok(Vibrato {
        semitones: settings.number("depth", 0.0..=12.0, 0.2)?,
        hertz: settings.number("hz", 0.1..=40.0, 5.5)?,
        onset: settings.seconds("onset", Seconds(0.4))?,
    })
}

fn filter(settings: &mut Settings) -> Result<Filter> {
    Ok(Filter {
        hertz: settings.number("hz", 10.0..=20_000.0, 1000.0)?,
        q: settings.number("q", 0.5..=10.0, FRAC_1_SQRT_2)?,
        sweep: sweep(settings, "sweep")?,
    })
}

fn mix(settings: &mut Settings) -> Result<Mix> {
    let default = Mix::default();
    Ok(Mix {
        decibels: settings.number("db", -80.0..=0.0, default.decibels)?,
        pan: settings.number("pan", -1.0..=1.0, default.pan)?,
        reverb: settings.number("reverb", 0.0..=1.0, default.reverb)?,
        echo: settings.number("echo", 0.0..=1.0, default.echo)?,
    })
}
