pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 720;
pub const FRAME_SIDE: u32 = 16;
pub const SHEET_COLUMNS: u32 = 8;
pub const SHEET_SIDE: u32 = FRAME_SIDE * SHEET_COLUMNS;

const FURTHEST: [f32; 2] = [(WIDTH - FRAME_SIDE) as f32, (HEIGHT - FRAME_SIDE) as f32];
const TOP_SPEED: f32 = 3.0;

/// A sprite's top left corner, with y running down, and its pixels a frame.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub position: [f32; 2],
    velocity: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub frame: u8,
    /// Red, green, blue and alpha.
    pub tint: [u8; 4],
}

impl Mover {
    /// Moves on by a frame, and turns back at the screen's edges.
    #[inline]
    pub fn step(&mut self) {
        for ((position, velocity), furthest) in self.position.iter_mut().zip(&mut self.velocity).zip(FURTHEST)
        {
            *position += *velocity;
            *velocity = if (*position < 0.0) | (*position > furthest) { -*velocity } else { *velocity };
        }
    }
}

/// The same `count` sprites for everyone.
pub fn sprites(count: usize) -> impl ExactSizeIterator<Item = (Mover, Look)> {
    let mut state = 1u64;
    let mut chance = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    (0..count).map(move |_| {
        let position = FURTHEST.map(|furthest| chance() * furthest);
        let velocity = [(); 2].map(|()| (chance() * 2.0 - 1.0) * TOP_SPEED);
        let tint = [64.0, 64.0, 64.0, 160.0].map(|least| (least + chance() * (256.0 - least)) as u8);
        (Mover { position, velocity }, Look { frame: (chance() * SHEET_COLUMNS.pow(2) as f32) as u8, tint })
    })
}

/// 64 different soft-edged flowers, as RGBA bytes.
pub fn sheet() -> Vec<u8> {
    let pixel = |index: u32| {
        let x = index % SHEET_SIDE;
        let y = index / SHEET_SIDE;
        let petals = (x / FRAME_SIDE + 3) as f32;
        let depth = (y / FRAME_SIDE) as f32 / 4.0;
        let [dx, dy] = [x, y].map(|along| (along % FRAME_SIDE) as f32 - 7.5);
        let inside = 7.5 - depth * (1.0 - (dy.atan2(dx) * petals).cos()) - dx.hypot(dy);
        let shade = (140.0 + inside * 40.0) as u8;
        [shade, shade, shade, ((inside + 0.5) * 255.0) as u8]
    };
    (0..SHEET_SIDE * SHEET_SIDE).flat_map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_keeps_moving_and_stays_on_screen() {
        for (mut mover, _) in sprites(200) {
            for _ in 0..5000 {
                let before = mover.position;
                mover.step();
                let is_near =
                    |axis: usize| (-TOP_SPEED..=FURTHEST[axis] + TOP_SPEED).contains(&mover.position[axis]);
                assert!(mover.position != before && is_near(0) && is_near(1), "{mover:?}");
            }
        }
    }
}
