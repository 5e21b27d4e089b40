//! The best scores for each size, skill and lunacy.

use hecatia_data::WorldSource;
use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_save::ScoreRecord;

use crate::GameState;

use crate::screens::menu::{LEFT, RIGHT, ROW_HEIGHT, RowList};
use crate::screens::panel::open_panel;
use crate::screens::title::new_run::lunacy::lunacy_row;
use crate::screens::title::new_run::{size_row, skill_row};
use crate::screens::{Page, Row, run_text};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::widgets::FormattedTime;
use crate::words::Words;

const SCORES_SHOWN: usize = 8;

#[derive(Debug)]
pub struct BestScoresMenu;

impl Page for BestScoresMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Best scores")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let rows = [Some(size_row(game)), Some(skill_row(game)), lunacy_row(game), Some(Row::back(words))];
        rows.into_iter().flatten().collect()
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let profile = pen.context.game.profile;
        let mut y = open_panel(
            pen,
            self.heading(words),
            list.rows.len() as f32 * ROW_HEIGHT + SCORES_SHOWN as f32 * LINE + 27.0,
        );
        for index in 0..list.rows.len() {
            list.draw_bar(pen, index, y);
            list.draw_row(pen, index, y);
            y += ROW_HEIGHT;
        }
        pen.fill(vec2(LEFT, y), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
        let mut scores = profile.saves.records.rivals(profile.next_world).take(SCORES_SHOWN).peekable();
        if scores.peek().is_none() {
            pen.line(
                words.tr("No expedition of this kind has ended yet."),
                y + 3.0 * LINE,
                palette::STONE,
                1.0,
            );
        }
        for (index, score) in scores.enumerate() {
            draw_score(pen, score, y + 5.0 + index as f32 * LINE);
        }
        let key = words.tr("✓ borne out by its replay   ·   * with an assist");
        pen.line(key, y + 8.0 + SCORES_SHOWN as f32 * LINE, palette::ASH, 1.0);
    }
}

fn draw_score(pen: &mut Pen, score: &ScoreRecord, y: f32) {
    let words = pen.words();
    let color = if score.is_won { palette::MARBLE } else { palette::ASH };
    let date = score.date;
    let mark = if score.was_assisted { "*" } else { "" };
    pen.text(format_args!("{mark}{}", score.points), vec2(LEFT + 32.0, y), palette::GOLD, Align::Right);
    let game = pen.context.game;
    let verdict =
        game.profile.saves.verdict(WorldSource::Generated(score.params), (*score).into(), &game.assets.data);
    run_text::draw_mark(pen, &verdict, vec2(LEFT + 34.0, y));
    pen.text(FormattedTime(score.seconds), vec2(LEFT + 76.0, y), color, Align::Right);
    if score.params.seed == date {
        pen.write(words.tr("Daily"), vec2(LEFT + 86.0, y), color);
    } else {
        pen.write(format_args!("{:.14}", score.params.seed.to_string()), vec2(LEFT + 86.0, y), color);
    }
    pen.text(
        format_args!("{}-{:02}-{:02}", date / 10_000, date / 100 % 100, date % 100),
        vec2(RIGHT, y),
        color,
        Align::Right,
    );
}
