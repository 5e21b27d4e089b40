//! Times a long press, with a warning on the way so that a player who is only resting can step off.

use hecatia_engine::input::Button;
use hecatia_sim::units::{Micros, RuleOptions};

const WARNING: Micros = Micros::from_millis(1200);
const LENGTH: Micros = Micros::from_millis(3000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongPressStage {
    Begun,
    Warned,
    Done,
}

#[derive(Debug, Default)]
pub struct LongPress(Option<(Button, Micros, LongPressStage)>);

impl LongPress {
    /// Notes what is `held` at `now`, and returns each later stage once, as it is reached.
    pub fn follow(
        &mut self,
        held: Option<Button>,
        now: Micros,
        options: RuleOptions,
    ) -> Option<(Button, LongPressStage)> {
        if self.0.map(|(button, ..)| button) != held {
            self.0 = held.map(|button| (button, now, LongPressStage::Begun));
        }
        let (button, since, stage) = self.0.as_mut()?;
        let length = options.to_wall_time(now - *since);
        *stage = match *stage {
            LongPressStage::Begun | LongPressStage::Warned if length >= LENGTH => LongPressStage::Done,
            LongPressStage::Begun if length >= WARNING => LongPressStage::Warned,
            _ => return None,
        };
        Some((*button, *stage))
    }
}
