//! Holds the screensaver off. The system counts keys and mice as a sign of life, but not gamepads or mats.
//!
//! Each way of asking has a thread, so a desktop that is slow to answer delays no frame. Any of them may fail, as
//! where there is no such desktop. None leaves anything behind if the game is killed.

use std::error::Error;
use std::sync::mpsc::{self, Receiver, Sender};

/// What the desktop shows beside the program's name.
const REASON: &str = "A game is being played";

/// Holds the screensaver off for a named program, until the receiver is disconnected.
type Inhibitor = fn(&str, &Receiver<()>) -> Result<(), Box<dyn Error>>;

#[cfg(target_os = "linux")]
const INHIBITORS: &[Inhibitor] = &[through_x11, through_d_bus];
#[cfg(any(windows, target_os = "macos"))]
const INHIBITORS: &[Inhibitor] = &[through_power_management];
#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
const INHIBITORS: &[Inhibitor] = &[];

/// The screensaver stays off until this is dropped.
pub struct ScreensaverHold {
    _threads: Vec<Sender<()>>,
}

impl ScreensaverHold {
    pub fn new(program: &str) -> Self {
        let mut threads = Vec::new();
        for inhibit in INHIBITORS {
            let (hold, released) = mpsc::channel();
            let program = program.to_owned();
            let _ = std::thread::Builder::new()
                .name("screensaver".to_owned())
                .spawn(move || drop(inhibit(&program, &released)));
            threads.push(hold);
        }
        Self { _threads: threads }
    }
}

/// Restarts the server's idle time, which its own screensaver, DPMS and most lockers go by.
#[cfg(target_os = "linux")]
fn through_x11(_: &str, released: &Receiver<()>) -> Result<(), Box<dyn Error>> {
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    /// The server's shortest timeout is a second.
    const PERIOD: std::time::Duration = std::time::Duration::from_millis(500);
    let (server, _) = x11rb::rust_connection::RustConnection::connect(None)?;
    loop {
        server.force_screen_saver(ScreenSaver::RESET)?.check()?;
        if released.recv_timeout(PERIOD) != Err(mpsc::RecvTimeoutError::Timeout) {
            return Ok(());
        }
    }
}

/// Asks the desktop's session, which works under Wayland too.
#[cfg(target_os = "linux")]
fn through_d_bus(program: &str, released: &Receiver<()>) -> Result<(), Box<dyn Error>> {
    const SERVICE: &str = "org.freedesktop.ScreenSaver";
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(5);
    // libdbus would start a bus of its own where there is none.
    let address = std::env::var("DBUS_SESSION_BUS_ADDRESS")
        .or_else(|_| std::env::var("XDG_RUNTIME_DIR").map(|folder| format!("unix:path={folder}/bus")))?;
    let mut channel = dbus::channel::Channel::open_private(&address)?;
    channel.register()?;
    let bus = dbus::blocking::Connection::from(channel);
    let screensaver = bus.with_proxy(SERVICE, "/org/freedesktop/ScreenSaver", PATIENCE);
    let (cookie,): (u32,) =
        screensaver.method_call(SERVICE, "Inhibit", (program.replace('\0', ""), REASON))?;
    let _ = released.recv();
    Ok(screensaver.method_call(SERVICE, "UnInhibit", (cookie,))?)
}

/// Windows ties the request to the thread that makes it.
#[cfg(any(windows, target_os = "macos"))]
fn through_power_management(program: &str, released: &Receiver<()>) -> Result<(), Box<dyn Error>> {
    let _awake =
        keepawake::Builder::default().display(true).idle(true).app_name(program).reason(REASON).create()?;
    let _ = released.recv();
    Ok(())
}
