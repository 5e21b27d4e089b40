//! The stack of open screens.

use std::any::Any;

use super::{Next, RunCommand, Screen, ScreenInfo, play, replay_controls};
use crate::input::Device;
use crate::views::pen::Pen;

/// The last screen is on top.
#[derive(Debug)]
pub struct ScreenStack {
    screens: Vec<Box<dyn Screen>>,
    changes: u64,
}

impl Default for ScreenStack {
    fn default() -> Self {
        Self { screens: Vec::with_capacity(8), changes: 0 }
    }
}

impl ScreenStack {
    pub fn len(&self) -> usize {
        self.screens.len()
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    /// Returns a count that goes up whenever screens may have opened or closed.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Returns whether a screen is open that waits for the player to come back.
    pub fn is_paused(&self) -> bool {
        self.screens.iter().any(|screen| screen.info().is_a_pause)
    }

    /// Returns the top screen, if it is an `S`.
    pub fn top<S: Screen>(&self) -> Option<&S> {
        self.screens.last()?.downcast()
    }

    pub fn top_is<S: Screen>(&self) -> bool {
        self.top::<S>().is_some()
    }

    pub fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        Some(self.screens.last_mut()?.as_mut())
    }

    pub fn top_info(&self) -> Option<ScreenInfo> {
        Some(self.screens.last()?.info())
    }

    /// Returns the lowest screen that is an `S`.
    pub fn find<S: Screen>(&self) -> Option<&S> {
        self.screens.iter().find_map(|screen| screen.downcast())
    }

    pub fn find_mut<S: Screen>(&mut self) -> Option<&mut S> {
        self.screens.iter_mut().find_map(|screen| (screen.as_mut() as &mut dyn Any).downcast_mut())
    }

    /// Draws the top screen, over its backdrop if it has one. With no screen, it draws the controls of a replay or of play.
    pub fn draw(&self, pen: &mut Pen) {
        let game = pen.context.game;
        game.input.pointer.begin_drawing(self.changes);
        if let Some(viewer) = &game.run.replay {
            replay_controls::draw(pen, viewer);
        }
        let Some((top, below)) = self.screens.split_last() else { return play::draw_buttons(pen) };
        if top.info().shows_backdrop
            && let Some(backdrop) = below.iter().rfind(|screen| screen.info().is_backdrop)
        {
            game.input.pointer.begin_backdrop();
            backdrop.draw(pen);
        }
        // What lies under the top screen cannot be clicked.
        game.input.pointer.begin_drawing(self.changes);
        top.draw(pen);
    }

    /// Opens and closes screens as `next` asks. Returns the command in it, which is for the game to carry out.
    pub(crate) fn apply(&mut self, next: Next) -> Option<RunCommand> {
        self.changes += u64::from(!matches!(next, Next::Stay));
        match next {
            Next::Stay => {}
            Next::Close => _ = self.screens.pop(),
            Next::Open(screen) => self.screens.push(screen),
            Next::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Next::CloseAll => self.retain(|screen| screen.info().is_root),
            Next::BackToPlay => {
                if !self
                    .screens
                    .iter()
                    .map(|screen| screen.info())
                    .any(|info| info.is_root || info.must_be_answered)
                {
                    self.clear();
                }
            }
            Next::Run(command) => return Some(command),
        }
        None
    }

    /// Puts `pause` at the bottom of the stack, unless the screen there is a pause already.
    pub(crate) fn ensure_pause(&mut self, pause: impl Screen) {
        if !self.screens.first().is_some_and(|screen| screen.info().is_a_pause) {
            self.retain(|screen| !screen.info().closes_on_interruption);
            self.screens.insert(0, Box::new(pause));
        }
    }

    pub(crate) fn unplug(&mut self, device: Device) {
        self.retain(|screen| screen.info().device != Some(device));
        for screen in &mut self.screens {
            screen.unplugged(device);
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&dyn Screen) -> bool) {
        self.changes += 1;
        self.screens.retain(|screen| keep(screen.as_ref()));
    }

    pub(crate) fn clear(&mut self) {
        self.changes += 1;
        self.screens.clear();
    }
}
