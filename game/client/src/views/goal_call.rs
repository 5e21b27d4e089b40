//! The bar that a drummer calls, with a cursor that runs through the call and then the answer.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{GoalState, RoomSim};
use hecatia_sim::units::{Beats, Body};

use super::palette;
use super::pen::Pen;
use super::space::{feet, room_camera};
use crate::input::Scheme;

const SLOT: f32 = 16.0;
const SIZE: Vec2 = vec2(4.0 * SLOT + 4.0, 30.0);
/// A key's name that is wider than this does not fit on a note.
const WIDEST_KEY: f32 = 8.0;
/// How far over the drummer's feet she holds up the note that is due.
const NOTE_HEIGHT: f32 = 32.0;

/// Whether it is the player's turn. It turns over half a beat early, so that her first note is seen coming.
pub fn is_answer(pen: &Pen, sim: &RoomSim) -> bool {
    matches!(&sim.goal.state, GoalState::Echo(echo) if since(pen, echo.called_on) >= Beats::BAR.0 as f32 - 0.5)
}

fn since(pen: &Pen, beat: Beats) -> f32 {
    pen.context.clock.as_seen(&pen.context.game.run.session).since(beat.ticks())
}

/// `place` is given the bar's size, and returns a corner where it hides nothing.
pub fn draw(pen: &mut Pen, sim: &RoomSim, place: impl FnOnce(Vec2) -> Option<Vec2>) {
    let GoalState::Echo(echo) = &sim.goal.state else { return };
    let Some(caller) = sim.next_stone().filter(|_| sim.is_fighting()) else { return };
    let art = pen.context.art;
    let beats = since(pen, echo.called_on);
    let bar = Beats::BAR.0 as f32;
    let is_answer = is_answer(pen, sim);
    let cursor = if is_answer { beats - bar } else { beats };
    let is_sounding = |slot: usize| (0.0..0.4).contains(&(cursor - slot as f32));

    let nearest = (cursor + 0.5).floor() as usize;
    if let Some(&Some(body)) = echo.call.0.get(nearest).filter(|_| cursor >= -0.5) {
        let head = feet(sim.stones[caller].tile) - room_camera(&sim.room, Vec2::ZERO).position;
        let lift = NOTE_HEIGHT + if is_sounding(nearest) { 3.0 } else { 0.0 };
        draw_note(pen, body, echo.answers[nearest], true, head - Vec2::Y * lift);
    }

    let Some(corner) = place(SIZE) else { return };
    let (edge, label) = if is_answer {
        (palette::GOLD, pen.words().tr("Your turn!"))
    } else {
        (palette::STONE, pen.words().tr("Listen"))
    };
    pen.fill(corner, SIZE, edge);
    pen.fill(corner + 1.0, SIZE - 2.0, palette::NIGHT);
    pen.fit(label, corner + vec2(SIZE.x / 2.0, 3.0), SIZE.x - 4.0, edge, Align::Centre);
    let middle_of = |slot: f32| (corner + vec2(2.0 + SLOT * (slot + 0.5), 21.0)).round();
    if cursor >= -0.5 {
        pen.fill(middle_of(cursor.min(bar - 0.5)) - vec2(1.0, 8.0), vec2(2.0, 16.0), edge);
    }
    for (slot, note) in echo.call.0.into_iter().enumerate() {
        let at = middle_of(slot as f32) - Vec2::Y * if is_sounding(slot) { 2.0 } else { 0.0 };
        match note {
            Some(body) => draw_note(pen, body, echo.answers[slot], is_answer || cursor >= slot as f32, at),
            None => pen.icon(art.goals.note.frame(1), at),
        }
    }
}

/// Draws a note in `body`'s colour, with her key on it until it has been answered.
fn draw_note(pen: &mut Pen, body: Body, answer: Option<bool>, is_lit: bool, at: Vec2) {
    let (game, art) = (pen.context.game, pen.context.art);
    let color = palette::BODIES[body].mix(palette::INK, if is_lit { 0.0 } else { 0.5 });
    pen.batch.push(Sprite::new(art.goals.note.frame(0), at).tint(color));
    let key = game.body_key(body);
    match answer {
        Some(is_right) => pen.icon(art.goals.verdict.frame((!is_right).into()), at),
        None if game.scheme() != Scheme::DancePad && pen.width(key) <= WIDEST_KEY => {
            pen.text(key, at + vec2(1.0, -3.0), palette::MARBLE, Align::Centre)
        }
        None => pen.icon(art.bodies[body].planet, at),
    }
}
