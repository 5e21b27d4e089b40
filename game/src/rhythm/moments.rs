//! Rule 2: keys that go down, or up, close together count as one moment, the first key's.

use crate::rules::Micros;

pub const CHORD_WINDOW: Micros = Micros::from_millis(80);

#[derive(Debug, Default)]
pub struct Moments {
    down: Option<Micros>,
    up: Option<Micros>,
}

impl Moments {
    /// The moment that a key which changes at `time` belongs to.
    pub fn of(&mut self, time: Micros, is_down: bool) -> Micros {
        let open = if is_down { &mut self.down } else { &mut self.up };
        open.take_if(|first| time - *first > CHORD_WINDOW);
        *open.get_or_insert(time)
    }

    /// From when no key can be dated earlier than `time`.
    pub fn certain(&self, time: Micros) -> Micros {
        let opened_before = [self.down, self.up].into_iter().flatten().filter(|&first| first < time);
        opened_before.map(|first| first + CHORD_WINDOW + Micros(1)).fold(time, Micros::max)
    }
}
