//! The player's motion, in the games' own fixed point. A demo is only keys, so any error would grow.

use std::f64::consts::TAU;

use crate::level::{CELL, Effect, Level, Mover, Point, STEP, SectorId, falls};

/// One map unit.
pub const UNIT: i64 = 1 << 16;
const FRICTION: i64 = 0xe800;
const STOP_SPEED: i64 = 0x1000;
/// What one unit of a command adds to the speed.
pub const THRUST: i64 = 2048;
const RADIUS: i64 = 16 * UNIT;
/// Hexen's, who is the tallest.
const HEIGHT: i32 = 64;
/// A door is passed when it is at least this far open.
pub const DOOR_GAP: i32 = 80;
/// A move is refused if this much error would change the floor under the player. The games round on diagonals.
const DOUBT: i64 = UNIT / 8;

/// What the player does in a tic. Angles are in 256ths of a turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Command {
    pub forward: i8,
    pub right: i8,
    pub turn: i8,
    pub is_using: bool,
}

/// Here y points up, as it does in the games, whose rounding is not symmetric.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub at: [i64; 2],
    pub speed: [i64; 2],
    pub angle: u8,
    /// In whole units, as gravity is one.
    z: i32,
    fall: i32,
    floor: i32,
    /// The lift that has been called down.
    pub lowered: Option<SectorId>,
}

pub fn fixed(point: Point) -> [i64; 2] {
    [i64::from(point.x) * UNIT, -i64::from(point.y) * UNIT]
}

/// Returns the cosine and the sine as the games' table has them, half a step on from each angle.
pub fn heading(angle: u8) -> [i64; 2] {
    let sine = |index: u32| {
        let value = (UNIT as f64 * ((f64::from(index) + 0.5) * TAU / 8192.0).sin()) as i64;
        // The table was rounded differently in this one place.
        if index == 7328 { -40299 } else { value }
    };
    [sine(u32::from(angle) * 32 + 2048), sine(u32::from(angle) * 32)]
}

impl Player {
    pub fn standing(level: &Level, point: Point, degrees: i32) -> Self {
        let floor = level.canvas.at(point).sector().map_or(0, |it| level.sectors[it].floor);
        let angle = (degrees * 256 / 360) as u8;
        Self { at: fixed(point), speed: [0; 2], angle, z: floor, fall: 0, floor, lowered: None }
    }

    pub fn point(&self) -> Point {
        Point::new((self.at[0] >> 16) as i32, (-self.at[1] >> 16) as i32)
    }

    pub fn is_on_the_ground(&self) -> bool {
        self.z <= self.floor
    }

    pub fn stand_at(&mut self, height: i32) {
        self.z = height;
        self.floor = height;
    }

    /// Plays a tic. Returns `None` if the player would touch anything, since sliding is not modelled.
    pub fn step(&mut self, level: &Level, command: Command) -> Option<()> {
        self.angle = self.angle.wrapping_add_signed(command.turn);
        if self.is_on_the_ground() {
            for (amount, angle) in
                [(command.forward, self.angle), (command.right, self.angle.wrapping_sub(64))]
            {
                for (speed, part) in self.speed.iter_mut().zip(heading(angle)) {
                    *speed += (i64::from(amount) * THRUST * part) >> 16;
                }
            }
        }
        if self.speed != [0; 2] {
            self.at = [0, 1].map(|axis| self.at[axis] + self.speed[axis]);
            self.floor = self.footing(level, RADIUS + DOUBT)?;
            if self.floor - self.z > STEP || self.footing(level, RADIUS - DOUBT)? != self.floor {
                return None;
            }
            if self.is_on_the_ground() {
                let is_stopping = (command.forward, command.right) == (0, 0)
                    && self.speed.iter().all(|it| it.abs() < STOP_SPEED);
                self.speed = self.speed.map(|it| if is_stopping { 0 } else { (it * FRICTION) >> 16 });
            }
        }
        self.z -= self.fall;
        if self.is_on_the_ground() {
            self.z = self.floor;
            self.fall = 0;
        } else {
            self.fall += if self.fall == 0 { 2 } else { 1 };
        }
        Some(())
    }

    /// Whether she is over a pool that hurts.
    pub fn is_wading(&self, level: &Level) -> bool {
        let sector = level.canvas.at(self.point()).sector().map(|it| &level.sectors[it]);
        sector.is_some_and(|it| matches!(it.effect, Effect::Slime | Effect::Lava))
    }

    /// Returns the highest floor under a square of this `radius`, unless something there is in the way.
    fn footing(&self, level: &Level, radius: i64) -> Option<i32> {
        let middle = [self.at[0], -self.at[1]];
        let side = i64::from(CELL) * UNIT;
        let [columns, rows] =
            middle.map(|it| (it - radius).div_euclid(side)..=(it + radius).div_euclid(side));
        let (mut floor, mut ceiling) = (i32::MIN, i32::MAX);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let corner = Point::new(column as i32, row as i32) * CELL;
            if level.obstacles.get(corner.tile()) == Some(&true) {
                return None;
            }
            // How far the square's middle is below the cell's diagonal.
            let (x, y) = (middle[0] - column * side, middle[1] - row * side);
            let below = if falls(corner) { y - x } else { x + y - side };
            for (half, is_touched) in
                level.canvas.cell(corner).into_iter().zip([below < 2 * radius, below > -2 * radius])
            {
                if !is_touched {
                    continue;
                }
                let id = half.sector()?;
                let sector = Some(&level.sectors[id]).filter(|it| it.barrier.is_none())?;
                let heights = match sector.mover {
                    Some(Mover::Door(_)) => (sector.floor, sector.floor + DOOR_GAP),
                    Some(Mover::Lift(travel)) if self.lowered == Some(id) => {
                        (sector.floor - travel, sector.ceiling)
                    }
                    _ => sector.when_open(),
                };
                floor = floor.max(heights.0);
                ceiling = ceiling.min(heights.1);
            }
        }
        (ceiling - floor.max(self.z) >= HEIGHT).then_some(floor)
    }
}
