//! Chooses a simfile's audio and banner, also when it names them wrongly or not at all.

use std::path::{Path, PathBuf};

use super::surroundings::{Miss, Surroundings};
use super::tags::Tag;
use crate::Problem;
use crate::folder::{Kind, stem};
use crate::problem::quoted;

pub fn audio(
    simfile: &Path,
    tag: Option<Tag>,
    around: &Surroundings,
    warnings: &mut Vec<Problem>,
) -> Option<PathBuf> {
    let name = tag.map(|tag| tag.file_name()).unwrap_or_default();
    let mut problem = match tag.filter(|_| !name.is_empty()) {
        None => Problem::new(simfile, "it names no audio"),
        Some(tag) => match around.find(&name) {
            Ok(path) => return Some(path),
            Err(miss) => missed(tag, "audio", miss),
        },
    };
    let stand_in = stand_in(simfile, &name, around);
    if let Some(name) = stand_in.as_deref().and_then(Path::file_name) {
        problem.cause += &format!("; {} is used", quoted(&name.to_string_lossy()));
    }
    warnings.push(problem);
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

pub fn banner(tag: Option<Tag>, around: &Surroundings, warnings: &mut Vec<Problem>) -> Option<PathBuf> {
    match tag.map(|tag| (tag, around.find(&tag.file_name()))) {
        // Some banners are videos.
        Some((_, Ok(path))) if Kind::of(&path) == Some(Kind::Picture) => return Some(path),
        Some((tag, Err(Miss::Outside))) => warnings.push(missed(tag, "banner", Miss::Outside)),
        _ => {}
    }
    around.folder.likely_banners().find_map(|file| around.admit(file).ok())
}

fn missed(tag: Tag, what: &str, miss: Miss) -> Problem {
    let state = match miss {
        Miss::Absent => "missing",
        Miss::Outside => "outside the song folders",
    };
    tag.problem(format_args!("its {what}, {}, is {state}", quoted(&tag.file_name())))
}
