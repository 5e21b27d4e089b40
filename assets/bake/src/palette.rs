use std::collections::BTreeMap;

use hecatia_engine::draw::Color;

use crate::{Fault, lines_of};

/// The colour of each character that a sheet may use.
#[derive(Clone)]
pub struct Palette(BTreeMap<char, Color>);

impl Palette {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let entries = lines_of(text)?.map(|(number, line)| {
            entry(line).ok_or((number, "expected a character, then RRGGBB or RRGGBBAA".to_owned()))
        });
        entries.chain([Ok(('.', Color::CLEAR))]).collect::<Result<_, _>>().map(Self)
    }

    pub fn color(&self, character: char) -> Option<Color> {
        self.0.get(&character).copied()
    }

    /// Returns the palette with its opaque colours mixed toward `wash` by `share`, all but the characters of `kept`.
    pub fn washed(&self, wash: Color, share: f32, kept: &str) -> Self {
        let mut palette = self.clone();
        for (&character, color) in &mut palette.0 {
            if color.a == u8::MAX && !kept.contains(character) {
                *color = color.mix(wash, share);
            }
        }
        palette
    }
}

fn entry(line: &str) -> Option<(char, Color)> {
    let (character, hex) = line.split_once(' ')?;
    let value = u32::from_str_radix(hex, 16).ok()?;
    let color = match (hex.len(), value.to_be_bytes()) {
        (6, _) => Color::hex(value),
        (8, [r, g, b, a]) => Color::rgba(r, g, b, a),
        _ => return None,
    };
    Some((character.parse().ok()?, color))
}
