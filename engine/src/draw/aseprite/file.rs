//! Aseprite's own files, flattened by the `asefile` crate.

use std::time::Duration;

use asefile::{AnimationDirection, AsepriteFile, BlendMode};
use glam::{UVec2, uvec2};

use super::repair::{Repaired, repair};
use super::{Contents, Direction, Tag};
use crate::draw::{Color, Image};

pub(super) fn read(bytes: &[u8]) -> Result<Contents, String> {
    let repaired = repair(bytes)?;
    // The crate trusts some of a file's indices.
    std::panic::catch_unwind(|| flatten(&repaired)).unwrap_or_else(|_| Err("it is damaged".to_owned()))
}

fn flatten(repaired: &Repaired) -> Result<Contents, String> {
    let file = AsepriteFile::read(&repaired.bytes[..]).map_err(|error| error.to_string())?;
    let mut frames = Vec::new();
    for index in 0..file.num_frames() {
        let frame = file.frame(index);
        let image = if repaired.z_indices.keys().any(|cel| cel.0 == index) {
            reordered(&file, index, repaired)?
        } else {
            to_image(&frame.image(), &file)
        };
        frames.push((image, Duration::from_millis(frame.duration().into())));
    }
    let tags = (0..file.num_tags()).map(|index| {
        let tag = file.tag(index);
        Tag {
            name: tag.name().to_owned(),
            first: tag.from_frame() as usize,
            last: tag.to_frame() as usize,
            direction: match tag.animation_direction() {
                AnimationDirection::Forward => Direction::Forward,
                AnimationDirection::Reverse => Direction::Reverse,
                AnimationDirection::PingPong if repaired.reversed_tags.contains(&index) => {
                    Direction::PingpongReverse
                }
                AnimationDirection::PingPong => Direction::Pingpong,
            },
            passes: tag.repeat().map_or(0, u32::from),
        }
    });
    Ok(Contents { frames, tags: tags.collect() })
}

/// Flattens a frame in which a cel is moved up or down by its z-index, which the crate does not know of.
fn reordered(file: &AsepriteFile, frame: u32, repaired: &Repaired) -> Result<Image, String> {
    let mut layers: Vec<_> =
        file.layers().filter(|layer| layer.is_visible() && !layer.frame(frame).is_empty()).collect();
    layers.sort_by_key(|layer| {
        let z = repaired.z_indices.get(&(frame, layer.id())).map_or(0, |&z| i64::from(z));
        (i64::from(layer.id()) + z, z)
    });
    let mut image = Image::from_fn(size_of(file), |_| Color::CLEAR);
    for layer in layers {
        if layer.blend_mode() != BlendMode::Normal {
            let name = layer.name();
            return Err(format!(
                "frame {}: a z-index beside the blend mode of layer `{name}` is not supported",
                frame + 1
            ));
        }
        let cel = to_image(&layer.frame(frame).image(), file);
        image = Image::from_fn(image.size(), |at| over(cel.pixel(at), image.pixel(at)));
    }
    Ok(image)
}

fn over(top: Color, bottom: Color) -> Color {
    let alpha = f32::from(top.a) + f32::from(bottom.a) * (1.0 - f32::from(top.a) / 255.0);
    Color { a: alpha.round() as u8, ..bottom.mix(top, f32::from(top.a) / alpha.max(1.0)) }
}

fn size_of(file: &AsepriteFile) -> UVec2 {
    uvec2(file.width() as u32, file.height() as u32)
}

fn to_image(samples: &[u8], file: &AsepriteFile) -> Image {
    let pixels: &[Color] = bytemuck::cast_slice(samples);
    Image::from_fn(size_of(file), |at| pixels[at.y as usize * file.width() + at.x as usize])
}
