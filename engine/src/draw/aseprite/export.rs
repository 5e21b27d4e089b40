//! The JSON that Aseprite writes beside an exported sheet.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, uvec2};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Contents, Direction, Tag, check_size};
use crate::draw::{Color, Image};

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<Entry>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// Where it is in the sheet.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame goes on the canvas.
    sprite_source_size: Area,
    source_size: Area,
    duration: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes this number in quotes.
    repeat: Option<serde_json::Value>,
}

pub(super) fn open(path: &Path, json: &[u8]) -> Result<Contents, String> {
    let export = parse(json)?;
    let named = export.meta.image.as_deref().map(|name| name.replace('\\', "/"));
    let named = named.map_or_else(|| path.with_extension("png"), |name| path.with_file_name("").join(name));
    // Older versions name the sheet by its whole path on the artist's machine.
    let beside = path.with_file_name(named.file_name().unwrap_or_default());
    let sheet =
        Image::open(if named.exists() { named } else { beside }).map_err(|error| error.to_string())?;
    cut(export, &sheet)
}

pub(super) fn read(json: &[u8], sheet: &Image) -> Result<Contents, String> {
    cut(parse(json)?, sheet)
}

fn parse(json: &[u8]) -> Result<Export, String> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

fn cut(export: Export, sheet: &Image) -> Result<Contents, String> {
    let size = export.frames.iter().fold(UVec2::ONE, |size, entry| size.max(entry.source_size.size()));
    check_size(size, export.frames.len())?;
    let mut frames = Vec::new();
    for (index, entry) in export.frames.iter().enumerate() {
        if entry.rotated {
            return Err(format!("frame {index} is rotated in its sheet, which is not supported"));
        }
        if entry.frame.corner().saturating_add(entry.frame.size()).cmpgt(sheet.size()).any() {
            return Err(format!("frame {index} leaves its sheet of {}", sheet.size()));
        }
        // With inner padding, the frame's box is larger than its picture by as much on each side.
        let kept = entry.sprite_source_size.size().min(entry.frame.size());
        let corner = entry.frame.corner() + (entry.frame.size() - kept) / 2;
        let image = Image::from_fn(size, |at| {
            let within = at.wrapping_sub(entry.sprite_source_size.corner());
            if within.cmplt(kept).all() { sheet.pixel(corner + within) } else { Color::CLEAR }
        });
        frames.push((image, Duration::from_millis(entry.duration.into())));
    }
    let mut tags = Vec::new();
    for FrameTag { name, from, to, direction, repeat } in export.meta.frame_tags {
        let repeat = repeat.map_or_else(|| "0".to_owned(), |value| value.to_string());
        let passes = repeat
            .trim_matches('"')
            .parse()
            .map_err(|_| format!("tag `{name}` cannot repeat {repeat} times"))?;
        tags.push(Tag { name, first: from, last: to, direction, passes });
    }
    Ok(Contents { frames, tags })
}

impl Area {
    /// A negative corner wraps round, and so is outside any picture.
    fn corner(self) -> UVec2 {
        uvec2(self.x as u32, self.y as u32)
    }

    fn size(self) -> UVec2 {
        uvec2(self.w, self.h)
    }
}

/// Reads an array, or a hash in the order that it was written: by name, frame 10 would come before frame 2.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<Entry>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Entry>, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Entry>, A::Error> {
            std::iter::from_fn(|| hash.next_entry::<IgnoredAny, _>().transpose())
                .map(|pair| Ok(pair?.1))
                .collect()
        }
    }

    deserializer.deserialize_any(Entries)
}
