//! The scheduler and the real callback, through kira, on a device that is made up and needs no waiting.

mod changes;
mod devices;
mod drift;
mod loops;
mod recordings;
mod rig;
mod sounds;
