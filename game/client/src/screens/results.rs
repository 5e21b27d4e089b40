//! How a run ended, and what it scored.

use std::fmt::Display;

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::party::HarmSource;
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::{ScorePart, ScoreParts};

use super::menu::{LEFT, MenuLayout, RIGHT, RowList};
use super::panel::open_panel;
use super::play::pause::quit;
use super::{Page, Row, ScreenInfo};
use crate::GameState;

use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::widgets::FormattedTime;
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct ResultsScreen;

impl Page for ResultsScreen {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![quit::title_row(words)];
        if quit::can_restart(game.run) {
            rows.push(quit::restart_row(words));
        }
        rows
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "results",
            muffles_music: false,
            must_be_answered: true,
            is_a_pause: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let score = game.profile.saves.score();
        let session = &pen.context.game.run.session;
        let Some((journey, parts)) = session.journey.as_ref().zip(ScoreParts::of(session)) else { return };
        let is_won = matches!(journey.outcome, Some((Outcome::Won, _)));
        let top = open_panel(
            pen,
            if is_won { words.tr("Every stone is broken!") } else { words.tr("All three have fallen") },
            142.0,
        );
        let name = &journey.world.name;
        let seed = journey.world.seed;
        let time = FormattedTime(session.played.0 / 1_000_000);
        pen.line(phrase!(words, "{name}  ·  seed {seed}", name, seed), top, palette::MARBLE, 1.0);
        let mut say = |text: &dyn Display| pen.line(text, top + LINE, palette::STONE, 1.0);
        match session.party().blame.filter(|_| !is_won) {
            Some(HarmSource::Foe(kind)) => {
                let foe = &session.content.foe(kind).title;
                say(&phrase!(words, "The last blow, after {time}: {foe}", time, foe))
            }
            Some(HarmSource::Hallway) => {
                say(&phrase!(words, "A hallway had the last word, after {time}", time))
            }
            Some(HarmSource::Hunger) => say(&phrase!(words, "They starved, after {time}", time)),
            None => say(&phrase!(words, "It took {time}", time)),
        }
        let names = [
            words.tr("Stones broken"),
            words.tr("Clean runs"),
            words.tr("Obols and loot"),
            words.tr("Falls"),
            words.tr("Seconds under par"),
        ];
        let mut y = top + 2.0 * LINE + 5.0;
        for (name, ScorePart { count, points }) in names.into_iter().zip(parts.all()) {
            pen.write(name, vec2(LEFT, y), palette::MARBLE);
            pen.text(count, vec2(RIGHT - 60.0, y), palette::MARBLE, Align::Right);
            if score.is_some() {
                pen.text(points, vec2(RIGHT, y), palette::STONE, Align::Right);
            }
            y += LINE;
        }
        if let Some(score) = score {
            pen.fill(vec2(LEFT, y), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
            let at = vec2(LEFT, y + 4.0);
            match game
                .profile
                .saves
                .records
                .rivals(score.params)
                .position(|&it| it == score)
                .map(|place| place + 1)
            {
                Some(1) => pen.write(words.tr("Your best, at this size and skill!"), at, palette::GOLD),
                Some(place) => {
                    pen.write(phrase!(words, "Number {place} among your best", place), at, palette::GOLD)
                }
                None => pen.write(words.tr("Score"), at, palette::GOLD),
            }
            pen.text(score.points, vec2(RIGHT, at.y), palette::GOLD, Align::Right);
        }
        list.draw_across(pen, top + 122.0, true);
    }
}
