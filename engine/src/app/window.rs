use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::event_loop::EventLoopProxy;
use winit::window::Fullscreen;

use super::WindowPlace;
use super::desktop::{Notice, ScreensaverHold};
use crate::Error;
use crate::draw::Batch;
use crate::draw::stage::Stage;
use crate::draw::{Atlas, Canvas, Color, RenderTarget};
use crate::gpu::{Backend, FrameStats, FrameTarget, GpuSettings, Renderer};
use crate::input::{Contact, Event, EventKind, Hub, Key, Labels, PadButton, PadId, PadInfo};
use std::collections::VecDeque;
use std::path::PathBuf;

/// The shortest frame. Vsync does not limit a hidden window, or one on a display that has no vsync.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// After a stall, a game that moves by the frame's time must not leap.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// For a screen that does not say how often it refreshes.
const USUAL_MILLIHERTZ: u32 = 60_000;
/// A game that never asks for its dropped files must not collect them for ever.
const MAX_UNREAD_FILES: usize = 4096;
/// A device that is lost again so soon is given up.
const MIN_TIME_BETWEEN_LOSSES: Duration = Duration::from_secs(10);

pub(super) enum Message {
    Input(Event),
    Resized(UVec2),
    Placed(WindowPlace),
    /// The system has lost some of the window's picture.
    Exposed,
    Dropped(PathBuf),
    /// What a key types with no modifier.
    Types(Key, Option<char>),
    Close,
}

pub(super) struct Parts {
    pub renderer: Renderer,
    pub window: Arc<winit::window::Window>,
    pub messages: mpsc::Receiver<Message>,
    pub title: String,
    pub vsync: bool,
    pub is_on_wayland: bool,
    pub main_thread: EventLoopProxy<Notice>,
    /// What is needed to make another renderer.
    pub renderer_inputs: (GpuSettings, Canvas, Atlas),
}

/// The game's half of an open window.
pub struct Window {
    pub(super) parts: Parts,
    pub(super) input: Hub,
    is_pointer_visible: bool,
    is_taking_text: bool,
    labels: Labels,
    dropped: VecDeque<PathBuf>,
    new_size: Option<UVec2>,
    place: Option<WindowPlace>,
    is_hidden: bool,
    is_fullscreen: bool,
    is_open: bool,
    last_frame: Instant,
    frame_time: Duration,
    /// How long a frame that is not drawn takes, with vsync.
    refresh: Option<Duration>,
    last_loss: Option<Instant>,
    screensaver_hold: Option<ScreensaverHold>,
}

impl Window {
    pub(super) fn new(parts: Parts) -> Self {
        let mut window = Self {
            parts,
            input: Hub::new(),
            is_pointer_visible: true,
            is_taking_text: false,
            labels: Labels::default(),
            dropped: VecDeque::new(),
            new_size: None,
            place: None,
            is_hidden: false,
            is_fullscreen: false,
            is_open: true,
            last_frame: Instant::now(),
            frame_time: Duration::ZERO,
            refresh: None,
            last_loss: None,
            screensaver_hold: None,
        };
        window.receive();
        window
    }

