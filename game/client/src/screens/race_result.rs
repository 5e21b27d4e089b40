//! Who won a race against a ghost.

use std::cmp::Ordering;

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;

use super::menu::{LEFT, MenuLayout, RIGHT, RowList};
use super::panel::open_panel;
use super::{Page, Row};
use crate::GameState;
use crate::race::Finish;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::{palette, race};
use crate::words::{Words, counted};

/// The right edges of her column and the ghost's.
const COLUMNS: [f32; 2] = [MIDDLE + 30.0, RIGHT];

/// Hers, and the ghost's.
#[derive(Debug)]
pub struct RaceResult(pub [Finish; 2]);

impl Page for RaceResult {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        match self.0[0].compare(self.0[1]) {
            Ordering::Greater => words.tr("You beat the ghost!"),
            Ordering::Equal => words.tr("A dead heat"),
            Ordering::Less => words.tr("The ghost wins"),
        }
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        vec![Row::close(game.words().tr("Go on"))]
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let top = open_panel(pen, self.heading(words), 122.0);
        pen.line(self.margin(words), top, palette::MARBLE, 1.0);
        let row = |index: usize| top + 22.0 + index as f32 * LINE + if index > 0 { 4.0 } else { 0.0 };
        let labels =
            [words.tr("Ending"), words.tr("Beats taken"), words.tr("Stones broken"), words.tr("Score")];
        for (index, label) in (1..).zip(labels) {
            pen.fit(label, vec2(LEFT, row(index)), 90.0, palette::STONE, Align::Left);
        }
        pen.fill(vec2(LEFT, row(1) - 4.0), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
        let sides = [(words.tr("You"), palette::GOLD), (words.tr("The ghost"), race::GHOST)];
        for ((finish, (name, color)), x) in self.0.into_iter().zip(sides).zip(COLUMNS) {
            let ending = match (finish.result.is_won, finish.is_over) {
                (true, _) => words.tr("Won"),
                (false, true) => words.tr("Fell"),
                (false, false) => words.tr("Stopped"),
            };
            let mark = if finish.result.was_assisted { "*" } else { "" };
            let score = format!("{mark}{}", finish.result.points);
            let cells = [ending.to_owned(), finish.beats.0.to_string(), finish.stones.to_string(), score];
            pen.fit(name, vec2(x, row(0)), 60.0, color, Align::Right);
            for (index, cell) in (1..).zip(cells) {
                pen.fit(cell, vec2(x, row(index)), 60.0, palette::MARBLE, Align::Right);
            }
        }
        race::draw_icon(pen, vec2(RIGHT - pen.width(sides[1].0).min(60.0) - 11.0, row(0) - 1.0), 1.0);
        list.draw_across(pen, top + 104.0, true);
    }
}

impl RaceResult {
    fn margin(&self, words: &Words) -> String {
        let [hers, its] = self.0;
        let beats = hers.beats.0.abs_diff(its.beats.0) as usize;
        let stones = hers.stones.abs_diff(its.stones);
        match (hers.result.is_won, its.result.is_won) {
            _ if hers.compare(its).is_eq() => words.tr("There is nothing between you.").to_owned(),
            (true, true) => counted!(words, "By {beats} beat", "By {beats} beats", beats).to_string(),
            (false, false) => counted!(words, "By {stones} stone", "By {stones} stones", stones).to_string(),
            (true, false) => words.tr("It never reached the exit.").to_owned(),
            (false, true) => words.tr("It reached the exit, and you did not.").to_owned(),
        }
    }
}
