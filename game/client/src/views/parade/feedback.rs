//! What a field says of the last few steps: the judgement, early or late, and the chain.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::vec2;
use hecatia_sim::parade::{DanceEvent, Judge, JudgedRow, Judgement};

use super::layout::Field;
use super::marks::color_of_judgement;
use crate::parade::Dancer;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::words::HasTitle;

const JUDGEMENT_Y: f32 = 96.0;
const METER_Y: f32 = 113.0;
const CHAIN_Y: f32 = 126.0;
/// The meter reaches to the edge of the Great window.
const METER_REACH: f32 = 34.0;
const METER_TICKS: usize = 8;
const SHORTEST_CHAIN: u32 = 4;
/// In seconds.
const JUDGEMENT_LIFE: f32 = 0.8;

/// Each time is the view's age when the thing happened.
#[derive(Default)]
pub struct Feedback {
    last_row: Option<(JudgedRow, f32)>,
    pub lanes: [Option<(LaneFlash, f32)>; Judge::MOST_LANES],
}

#[derive(Clone, Copy, PartialEq)]
pub enum LaneFlash {
    Step(Judgement),
    Held,
    LetGo,
    Mine,
}

impl Feedback {
    pub fn follow(&mut self, judge: &Judge, now: f32) {
        for &event in &judge.events {
            let (note, flash) = match event {
                DanceEvent::Judged(row) => {
                    self.last_row = Some((row, now));
                    continue;
                }
                DanceEvent::Stepped(note) => {
                    (note, LaneFlash::Step(judge.states[note].offset.map_or(Judgement::Miss, Judgement::of)))
                }
                DanceEvent::Held(note) => (note, LaneFlash::Held),
                DanceEvent::LetGo(note) => (note, LaneFlash::LetGo),
                DanceEvent::MineHit(note) => (note, LaneFlash::Mine),
            };
            self.lanes[judge.notes[note].lane] = Some((flash, now));
        }
    }

    /// These go under the arrows, so that they never hide one.
    pub fn draw_words(&self, pen: &mut Pen, field: Field, dancer: &Dancer, now: f32) {
        let words = pen.words();
        let middle = field.middle();
        let score = dancer.judge.score;
        if score.chain >= SHORTEST_CHAIN {
            // An unbroken chain has the colour of its worst step.
            let color =
                score.worst().filter(|it| it.keeps_chain()).map_or(palette::MARBLE, color_of_judgement);
            pen.scaled(score.chain, vec2(middle, CHAIN_Y), color.faded(0.8), Align::Centre, 2.0);
        }
        let Some((row, age)) =
            self.last_row.map(|(row, then)| (row, now - then)).filter(|it| it.1 < JUDGEMENT_LIFE)
        else {
            return;
        };
        let opacity = ((JUDGEMENT_LIFE - age) / 0.15).min(1.0);
        let pop = if pen.context.game.profile.settings.calm { 0.0 } else { (1.0 - age / 0.09).max(0.0) };
        let swell = 0.3 * pop;
        let color = color_of_judgement(row.judgement).faded(opacity);
        pen.scaled(
            row.judgement.title(words),
            vec2(middle, JUDGEMENT_Y - 3.5 * swell),
            color,
            Align::Centre,
            5.0 / 3.0 + swell,
        );
        if let Some(offset) = row.offset.filter(|_| row.judgement != Judgement::Fantastic) {
            let (word, side, color) = if offset.0 < 0 {
                (words.tr("Early"), -1.0, palette::FROST)
            } else {
                (words.tr("Late"), 1.0, palette::FIRE)
            };
            pen.scaled(
                word,
                vec2(middle + 28.0 * side, JUDGEMENT_Y - 12.0),
                color.faded(opacity),
                Align::Centre,
                1.0,
            );
        }
        draw_meter(pen, middle, &dancer.judge, opacity);
    }
}

/// Draws a tick for each of the last steps, early to the left and late to the right.
fn draw_meter(pen: &mut Pen, middle: f32, judge: &Judge, opacity: f32) {
    pen.fill(
        vec2(middle - METER_REACH, METER_Y + 2.5),
        vec2(2.0 * METER_REACH, 0.7),
        palette::ASH.faded(0.6 * opacity),
    );
    pen.fill(vec2(middle - 0.35, METER_Y - 1.0), vec2(0.7, 8.0), Color::WHITE.faded(0.7 * opacity));
    for (back, row) in judge.history.iter().rev().take(METER_TICKS).enumerate().rev() {
        let Some(offset) = row.offset else { continue };
        let x = (offset.0 as f32 / Judgement::Great.window().0 as f32).clamp(-1.1, 1.1) * METER_REACH;
        let fading = if back == 0 { 1.0 } else { 0.6 * (1.0 - back as f32 / METER_TICKS as f32) };
        pen.fill(
            vec2(middle + x - 0.7, METER_Y),
            vec2(1.4, 6.0),
            color_of_judgement(row.judgement).faded(fading * opacity),
        );
    }
}
