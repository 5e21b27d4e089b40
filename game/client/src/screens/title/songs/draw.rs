//! Draws the song browser: its heading, the wheel and the line of hints.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Direction};

use super::{Entry, Folder, SongBrowser, details};
use crate::input::Action;
use crate::pointer::Target;
use crate::profile::parade::SongOrder;
use crate::views::palette;
use crate::views::parade::marks::{color_of_difficulty, draw_grade, draw_sitting};
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, phrase};

/// The wheel's left edge, its top and its size. The chart menu covers it.
pub const WHEEL: Vec2 = vec2(6.0, 50.0);
pub const WHEEL_SIZE: Vec2 = vec2(232.0, 166.0);
pub const HINTS_Y: f32 = 224.0;
const ROW: f32 = 15.0;
const ROWS: usize = 11;
const HEADER: f32 = 32.0;

pub fn draw(pen: &mut Pen, browser: &SongBrowser) {
    let words = pen.words();
    let profile = pen.context.game.profile;
    draw_background(pen);
    pen.scaled(words.tr("Parade"), vec2(10.0, 9.0), palette::GOLD, Align::Left, 2.0);
    for body in Body::ALL {
        let beats = pen.context.clock.song - f64::from(body as u8) / 8.0;
        let hop = 3.0 * (beats.rem_euclid(1.0) as f32 * std::f32::consts::PI).sin();
        let feet = vec2(96.0 + 19.0 * f32::from(body as u8), HEADER - 1.0 - hop.round());
        pen.batch.push(Sprite::new(pen.context.art.bodies[body].standing(), feet));
    }
    draw_sitting(pen, vec2(SCREEN.x - 10.0, 13.0), Align::Right);

    let name = browser.catalogue(profile).name_of(browser.folder, words);
    let name = if browser.query.is_empty() { name } else { format!("{name}: {}_", browser.query) };
    pen.arrow("←", Target::go(Direction::Left), vec2(WHEEL.x + 7.0, 38.0), palette::GOLD);
    pen.name(&name, vec2(WHEEL.x + 16.0, 38.0), WHEEL_SIZE.x - 64.0, palette::MARBLE);
    pen.arrow("→", Target::go(Direction::Right), vec2(WHEEL.x + WHEEL_SIZE.x - 7.0, 38.0), palette::GOLD);
    pen.small(browser.song_count(), vec2(WHEEL.x + WHEEL_SIZE.x - 16.0, 39.0), palette::STONE, Align::Right);
    draw_wheel(pen, browser);
    details::draw(pen, browser);
    draw_hints(pen, browser);
}

fn draw_background(pen: &mut Pen) {
    const BANDS: usize = 24;
    let band = vec2(SCREEN.x, SCREEN.y / BANDS as f32);
    for index in 0..BANDS {
        let color = palette::INK.mix(palette::DUSK, (index as f32 / BANDS as f32).powi(2));
        pen.fill(vec2(0.0, index as f32 * band.y), band, color);
    }
    pen.fill(Vec2::ZERO, vec2(SCREEN.x, HEADER), palette::DUSK);
    for body in Body::ALL {
        let third = (SCREEN.x / 3.0).ceil();
        pen.fill(vec2(third * f32::from(body as u8), HEADER), vec2(third, 1.0), palette::BODIES[body]);
    }
    pen.fill(vec2(0.0, HINTS_Y - 6.0), SCREEN, palette::INK);
}

/// The cursor stays in the middle, and the rows curve away from it.
fn draw_wheel(pen: &mut Pen, browser: &SongBrowser) {
    let count = browser.rows.len() as i64;
    let shown = count.min(ROWS as i64);
    for place in -(shown / 2)..shown - shown / 2 {
        let row = (browser.cursor as i64 + place).rem_euclid(count) as usize;
        let indent = if place == 0 { 0.0 } else { 5.0 + (0.45 * (place * place) as f32).round() };
        let corner = WHEEL + vec2(indent, (place + ROWS as i64 / 2) as f32 * ROW);
        let size = vec2(WHEEL_SIZE.x - indent, ROW - 1.0);
        let is_lit = pen.hotspot(Target::Item(row), corner, size.with_y(ROW)) || place == 0;
        if place == 0 {
            pen.fill(corner - 1.0, size + 2.0, palette::GOLD.faded(0.7 + 0.3 * pen.context.clock.throb()));
        }
        pen.fill(corner, size, if is_lit { palette::SLATE } else { palette::NIGHT.mix(palette::DUSK, 0.6) });
        let color =
            if is_lit { palette::GOLD } else { palette::MARBLE.mix(palette::ASH, 0.12 * place.abs() as f32) };
        draw_row(pen, browser, row, corner, color);
    }
}

