//! Reads a WAD back, with none of the export's code.

pub struct Wad<'a>(pub Vec<(String, &'a [u8])>);

pub fn name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..8]).trim_end_matches('\0').to_owned()
}

/// Returns the 16-bit field with this `index`.
pub fn word(record: &[u8], index: usize) -> i32 {
    i16::from_le_bytes([record[2 * index], record[2 * index + 1]]).into()
}

pub fn long(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

impl<'a> Wad<'a> {
    pub fn read(bytes: &'a [u8]) -> Self {
        let entries = bytes[long(bytes, 8)..].chunks(16).take(long(bytes, 4));
        Self(entries.map(|it| (name(&it[8..]), &bytes[long(it, 0)..][..long(it, 4)])).collect())
    }

    /// Returns the first lump of this name.
    pub fn lump(&self, name: &str) -> &'a [u8] {
        self.0.iter().find(|it| it.0 == name).unwrap_or_else(|| panic!("there is no {name}")).1
    }

    pub fn text(&self, name: &str) -> &'a str {
        str::from_utf8(self.lump(name)).unwrap()
    }
}
