//! Repeats a direction that is held down.

use hecatia_engine::input::Button;
use hecatia_sim::units::{Direction, Micros};

use crate::input::Device;
use crate::screens::Context;

const DELAY: Micros = Micros::from_millis(400);
const PERIOD: Micros = Micros::from_millis(70);

/// The button and direction that are held, and when they next repeat.
#[derive(Debug, Default)]
pub struct KeyRepeat(Option<(Button, Direction, Micros)>);

impl KeyRepeat {
    pub fn begin(&mut self, button: Button, direction: Direction, cx: &Context) {
        // A mat never repeats, since a dancer rests on its arrows.
        let repeats = !cx.input.devices.is_mat(Device::of(button));
        self.0 = repeats.then(|| (button, direction, cx.run.after(DELAY)));
    }

    /// Returns the direction each time that it repeats.
    pub fn due(&mut self, cx: &Context) -> Option<Direction> {
        self.0.take_if(|(button, ..)| !cx.input.down.contains(button));
        let (_, direction, due) = self.0.as_mut().filter(|(.., due)| *due <= cx.run.session.now)?;
        *due = cx.run.after(PERIOD);
        Some(*direction)
    }
}
