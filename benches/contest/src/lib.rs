//! The scenes and the stopwatch that every engine in the sprite contest shares, so that they differ
//! only in how they draw.

mod crowd;
mod scene;
mod sprite;
mod stopwatch;

pub use crowd::Crowd;
pub use scene::{FRAME_SIDE, HEIGHT, SHEET_COLUMNS, SHEET_SIDE, Scene, WIDTH, flowers, sheet, sprites};
pub use sprite::{Look, Mover, Pose};
pub use stopwatch::{PICTURE_FRAME, Peer, WARM_UP_FRAMES, peak_memory_bytes};
