//! How much of an MP3 comes before its music.

use std::io;

use super::{Start, wrapping};
use crate::Reader;

/// The delay of LAME and of the decoder together, assumed when no tag gives it.
const USUAL_DELAY: u32 = 576 + 529;

/// Returns what to add to the reader's timestamps, which start at minus `tagged_delay`, for time to begin at `start`.
pub fn shift(start: Start, tagged_delay: Option<u32>, opens_with_silence: bool, sample_rate: u32) -> i64 {
    match start {
        Start::Trimmed if tagged_delay.is_some() => 0,
        Start::Trimmed => -i64::from(USUAL_DELAY),
        Start::AsInStepMania => {
            let block = if sample_rate >= 32_000 { 1152 } else { 576 };
            let silence = if opens_with_silence { block } else { 0 };
            i64::from(tagged_delay.unwrap_or(0)) + silence
        }
    }
}

/// The first block may hold a tag in place of audio. StepMania skips a `Xing` but plays the others as silence.
pub fn opens_with_silent_block(file: &mut Reader) -> io::Result<bool> {
    let start = wrapping::after_id3(file)?;
    let head = file.bytes_at(start, 8192)?;
    let block = head.windows(42).find(|block| block[0] == 0xff && block[1] >= 0xe0).unwrap_or_default();
    Ok(block.windows(4).any(|word| word == b"Info" || word == b"VBRI"))
}
