//! Streams an audio file as stereo frames.

use symphonia::core::errors::Error;
use symphonia::core::formats::{SeekMode, SeekTo};
use symphonia::core::packet::Packet;

use super::codec::Codec;
use super::container::{Container, damaged, guarded};
use super::{BadAudio, Reader, Start};

/// The left and right samples of one instant. Full scale is 1.
pub type Frame = [f32; 2];

/// A packet leans on those before it, so a seek starts decoding this many frames early.
const RUN_UP: i64 = 16_384;
/// The longest damage that silence stands in for, in seconds. A longer gap is a false timestamp.
const LONGEST_GAP: i64 = 30;

/// Decodes a packet at a time, at the file's own rate. It reads the disk, so keep it out of the audio callback.
pub struct Decoder {
    file: Reader,
    start: Start,
    container: Container,
    codec: Codec,
    planes: Vec<Vec<f32>>,
    packet: Vec<Frame>,
    /// The frame at which `packet` starts.
    packet_start: i64,
    /// The frame that is read next.
    position: i64,
    /// The last packet has been read.
    has_ended: bool,
}

impl Decoder {
    /// Reads the header of a file in any of the formats.
    pub fn open(file: Reader, start: Start) -> Result<Self, BadAudio> {
        let container = Container::open(file.clone(), start)?;
        // Trimming to an estimated end could lose the end of the song.
        let codec = guarded(|| Codec::new(&container.codec, !container.end_is_estimated))
            .map_err(|error| damaged(&error))?;
        let planes = Default::default();
        let packet = Default::default();
        Ok(Self {
            file,
            start,
            container,
            codec,
            planes,
            packet,
            packet_start: 0,
            position: 0,
            has_ended: false,
        })
    }

    /// Returns the frames in a second.
    #[must_use]
    pub fn sample_rate(&self) -> u32 {
        self.container.sample_rate
    }

    /// Returns the number of frames, if the header gives it exactly.
    #[must_use]
    pub fn stated_frames(&self) -> Option<u64> {
        self.container.frames().filter(|_| !self.is_padded())
    }

    /// Returns whether the encoder's padding is left on the end. Only an MP3 without a tag does not say how long that is.
    #[must_use]
    pub fn is_padded(&self) -> bool {
        self.container.end_is_estimated
    }

    /// Returns the time of the next frame, in seconds.
    #[must_use]
    pub fn position(&self) -> f64 {
        self.position as f64 / f64::from(self.sample_rate())
    }

    /// Fills `frames` and returns how many it wrote, which is fewer only at the end. Damaged packets
    /// come out as silence of the same length, so the music after them stays on its beats.
    pub fn read(&mut self, frames: &mut [Frame]) -> Result<usize, BadAudio> {
        let mut written = 0;
        while written < frames.len() {
            let free = &mut frames[written..];
            let into_packet = self.position.saturating_sub(self.packet_start);
            let count = if into_packet < 0 {
                let count = free.len().min(into_packet.unsigned_abs() as usize);
                free[..count].fill([0.0; 2]);
                count
            } else if let Some(ready @ [_, ..]) = self.packet.get(into_packet as usize..) {
                let count = free.len().min(ready.len());
                free[..count].copy_from_slice(&ready[..count]);
                count
            } else if self.decode_next().map_err(|error| damaged(&error))? {
                0
            } else {
                break;
            };
            written += count;
            self.position += count as i64;
        }
        Ok(written)
    }

    /// Moves to the frame nearest `seconds`, exactly. Past the end, there is nothing left to read.
    pub fn seek(&mut self, seconds: f64) -> Result<(), BadAudio> {
        let target = (seconds.clamp(0.0, 1e9) * f64::from(self.sample_rate())).round() as i64;
        let ts = self.container.timestamp_of(target - RUN_UP).into();
        // An MP4's reader cannot go back once it has ended.
        if self.has_ended {
            *self = Self::open(self.file.clone(), self.start)?;
        }
        let to = SeekTo::Timestamp { ts, track_id: self.container.track };
        // Symphonia seeks to the wrong place in ADPCM.
        let can_seek = self.container.codec.frames_per_block.is_none_or(|frames| frames == 1);
        if can_seek
            && target > 2 * RUN_UP
            && guarded(|| self.container.reader.seek(SeekMode::Accurate, to)).is_ok()
        {
            self.codec.reset();
            self.packet.clear();
            self.packet_start = 0;
        } else {
            // Reading skips everything before the position, so reopening the file always works.
            *self = Self::open(self.file.clone(), self.start)?;
        }
        self.position = target;
        Ok(())
    }

    /// Returns whether there was another packet.
    fn decode_next(&mut self) -> Result<bool, Error> {
        if self.has_ended {
            return Ok(false);
        }
        let Some(packet) = self.container.next_packet()? else {
            self.has_ended = true;
            return Ok(false);
        };
        self.packet.clear();
        let start = self.start_of(&packet);
        if start.saturating_sub(self.position) > LONGEST_GAP * i64::from(self.sample_rate()) {
            return Err(Error::DecodeError("its timestamps jump"));
        }
        self.packet_start = start;
        if start.saturating_add_unsigned(packet.block_dur().get()) < self.position - RUN_UP {
            return Ok(true);
        }
        match guarded(|| self.codec.decode(&packet, &mut self.planes)) {
            Ok(()) => mix_to_stereo(&self.planes, &mut self.packet),
            // Damage to AAC often looks like a feature that the decoder lacks.
            Err(Error::DecodeError(_) | Error::IoError(_) | Error::Unsupported(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    fn start_of(&self, packet: &Packet) -> i64 {
        self.container.frame_at(packet.pts.get().saturating_add_unsigned(packet.trim_start.get()))
    }
}

fn mix_to_stereo(planes: &[Vec<f32>], frames: &mut Vec<Frame>) {
    match planes {
        [] => {}
        [mono] => frames.extend(mono.iter().map(|&sample| [sample; 2])),
        [left, right, others @ ..] => {
            frames.extend(left.iter().zip(right).map(|(&left, &right)| [left, right]));
            for other in others {
                for (frame, sample) in frames.iter_mut().zip(other) {
                    *frame = frame.map(|side| side + sample / 2.0);
                }
            }
        }
    }
    // A WAV of floats can hold anything, and one NaN would poison every filter after it.
    for sample in frames.as_flattened_mut() {
        *sample = if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
    }
}
