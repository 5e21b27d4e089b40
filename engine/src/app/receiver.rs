//! The main thread's half: opens the window, then stamps its events and passes them on.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use glam::{ivec2, uvec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{DeviceEvent, DeviceId, Ime, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

use super::desktop::{self, Layout, Notice};
use super::keyboard::{HiddenBy, Keyboard, type_text};
use super::mouse::Mouse;
use super::placement::{self, WindowPlace};
use super::window::{Message, Parts};
use super::{WindowSettings, no_display};
use crate::Error;
use crate::draw::Atlas;
use crate::gpu::Renderer;
use crate::input::{Event, EventKind};

pub(super) struct Receiver<'a> {
    settings: WindowSettings,
    atlas: &'a Atlas,
    hand_over: Option<Sender<Result<Parts, Error>>>,
    proxy: EventLoopProxy<Notice>,
    game: Option<ToGame>,
    /// Disconnects when the game has returned.
    game_ended: mpsc::Receiver<()>,
    keyboard: Keyboard,
    mouse: Mouse,
    /// The window, and where it was last known to be. The game's thread decides when it closes.
    placed: Option<(Weak<winit::window::Window>, WindowPlace)>,
}

impl<'a> Receiver<'a> {
    pub fn new(
        settings: WindowSettings,
        atlas: &'a Atlas,
        hand_over: Sender<Result<Parts, Error>>,
        proxy: EventLoopProxy<Notice>,
        game_ended: mpsc::Receiver<()>,
    ) -> Self {
        Self {
            mouse: Mouse::new(settings.canvas),
            settings,
            atlas,
            hand_over: Some(hand_over),
            proxy,
            game: None,
            game_ended,
            keyboard: Keyboard::default(),
            placed: None,
        }
    }

    /// Some systems make a window and its surface only on the main thread.
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Parts, Error> {
        let WindowSettings { title, canvas, size, place, vsync, gpu, icon, desktop_id } = &self.settings;
        let icon = icon.as_ref().and_then(|image| {
            winit::window::Icon::from_rgba(
                bytemuck::cast_slice(image.pixels()).to_vec(),
                image.size().x,
                image.size().y,
            )
            .ok()
        });
        let place = placement::choose(size.unwrap_or(canvas.size), *place, &desktop::work_areas(event_loop));
        let mut attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_window_icon(icon)
            .with_inner_size(LogicalSize::new(place.size.x, place.size.y))
            .with_maximized(place.is_maximised);
        attributes.position = place.corner.map(|corner| PhysicalPosition::new(corner.x, corner.y).into());
        #[cfg(target_os = "linux")]
        let attributes = desktop_id.iter().fold(attributes, |it, id| {
            winit::platform::wayland::WindowAttributesExtWayland::with_name(it, id, id)
        });
        #[cfg(not(target_os = "linux"))]
        let _ = desktop_id;
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        self.placed = Some((Arc::downgrade(&window), place));
        self.mouse.resize(uvec2(window.inner_size().width, window.inner_size().height), |_| ());
        self.mouse.scale_factor = window.scale_factor() as f32;
        let layout = desktop::watch(event_loop, window.id(), self.proxy.clone());
        let renderer = Renderer::on_window(gpu, *canvas, self.atlas, window.clone(), *vsync)?;
        let (to_game, messages) = mpsc::channel();
        let game = self.game.insert(ToGame(to_game));
        game.relabel(layout);
        Ok(Parts {
            window,
            renderer,
            messages,
            title: title.clone(),
            vsync: *vsync,
            is_on_wayland: matches!(
                event_loop.display_handle().map(|display| display.as_raw()),
                Ok(RawDisplayHandle::Wayland(_))
            ),
            main_thread: self.proxy.clone(),
            renderer_inputs: (gpu.clone(), *canvas, self.atlas.clone()),
        })
    }

    /// Tells the game where the window now is. Its ordinary size and corner are kept while it is maximised or fills the screen.
    fn note_place(&mut self) {
        let Some(((window, place), game)) = self.placed.as_mut().zip(self.game.as_ref()) else { return };
        let Some(window) =
            window.upgrade().filter(|it| it.fullscreen().is_none() && it.is_minimized() != Some(true))
        else {
            return;
        };
        let mut now = WindowPlace { is_maximised: window.is_maximized(), ..*place };
        if !now.is_maximised {
            let size = window.inner_size().to_logical(window.scale_factor());
            now.size = uvec2(size.width, size.height);
            now.corner = window.outer_position().ok().map(|corner| ivec2(corner.x, corner.y));
        }
        if now.size.min_element() > 0 && std::mem::replace(place, now) != now {
            game.send(Message::Placed(now));
        }
    }
}

