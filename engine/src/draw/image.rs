mod lenient;

use std::io::Cursor;

use glam::{UVec2, uvec2};

use super::Color;
use crate::Error;

/// A picture in memory, row by row from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<Color>,
}

impl Image {
    /// The longest side of a picture that can be decoded.
    pub const MAX_SIDE: u32 = 8192;

    /// Paints a picture by asking for the colour at each position.
    pub fn from_fn(size: UVec2, mut color_at: impl FnMut(UVec2) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        // A row at a time, since its length is known and the loop can be vectorized.
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| color_at(uvec2(x, y))));
        }
        Self { size, pixels }
    }

    /// Copies `other` over this picture, with its top left corner at `corner`. What does not fit is left out.
    pub fn paste(&mut self, other: &Self, corner: UVec2) {
        let fitting = other.size.min(self.size.saturating_sub(corner));
        let width = fitting.x as usize;
        for y in (0..fitting.y as usize).filter(|_| width > 0) {
            let start = (corner.y as usize + y) * self.size.x as usize + corner.x as usize;
            self.pixels[start..][..width]
                .copy_from_slice(&other.pixels[y * other.size.x as usize..][..width]);
        }
    }

    /// Decodes a PNG of any colour type and depth.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let bad = |error: png::DecodingError| Error::Picture(error.to_string());
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(bad)?;
        let size = UVec2::from(reader.info().size());
        Error::unless_within("pixels a side", size.max_element().into(), Self::MAX_SIDE.into())?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(bad)?;
        samples.truncate(frame.buffer_size());
        let pixels = match frame.color_type {
            png::ColorType::GrayscaleAlpha => {
                samples.chunks_exact(2).map(|p| Color::rgba(p[0], p[0], p[0], p[1])).collect()
            }
            _ => bytemuck::try_cast_vec(samples)
                .unwrap_or_else(|(_, samples)| bytemuck::cast_slice(&samples).to_vec()),
        };
        Ok(Self { size: uvec2(frame.width, frame.height), pixels })
    }

    /// Decodes a JPG.
    pub fn from_jpg(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_jpg(bytes, true)
    }

    fn decode_jpg(bytes: &[u8], is_strict: bool) -> Result<Self, Error> {
        use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};
        let options = DecoderOptions::default()
            .set_strict_mode(is_strict)
            .set_max_width(Self::MAX_SIDE as usize)
            .set_max_height(Self::MAX_SIDE as usize)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options);
        let samples =
            decoder.decode().map_err(|error| Error::Picture(error.to_string().trim().to_owned()))?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        if samples.len() != width * height * 3 {
            return Err(Error::Picture("its colours cannot be read as RGB".to_owned()));
        }
        let pixels = samples.chunks_exact(3).map(|p| Color::rgba(p[0], p[1], p[2], 255)).collect();
        Ok(Self { size: uvec2(width as u32, height as u32), pixels })
    }

    /// Encodes the picture as a PNG.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let bad = |error: png::EncodingError| Error::Picture(error.to_string());
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().map_err(bad)?;
        writer.write_image_data(bytemuck::cast_slice(&self.pixels)).map_err(bad)?;
        writer.finish().map_err(bad)?;
        Ok(bytes)
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Returns every pixel, row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Returns the colour at `position`; clear outside the picture.
    pub fn pixel(&self, position: UVec2) -> Color {
        if position.cmplt(self.size).all() {
            self.pixels[position.y as usize * self.size.x as usize + position.x as usize]
        } else {
            Color::CLEAR
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_survives_png() {
        let image = Image::from_fn(uvec2(5, 3), |p| Color::rgba(p.x as u8, p.y as u8, 7, 90));
        assert_eq!(Image::from_png(&image.to_png().unwrap()).unwrap(), image);
    }

    #[test]
    fn a_pasted_picture_is_cut_at_the_edges() {
        let small = Image::from_fn(uvec2(3, 2), |p| Color::rgba(p.x as u8, p.y as u8, 1, 255));
        for corner in (0..49).map(|index| uvec2(index % 7, index / 7)) {
            let mut large = Image::from_fn(uvec2(5, 4), |_| Color::CLEAR);
            large.paste(&small, corner);
            assert_eq!(large, Image::from_fn(uvec2(5, 4), |at| small.pixel(at.wrapping_sub(corner))));
        }
    }

    #[test]
    fn every_colour_type_decodes() {
        use png::{BitDepth::*, ColorType::*};
        for (kind, depth, samples) in [
            (Grayscale, One, &[0x80][..]),
            (Grayscale, Sixteen, &[255, 255]),
            (GrayscaleAlpha, Eight, &[255, 255]),
            (Indexed, Eight, &[0]),
            (Rgb, Eight, &[255; 3]),
            (Rgba, Sixteen, &[255; 8]),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
            encoder.set_color(kind);
            encoder.set_depth(depth);
            if kind == Indexed {
                encoder.set_palette(&[255; 3][..]);
            }
            encoder.write_header().unwrap().write_image_data(samples).unwrap();
            assert_eq!(Image::from_png(&bytes).unwrap().pixels(), [Color::WHITE], "{kind:?}");
        }
    }

    #[test]
    fn a_cut_file_is_an_error() {
        let bytes = Image::from_fn(uvec2(9, 9), |_| Color::WHITE).to_png().unwrap();
        for length in 0..bytes.len() - 20 {
            assert!(Image::from_png(&bytes[..length]).is_err(), "{length} bytes");
        }
    }
}
