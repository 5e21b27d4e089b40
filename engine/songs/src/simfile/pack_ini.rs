//! Reads the offset in ITGmania's `Pack.ini`, which is in the folder above a song's.

use crate::folder::Folder;
use crate::problem::quoted;
use crate::{Problem, Seconds, files};

/// Songs that were synced for In The Groove's cabinets have their beats this much early.
const ITG_BIAS: Seconds = Seconds(0.009);
const MAX_BYTES: u64 = 1 << 20;

/// Returns how much later the beats of the song in `folder` fall than its simfile says.
pub fn delay(folder: &Folder, warnings: &mut Vec<Problem>) -> Seconds {
    read(folder).unwrap_or_else(|problem| {
        warnings.push(problem.and("the pack has no offset"));
        Seconds(0.0)
    })
}

fn read(folder: &Folder) -> Result<Seconds, Problem> {
    let pack = Folder::around(&folder.path);
    let file = pack
        .files
        .iter()
        .find(|file| file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Pack.ini")));
    let Some(path) = file else { return Ok(Seconds(0.0)) };
    let text = files::read_text(path, MAX_BYTES)?;
    let mut in_group = false;
    let mut has_version = false;
    let mut offset = None;
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if text.starts_with('[') {
            in_group = text.eq_ignore_ascii_case("[Group]");
        } else if let Some((key, value)) =
            text.split_once('=').filter(|(_, value)| in_group && !value.is_empty())
        {
            has_version |= key.trim().eq_ignore_ascii_case("Version");
            if key.trim().eq_ignore_ascii_case("SyncOffset") {
                offset = Some((line, value.trim()));
            }
        }
    }
    let Some((line, value)) = offset else { return Ok(Seconds(0.0)) };
    match &*value.to_ascii_uppercase() {
        "NULL" => Ok(Seconds(0.0)),
        "ITG" if has_version => Ok(ITG_BIAS),
        "ITG" => Err(Problem::new(path, "it has no Version, without which ITGmania ignores it")),
        _ => Err(Problem::at_line(path, line, format_args!("{} is not ITG or NULL", quoted(value)))),
    }
}
