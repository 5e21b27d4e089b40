//! Decodes the pictures that players have, which come in old formats and with small faults.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader, Limits};

use super::Image;
use crate::Error;

impl Image {
    /// Reads a PNG, a JPG, a BMP or a GIF's first frame from a file, whatever its name ends in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Error::unreadable(path, error))?;
        Self::from_any_format(&bytes).map_err(|error| Error::in_file(path.display(), error))
    }

    /// Decodes a PNG, a JPG, a BMP or a GIF's first frame, going by its first bytes. Unlike [`Self::from_jpg`] it reads
    /// past a JPG's stray bytes, and gives as much as there is of one that is cut short.
    pub fn from_any_format(bytes: &[u8]) -> Result<Self, Error> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::from_png(bytes),
            [0xff, 0xd8, ..] => Self::decode_jpg(bytes, false),
            [b'G', b'I', b'F', ..] => decode(bytes, ImageFormat::Gif),
            [b'B', b'M', ..] => decode(bytes, ImageFormat::Bmp),
            _ => Err(Error::Picture("it is not a PNG, JPG, GIF or BMP".to_owned())),
        }
    }
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Image, Error> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(Image::MAX_SIDE);
    limits.max_image_height = Some(Image::MAX_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let picture = reader.decode().map_err(|error| Error::Picture(error.to_string()))?.into_rgba8();
    if picture.is_empty() {
        return Err(Error::Picture("it has no pixels".to_owned()));
    }
    Ok(Image { size: picture.dimensions().into(), pixels: bytemuck::cast_slice(picture.as_raw()).to_vec() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::draw::Color;

    const RED: Color = Color::rgba(255, 0, 0, 255);
    const BLUE: Color = Color::rgba(0, 0, 255, 255);

    fn gif() -> Vec<u8> {
        let mut bytes = Vec::new();
        let pixels = [Color::CLEAR, RED, BLUE];
        image::codecs::gif::GifEncoder::new(&mut bytes)
            .encode(bytemuck::cast_slice(&pixels), 3, 1, image::ExtendedColorType::Rgba8)
            .unwrap();
        bytes
    }

    /// One pixel wide and two high. Its rows run from the bottom.
    fn bmp(bits: u32, palette: &[u8], rows: [u8; 8]) -> Vec<u8> {
        let start = 54 + palette.len() as u32;
        let header = [start + 8, 0, start, 40, 1, 2, bits << 16 | 1, 0, 8, 0, 0, palette.len() as u32 / 4, 0];
        [b"BM", header.map(u32::to_le_bytes).as_flattened(), palette, &rows].concat()
    }

    fn bmps() -> [Vec<u8>; 5] {
        let rows = [255, 0, 0, 0, 0, 0, 255, 0];
        [
            bmp(24, &[], rows),
            bmp(32, &[], rows),
            bmp(16, &[], [0x1f, 0, 0, 0, 0, 0x7c, 0, 0]),
            bmp(8, &rows, [0, 0, 0, 0, 1, 0, 0, 0]),
            bmp(1, &rows, [0, 0, 0, 0, 0x80, 0, 0, 0]),
        ]
    }

    fn jpg() -> Vec<u8> {
        let mut bytes = Vec::new();
        jpeg_encoder::Encoder::new(&mut bytes, 95)
            .encode(&[200, 100, 50].repeat(64), 8, 8, jpeg_encoder::ColorType::Rgb)
            .unwrap();
        bytes
    }

    #[test]
    fn a_gif_and_each_depth_of_bmp_decode() {
        assert_eq!(Image::from_any_format(&gif()).unwrap().pixels(), [Color::CLEAR, RED, BLUE]);
        for bytes in bmps() {
            assert_eq!(Image::from_any_format(&bytes).unwrap().pixels(), [RED, BLUE]);
        }
    }

    #[test]
    fn stray_bytes_before_any_of_a_jpgs_markers_change_nothing() {
        let whole = jpg();
        for marker in [0xdb, 0xc0, 0xc4, 0xda, 0xd9] {
            let at = whole.windows(2).position(|pair| pair == [0xff, marker]).unwrap();
            let bytes = [&whole[..at], b"stray\0\0", &whole[at..]].concat();
            assert_eq!(
                Image::from_any_format(&bytes).unwrap(),
                Image::from_jpg(&whole).unwrap(),
                "{marker:x}"
            );
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_damaged_picture_is_whole_or_an_error(mut bytes in select([&bmps()[..], &[gif(), jpg()]].concat()), at: Index, byte: u8) {
            *at.get_mut(&mut bytes) = byte;
            if let Ok(image) = Image::from_any_format(&bytes) {
                prop_assert_eq!(image.pixels().len() as u32, image.size().element_product());
            }
        }
    }
}