fn draw_row(pen: &mut Pen, browser: &SongBrowser, row: usize, corner: Vec2, color: Color) {
    let words = pen.words();
    let profile = pen.context.game.profile;
    let catalogue = browser.catalogue(profile);
    let right = WHEEL.x + WHEEL_SIZE.x;
    let at = corner + vec2(21.0, 3.0);
    let mark = corner + vec2(10.0, 3.0);
    let entry = browser.rows[row];
    let mut action = |sign: &str, label: &str| {
        pen.text(sign, mark, palette::FROST, Align::Centre);
        pen.write(label, at, if row == browser.cursor { color } else { palette::FROST });
    };
    match entry {
        Entry::Search => return action("_", words.tr("Search…")),
        Entry::Order => return action("↑↓", profile.parade.records.order.title(words)),
        Entry::Random => return action("?", words.tr("A random song")),
        _ => {}
    }
    if let Some(problem) = browser.problem(row) {
        let folder = problem.path.parent().and_then(|it| it.parent()).unwrap_or("".as_ref());
        let name = problem.path.strip_prefix(folder).unwrap_or(&problem.path);
        return pen.name(&name.to_string_lossy(), at, right - at.x - 4.0, color);
    }
    let chart = catalogue.chart(entry, browser.folder);
    match chart {
        Some(chart) => {
            pen.text(chart.meter.min(99), mark, color_of_difficulty(chart.difficulty), Align::Centre)
        }
        None => pen.text("♪", mark, palette::ASH, Align::Centre),
    }
    let mut x = right - 4.0;
    let difficulty = chart.map_or(profile.parade.choice().slots[0].0, |chart| chart.difficulty);
    if let Some(best) = profile.parade.records.best_titled(catalogue.title(entry), difficulty) {
        draw_grade(pen, best.grade(), vec2(x - 7.0, at.y + 3.5), 1.0);
        x -= 18.0;
    }
    if catalogue.is_favourite(entry) {
        pen.icon(pen.context.art.icons.health.frame(0), vec2(x - 4.0, at.y + 4.0));
        x -= 12.0;
    }
    let number = match (browser.folder, profile.parade.records.order) {
        (Folder::Playlist, _) => catalogue.place_in_playlist(entry).map(|place| place as u32 + 1),
        (_, SongOrder::Tempo) => catalogue.bpm(entry),
        _ => None,
    };
    if let Some(number) = number {
        pen.small(number, vec2(x, at.y + 1.0), palette::STONE, Align::Right);
        x -= 16.0;
    }
    pen.name(catalogue.title(entry), at, x - at.x, color);
}

fn draw_hints(pen: &mut Pen, browser: &SongBrowser) {
    let words = pen.words();
    let songs = &pen.context.game.profile.songs;
    let [up, down] = [Direction::Up, Direction::Down].map(|way| pen.key(Action::Go(way)));
    let [confirm, back] = [Action::Confirm, Action::Back].map(|action| pen.key(action));
    let hints = phrase!(
        words,
        "Hold {up} {down} to scroll   ·   {confirm}: choose   ·   {back}: back",
        up,
        down,
        confirm,
        back
    )
    .to_string();
    let note = match songs.scanning {
        Some(it) => phrase!(words, "Looking for songs: {done} of {found}", done = it.done, found = it.found).to_string(),
        None if browser.library.songs().is_empty() => {
            words.tr("Drop a folder of songs on this window, or put some in your Music folder. ITGmania's are found by themselves.").to_owned()
        }
        None => words.tr("Type to search").to_owned(),
    };
    pen.hints(
        hints,
        vec2(SCREEN.x / 2.0, HINTS_Y - 3.0),
        palette::STONE,
        Align::Centre,
        &[(words.tr("Back"), Target::BACK)],
    );
    pen.small(note, vec2(SCREEN.x / 2.0, HINTS_Y + 8.0), palette::ASH, Align::Centre);
}
