//! What can be done after a parade. `views/parade/results.rs` draws how it went.

use hecatia_engine::vec2;

use crate::GameState;
use crate::input::Action;
use crate::parade::Parade;
use crate::screens::menu::{ROW_HEIGHT, RowList};
use crate::screens::{Next, Page, Row, ScreenInfo};
use crate::views::pen::Pen;
use crate::views::{palette, parade};
use crate::words::{Words, phrase};

/// A mean of fewer steps, or one that is nearer than this, is no reason to change the lag.
const FEWEST_STEPS: u32 = 40;
const LEAST_LAG_MS: i64 = 15;

#[derive(Debug)]
pub struct ParadeResults;

impl Page for ParadeResults {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let again = Row::button(words.tr("Dance it again"), |cx| {
            super::restart(cx);
            Next::Close
        });
        let mut rows = vec![
            Row::close(words.tr("Choose a song")),
            again.with_shortcut(Action::Restart),
            Row::button(words.tr("A random song"), |cx| {
                cx.profile.parade.wants_random_song = true;
                Next::Close
            }),
        ];
        if let Some(millis) = game.run.parade.as_ref().and_then(steady_lag) {
            let label = phrase!(words, "Sound lag {change} ms", change = format!("{millis:+}")).to_string();
            rows.push(Row::button(label, move |cx| {
                let settings = &cx.profile.settings;
                cx.use_offsets(settings.audio_offset_ms.plus(millis), settings.video_offset_ms);
                if let Some(parade) = &mut cx.run.parade {
                    parade.has_corrected_lag = true;
                }
                Next::replace(crate::screens::Menu::new(Self))
            }));
        }
        rows
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "parade-results", ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let Some(parade) = &pen.context.game.run.parade else { return };
        let corner = parade::results::draw(pen, parade);
        let spacing = ROW_HEIGHT - (list.rows.len() as f32 - 3.0) * 2.0;
        for (index, row) in list.rows.iter().enumerate() {
            let at = corner + vec2(0.0, index as f32 * spacing);
            list.draw_bar_at(pen, index, at - vec2(4.0, 2.0), vec2(parade::results::MENU_WIDTH, spacing));
            pen.write(&row.label, at, if index == list.cursor { palette::GOLD } else { palette::MARBLE });
        }
    }
}

/// Returns how many milliseconds late a lone dancer was on average, if that is worth correcting.
fn steady_lag(parade: &Parade) -> Option<i64> {
    let [dancer] = &parade.dancers[..] else { return None };
    let steps = dancer.judge.history.iter().filter(|row| row.offset.is_some()).count() as u32;
    let millis = dancer.judge.mean_offset()?.0 / 1000;
    (steps >= FEWEST_STEPS && millis.abs() >= LEAST_LAG_MS && !parade.has_corrected_lag).then_some(millis)
}
