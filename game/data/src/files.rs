//! The files that the game reads: the built-in ones, with each mod laid over them in turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_sim::content::ContentFiles;
use hecatia_sim::parse::ParseError;

use crate::merge::{INDEX, ModSprites, TracedText, merge, merge_sprites};
use crate::mod_folder::{AudioFile, ModFolder};
use crate::{FileError, release_1};

pub const MATERIAL_SHADER: &str = "shaders/material.wgsl";
pub const EFFECT_SHADER: &str = "shaders/effect.wgsl";
pub const SHADERS: [&str; 4] = ["shaders/sprite.wgsl", "shaders/stage.wgsl", MATERIAL_SHADER, EFFECT_SHADER];
/// Its entries merge by name in a mod of any format, so that a mod never lacks a sound that the game has gained.
const EFFECTS: &str = "music/effects.part";
const MOST_MODS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    mods: Vec<Arc<ModFolder>>,
    /// Whether the built-in rules are left out, for release 1's.
    has_old_rules: bool,
    /// Every text that differs from the built-in one, by its path under `assets`.
    texts: BTreeMap<String, TracedText>,
    /// A picture that a later mod replaces is still needed for the sprites that only it has. These are the names that the
    /// index gives such pictures, each with its true name and the number of mods that it is taken from.
    hidden_pictures: BTreeMap<String, (String, usize)>,
}

impl Files {
    /// Lays each folder over the built-in files. A later one wins where two change the same value.
    pub fn read(folders: &[PathBuf]) -> Result<Self, FileError> {
        if let Some(folder) = folders.get(MOST_MODS) {
            return Err(FileError::new(
                folder,
                format_args!("at most {MOST_MODS} mods can be used together"),
            ));
        }
        let mods: Vec<_> =
            folders.iter().map(|folder| ModFolder::read(folder).map(Arc::new)).collect::<Result<_, _>>()?;
        let has_old_rules = mods.iter().any(|folder| release_1::is_needed_by(folder));
        Self::layered(mods, has_old_rules)
    }

    /// Returns these same mods over release 1's rules. It is for the migration of format 1 files alone.
    pub fn over_release_1(&self) -> Result<Self, FileError> {
        Self::layered(self.mods.clone(), true)
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        self.mods.iter().map(|it| it.folder.clone()).collect()
    }

    pub fn mod_names(&self) -> Vec<String> {
        self.mods.iter().map(|it| it.name.clone()).collect()
    }

