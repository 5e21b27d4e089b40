//! The stack of open screens.

use std::any::Any;

use super::{Next, RunCommand, Screen, ScreenInfo};
use crate::input::Device;
use crate::views::pen::Pen;

/// The last screen is on top.
#[derive(Debug)]
pub struct ScreenStack(Vec<Box<dyn Screen>>);

impl Default for ScreenStack {
    fn default() -> Self {
        Self(Vec::with_capacity(8))
    }
}

impl ScreenStack {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether a screen is open that waits for the player to come back.
    pub fn is_paused(&self) -> bool {
        self.0.iter().any(|screen| screen.info().is_a_pause)
    }

    /// Returns the top screen, if it is an `S`.
    pub fn top<S: Screen>(&self) -> Option<&S> {
        self.0.last()?.downcast()
    }

    pub fn top_is<S: Screen>(&self) -> bool {
        self.top::<S>().is_some()
    }

    pub fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        Some(self.0.last_mut()?.as_mut())
    }

    pub fn top_info(&self) -> Option<ScreenInfo> {
        Some(self.0.last()?.info())
    }

    /// Returns the lowest screen that is an `S`.
    pub fn find<S: Screen>(&self) -> Option<&S> {
        self.0.iter().find_map(|screen| screen.downcast())
    }

    pub fn find_mut<S: Screen>(&mut self) -> Option<&mut S> {
        self.0.iter_mut().find_map(|screen| (screen.as_mut() as &mut dyn Any).downcast_mut())
    }

    /// Draws the top screen, over its backdrop if it has one.
    pub fn draw(&self, pen: &mut Pen) {
        let Some((top, below)) = self.0.split_last() else { return };
        if top.info().shows_backdrop
            && let Some(backdrop) = below.iter().rfind(|screen| screen.info().is_backdrop)
        {
            backdrop.draw(pen);
        }
        top.draw(pen);
    }

    /// Opens and closes screens as `next` asks. Returns the command in it, which is for the game to carry out.
    pub(crate) fn apply(&mut self, next: Next) -> Option<RunCommand> {
        match next {
            Next::Stay => {}
            Next::Close => _ = self.0.pop(),
            Next::Open(screen) => self.0.push(screen),
            Next::Replace(screen) => {
                self.0.pop();
                self.0.push(screen);
            }
            Next::CloseAll => self.retain(|screen| screen.info().is_root),
            Next::BackToPlay => {
                if !self
                    .0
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
        if !self.0.first().is_some_and(|screen| screen.info().is_a_pause) {
            self.retain(|screen| !screen.info().closes_on_interruption);
            self.0.insert(0, Box::new(pause));
        }
    }

    pub(crate) fn unplug(&mut self, device: Device) {
        self.retain(|screen| screen.info().device != Some(device));
        for screen in &mut self.0 {
            screen.unplugged(device);
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&dyn Screen) -> bool) {
        self.0.retain(|screen| keep(screen.as_ref()));
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
