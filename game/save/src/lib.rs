//! Saves, replays and records.
