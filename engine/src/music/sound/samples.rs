//! Decodes a whole file into memory. An error is the cause, in words that follow the file's name.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use hecatia_decoder::{Decoder, Reader, Start};

use super::Sound;

/// A header that states more frames than this is from a writer that could not go back to fill in the true number.
const UNKNOWN_LENGTH: u64 = 1 << 27;
/// An MP3's padding is under two of its blocks, and quieter than this share of the sound before it.
const LONGEST_PADDING: usize = 2 * 1152;
const PADDING_LEVEL: f32 = 0.1;

/// A left and a right sample of 16 bits.
pub type PackedFrame = [i16; 2];

pub struct Samples {
    pub rate: u32,
    /// There is at least one.
    pub frames: Box<[PackedFrame]>,
    /// How many of them a loop plays: all but any padding. It is at least one.
    pub unpadded: usize,
}

impl Samples {
    pub fn load(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("cannot read it: {error}");
        let metadata = fs::metadata(path).map_err(unreadable)?;
        // Opening a pipe or a device can wait for ever.
        if !metadata.is_file() {
            return Err("it is not a file".to_owned());
        }
        Self::decode(Reader::new(File::open(path).map_err(unreadable)?, metadata.len()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        Self::decode(Reader::new(Cursor::new(bytes.to_vec()), bytes.len() as u64))
    }

    pub fn from_frames(rate: u32, frames: &[[f32; 2]]) -> Result<Self, String> {
        if !(8_000..=384_000).contains(&rate) {
            return Err(format!("its sample rate, {rate} Hz, is not from 8 to 384 kHz"));
        }
        check_length(frames.len())?;
        Self::new(rate, frames.iter().copied().map(pack).collect(), false)
    }

    /// Returns the frame of this number, or silence if there is none.
    pub fn frame(&self, number: i64) -> [f32; 2] {
        usize::try_from(number)
            .ok()
            .and_then(|index| self.frames.get(index))
            .map_or([0.0; 2], |&it| unpack(it))
    }

    fn decode(file: Reader) -> Result<Self, String> {
        let mut decoder = Decoder::open(file, Start::Trimmed).map_err(|cause| cause.to_string())?;
        let rate = decoder.sample_rate();
        let stated = decoder.stated_frames().filter(|&count| count < UNKNOWN_LENGTH).unwrap_or(0) as usize;
        check_length(stated)?;
        let mut frames = Vec::with_capacity(stated);
        let mut chunk = vec![[0.0; 2]; 4096];
        while let count @ 1.. = decoder.read(&mut chunk).map_err(|cause| cause.to_string())? {
            check_length(frames.len() + count)?;
            frames.extend(chunk[..count].iter().copied().map(pack));
        }
        // Some headers count the encoder's delay, which is dropped.
        if frames.len() + (stated / 10).min(rate as usize / 10) < stated {
            let [found, stated] = [frames.len(), stated].map(|count| count as f64 / f64::from(rate));
            return Err(format!("the audio is cut short at {found:.2} s, of {stated:.2} s"));
        }
        Self::new(rate, frames, decoder.is_padded())
    }

    fn new(rate: u32, frames: Vec<PackedFrame>, is_padded: bool) -> Result<Self, String> {
        if frames.is_empty() {
            return Err("it has no audio".to_owned());
        }
        let unpadded = frames.len() - if is_padded { padding(&frames) } else { 0 };
        Ok(Self { rate, frames: frames.into(), unpadded })
    }
}

pub fn pack(frame: [f32; 2]) -> PackedFrame {
    frame.map(|sample| (sample * 32_768.0).round() as i16)
}

pub fn unpack(frame: PackedFrame) -> [f32; 2] {
    frame.map(|sample| f32::from(sample) / 32_768.0)
}

/// Finds by ear how many of the last frames are padding.
fn padding(frames: &[PackedFrame]) -> usize {
    let levels =
        frames.iter().rev().map(|&frame| unpack(frame)).map(|[left, right]| left.abs().max(right.abs()));
    let loudest = levels.clone().take(2 * LONGEST_PADDING).fold(0.0, f32::max);
    levels.take(LONGEST_PADDING).take_while(|&level| level < loudest * PADDING_LEVEL).count()
}

fn check_length(frames: usize) -> Result<(), String> {
    if frames > Sound::MAX_FRAMES {
        return Err(format!(
            "it is over the limit of {} frames, which is 20 minutes at 48 kHz",
            Sound::MAX_FRAMES
        ));
    }
    Ok(())
}
