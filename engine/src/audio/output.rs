//! kira's back end over cpal. Unlike kira's own, it reports when each sample will be heard.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::clock::Report;
use crate::Error;
use crate::music::Seconds;

/// Silence before beat 0, while the device's buffers fill and its timestamps settle.
pub(super) const LEAD_IN: Seconds = Seconds(0.5);
/// Shorter buffers underrun on a busy machine, and sounds on the grid gain nothing from them.
const BUFFER_FRAMES: u32 = 2048;
const SCRATCH_FRAMES: usize = 512;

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

/// Plays half a second of silence on the default device, to see that it works.
pub fn probe_output() -> Result<OutputInfo, Error> {
    let mut manager = Output::open()?;
    std::thread::sleep(Duration::from_millis(500));
    let output = manager.backend_mut();
    let heard = output.take_report().ok_or_else(|| no_sound("the device plays nothing"))?;
    Ok(OutputInfo {
        name: output
            .device
            .description()
            .map_or_else(|_| "default".to_owned(), |about| about.name().to_owned()),
        sample_rate: output.sample_rate(),
        latency: heard.latency,
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heard {
    pub report: Report,
    latency: Duration,
}

pub(super) struct Output {
    /// Counted by whichever sound leads, and read just before each buffer is mixed.
    pub position: Arc<AtomicI64>,
    device: cpal::Device,
    config: cpal::SupportedStreamConfig,
    stream: Option<(cpal::Stream, triple_buffer::Output<Option<Heard>>)>,
}

impl Output {
    pub fn open() -> Result<AudioManager<Self>, Error> {
        // With no sound card ALSA prints a screenful, where our one sentence says more.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        AudioManager::new(AudioManagerSettings::default())
    }

    pub fn sample_rate(&self) -> u32 {
        self.config.sample_rate()
    }

    /// The callback's newest word, if it has run since the last call.
    pub fn take_report(&mut self) -> Option<Heard> {
        let (_, reports) = self.stream.as_mut()?;
        reports.update().then(|| *reports.output_buffer())?
    }

    fn build<T: SizedSample + FromSample<f32>>(
        &self,
        mut renderer: Renderer,
        mut reports: triple_buffer::Input<Option<Heard>>,
    ) -> Result<cpal::Stream, cpal::Error> {
        let mut config = self.config.config();
        if let cpal::SupportedBufferSize::Range { min, max } = *self.config.buffer_size() {
            config.buffer_size = cpal::BufferSize::Fixed(BUFFER_FRAMES.max(min).min(max));
        }
        let (channels, rate, position) =
            (config.channels, f64::from(config.sample_rate), self.position.clone());
        let mut scratch = vec![0.0; SCRATCH_FRAMES * usize::from(channels)];
        let mix = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
            let latency = info.timestamp().playback.duration_since(info.timestamp().callback);
            let heard_at = Instant::now() + latency;
            let position = Seconds(position.load(Ordering::Relaxed) as f64 / rate);
            reports.write(Some(Heard { report: Report { position, heard_at }, latency }));
            renderer.on_start_processing();
            for samples in out.chunks_mut(scratch.len()) {
                renderer.process(&mut scratch[..samples.len()], channels);
                samples.iter_mut().zip(&scratch).for_each(|(sample, &mixed)| *sample = T::from_sample(mixed));
            }
        };
        // Streams report errors and play on, so the player watches for silence instead.
        self.device.build_output_stream(config, mix, |_| {}, None)
    }
}

impl Backend for Output {
    type Settings = ();
    type Error = Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), Error> {
        let device =
            cpal::default_host().default_output_device().ok_or_else(|| no_sound("none is connected"))?;
        let config = device.default_output_config().map_err(no_sound)?;
        let rate = config.sample_rate();
        let position = Arc::new(AtomicI64::new((-LEAD_IN.0 * f64::from(rate)) as i64));
        Ok((Self { position, device, config, stream: None }, rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Error> {
        let (input, reports) = triple_buffer::triple_buffer(&None);
        let stream = match self.config.sample_format() {
            SampleFormat::F32 => self.build::<f32>(renderer, input),
            SampleFormat::I32 => self.build::<i32>(renderer, input),
            SampleFormat::I24 => self.build::<cpal::I24>(renderer, input),
            SampleFormat::I16 => self.build::<i16>(renderer, input),
            SampleFormat::U16 => self.build::<u16>(renderer, input),
            other => return Err(no_sound(format_args!("it takes only {other} samples"))),
        };
        let stream = stream.map_err(no_sound)?;
        stream.play().map_err(no_sound)?;
        self.stream = Some((stream, reports));
        Ok(())
    }
}

pub(super) fn no_sound(cause: impl ToString) -> Error {
    Error::NoSound(cause.to_string().trim_end_matches('.').to_owned())
}
