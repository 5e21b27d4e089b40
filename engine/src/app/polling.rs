//! A window's answers about input, for a game that would rather ask than take events.

use glam::Vec2;

use super::Window;
use crate::draw::Camera;
use crate::input::{Control, Hand, PadId};

/// These need no call to [`Window::next_event`], and take nothing from it. A frame ends when the window draws.
impl Window {
    /// Returns whether a key, a mouse button or a pad's button is held. No key or mouse button is, once the focus has gone.
    pub fn is_down(&self, control: impl Into<Control>) -> bool {
        self.input.is_down(control.into())
    }

    /// Returns whether it went down since the last frame, even if it has come up again.
    pub fn was_pressed(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.input.changes_of(control).was_pressed(control)
    }

    /// Returns whether it came up since the last frame.
    pub fn was_released(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.input.changes_of(control).was_released(control)
    }

    /// Returns -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Control>, positive: impl Into<Control>) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// Returns where the arrow keys, WASD, any d-pad or any left stick point. It is at most 1 long, and y is down.
    pub fn movement(&self) -> Vec2 {
        self.input.movement()
    }

    /// Returns the pointer's place on the canvas, unless it has left the window.
    ///
    /// Over the bars, and in a drag that leaves the window, it is beyond the canvas's edges.
    pub fn mouse(&self) -> Option<Vec2> {
        self.input.state.mouse
    }

    /// Returns the point of the world that `camera` shows under the pointer.
    pub fn mouse_in(&self, camera: Camera) -> Option<Vec2> {
        Some(camera.to_world(self.mouse()?, &self.parts.renderer_inputs.1))
    }

    /// Returns how far the pointer has moved over the canvas since the last frame.
    pub fn mouse_motion(&self) -> Vec2 {
        self.input.state.changes().motion
    }

    /// Returns how many lines the wheel has turned since the last frame. Up and left are positive.
    pub fn wheel(&self) -> Vec2 {
        self.input.state.changes().wheel
    }

    /// Returns what has been typed since the last frame.
    pub fn typed(&self) -> &str {
        &self.input.state.changes().typed
    }

    /// Applies this frame's typing and Backspaces to the end of `text`, and returns whether it changed.
    pub fn type_into(&self, text: &mut String) -> bool {
        self.input.state.changes().type_into(text)
    }

    /// Returns the pads that are plugged in. They are looked for from the first question about any pad.
    pub fn pads(&self) -> impl Iterator<Item = PadId> {
        self.input.connected()
    }

    /// Returns a stick of whichever gamepad leans it furthest. It is at most 1 long, y is down, and at rest it is zero.
    pub fn stick(&self, hand: Hand) -> Vec2 {
        self.input.furthest_stick(hand)
    }

    /// Returns a trigger of whichever gamepad pulls it furthest, from 0 to 1.
    pub fn trigger(&self, hand: Hand) -> f32 {
        self.pads().map(|pad| self.pad_trigger(pad, hand)).fold(0.0, f32::max)
    }

    /// Returns one gamepad's [`stick`](Self::stick). It is zero for a mat, and for a pad that has gone.
    pub fn pad_stick(&self, pad: PadId, hand: Hand) -> Vec2 {
        self.input.stick(pad, hand)
    }

    /// Returns one gamepad's [`trigger`](Self::trigger).
    pub fn pad_trigger(&self, pad: PadId, hand: Hand) -> f32 {
        self.input.trigger(pad, hand)
    }
}
