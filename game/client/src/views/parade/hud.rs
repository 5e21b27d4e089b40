//! The figures around a parade's fields: life, the score so far, and the song's progress.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{Judgement, Life};

use super::layout::{Field, Layout, STRIP};
use super::marks::{color_of_difficulty, color_of_judgement, draw_density};
use crate::parade::{Dancer, Parade, seconds};
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, phrase};

/// The song's name shows until this many seconds before its first note.
const TITLE_UNTIL: f32 = 0.8;

pub fn draw_strip(pen: &mut Pen) {
    pen.fill(vec2(0.0, STRIP), SCREEN, palette::NIGHT);
    pen.fill(vec2(0.0, STRIP), vec2(SCREEN.x, 0.7), palette::BODIES.0[2]);
}

pub fn draw_life(pen: &mut Pen, field: Field, dancer: &Dancer) {
    let life = dancer.judge.life;
    let corner = vec2(field.left + 2.0, 6.0);
    let size = vec2(field.width() - 4.0, 6.0);
    let color = match () {
        () if dancer.has_failed() => palette::ASH,
        () if life.is_in_danger() => color_of_judgement(Judgement::Miss),
        () if life.amount == Life::FULL => palette::GOLD,
        () => palette::BODIES.0[1],
    };
    pen.fill(corner - 1.4, size + 2.8, palette::STONE);
    pen.fill(corner - 0.7, size + 1.4, palette::INK);
    let filled = size.with_x(size.x * life.amount as f32 / Life::FULL as f32);
    pen.fill(corner, filled, color);
    pen.fill(corner, filled.with_y(2.0), color.mix(Color::WHITE, 0.45));
    for tenth in 1..10 {
        pen.shade(corner + Vec2::X * (size.x * tenth as f32 / 10.0), vec2(0.7, size.y), 0.5);
    }
    if dancer.has_failed() {
        pen.text(
            pen.words().tr("Failed"),
            vec2(field.middle(), corner.y - 1.0),
            palette::MARBLE,
            Align::Centre,
        );
    }
}

pub fn draw_progress(pen: &mut Pen, layout: Layout, parade: &Parade) {
    let words = pen.words();
    let (left, right) = layout.aside;
    let top = STRIP + 5.0;
    for (dancer, (x, align)) in parade.dancers.iter().zip([(left, Align::Left), (right, Align::Right)]) {
        let header = &parade.chart_of(dancer).header;
        let scale = if parade.dancers.len() == 1 { 2.0 } else { 5.0 / 3.0 };
        pen.scaled(dancer.judge.score.percentage(), vec2(x, top), palette::MARBLE, align, scale);
        let level = format_args!("{} {}", header.difficulty.title(words), header.meter);
        pen.small(level, vec2(x, top + 18.0), color_of_difficulty(header.difficulty), align);
    }
    if let [dancer] = &parade.dancers[..] {
        let names = left + 82.0;
        // In the field, arrows pass over the chain.
        pen.small(
            phrase!(words, "Chain {chain}", chain = dancer.judge.score.chain),
            vec2(names - 12.0, top + 18.0),
            palette::MARBLE,
            Align::Right,
        );
        pen.name(&parade.track.title, vec2(names, top + 1.0), right - names, palette::GOLD);
        let spacing = (right - names) / Judgement::ALL.len() as f32;
        for (index, judgement) in Judgement::ALL.into_iter().enumerate() {
            let count = dancer.judge.score.count(judgement);
            let color = color_of_judgement(judgement).faded(if count == 0 { 0.45 } else { 1.0 });
            let at = vec2((names + index as f32 * spacing).round(), top + 15.0);
            pen.scaled(count, at, color, Align::Left, if spacing < 20.0 { 2.0 / 3.0 } else { 1.0 });
        }
    }
    let chart = parade.chart_of(&parade.dancers[0]);
    let done =
        ((parade.now - chart.first()).0 as f32 / (chart.end - chart.first()).0.max(1) as f32).clamp(0.0, 1.0);
    let corner = vec2(left, top + 27.0);
    draw_density(pen, chart, corner, vec2(right - left, 11.0), done);
    pen.fill(corner + vec2(done * (right - left) - 0.35, -1.0), vec2(0.7, 13.0), palette::MARBLE);
}

/// Names the song before it begins, and says how it ended.
pub fn draw_announcement(pen: &mut Pen, layout: Layout, parade: &Parade) {
    let words = pen.words();
    let (left, right) = layout.aside;
    let middle = layout.middle();
    let wait = seconds(parade.span().0 - parade.now).0 as f32;
    let dancers = || parade.dancers.iter().filter(|dancer| !dancer.has_failed());
    let (text, color) = match () {
        () if parade.failed_at.is_some() => (words.tr("Failed"), color_of_judgement(Judgement::Miss)),
        () if dancers().any(|it| it.judge.score.is_full_chain()) => (words.tr("Full chain!"), palette::GOLD),
        () if dancers().all(|it| it.judge.is_over()) => (words.tr("Cleared!"), palette::MARBLE),
        () if wait > TITLE_UNTIL => (words.tr("Ready"), palette::GOLD),
        () => return,
    };
    let top = 26.0;
    pen.shade(vec2(left, top), vec2(right - left, 46.0), 0.8);
    for y in [top, top + 45.0] {
        pen.fill(vec2(left, y), vec2(right - left, 1.0), color);
    }
    pen.scaled(text, vec2(middle, top + 7.0), color, Align::Centre, 2.0);
    pen.centred_name(&parade.track.title, vec2(middle, top + 30.0), right - left - 8.0, palette::MARBLE);
}
