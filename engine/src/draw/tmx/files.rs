//! Finds a map's files, and feeds them to the `tiled` crate so that its errors can be given a line.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use roxmltree::{Document, ParsingOptions};

use super::repair::{self, Piece};
use crate::Error;
use crate::draw::{Color, Image};

/// The crate keeps what it has read, so a file that it opens more often than this names itself.
const MOST_OPENINGS: u32 = 16;

pub(super) enum Files<'a> {
    Disk,
    Listed(&'a [(&'a str, &'a [u8])]),
}

impl Files<'_> {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, Error> {
        let path = tidy(path);
        match self {
            Self::Disk => {
                std::fs::read(&path).map(Cow::Owned).map_err(|error| Error::unreadable(&path, error))
            }
            Self::Listed(files) => {
                let found = files.iter().find(|file| tidy(file.0.as_ref()) == path);
                let missing = || Error::in_file(path.display(), "it is not among the files that were given");
                found.map(|file| Cow::Borrowed(file.1)).ok_or_else(missing)
            }
        }
    }

    pub fn text(&self, path: &Path) -> Result<Source, Error> {
        let text = String::from_utf8_lossy(&self.read(path)?).into_owned();
        Ok(Source { path: tidy(path), text })
    }

    /// Reads a picture, and clears the colour that stands for nothing.
    pub fn image(&self, image: &tiled::Image) -> Result<Image, Error> {
        let picture = Image::from_any_format(&self.read(&image.source)?)
            .map_err(|error| Error::in_file(tidy(&image.source).display(), error))?;
        let Some(key) = image.transparent_colour.map(super::properties::color) else { return Ok(picture) };
        let keyed = |color| if color == key { Color::CLEAR } else { color };
        Ok(Image::from_fn(picture.size(), |at| keyed(picture.pixel(at))))
    }

    /// Parses the map at `path`, and returns it with every tileset that it or its templates use.
    pub fn parse(&self, path: &Path) -> Result<(tiled::Map, tiled::DefaultResourceCache), Error> {
        let place = Place::default();
        let mut loader =
            tiled::Loader::with_reader(Reader { files: self, place: &place, openings: HashMap::new() });
        match loader.load_tmx_map(path) {
            Ok(map) => Ok((map, loader.into_inner().0)),
            Err(error) => {
                let cause = match error {
                    tiled::Error::ResourceLoadingError { err, .. } => err.to_string(),
                    other => other.to_string(),
                };
                Err(match place.take() {
                    Some((source, byte)) => source.error_at(byte, cause),
                    None => Error::in_file(path.display(), cause),
                })
            }
        }
    }
}

/// One XML file.
pub(super) struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    pub fn document(&self) -> Result<Document<'_>, Error> {
        if self.text.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
            return Err(self.error("Tiled's JSON is not supported: save it as XML (.tmx, .tsx or .tx)"));
        }
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Document::parse_with_options(&self.text, options)
            .map_err(|error| self.error(format!("bad XML: {error}")))
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        Error::in_file(self.path.display(), cause)
    }

    pub fn error_at(&self, byte: usize, cause: impl ToString) -> Error {
        let line = self.text.bytes().take(byte).filter(|&letter| letter == b'\n').count() + 1;
        Error::in_file(format_args!("{}:{line}", self.path.display()), cause)
    }
}

/// Where the piece that was last read came from.
type Place = RefCell<Option<(Rc<Source>, usize)>>;

struct Reader<'a> {
    files: &'a Files<'a>,
    place: &'a Place,
    openings: HashMap<PathBuf, u32>,
}

impl<'a> tiled::ResourceReader for Reader<'a> {
    type Resource = Feed<'a>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Feed<'a>, Error> {
        let source = self.files.text(path)?;
        let openings = self.openings.entry(tidy(path)).or_default();
        *openings += 1;
        if *openings > MOST_OPENINGS {
            return Err(source.error("it refers to itself"));
        }
        let pieces = repair::pieces(source.document()?.root_element()).into_iter();
        Ok(Feed { source: Rc::new(source), place: self.place, pieces, unread: VecDeque::new() })
    }
}

/// Gives no more than one piece to a read, so the last one given is the one being parsed.
struct Feed<'a> {
    source: Rc<Source>,
    place: &'a Place,
    pieces: std::vec::IntoIter<Piece>,
    unread: VecDeque<u8>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty()
            && let Some((byte, text)) = self.pieces.next()
        {
            self.place.replace(Some((self.source.clone(), byte)));
            self.unread = text.into_bytes().into();
        }
        self.unread.read(buffer)
    }
}

/// Resolves `.` and `..` by the words alone, as Tiled does, and takes either slash.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let slashed = path.to_str().filter(|_| !cfg!(windows)).map(|path| PathBuf::from(path.replace('\\', "/")));
    let mut tidy = PathBuf::new();
    for part in slashed.as_deref().unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
