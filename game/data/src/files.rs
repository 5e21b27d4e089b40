//! A folder of somebody's own files, each of which takes the place of a built-in one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{FileError, read_bytes, read_text};
use hecatia_sim::parse::unknown;
use std::time::SystemTime;

/// The folders that are read, and how the names of their files end. Editors' backups are passed over.
const KINDS: [(&str, &[&str]); 5] = [
    ("content", &["ron", "txt", "po"]),
    ("rooms", &["room"]),
    ("music", &["score", "part"]),
    ("baked", &["ron", "rig", "png", "jpg"]),
    ("shaders", &["wgsl"]),
];
pub const SHADERS: [&str; 2] = ["shaders/sprite.wgsl", "shaders/stage.wgsl"];
const TEXT_LIMIT_KIB: u64 = 1024;
const PICTURE_LIMIT_KIB: u64 = 16 * 1024;
const TOTAL_LIMIT_KIB: usize = 256 * 1024;
const MOST_FILES: usize = 4096;
const DEEPEST: usize = 4;

#[derive(Debug, Default)]
pub struct Files {
    folder: PathBuf,
    /// By their paths under `assets`. Text is UTF-8 with plain line ends.
    files: BTreeMap<String, Vec<u8>>,
}

impl Files {
    pub fn read(folders: &[PathBuf]) -> Result<Self, FileError> {
        let Some(folder) = folders.first() else { return Ok(Self::default()) };
        let (mut files, mut total, names) = (BTreeMap::new(), 0, list(folder)?);
        if names.is_empty() {
            return Err(FileError::new(folder, "it has no files in content, rooms, music, baked or shaders"));
        }
        for name in names {
            let (path, built_in) = (folder.join(&name), hecatia_assets::file(&name));
            // A stage may have more tiles and props than the built-in one.
            if built_in.is_none() && !name.starts_with("baked/") && !SHADERS.contains(&&*name) {
                let known = hecatia_assets::paths().chain(SHADERS.map(String::from));
                return Err(FileError::new(path, unknown("a file that the game reads", &name, known)));
            }
            let bytes = match name.ends_with(".png") || name.ends_with(".jpg") {
                true => read_bytes(&path, PICTURE_LIMIT_KIB)?,
                false => read_text(&path, TEXT_LIMIT_KIB)?.into_bytes(),
            };
            total += bytes.len();
            if total > TOTAL_LIMIT_KIB * 1024 {
                return Err(FileError::new(
                    folder,
                    format_args!("it is over the limit of {TOTAL_LIMIT_KIB} KiB"),
                ));
            }
            if built_in != Some(&bytes) {
                files.insert(name, bytes);
            }
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    /// Differs whenever a file has been written, added or removed.
    pub fn stamp(folder: &Path) -> Vec<(String, u64, Option<SystemTime>)> {
        let stamp = |name: String| {
            let about = fs::metadata(folder.join(&name)).ok()?;
            Some((name, about.len(), about.modified().ok()))
        };
        list(folder).unwrap_or_default().into_iter().filter_map(stamp).collect()
    }

    /// The folder of each mod.
    pub fn folders(&self) -> Vec<PathBuf> {
        Vec::from_iter(Some(self.folder.clone()).filter(|folder| !folder.as_os_str().is_empty()))
    }

    /// The path and the text of each version of a file: the built-in one, and then each mod's.
    pub fn layers(&self, name: &str) -> Vec<(String, &str)> {
        let built_in = hecatia_assets::file(name).map(|bytes| (format!("assets/{name}"), bytes));
        let own = self.files.get(name).map(|bytes| (self.path(name), &bytes[..]));
        built_in
            .into_iter()
            .chain(own)
            .filter_map(|(path, bytes)| Some((path, str::from_utf8(bytes).ok()?)))
            .collect()
    }

    /// Whether the two give the same game, whatever it looks and sounds like.
    pub fn plays_as(&self, other: &Self) -> bool {
        let matters = |(name, _): &(&String, _)| {
            name.starts_with("rooms/")
                || name.starts_with("content/")
                    && !name.starts_with("content/stages/")
                    && !name.ends_with(".po")
        };
        self.files.iter().filter(matters).eq(other.files.iter().filter(matters))
    }

    /// `name` is a path under `assets`.
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).map(Vec::as_slice).or_else(|| hecatia_assets::file(name))
    }

    pub fn text(&self, name: &str) -> Result<&str, FileError> {
        let text = self.bytes(name).and_then(|bytes| str::from_utf8(bytes).ok());
        text.ok_or_else(|| FileError::new(self.path(name), "it is missing"))
    }

    /// Where the file comes from, for a message.
    pub fn path(&self, name: &str) -> String {
        let folder = if self.files.contains_key(name) { &self.folder } else { Path::new("assets") };
        folder.join(name).display().to_string()
    }

    /// The path and the bytes of each file straight under `folder`.
    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = (String, &[u8])> {
        let is_in = |name: &String| Path::new(name).parent() == Some(folder.as_ref());
        let mut names: Vec<_> =
            hecatia_assets::paths().chain(self.files.keys().cloned()).filter(is_in).collect();
        names.sort();
        names.dedup();
        names.into_iter().filter_map(|name| Some((self.path(&name), self.bytes(&name)?)))
    }
}

/// In order.
fn list(folder: &Path) -> Result<Vec<String>, FileError> {
    fs::read_dir(folder).map_err(|error| FileError::new(folder, format_args!("cannot read it: {error}")))?;
    let (mut names, mut seen) = (Vec::new(), 0);
    let mut waiting = Vec::from(KINDS.map(|(name, endings)| (name.to_owned(), endings)));
    while let Some((parent, endings)) = waiting.pop() {
        for entry in fs::read_dir(folder.join(&parent)).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            seen += 1;
            match path.extension() {
                _ if seen > MOST_FILES => {
                    return Err(FileError::new(
                        folder,
                        format_args!("it is over the limit of {MOST_FILES} files"),
                    ));
                }
                _ if name.starts_with('.') => {}
                _ if path.is_dir() && parent.split('/').count() < DEEPEST => {
                    waiting.push((format!("{parent}/{name}"), endings))
                }
                Some(ending) if endings.iter().any(|it| ending == *it) => {
                    names.push(format!("{parent}/{name}"))
                }
                _ => {}
            }
        }
    }
    names.sort();
    Ok(names)
}
