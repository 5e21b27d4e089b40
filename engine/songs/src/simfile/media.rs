//! Chooses a simfile's audio and banner, also when it names them wrongly or not at all.

use std::path::{Path, PathBuf};

use super::surroundings::{Miss, Surroundings};
use super::tags::Tag;
use crate::Problem;
use crate::folder::{Kind, stem};
use crate::problem::quoted;

/// A file that a simfile names.
#[derive(Debug, Clone)]
pub struct FileName {
    name: String,
    line: usize,
}

impl FileName {
    /// Returns `None` for an empty name.
    pub fn new(name: &str, line: usize) -> Option<Self> {
        Some(Self { name: name.trim().replace('\\', "/"), line }).filter(|it| !it.name.is_empty())
    }

    pub fn of(tag: Option<Tag>) -> Option<Self> {
        Self::new(&tag?.file_name(), tag?.line())
    }

    pub fn is_same_as(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| other.name.to_lowercase() == self.name.to_lowercase())
    }
}

pub fn audio(
    simfile: &Path,
    named: Option<&FileName>,
    around: &Surroundings,
    warnings: &mut Vec<Problem>,
) -> Option<PathBuf> {
    let mut problem = match named {
        None => Problem::new(simfile, "it names no audio"),
        Some(named) => match around.find(&named.name) {
            Ok(path) => return Some(path),
            Err(miss) => missed(simfile, named, "audio", miss),
        },
    };
    let stand_in = stand_in(simfile, named.map_or("", |it| &it.name), around);
    if let Some(name) = stand_in.as_deref().and_then(Path::file_name) {
        problem.cause += &format!("; {} is used", quoted(&name.to_string_lossy()));
    }
    // A `.dwi` need not name its audio.
    if named.is_some() || stand_in.is_none() || Kind::of(simfile) != Some(Kind::Dwi) {
        warnings.push(problem);
    }
    stand_in
}

/// Chooses audio for a simfile whose own is missing. Converted audio keeps its stem. Failing that the largest file is
/// taken, unless the folder is shared with other songs.
fn stand_in(simfile: &Path, name: &str, around: &Surroundings) -> Option<PathBuf> {
    let files = || around.folder.files_of(Kind::Audio);
    let called =
        |wanted: String| files().filter(|file| stem(file) == wanted).find_map(|file| around.admit(file).ok());
    called(stem(name.as_ref())).or_else(|| called(stem(simfile))).or_else(|| {
        let own = files().take(if around.folder.simfiles().len() > 1 { 0 } else { usize::MAX });
        own.filter_map(|file| around.admit(file).ok())
            .max_by_key(|file| file.metadata().map_or(0, |file| file.len()))
    })
}

pub fn banner(
    simfile: &Path,
    named: Option<&FileName>,
    around: &Surroundings,
    warnings: &mut Vec<Problem>,
) -> Option<PathBuf> {
    match named.map(|named| (named, around.find(&named.name))) {
        // Some banners are videos.
        Some((_, Ok(path))) if Kind::of(&path) == Some(Kind::Picture) => return Some(path),
        Some((named, Err(Miss::Outside))) => warnings.push(missed(simfile, named, "banner", Miss::Outside)),
        _ => {}
    }
    // A `.dwi` cannot name its banner, which by custom has the same name as it.
    let namesakes = around.folder.files_of(Kind::Picture).filter(|file| stem(file) == stem(simfile));
    around.folder.likely_banners().chain(namesakes).find_map(|file| around.admit(file).ok())
}

fn missed(simfile: &Path, named: &FileName, what: &str, miss: Miss) -> Problem {
    let state = match miss {
        Miss::Absent => "missing",
        Miss::Outside => "outside the song folders",
    };
    Problem::at_line(simfile, named.line, format_args!("its {what}, {}, is {state}", quoted(&named.name)))
}
