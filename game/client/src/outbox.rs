//! What the game has for the outside: notices to show, sounds to play and requests to grant.

use std::fmt::Display;

use hecatia_engine::input::PadId;
use hecatia_sim::units::{Body, Micros};

use crate::run::Run;

const MOST_NOTICES: usize = 3;

/// A line of text that shows for a while and needs no answer.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub until: Micros,
}

/// A sound that a screen makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuSound {
    Cursor,
    Coin,
    Refused,
    /// The metronome's click.
    Click,
    /// The bomb now has this many bodies in it.
    Charged(i32),
    /// A parade's mine, and its two endings.
    Mine,
    Passed,
    Failed,
    Feat,
    CharmOffer,
    /// An encounter opens, and the two ends of a gamble in one.
    Encounter,
    GambleWon,
    GambleLost,
    /// A bar of her motif, with the voices of her charms.
    Motif(Body),
}

/// Something that only the application can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    /// The settings have gained, changed or lost the layout of this pad.
    Layout(PadId),
}

#[derive(Debug)]
pub struct Outbox {
    /// The oldest notice is first.
    pub notices: Vec<Notice>,
    /// These are cleared after each frame.
    pub chimes: Vec<MenuSound>,
    /// These wait until the application takes them.
    pub requests: Vec<WindowRequest>,
    /// The player has chosen to close the game.
    pub wants_quit: bool,
}

impl Default for Outbox {
    fn default() -> Self {
        Self {
            notices: Vec::new(),
            chimes: Vec::with_capacity(16),
            requests: Vec::with_capacity(8),
            wants_quit: false,
        }
    }
}

impl Outbox {
    pub fn chime(&mut self, chime: MenuSound) {
        self.chimes.push(chime);
    }

    /// Shows `text` for long enough to read it, by the clock of `run`.
    pub fn notify(&mut self, text: impl Display, run: &Run) {
        let text = text.to_string();
        let reading_time = Micros::from_millis(2500 + 40 * text.len() as i64);
        self.notices.retain(|notice| notice.text != text);
        if self.notices.len() == MOST_NOTICES {
            // The one that ends soonest goes, since long notices last longest and matter most.
            let soonest = (0..MOST_NOTICES).min_by_key(|&index| self.notices[index].until);
            self.notices.remove(soonest.unwrap_or(0));
        }
        self.notices.push(Notice { until: run.after(reading_time), text });
    }
}
