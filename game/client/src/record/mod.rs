//! Joins a game to its files: keys that go in, and the trace and the saves that come out. `docs/files.md` has the formats.

mod keeper;
mod keys;

mod trace;

pub use keeper::SaveManager;
pub use keys::Keys;
pub use trace::Trace;
