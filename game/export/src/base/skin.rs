//! Skins: which of a base game's textures and things each part of a room is made of.

use std::ops::Index;

/// A part of a room. Its name in a skin is its plain word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::EnumCount, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    // The plain word of each of these names a flat.
    Floor,
    Ceiling,
    Vault,
    Lamp,
    Rug,
    Growth,
    Pad,
    Sky,
    Water,
    Lava,
    Blood,
    Nukage,
    // The plain word of each of these names a wall's texture.
    Wall,
    Trim,
    Beam,
    Base,
    Ledge,
    Cliff,
    Door,
    Gate,
    Side,
    Track,
    Switch,
    Lift,
    Bars,
    Rail,
    Crack,
    Sign,
    Mural,
    Banner,
    // The plain word of each of these names a thing, or several with commas between.
    Torch,
    Statue,
    Urn,
    Tree,
}

/// What covers the sides and the top of a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material {
    pub side: &'static str,
    pub flat: &'static str,
    pub x_offset: i32,
    /// With one, the texture is pegged to the part. With none, it lines up with the room's walls.
    pub y_offset: Option<i32>,
    /// In map units, or 0 if the skin gives none. What each measures depends on the part.
    pub width: i32,
    pub height: i32,
    pub depth: i32,
}

#[derive(Clone, Debug)]
pub struct Skin([Material; <Part as strum::EnumCount>::COUNT]);

impl Part {
    fn is_a_flat(self) -> bool {
        (self as usize) < Self::Wall as usize
    }

    pub fn is_a_thing(self) -> bool {
        self as usize >= Self::Torch as usize
    }
}

impl Material {
    /// Returns a material that is pegged, with no offset.
    pub fn pegged(side: &'static str, flat: &'static str) -> Self {
        Self { side, flat, y_offset: Some(0), ..Self::default() }
    }

    /// Yields the things that a part such as [`Part::Tree`] names.
    pub fn things(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.side.split(',')
    }
}

impl Skin {
    /// Reads lists of `field=value`. A later list wins. A missing side or flat is the wall's or the floor's.
    pub fn parse(layers: impl IntoIterator<Item = &'static str>) -> Result<Self, String> {
        let mut skin = Self([Material::default(); _]);
        for field in layers.into_iter().flat_map(str::split_whitespace) {
            skin.set(field).map_err(|cause| format!("`{field}`: {cause}"))?;
        }
        let (wall, floor) = (skin[Part::Wall].side, skin[Part::Floor].flat);
        for &part in <Part as strum::VariantArray>::VARIANTS {
            let material = &mut skin.0[part as usize];
            if (if part.is_a_flat() { material.flat } else { material.side }).is_empty() {
                return Err(format!("it has no `{}`", format!("{part:?}").to_lowercase()));
            }
            if material.side.is_empty() {
                material.side = wall;
            }
            if material.flat.is_empty() {
                material.flat = floor;
            }
        }
        Ok(skin)
    }

    fn set(&mut self, field: &'static str) -> Result<(), &'static str> {
        let (name, value) = field.split_once('=').ok_or("expected `field=value`")?;
        let (word, suffix) = name.split_once('_').unwrap_or((name, ""));
        let part: Part = word.parse().map_err(|_| "there is no such part")?;
        let material = &mut self.0[part as usize];
        let number = || value.parse::<i32>().map_err(|_| "expected a whole number");
        match (suffix, part.is_a_flat()) {
            ("", true) | ("f", false) => material.flat = value,
            ("", false) | ("t", true) => material.side = value,
            ("ox", _) => material.x_offset = number()?,
            ("oy", _) => material.y_offset = Some(number()?),
            ("peg", _) => {
                let is_pegged: bool = value.parse().map_err(|_| "expected true or false")?;
                material.y_offset = is_pegged.then_some(material.y_offset.unwrap_or(0));
            }
            ("w", _) => material.width = number()?,
            ("h", _) => material.height = number()?,
            ("d", _) => material.depth = number()?,
            _ => return Err("the part has no such suffix"),
        }
        Ok(())
    }

    /// Returns a part's flat with no side of its own, so that the wall shows there.
    pub fn flat(&self, part: Part) -> Material {
        Material { flat: self[part].flat, ..Material::default() }
    }

    pub fn materials(&mut self) -> impl Iterator<Item = (Part, &mut Material)> {
        <Part as strum::VariantArray>::VARIANTS.iter().copied().zip(&mut self.0)
    }
}

impl Index<Part> for Skin {
    type Output = Material;

    fn index(&self, part: Part) -> &Material {
        &self.0[part as usize]
    }
}
