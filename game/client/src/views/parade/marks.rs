//! What the parade, its results and the browser all show: judgements, grades, difficulties and the sitting.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{Grade, Judgement};
use hecatia_songs::Difficulty;

use crate::parade::DanceChart;
use crate::profile::parade::Sitting;
use crate::views::art::ArrowArt;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::ZOOM;
use crate::views::widgets::FormattedTime;
use crate::words::{HasTitle, Words, phrase};

/// These are the hues that dancers know the judgements by.
pub fn color_of_judgement(judgement: Judgement) -> Color {
    Color::hex([0x5fe0ff, 0xffc83d, 0x78e060, 0xc07cff, 0xe8ab8a, 0xff4a4a][judgement as usize])
}

pub fn color_of_difficulty(difficulty: Difficulty) -> Color {
    match difficulty {
        Difficulty::Beginner => palette::VIOLET,
        Difficulty::Easy => palette::LEAF,
        Difficulty::Medium => palette::GOLD,
        Difficulty::Hard => Color::hex(0xff8f76),
        Difficulty::Challenge => palette::FROST,
        _ => palette::STONE,
    }
}

impl HasTitle for Judgement {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Fantastic => words.tr("Fantastic"),
            Self::Excellent => words.tr("Excellent"),
            Self::Great => words.tr("Great"),
            Self::Decent => words.tr("Decent"),
            Self::WayOff => words.tr("Way off"),
            Self::Miss => words.tr("Miss"),
        }
    }
}

/// Draws a grade about its `middle`, as tall as text at `scale`.
pub fn draw_grade(pen: &mut Pen, grade: Grade, middle: Vec2, scale: f32) {
    match grade {
        Grade::Letter(letter) => {
            let color = match letter.as_bytes()[0] {
                b'S' => palette::GOLD,
                b'A' => palette::LEAF,
                b'B' => palette::FROST,
                b'F' => color_of_judgement(Judgement::Miss),
                _ => palette::SAND,
            };
            pen.scaled(letter, middle - Vec2::Y * 3.5 * scale, color, Align::Centre, scale);
        }
        Grade::Stars(count) => {
            let size = 9.0 * scale;
            let spacing = size * if scale > 1.0 { 0.72 } else { 0.4 };
            for index in 0..count {
                let at = middle + Vec2::X * (index as f32 - (count - 1) as f32 / 2.0) * spacing;
                pen.batch.push(
                    Sprite::new(pen.context.art.arrows.star, at)
                        .scale(Vec2::splat(size / ArrowArt::STAR))
                        .tint(palette::GOLD),
                );
            }
        }
    }
}

/// Draws how thick the arrows come through a chart. The part after `done`, from 0 to 1, is dim.
pub fn draw_density(pen: &mut Pen, chart: &DanceChart, corner: Vec2, size: Vec2, done: f32) {
    let most = chart.density.into_iter().max().unwrap_or(0).max(1) as f32;
    let width = size.x / DanceChart::PARTS as f32;
    pen.fill(corner, size, palette::INK);
    for (part, &arrows) in chart.density.iter().enumerate() {
        let share = arrows as f32 / most;
        let height = (share * size.y).max(1.0 / ZOOM);
        let is_done = (part as f32 + 0.5) / DanceChart::PARTS as f32 <= done;
        let color =
            if is_done { palette::BODIES.0[1].mix(palette::BLOSSOM, share * share) } else { palette::SLATE };
        pen.fill(
            corner + vec2(part as f32 * width, size.y - height),
            vec2(width - 1.0 / ZOOM, height),
            color,
        );
    }
}

pub fn draw_sitting(pen: &mut Pen, at: Vec2, align: Align) {
    let Sitting { steps, danced, songs_ended: songs, .. } = pen.context.game.profile.parade.sitting;
    let time = FormattedTime(danced.0 / 1_000_000);
    pen.text(
        phrase!(pen.words(), "Songs {songs}  ·  Steps {steps}  ·  Time {time}", songs, steps, time),
        at,
        palette::STONE,
        align,
    );
}
