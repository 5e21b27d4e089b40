//! Rule 2: keys that go down, or up, close together count as one moment, the first key's.

use std::ops::RangeInclusive;

use crate::units::{Micros, RuleOptions};

/// How close together keys must be to count as one moment, by the wall clock.
pub const CHORD_WINDOW: Micros = Micros::from_millis(80);

/// The latest window for presses, and the latest for releases.
#[derive(Debug, Default)]
pub struct ChordWindows {
    down: Option<RangeInclusive<Micros>>,
    up: Option<RangeInclusive<Micros>>,
}

impl ChordWindows {
    /// Returns the moment that a key which changes at `time` belongs to.
    pub fn of(&mut self, time: Micros, is_down: bool, options: RuleOptions) -> Micros {
        let open = if is_down { &mut self.down } else { &mut self.up };
        open.take_if(|window| time > *window.end());
        *open.get_or_insert(time..=time + options.to_song_time(CHORD_WINDOW)).start()
    }

    /// Returns the time from which no key can be dated earlier than `time`.
    pub fn certain(&self, time: Micros) -> Micros {
        let opened_before = self.down.iter().chain(&self.up).filter(|window| *window.start() < time);
        opened_before.map(|window| *window.end() + Micros(1)).fold(time, Micros::max)
    }
}
