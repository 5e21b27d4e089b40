//! Names the rules of a run's lunacy and twist, in the room where it starts.

use std::fmt::{self, Display};

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::RunRule;
use hecatia_sim::units::Lunacy;

use super::fit::TextBox;
use super::palette;
use super::pen::{LINE, MIDDLE, Pen, format_in};
use super::space::SCREEN;
use crate::words::{Words, phrase};

const WIDTH: f32 = SCREEN.x - 12.0;
const TOP: f32 = 3.0;

/// Returns a rule's title and what it does, as one line.
pub fn explain<'a>(rule: &'a RunRule, words: &'a Words) -> impl Display {
    fmt::from_fn(move |out| write!(out, "{}: {}", words.tr(&rule.title), words.tr(&rule.about)))
}

/// Returns the level's number with the title of the rule that it adds.
pub fn name_level(level: Lunacy, rule: &RunRule, words: &Words) -> String {
    phrase!(words, "Lunacy {level}: {rule}", level = level.0, rule = words.tr(&rule.title)).to_string()
}

/// Draws the newest rule in one line under the world's name, from `top`.
pub fn draw_strip(pen: &mut Pen, top: f32, opacity: f32) {
    let party = pen.context.game.run.session.party();
    let Some((_, rule)) = party.content.run_rules(party.variant).last() else { return };
    // This is the row of a remark, which waits behind it.
    pen.context.game.profile.conversation.set_covered(true);
    pen.shade(vec2(0.0, top), vec2(SCREEN.x, LINE), opacity);
    let line = explain(rule, pen.words());
    pen.fit(line, vec2(MIDDLE, top), WIDTH, palette::FROST.faded(opacity), Align::Centre);
}

/// Draws the newest rule, with the titles of the rest, once the world's name has gone.
pub fn draw(pen: &mut Pen, opacity: f32) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let rules = party.content.run_rules(party.variant).map(|(_, rule)| rule);
    let Some(newest) = rules.clone().last() else { return };
    let earlier = rules.clone().count() - 1;
    let titles = fmt::from_fn(|out| {
        for (index, rule) in rules.clone().take(earlier).enumerate() {
            write!(out, "{}{}", if index > 0 { ", " } else { "" }, words.tr(&rule.title))?;
        }
        Ok(())
    });
    let buffer = &mut [0; 512];
    let titles = format_in(buffer, titles);
    let rows = if earlier == 0 { 0 } else { pen.wrap(titles, WIDTH).count().min(2) };
    pen.shade(Vec2::ZERO, vec2(SCREEN.x, TOP + (2 + rows) as f32 * LINE), 0.75 * opacity);
    let gold = palette::GOLD.faded(opacity);
    match party.variant.lunacy {
        Lunacy(0) => pen.line(words.tr("Today's twist"), TOP, gold, 1.0),
        Lunacy(level) => pen.line(phrase!(words, "Lunacy {level}", level), TOP, gold, 1.0),
    }
    let at = |row: f32| vec2(MIDDLE, TOP + row * LINE);
    pen.fit(explain(newest, words), at(1.0), WIDTH, palette::FROST.faded(opacity), Align::Centre);
    pen.fit_paragraph(titles, at(2.0), TextBox::new(WIDTH, 2), palette::STONE.faded(opacity), Align::Centre);
}
