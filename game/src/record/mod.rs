//! Play as text: the keys that go in, and the trace that comes out.

mod keys;
mod trace;

pub use keys::Keys;
pub use trace::Trace;
