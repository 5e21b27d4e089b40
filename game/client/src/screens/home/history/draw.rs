//! Draws the list of past runs, with the chosen one beside it.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_save::{Day, PastRun};
use hecatia_sim::units::Body;

use super::verdict_on;
use crate::input::Action;
use crate::pointer::Target;
use crate::screens::menu::{ROW_HEIGHT, RowList};
use crate::screens::run_text;
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::views::widgets::FormattedTime;
use crate::words::{counted, phrase};

const ROWS_SHOWN: usize = 15;
const TOP: f32 = 35.0;
/// The left edge and the width of each half.
const LIST: (f32, f32) = (10.0, 180.0);
const DETAIL: (f32, f32) = (206.0, 182.0);

pub fn screen(heading: &str, list: &RowList, pen: &mut Pen) {
    let words = pen.words();
    let runs = pen.context.game.profile.career.history.runs();
    pen.shade(Vec2::ZERO, SCREEN, 1.0);
    pen.panel(0.0, SCREEN);
    pen.line(heading, 11.0, palette::GOLD, 2.0);
    // The chosen run is drawn first, so that its replay is checked first.
    if let Some(run) = runs.get(list.cursor) {
        draw_run(pen, run);
    } else if runs.is_empty() {
        let text =
            words.tr("No run has ended yet. Each one that does is kept here, with its build and its replay.");
        pen.fit_paragraph(text, vec2(MIDDLE, 100.0), TextBox::new(240.0, 3), palette::STONE, Align::Centre);
    }
    draw_list(pen, list, runs);
    let (confirm, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
    pen.hints(
        phrase!(words, "{confirm}: watch, race or play again   ·   {back}: back", confirm, back),
        vec2(MIDDLE, SCREEN.y - 19.0),
        palette::ASH,
        Align::Centre,
        &[(words.tr("Back"), Target::BACK)],
    );
}

fn draw_list(pen: &mut Pen, list: &RowList, runs: &[PastRun]) {
    let (left, width) = LIST;
    let count = list.rows.len();
    let shown = count.min(ROWS_SHOWN);
    let first = list.first.unwrap_or(list.cursor.saturating_sub(ROWS_SHOWN / 2)).min(count - shown);
    if shown < count {
        let track = shown as f32 * ROW_HEIGHT;
        let corner = vec2(left + width + 4.0, TOP - 2.0);
        let [from, length] = [first, shown].map(|rows| (track * rows as f32 / count as f32).round());
        let is_hovered = pen.hotspot(Target::ScrollBar, corner - Vec2::X * 3.0, vec2(10.0, track));
        pen.fill(corner, vec2(3.0, track), palette::SLATE);
        pen.fill(
            corner + Vec2::Y * from,
            vec2(3.0, length),
            if is_hovered { palette::GOLD } else { palette::STONE },
        );
    }
    for index in first..first + shown {
        let y = TOP + (index - first) as f32 * ROW_HEIGHT;
        list.draw_bar_at(pen, index, vec2(left, y - 2.0), vec2(width, ROW_HEIGHT));
        let color = if index == list.cursor { palette::GOLD } else { palette::MARBLE };
        let Some(run) = runs.get(index) else {
            pen.write(&list.rows[index].label, vec2(left + 3.0, y), color);
            continue;
        };
        let (ending, ink) = ending_of(run, pen);
        pen.fit(ending, vec2(left + 3.0, y), 22.0, ink, Align::Left);
        let name = pen.clipped(&run.world, 150.0);
        pen.fit(name, vec2(left + 28.0, y), 106.0, color, Align::Left);
        pen.fit(points_of(run), vec2(left + width - 10.0, y), 34.0, color, Align::Right);
        run_text::draw_mark(pen, &verdict_on(run, pen.context.game), vec2(left + width - 8.0, y));
    }
}

fn ending_of<'a>(run: &PastRun, pen: &Pen<'a>) -> (&'a str, Color) {
    if run.result.is_won {
        (pen.words().tr("Won"), palette::LEAF)
    } else {
        (pen.words().tr("Fell"), palette::EMBER)
    }
}

