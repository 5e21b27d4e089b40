//! The screens. Each has its state, input and drawing in one file or folder.
//!
//! Screens stack over the title or the room, and play is held while any is open. A screen implements [`Screen`], or
//! [`Page`] if it is a menu, and its module is declared by the screen that opens it. Those that are declared here
//! are opened by the game itself, or from several places.

pub mod beat;
pub mod boon;
pub mod charm_pick;
mod charm_text;
mod context;
mod earnings;
pub mod encounter;
pub mod home;
mod key_grid;
pub mod lag_correction;
pub mod menu;
pub mod options;
pub(crate) mod panel;
pub mod play;
pub mod race_result;
pub mod replay_controls;
pub mod results;
mod run_text;
pub mod sound_lost;
mod stack;
pub mod story;
#[cfg(test)]
mod tests;
pub mod title;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use hecatia_data::WorldSource;
use hecatia_engine::input::{Button, EventKind};
use hecatia_save::{RunInfo, SavedRun};
use hecatia_sim::content::Content;
use hecatia_sim::units::{Beats, Micros};
use hecatia_worldgen::WorldParams;

use crate::input::{Device, StepMode};
use crate::pointer::Gesture;

use crate::race::Race;
use crate::run::GameMode;
use crate::soundtrack::ArrangedPiece;
use crate::views::pen::Pen;

pub use context::Context;
pub use menu::{Menu, Page, Row};
pub use stack::ScreenStack;

/// Something that takes the player's input and is drawn over the game. Only the top screen gets events and updates.
pub trait Screen: Any + Debug + Send {
    fn draw(&self, pen: &mut Pen);

    /// Handles the mouse. Its targets are those that [`Self::draw`] noted, which may be a frame old.
    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next;

    /// Handles a press. A screen that needs other events overrides [`Self::handle`] instead.
    fn press(&mut self, _button: Button, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Handles any event, which happened at `_time` in the song.
    fn handle(&mut self, _time: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Pressed(button) => self.press(button, cx),
            _ => Next::Stay,
        }
    }

    /// Runs whenever time has passed.
    fn update(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo::DEFAULT
    }

    /// Tells every open screen that a pad has gone. To close instead, a screen names it in [`ScreenInfo::device`].
    fn unplugged(&mut self, _device: Device) {}

    /// Tells the top screen the beat on which the piece that is playing began.
    fn music_began(&mut self, _beat: Beats) {}
}

impl dyn Screen {
    pub fn downcast<S: Screen>(&self) -> Option<&S> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn is<S: Screen>(&self) -> bool {
        self.downcast::<S>().is_some()
    }
}

/// How the rest of the game should treat a screen.
#[derive(Clone, Copy, Debug)]
pub struct ScreenInfo {
    /// What the trace gives as `showing`.
    pub trace_name: &'static str,
    /// The music that it plays in place of the game's, at the piece's own tempo.
    pub music: Option<ArrangedPiece<'static>>,
    pub muffles_music: bool,
    pub silences_music: bool,
    /// The metronome clicks along, so that a song's beat can be checked.
    pub checks_the_beat: bool,
    /// It stays when the screens above it are all closed. Only the title does.
    pub is_root: bool,
    /// Neither Back nor Pause closes it.
    pub must_be_answered: bool,
    /// It already waits for the player, so an interruption needs no pause menu under it.
    pub is_a_pause: bool,
    pub closes_on_interruption: bool,
    pub closes_without_sound: bool,
    /// It closes when this device is unplugged.
    pub device: Option<Device>,
    /// It listens to raw buttons, so an unknown pad does not open the mat set-up over it.
    pub takes_every_button: bool,
    /// Words are typed into it, so an input method may compose them.
    pub takes_words: bool,
    /// What it takes jumps and long presses on a four-panel pad for.
    pub steps: StepMode,
    /// It is drawn behind the menus that open over it.
    pub is_backdrop: bool,
    pub shows_backdrop: bool,
}

impl ScreenInfo {
    pub const DEFAULT: Self = Self {
        trace_name: "menu",
        music: None,
        muffles_music: true,
        silences_music: false,
        checks_the_beat: false,
        is_root: false,
        must_be_answered: false,
        is_a_pause: false,
        closes_on_interruption: false,
        closes_without_sound: false,
        device: None,
        takes_every_button: false,
        takes_words: false,
        steps: StepMode::Menu,
        is_backdrop: false,
        shows_backdrop: false,
    };
}

/// What a screen wants to happen next.
pub enum Next {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes every screen but the title.
    CloseAll,
    /// Closes every screen, unless one is the title or must be answered.
    BackToPlay,
    /// The screen stays, and the game carries out the command, which usually closes it.
    Run(RunCommand),
}

impl Next {
    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

/// A request to begin, resume or leave a run.
#[derive(Debug)]
pub enum RunCommand {
    /// Begins a run in a free slot. If the usual ones are taken, the player is asked whether to give one up.
    Start(WorldSource),
    /// Starts a world with the pool that the player has opened.
    SetOut(WorldParams),
    /// Starts the next expedition, to the songs that the song browser lists.
    StartWithListedSongs,
    /// Begins a run in this slot, whatever it holds.
    StartInSlot(RunInfo, usize),
    /// Begins something that is neither saved nor recorded, under these rules.
    Practise(GameMode, Arc<Content>),
    /// Goes on with the run in this slot.
    Resume(usize),
    Watch(SavedRun),
    /// Begins a run in a free slot, in the world and under the rules of a replay, with its ghost.
    Race(Box<Race>),
    Restart,
    GoToTitle,
    /// Goes to the garden, which opens over the title.
    GoHome,
}

/// Returns the item that is `by` places after `current`, going round. One that is not listed counts as the first.
pub fn cycle<T: Copy + PartialEq>(
    items: impl IntoIterator<Item = T, IntoIter: Clone>,
    current: T,
    by: i64,
) -> T {
    let mut items = items.into_iter();
    let count = items.clone().count();
    let index = items.clone().position(|it| it == current).unwrap_or(0);
    items.nth((index as i64 + by).rem_euclid(count as i64) as usize).unwrap_or(current)
}
