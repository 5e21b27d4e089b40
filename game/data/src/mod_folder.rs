//! Reads one mod's folder into memory, within limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hecatia_sim::parse::unknown;
use walkdir::WalkDir;

use crate::merge::{TracedText, fields};
use crate::{FileError, SHADERS, read_bytes, read_text, tmx};

/// The newest format of a mod.
const FORMAT: u32 = 2;
/// It states the format of a mod whose other files do not, such as one of rooms alone.
const MANIFEST: &str = "mod.ron";
/// The folders that are read, and how the names of their files end. Editors' backups are passed over.
const KINDS: [(&str, &[&str]); 9] = [
    ("content", &["ron", "txt", "po"]),
    ("rooms", &["room", tmx::ENDING]),
    ("prefabs", &[tmx::ENDING]),
    ("arenas", &[tmx::ENDING]),
    ("music", &["score", "part", "ron"]),
    ("sounds", &[]),
    ("baked", &["ron", "rig", "png", "jpg"]),
    ("shaders", &["wgsl"]),
    // A web font is read so that it is refused with a reason.
    ("fonts", &["ttf", "otf", "ttc", "otc", "woff", "woff2"]),
];
/// These are read as well in `music` and `sounds`, in upper or lower case.
const AUDIO_ENDINGS: [&str; 9] = ["wav", "ogg", "oga", "opus", "flac", "mp3", "m4a", "aif", "aiff"];
const AUDIO_LIMIT_KIB: u64 = 128 * 1024;
const TEXT_LIMIT_KIB: u64 = 1024;
const PICTURE_LIMIT_KIB: u64 = 16 * 1024;
const FONT_LIMIT_KIB: u64 = 64 * 1024;
const TOTAL_LIMIT_KIB: usize = 256 * 1024;
const MOST_FILES: usize = 4096;
const DEEPEST: usize = 4;

#[derive(Debug, PartialEq, Eq)]
pub struct ModFolder {
    pub folder: PathBuf,
    /// The folder's own name, however its path was written.
    pub name: String,
    /// The newest that any of its files states.
    pub format: u32,
    /// By their paths under `assets`.
    pub texts: BTreeMap<String, ModText>,
    /// The prefabs and arenas that were drawn in Tiled, each as changes to the file that has this path.
    pub maps: Vec<(String, TracedText)>,
    pub pictures: BTreeMap<String, Vec<u8>>,
    /// By their paths without the extension, such as `sounds/hit`.
    pub audio: BTreeMap<String, AudioFile>,
    /// By their paths under `fonts`.
    pub fonts: BTreeMap<String, Vec<u8>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ModText {
    pub text: TracedText,
    /// What a file of content states. Any other file has no format of its own.
    pub format: Option<u32>,
}

/// A sound or a piece that a mod gives as a file.
#[derive(Debug, PartialEq, Eq)]
pub struct AudioFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl ModFolder {
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let full_path = folder.canonicalize().map_err(|error| FileError::reading(folder, error))?;
        let mut read = Self {
            folder: folder.to_owned(),
            name: full_path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            format: 1,
            texts: BTreeMap::new(),
            maps: Vec::new(),
            pictures: BTreeMap::new(),
            audio: BTreeMap::new(),
            fonts: BTreeMap::new(),
        };
        let mut total = 0;
        for name in list(folder)? {
            total += read.add(name)?;
            if total > TOTAL_LIMIT_KIB * 1024 {
                return Err(FileError::new(
                    folder,
                    format_args!("it is over the limit of {TOTAL_LIMIT_KIB} KiB"),
                ));
            }
        }
        let has_no_text = read.texts.is_empty() && read.maps.is_empty();
        if has_no_text && read.pictures.is_empty() && read.audio.is_empty() && read.fonts.is_empty() {
            return Err(FileError::new(
                folder,
                "it has no files in content, rooms, music, sounds, baked, fonts or shaders",
            ));
        }
        read.check_names()?;
        Ok(read)
    }

    /// Returns the size of the file.
    fn add(&mut self, name: String) -> Result<usize, FileError> {
        let path = self.folder.join(&name);
        if let Some(stem) = audio_stem(&name) {
            if let Some(other) = self.audio.get(stem) {
                return Err(FileError::new(
                    &path,
                    format_args!("{} has the same name; keep one of them", other.path.display()),
                ));
            }
            let bytes = read_bytes(&path, AUDIO_LIMIT_KIB)?;
            return Ok(self.audio.entry(stem.to_owned()).or_insert(AudioFile { path, bytes }).bytes.len());
        }
        if let Some(font) = name.strip_prefix("fonts/") {
            let bytes = read_bytes(&path, FONT_LIMIT_KIB)?;
            return Ok(self.fonts.entry(font.to_owned()).or_insert(bytes).len());
        }
        if name.ends_with(".png") || name.ends_with(".jpg") {
            let bytes = read_bytes(&path, PICTURE_LIMIT_KIB)?;
            return Ok(self.pictures.entry(name).or_insert(bytes).len());
        }
        if tmx::is_a_map(&path) {
            return self.add_map(&path, &name);
        }
        let text = TracedText::new(&path.display().to_string(), read_text(&path, TEXT_LIMIT_KIB)?);
        let size = text.text().len();
        let format = stated_format(&name, &text)?;
        self.format = self.format.max(format.unwrap_or(1));
        if name != MANIFEST {
            self.texts.insert(name, ModText { text, format });
        }
        Ok(size)
    }

