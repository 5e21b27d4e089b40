//! Looks at what is around the audio. Symphonia would search any file for something that it knows, and so take an
//! archive for the first song in it.

use std::io;

use crate::Reader;

/// How the files start that hold no audio which can be decoded.
const FOREIGN: [&[u8]; 11] = [
    b"PK\x03\x04",
    b"Rar!",
    b"7z\xbc\xaf",
    b"\x1f\x8b\x08",
    b"\x30\x26\xb2\x75",
    b"\x1a\x45\xdf\xa3",
    b"MAC ",
    b"wvpk",
    b"MPCK",
    b"TTA1",
    b"DSD ",
];
/// Where a tar archive has its mark.
const TAR_MARK_AT: usize = 257;
const WAVE_FORMAT_MP3: [u8; 2] = [0x55, 0];
/// The most ID3 tags or RIFF chunks that are passed over.
const MAX_CHUNKS: usize = 64;

/// Narrows an MP3 in a RIFF wrapper to the MP3. Returns whether the file may be audio at all.
pub fn unwrap(file: &mut Reader) -> io::Result<bool> {
    let start = after_id3(file)?;
    let head = file.bytes_at(start, 512)?;
    if FOREIGN.iter().any(|mark| head.starts_with(mark))
        || head.get(TAR_MARK_AT..).is_some_and(|rest| rest.starts_with(b"ustar"))
    {
        return Ok(false);
    }
    if let [b'R', b'I', b'F', b'F', _, _, _, _, a, b, c, d, ..] = head[..] {
        narrow_to_mp3(file, start + 12, [a, b, c, d] == *b"RMP3")?;
    }
    Ok(true)
}

fn narrow_to_mp3(file: &mut Reader, mut position: u64, mut is_mp3: bool) -> io::Result<()> {
    for _ in 0..MAX_CHUNKS {
        let head = file.bytes_at(position, 10)?;
        let [_, _, _, _, a, b, c, d, ..] = head[..] else { break };
        let size = u64::from(u32::from_le_bytes([a, b, c, d]));
        match &head[..4] {
            b"fmt " => is_mp3 |= head[8..] == WAVE_FORMAT_MP3,
            // A writer that could not go back leaves the size at 0.
            b"data" if is_mp3 => return file.narrow(position + 8, if size == 0 { u64::MAX } else { size }),
            b"data" => break,
            _ => {}
        }
        position += 8 + size.next_multiple_of(2);
    }
    Ok(())
}

/// Returns where the ID3 tags at the start of a file end.
pub fn after_id3(file: &mut Reader) -> io::Result<u64> {
    let mut position = 0;
    for _ in 0..MAX_CHUNKS {
        let [b'I', b'D', b'3', _, _, _, a, b, c, d] = file.bytes_at(position, 10)?[..] else { break };
        position += 10 + [a, b, c, d].iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
    }
    Ok(position)
}
