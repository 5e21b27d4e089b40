//! Writes worlds for Doom and Quake, and takes rooms to Tiled and back. It reads them as plain data.

pub mod tiled;
