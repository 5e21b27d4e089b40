//! Encodes stereo sound as an Ogg Opus file.

use opus_rs::{Application, OpusEncoder};

pub const RATE: u32 = 48_000;
/// 20 ms.
const PACKET_FRAMES: usize = 960;
const BITS_A_SECOND: i32 = 96_000;
/// The encoder's delay, which the player skips.
const PRE_SKIP: u16 = 312;
const PACKETS_A_PAGE: usize = 25;
const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;

/// Encodes this many `frames`, which `render` gives a block at a time.
pub fn encode(frames: u64, mut render: impl FnMut(&mut [[f32; 2]])) -> Result<Vec<u8>, &'static str> {
    let mut encoder = OpusEncoder::new(RATE as i32, 2, Application::Audio)?;
    encoder.bitrate_bps = BITS_A_SECOND;
    let total = frames + u64::from(PRE_SKIP);
    let mut packets = Vec::new();
    let mut block = [[0.0; 2]; PACKET_FRAMES];
    for _ in 0..total.div_ceil(PACKET_FRAMES as u64) {
        render(&mut block);
        let mut packet = vec![0; 1275];
        let length = encoder.encode(block.as_flattened(), PACKET_FRAMES, &mut packet)?;
        packet.truncate(length);
        packets.push(packet);
    }
    let head = [b"OpusHead\x01\x02", &PRE_SKIP.to_le_bytes()[..], &RATE.to_le_bytes(), &[0; 3]].concat();
    let mut file = page(FIRST_PAGE, 0, 0, &[head]);
    file.extend(page(0, 0, 1, &[b"OpusTags\x07\0\0\0hecatia\0\0\0\0".to_vec()]));
    for (index, packets) in (0..).zip(packets.chunks(PACKETS_A_PAGE)) {
        let end = total.min(u64::from(index + 1) * (PACKETS_A_PAGE * PACKET_FRAMES) as u64);
        file.extend(page(if end == total { LAST_PAGE } else { 0 }, end, index + 2, packets));
    }
    Ok(file)
}

fn page(flags: u8, end_frame: u64, number: u32, packets: &[Vec<u8>]) -> Vec<u8> {
    const CHECKSUM: std::ops::Range<usize> = 22..26;
    // A packet's length is as many 255s as fit, and then the rest.
    let lengths: Vec<u8> = packets
        .iter()
        .flat_map(|it| std::iter::repeat_n(255, it.len() / 255).chain([(it.len() % 255) as u8]))
        .collect();
    let mut page = [
        b"OggS\0",
        &[flags][..],
        &end_frame.to_le_bytes(),
        b"heca",
        &number.to_le_bytes(),
        &[0; 4],
        &[lengths.len() as u8],
        &lengths,
        &packets.concat(),
    ]
    .concat();
    let shift = |sum: u32, _| sum << 1 ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
    let checksum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
    page[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    page
}
