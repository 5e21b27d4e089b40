//! How much of an MP3 comes before its music.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::Start;

/// The delay of LAME and of the decoder together, assumed when no tag gives it.
const USUAL_DELAY: u32 = 576 + 529;

/// Returns what to add to the reader's timestamps, which start at minus `tagged_delay`, for time to begin at `start`.
pub fn shift(path: &Path, start: Start, tagged_delay: Option<u32>, sample_rate: u32) -> i64 {
    match start {
        Start::Trimmed if tagged_delay.is_some() => 0,
        Start::Trimmed => -i64::from(USUAL_DELAY),
        Start::AsInStepMania => {
            let block = if sample_rate >= 32_000 { 1152 } else { 576 };
            let silence = if opens_with_silent_block(path).unwrap_or(false) { block } else { 0 };
            i64::from(tagged_delay.unwrap_or(0)) + silence
        }
    }
}

/// The first block may hold a tag in place of audio. StepMania skips a `Xing` but plays the others as silence.
fn opens_with_silent_block(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut position = 0;
    loop {
        let mut head = Vec::new();
        file.seek(SeekFrom::Start(position))?;
        file.by_ref().take(8192).read_to_end(&mut head)?;
        if let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = head[..] {
            position += 10 + [a, b, c, d].iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
            continue;
        }
        let block = head.windows(42).find(|block| block[0] == 0xff && block[1] >= 0xe0).unwrap_or_default();
        return Ok(block.windows(4).any(|word| word == b"Info" || word == b"VBRI"));
    }
}
