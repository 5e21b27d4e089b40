//! The scene and the stopwatch that every engine in the sprite contest shares, so that they differ
//! only in how they draw.

mod scene;
mod stopwatch;

pub use scene::{FRAME_SIDE, HEIGHT, Look, Mover, SHEET_COLUMNS, SHEET_SIDE, WIDTH, sheet, sprites};
pub use stopwatch::{Peer, WARM_UP_FRAMES, peak_memory_bytes};
