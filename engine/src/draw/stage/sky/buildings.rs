//! Paints one row of houses and towers, lit from the upper left.

use glam::{FloatExt, IVec2, ivec2, vec2};

use super::noise::{Dice, random, smooth, within};
use super::sheet::{ENLARGED, HEIGHT, Rank, Sheet, WIDTH, pixels, rgb};
use crate::draw::Color;

struct Building {
    left: i32,
    width: i32,
    /// The rows of its highest point and of its eaves.
    top: f32,
    eaves: f32,
    roof: Roof,
}

#[derive(Clone, Copy)]
enum Roof {
    Gable,
    /// A long ridge, seen from the side.
    Hipped,
    Spire,
    Dome,
    Battlements,
}

pub(super) fn paint(sheet: &mut Sheet, rank: &Rank, gap_size: f32, lights: &[Color]) {
    for at in pixels(rank.foot as i32..HEIGHT) {
        sheet.blend(at, rank.color_at(at.y as f32), 1.0);
    }
    let mut dice = Dice(rank.seed);
    let gap = within(gap_size / ENLARGED, 0.0, WIDTH as f32);
    let mut left = -dice.between(0.0, 12.0) as i32;
    while left < WIDTH {
        let building = Building::new(left, rank, &mut dice);
        building.paint_walls(sheet, rank);
        building.paint_windows(sheet, rank, lights);
        left += building.width + dice.between(0.0, 2.0 * gap).round() as i32;
    }
}

impl Building {
    /// Towers are few and narrow, and gather in quarters.
    fn new(left: i32, rank: &Rank, dice: &mut Dice) -> Self {
        let quarter = smooth(rank.seed, vec2(left as f32 / 70.0, 0.0));
        let is_tower = dice.between(0.0, 1.0) < quarter * 0.45;
        let (tallness, width, roof) = match (is_tower, dice.one_in(4)) {
            (true, true) => (dice.between(0.45, 0.7), dice.between(7.0, 10.0), Roof::Battlements),
            (true, false) => (dice.between(0.6, 1.0), dice.between(6.0, 9.0), Roof::Spire),
            (false, true) if dice.one_in(2) => (dice.between(0.3, 0.5), dice.between(13.0, 19.0), Roof::Dome),
            (false, _) if dice.one_in(3) => (dice.between(0.0, 0.3), dice.between(18.0, 30.0), Roof::Hipped),
            (false, _) => (dice.between(0.0, 0.25 + quarter * 0.3), dice.between(8.0, 20.0), Roof::Gable),
        };
        let width = width * (1.0 + rank.nearness * 0.9);
        let top = rank.foot - rank.lowest.lerp(rank.highest, tallness);
        let pitch = match roof {
            Roof::Gable => dice.between(0.35, 0.65),
            Roof::Spire => dice.between(1.6, 2.4),
            Roof::Dome => 0.75,
            Roof::Battlements | Roof::Hipped => 0.2,
        };
        Self { left, width: width as i32 | 1, top, eaves: (top + width * pitch).min(rank.foot), roof }
    }

    /// Returns the row of the roof at `x`, measured from the left wall.
    fn roof_at(&self, x: f32) -> f32 {
        let out = (x / self.width as f32 * 2.0 - 1.0).abs();
        let drop = match self.roof {
            Roof::Gable => out,
            Roof::Hipped => (out * 3.5 - 2.5).max(0.0),
            Roof::Spire => out.powf(0.7),
            Roof::Dome => (1.0 - 0.65 * (1.0 - out * out).sqrt()).min(out * 4.0 + out * out * 9.0),
            Roof::Battlements => ((x / self.width as f32 * 5.0) as i32 & 1) as f32,
        };
        self.top.lerp(self.eaves, drop)
    }

    fn paint_walls(&self, sheet: &mut Sheet, rank: &Rank) {
        for x in 0..self.width {
            let roofs = [0.125, 0.375, 0.625, 0.875].map(|share| self.roof_at(x as f32 + share));
            for row in self.top as i32..rank.foot as i32 + 1 {
                let y = row as f32;
                let covered: f32 = roofs.iter().map(|roof| within(y + 1.0 - roof, 0.0, 1.0) / 4.0).sum();
                let is_lit = if y < self.eaves { x <= self.width / 2 } else { x < self.width / 4 };
                let light = f32::from(is_lit) * within((rank.foot - y) / 12.0, 0.0, 1.0) * 0.12;
                sheet.blend(ivec2(self.left + x, row), rank.color_at(y).lerp(rank.haze, light), covered);
            }
        }
    }

    fn paint_windows(&self, sheet: &mut Sheet, rank: &Rank, lights: &[Color]) {
        let size = if rank.nearness > 0.6 { ivec2(2, 3) } else { ivec2(1, 2) };
        let pitch = size * 2 + 1;
        let columns = (self.width - 2) / pitch.x;
        let first = self.left + (self.width - (columns - 1) * pitch.x - size.x) / 2;
        let rows = (self.eaves as i32 + 2..rank.foot as i32 + 8).step_by(pitch.y as usize);
        let awake = random(rank.seed, self.left, -1) * 0.45;
        for at in rows.flat_map(|y| (0..columns).map(move |column| ivec2(first + column * pitch.x, y))) {
            // A draw that falls past the last colour leaves the window dark.
            let nth = random(rank.seed, at.x, at.y) / awake * lights.len() as f32;
            let Some(&light) = lights.get(nth as usize) else { continue };
            for pane in (0..size.x * size.y).map(|index| IVec2::new(index % size.x, index / size.x)) {
                sheet.blend(at + pane, rgb(light), 0.55.lerp(0.9, rank.nearness));
            }
        }
    }
}