    /// False once the player has asked to close the window.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Returns the oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<Event> {
        self.receive();
        self.input.next_event()
    }

    /// Returns the oldest file or folder that has been dropped on the window, and not taken yet. Wayland reports none.
    pub fn next_dropped_file(&mut self) -> Option<PathBuf> {
        self.dropped.pop_front()
    }

    /// Returns what a pad is. One that has been pulled out is still known, so that it can be named.
    pub fn pad(&self, id: PadId) -> Option<&PadInfo> {
        self.input.pads.as_ref()?.info(id)
    }

    /// Replaces a pad's layout until it is pulled out, and releases what it holds. Contacts that
    /// are left out become [`PadButton::Other`].
    pub fn set_pad_layout(&mut self, id: PadId, is_mat: bool, layout: &[(Contact, PadButton)]) {
        self.input.set_pad_layout(id, is_mat, Some(layout));
    }

    /// Gives a pad its built-in layout again, and releases what it holds.
    pub fn reset_pad_layout(&mut self, id: PadId) {
        self.input.set_pad_layout(id, false, None);
    }

    /// Shakes a pad from `at`, which may be a little ahead, at a `strength` from 0 to 1. A pad
    /// without motors does nothing. On Windows each shake lasts 50 ms, and macOS has none.
    pub fn rumble(&mut self, id: PadId, at: Instant, strength: f32, length: Duration) {
        if let Some(pads) = &mut self.input.pads {
            pads.rumble(id, at, strength, length);
        }
    }

    /// Returns what the player's layout prints on a key, in characters that the built-in font has. For a script that
    /// the font lacks, it is the [US label](crate::input::us_label).
    ///
    /// X11 and Windows are asked for the layout. Elsewhere a label is learned when its key is pressed.
    pub fn key_label(&self, key: Key) -> &str {
        self.labels.get(key)
    }

    /// Shows or hides the pointer while it is over the window. It is cheap to call on every frame.
    pub fn set_pointer_visible(&mut self, is_visible: bool) {
        if std::mem::replace(&mut self.is_pointer_visible, is_visible) != is_visible {
            self.parts.window.set_cursor_visible(is_visible);
        }
    }

    /// Says whether a text box is open. It is cheap to call on every frame.
    ///
    /// While one is, an input method may take keys to compose Japanese or Chinese, or accents on macOS, so it is off
    /// for play. All other typing is reported either way.
    pub fn set_text_input(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_taking_text, is_on) != is_on {
            self.parts.window.set_ime_allowed(is_on);
        }
    }

    /// Draws a frame and shows it, as [`Renderer::draw`] does. If the window already shows just this, or is hidden
    /// and has vsync, it only waits.
    ///
    /// If the device or the surface has been lost it opens another, and the frame is skipped.
    pub fn draw(&mut self, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.draw_frame(None, batches)
    }

    /// Draws a frame and shows it, as [`Renderer::draw_stage`] does.
    pub fn draw_stage(&mut self, stage: &Stage, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.draw_frame(Some(stage), batches)
    }

    /// Returns the time between the last two draws, up to a tenth of a second. It is zero before the first.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Draws on a render target, as [`Renderer::draw_to`] does.
    pub fn draw_to(
        &mut self,
        target: RenderTarget,
        background: Option<Color>,
        batches: &[&Batch],
    ) -> Result<FrameStats, Error> {
        self.parts.renderer.draw_to(target, background, batches).or_else(|error| self.recover(error))
    }

    /// Returns the atlas that it draws from, to add and remove frames.
    pub fn atlas(&mut self) -> &mut Atlas {
        self.parts.renderer.atlas()
    }

    /// Draws from another atlas, and with other settings, from now on. If it fails, nothing has changed.
    pub fn reopen(&mut self, gpu: &GpuSettings, atlas: &Atlas) -> Result<(), Error> {
        let window = self.parts.window.clone();
        let vsync = self.parts.vsync;
        let (made, renderer) = mpsc::channel();
        let renderer_inputs = (gpu.clone(), self.parts.renderer_inputs.1, atlas.clone());
        // Windows and macOS give a window's handle to the main thread alone. If that has ended, `made` is dropped.
        let _ = self.parts.main_thread.send_event(Notice::Task(Box::new(move || {
            let renderer =
                Renderer::on_window(&renderer_inputs.0, renderer_inputs.1, &renderer_inputs.2, window, vsync);
            let _ = made.send(renderer.map(|renderer| (renderer, renderer_inputs)));
        })));
        let reopened = renderer.recv().map_err(|_| Error::NoDisplay("it has closed".to_owned()))?;
        (self.parts.renderer, self.parts.renderer_inputs) = reopened?;
        Ok(())
    }

    fn refresh(&mut self) -> Duration {
        *self.refresh.get_or_insert_with(|| {
            let rate =
                self.parts.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            Duration::from_secs(1000) / rate.filter(|&rate| rate >= 20_000).unwrap_or(USUAL_MILLIHERTZ)
        })
    }

    fn recover(&mut self, error: Error) -> Result<FrameStats, Error> {
        if !self.parts.renderer.is_lost()
            || self
                .last_loss
                .replace(Instant::now())
                .is_some_and(|last| last.elapsed() < MIN_TIME_BETWEEN_LOSSES)
        {
            return Err(error);
        }
        let (gpu, canvas, atlas) = self.parts.renderer_inputs.clone();
        // Direct3D gives a card no new device while its lost one lives.
        let idle = GpuSettings { backend: Some(Backend::Noop), ..GpuSettings::default() };
        self.parts.renderer = Renderer::offscreen(&idle, canvas, &Atlas::new())?;
        self.reopen(&gpu, &atlas).map(|()| FrameStats::default())
    }

    /// Returns the renderer, to ask about its adapter and limits.
    pub fn renderer(&self) -> &Renderer {
        &self.parts.renderer
    }

    /// Returns whether [`EventKind::Hidden`] comes when it is minimised. Wayland reports only that the focus is lost.
    pub fn tells_when_hidden(&self) -> bool {
        !self.parts.is_on_wayland
    }

    /// Returns its size and place, once either has changed, for [`WindowSettings::place`](super::WindowSettings::place).
    pub fn place(&self) -> Option<WindowPlace> {
        self.place
    }

    /// Fills the screen, or goes back to being a window.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_on) != is_on {
            self.parts.window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Sets whether frames wait for the screen, from the next one on.
    pub fn set_vsync(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.parts.vsync, is_on) != is_on {
            self.parts.renderer.set_vsync(is_on);
        }
    }

    /// Holds the screensaver off and keeps the display awake, or lets them be again. Pads do not do so by themselves.
    /// It is cheap to call on every frame.
    pub fn set_keep_awake(&mut self, is_on: bool) {
        if self.screensaver_hold.is_some() != is_on {
            self.screensaver_hold = is_on.then(|| ScreensaverHold::new(&self.parts.title));
        }
    }

    fn queue(&mut self, event: Event) {
        if matches!(event.kind, EventKind::Hidden | EventKind::Shown) {
            self.is_hidden = event.kind == EventKind::Hidden;
        }
        self.input.push(event);
    }

    fn receive(&mut self) {
        loop {
            match self.parts.messages.try_recv() {
                Ok(Message::Input(event)) => self.queue(event),
                Ok(Message::Types(key, typed)) => {
                    if self.labels.learn(key, typed) {
                        self.queue(Event { at: Instant::now(), kind: EventKind::KeysRelabelled });
                    }
                }
                Ok(Message::Exposed) => self.parts.renderer.expose(),
                Ok(Message::Resized(size)) => self.new_size = Some(size),
                Ok(Message::Placed(place)) => self.place = Some(place),
                Ok(Message::Dropped(path)) => {
                    self.dropped.extend((self.dropped.len() < MAX_UNREAD_FILES).then_some(path))
                }
                Ok(Message::Close) => self.is_open = false,
                Err(error) => return self.is_open &= error == mpsc::TryRecvError::Empty,
            }
        }
    }
}

impl FrameTarget for Window {
    fn draw_frame(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.input.state.seal();
        self.receive();
        if let Some(size) = self.new_size.take() {
            self.parts.renderer.resize(size)?;
            self.refresh = None;
        }
        let is_idle = self.is_hidden && self.parts.vsync;
        let stats = if is_idle {
            FrameStats::default()
        } else {
            self.parts.renderer.draw_frame(stage, batches).or_else(|error| self.recover(error))?
        };
        let shortest = match (stats.submit.is_zero(), self.parts.vsync) {
            (true, true) => self.refresh(),
            (false, false) => Duration::ZERO,
            _ => SHORTEST_FRAME,
        };
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        let now = Instant::now();
        self.frame_time = (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME);
        self.input.begin_frame();
        self.receive();
        Ok(stats)
    }
}
