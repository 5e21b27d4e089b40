//! Plays the real window under Xvfb, with real key events, a real sound server and mock pads.
#![cfg(target_os = "linux")]

mod campaign;
mod desk;
mod gamepads;
mod keyboard;
mod mats;
mod mishaps;
mod mocks;
mod modding;
mod mouse;
mod parade;
mod placement;
mod practice;
mod route;
mod saves;
mod screensaver;
mod songs;
mod sound;
