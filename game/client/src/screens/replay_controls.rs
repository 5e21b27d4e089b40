//! The controls of a replay that is being watched, and the bar that shows them.
//!
//! They are not on the stack, since the replay plays on under them.

use std::fmt;
use std::fmt::Display;

use hecatia_engine::draw::Align;
use hecatia_engine::input::Button;
use hecatia_engine::vec2;
use hecatia_sim::units::{Beats, Direction, Micros};

use super::{Context, Next, RunCommand};
use crate::input::{Action, InputContext};
use crate::run::ReplayViewer;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::{ROOM_VIEW, SCREEN};
use crate::views::widgets::FormattedTime;
use crate::words::phrase;

/// A seek is a whole number of bars, so that the replay stays in time with the music.
const SEEK: Beats = Beats(32);
const SPEEDS_PERCENT: [i64; 5] = [25, 50, 100, 150, 200];
const BAR_TOP: f32 = ROOM_VIEW.y - 15.0;

pub fn press(button: Button, cx: &mut Context) -> Next {
    let Some(viewer) = &mut cx.run.replay else { return Next::Stay };
    match (cx.input.action(button, InputContext::Menu), cx.input.action(button, InputContext::Shared)) {
        (Some(Action::Back), _) => return Next::Run(RunCommand::GoToTitle),
        (Some(Action::Confirm), _) | (_, Some(Action::Pause | Action::Bomb)) => viewer.is_paused ^= true,
        (Some(Action::Go(direction @ (Direction::Up | Direction::Down))), _) => {
            let current = SPEEDS_PERCENT.partition_point(|&it| it < viewer.speed_percent);
            let index = current.saturating_add_signed(-direction.offset().y as isize);
            viewer.speed_percent = SPEEDS_PERCENT[index.min(SPEEDS_PERCENT.len() - 1)];
        }
        (Some(Action::Go(direction)), _) => {
            let session = &mut cx.run.session;
            let now = session.now;
            let distance = Micros(session.grid.time_of(SEEK.ticks()).0 * i64::from(direction.offset().x));
            let target = session.room_time + distance;
            viewer.playback.seek(session, target);
            session.rejoin(now);
            cx.run.attempt += 1;
        }
        (menu, shared) => cx.run_shortcut(menu.or(shared)),
    }
    Next::Stay
}

/// Draws the bar: how far the replay has got, how fast it is going, and its keys.
pub fn draw(pen: &mut Pen, viewer: &ReplayViewer) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let recording = &viewer.playback.recording;
    let done = session.room_time - recording.start.time;
    let whole = recording.end() - recording.start.time;
    pen.shade(vec2(0.0, BAR_TOP), vec2(SCREEN.x, 15.0), 0.85);
    pen.fill(vec2(0.0, BAR_TOP), vec2(SCREEN.x, 1.0), palette::SLATE);
    pen.fill(
        vec2(0.0, BAR_TOP),
        vec2((SCREEN.x * done.0 as f32 / whole.0.max(1) as f32).round(), 1.0),
        palette::GOLD,
    );
    let time = FormattedTime(session.played.0 / 1_000_000);
    let speed = viewer.speed_percent;
    let state = fmt::from_fn(|out| match viewer.playback.desync {
        Some(_) => Display::fmt(&phrase!(words, "{time}  It goes astray here", time), out),
        None if viewer.playback.is_over() => phrase!(words, "{time}  The end", time).fmt(out),
        None if viewer.is_paused => phrase!(words, "{time}  Paused", time).fmt(out),
        None => phrase!(words, "{time}  Replay at {speed}%", time, speed).fmt(out),
    });
    pen.write(state, vec2(5.0, BAR_TOP + 4.0), palette::GOLD);
    let pause = pen.key(Action::Confirm);
    let back = pen.key(Action::Back);
    pen.text(
        phrase!(words, "← →: seek   ↑ ↓: speed   {pause}: pause   {back}: leave", pause, back),
        vec2(SCREEN.x - 5.0, BAR_TOP + 4.0),
        palette::STONE,
        Align::Right,
    );
}