    /// `name` is a path under `assets`.
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        if let Some(text) = self.texts.get(name) {
            return Some(text.text().as_bytes());
        }
        match self.picture(name) {
            (_, Some(bytes)) => Some(bytes.1),
            _ if self.has_old_rules && is_rule_file(name) => None,
            (name, None) => hecatia_assets::file(name),
        }
    }

    pub fn text(&self, name: &str) -> Result<&str, FileError> {
        let text = self.bytes(name).and_then(|bytes| str::from_utf8(bytes).ok());
        text.ok_or_else(|| FileError::new(self.path(name), "it is missing"))
    }

    /// Returns where the file was last changed, for a message.
    pub fn path(&self, name: &str) -> String {
        let (name, picture) = self.picture(name);
        let owner = picture
            .map(|it| it.0)
            .or_else(|| self.mods.iter().rfind(|it| it.texts.contains_key(name)).map(|it| &**it));
        owner.map_or(Path::new("assets"), |it| &it.folder).join(name).display().to_string()
    }

    /// Turns an error in the text of `name` into one at the line of the file that it was merged from.
    pub fn locate(&self, name: &str, error: ParseError) -> FileError {
        match self.texts.get(name) {
            Some(text) => text.locate(error),
            None => FileError::at(self.path(name), error),
        }
    }

    /// Returns the path and the text of each version of a file: the built-in one, and then each mod's.
    pub fn layers(&self, name: &str) -> Vec<(String, &str)> {
        let built_in = hecatia_assets::file(name)
            .and_then(|bytes| Some((format!("assets/{name}"), str::from_utf8(bytes).ok()?)));
        let own = self.mods.iter().filter_map(|it| {
            Some((it.folder.join(name).display().to_string(), it.texts.get(name)?.text.text()))
        });
        built_in.into_iter().chain(own).collect()
    }

    /// Returns the path and the bytes of each file straight under `folder`.
    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = (String, &[u8])> {
        let names = self.names(|name| Path::new(name).parent() == Some(folder.as_ref()));
        names.into_iter().filter_map(|name| Some((self.path(&name), self.bytes(&name)?)))
    }

    /// Returns each audio file that is played, by its path without the extension, such as `sounds/hit`. The last mod
    /// that gives a piece, as a file or as a score, wins.
    pub fn audio(&self) -> BTreeMap<&str, &AudioFile> {
        let mut files = BTreeMap::new();
        for folder in &self.mods {
            files.retain(|name, _| !folder.texts.contains_key(&format!("{name}.score")));
            files.extend(folder.audio.iter().map(|(name, file)| (name.as_str(), file)));
        }
        files
    }

    /// Returns whether the mod that gives the audio file `name` has a text of that name and `extension` too.
    pub fn is_beside_audio(&self, name: &str, extension: &str) -> bool {
        let owner = self.mods.iter().rfind(|folder| folder.audio.contains_key(name));
        owner.is_some_and(|folder| folder.texts.contains_key(&format!("{name}.{extension}")))
    }

    /// Returns each mod's folder, and the fonts that it brings by their paths under `fonts`.
    pub fn fonts_by_mod(&self) -> impl DoubleEndedIterator<Item = (&Path, &BTreeMap<String, Vec<u8>>)> {
        self.mods.iter().map(|it| (&*it.folder, &it.fonts))
    }

    /// Returns the texts that decide how the game plays.
    pub fn rule_files(&self) -> ContentFiles {
        self.names(is_rule_file)
            .into_iter()
            .filter_map(|name| Some((name.clone(), self.text(&name).ok()?)))
            .collect()
    }

    /// Whether the two give the same game, whatever it looks and sounds like.
    pub fn plays_as(&self, other: &Self) -> bool {
        self.rule_files() == other.rule_files()
    }

    /// Returns the paths under `assets` of the texts and pictures that are wanted, in order.
    pub fn names(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let own = self.texts.keys().chain(self.mods.iter().flat_map(|it| it.pictures.keys()));
        let mut names: Vec<_> =
            hecatia_assets::paths().chain(own.cloned()).filter(|name| is_wanted(name)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Returns a picture's true name, and the mod that it comes from with its bytes, unless it is built in.
    fn picture<'a, 'n>(&'a self, name: &'n str) -> (&'n str, Option<(&'a ModFolder, &'a [u8])>)
    where
        'a: 'n,
    {
        let (name, mods) =
            self.hidden_pictures.get(name).map_or((name, self.mods.len()), |(name, mods)| (name, *mods));
        (name, self.mods[..mods].iter().rev().find_map(|it| Some((&**it, it.pictures.get(name)?.as_slice()))))
    }

    fn layered(mods: Vec<Arc<ModFolder>>, has_old_rules: bool) -> Result<Self, FileError> {
        let texts = if has_old_rules { release_1::rule_files()? } else { BTreeMap::new() };
        let mut files = Self { mods: mods.clone(), has_old_rules, texts, hidden_pictures: BTreeMap::new() };
        // Whole files go first, so that one never undoes another mod's changes.
        let mut replaced_by = BTreeMap::new();
        for folder in &mods {
            for (name, file) in
                folder.texts.iter().filter(|(name, file)| !is_changes(name, file.format) && *name != INDEX)
            {
                let path = folder.folder.join(name).display().to_string();
                if let Some(earlier) =
                    replaced_by.insert(name, path.clone()).filter(|_| file.format.is_some())
                {
                    return Err(FileError::new(
                        path,
                        format_args!("{earlier} is a whole file of format 1 too; make one of them format 2"),
                    ));
                }
                files.texts.insert(name.clone(), release_1::migrate(name, &file.text, &path)?);
            }
        }
        for folder in &mods {
            let written = folder.texts.iter().filter(|(name, file)| is_changes(name, file.format));
            let drawn = folder.maps.iter().map(|(name, text)| (name, text));
            for (name, changes) in written.map(|(name, file)| (name, &file.text)).chain(drawn) {
                let merged = match files.traced(name) {
                    Some(base) => merge(name, &base, changes)?,
                    None => changes.clone(),
                };
                files.texts.insert(name.clone(), merged);
            }
        }
        if mods.iter().any(|it| it.texts.contains_key(INDEX) || !it.pictures.is_empty()) {
            files.merge_sprite_indexes()?;
        }
        Ok(files)
    }

    fn traced(&self, name: &str) -> Option<TracedText> {
        let built_in = || Some(TracedText::new(&format!("assets/{name}"), self.text(name).ok()?.to_owned()));
        self.texts.get(name).cloned().or_else(built_in)
    }

    fn merge_sprite_indexes(&mut self) -> Result<(), FileError> {
        let built_in = self.traced(INDEX).unwrap_or_default();
        let frozen = release_1::text(INDEX).unwrap_or_default();
        let layers = self.mods.iter().map(|folder| {
            let original = if folder.format == 1 { &frozen } else { &built_in };
            ModSprites {
                index: folder.texts.get(INDEX).map_or(original, |file| &file.text),
                original,
                pictures: &folder.pictures,
            }
        });
        let index = merge_sprites(&built_in, &Vec::from_iter(layers), |layer, picture| {
            let name = format!("baked/{picture}");
            if self.mods[layer..].iter().all(|later| !later.pictures.contains_key(&name)) {
                return picture.to_owned();
            }
            self.hidden_pictures.insert(format!("baked/{layer}/{picture}"), (name, layer));
            format!("{layer}/{picture}")
        })?;
        self.texts.insert(INDEX.to_owned(), index);
        Ok(())
    }
}

/// Whether the file holds changes by name, and not the whole of a built-in file.
fn is_changes(name: &str, format: Option<u32>) -> bool {
    format >= Some(2) || name == EFFECTS
}

fn is_rule_file(name: &str) -> bool {
    name.starts_with("rooms/")
        || name.starts_with("content/") && !name.starts_with("content/stages/") && !name.ends_with(".po")
}
