//! Reads `content/remarks.txt`.

use std::collections::BTreeSet;

use hecatia_data::{FileError, GameData};
use hecatia_save::Career;
use hecatia_sim::parse::{ParseError, numbered_lines, quoted, unknown};

use super::condition::{Condition, Quantity, variant};
use super::{MomentKind, Remark, Remarks};

const FILE: &str = "content/remarks.txt";
const MOST_REMARKS: usize = 4000;
/// The most characters in a line that is said on one row.
const LONGEST_ROW: usize = 90;

impl Remarks {
    /// Release 1's rules, which a mod of format 1 lies over, have no remarks.
    pub fn load(data: &GameData) -> Result<Self, FileError> {
        if data.files.bytes(FILE).is_none() {
            return Ok(Self::default());
        }
        data.parse(FILE, |text| Self::parse(text, data))
    }

    /// A line of the game's own file is at fault only where a mod has removed a foe, charm or speaker that it names.
    /// Its remark is then left out, so that the mod need not know of it.
    pub(super) fn parse(text: &str, data: &GameData) -> Result<Self, ParseError> {
        let built_in = hecatia_assets::file(FILE).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default();
        let is_built_in = |line: &str| built_in.lines().any(|it| it == line);
        let lines = numbered_lines(text, 2)?.filter(|(_, it)| !it.is_empty() && !it.starts_with('#'));
        let lines = Vec::from_iter(lines);
        let entries = Vec::from_iter(lines.chunk_by(|_, (_, next)| !next.starts_with("remark ")));
        let mut known = BTreeSet::from([Career::CAMPAIGN_ENDING]);
        for &(number, header) in entries.iter().map(|entry| &entry[0]) {
            let fault = |cause: String| Err(ParseError::new(number, cause));
            match header.strip_prefix("remark ").and_then(|rest| rest.split_whitespace().next()) {
                None => return fault("expected `remark NAME when MOMENT`".to_owned()),
                Some(_) if known.len() > MOST_REMARKS => {
                    return fault(format!("there are at most {MOST_REMARKS} remarks"));
                }
                Some(name) if !known.insert(name) => return fault(format!("{} is taken", quoted(name))),
                Some(_) => {}
            }
        }
        let mut remarks = Vec::new();
        for entry in entries {
            match read_remark(entry, &known, data) {
                Ok(remark) => remarks.push(remark),
                Err(fault)
                    if entry.len() > 1 && entry.iter().any(|it| it.0 == fault.line && is_built_in(it.1)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(Self(remarks))
    }
}

/// `entry` is a header and the lines under it, with their numbers.
fn read_remark(
    entry: &[(usize, &str)],
    known: &BTreeSet<&str>,
    data: &GameData,
) -> Result<Remark, ParseError> {
    let (number, header) = entry[0];
    let mut remark = read_header(header, known, data).map_err(|cause| ParseError::new(number, cause))?;
    for &(number, line) in &entry[1..] {
        let fault = |cause: String| ParseError::new(number, cause);
        let (subject, words) =
            line.split_once(": ").ok_or_else(|| fault("expected `SPEAKER MOOD: WORDS`".to_owned()))?;
        if !remark.moment.is_a_scene() && words.chars().count() > LONGEST_ROW {
            return Err(fault(format!(
                "a line that is said on one row has at most {LONGEST_ROW} characters"
            )));
        }
        remark.lines.push(data.story.line(subject, words).map_err(fault)?);
    }
    if remark.lines.is_empty() {
        return Err(ParseError::new(number, "a remark needs a line"));
    }
    Ok(remark)
}

fn read_header(header: &str, known: &BTreeSet<&str>, data: &GameData) -> Result<Remark, String> {
    let ["remark", name, "when", moment, ref words @ ..] = Vec::from_iter(header.split_whitespace())[..]
    else {
        return Err("expected `remark NAME when MOMENT`".to_owned());
    };
    let moment: MomentKind = variant("a moment", moment)?;
    let mut conditions = Vec::new();
    for word in words {
        match Condition::parse(word, moment, &data.content)? {
            Condition::After(earlier) if !known.contains(&*earlier) => {
                return Err(unknown("a remark", &earlier, known));
            }
            condition => conditions.push(condition),
        }
    }
    if moment.is_a_scene() && !conditions.iter().any(|it| matches!(it, Condition::About(_))) {
        return Err("it needs `about=RESIDENT`".to_owned());
    }
    if moment == MomentKind::Chapter {
        // A chapter is told once, and a resident tells one between two runs.
        conditions.extend([Condition::Once, Condition::Within(Quantity::Waited, 1..=u32::MAX)]);
    }
    Ok(Remark { name: name.to_owned(), moment, lines: Vec::new(), conditions })
}
