//! How much of an MP4's audio comes before its music: 20 to 50 ms of AAC. Symphonia does not say.

use crate::Reader;

const MAX_BOXES: usize = 64;
const MAX_HEADER_BYTES: u64 = 32 << 20;

/// Returns the encoder's delay in the track's time scale, from its edit list or else from iTunes's tag.
pub fn delay(file: &mut Reader) -> Option<u32> {
    if file.bytes_at(4, 4).ok()? != b"ftyp" {
        return None;
    }
    let movie = movie(file)?;
    let is_sound =
        |track: &&[u8]| find(track, &[b"mdia", b"hdlr"]).and_then(|it| it.get(8..12)) == Some(b"soun");
    let track = boxes(&movie, b"trak").find(is_sound)?;
    let edited = find(track, &[b"edts", b"elst"]).and_then(first_edit);
    edited.filter(|&delay| delay > 0).or_else(|| itunes_delay(&movie))
}

/// Returns the contents of the `moov` box, which may come after the audio.
fn movie(file: &mut Reader) -> Option<Vec<u8>> {
    let mut position = 0u64;
    for _ in 0..MAX_BOXES {
        let head = file.bytes_at(position, 16).ok()?;
        let size = match number(&head, 0, 4)? {
            1 => number(&head, 8, 8)?,
            size => size,
        };
        if head.get(4..8)? == b"moov" {
            return file.bytes_at(position + 8, size.checked_sub(8)?.min(MAX_HEADER_BYTES)).ok();
        }
        position = position.checked_add(size)?;
    }
    None
}

/// Returns the contents of each box called `name` in `bytes`.
fn boxes<'a>(mut bytes: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (whole, rest) = bytes.split_at_checked(number(bytes, 0, 4)? as usize)?;
        bytes = rest;
        whole.split_at_checked(8)
    });
    all.filter(move |(head, _)| head.ends_with(name)).map(|(_, contents)| contents)
}

fn find<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, name| boxes(bytes, name).next())
}

fn first_edit(list: &[u8]) -> Option<u32> {
    let width = if *list.first()? == 1 { 8 } else { 4 };
    let times = list.get(8..)?.chunks_exact(2 * width + 4).filter_map(|edit| number(edit, width, width));
    // An empty edit has a time of -1.
    times.filter_map(|time| i32::try_from(time).ok()).map(i32::unsigned_abs).next()
}

/// The tag's text is hexadecimal numbers, and the second is the delay.
fn itunes_delay(movie: &[u8]) -> Option<u32> {
    let name = b"iTunSMPB";
    let user_data = find(movie, &[b"udta"])?;
    let after = user_data.windows(name.len()).position(|word| word == name)? + name.len();
    let text = str::from_utf8(find(&user_data[after..], &[b"data"])?.get(8..)?).ok()?;
    u32::from_str_radix(text.split_whitespace().nth(1)?, 16).ok()
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}
