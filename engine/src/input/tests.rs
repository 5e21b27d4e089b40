//! Raw signals in, events out.
