//! One dancer's field: her arrows rise to the receptors at its top.

use std::f32::consts::{FRAC_PI_2, PI};

use hecatia_engine::draw::{Align, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{HoldState, Judgement, StepKind};
use hecatia_sim::units::Micros;

use super::feedback::{Feedback, LaneFlash};
use super::layout::Field;
use super::marks::color_of_judgement;
use crate::parade::{DanceChart, Dancer, Parade, seconds};
use crate::views::art::ArrowArt;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;

const RECEPTORS: f32 = 36.0;
/// The turn of the arrow in each of four lanes.
const TURNS: [f32; 4] = [-FRAC_PI_2, PI, 0.0, FRAC_PI_2];
/// However a chart crowds its notes, no more than this many are drawn.
const MOST_NOTES: usize = 256;
/// A note that was missed is still on screen for up to this long.
const LINGER: Micros = Micros::from_millis(1500);
const HOLD: Color = Color::hex(0x66c7b8);
const ROLL: Color = Color::hex(0xffb52e);
/// In seconds.
const FLASH_LIFE: f32 = 0.22;
const VERDICT_LIFE: f32 = 0.6;

/// Turns a note's time into a row of the screen.
#[derive(Clone, Copy)]
struct Scroll<'a> {
    chart: &'a DanceChart,
    now: Micros,
    beat: f64,
    /// At the chart's usual tempo.
    pixels_per_second: f64,
    /// Arrows keep one speed through stops and changes of tempo.
    is_steady: bool,
}

impl Scroll<'_> {
    fn y_of(self, time: Micros, beat: f64) -> f32 {
        let ahead = if self.is_steady {
            seconds(time - self.now).0
        } else {
            (beat - self.beat) * 60.0 / self.chart.bpm
        };
        RECEPTORS + (ahead * self.pixels_per_second).clamp(-1e3, 1e3) as f32
    }

    fn head(self, note: usize) -> f32 {
        self.y_of(self.chart.notes[note].at, self.chart.beats[note].0)
    }
}

/// Returns the colour that dancers read a note's place in the beat by: red on it, blue half way, green on quarters.
fn color_of_division(parts: i64) -> Color {
    Color::hex(match parts {
        1 => 0xff3b3b,
        2 => 0x3b86ff,
        4 => 0x35d94a,
        8 => 0xffd92e,
        16 => 0x35dcdc,
        _ => 0xc04dff,
    })
}

/// Shades the stage behind the arrows.
pub fn draw_lanes(pen: &mut Pen, field: Field, dancer: &Dancer) {
    let is_in_danger = dancer.can_fail && dancer.judge.life.is_in_danger();
    let shade = palette::INK.mix(palette::BODIES.0[0], if is_in_danger { 0.16 } else { 0.0 });
    let width = field.width() + 2.0 * field.left.min(SCREEN.x - field.left - field.width());
    let left = field.middle() - width / 2.0;
    pen.fill(vec2(left, 0.0), vec2(width, SCREEN.y), shade.faded(0.92));
    for x in [left - 0.7, left + width] {
        pen.fill(vec2(x, 0.0), vec2(0.7, SCREEN.y), palette::BODIES.0[2]);
    }
    if field.lanes > TURNS.len() {
        pen.fill(vec2(field.middle() - 0.35, 0.0), vec2(0.7, SCREEN.y), palette::SLATE);
    }
}

pub fn draw_arrows(
    pen: &mut Pen,
    field: Field,
    parade: &Parade,
    player: usize,
    now: Micros,
    feedback: &Feedback,
    age: f32,
) {
    let settings = &pen.context.game.profile.settings;
    let dancer = &parade.dancers[player];
    let chart = parade.chart_of(dancer);
    let speed = [settings.scroll_speed, settings.second_scroll_speed][player].get() as f64;
    let pixels_per_second = speed / 60.0 * f64::from(field.lane_width);
    let scroll =
        Scroll { chart, now, beat: chart.beat_at(now), pixels_per_second, is_steady: settings.steady_scroll };
    let is_steady = settings.calm || chart.bpm > 180.0;
    let pulse = if is_steady { 0.4 } else { (1.0 - scroll.beat.rem_euclid(1.0) as f32).powi(3) };
    for lane in 0..field.lanes {
        let is_down = dancer.judge.is_down(lane);
        let tint = palette::STONE.mix(Color::WHITE, if is_down { 1.0 } else { pulse });
        pen.batch.push(
            arrow(pen.context.art.arrows.receptor, field, lane, RECEPTORS, if is_down { 0.9 } else { 1.0 })
                .tint(tint),
        );
    }
    draw_flashes(pen, field, dancer, feedback, age);
    let first = chart.notes.partition_point(|note| note.at < now - chart.longest_hold - LINGER);
    let notes =
        (first..chart.notes.len()).take_while(|&note| scroll.head(note) < SCREEN.y + field.lane_width);
    let is_in_view = |&note: &usize| {
        scroll.y_of(chart.notes[note].until().unwrap_or(chart.notes[note].at), chart.beats[note].1)
            > -field.lane_width
    };
    for note in notes.filter(is_in_view).take(MOST_NOTES) {
        draw_note(pen, field, dancer, scroll, note);
    }
}

fn arrow(frame: Frame, field: Field, lane: usize, y: f32, size: f32) -> Sprite {
    let scale = Vec2::splat(size * field.lane_width / ArrowArt::SIZE);
    Sprite::new(frame, vec2(field.column(lane), y)).scale(scale).rotation(TURNS[lane % TURNS.len()])
}

