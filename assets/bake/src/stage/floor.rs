//! Warps a floor seen from above into the trapezoid that the stage shears.

use hecatia_engine::draw::stage::Layer;
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, uvec2, vec2};

pub const FLAT: UVec2 = uvec2(400, 600);
const BACK_WIDTH: f32 = 278.0;
/// The samples across and down each pixel. The back row squeezes nine rows of the flat picture into one.
const SAMPLES: UVec2 = uvec2(4, 12);

pub fn warp(flat: &Image) -> Image {
    let size = Layer::Floor.file_size().as_vec2();
    Image::from_fn(size.as_uvec2(), |at| {
        let mut sum = [0; 4];
        let mut inside = 0;
        for sample in 0..SAMPLES.element_product() {
            let within = (uvec2(sample % SAMPLES.x, sample / SAMPLES.x).as_vec2() + 0.5) / SAMPLES.as_vec2();
            let point = at.as_vec2() + within;
            let width = BACK_WIDTH + (size.x - BACK_WIDTH) * point.y / size.y;
            // Distance goes as one over the width, so far rows crowd together.
            let forward = (1.0 - BACK_WIDTH / width) / (1.0 - BACK_WIDTH / size.x);
            let across = (point.x - size.x / 2.0) / width + 0.5;
            if (0.0..1.0).contains(&across) {
                let Color { r, g, b, a } = flat.pixel((vec2(across, forward) * FLAT.as_vec2()).as_uvec2());
                sum = std::array::from_fn(|index| sum[index] + u32::from([r, g, b, a][index]));
                inside += 1;
            }
        }
        let [r, g, b, _] = sum.map(|channel| ((channel + inside / 2) / inside.max(1)) as u8);
        Color::rgba(r, g, b, (sum[3] / SAMPLES.element_product()) as u8)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_becomes_a_trapezoid_whose_far_half_is_the_shorter() {
        let warped = warp(&Image::from_fn(FLAT, |at| if at.y < 300 { Color::WHITE } else { Color::BLACK }));
        let width = |y| (0..400).filter(|&x| warped.pixel(uvec2(x, y)).a > 127).count();
        assert_eq!((width(0), width(99)), (278, 400));
        // Halfway from 10.3 m to 7.16 m is 8.73 m, where the scale is 1.18.
        assert_eq!((0..100).filter(|&y| warped.pixel(uvec2(200, y)).r > 127).count(), 41);
    }
}
