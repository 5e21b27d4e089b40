//! On Windows the game has no console of its own, so that none opens behind it.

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
