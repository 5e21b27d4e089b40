//! Live play: opens the window, runs its loop, and joins the game to the disk and the sound.

pub mod check;
mod crash;
mod launch;
mod live;
pub mod room_file;
mod signals;
mod trace;
mod watcher;

pub use launch::{FirstScreen, LaunchOptions, launch};
