//! The whole of the audio callback, and the kira back end that it drives. It needs no device.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use cpal::{FromSample, Sample};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::link::{DriverState, Link, Mix, Plan, Report};
use super::pauses::Pauses;
use super::sound::MusicSound;
use super::voice_mixer::VoiceMixer;
use super::voices::empty_slots;
use crate::music::{Performer, Programme, Score, Seconds};

const SCRATCH_FRAMES: usize = 512;
/// The length of both queues. One fills only when its reader has stopped, and then what is lost would be stale.
const QUEUE: usize = 256;

/// A back end that only keeps kira's renderer, for whoever wants samples.
struct Mixer(Option<Renderer>);

impl Backend for Mixer {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Mixes one stream. Unlike kira's own back end, it reports when each buffer will be heard.
pub(super) struct Callback {
    manager: AudioManager<Mixer>,
    reports: rtrb::Producer<Report>,
    scratch: Vec<f32>,
    rate: f64,
    channels: u16,
    frames_mixed: u64,
}

impl Callback {
    /// Creates a callback that is silent until a plan comes over the link. Any `score` will do.
    pub fn new(score: Score, sample_rate: u32, channels: u16) -> (Self, Link) {
        let plan = Plan { origin: None, pauses: Pauses::none(), programme: Programme::new(score.clone()) };
        let plan = triple_buffer::triple_buffer(&plan);
        let mix = triple_buffer::triple_buffer(&Mix::AS_COMPOSED);
        let slots = triple_buffer::triple_buffer(&empty_slots());
        let cues = rtrb::RingBuffer::new(QUEUE);
        let reports = rtrb::RingBuffer::new(QUEUE);
        let performer = Performer::new(score, sample_rate);
        let rate = f64::from(sample_rate);

        let settings = AudioManagerSettings { backend_settings: sample_rate, ..Default::default() };
        let Ok(mut manager) = AudioManager::new(settings);
        let voices = VoiceMixer::new(slots.1, sample_rate);
        let sound = MusicSound {
            performer,
            voices,
            rate,
            plan: plan.1,
            mix: mix.1,
            cues: cues.1,
            frame: 0,
            level: 1.0,
        };
        manager.play(sound).expect("a new mixer has room for one sound");

        let scratch = vec![0.0; SCRATCH_FRAMES * usize::from(channels)];
        let link = Link { plan: plan.0, mix: mix.0, voices: slots.0, cues: cues.0, reports: reports.1 };
        (Self { manager, reports: reports.0, scratch, rate, channels, frames_mixed: 0 }, link)
    }

    /// Mixes the next frames into `out`, the first of which is heard `latency` after `now`.
    pub fn fill<T>(&mut self, out: &mut [T], now: Instant, latency: Duration, driver: DriverState)
    where
        T: Sample + FromSample<f32>,
    {
        let frames = (out.len() / usize::from(self.channels)) as u64;
        let [position, length] = [self.frames_mixed, frames].map(|frames| Seconds(frames as f64 / self.rate));
        let _ = self.reports.push(Report { position, length, mixed_at: now, latency, driver });
        self.frames_mixed += frames;

        let Mixer(Some(renderer)) = self.manager.backend_mut() else { return };
        renderer.on_start_processing();
        for samples in out.chunks_mut(self.scratch.len()) {
            renderer.process(&mut self.scratch[..samples.len()], self.channels);
            for (sample, &mixed) in samples.iter_mut().zip(&self.scratch) {
                *sample = T::from_sample(mixed);
            }
        }
    }
}
