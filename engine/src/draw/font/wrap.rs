//! Breaks a paragraph into lines, by Unicode's rules.

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

/// How many bytes the search for a line's end tries first.
const FIRST_GUESS: usize = 64;

/// Returns the lines of `paragraph`, each as long as `fits` allows. There is at least one.
pub fn lines(paragraph: &str, fits: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(paragraph);
    std::iter::from_fn(move || {
        let text = rest?;
        let (line, after) = text.split_at(end_of_line(text, &fits));
        rest = Some(after.trim_start_matches(is_break_space)).filter(|after| !after.is_empty());
        Some(line.trim_end_matches(is_break_space))
    })
}

fn end_of_line(text: &str, fits: impl Fn(&str) -> bool) -> usize {
    let room = longest_start(text, fits);
    if room == text.len() {
        return room;
    }
    // Spaces may hang over the edge.
    let reach = text.len() - text[room..].trim_start_matches(is_break_space).len();
    let breaks = linebreaks(text).map(|(end, _)| end).take_while(|&end| end <= reach);
    breaks.last().unwrap_or_else(|| {
        let mut ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
        let first = ends.next().unwrap_or(text.len());
        ends.take_while(|&end| end <= room).last().unwrap_or(first)
    })
}

/// Returns how many bytes from the start of `text` fit. Shaping is dear, so it doubles and then bisects.
fn longest_start(text: &str, fits: impl Fn(&str) -> bool) -> usize {
    let fits = |end| fits(&text[..text.floor_char_boundary(end)]);
    let (mut good, mut bad) = (0, FIRST_GUESS.min(text.len()));
    while fits(bad) {
        if bad == text.len() {
            return bad;
        }
        good = bad;
        bad = (bad * 2).min(text.len());
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if fits(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    text.floor_char_boundary(good)
}

fn is_break_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
