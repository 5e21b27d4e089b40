//! Reads numbers and lists of timing events as StepMania does: what is wrong is passed over, with a warning.

use std::collections::BTreeMap;

use super::events::{LONGEST_WAIT, ROWS_PER_BEAT, Row, to_row};
use super::tags::Tag;
use crate::problem::{Warnings, quoted};
use crate::{Problem, Seconds, limits};

/// How the entries of a list are written.
#[derive(Clone, Copy)]
pub struct Form {
    /// What an entry is, for a warning.
    pub description: &'static str,
    /// How many of an entry's places make a beat.
    pub places_per_beat: f64,
}

impl Form {
    pub const fn in_beats(description: &'static str) -> Self {
        Self { description, places_per_beat: 1.0 }
    }
}

/// Reads `PLACE=A=B,PLACE=A=B`, with `N` numbers after each place. Only a list that is too long is an error.
pub fn list<const N: usize, T>(
    tag: Option<Tag>,
    form: Form,
    warnings: &mut Warnings,
    read: impl Fn([f64; N]) -> Option<T>,
) -> Result<BTreeMap<Row, T>, Problem> {
    let mut events = BTreeMap::new();
    let Some(tag) = tag else { return Ok(events) };
    let value = tag.value();
    if value.split(',').filter(|entry| !entry.trim().is_empty()).nth(limits::TIMING_EVENTS).is_some() {
        return Err(tag
            .problem(format_args!("the list is over the limit of {} timing events", limits::TIMING_EVENTS)));
    }
    let mut next = 0;
    for entry in value.split(',') {
        let before = &value[..next + entry.len() - entry.trim_start().len()];
        next += entry.len() + 1;
        if entry.trim().is_empty() {
            continue;
        }
        let mut warn = |remedy: &str| {
            warnings.add(|| {
                tag.problem_after(before, format_args!("{} is not {}", quoted(entry), form.description))
                    .and(remedy)
            });
        };
        let mut is_tidy = true;
        let Some((row, event)) =
            fields(entry, form, &mut is_tidy).and_then(|(row, numbers)| Some((row, read(numbers)?)))
        else {
            warn("it is skipped");
            continue;
        };
        if !is_tidy {
            warn("only its numbers are read");
        }
        events.insert(row, event);
    }
    Ok(events)
}

fn fields<const N: usize>(entry: &str, form: Form, is_tidy: &mut bool) -> Option<(Row, [f64; N])> {
    let mut field = |text: &str| {
        let (number, rest) = leading_number(text)?;
        *is_tidy &= rest.is_empty();
        Some(number)
    };
    let mut fields = entry.split('=');
    let place = fields.next()?.trim();
    let beat = match place.strip_suffix(['r', 'R']) {
        Some(rows) => field(rows)? / ROWS_PER_BEAT as f64,
        None => field(place)? / form.places_per_beat,
    };
    let numbers: Vec<f64> = fields.take(N + 1).map(field).collect::<Option<_>>()?;
    Some((to_row(beat), numbers.try_into().ok()?))
}

/// Reads a tag that holds one number, which `accepts` may refuse.
pub fn single(
    tag: Option<Tag>,
    description: &str,
    warnings: &mut Warnings,
    accepts: impl Fn(f64) -> bool,
) -> Option<f64> {
    let tag = tag?;
    let value = tag.value();
    if value.trim().is_empty() {
        return None;
    }
    let problem = || tag.problem(format_args!("{} is not {description}", quoted(&value)));
    let Some((number, rest)) = leading_number(&value).filter(|&(number, _)| accepts(number)) else {
        warnings.add(|| problem().and("it is skipped"));
        return None;
    };
    if !rest.is_empty() {
        warnings.add(|| problem().and(format_args!("it is read as {number}")));
    }
    Some(number)
}

/// Returns the number that `text` starts with, as C's `strtod` does, and what follows it.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    /// No number that a program writes is longer, and each length costs a try.
    const LONGEST: usize = 64;
    let text = text.trim();
    let longest = text
        .bytes()
        .take(LONGEST)
        .take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte))
        .count();
    let (number, rest) =
        (1..=longest).rev().find_map(|end| Some((text[..end].parse::<f64>().ok()?, &text[end..])))?;
    number.is_finite().then_some((number, rest))
}

/// Returns the number that `text` starts with.
pub fn number(text: &str) -> Option<f64> {
    Some(leading_number(text)?.0)
}

/// Reads `SECONDS`, `MINUTES:SECONDS` or `HOURS:MINUTES:SECONDS`.
pub fn clock_time(text: &str) -> Option<Seconds> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?))?;
    (seconds.abs() <= LONGEST_WAIT).then_some(Seconds(seconds))
}
