//! A connection of our own to the X server, with a thread that sleeps on it. Under Wayland it
//! reaches Xwayland, which has the same layout.

use std::error::Error;

use glam::ivec2;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::platform::x11::ActiveEventLoopExtX11;
use winit::window::WindowId;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, EventType, MapPart, SelectEventsAux};
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask};
use x11rb::rust_connection::RustConnection;

use super::{Layout, Notice};
use crate::app::placement::WorkArea;
use crate::input::Key;
use crate::input::key::TYPING_KEYS;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// X11 numbers keys this much higher than the kernel.
const KEYCODE_OFFSET: u32 = 8;

/// Returns the layout now, and sends its changes. With no X server, labels are learned from key presses.
pub fn watch(event_loop: &ActiveEventLoop, window: WindowId, proxy: EventLoopProxy<Notice>) -> Layout {
    let window = event_loop.is_x11().then(|| u64::from(window) as u32);
    let start = || -> Fallible<Layout> {
        let server = connect(window)?;
        let first = layout(&server)?;
        std::thread::Builder::new().name("x11".to_owned()).spawn(move || drop(listen(&server, &proxy)))?;
        Ok(first)
    };
    start().unwrap_or_default()
}

/// Returns the part of a `monitor` that is in the window manager's work area, which spans all monitors.
pub fn work_area(event_loop: &ActiveEventLoop, monitor: WorkArea) -> Option<WorkArea> {
    let ask = || -> Fallible<Vec<i32>> {
        let (server, screen) = RustConnection::connect(None)?;
        let name = server.intern_atom(false, b"_NET_WORKAREA")?.reply()?.atom;
        let root = server.setup().roots[screen].root;
        let reply = server.get_property(false, root, name, AtomEnum::CARDINAL, 0, 4)?.reply()?;
        Ok(reply.value32().into_iter().flatten().map(u32::cast_signed).collect())
    };
    let [x, y, width, height] = event_loop.is_x11().then(ask)?.ok()?[..] else {
        return Some(WorkArea { has_frames: false, ..monitor });
    };
    let corner = monitor.corner.max(ivec2(x, y));
    let end = (monitor.corner + monitor.size).min(ivec2(x, y).saturating_add(ivec2(width, height)));
    Some(WorkArea { corner, size: end.saturating_sub(corner), ..monitor })
}

fn keyboard() -> xkb::DeviceSpec {
    xkb::ID::USE_CORE_KBD.into()
}

fn connect(window: Option<u32>) -> Fallible<RustConnection> {
    let (server, _) = RustConnection::connect(None)?;
    server.xkb_use_extension(1, 0)?.reply()?;
    let wanted = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY | EventType::STATE_NOTIFY;
    let symbols = MapPart::KEY_SYMS;
    let details = SelectEventsAux::new();
    server.xkb_select_events(keyboard(), EventType::default(), wanted, symbols, symbols, &details)?;
    if let Some(window) = window {
        let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        server.change_window_attributes(window, &attributes)?;
    }
    Ok(server)
}

/// Listens to the X server on a thread that ends with the server or with the event loop.
fn listen(server: &RustConnection, proxy: &EventLoopProxy<Notice>) -> Fallible<()> {
    loop {
        let notice = match server.wait_for_event()? {
            Event::MapNotify(_) => Notice::Mapped(true),
            Event::UnmapNotify(_) => Notice::Mapped(false),
            Event::XkbStateNotify(state) if !state.changed.contains(xkb::StatePart::GROUP_STATE) => continue,
            Event::XkbStateNotify(_) | Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                Notice::Layout(layout(server)?)
            }
            _ => continue,
        };
        if proxy.send_event(notice).is_err() {
            return Ok(());
        }
    }
}

fn layout(server: &RustConnection) -> Fallible<Layout> {
    let group = u8::from(server.xkb_get_state(keyboard())?.reply()?.group);
    let request =
        xkb::GetMapRequest { device_spec: keyboard(), full: MapPart::KEY_SYMS, ..Default::default() };
    let reply =
        x11rb::connection::RequestConnection::send_trait_request_with_reply(server, request)?.reply()?;
    let keys = reply.map.syms_rtrn.unwrap_or_default();
    let typed = |key: Key| {
        let keycode = PhysicalKey::Code(key).to_scancode()? + KEYCODE_OFFSET;
        let symbols = keys.get(keycode.checked_sub(reply.first_key_sym.into())? as usize)?;
        let group = group.checked_rem(symbols.group_info & 0xf)?;
        character(*symbols.syms.get(usize::from(group) * usize::from(symbols.width))?)
    };
    Ok(TYPING_KEYS.iter().map(|&(key, _)| (key, typed(key))).collect())
}

fn character(keysym: u32) -> Option<char> {
    match keysym {
        0x21..=0xff => char::from_u32(keysym),
        0x0100_0000..=0x0110_ffff => char::from_u32(keysym - 0x0100_0000),
        0xfe50 => Some('`'),
        0xfe51 => Some('´'),
        0xfe52 => Some('^'),
        0xfe53 => Some('~'),
        0xfe57 => Some('¨'),
        0xfe5b => Some('¸'),
        _ => None,
    }
}
