//! The early and late meter.

use hecatia_engine::draw::{Align, Batch};
use hecatia_engine::vec2;

use super::pen::{MIDDLE, Pen};
use super::space::FrameBeatTime;
use super::{DrawContext, palette};

const Y: f32 = 5.0;
const HALF_WIDTH: f32 = 50.0;
const MILLIS_A_PIXEL: f32 = 3.0;
const ON_TIME_MILLIS: f32 = 30.0;
/// How many beats a step's mark takes to fade.
const FADES_IN: f32 = 12.0;

pub fn draw(context: DrawContext, batch: &mut Batch) {
    let words = context.game.words();
    let session = &context.game.run.session;
    let mut pen = Pen { context, batch };
    pen.shade(vec2(MIDDLE - HALF_WIDTH - 30.0, Y - 3.0), vec2(HALF_WIDTH * 2.0 + 60.0, 13.0), 0.85);
    pen.text(words.tr("early"), vec2(MIDDLE - HALF_WIDTH - 4.0, Y), palette::STONE, Align::Right);
    pen.text(words.tr("late"), vec2(MIDDLE + HALF_WIDTH + 6.0, Y), palette::STONE, Align::Left);
    pen.fill(vec2(MIDDLE - HALF_WIDTH, Y + 3.0), vec2(HALF_WIDTH * 2.0 + 1.0, 1.0), palette::ASH);
    let on_time = ON_TIME_MILLIS / MILLIS_A_PIXEL;
    pen.fill(vec2(MIDDLE - on_time, Y + 2.0), vec2(on_time * 2.0 + 1.0, 3.0), palette::LEAF.faded(0.5));
    for (index, footfall) in session.accuracy.newest_first().take(16).enumerate() {
        let millis = footfall.error.0 as f32 / 1e3;
        let age = FrameBeatTime::beats(session, session.now - footfall.at);
        let x = MIDDLE + (millis / MILLIS_A_PIXEL).clamp(-HALF_WIDTH, HALF_WIDTH).round();
        let color = if millis.abs() <= ON_TIME_MILLIS { palette::LEAF } else { palette::FIRE };
        let reach = if index == 0 { 5.0 } else { 2.0 };
        pen.fill(
            vec2(x, Y + 3.0 - reach),
            vec2(1.0, reach * 2.0 + 1.0),
            color.faded(1.0 - age as f32 / FADES_IN),
        );
    }
}
