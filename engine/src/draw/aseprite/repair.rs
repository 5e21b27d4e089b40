//! Rewrites an Aseprite file so that the `asefile` crate takes what today's Aseprite saves.
//!
//! The crate refuses colour profiles, reversed ping-pongs and chunks that it does not know, and it draws reference
//! layers. Offsets are those of Aseprite's `ase-file-specs.md`.

use std::collections::HashMap;
use std::io::Read;

use glam::uvec2;

use super::check_size;

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;

const OLD_PALETTES: [u16; 2] = [0x0004, 0x0011];
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

#[derive(Default)]
pub(super) struct Repaired {
    pub bytes: Vec<u8>,
    /// The ping-pong tags that start from their last frame.
    pub reversed_tags: Vec<u32>,
    /// Each z-index that is not 0, by frame and layer.
    pub z_indices: HashMap<(u32, u32), i16>,
    header_flags: u32,
    /// The opacity of each group that the next layer can be in, from the outermost.
    groups: Vec<u8>,
}

pub(super) fn repair(bytes: &[u8]) -> Result<Repaired, String> {
    if word(bytes, 4) != Ok(0xa5e0) {
        return Err("it is not an Aseprite file".to_owned());
    }
    let frames = word(bytes, 6)?;
    check_size(uvec2(word(bytes, 8)?.into(), word(bytes, 10)?.into()), frames.into())?;
    let header = part(bytes, 0, HEADER)?.to_vec();
    let mut repaired = Repaired { bytes: header, header_flags: dword(bytes, 14)?, ..Repaired::default() };
    // The shape of a pixel on the artist's screen changes no pixel.
    repaired.bytes[34..36].fill(1);
    let mut start = HEADER;
    for index in 0..frames.into() {
        let added = dword(bytes, start)
            .and_then(|length| part(bytes, start, length as usize))
            .and_then(|frame| repaired.add_frame(index, frame).map(|()| frame.len()));
        start += added.map_err(|cause| format!("frame {}: {cause}", index + 1))?;
    }
    Ok(repaired)
}

impl Repaired {
    fn add_frame(&mut self, index: u32, frame: &[u8]) -> Result<(), String> {
        let mut kept = part(frame, 0, FRAME_HEADER)?.to_vec();
        let listed = if dword(frame, 12)? == 0 { word(frame, 6)?.into() } else { dword(frame, 12)? };
        let (mut start, mut count) = (FRAME_HEADER, 0u32);
        for _ in 0..listed {
            let mut chunk = part(frame, start, dword(frame, start)? as usize)?.to_vec();
            start += chunk.len();
            let kind = word(&chunk, 4)?;
            let data = &mut chunk[CHUNK_HEADER..];
            match kind {
                LAYER => self.mend_layer(data)?,
                CEL => self.check_cel(index, data)?,
                TAGS => self.mend_tags(data)?,
                TILESET => check_size(
                    uvec2(word(data, 12)?.into(), word(data, 14)?.into()),
                    dword(data, 8)? as usize,
                )?,
                _ if kind == PALETTE || OLD_PALETTES.contains(&kind) => {}
                _ => continue,
            }
            kept.extend(chunk);
            count += 1;
        }
        let length = kept.len() as u32;
        kept[..4].copy_from_slice(&length.to_le_bytes());
        kept[6..8].fill(0);
        kept[12..16].copy_from_slice(&count.to_le_bytes());
        self.bytes.extend(kept);
        Ok(())
    }

    fn mend_layer(&mut self, data: &mut [u8]) -> Result<(), String> {
        const VISIBLE: u8 = 1;
        const REFERENCE: u8 = 64;
        let (is_group, depth, opacity) = (word(data, 2)? == 1, word(data, 4)?, part(data, 12, 1)?[0]);
        if data[0] & REFERENCE != 0 {
            data[0] &= !VISIBLE;
        }
        // The header says whether layers have an opacity, and whether groups do. A group's is given to its layers.
        let has_opacity = self.header_flags & if is_group { 2 } else { 1 } != 0;
        self.groups.truncate(depth.into());
        let outer = u16::from(self.groups.last().copied().unwrap_or(255));
        data[12] = (outer * if has_opacity { opacity.into() } else { 255 } / 255) as u8;
        if is_group {
            self.groups.push(data[12]);
        }
        Ok(())
    }

    fn check_cel(&mut self, frame: u32, data: &[u8]) -> Result<(), String> {
        const LINKED: u16 = 1;
        const TILEMAP: u16 = 3;
        let (layer, kind, z_index) = (word(data, 0)?, word(data, 7)?, word(data, 9)?.cast_signed());
        if z_index != 0 {
            self.z_indices.insert((frame, layer.into()), z_index);
        }
        if kind == LINKED {
            return Ok(());
        }
        let size = uvec2(word(data, 16)?.into(), word(data, 18)?.into());
        check_size(size.max(glam::UVec2::ONE), 1)?;
        if kind == TILEMAP {
            let flips = dword(data, 26)? | dword(data, 30)? | dword(data, 34)?;
            let packed = flate2::bufread::ZlibDecoder::new(data.get(48..).unwrap_or_default());
            let mut tiles = Vec::new();
            packed
                .take(u64::from(size.element_product()) * 4)
                .read_to_end(&mut tiles)
                .map_err(|error| error.to_string())?;
            if tiles.as_chunks().0.iter().any(|&tile| u32::from_le_bytes(tile) & flips != 0) {
                return Err(
                    "flipped tiles on a tilemap layer are not supported: export a sheet instead".to_owned()
                );
            }
        }
        Ok(())
    }

    fn mend_tags(&mut self, data: &mut [u8]) -> Result<(), String> {
        const PINGPONG: u8 = 2;
        const PINGPONG_REVERSE: u8 = 3;
        let mut start = 10;
        for index in 0..word(data, 0)? {
            let name_length = usize::from(word(data, start + 17)?);
            if data[start + 4] == PINGPONG_REVERSE {
                data[start + 4] = PINGPONG;
                self.reversed_tags.push(index.into());
            }
            start += 19 + name_length;
        }
        Ok(())
    }
}

fn part(bytes: &[u8], start: usize, length: usize) -> Result<&[u8], String> {
    bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| "it is cut short".to_owned())
}

fn word(bytes: &[u8], start: usize) -> Result<u16, String> {
    part(bytes, start, 2).map(|part| u16::from_le_bytes([part[0], part[1]]))
}

fn dword(bytes: &[u8], start: usize) -> Result<u32, String> {
    Ok(u32::from(word(bytes, start)?) | u32::from(word(bytes, start + 2)?) << 16)
}
