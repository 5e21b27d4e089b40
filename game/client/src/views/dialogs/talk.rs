//! A scene of the story: whoever is speaking, and whoever she is answering, over a box of words.

use hecatia_engine::draw::{Align, Color, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};

use crate::controls::Action;
use crate::screens::Talk;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::space::{Clock, SCREEN, ZOOM};
use crate::words::phrase;
use hecatia_sim::content::StoryLine;
use hecatia_sim::units::Body;

const BOX_TOP: f32 = 174.0;
const MARGIN: f32 = 16.0;
pub const WORDS_WIDTH: f32 = SCREEN.x - 2.0 * MARGIN;
const PORTRAIT: Vec2 = vec2(300.0 / ZOOM, 340.0 / ZOOM);
const LISTENING: Color = Color::hex(0x6a6484);

pub fn draw(pen: &mut Pen, talk: &Talk) {
    let (game, line) = (pen.scene.game, talk.line());
    let speaker = &pen.scene.art.portraits[line.speaker];
    pen.shade(Vec2::ZERO, SCREEN, 0.35);
    let is_across =
        |other: &&StoryLine| pen.scene.art.portraits[other.speaker].body.is_some() != speaker.body.is_some();
    if let Some(listener) = talk.scene.lines[..talk.index].iter().rfind(is_across) {
        draw_portrait(pen, listener, 3.0, LISTENING);
    }
    let arrival = (Clock::beats(&game.session, game.session.now - talk.began) as f32 * 3.0).min(1.0);
    draw_portrait(
        pen,
        line,
        if game.settings.calm { 0.0 } else { 3.0 * (1.0 - arrival).powi(2) },
        Color::WHITE,
    );

    pen.shade(Vec2::Y * (BOX_TOP + 4.0), SCREEN, 1.0);
    pen.panel(BOX_TOP, vec2(SCREEN.x, SCREEN.y - BOX_TOP));
    let color = speaker.body.map_or(palette::GOLD, |body: Body| palette::BODIES[body]);
    pen.write(&speaker.title, vec2(MARGIN, BOX_TOP + 9.0), color);
    // It is wrapped whole, so that no word jumps to the next row as it appears.
    let mut letters = talk.letters_shown(game).unwrap_or(usize::MAX);
    let scale = pen.reading_scale();
    for (index, row) in pen.wrap(&line.words, WORDS_WIDTH / scale).enumerate() {
        let shown = row.char_indices().nth(letters).map_or(row, |(end, _)| &row[..end]);
        let at = vec2(MARGIN, BOX_TOP + 20.0 + index as f32 * (LINE - 1.0) * scale);
        pen.scene.art.font.draw(
            pen.batch,
            shown,
            at,
            TextStyle::new(palette::MARBLE).outline(palette::INK).scale(scale),
        );
        letters = letters.saturating_sub(row.chars().count() + 1);
    }
    let (next, skip) = (pen.key(Action::Confirm), pen.key(Action::Back));
    let corner = vec2(SCREEN.x - MARGIN, BOX_TOP + 9.0);
    pen.text(phrase!("{next}: next   ·   {skip}: skip", next, skip), corner, palette::ASH, Align::Right);
}

/// Hecatia stands on the left, and the others face her from the right.
fn draw_portrait(pen: &mut Pen, line: &StoryLine, sunk: f32, tint: Color) {
    let portrait = &pen.scene.art.portraits[line.speaker];
    let (x, facing) = if portrait.body.is_some() { (MARGIN, 1.0) } else { (SCREEN.x - MARGIN, -1.0) };
    let corner = (vec2(x, BOX_TOP + 3.0 - PORTRAIT.y + sunk) * ZOOM).round() / ZOOM;
    for frame in [portrait.bust, portrait.moods[line.mood]] {
        pen.batch.push(Sprite::new(frame, corner).scale(vec2(facing, 1.0) / ZOOM).tint(tint));
    }
}