fn draw_note(pen: &mut Pen, field: Field, dancer: &Dancer, scroll: Scroll, index: usize) {
    let art = &pen.context.art.arrows;
    let note = scroll.chart.notes[index];
    let state = dancer.judge.states[index];
    let mut y = scroll.head(index);
    let mut light = if state.is_settled { 0.45 } else { 1.0 };
    match (note.kind, state.hold) {
        (StepKind::Mine, _) if state.offset.is_some() => return,
        (StepKind::Mine, _) => {
            let turn = scroll.beat.rem_euclid(8.0) as f32 * PI / 4.0;
            return pen.batch.push(arrow(art.mine, field, note.lane, y, 1.0).rotation(turn));
        }
        // A poor step leaves its arrow, so that she can see how far off it was.
        (StepKind::Tap, _) if state.offset.is_some_and(|offset| Judgement::of(offset).keeps_chain()) => {
            return;
        }
        (_, HoldState::Held) => return,
        (_, HoldState::Active { until }) => {
            y = y.max(RECEPTORS);
            let is_kept = matches!(note.kind, StepKind::Hold { .. }) && dancer.judge.is_down(note.lane);
            light = if is_kept {
                1.0
            } else {
                (0.45 + 2.2 * seconds(until - scroll.now).0 as f32).clamp(0.45, 1.0)
            };
        }
        (_, HoldState::LetGo { at }) => y = scroll.y_of(at, scroll.chart.beat_at(at)),
        _ => {}
    }
    let dim = |color: Color| palette::INK.mix(color, light);
    if let Some(until) = note.until() {
        let end = scroll.y_of(until, scroll.chart.beats[index].1);
        let is_roll = matches!(note.kind, StepKind::Roll { .. });
        let glow = if matches!(state.hold, HoldState::Active { .. }) { 0.4 } else { 0.0 };
        let color = dim((if is_roll { ROLL } else { HOLD }).mix(Color::WHITE, glow));
        draw_trail(pen, field, note.lane, (y, end.max(y)), color, is_roll);
    }
    let face = color_of_division(scroll.chart.division_of(index));
    for (frame, color) in [(art.rim, Color::WHITE), (art.face, face), (art.inlay, Color::WHITE)] {
        pen.batch.push(arrow(frame, field, note.lane, y, 1.0).tint(dim(color)));
    }
}

/// A hold is a smooth ribbon. A roll is a row of teeth, so that the two differ in more than colour.
fn draw_trail(pen: &mut Pen, field: Field, lane: usize, (from, to): (f32, f32), color: Color, is_roll: bool) {
    let tail = pen.context.art.arrows.tail;
    let x = field.column(lane);
    let [top, bottom] = [from, to].map(|y| y.clamp(-field.lane_width, SCREEN.y + field.lane_width));
    let point =
        |y: f32, width: f32| Sprite::new(tail, vec2(x, y)).scale(Vec2::splat(width / ArrowArt::TAIL.x));
    let width = field.lane_width * if is_roll { 0.36 } else { 0.6 };
    for (width, color) in [
        (width + 2.0, palette::INK),
        (width, color),
        (width - 3.5, color.mix(palette::INK, 0.45)),
        (width / 4.0, color),
    ] {
        pen.fill(vec2(x - width / 2.0, top), vec2(width, bottom - top), color);
        pen.batch.push(point(bottom - 0.2, width).tint(color));
    }
    if is_roll {
        let spacing = field.lane_width * 0.3;
        let last = bottom + (to - bottom).rem_euclid(spacing);
        for y in (0..).map(|tooth| last - tooth as f32 * spacing).take_while(|&y| y > top) {
            pen.batch.push(point(y - 0.7, field.lane_width * 0.76 + 3.4).tint(palette::INK));
            pen.batch.push(point(y, field.lane_width * 0.76).tint(color));
        }
    }
}

fn draw_flashes(pen: &mut Pen, field: Field, dancer: &Dancer, feedback: &Feedback, now: f32) {
    let words = pen.words();
    let art = &pen.context.art.arrows;
    let strength = if pen.context.game.profile.settings.calm { 0.35 } else { 0.95 };
    for hold in dancer.judge.active_holds() {
        pen.batch.push(
            arrow(art.halo, field, hold.lane, RECEPTORS, 1.15).tint(palette::GOLD.faded(0.8 * strength)),
        );
    }
    for (lane, flash) in feedback.lanes.iter().enumerate().take(field.lanes) {
        let Some((flash, age)) = flash.map(|(flash, then)| (flash, now - then)) else { continue };
        let share = age / FLASH_LIFE;
        let (color, verdict) = match flash {
            LaneFlash::Step(judgement) => (color_of_judgement(judgement), ""),
            LaneFlash::Held => (palette::GOLD, words.tr("Held")),
            LaneFlash::LetGo => (color_of_judgement(Judgement::Miss), words.tr("Let go")),
            LaneFlash::Mine => (palette::CHERRY, words.tr("Mine!")),
        };
        if share < 1.0 && flash != LaneFlash::LetGo {
            let (frame, growth) = if flash == LaneFlash::Mine { (art.mine, 1.2) } else { (art.halo, 0.3) };
            let opacity = strength * (1.0 - share * share);
            let size = 1.0 + growth * share.sqrt();
            pen.batch.push(arrow(frame, field, lane, RECEPTORS, size).tint(color.faded(opacity)));
            if flash != LaneFlash::Mine {
                pen.batch.push(
                    arrow(art.face, field, lane, RECEPTORS, size)
                        .tint(color.faded(opacity))
                        .flash(0.85 - 0.6 * share),
                );
            }
        }
        if age < VERDICT_LIFE {
            pen.small(verdict, vec2(field.column(lane), RECEPTORS + 20.0), color, Align::Centre);
        }
    }
}
