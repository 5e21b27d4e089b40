//! Reaches the player whether or not the game was started from a terminal.
//!
//! On Windows the game has no console of its own, so that none opens behind it.

const TITLE: &str = "Hecatia Dungeon";

/// Lets the command line write to the console that it was started from, if there is one.
#[cfg(windows)]
#[expect(unsafe_code)]
pub fn attach() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer. Output that is redirected stays so, and failure only means that there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

#[cfg(not(windows))]
pub fn attach() {}

/// Shows `message` in a box, if standard error leads nowhere, as after a double click.
#[cfg(windows)]
#[expect(unsafe_code)]
pub fn alert(message: &str) {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
    if std::io::stderr().as_raw_handle().is_null() {
        let [message, title] = [message, TITLE].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
        // SAFETY: both strings end with a zero, and outlive the call.
        unsafe { MessageBoxW(0, message.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) };
    }
}

/// Has the desktop show `message`, if the game was started from its icon. Standard error then goes to a log or nowhere.
#[cfg(unix)]
pub fn alert(message: &str) {
    use std::io::IsTerminal;
    use std::os::unix::fs::FileTypeExt;
    use std::process::Command;

    let is_a_pipe = std::fs::metadata("/dev/stderr").is_ok_and(|it| it.file_type().is_fifo());
    if std::env::args_os().len() > 1 || is_a_pipe || std::io::stderr().is_terminal() {
        return;
    }
    let script =
        "on run texts\ndisplay alert (item 1 of texts) message (item 2 of texts) as critical\nend run";
    // With no way to show it, it has still been written.
    let _ = if cfg!(target_os = "macos") {
        Command::new("osascript").args(["-e", script, TITLE, message]).status()
    } else {
        Command::new("notify-send").args(["--urgency=critical", "--", TITLE, message]).status()
    };
}
