//! The bar over a replay: where it is, how fast it is going, and its keys.

use std::fmt::{self, Display};

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;

use super::palette;
use super::pen::Pen;
use super::space::{ROOM_VIEW, SCREEN};
use crate::controls::Action;
use crate::screens::Watching;
use crate::views::widgets::Minutes;
use crate::words::phrase;

const TOP: f32 = ROOM_VIEW.y - 15.0;

pub fn draw(pen: &mut Pen, watching: &Watching) {
    let session = &pen.scene.game.session;
    let recording = &watching.playback.recording;
    let done = session.room_time - recording.start.time;
    let whole = recording.end() - recording.start.time;
    pen.shade(vec2(0.0, TOP), vec2(SCREEN.x, 15.0), 0.85);
    pen.fill(vec2(0.0, TOP), vec2(SCREEN.x, 1.0), palette::SLATE);
    pen.fill(
        vec2(0.0, TOP),
        vec2((SCREEN.x * done.0 as f32 / whole.0.max(1) as f32).round(), 1.0),
        palette::GOLD,
    );
    let time = Minutes(session.played.0 / 1_000_000);
    let speed = watching.speed;
    let state = fmt::from_fn(|out| match watching.playback.astray {
        Some(_) => phrase!("{time}  It goes astray here", time).fmt(out),
        None if watching.playback.is_over() => phrase!("{time}  The end", time).fmt(out),
        None if watching.is_paused => phrase!("{time}  Paused", time).fmt(out),
        None => phrase!("{time}  Replay at {speed}%", time, speed).fmt(out),
    });
    pen.write(state, vec2(5.0, TOP + 4.0), palette::GOLD);
    let pause = pen.key(Action::Confirm);
    let back = pen.key(Action::Back);
    pen.text(
        phrase!("← →: seek   ↑ ↓: speed   {pause}: pause   {back}: leave", pause, back),
        vec2(SCREEN.x - 5.0, TOP + 4.0),
        palette::STONE,
        Align::Right,
    );
}
