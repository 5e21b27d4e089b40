//! How a run ended, and what it scored.

use std::fmt::Display;

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;

use super::menu::{self, LEFT, RIGHT};
use super::open_panel;
use crate::saves::Score;
use crate::screens::Menu;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::widgets::Minutes;
use crate::words::{phrase, tr};
use hecatia_sim::party::HarmSource;
use hecatia_sim::room::Outcome;

pub fn draw(pen: &mut Pen, menu: &Menu, score: Option<Score>) {
    let (game, session) = (pen.scene.game, &pen.scene.game.session);
    let Some(journey) = &session.journey else { return };
    let is_won = matches!(journey.outcome, Some((Outcome::Won, _)));
    let top = open_panel(
        pen,
        if is_won { tr("Every stone is broken!") } else { tr("All three have fallen") },
        142.0,
    );
    let (name, seed, time) = (&journey.world.name, journey.world.seed, Minutes(session.played.0 / 1_000_000));
    pen.line(phrase!("{name}  ·  seed {seed}", name, seed), top, palette::MARBLE, 1.0);
    let mut say = |text: &dyn Display| pen.line(text, top + LINE, palette::STONE, 1.0);
    match session.party().blame.filter(|_| !is_won) {
        Some(HarmSource::Foe(kind)) => {
            let foe = &session.content.foe(kind).title;
            say(&phrase!("The last blow, after {time}: {foe}", time, foe))
        }
        Some(HarmSource::Hallway) => say(&phrase!("A hallway had the last word, after {time}", time)),
        Some(HarmSource::Hunger) => say(&phrase!("They starved, after {time}", time)),
        None => say(&phrase!("It took {time}", time)),
    }
    let names =
        [tr("Stones broken"), tr("Clean runs"), tr("Obols and loot"), tr("Falls"), tr("Seconds under par")];
    let mut y = top + 2.0 * LINE + 5.0;
    for (name, (count, points)) in names.into_iter().zip(Score::parts(journey, session)) {
        pen.write(name, vec2(LEFT, y), palette::MARBLE);
        pen.text(count, vec2(RIGHT - 60.0, y), palette::MARBLE, Align::Right);
        score.into_iter().for_each(|_| pen.text(points, vec2(RIGHT, y), palette::STONE, Align::Right));
        y += LINE;
    }
    if let Some(score) = score {
        pen.fill(vec2(LEFT, y), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
        let at = vec2(LEFT, y + 4.0);
        match game.shelf.records.rivals(score.params).position(|&it| it == score).map(|place| place + 1) {
            Some(1) => pen.write(tr("Your best, at this size and skill!"), at, palette::GOLD),
            Some(place) => pen.write(phrase!("Number {place} among your best", place), at, palette::GOLD),
            None => pen.write(tr("Score"), at, palette::GOLD),
        }
        pen.text(score.points, vec2(RIGHT, at.y), palette::GOLD, Align::Right);
    }
    menu::draw_row(pen, menu, top + 122.0);
}
