//! The WAD container.

#[derive(Default)]
pub struct Wad {
    lumps: Vec<(String, Vec<u8>)>,
}

/// Returns `name` padded or cut to the eight bytes of a lump's or a texture's.
pub fn name8(name: &str) -> [u8; 8] {
    std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0))
}

/// Appends each number's low 16 bits, which serves signed and unsigned fields alike.
pub fn push_words(out: &mut Vec<u8>, words: impl IntoIterator<Item = i32>) {
    out.extend(words.into_iter().flat_map(|word| (word as u16).to_le_bytes()));
}

impl Wad {
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.lumps.push((name.into(), bytes.into()));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        const HEADER: usize = 12;
        let long = |number: usize| (number as u32).to_le_bytes();
        let (mut body, mut directory) = (Vec::new(), Vec::new());
        for (name, bytes) in &self.lumps {
            directory.extend([long(HEADER + body.len()), long(bytes.len())].as_flattened());
            directory.extend(name8(name));
            body.extend_from_slice(bytes);
        }
        [b"PWAD", &long(self.lumps.len())[..], &long(HEADER + body.len()), &body, &directory].concat()
    }
}