fn points_of(run: &PastRun) -> String {
    format!("{}{}", if run.result.was_assisted { "*" } else { "" }, run.result.points)
}

fn draw_run(pen: &mut Pen, run: &PastRun) {
    let words = pen.words();
    let game = pen.context.game;
    let (left, width) = DETAIL;
    let (number, time, stones) = (run.number, FormattedTime(run.result.seconds), run.stones_left);
    let date = Day::from_date(run.date).unwrap_or_default();
    let about = run
        .code
        .map_or(words.tr("The Pilgrimage").to_owned(), |code| run_text::describe(code.0, game.assets));
    let mut lines = vec![
        (run.world.clone(), palette::GOLD),
        (phrase!(words, "Run {number} · {date} · {time}", number, date, time).to_string(), palette::STONE),
        (about, palette::MARBLE),
    ];
    if run.result.is_won {
        lines.push((words.tr("Every stone is broken!").to_owned(), palette::LEAF));
    } else {
        let place = &run.fell_in;
        let fall = counted!(
            words,
            "In {place}, {stones} stone short",
            "In {place}, {stones} stones short",
            stones,
            place
        )
        .to_string();
        lines.extend([(run.felled_by.clone(), palette::EMBER), (fall, palette::STONE)]);
    }
    for (index, (text, color)) in lines.into_iter().enumerate() {
        pen.fit(text, vec2(left, TOP + index as f32 * LINE), width, color, Align::Left);
    }
    draw_build(pen, run, vec2(left, TOP + 57.0));
    let bottom = TOP + 138.0;
    pen.fill(vec2(left, bottom), vec2(width, 1.0), palette::SLATE);
    pen.write(words.tr("Score"), vec2(left, bottom + 8.0), palette::GOLD);
    pen.scaled(points_of(run), vec2(left + width, bottom + 4.0), palette::GOLD, Align::Right, 2.0);
    let verdict = run_text::explain(&verdict_on(run, game), words);
    pen.fit(verdict, vec2(left, bottom + 22.0), width, palette::STONE, Align::Left);
    if let Some(code) = run.code {
        pen.fit(
            phrase!(words, "Code {code}", code),
            vec2(left, bottom + 33.0),
            width,
            palette::FROST,
            Align::Left,
        );
    }
}

/// A charm or a trinket that the game no longer has is left out.
fn draw_build(pen: &mut Pen, run: &PastRun, corner: Vec2) {
    let art = pen.context.art;
    let content = &pen.context.game.run.session.content;
    let charm = |name: &str| content.charm_named(name).ok().map(|id| art.charms[id.0]);
    let cell =
        |column: usize, row: usize| corner + vec2(24.0 + 22.0 * column as f32, 9.0 + 20.0 * row as f32);
    for (row, body) in Body::ALL.into_iter().enumerate() {
        pen.icon(art.bodies[body].planet, cell(0, row) - Vec2::X * 19.0);
        for column in 0..3 {
            let at = cell(column, row);
            pen.fill(at - 9.0, Vec2::splat(18.0), palette::DUSK);
            let Some((icon, rank)) =
                run.charms[row].get(column).and_then(|(name, rank)| Some((charm(name)?, *rank)))
            else {
                continue;
            };
            pen.icon(icon, at);
            if rank > 1 {
                pen.text(rank, at + vec2(10.0, 2.0), palette::GOLD, Align::Right);
            }
        }
        for (column, item) in
            (3..5).zip(run.trinkets[row].iter().filter_map(|name| content.item_named(name).ok()))
        {
            pen.icon(art.items[item.0], cell(column, row) + Vec2::X * 10.0);
        }
    }
    for (column, icon) in (0..7).zip(run.duets.iter().filter_map(|name| charm(name))) {
        pen.icon(icon, cell(column, 3));
    }
}
