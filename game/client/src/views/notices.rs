//! Draws the notices, over everything else.

use super::pen::{Pen, STRIP};

pub fn draw(pen: &mut Pen) {
    let game = pen.context.game;
    let below_meter = if game.profile.settings.timing_meter && game.open_screens == 0 { 16.0 } else { 0.0 };
    let mut y = pen.batch.camera().position.y + below_meter - 10.0;
    for notice in &game.outbox.notices {
        for line in pen.wrap(&notice.text, pen.caption_width()) {
            y += STRIP * pen.reading_scale();
            pen.caption(line, y);
        }
    }
}
