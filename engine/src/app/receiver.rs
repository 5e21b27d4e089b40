//! The main thread's half: opens the window, then stamps its events and passes them on.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use glam::uvec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use super::window::{Message, Parts};
use super::{WindowSettings, no_display};
use crate::Error;
use crate::draw::Atlas;
use crate::gpu::Renderer;
use crate::input::{Button, Event, EventKind, Key};

pub(super) struct Receiver<'a> {
    settings: WindowSettings,
    atlas: &'a Atlas,
    hand_over: Option<Sender<Result<Parts, Error>>>,
    to_game: Option<Sender<Message>>,
    keyboard: Keyboard,
}

impl<'a> Receiver<'a> {
    pub fn new(settings: WindowSettings, atlas: &'a Atlas, hand_over: Sender<Result<Parts, Error>>) -> Self {
        Self { settings, atlas, hand_over: Some(hand_over), to_game: None, keyboard: Keyboard::default() }
    }

    /// Some systems make a window and its surface only on the main thread.
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Parts, Error> {
        let WindowSettings { title, canvas, vsync, gpu } = &self.settings;
        let mut size = canvas.size.as_vec2();
        if let Some(monitor) = event_loop.primary_monitor().filter(|monitor| monitor.size().height > 0) {
            let screen: LogicalSize<f32> = monitor.size().to_logical(monitor.scale_factor());
            size *= (screen.width / size.x).min(screen.height / size.y).min(1.0);
        }
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        let renderer = Renderer::on_window(gpu, *canvas, self.atlas, window.clone(), *vsync)?;
        let (to_game, messages) = mpsc::channel();
        self.to_game = Some(to_game);
        Ok(Parts { window, renderer, messages, vsync: *vsync })
    }
}

// Sending fails only once the game has ended, and then nobody needs to know.
impl ApplicationHandler for Receiver<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(hand_over) = self.hand_over.take() {
            let _ = hand_over.send(self.open(event_loop));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _game_ended: ()) {
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let at = Instant::now();
        let Some(to_game) = &self.to_game else { return };
        let send = |message| drop(to_game.send(message));
        let emit = |kind| send(Message::Input(Event { at, kind }));
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => send(Message::Close),
            WindowEvent::Resized(size) => send(Message::Resized(uvec2(size.width, size.height))),
            WindowEvent::Focused(is_focused) => self.keyboard.focus(is_focused, emit),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.keyboard.key(key, event.state.is_pressed(), emit);
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Keyboard {
    held: Vec<Key>,
    is_focused: bool,
}

impl Keyboard {
    fn key(&mut self, key: Key, is_down: bool, mut emit: impl FnMut(EventKind)) {
        if self.held.contains(&key) != is_down {
            self.held.retain(|&held| held != key);
            self.held.extend(is_down.then_some(key));
            emit(EventKind::of(Button::Key(key), is_down));
        }
    }

    /// X11 also reports the loss of a focus that the window never had. That is no news.
    fn focus(&mut self, is_focused: bool, mut emit: impl FnMut(EventKind)) {
        if std::mem::replace(&mut self.is_focused, is_focused) == is_focused {
            return;
        }
        if is_focused {
            return emit(EventKind::FocusGained);
        }
        self.held.drain(..).for_each(|key| emit(EventKind::Released(Button::Key(key))));
        emit(EventKind::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use EventKind::*;

    #[test]
    fn losing_focus_releases_every_key_but_only_if_there_was_focus() {
        let (mut keyboard, mut seen, z) = (Keyboard::default(), Vec::new(), Button::Key(Key::KeyZ));
        keyboard.focus(false, |kind| seen.push(kind));
        keyboard.focus(true, |kind| seen.push(kind));
        keyboard.key(Key::KeyZ, true, |kind| seen.push(kind));
        keyboard.focus(false, |kind| seen.push(kind));
        keyboard.key(Key::KeyZ, false, |kind| seen.push(kind));
        assert_eq!(seen, [FocusGained, Pressed(z), Released(z), FocusLost]);
    }
}
