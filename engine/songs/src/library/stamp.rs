//! Tells whether some files have changed, without opening them.

use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use crate::files;

/// A digest of the names, sizes and dates of the files that a listing is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Self {
        files.fold(Self(FnvHasher::default().finish()), |stamp, file| stamp.and(file))
    }

    pub fn and(self, file: &Path) -> Self {
        // A file in an archive changes when the archive does.
        let state = fs::metadata(files::archive_of(file).unwrap_or(file)).ok().map(|metadata| {
            let age = metadata.modified().ok().and_then(|date| date.duration_since(UNIX_EPOCH).ok());
            (metadata.len(), age.unwrap_or_default().as_nanos())
        });
        let (size, date) = state.unwrap_or_default();
        self.with(file.file_name().unwrap_or_default().as_encoded_bytes())
            .with(&size.to_le_bytes())
            .with(&date.to_le_bytes())
    }

    /// Adds `bytes` by FNV-1a, since the standard hasher may change from one build to the next.
    fn with(self, bytes: &[u8]) -> Self {
        let mut hasher = FnvHasher::with_key(self.0);
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_is_fnv_1a_so_that_stored_ones_stay_valid() {
        assert_eq!(Stamp::of([].iter()).with(b"foo").with(b"bar"), Stamp(0x8594_4171_f739_67e8));
    }
}
