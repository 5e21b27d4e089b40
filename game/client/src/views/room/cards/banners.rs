//! What is written over the room while no volley is in the air: her title, a card's cut-in, a capture and her last words.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::SpellCard;
use hecatia_sim::room::CardState;

use super::boss::BURSTS_AT;
use super::{CardView, ease_out, palette, shown_between};
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::{ROOM_VIEW, feet};
use crate::words::phrase;

/// The beats that a cut-in lasts. It has gone before the card's first marks.
const CUT_IN: f32 = 3.9;
/// A portrait's size in the room's pixels, and the scale that gives it that.
const PORTRAIT: Vec2 = vec2(150.0, 170.0);
const PORTRAIT_SCALE: f32 = 0.5;
const BAND: f32 = 38.0;
/// A band's top, when it is high on the screen and when it is low.
const BAND_TOPS: [f32; 2] = [24.0, ROOM_VIEW.y - BAND - 16.0];

/// `origin` is the place in the room that is at the screen's corner.
pub fn draw(view: CardView, origin: Vec2, pen: &mut Pen) {
    let CardView { fight, class, age, .. } = view;
    let bodies = fight.stood.0.iter().map(|&tile| feet(tile) - origin);
    let crowd = bodies.clone().sum::<Vec2>() / 3.0;
    let hidden = |top: f32| bodies.clone().filter(|at| (top..top + BAND + 24.0).contains(&at.y)).count();
    let top = BAND_TOPS[usize::from(hidden(BAND_TOPS[1]) <= hidden(BAND_TOPS[0]))];
    match (fight.state, view.card) {
        (CardState::Entering, _) => {
            let opacity = shown_between(age, 3.0, 7.9, 0.4);
            draw_band(pen, top, view.color(), opacity, age);
            write_pair(pen, [&class.epithet, &class.title], vec2(MIDDLE, top), ROOM_VIEW.x, opacity);
        }
        (CardState::Casting, Some(card)) if age < CUT_IN => {
            draw_cut_in(view, card, top, crowd.x < MIDDLE + 40.0, pen)
        }
        (CardState::Broken, Some(card)) => draw_verdict(view, card, top, pen),
        (CardState::Defeated, card) => {
            if let Some(card) = card {
                draw_verdict(view, card, top, pen);
            }
            draw_last_words(view, feet(fight.tile) - origin, pen);
        }
        (CardState::Casting | CardState::Broken, _) => {}
    }
}

fn draw_cut_in(view: CardView, card: &SpellCard, top: f32, is_at_right: bool, pen: &mut Pen) {
    let opacity = shown_between(view.age, 0.0, CUT_IN, 0.4);
    let side = if is_at_right { 1.0 } else { -1.0 };
    let slide = 90.0 * (1.0 - ease_out(view.age / 0.7)) - 2.0 * view.age;
    draw_band(pen, top, view.color(), opacity, view.age);
    let portrait = view.own_art.and_then(|art| art.portrait);
    // A portrait faces right, and its anchor is its top left corner.
    let corner = vec2(MIDDLE + side * (MIDDLE + slide), ROOM_VIEW.y - PORTRAIT.y);
    if let Some([bust, face]) = portrait {
        let part = |frame, at| Sprite::new(frame, at).scale(vec2(-side, 1.0) * PORTRAIT_SCALE);
        let ghost = corner - Vec2::X * side * (3.0 + 2.0 * view.age);
        pen.batch.push(part(bust, ghost).flash(1.0).tint(view.color().faded(0.5 * opacity)));
        pen.batch.extend([bust, face].map(|frame| part(frame, corner).tint(Color::WHITE.faded(opacity))));
    }
    let taken = if portrait.is_some() { PORTRAIT.x - 16.0 } else { 0.0 };
    let at = vec2(MIDDLE - side * (taken / 2.0 + slide), top);
    write_pair(pen, [&card.sign, &card.name], at, ROOM_VIEW.x - taken - 36.0, opacity);
}

fn draw_verdict(view: CardView, card: &SpellCard, top: f32, pen: &mut Pen) {
    let CardView { room, fight, age, .. } = view;
    let words = pen.words();
    let opacity = shown_between(age, 0.0, 3.0, 0.3);
    if opacity <= 0.0 {
        return;
    }
    if !fight.is_clean {
        let text = words.tr("Card broken. Pass one unhurt to capture it");
        return pen.line(text, top + BAND / 2.0, palette::STONE.faded(opacity), 1.0);
    }
    draw_band(pen, top, palette::GOLD, opacity, age);
    let rise = 6.0 * (1.0 - ease_out(age * 2.0));
    pen.line(words.tr("Spell card captured!"), top + 5.0 + rise, palette::GOLD.faded(opacity), 2.0);
    let points = (fight.bonus(&room.sim.content, fight.since) as f32 * ease_out(age)).round() as u32;
    let text = phrase!(words, "+{points} points  ·  +{obols} obols", points, obols = card.obols);
    pen.line(text, top + 25.0, palette::MARBLE.faded(opacity), 1.0);
}

fn draw_last_words(view: CardView, her_feet: Vec2, pen: &mut Pen) {
    let words = &view.class.last_words;
    let until = view.room.sim.content.rules.bosses.fall.0 as f32;
    let opacity = shown_between(view.age, BURSTS_AT + 0.5, until, 0.3);
    if words.is_empty() || opacity <= 0.0 {
        return;
    }
    let size = vec2((pen.width(words) + 12.0).min(ROOM_VIEW.x), 15.0);
    let corner = (her_feet - vec2(size.x / 2.0, 68.0)).clamp(Vec2::ZERO, ROOM_VIEW - size).round();
    let edge = palette::MARBLE.faded(opacity);
    pen.fill(corner - 1.0, size + 2.0, edge);
    for row in [0.0, 1.0, 2.0] {
        pen.fill(
            vec2(her_feet.x - 3.0 + row, corner.y + size.y + 1.0 + row),
            vec2(6.0 - 2.0 * row, 1.0),
            edge,
        );
    }
    pen.shade(corner, size, opacity);
    pen.fit(words, corner + vec2(size.x / 2.0, 3.0), size.x, edge, Align::Centre);
}

/// Draws a dark band across the screen, with streaks of `color` racing along it.
fn draw_band(pen: &mut Pen, top: f32, color: Color, opacity: f32, age: f32) {
    if opacity <= 0.0 {
        return;
    }
    pen.shade(vec2(0.0, top), vec2(ROOM_VIEW.x, BAND), 0.8 * opacity);
    for y in [top - 1.0, top + BAND] {
        pen.fill(vec2(0.0, y), vec2(ROOM_VIEW.x, 1.0), color.faded(opacity));
    }
    for streak in (0..12_u8).map(f32::from) {
        let speed = 120.0 + 23.0 * (streak * 5.0 % 7.0);
        let x = (streak * 149.0 - age * speed).rem_euclid(ROOM_VIEW.x + 80.0) - 80.0;
        pen.fill(vec2(x, top + 2.0 + 3.0 * streak), vec2(80.0, 1.0), color.faded(0.3 * opacity));
    }
}

/// Writes a small line over a large one, centred on `top`.
fn write_pair(pen: &mut Pen, [small, large]: [&str; 2], top: Vec2, width: f32, opacity: f32) {
    if opacity > 0.0 {
        pen.fit(small, top + Vec2::Y * 4.0, width, palette::GOLD.faded(opacity), Align::Centre);
        pen.fit_scaled(
            large,
            top + Vec2::Y * 16.0,
            width,
            palette::MARBLE.faded(opacity),
            Align::Centre,
            2.0,
        );
    }
}
