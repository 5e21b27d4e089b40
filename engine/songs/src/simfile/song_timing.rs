//! Decides whose timing is the song's, where charts have their own.
//!
//! It is the first chart's, unless that is written at a fraction of the song's tempo. Pump It Up's easy charts often
//! are, at a half to a 64th, and make up for it by scrolling faster.

use std::collections::BTreeMap;

use super::lists::number;
use super::stepmania::WrittenChart;
use super::tags::{Tag, find, value_of};
use super::timeline::Timeline;
use crate::{Note, Problem, Seconds};

/// A tempo is a fraction of another when it is this much of it or less.
const FRACTION: f64 = 0.55;
/// Real songs open at half their tempo, but not at this much of it.
const OPENING_FRACTION: f64 = 0.3;
/// A note is on a timing if it is this near a quarter of one of its beats.
const TOLERANCE: Seconds = Seconds(0.01);
/// A chart's timing is taken over the song's only if this much more of the notes are on it.
const CLEARLY_BETTER: f64 = 0.1;
/// The most notes that are tried against each timing.
const SAMPLE_NOTES: usize = 500;

pub fn choose(
    song: &[Tag],
    shared: Result<Timeline, Problem>,
    charts: &[WrittenChart],
) -> Result<Timeline, Problem> {
    let mut timed = charts.iter().filter_map(|chart| Some((chart, chart.own_timeline.as_ref()?)));
    let first_shares = charts.first().is_none_or(|first| first.own_timeline.is_none()) && shared.is_ok();
    let Some((first, written)) = timed.next().filter(|_| !first_shares) else { return shared };

    // The song's own tags often give only its opening tempo, so they are judged over the same time as the chart.
    let end = written.map.time_at(written.last_beat);
    let usual = |timeline: &Timeline| timeline.map.usual_bpm(timeline.map.beat_at(end)).0;
    let shown = shown_bpm(song, first, shared.as_ref().map_or(0.0, usual));
    let scroll = opening_scroll(first);
    // Any slower tempo is a fraction too if the scroll makes up for it exactly.
    let is_made_up = scroll > 1.1 && (usual(written) * scroll / shown - 1.0).abs() < 0.02;
    let is_slow = usual(written) <= FRACTION * shown || is_made_up;
    if !is_slow && written.map.opening_bpm().0 > OPENING_FRACTION * shown {
        return Ok(written.clone());
    }

    let multiplied = (scroll > 1.0).then(|| Timeline {
        map: written.map.multiplied(scroll),
        bars: BTreeMap::new().into(),
        last_beat: written.last_beat * scroll,
        ..written.clone()
    });
    let others = timed.filter(|(chart, _)| {
        value_of(&chart.section.tags, "MUSIC") == value_of(&first.section.tags, "MUSIC")
    });
    let candidates = shared.iter().chain(others.map(|(_, timeline)| timeline)).chain(&multiplied);
    let notes = first.notes(written).list;
    // A chart that is slow only at first gives way only to a timing that fits its notes about as well.
    let mut best = (!is_slow).then(|| (written, share_on_grid(&notes, written) - 1.5 * CLEARLY_BETTER));
    let too_slow = (FRACTION * shown).max(if is_slow { 1.1 * usual(written) } else { 0.0 });
    for candidate in candidates.filter(|it| usual(it) > too_slow) {
        // One that crawls at first is the last choice, and one at twice the tempo has places for any notes.
        let is_off =
            candidate.map.opening_bpm().0 <= FRACTION * shown || FRACTION * usual(candidate) >= shown;
        let fit = share_on_grid(&notes, candidate) - if is_off { 0.5 } else { 0.0 };
        if best.is_none_or(|(_, best)| fit > best + CLEARLY_BETTER) {
            best = Some((candidate, fit));
        }
    }
    let chosen = best.map_or(written, |(timeline, _)| timeline);
    Ok(Timeline { last_beat: chosen.last_beat.max(chosen.map.beat_at(end) - 1e-6), ..chosen.clone() })
}

/// Returns the tempo that a song browser shows. Where that is a range or is hidden, the song's `written` tempo counts.
fn shown_bpm(song: &[Tag], first: &WrittenChart, written: f64) -> f64 {
    let tag = [song, &first.section.tags]
        .into_iter()
        .find_map(|tags| find(tags, "DISPLAYBPM").filter(Tag::is_filled));
    let value = tag.map(|tag| tag.value()).unwrap_or_default();
    match value.split(':').filter_map(number).filter(|&bpm| bpm > 0.0).collect::<Vec<_>>()[..] {
        [one] => one,
        [one, other] if one == other => one,
        [one, other] => written.max(one.min(other)),
        _ => written,
    }
}

fn opening_scroll(chart: &WrittenChart) -> f64 {
    let scrolls = value_of(&chart.section.tags, "SCROLLS");
    let first = scrolls.split_once('=').and_then(|(_, rest)| number(rest));
    first.filter(|scroll| (1.0..=256.0).contains(scroll)).unwrap_or(1.0)
}

fn share_on_grid(notes: &[Note], timeline: &Timeline) -> f64 {
    let sample = notes.iter().step_by(notes.len() / SAMPLE_NOTES + 1);
    let is_on_grid = |note: &&Note| {
        let nearest = (4.0 * timeline.map.beat_at(note.at)).round() / 4.0;
        (timeline.map.time_at(nearest).0 - note.at.0).abs() <= TOLERANCE.0
    };
    sample.clone().filter(is_on_grid).count() as f64 / sample.count().max(1) as f64
}
