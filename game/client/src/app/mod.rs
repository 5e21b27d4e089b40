//! Live play: the window's loop, the music and the threads that serve them.

pub mod check;
pub mod crash;
pub mod live;
pub mod music_director;
pub mod song_loader;
pub mod watcher;

use std::fmt::Display;
use std::io::{self, Write};

pub fn warn(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{text}");
}
