//! Writes PNGs and JPGs that carry the stamp of their source.

use std::collections::BTreeSet;
use std::error::Error;

use color_quant::NeuQuant;
use hecatia_engine::draw::{Color, Image};

const JPG_QUALITY: u8 = 92;
/// The last of JPEG's segments for applications' own use.
const STAMP_SEGMENT: u8 = 15;
/// A palette is one clear colour, and then these many opaque and translucent ones.
const PALETTE_PARTS: [usize; 2] = [191, 64];
/// A palette is learned from at least this many pixels, so a small picture is shown to it many times.
const LEAST_SAMPLES: usize = 100_000;

/// Writes a picture of 256 colours, which is a third of the size of one with all of its own.
pub fn png(image: &Image, stamp: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let (palette, indices) = quantize(image);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|it| [it[0], it[1], it[2]])));
    encoder.set_trns(Vec::from_iter(palette.iter().map(|it| it[3])));
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Comment".to_owned(), stamp.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()?;
    Ok(bytes)
}

pub fn jpg(image: &Image, stamp: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, JPG_QUALITY);
    // The picture is enlarged, and halved colour would smear.
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::F_1_1);
    encoder.add_app_segment(STAMP_SEGMENT, stamp.into())?;
    let width = image.size().x.try_into()?;
    let height = image.size().y.try_into()?;
    encoder.encode(&samples(image), width, height, jpeg_encoder::ColorType::Rgba)?;
    Ok(bytes)
}

/// Returns a palette, and each pixel's place in it. What is clear or opaque stays exactly so.
fn quantize(image: &Image) -> (Vec<[u8; 4]>, Vec<u8>) {
    let mut palette = vec![[0; 4]];
    let mut indices = vec![0; image.pixels().len()];
    for (alphas, count) in [255..=255, 1..=254].into_iter().zip(PALETTE_PARTS) {
        let pixels = image.pixels().iter().enumerate().filter(|(_, color)| alphas.contains(&color.a));
        let pixels = Vec::from_iter(pixels.map(|(at, &color)| (at, premultiplied(color))));
        // Half of what is shown is each colour in turn, or the rare ones of thin lines would be lost.
        let colors = BTreeSet::from_iter(pixels.iter().map(|it| it.1));
        let shown = pixels.iter().map(|it| it.1).cycle().zip(colors.iter().copied().cycle());
        let shown = shown.take(pixels.len().max(LEAST_SAMPLES)).flat_map(<[_; 2]>::from);
        let network = NeuQuant::new(3, count, &Vec::from_iter(shown.flatten()));
        let nearest = Vec::from_iter(pixels.iter().map(|it| network.index_of(&it.1)));
        // Each colour becomes the mean of its pixels, which is nearer than the network's own.
        let mut sums = vec![([0; 4], 0_u64); count];
        for (&(at, color), &index) in pixels.iter().zip(&nearest) {
            indices[at] = (palette.len() + index) as u8;
            let (sum, members) = &mut sums[index];
            *sum = std::array::from_fn(|channel| sum[channel] + u64::from(color[channel]));
            *members += 1;
        }
        let divided = |sum: u64, by: u64| ((sum + by / 2) / by.max(1)) as u8;
        for ([red, green, blue, alpha], members) in sums {
            let [red, green, blue] = [red, green, blue].map(|sum| divided(255 * sum, alpha));
            palette.push([red, green, blue, divided(alpha, members)]);
        }
    }
    (palette, indices)
}

/// The colour of a faint pixel is mostly rounding, and must count for little.
fn premultiplied(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, 255].map(|it| ((u32::from(it) * u32::from(color.a) + 127) / 255) as u8)
}

fn samples(image: &Image) -> Vec<u8> {
    image.pixels().iter().flat_map(|color| [color.r, color.g, color.b, color.a]).collect()
}
