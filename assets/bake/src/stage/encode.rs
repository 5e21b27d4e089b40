//! Writes PNGs and JPGs that carry the stamp of their source.

use std::error::Error;

use hecatia_engine::draw::Image;

const JPG_QUALITY: u8 = 92;
/// The last of JPEG's segments for applications' own use.
const STAMP_SEGMENT: u8 = 15;

pub fn png(image: &Image, stamp: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".to_owned(), stamp.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples(image))?;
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

fn samples(image: &Image) -> Vec<u8> {
    image.pixels().iter().flat_map(|color| [color.r, color.g, color.b, color.a]).collect()
}
