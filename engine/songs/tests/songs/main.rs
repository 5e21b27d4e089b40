//! Tests of the crate as the game uses it: files in, songs out.

mod audio;
mod cases;
mod correction;
mod detection;
mod fuzz;
mod library;
mod media;
mod simfile;
mod support;
