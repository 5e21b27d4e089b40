//! The controls of a replay that is being watched, and the bar that shows them.
//!
//! They are not on the stack, since the replay plays on under them.

use std::fmt;
use std::fmt::Display;

use hecatia_engine::draw::Align;
use hecatia_engine::input::Button;
use hecatia_engine::vec2;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Direction, Micros};

use super::{Context, Next, RunCommand};
use crate::input::{Action, InputContext};
use crate::pointer::{Gesture, Target};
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
    let action =
        cx.input.action(button, InputContext::Menu).or(cx.input.action(button, InputContext::Shared));
    action.map_or(Next::Stay, |action| act(action, cx))
}

pub fn point(gesture: Gesture, cx: &mut Context) -> Next {
    match gesture {
        Gesture::Back => return act(Action::Back, cx),
        Gesture::Click(Target::Action(action)) => return act(action, cx),
        Gesture::Click(Target::Background) => return act(Action::Pause, cx),
        Gesture::Scroll(_, lines) => seek(Beats(Beats::BAR.0 * lines), cx),
        Gesture::Slide(_, position) => {
            let Some(viewer) = &cx.run.replay else { return Next::Stay };
            let (done, whole) = progress(viewer, &cx.run.session);
            let bar = cx.run.session.grid.time_of(Beats::BAR.ticks());
            let bars = (f64::from(position) * whole.0 as f64 - done.0 as f64) / bar.0 as f64;
            seek(Beats(Beats::BAR.0 * bars.round() as i64), cx);
        }
        _ => {}
    }
    Next::Stay
}

fn act(action: Action, cx: &mut Context) -> Next {
    let Some(viewer) = &mut cx.run.replay else { return Next::Stay };
    match action {
        Action::Back => return Next::Run(RunCommand::GoToTitle),
        Action::Confirm | Action::Pause | Action::Bomb => viewer.is_paused ^= true,
        Action::Go(direction @ (Direction::Up | Direction::Down)) => {
            let current = SPEEDS_PERCENT.partition_point(|&it| it < viewer.speed_percent);
            let index = current.saturating_add_signed(-direction.offset().y as isize);
            viewer.speed_percent = SPEEDS_PERCENT[index.min(SPEEDS_PERCENT.len() - 1)];
        }
        Action::Go(direction) => seek(Beats(SEEK.0 * i64::from(direction.offset().x)), cx),
        _ => cx.run_shortcut(Some(action)),
    }
    Next::Stay
}

fn seek(distance: Beats, cx: &mut Context) {
    let Some(viewer) = cx.run.replay.as_mut().filter(|_| distance != Beats(0)) else { return };
    let session = &mut cx.run.session;
    let now = session.now;
    let length = session.grid.time_of(Beats(distance.0.abs()).ticks());
    viewer.playback.seek(session, session.room_time + Micros(length.0 * distance.0.signum()));
    session.rejoin(now);
    cx.run.attempt += 1;
}

/// Returns how much of the replay has been played, and its length.
fn progress(viewer: &ReplayViewer, session: &Session) -> (Micros, Micros) {
    let recording = &viewer.playback.recording;
    (session.room_time - recording.start.time, recording.end() - recording.start.time)
}

/// Draws the bar: how far the replay has got, how fast it is going, and its keys.
pub fn draw(pen: &mut Pen, viewer: &ReplayViewer) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let (done, whole) = progress(viewer, session);
    pen.shade(vec2(0.0, BAR_TOP), vec2(SCREEN.x, 15.0), 0.85);

    let is_hovered = pen.hotspot(Target::Slider(0), vec2(0.0, BAR_TOP - 8.0), vec2(SCREEN.x, 9.0));
    let height = if is_hovered {
        5.0
    } else if pen.has_mouse() {
        3.0
    } else {
        1.0
    };
    let corner = vec2(0.0, BAR_TOP + 1.0 - height);
    pen.fill(corner, vec2(SCREEN.x, height), palette::SLATE);
    pen.fill(corner, vec2((SCREEN.x * done.0 as f32 / whole.0.max(1) as f32).round(), height), palette::GOLD);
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
    pen.hints(
        phrase!(words, "← →: seek   ↑ ↓: speed   {pause}: pause   {back}: leave", pause, back),
        vec2(SCREEN.x - 5.0, BAR_TOP + 4.0),
        palette::STONE,
        Align::Right,
        &[
            (if viewer.is_paused { words.tr("Resume") } else { words.tr("Pause") }, Target::CONFIRM),
            ("←", Target::go(Direction::Left)),
            ("→", Target::go(Direction::Right)),
            (words.tr("Slower"), Target::go(Direction::Down)),
            (words.tr("Faster"), Target::go(Direction::Up)),
            (words.tr("Leave"), Target::BACK),
        ],
    );
}
