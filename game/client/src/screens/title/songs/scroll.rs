//! Scrolls the list under an arrow that is held, faster and faster.

use hecatia_engine::input::Button;
use hecatia_sim::units::Micros;

use crate::input::Device;
use crate::screens::Context;

/// A foot stays on its panel longer than a finger does.
const DELAY: Micros = Micros::from_millis(400);
/// In rows a second. The speed doubles each second.
const FIRST_SPEED: f64 = 7.0;
const TOP_SPEED: f64 = 30.0;
/// A long list goes faster still, so that all of it passes in this many seconds.
const SECONDS_PER_LIST: f64 = 10.0;

#[derive(Debug)]
pub struct HeldScroll {
    button: Button,
    /// 1 is down the list.
    way: i64,
    /// By the wall clock, without the delay.
    held_for: Micros,
    last: Micros,
    /// The share of a row that is owed.
    owed: f64,
}

impl HeldScroll {
    pub fn new(button: Button, way: i64, cx: &Context) -> Self {
        Self { button, way, held_for: Micros(-DELAY.0), last: cx.run.session.now, owed: 1.0 }
    }

    /// Returns how many rows to move in a list of `count`. It is `None` once the arrow is up, or is half of a jump.
    pub fn due(&mut self, count: usize, cx: &Context) -> Option<i64> {
        let device = Device::of(self.button);
        let is_jump = cx.input.devices.is_mat(device)
            && cx.input.down.last().is_some_and(|&it| it != self.button && Device::of(it) == device);
        if is_jump || !cx.input.down.contains(&self.button) {
            return None;
        }
        let session = &cx.run.session;
        let elapsed =
            session.options().to_wall_time(session.now - std::mem::replace(&mut self.last, session.now));
        self.held_for = self.held_for + elapsed;
        if self.held_for < Micros(0) {
            return Some(0);
        }
        let speed = FIRST_SPEED * (self.held_for.0 as f64 / 1e6).exp2();
        self.owed += speed.min(TOP_SPEED.max(count as f64 / SECONDS_PER_LIST))
            * elapsed.min(self.held_for).0 as f64
            / 1e6;
        let rows = self.owed.floor();
        self.owed -= rows;
        Some(self.way * rows as i64)
    }
}
