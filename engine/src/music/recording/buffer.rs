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
use crate::music::sound::{PackedFrame, pack, unpack};

/// The least audio that is buffered, which covers a bar that is joined in its middle, and a slow disk.
const BUFFERED: Seconds = Seconds(5.0);
const CHUNK: usize = 4096;
const FILL_INTERVAL: Duration = Duration::from_millis(40);

pub struct StreamBuffer {
    pub rate: f64,
    /// The frames from just before beat 0, which are kept so that a new start need not wait for the decoder.
    head: Box<[PackedFrame]>,
    head_start: i64,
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
    pub fn new<S: Source>(mut source: S, start: Seconds) -> (Arc<Self>, BufferFiller<S>) {
        let rate = f64::from(source.sample_rate().clamp(1, 384_000));
        let length = ((rate * BUFFERED.0) as usize).max(4 * CHUNK).next_power_of_two();
        let head_start = oldest_for((start.0 * rate) as i64);
        if head_start > 0 {
            source.seek(Seconds(head_start as f64 / rate));
        }
        let head = (0..length / CHUNK).flat_map(|_| read_chunk(&mut source)).collect();
        let head_end = head_start + length as i64;
        let buffer = Arc::new(Self {
            rate,
            head,
            head_start,
            frames: (0..length).map(|_| AtomicU32::new(0)).collect(),
            first: head_end.into(),
            end: head_end.into(),
            wanted: head_start.into(),
        });
        let filler = BufferFiller { source, buffer: Arc::downgrade(&buffer) };
        (buffer, filler)
    }

    /// Records which frame is being played.
    pub fn want(&self, frame: i64) {
        self.wanted.store(frame, Relaxed);
    }

    /// Returns the frames that are ready in the ring.
    pub fn ready(&self) -> Range<i64> {
        let end = self.end.load(Acquire);
        self.first.load(Acquire)..end
    }

    /// Returns a frame, unless it is neither in the head nor `ready`. Before the first there is silence.
    pub fn frame(&self, number: i64, ready: &Range<i64>) -> Option<[f32; 2]> {
        if number < 0 {
            Some([0.0; 2])
        } else if self.head_range().contains(&number) {
            Some(unpack(self.head[(number - self.head_start) as usize]))
        } else {
            ready.contains(&number).then(|| unpack(bytemuck::cast(self.slot(number).load(Relaxed))))
        }
    }

    fn head_range(&self) -> Range<i64> {
        self.head_start..self.head_start + self.head.len() as i64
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
            // While the head is played, the ring is filled with what follows it.
            let oldest = oldest_for(buffer.wanted.load(Relaxed)).max(buffer.head_range().end);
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
            for (number, frame) in (end..).zip(read_chunk(&mut self.source)) {
                buffer.slot(number).store(bytemuck::cast(frame), Relaxed);
            }
            buffer.end.store(end + chunk, Release);
        }
    }
}

/// Returns the oldest frame to keep while `wanted` is played. Each frame is made from its neighbours.
fn oldest_for(wanted: i64) -> i64 {
    wanted.saturating_sub(CHUNK as i64).clamp(0, i64::MAX / 2)
}

fn read_chunk(source: &mut impl Source) -> [PackedFrame; CHUNK] {
    let mut frames = [[0.0; 2]; CHUNK];
    let count = source.read(&mut frames).min(CHUNK);
    frames[count..].fill([0.0; 2]);
    frames.map(pack)
}
