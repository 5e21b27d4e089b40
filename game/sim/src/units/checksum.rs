//! The checksum of saves, replays and worlds.

use std::hash::Hasher as _;

use hash32::{FnvHasher, Hasher as _};

/// A running 32-bit FNV-1a, which unlike the standard library's hash will never change.
#[derive(Default)]
pub struct Checksum(FnvHasher);

impl Checksum {
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub fn add(&mut self, numbers: impl IntoIterator<Item = i32>) {
        for number in numbers {
            self.add_bytes(&number.to_le_bytes());
        }
    }

    /// Returns the hash of all that has been added so far.
    pub fn value(&self) -> u32 {
        self.0.finish32()
    }
}
