//! Tests of the crate as the game uses it: files in, songs out.

mod archives;
mod audio;
mod cases;
mod charts;
mod correction;
mod detection;
mod dwi;
mod fuzz;
mod generated;
mod library;
mod media;
mod osu;
mod simfile;
mod support;
