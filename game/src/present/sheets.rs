//! Finds sprites by name in the baked pictures, and puts them in the atlas.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;

use hecatia_assets::SPRITE_INDEX;
use hecatia_engine::draw::{Atlas, Cut, Frame, Image, Strip};
use hecatia_engine::{UVec2, uvec2};
use serde::Deserialize;

use crate::error::Error;
use crate::storage;

#[derive(Clone, Deserialize)]
pub struct Entry {
    name: String,
    pub file: String,
    pub top: u32,
    pub size: (u32, u32),
    count: u32,
    pub anchor: (f32, f32),
}

pub struct Sheets<'a> {
    atlas: &'a mut Atlas,
    index: Vec<Entry>,
    decoded: BTreeMap<String, Image>,
}

impl<'a> Sheets<'a> {
    pub fn open(atlas: &'a mut Atlas) -> Result<Self, Error> {
        let index = storage::builtin(SPRITE_INDEX, |text| Ok(ron::from_str(text)?))?;
        Ok(Self { atlas, index, decoded: BTreeMap::new() })
    }

    pub fn strip(&mut self, name: &str) -> Result<Strip, Error> {
        let entry = self.find(name)?;
        let cut =
            Cut::new(entry.size.into(), entry.count).origin(uvec2(0, entry.top)).anchor(entry.anchor.into());
        self.add(entry, cut)
    }

    pub fn frame(&mut self, name: &str) -> Result<Frame, Error> {
        Ok(self.strip(name)?.frame(0))
    }

    /// A piece of a sprite, measured from its first frame's top left corner.
    pub fn piece(&mut self, name: &str, origin: UVec2, size: UVec2) -> Result<Frame, Error> {
        let entry = self.find(name)?;
        let cut = Cut::new(size, 1).origin(origin + uvec2(0, entry.top));
        Ok(self.add(entry, cut)?.frame(0))
    }

    pub fn find(&self, name: &str) -> Result<Entry, Error> {
        let found = self.index.iter().find(|entry| entry.name == name).cloned();
        found.ok_or_else(|| Error::file(SPRITE_INDEX.path, format_args!("there is no sprite `{name}`")))
    }

    fn add(&mut self, entry: Entry, cut: Cut) -> Result<Strip, Error> {
        let path = format!("assets/baked/{}", entry.file);
        let sheet = match self.decoded.entry(entry.file) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => {
                let bytes =
                    hecatia_assets::picture(slot.key()).ok_or_else(|| Error::file(&path, "it is missing"))?;
                slot.insert(Image::from_png(bytes).map_err(|error| Error::file(&path, error))?)
            }
        };
        self.atlas.add_strip(sheet, cut).map_err(|error| Error::file(&path, error))
    }
}
