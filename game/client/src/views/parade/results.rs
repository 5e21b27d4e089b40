//! How a parade went: each dancer's grade and tally, and a graph of her timing.

use hecatia_engine::draw::{Align, Color, Rect};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{Judgement, Life};

use super::layout::{Layout, STRIP};
use super::marks::{color_of_difficulty, color_of_judgement, draw_grade, draw_sitting};
use crate::parade::{DanceChart, DanceStyle, Dancer, Parade};
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, phrase};

pub const MENU_WIDTH: f32 = 104.0;
const CARD_TOP: f32 = 3.0;
const CARD_HEIGHT: f32 = 187.0;
const ROW: f32 = 10.0;
const GRAPH_HEIGHT: f32 = 41.0;

/// Returns the corner of the room that is left for the menu.
pub fn draw(pen: &mut Pen, parade: &Parade) -> Vec2 {
    let is_versus = parade.style == DanceStyle::Versus;
    let layout = Layout::of(if is_versus { DanceStyle::Versus } else { DanceStyle::Single });
    for (player, dancer) in parade.dancers.iter().enumerate() {
        let field = layout.field(player);
        let [left, width] = [field.left - 2.0, field.width() + 4.0];
        let chart = parade.chart_of(dancer);
        draw_card(pen, dancer, chart, left, width);
        let size = vec2(if is_versus { width } else { SCREEN.x - MENU_WIDTH - left - 14.0 }, GRAPH_HEIGHT);
        draw_graph(pen, dancer, chart, vec2(left, STRIP + 3.5), size);
    }
    let (left, right) = layout.aside;
    pen.shade(vec2(left, CARD_TOP + 3.0), vec2(right - left, if is_versus { 17.0 } else { 29.0 }), 0.8);
    pen.centred_name(
        &parade.track.title,
        vec2(layout.middle(), CARD_TOP + 8.0),
        right - left - 8.0,
        palette::GOLD,
    );
    if !is_versus {
        draw_sitting(pen, vec2(layout.middle(), CARD_TOP + 20.0), Align::Centre);
    }
    vec2(
        if is_versus { layout.middle() - MENU_WIDTH / 2.0 + 4.0 } else { SCREEN.x - MENU_WIDTH },
        STRIP + 7.0,
    )
}

fn draw_card(pen: &mut Pen, dancer: &Dancer, chart: &DanceChart, left: f32, width: f32) {
    let words = pen.words();
    let score = dancer.judge.score;
    let middle = left + width / 2.0;
    pen.context.art.panel.draw(pen.batch, Rect::new(vec2(left, CARD_TOP), vec2(width, CARD_HEIGHT)));
    let level = format_args!("{} {}", chart.header.difficulty.title(words), chart.header.meter);
    pen.text(
        level,
        vec2(middle, CARD_TOP + 9.0),
        color_of_difficulty(chart.header.difficulty),
        Align::Centre,
    );
    draw_grade(pen, dancer.grade(), vec2(middle, CARD_TOP + 36.0), 11.0 / 3.0);
    pen.scaled(score.percentage(), vec2(middle, CARD_TOP + 55.0), palette::MARBLE, Align::Centre, 2.0);
    let at = vec2(middle, CARD_TOP + 74.0);
    match dancer.former_best {
        Some(best) if !dancer.is_new_best => {
            pen.text(phrase!(words, "Best {best}", best), at, palette::STONE, Align::Centre)
        }
        _ if dancer.judge.life.has_run_out => {
            pen.text(words.tr("Life ran out"), at, palette::BLOSSOM, Align::Centre)
        }
        Some(best) => pen.text(phrase!(words, "Up from {best}!", best), at, palette::GOLD, Align::Centre),
        None => pen.text(words.tr("A new best!"), at, palette::GOLD, Align::Centre),
    }
    let [left, right] = [left + 11.0, left + width - 11.0];
    let mut y = CARD_TOP + 88.0;
    for judgement in Judgement::ALL {
        let color = color_of_judgement(judgement);
        let share = score.count(judgement) as f32 / score.rows.max(1) as f32;
        pen.fill(vec2(left - 2.0, y - 1.0), vec2((right - left + 4.0) * share, ROW - 1.0), color.faded(0.25));
        pen.write(judgement.title(words), vec2(left, y), color);
        pen.text(score.count(judgement), vec2(right, y), palette::MARBLE, Align::Right);
        y += ROW;
    }
    pen.fill(vec2(left, y + 1.0), vec2(right - left, 0.7), palette::SLATE);
    y += 5.0;
    let arrows = chart.notes.iter().filter(|note| note.is_arrow()).count() as u32;
    for (name, count, of) in [
        (words.tr("Longest chain"), score.best_chain, arrows),
        (words.tr("Holds and rolls"), score.held, score.holds),
        (words.tr("Mines hit"), score.mines_hit, score.mines),
    ] {
        pen.small(name, vec2(left, y), palette::STONE, Align::Left);
        pen.small(format_args!("{count} / {of}"), vec2(right, y), palette::MARBLE, Align::Right);
        y += 8.0;
    }
}

/// The song runs from left to right. A step is a dot, early above the line and late below, and a miss is a red bar.
fn draw_graph(pen: &mut Pen, dancer: &Dancer, chart: &DanceChart, corner: Vec2, size: Vec2) {
    let words = pen.words();
    let history = &dancer.judge.history;
    let worst = history.iter().map(|row| row.judgement).filter(|&it| it != Judgement::Miss).max();
    let widest = worst.unwrap_or(Judgement::Great).max(Judgement::Excellent);
    let middle = corner.y + size.y / 2.0;
    let reach = |offset: i64| offset as f32 / widest.window().0 as f32 * (size.y / 2.0 - 1.0);
    pen.fill(corner, size, palette::INK);
    for judgement in Judgement::ALL.into_iter().rev().filter(|&it| it <= widest) {
        let half = reach(judgement.window().0);
        pen.fill(
            vec2(corner.x, middle - half),
            vec2(size.x, 2.0 * half),
            palette::INK.mix(color_of_judgement(judgement), 0.13),
        );
    }
    pen.fill(vec2(corner.x, middle - 0.2), vec2(size.x, 0.4), palette::STONE);
    let length = (chart.end - chart.first()).0.max(1) as f32;
    for row in history {
        let x =
            corner.x + 1.0 + (chart.notes[row.note].at - chart.first()).0 as f32 / length * (size.x - 3.0);
        let life = corner.y + (size.y - 0.7) * (1.0 - row.life as f32 / Life::FULL as f32);
        pen.fill(vec2(x, life), vec2(1.0, 0.4), Color::WHITE.faded(0.45));
        let color = color_of_judgement(row.judgement);
        match row.offset {
            Some(offset) => pen.fill(vec2(x, middle + reach(offset.0) - 0.5), Vec2::ONE, color),
            None => pen.fill(vec2(x, corner.y), vec2(0.7, size.y), color.faded(0.6)),
        }
    }
    pen.small(words.tr("Early"), corner + 2.0, palette::STONE, Align::Left);
    pen.small(words.tr("Late"), corner + vec2(2.0, size.y - 7.0), palette::STONE, Align::Left);
    if let Some(mean) = dancer.judge.mean_offset() {
        let millis = (mean.0.abs() + 500) / 1000;
        let late = if mean.0 < 0 { words.tr("early") } else { words.tr("late") };
        pen.small(
            phrase!(words, "On average {millis} ms {late}", millis, late),
            corner + size - vec2(2.0, 7.0),
            palette::MARBLE,
            Align::Right,
        );
    }
}
