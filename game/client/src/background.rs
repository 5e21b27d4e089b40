//! A value that is worked out on another thread, so that no frame waits for it.

use std::fmt;
use std::sync::{Arc, OnceLock};

pub struct Background<T>(Arc<OnceLock<T>>);

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let value = Arc::new(OnceLock::new());
        let shared = Arc::clone(&value);
        std::thread::spawn(move || _ = shared.set(work()));
        Self(value)
    }

    /// Returns the value, once it is ready.
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }
}

impl<T> fmt::Debug for Background<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Background")
    }
}
