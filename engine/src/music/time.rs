//! The two units of time.

/// A position in the music, or a length of it, in beats. The first beat is `Beat(0.0)`.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Default)]
pub struct Beat(pub f64);

/// A time since the first beat, or a duration, in seconds.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Default)]
pub struct Seconds(pub f64);
