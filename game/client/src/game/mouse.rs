//! Gives the mouse's gestures to the top screen, to a replay's controls or to play.

use hecatia_engine::input::EventKind;
use hecatia_sim::units::Micros;

use super::Game;
use crate::input::{Action, InputContext};
use crate::pointer::Gesture;
use crate::screens::title::parade::ParadeScreen;
use crate::screens::{play, replay_controls};

/// The click that brings the window to the front comes within this long of the focus.
const FOCUSING: Micros = Micros::from_millis(200);
/// A window that goes to or from the full screen slides under the pointer for up to this long.
const RESIZING: Micros = Micros::from_millis(1000);

impl Game {
    /// Returns whether the pointer is to be seen. During play it is, only while it moves.
    pub fn shows_pointer(&self) -> bool {
        let is_playing = self.screens.is_empty() || self.screens.top_is::<ParadeScreen>();
        !is_playing || self.input.pointer.is_lingering(self.run.session.now)
    }

    pub(super) fn read_mouse(&mut self, time: Micros, event: EventKind) {
        match event {
            EventKind::FocusGained if self.input.is_unfocused => {
                self.input.pointer.ignore_for(FOCUSING, time)
            }
            EventKind::Pressed(button)
                if self.input.action(button, InputContext::Menu) == Some(Action::Fullscreen) =>
            {
                self.input.pointer.ignore_for(RESIZING, time)
            }
            _ => {}
        }
        self.notice_new_screens();
        let gesture = self.input.pointer.read(time, event);
        self.follow_mouse(time);
        if let Some(gesture) = gesture {
            self.point(gesture);
        }
    }

    /// Runs whenever time has passed, since a screen may have opened or scrolled under a pointer that is still.
    pub(super) fn follow_mouse(&mut self, now: Micros) {
        self.notice_new_screens();
        if let Some(gesture) = self.input.pointer.due(now) {
            self.point(gesture);
        }
    }

    pub(super) fn notice_new_screens(&mut self) {
        self.input.pointer.follow_screens(self.screens.changes());
    }

    fn point(&mut self, gesture: Gesture) {
        let (screens, mut cx) = self.split();
        let next = match screens.top_mut() {
            Some(top) => top.point(gesture, &mut cx),
            None if cx.run.replay.is_some() => replay_controls::point(gesture, &mut cx),
            None => play::point(gesture, &mut cx),
        };
        self.apply(next);
    }
}
