//! Reads a zip archive in place. Nothing is ever unpacked to the disk.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{Reader, check_size};
use crate::{Problem, limits};

/// The archives that were used last, newest first. Reading one song asks its archive for several files.
static RECENT: Mutex<VecDeque<Arc<Archive>>> = Mutex::new(VecDeque::new());
const MAX_RECENT: usize = 8;
/// An archive that unpacks to less than this may be compressed by any ratio.
const SMALL_BYTES: u128 = 64 << 20;
const MAX_NAME_PARTS: usize = 32;

/// An archive's table of contents. The paths that it takes and gives start with its own.
pub struct Archive {
    path: PathBuf,
    /// Its size and date when it was opened.
    version: (u64, Option<SystemTime>),
    zip: ZipArchive<LazyFile>,
    /// The index of each file. Folders are known only by the files in them.
    files: BTreeMap<PathBuf, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        let metadata = fs::metadata(path).map_err(|error| Problem::unreadable(path, error))?;
        let version = (metadata.len(), metadata.modified().ok());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent().iter().find(|it| it.path == path && it.version == version) {
            return Ok(known.clone());
        }
        let archive = Arc::new(Self::read(path, version)?);
        let mut recent = recent();
        recent.push_front(archive.clone());
        recent.truncate(MAX_RECENT);
        Ok(archive)
    }

    fn read(path: &Path, version: (u64, Option<SystemTime>)) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(LazyFile { path: path.into(), file: None })
            .map_err(|error| damaged(path, error))?;
        if zip.len() > limits::ARCHIVE_ENTRIES {
            return Err(Problem::new(
                path,
                format_args!("it is over the limit of {} entries", limits::ARCHIVE_ENTRIES),
            ));
        }
        let most = SMALL_BYTES.max(u128::from(version.0) * u128::from(limits::ARCHIVE_RATIO));
        if zip.decompressed_size().is_some_and(|size| size > most) {
            let ratio = limits::ARCHIVE_RATIO;
            return Err(Problem::new(
                path,
                format_args!("it unpacks to over the limit of {ratio} times its size"),
            ));
        }
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            if let Some(name) = name_of(&mut zip, index).as_deref().and_then(relative_path) {
                files.insert(path.join(name), index);
            }
        }
        Ok(Self { path: path.to_owned(), version, zip: zip.clone(), files })
    }

    pub fn has_file(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        self.files_below(path).next().is_some()
    }

    /// Returns what is directly in `folder`, in order, and whether each is a folder.
    pub fn list(&self, folder: &Path) -> Vec<(PathBuf, bool)> {
        let mut children: Vec<(PathBuf, bool)> = Vec::new();
        for file in self.files_below(folder) {
            let Some(child) = file.ancestors().find(|above| above.parent() == Some(folder)) else { continue };
            if children.last().is_none_or(|(last, _)| last != child) {
                children.push((child.to_owned(), child != file));
            }
        }
        children
    }

    fn files_below(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let from_here = self.files.range(folder.to_owned()..).map(|(file, _)| file);
        from_here.take_while(move |file| file.starts_with(folder)).filter(move |&file| file != folder)
    }

    /// A stored file is read from the disk as it is needed. A compressed one cannot be sought in, so it is unpacked
    /// into memory.
    pub fn open_file(&self, path: &Path, limit: u64) -> Result<Reader, Problem> {
        let &index = self.files.get(path).ok_or_else(|| Problem::new(path, "it is not in the archive"))?;
        let unreadable = |error| Problem::unreadable(path, error);
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index).map_err(|error| damaged(path, error))?;
        let size = entry.size();
        check_size(path, size, limit)?;
        if let (CompressionMethod::Stored, Some(start)) = (entry.compression(), entry.data_start()) {
            let mut reader = Reader::new(File::open(&self.path).map_err(unreadable)?, self.version.0);
            reader.narrow(start, size).map_err(unreadable)?;
            return Ok(reader);
        }
        check_size(path, size, limits::UNPACKED_BYTES)?;
        let mut bytes = Vec::new();
        // Reading past the stated end makes the checksum be checked, and shows a size that lies.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 != size {
            return Err(Problem::new(path, "the archive is damaged: it gives the wrong size for this file"));
        }
        Ok(Reader::new(Cursor::new(bytes), size))
    }
}

/// Zip takes a name that is not marked as UTF-8 for code page 437, but it is in the encoding of its maker's system.
fn name_of(zip: &mut ZipArchive<LazyFile>, index: usize) -> Option<String> {
    let name = zip.name_for_index(index)?;
    if name.is_ascii() {
        return Some(name.to_owned());
    }
    hecatia_text::decode(zip.by_index_raw(index).ok()?.name_raw()).ok()
}

/// Returns `None` for a folder's entry, and for a name that leads out of the archive.
fn relative_path(name: &str) -> Option<PathBuf> {
    if name.ends_with(['/', '\\']) {
        return None;
    }
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_plain = |part: &&str| Path::new(part).components().all(|it| matches!(it, Component::Normal(_)));
    ((1..=MAX_NAME_PARTS).contains(&parts.len()) && parts.iter().all(is_plain))
        .then(|| parts.iter().collect())
}

fn damaged(path: &Path, error: ZipError) -> Problem {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Problem::new(path, "it needs a password; unpack the archive")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Problem::new(path, "it is neither stored nor deflated; unpack the archive")
        }
        ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            Problem::unreadable(path, error)
        }
        _ => Problem::new(path, "it is not a zip archive, or it is damaged or cut short"),
    }
}

/// A file that is opened when it is first used. A clone is closed, so a table of contents that is kept holds no file
/// open, and each thread reads at its own position.
struct LazyFile {
    path: Arc<Path>,
    file: Option<BufReader<File>>,
}

impl LazyFile {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = match self.file.take() {
            Some(file) => file,
            None => BufReader::new(File::open(&self.path)?),
        };
        Ok(self.file.insert(file))
    }
}

impl Clone for LazyFile {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), file: None }
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}
