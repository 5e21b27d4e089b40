use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::window::Fullscreen;

use crate::Error;
use crate::draw::Batch;
use crate::draw::stage::Stage;
use crate::gpu::{FrameStats, Renderer};
use crate::input::{Event, Pads};

/// Vsync does not hold back a hidden window, or one on a display that has none. This does.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
const HIDDEN_FRAME: Duration = Duration::from_millis(16);
/// A game that never asks for its events must not collect them for ever.
const MAX_UNREAD_EVENTS: usize = 4096;

pub(super) enum Message {
    Input(Event),
    Resized(UVec2),
    Close,
}

pub(super) struct Parts {
    pub renderer: Renderer,
    pub window: Arc<winit::window::Window>,
    pub messages: mpsc::Receiver<Message>,
    pub vsync: bool,
}

/// The game's half of an open window.
pub struct Window {
    parts: Parts,
    /// Opened when events are first asked for, since looking for gamepads takes time.
    pads: Option<Pads>,
    events: Vec<Event>,
    new_size: Option<UVec2>,
    is_open: bool,
    last_frame: Instant,
}

impl Window {
    pub(super) fn new(parts: Parts) -> Self {
        Self {
            parts,
            pads: None,
            events: Vec::with_capacity(64),
            new_size: None,
            is_open: true,
            last_frame: Instant::now(),
        }
    }

    /// False once the player has asked to close the window.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<Event> {
        self.receive();
        self.pads.get_or_insert_with(Pads::open).poll(&mut self.events);
        let (oldest, _) = self.events.iter().enumerate().min_by_key(|(_, event)| event.at)?;
        Some(self.events.remove(oldest))
    }

    /// Draws a frame and shows it, as [`Renderer::draw`] does.
    pub fn draw(&mut self, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.draw_frame(None, batches)
    }

    /// Draws a frame and shows it, as [`Renderer::draw_stage`] does.
    pub fn draw_stage(&mut self, stage: &Stage, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.draw_frame(Some(stage), batches)
    }

    fn draw_frame(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.receive();
        if let Some(size) = self.new_size.take() {
            self.parts.renderer.resize(size)?;
        }
        let stats = self.parts.renderer.draw_frame(stage, batches)?;
        if self.parts.vsync {
            let shortest = if stats.uploaded_bytes == 0 { HIDDEN_FRAME } else { SHORTEST_FRAME };
            std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
            self.last_frame = Instant::now();
        }
        Ok(stats)
    }

    /// The renderer, to ask about its adapter and limits.
    pub fn renderer(&self) -> &Renderer {
        &self.parts.renderer
    }

    /// Fills the screen, or goes back to being a window.
    pub fn toggle_fullscreen(&self) {
        let window = &self.parts.window;
        window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    fn receive(&mut self) {
        loop {
            match self.parts.messages.try_recv() {
                Ok(Message::Input(event)) if self.events.len() < MAX_UNREAD_EVENTS => self.events.push(event),
                Ok(Message::Input(_)) => {}
                Ok(Message::Resized(size)) => self.new_size = Some(size),
                Ok(Message::Close) => self.is_open = false,
                Err(error) => return self.is_open &= error == mpsc::TryRecvError::Empty,
            }
        }
    }
}
