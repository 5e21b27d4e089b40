//! Turns Ctrl-C and the like into a request to quit, so that the game is saved first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(windows)]
const SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

pub struct QuitSignal(Arc<AtomicBool>);

impl QuitSignal {
    pub fn listen() -> Self {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in SIGNALS {
            if let Err(error) = signal_hook::flag::register(signal, has_come.clone()) {
                crate::warn(format_args!("warning: signal {signal} will not save the game: {error}"));
            }
        }
        Self(has_come)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
