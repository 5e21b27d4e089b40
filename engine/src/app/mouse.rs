//! Where the pointer is on the canvas, and which of its buttons are down.

use glam::{UVec2, Vec2, vec2};
use winit::event::MouseScrollDelta;

use crate::draw::Canvas;
use crate::input::{EventKind, MouseButton};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_LINE: f32 = 40.0;

pub struct Mouse {
    canvas: Canvas,
    /// This and `pixel` are in the screen's own pixels, so the desktop's scale factor cancels out.
    window_size: UVec2,
    pixel: Option<Vec2>,
    is_over_window: bool,
    /// What the game was last told.
    reported: Option<Vec2>,
    held: Vec<MouseButton>,
    pub scale_factor: f32,
    /// On X11 a wheel that is two buttons, as through VNC, reports each notch on its press and again on its release.
    pub is_wheel_releasing: bool,
}

impl Mouse {
    pub fn new(canvas: Canvas) -> Self {
        Self {
            canvas,
            window_size: canvas.size,
            pixel: None,
            is_over_window: false,
            reported: None,
            held: Vec::new(),
            scale_factor: 1.0,
            is_wheel_releasing: false,
        }
    }

    pub fn resize(&mut self, size: UVec2, emit: impl FnMut(EventKind)) {
        if size.min_element() > 0 {
            self.window_size = size;
            self.report(emit);
        }
    }

    /// Entering is judged from the place: X11 also reports a pointer that is elsewhere when the focus comes.
    pub fn move_to(&mut self, pixel: Vec2, emit: impl FnMut(EventKind)) {
        if pixel.is_finite() {
            self.pixel = Some(pixel);
            self.is_over_window = pixel.min_element() >= 0.0 && pixel.cmplt(self.window_size.as_vec2()).all();
            self.report(emit);
        }
    }

    pub fn leave(&mut self, emit: impl FnMut(EventKind)) {
        self.is_over_window = false;
        self.is_wheel_releasing = false;
        self.report(emit);
    }

    pub fn button(&mut self, button: MouseButton, is_down: bool, mut emit: impl FnMut(EventKind)) {
        let Some(at) = self.on_canvas().filter(|_| self.held.contains(&button) != is_down) else { return };
        if is_down {
            self.held.push(button);
            self.report(&mut emit);
            emit(EventKind::MousePressed(button, at));
        } else {
            self.held.retain(|&held| held != button);
            emit(EventKind::MouseReleased(button, at));
            self.report(emit);
        }
    }

    pub fn release_all(&mut self, mut emit: impl FnMut(EventKind)) {
        while let Some(&button) = self.held.first() {
            self.button(button, false, &mut emit);
        }
    }

    pub fn wheel(&mut self, delta: MouseScrollDelta, mut emit: impl FnMut(EventKind)) {
        let lines = match delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(by) => {
                vec2(by.x as f32, by.y as f32) / (PIXELS_PER_LINE * self.scale_factor)
            }
        };
        if !std::mem::take(&mut self.is_wheel_releasing) && lines.is_finite() && lines != Vec2::ZERO {
            emit(EventKind::Wheel(lines));
        }
    }

    fn on_canvas(&self) -> Option<Vec2> {
        let (corner, size) = self.canvas.letterbox(self.window_size);
        Some((self.pixel? - corner.as_vec2()) * self.canvas.size.as_vec2() / size.as_vec2())
    }

    fn report(&mut self, mut emit: impl FnMut(EventKind)) {
        let now = self.on_canvas().filter(|_| self.is_over_window || !self.held.is_empty());
        match (std::mem::replace(&mut self.reported, now), now) {
            (None, Some(at)) => {
                emit(EventKind::MouseEntered);
                emit(EventKind::MouseMoved(at));
            }
            (Some(before), Some(at)) if before != at => emit(EventKind::MouseMoved(at)),
            (Some(_), None) => emit(EventKind::MouseLeft),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use EventKind::*;
    use MouseButton::{Left, Right};

    fn mouse() -> Mouse {
        Mouse::new(Canvas::new(400, 200))
    }

    #[test]
    fn the_pointer_is_placed_through_the_bars_and_again_when_they_change() {
        let (mut mouse, mut seen) = (mouse(), Vec::new());
        mouse.resize(uvec2(800, 800), |kind| seen.push(kind));
        for pixel in [vec2(0.0, 200.0), vec2(401.0, 100.0), vec2(f32::NAN, 0.0)] {
            mouse.move_to(pixel, |kind| seen.push(kind));
        }
        for size in [UVec2::ZERO, uvec2(1000, 200)] {
            mouse.resize(size, |kind| seen.push(kind));
        }
        let places = [Vec2::ZERO, vec2(200.5, -50.0), vec2(101.0, 100.0)];
        assert_eq!((seen[0], &seen[1..]), (MouseEntered, &places.map(MouseMoved)[..]));
    }

    #[test]
    fn a_drag_keeps_the_pointer_beyond_the_window_until_it_ends() {
        let (mut mouse, mut seen) = (mouse(), Vec::new());
        let (inside, outside) = (vec2(5.0, 5.0), vec2(-30.0, 5.0));
        mouse.move_to(outside, |kind| seen.push(kind));
        mouse.move_to(inside, |kind| seen.push(kind));
        mouse.button(Left, true, |kind| seen.push(kind));
        mouse.leave(|kind| seen.push(kind));
        mouse.move_to(outside, |kind| seen.push(kind));
        mouse.button(Left, false, |kind| seen.push(kind));
        let drag = [MousePressed(Left, inside), MouseMoved(outside), MouseReleased(Left, outside), MouseLeft];
        assert_eq!((&seen[..2], &seen[2..]), (&[MouseEntered, MouseMoved(inside)][..], &drag[..]));
    }

    #[test]
    fn a_button_that_was_let_go_with_the_focus_is_not_released_twice() {
        let (mut mouse, mut seen) = (mouse(), Vec::new());
        mouse.move_to(Vec2::ONE, |_| ());
        mouse.button(Right, true, |_| ());
        mouse.release_all(|kind| seen.push(kind));
        mouse.button(Right, false, |kind| seen.push(kind));
        assert_eq!(seen, [MouseReleased(Right, Vec2::ONE)]);
    }

    #[test]
    fn a_touchpad_scrolls_in_lines_at_any_scale_factor() {
        let (mut mouse, mut seen) = (Mouse { scale_factor: 2.0, ..mouse() }, Vec::new());
        mouse.wheel(MouseScrollDelta::PixelDelta((0.0, -40.0).into()), |kind| seen.push(kind));
        mouse.wheel(MouseScrollDelta::PixelDelta((0.0, 0.0).into()), |kind| seen.push(kind));
        mouse.wheel(MouseScrollDelta::LineDelta(1.0, 3.0), |kind| seen.push(kind));
        assert_eq!(seen, [Wheel(vec2(0.0, -0.5)), Wheel(vec2(1.0, 3.0))]);
    }
}
