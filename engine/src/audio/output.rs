//! One stream on the default device, through cpal. Any call here can hang on a faulty sound server.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use super::Player;
use super::callback::Callback;
use super::link::{DriverState, Link};
use crate::Error;
use crate::music::Score;

/// Names a sample rate to use in place of the device's default.
const RATE_VARIABLE: &str = "HECATIA_SAMPLE_RATE";
const RATES: RangeInclusive<u32> = 8_000..=384_000;

/// The device that sound comes out of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutputInfo {
    /// Its name.
    pub name: String,
    /// Samples a second.
    pub sample_rate: u32,
    /// How long after it is mixed a sample is heard, as the driver reports it.
    pub latency: Duration,
}

/// Plays a moment of silence on the default device, to see that it works. It takes three seconds at most.
pub fn probe_output() -> Result<OutputInfo, Error> {
    Player::new().into_output()
}

/// What a stream's callbacks have seen.
#[derive(Default)]
struct Counters {
    buffers: AtomicU32,
    frames_in_last: AtomicU32,
    underruns: AtomicU32,
    is_rerouted: AtomicBool,
    has_true_pace: AtomicBool,
}

/// How a stream is doing.
#[derive(Clone, Copy, Default)]
pub(super) struct StreamStats {
    pub buffers: u32,
    /// The length of the last one.
    pub buffer: Duration,
    pub underruns: u32,
}

/// Plays until it is dropped.
pub(super) struct Output {
    _stream: cpal::Stream,
    device: Option<cpal::DeviceId>,
    sample_rate: u32,
    counters: Arc<Counters>,
}

impl Output {
    /// Opens the default device, and asks it for buffers of the length `buffer`.
    pub fn open(score: Score, buffer: Duration) -> Result<(Self, OutputInfo, Link), Error> {
        let chosen_rate = chosen_rate()?;
        let device =
            cpal::default_host().default_output_device().ok_or_else(|| no_sound("none is connected"))?;
        let supported = device.default_output_config().map_err(no_sound)?;
        let mut config = supported.config();
        let sample_rate = chosen_rate.unwrap_or(config.sample_rate).clamp(*RATES.start(), *RATES.end());
        config.sample_rate = sample_rate;
        if let cpal::SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            let frames = (buffer.as_secs_f64() * f64::from(sample_rate)).round() as u32;
            // Windows reports only its period, but takes a buffer of any greater length.
            let max = if cfg!(windows) { u32::MAX } else { max };
            config.buffer_size = cpal::BufferSize::Fixed(frames.max(min).min(max));
        }

        let (callback, link) = Callback::new(score, sample_rate, config.channels);
        let counters = Arc::<Counters>::default();
        let build = match supported.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            other => return Err(no_sound(format_args!("it takes only {other} samples"))),
        };
        let stream = build(&device, config, callback, counters.clone()).map_err(no_sound)?;
        stream.play().map_err(no_sound)?;
        #[cfg(target_os = "linux")]
        {
            let counters = Arc::downgrade(&counters);
            super::routing::watch(move |routing| {
                let Some(counters) = counters.upgrade() else { return false };
                counters.is_rerouted.fetch_or(routing.has_changed, Relaxed);
                counters.has_true_pace.store(routing.is_pulse_on_pipewire, Relaxed);
                true
            });
        }

        let name =
            device.description().map_or_else(|_| "default".to_owned(), |about| about.name().to_owned());
        let output = Self { _stream: stream, device: device.id().ok(), sample_rate, counters };
        Ok((output, OutputInfo { name, sample_rate, latency: Duration::ZERO }, link))
    }

    pub fn stats(&self) -> StreamStats {
        StreamStats {
            buffers: self.counters.buffers.load(Relaxed),
            buffer: Duration::from_secs(self.counters.frames_in_last.load(Relaxed).into()) / self.sample_rate,
            underruns: self.counters.underruns.load(Relaxed),
        }
    }

    /// Returns whether the system now prefers another device, as when headphones are pulled out.
    pub fn is_superseded(&self) -> bool {
        let default = cpal::default_host().default_output_device().and_then(|device| device.id().ok());
        let differs = default.zip(self.device.as_ref()).is_some_and(|(default, ours)| default != *ours);
        differs || self.counters.is_rerouted.load(Relaxed)
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut callback: Callback,
    counters: Arc<Counters>,
) -> Result<cpal::Stream, cpal::Error> {
    let errors = counters.clone();
    let channels = u32::from(config.channels);
    let mix = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
        let latency = info.timestamp().playback.duration_since(info.timestamp().callback);
        let driver = DriverState {
            underruns: counters.underruns.load(Relaxed),
            has_true_pace: counters.has_true_pace.load(Relaxed),
        };
        callback.fill(out, Instant::now(), latency, driver);
        counters.frames_in_last.store(out.len() as u32 / channels, Relaxed);
        counters.buffers.fetch_add(1, Relaxed);
    };
    let note = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => _ = errors.underruns.fetch_add(1, Relaxed),
        ErrorKind::DeviceChanged => errors.is_rerouted.store(true, Relaxed),
        // Streams report errors and play on, so the watchdog looks for silence instead.
        _ => {}
    };
    device.build_output_stream(config, mix, note, None)
}

fn chosen_rate() -> Result<Option<u32>, Error> {
    let Some(text) = std::env::var_os(RATE_VARIABLE) else { return Ok(None) };
    let rate = text.to_str().and_then(|text| text.parse().ok()).filter(|rate| RATES.contains(rate));
    let (least, most) = RATES.into_inner();
    rate.map(Some).ok_or_else(|| {
        no_sound(format_args!("{RATE_VARIABLE} is {text:?}, and must be from {least} to {most}"))
    })
}

pub(super) fn no_sound(cause: impl ToString) -> Error {
    Error::NoSound(cause.to_string().trim_end_matches('.').to_owned())
}
