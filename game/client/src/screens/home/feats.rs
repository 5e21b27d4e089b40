//! The feats: a wall of badges, and what the one under the cursor asks.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_save::Career;

use super::grid::{FOOT, Grid, MARGIN, TOP};
use crate::feats::{Feat, FeatKind};
use crate::pointer::Gesture;
use crate::screens::{Context, Next, Screen};
use crate::views::feat_card::color_of;
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, phrase};

const CELL: Vec2 = vec2(28.0, 35.0);
const PITCH: Vec2 = vec2(31.0, 39.0);
const PAGE: Vec2 = vec2(261.0, TOP);
const PAGE_SIZE: Vec2 = vec2(SCREEN.x - MARGIN - PAGE.x, FOOT - TOP - 6.0);

#[derive(Debug)]
pub struct FeatsScreen(Grid);

/// Opens on the first feat that is still to be earned.
pub fn open(cx: &mut Context) -> Next {
    let feats = &cx.assets.feats.all;
    let mut grid = Grid::new(feats.len(), 8, 5);
    grid.cell = feats.iter().position(|feat| !feat.is_earned(&cx.profile.career)).unwrap_or(0);
    Next::open(FeatsScreen(grid))
}

impl Screen for FeatsScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        self.0.press(button, cx, |_, _| ())
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.0.point(gesture, cx, |_, _| ())
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.0.update(cx)
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let (feats, career) = (&game.assets.feats.all, &game.profile.career);
        let earned = feats.iter().filter(|feat| feat.is_earned(career)).count();
        self.0.draw_frame(
            pen,
            words.tr("Feats"),
            phrase!(words, "{earned} of {all} earned", earned, all = feats.len()),
        );
        for (cell, place) in self.0.page() {
            let Some(feat) = feats.get(cell) else { continue };
            let corner = vec2(MARGIN, TOP) + place * PITCH;
            let is_earned = feat.is_earned(career);
            let colors =
                if is_earned { [color_of(feat), palette::DUSK] } else { [palette::SLATE, palette::NIGHT] };
            self.0.draw_cell(pen, cell, corner, CELL, colors);
            draw_icon(pen, feat, corner + vec2(CELL.x / 2.0, 14.0), 4.0 / 3.0);
            draw_bar(pen, feat, corner + vec2(4.0, CELL.y - 7.0), vec2(CELL.x - 8.0, 3.0));
        }
        if let Some(feat) = feats.get(self.0.cell) {
            draw_page(pen, feat);
        }
    }
}

fn progress(feat: &Feat, career: &Career) -> u32 {
    if feat.is_earned(career) { feat.reach.1 } else { career.feat_progress.of(&feat.name).min(feat.reach.1) }
}

/// The icon is dull until the feat is earned.
fn draw_icon(pen: &mut Pen, feat: &Feat, middle: Vec2, scale: f32) {
    let art = pen.context.art;
    let icon = Sprite::new(art.feat_icon(&feat.name), middle).scale(Vec2::splat(scale));
    if feat.is_earned(&pen.context.game.profile.career) {
        let glow = Sprite::new(art.glow, middle).scale(Vec2::splat(0.32 * scale));
        pen.batch.extend([glow.tint(color_of(feat).faded(0.6)), icon]);
    } else {
        pen.batch.push(icon.tint(palette::ASH));
    }
}

/// The empty part of the bar is tinted too, so that it shows the kind of a feat that has not been begun.
fn draw_bar(pen: &mut Pen, feat: &Feat, corner: Vec2, size: Vec2) {
    let share = progress(feat, &pen.context.game.profile.career) as f32 / feat.reach.1 as f32;
    pen.fill(corner, size, color_of(feat).faded(0.2));
    pen.fill(corner, vec2((size.x * share).floor(), size.y), color_of(feat));
}

fn draw_page(pen: &mut Pen, feat: &Feat) {
    let words = pen.words();
    let career = &pen.context.game.profile.career;
    let color = color_of(feat);
    let at = |y: f32| PAGE + vec2(PAGE_SIZE.x / 2.0, y);
    let width = PAGE_SIZE.x - 10.0;
    pen.cut_box(PAGE, PAGE_SIZE, palette::SLATE, palette::NIGHT);
    pen.fill(PAGE + 3.0, vec2(PAGE_SIZE.x - 6.0, 62.0), palette::INK);
    pen.fill(PAGE + 3.0, vec2(PAGE_SIZE.x - 6.0, 62.0), color.faded(0.12));
    pen.fill(PAGE + vec2(3.0, 65.0), vec2(PAGE_SIZE.x - 6.0, 1.0), color);
    draw_icon(pen, feat, at(37.0), 3.0);
    let kind = match feat.kind {
        _ if feat.trio().is_some() => words.tr("Trio"),
        FeatKind::Lesson => words.tr("Lesson"),
        FeatKind::Skill => words.tr("Knack"),
        FeatKind::Dare => words.tr("Dare"),
    };
    pen.write(kind, PAGE + 6.0, color);
    pen.fit(words.tr(&feat.title), at(72.0), width, palette::GOLD, Align::Centre);
    pen.fit_paragraph(
        words.tr(&feat.about),
        at(87.0),
        TextBox::new(width, 5),
        palette::MARBLE,
        Align::Centre,
    );
    if let Some(trio) = feat.trio() {
        let prize = phrase!(words, "Wins a trio: {trio}", trio = trio.title(words));
        pen.fit(prize, at(150.0), width, color, Align::Centre);
    }
    if let Some(day) = career.feats.get(&feat.name) {
        let date = format!("{}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100);
        pen.fit(phrase!(words, "Earned on {date}", date), at(175.0), width, palette::LEAF, Align::Centre);
    } else if feat.reach.1 > 1 {
        draw_bar(pen, feat, PAGE + vec2(8.0, 166.0), vec2(PAGE_SIZE.x - 16.0, 5.0));
        let (best, goal) = (progress(feat, career), feat.reach.1);
        pen.fit(
            phrase!(words, "Best so far: {best} of {goal}", best, goal),
            at(175.0),
            width,
            palette::STONE,
            Align::Centre,
        );
    } else {
        pen.fit(words.tr("Not yet earned"), at(175.0), width, palette::ASH, Align::Centre);
    }
}
