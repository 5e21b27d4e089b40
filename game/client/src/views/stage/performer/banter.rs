//! Her taunt, the retort and her parting word, in bubbles that never hold the march.

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::units::Body;

use super::{COLUMN, Performer, PerformerArt};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::space::ZOOM;
use crate::words::HasTitle;

/// The top of a bubble, which is under the lanes.
const ROW: f32 = 58.0;
const AHEAD_OF_THE_FILE: f32 = 176.0;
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
    // A bubble lies between the leader and her, where it hides no face however high they hop. By her parting word the
    // file has walked on into that gap, and the lanes are empty.
    let right = ((COLUMN - 0.33 * art.size().x) / ZOOM - 6.0).round();
    let (least, top) =
        if her.since_the_end() > PARTING.start { (96.0, 8.0) } else { (AHEAD_OF_THE_FILE, ROW) };
    let rows = pen.wrap(text, right - least - 8.0);
    let (count, widest) =
        rows.fold((0.0, 0.0_f32), |(count, widest), row| (count + 1.0, widest.max(pen.width(row))));
    let size = vec2(widest + 8.0, count * LINE + 3.0);
    let corner = vec2(if speaker.is_some() { least } else { right - size.x }, top);
    let color = speaker.map_or(her.color(), |body| palette::BODIES[body]);
    pen.fill(corner - 1.0, size + 2.0, color);
    pen.fill(corner, size, palette::NIGHT);
    // The tail points at whoever speaks.
    for (out, half) in [(1.0, 3.0), (2.0, 2.0), (3.0, 1.0), (4.0, 0.0)] {
        let x = if speaker.is_some() { -1.0 - out } else { size.x + out };
        pen.fill(corner + vec2(x, size.y - 6.0 - half), vec2(1.0, 2.0 * half + 1.0), color);
    }
    if let Some(body) = speaker {
        pen.small(body.title(pen.words()), corner + vec2(2.0, -4.5), color, Align::Left);
    }
    pen.column(text, corner + vec2(4.0, 3.0), right - least - 8.0, palette::MARBLE);
}