    /// A room file of the same name has been added already, since it sorts first.
    fn add_map(&mut self, path: &Path, name: &str) -> Result<usize, FileError> {
        let (file, text) = tmx::read_in_mod(path, name)?;
        let size = text.text().len();
        self.format = FORMAT;
        if !file.ends_with(".room") {
            self.maps.push((file, text));
        } else if self.texts.insert(file.clone(), ModText { text, format: None }).is_some() {
            return Err(FileError::new(path, format_args!("{file} has the same name; keep one of them")));
        }
        Ok(size)
    }

    /// A misspelt file would otherwise be ignored in silence. A mod may bring new pictures, and from format 2 rooms and scores.
    fn check_names(&self) -> Result<(), FileError> {
        let is_beside_audio =
            |name: &str| name.rsplit_once('.').is_some_and(|(stem, _)| self.audio.contains_key(stem));
        if let Some(name) = self
            .texts
            .keys()
            .find(|name| name.starts_with("music/") && name.ends_with(".ron") && !is_beside_audio(name))
        {
            return Err(FileError::new(
                self.folder.join(name),
                "there is no WAV, Ogg, FLAC or MP3 of that name beside it",
            ));
        }
        let may_be_new = |name: &str| {
            name.starts_with("baked/")
                || is_beside_audio(name)
                || self.format >= 2 && (name.ends_with(".room") || name.ends_with(".score"))
        };
        let is_known = |name: &str| {
            hecatia_assets::file(name).is_some()
                || crate::release_1::text(name).is_some()
                || SHADERS.contains(&name)
        };
        match self.texts.keys().find(|name| !is_known(name) && !may_be_new(name)) {
            None => Ok(()),
            Some(name) => {
                let known = hecatia_assets::paths().chain(SHADERS.map(String::from));
                Err(FileError::new(
                    self.folder.join(name),
                    unknown("a file that the game reads", name, known),
                ))
            }
        }
    }
}

fn stated_format(name: &str, text: &TracedText) -> Result<Option<u32>, FileError> {
    let whole = text.whole();
    let stated = if name == MANIFEST || name.starts_with("content/") && name.ends_with(".ron") {
        let field = fields(whole)?.into_iter().find(|field| field.0 == "format");
        field.ok_or_else(|| whole.error(format!("it needs the field `format: {FORMAT}`")))?.1
    } else if name.starts_with("content/") && name.ends_with(".txt") {
        let first_line = whole.text.lines().find(|line| !line.trim().is_empty());
        match first_line.and_then(|line| line.strip_prefix("format ")) {
            Some(number) => whole.part(number.trim()),
            None => return Ok(Some(1)),
        }
    } else {
        return Ok(None);
    };
    match stated.text.parse() {
        Ok(format @ 1..=FORMAT) => Ok(Some(format)),
        _ => Err(stated.error(format!("this version reads formats 1 to {FORMAT}, not {:.20}", stated.text))),
    }
}

/// Returns the name of an audio file without its extension.
fn audio_stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.rsplit_once('.')?;
    let is_audio = AUDIO_ENDINGS.iter().any(|it| it.eq_ignore_ascii_case(ending));
    (is_audio && (name.starts_with("music/") || name.starts_with("sounds/"))).then_some(stem)
}

/// Returns the path under `folder` of each file that belongs to a mod.
fn list(folder: &Path) -> Result<Vec<String>, FileError> {
    let mut names = Vec::from_iter(folder.join(MANIFEST).is_file().then(|| MANIFEST.to_owned()));
    let mut seen = 0;
    for (kind, endings) in KINDS.into_iter().filter(|(kind, _)| folder.join(kind).is_dir()) {
        let walk = WalkDir::new(folder.join(kind)).max_depth(DEEPEST).follow_links(true).into_iter();
        // An editor may remove its temporary file during the walk.
        for entry in
            walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')).flatten()
        {
            seen += 1;
            if seen > MOST_FILES {
                return Err(FileError::new(
                    folder,
                    format_args!("it is over the limit of {MOST_FILES} files"),
                ));
            }
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let name = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
            let is_read = path.extension().is_some_and(|ending| {
                endings.iter().any(|it| ending == *it || kind == "fonts" && ending.eq_ignore_ascii_case(it))
            });
            if entry.file_type().is_file() && (is_read || audio_stem(&name).is_some()) {
                names.push(name);
            }
        }
    }
    names.sort();
    Ok(names)
}
