//! A picture in memory.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// Red, green, blue and straight alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

pub(super) const CLEAR: [u8; 4] = [0; 4];

impl Picture {
    pub fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        Self { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    /// Everything outside it is clear.
    pub(super) fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let is_inside = x >= 0 && x < self.width && y >= 0 && y < self.height;
        if is_inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    pub(super) fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written =
            encoder.write_header().and_then(|mut it| it.write_image_data(self.pixels.as_flattened()));
        written.expect("a picture that is not empty can be encoded in memory");
        bytes
    }
}

/// Lays `top` over an opaque colour.
pub(super) fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let share = u32::from(top[3]);
    let mix =
        |at: usize| ((u32::from(top[at]) * share + u32::from(under[at]) * (255 - share) + 127) / 255) as u8;
    [mix(0), mix(1), mix(2), u8::MAX]
}