impl ApplicationHandler<Notice> for Receiver<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(hand_over) = self.hand_over.take() {
            let _ = hand_over.send(self.open(event_loop));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, notice: Notice) {
        let Some(game) = &self.game else { return event_loop.exit() };
        match notice {
            Notice::GameEnded => event_loop.exit(),
            Notice::Task(task) => task(),
            Notice::Layout(layout) => game.relabel(layout),
            Notice::Mapped(is_mapped) => {
                self.keyboard.set_hidden(HiddenBy::Unmapped, !is_mapped, game.stamper())
            }
        }
    }

    /// After Quit on macOS the process ends as soon as this returns, so the game is given time to save.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(game) = &self.game {
            game.send(Message::Close);
            let _ = self.game_ended.recv_timeout(Duration::from_secs(2));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Moved(_)) {
            self.note_place();
        }
        let Some(game) = &self.game else { return };
        let mut emit = game.stamper();
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => game.send(Message::Close),
            WindowEvent::Resized(size) => {
                game.send(Message::Resized(uvec2(size.width, size.height)));
                self.mouse.resize(uvec2(size.width, size.height), &mut emit);
                self.keyboard.set_hidden(HiddenBy::NoSize, size.width == 0 || size.height == 0, emit);
            }
            WindowEvent::RedrawRequested => game.send(Message::Exposed),
            WindowEvent::DroppedFile(path) => game.send(Message::Dropped(path)),
            WindowEvent::Occluded(is_occluded) => {
                self.keyboard.set_hidden(HiddenBy::Occluded, is_occluded, emit)
            }
            WindowEvent::Focused(is_focused) => {
                game.relabel(desktop::layout());
                if !is_focused {
                    self.mouse.release_all(&mut emit);
                }
                self.keyboard.focus(is_focused, emit);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                report_key(&event, &mut self.keyboard, game)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Commit(text)) => type_text(&text, emit),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.mouse.scale_factor = scale_factor as f32
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse.move_to(vec2(position.x as f32, position.y as f32), emit)
            }
            WindowEvent::CursorLeft { .. } => self.mouse.leave(emit),
            WindowEvent::MouseInput { button, state, .. } => {
                self.mouse.button(button, state.is_pressed(), emit)
            }
            WindowEvent::MouseWheel { delta, .. } => self.mouse.wheel(delta, emit),
            _ => {}
        }
    }

    /// X11's buttons 4 to 7 are the wheel. A device's event comes just before the window's.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if cfg!(target_os = "linux")
            && let DeviceEvent::Button { button: 4..=7, state } = event
        {
            self.mouse.is_wheel_releasing = !state.is_pressed();
        }
    }
}

fn report_key(event: &KeyEvent, keyboard: &mut Keyboard, game: &ToGame) {
    let mut emit = game.stamper();
    match event.physical_key {
        PhysicalKey::Code(key) if event.repeat => keyboard.repeat(key, &mut emit),
        PhysicalKey::Code(key) => {
            if let Some(typed) = desktop::typed(event) {
                game.send(Message::Types(key, Some(typed)));
            }
            keyboard.key(key, event.state.is_pressed(), &mut emit);
        }
        PhysicalKey::Unidentified(_) => {}
    }
    if event.state.is_pressed() && !keyboard.is_shortcut() {
        type_text(event.text.as_deref().unwrap_or_default(), emit);
    }
}

struct ToGame(Sender<Message>);

impl ToGame {
    fn send(&self, message: Message) {
        // Sending fails only once the game has ended, when no receiver needs the message.
        let _ = self.0.send(message);
    }

    /// Sends events that happened now.
    fn stamper(&self) -> impl FnMut(EventKind) {
        let at = Instant::now();
        move |kind| self.send(Message::Input(Event { at, kind }))
    }

    fn relabel(&self, layout: Layout) {
        for (key, typed) in layout {
            self.send(Message::Types(key, typed));
        }
    }
}
