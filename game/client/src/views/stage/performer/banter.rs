//! Her taunt, the retort and her parting word, in bubbles that never hold the march.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Body;

use super::{COLUMN, Performer, PerformerArt};
use crate::views::lines::triangle;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::space::ZOOM;
use crate::words::HasTitle;

/// The top of a bubble, which is under the lanes.
const ROW: f32 = 58.0;
const AHEAD_OF_THE_FILE: f32 = 176.0;
/// The furthest that the lower right corner of a bubble over the file goes, its left margin and its tail's length.
const OVERHEAD: Vec2 = vec2(138.0, 66.0);
const MARGIN: f32 = 4.0;
const TAIL: f32 = 11.0;
/// The steps over which each is said. Both begin in a bar that has no cue from a boss.
const TAUNT: std::ops::Range<f32> = 3.2..10.0;
const RETORT: std::ops::Range<f32> = 11.6..18.0;
/// The steps from the end of her pattern.
const PARTING: std::ops::Range<f32> = -0.3..4.5;

/// Returns the line that is being said, and its speaker if that is a body.
fn line<'a>(her: Performer<'a>) -> Option<(&'a str, Option<Body>)> {
    let banter = her.class.banter.as_ref()?;
    Some(match her.view.travelled {
        step if TAUNT.contains(&step) => (&banter.taunt, None),
        step if RETORT.contains(&step) => (&banter.retort.1, Some(banter.retort.0)),
        _ if !PARTING.contains(&her.since_the_end()) => return None,
        _ if her.foe.is_beaten() => (&banter.beaten, None),
        _ => (&banter.unbeaten, None),
    })
}

/// Returns the first row under the lanes that no bubble has.
pub fn free_row(her: Performer) -> f32 {
    ROW + 2.0 + if line(her).is_some() { 3.0 * LINE + 4.0 } else { 0.0 }
}

pub fn draw(her: Performer, art: &PerformerArt, pen: &mut Pen) {
    let Some((text, speaker)) = line(her).filter(|_| pen.context.game.open_screens == 0) else { return };
    let place_of = |body| her.view.feet(body).x / ZOOM;
    let is_behind = |&body: &Body| Body::ALL.into_iter().any(|other| place_of(other) > place_of(body));
    if let Some(body) = speaker.filter(is_behind) {
        return draw_overhead(text, body, place_of(body).round(), pen);
    }
    // A bubble lies between the leader and her, where it hides no face however high they hop. By her parting word the
    // file has walked on into that gap, and the lanes are empty.
    let right = ((COLUMN - 0.33 * art.size().x) / ZOOM - 6.0).round();
    let (least, top) =
        if her.since_the_end() > PARTING.start { (96.0, 8.0) } else { (AHEAD_OF_THE_FILE, ROW) };
    let size = size_of(text, right - least, pen);
    let corner = vec2(if speaker.is_some() { least } else { right - size.x }, top);
    let color = speaker.map_or(her.color(), |body| palette::BODIES[body]);
    draw_bubble(text, speaker, corner, right - least, color, pen);
    // The tail points at whoever speaks.
    for (out, half) in [(1.0, 3.0), (2.0, 2.0), (3.0, 1.0), (4.0, 0.0)] {
        let x = if speaker.is_some() { -1.0 - out } else { size.x + out };
        pen.fill(corner + vec2(x, size.y - 6.0 - half), vec2(1.0, 2.0 * half + 1.0), color);
    }
}

/// Draws the bubble of a body who is behind the leader, at `x`: over her head, and left of the lanes.
fn draw_overhead(text: &str, body: Body, x: f32, pen: &mut Pen) {
    let size = size_of(text, OVERHEAD.x - MARGIN, pen);
    let left = (x - size.x / 2.0).min(OVERHEAD.x - size.x).max(MARGIN).round();
    let color = palette::BODIES[body];
    draw_bubble(text, Some(body), vec2(left, OVERHEAD.y - size.y), OVERHEAD.x - MARGIN, color, pen);
    let x = x.min(left + size.x - 5.0).max(left + 5.0);
    triangle(
        pen.batch,
        [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, TAIL)].map(|it| it + vec2(x, OVERHEAD.y)),
        color,
    );
}

/// Returns the size of a bubble that is at most `width` wide.
fn size_of(text: &str, width: f32, pen: &Pen) -> Vec2 {
    let rows = pen.wrap(text, width - 8.0);
    rows.fold(vec2(8.0, 3.0), |size, row| vec2(size.x.max(pen.width(row) + 8.0), size.y + LINE))
}

fn draw_bubble(text: &str, speaker: Option<Body>, corner: Vec2, width: f32, color: Color, pen: &mut Pen) {
    let size = size_of(text, width, pen);
    pen.fill(corner - 1.0, size + 2.0, color);
    pen.fill(corner, size, palette::NIGHT);
    if let Some(body) = speaker {
        pen.small(body.title(pen.words()), corner + vec2(2.0, -4.5), color, Align::Left);
    }
    pen.column(text, corner + vec2(4.0, 3.0), width - 8.0, palette::MARBLE);
}
