//! Buffers a few seconds of a recording. One thread decodes them, and the audio callback reads them.
//!
//! A frame is asked for by its number, so a callback that skips or is replaced need not signal the decoding thread.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU32};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{io, thread};

use super::Source;
use crate::music::Seconds;

/// The least audio that is buffered, which covers a bar that is joined in its middle, and a slow disk.
const BUFFERED: Seconds = Seconds(5.0);
const CHUNK: usize = 4096;
const FILL_INTERVAL: Duration = Duration::from_millis(40);

pub struct StreamBuffer {
    pub rate: f64,
    /// A ring of frames, each of two 16-bit samples.
    frames: Box<[AtomicU32]>,
    /// The numbers of the frames that the ring holds.
    first: AtomicI64,
    end: AtomicI64,
    /// The frame that is being played.
    wanted: AtomicI64,
}

pub struct BufferFiller<S> {
    source: S,
    buffer: Weak<StreamBuffer>,
}

impl StreamBuffer {
    /// Makes a buffer that is full from `start` on.
    pub fn new<S: Source>(source: S, start: Seconds) -> (Arc<Self>, BufferFiller<S>) {
        let rate = f64::from(source.sample_rate().clamp(1, 384_000));
        let length = ((rate * BUFFERED.0) as usize).max(4 * CHUNK).next_power_of_two();
        let buffer = Arc::new(Self {
            rate,
            frames: (0..length).map(|_| AtomicU32::new(0)).collect(),
            first: 0.into(),
            end: 0.into(),
            wanted: ((start.0 * rate) as i64).into(),
        });
        let mut filler = BufferFiller { source, buffer: Arc::downgrade(&buffer) };
        filler.fill();
        (buffer, filler)
    }

    /// Records which frame is being played, and returns the frames that are ready.
    pub fn want(&self, frame: i64) -> Range<i64> {
        self.wanted.store(frame, Relaxed);
        let end = self.end.load(Acquire);
        self.first.load(Acquire)..end
    }

    pub fn frame(&self, number: i64) -> [f32; 2] {
        let samples: [i16; 2] = bytemuck::cast(self.slot(number).load(Relaxed));
        samples.map(|sample| f32::from(sample) / f32::from(i16::MAX))
    }

    fn slot(&self, number: i64) -> &AtomicU32 {
        &self.frames[number as usize & (self.frames.len() - 1)]
    }
}

impl<S: Source> BufferFiller<S> {
    pub fn spawn(mut self) -> io::Result<()> {
        let work = move || {
            while self.fill().is_some() {
                thread::sleep(FILL_INTERVAL);
            }
        };
        thread::Builder::new().name("recording".to_owned()).spawn(work).map(drop)
    }

    /// Fills the buffer. Returns `None` once the buffer has been dropped.
    pub fn fill(&mut self) -> Option<()> {
        let buffer = self.buffer.upgrade()?;
        let length = buffer.frames.len() as i64;
        let chunk = CHUNK as i64;
        loop {
            // What was played last stays, since each frame is made from its neighbours.
            let oldest = buffer.wanted.load(Relaxed).saturating_sub(chunk).clamp(0, i64::MAX / 2);
            let mut first = buffer.first.load(Relaxed);
            let mut end = buffer.end.load(Relaxed);
            if !(first..=end).contains(&oldest) {
                first = oldest;
                end = oldest;
                buffer.first.store(i64::MAX, Release);
                buffer.end.store(end, Release);
                self.source.seek(Seconds(oldest as f64 / buffer.rate));
            }
            if end + chunk > oldest + length {
                return Some(());
            }
            buffer.first.store(first.max(end + chunk - length), Release);
            let mut frames = [[0.0; 2]; CHUNK];
            let count = self.source.read(&mut frames).min(CHUNK);
            frames[count..].fill([0.0; 2]);
            for (number, frame) in (end..).zip(frames) {
                let samples = frame.map(|sample| (sample * f32::from(i16::MAX)).round() as i16);
                buffer.slot(number).store(bytemuck::cast(samples), Relaxed);
            }
            buffer.end.store(end + chunk, Release);
        }
    }
}
