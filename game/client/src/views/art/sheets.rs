//! Finds sprites by name in the baked pictures, and puts them in the atlas.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use hecatia_assets::SPRITE_INDEX;
use hecatia_data::{Files, GameData};
use hecatia_engine::draw::{Atlas, Cut, Filter, Frame, Image, NineSlice, Strip};
use hecatia_engine::{UVec2, uvec2};
use serde::Deserialize;

use crate::Error;

#[derive(Clone, Deserialize)]
pub struct SpriteIndexEntry {
    name: String,
    pub file: String,
    pub top: u32,
    pub size: (u32, u32),
    count: u32,
    pub anchor: (f32, f32),
}

pub struct SpriteSheets<'a> {
    atlas: &'a mut Atlas,
    files: &'a Files,
    index: Vec<SpriteIndexEntry>,
    decoded: BTreeMap<String, Image>,
    /// The sprites that have been added. Skins share most of theirs.
    strips: BTreeMap<String, Strip>,
}

impl<'a> SpriteSheets<'a> {
    pub fn open(atlas: &'a mut Atlas, data: &'a GameData) -> Result<Self, Error> {
        let index = data.parse(SPRITE_INDEX.path, |text| Ok(ron::from_str(text)?))?;
        Ok(Self { atlas, files: &data.files, index, decoded: BTreeMap::new(), strips: BTreeMap::new() })
    }

    /// Returns the name of every sprite in the index.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.index.iter().map(|entry| entry.name.clone())
    }

    /// Returns the rest of every name that begins with `prefix`.
    pub fn names_after(&self, prefix: &str) -> Vec<String> {
        self.index.iter().filter_map(|entry| entry.name.strip_prefix(prefix)).map(String::from).collect()
    }

    pub fn strip(&mut self, name: &str) -> Result<Strip, Error> {
        if let Some(&strip) = self.strips.get(name) {
            return Ok(strip);
        }
        let entry = self.find(name)?;
        let strip = self.add(entry.clone(), entry.cut().origin(uvec2(0, entry.top)))?;
        self.strips.insert(name.to_owned(), strip);
        Ok(strip)
    }

    /// Adds the sprite `lower`, with the rows above `seam` taken from `upper`.
    pub fn spliced(&mut self, upper: &str, lower: &str, seam: u32) -> Result<Strip, Error> {
        let top = self.find(upper)?;
        let bottom = self.find(lower)?;
        if (top.size, top.count) != (bottom.size, bottom.count) {
            return Err(Error::file(
                self.files.path(SPRITE_INDEX.path),
                format_args!("`{upper}` and `{lower}` differ in size"),
            ));
        }
        let above = self.image(&top)?;
        let below = self.image(&bottom)?;
        let image =
            Image::from_fn(below.size(), |at| if at.y < seam { above.pixel(at) } else { below.pixel(at) });
        Ok(self.atlas.add_strip(&image, bottom.cut())?)
    }

    pub fn frame(&mut self, name: &str) -> Result<Frame, Error> {
        Ok(self.strip(name)?.frame(0))
    }

    /// Adds a piece of a sprite, measured from its first frame's top left corner.
    pub fn piece(&mut self, name: &str, origin: UVec2, size: UVec2) -> Result<Frame, Error> {
        let entry = self.find(name)?;
        let cut = Cut::new(size, 1).origin(origin + uvec2(0, entry.top));
        Ok(self.add(entry, cut)?.frame(0))
    }

    /// Returns the pixels of a piece of a sprite, without adding it.
    pub fn pixels(&mut self, name: &str, origin: UVec2, size: UVec2) -> Result<Image, Error> {
        let entry = self.find(name)?;
        let sheet = decode(&mut self.decoded, self.files, &entry)?;
        Ok(Image::from_fn(size, |at| sheet.pixel(at + origin + uvec2(0, entry.top))))
    }

    /// Adds a panel whose corners and middle are each `side` pixels square.
    pub fn nine_slice(&mut self, name: &str, side: u32) -> Result<NineSlice, Error> {
        let whole = self.image(&self.find(name)?)?;
        let image = Image::from_fn(UVec2::splat(3 * side), |at| whole.pixel(at));
        Ok(NineSlice::new(self.atlas, &image, UVec2::splat(side), UVec2::splat(side), Filter::Sharp)?)
    }

    pub fn find(&self, name: &str) -> Result<SpriteIndexEntry, Error> {
        let found = self.index.iter().find(|entry| entry.name == name).cloned();
        found.ok_or_else(|| {
            Error::file(self.files.path(SPRITE_INDEX.path), format_args!("there is no sprite `{name}`"))
        })
    }

    fn add(&mut self, entry: SpriteIndexEntry, cut: Cut) -> Result<Strip, Error> {
        let sheet = decode(&mut self.decoded, self.files, &entry)?;
        self.atlas.add_strip(sheet, cut).map_err(|error| Error::file(self.files.path(&entry.sheet()), error))
    }

    /// Returns all of a sprite's frames, in a row.
    fn image(&mut self, entry: &SpriteIndexEntry) -> Result<Image, Error> {
        let sheet = decode(&mut self.decoded, self.files, entry)?;
        Ok(Image::from_fn(uvec2(entry.size.0 * entry.count, entry.size.1), |at| {
            sheet.pixel(at + uvec2(0, entry.top))
        }))
    }
}

impl SpriteIndexEntry {
    fn cut(&self) -> Cut {
        Cut::new(self.size.into(), self.count).anchor(self.anchor.into())
    }

    /// Returns the path of its sheet under `assets`.
    fn sheet(&self) -> String {
        format!("baked/{}", self.file)
    }
}

fn decode<'a>(
    decoded: &'a mut BTreeMap<String, Image>,
    files: &Files,
    entry: &SpriteIndexEntry,
) -> Result<&'a Image, Error> {
    Ok(match decoded.entry(entry.file.clone()) {
        Entry::Occupied(slot) => slot.into_mut(),
        Entry::Vacant(slot) => {
            let path = files.path(&entry.sheet());
            let bytes = files.bytes(&entry.sheet()).ok_or_else(|| Error::file(&path, "it is missing"))?;
            slot.insert(Image::from_png(bytes).map_err(|error| Error::file(&path, error))?)
        }
    })
}
