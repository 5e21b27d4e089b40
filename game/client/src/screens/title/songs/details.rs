//! Draws the song under the browser's cursor: its banner, its names and its charts.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{Percentage, StepKind};
use hecatia_sim::units::Micros;

use super::{Entry, SongBrowser, banner};
use crate::parade::{DanceChart, DanceStyle, Track};
use crate::profile::parade::Ending;
use crate::views::palette;
use crate::views::parade::marks::{color_of_difficulty, draw_density};
use crate::views::pen::Pen;
use crate::views::widgets::FormattedTime;
use crate::words::{HasTitle, Phrase, counted, phrase};

const CORNER: Vec2 = vec2(251.0, 38.0);
const WIDTH: f32 = banner::SIZE.x;
const NAMES_Y: f32 = 97.0;
const CHARTS_Y: f32 = 128.0;
const CHART_ROW: f32 = 11.0;
const MOST_CHARTS: usize = 5;
const GRAPH_Y: f32 = 187.0;

pub fn draw(pen: &mut Pen, browser: &SongBrowser) {
    let words = pen.words();
    let profile = pen.context.game.profile;
    let mut explain = |text: &str, color| _ = pen.column(text, CORNER + Vec2::Y * 14.0, WIDTH, color);
    match (browser.selected(), browser.problem(browser.cursor)) {
        (_, Some(problem)) => {
            let line =
                problem.line.map_or(String::new(), |line| phrase!(words, "Line {line}: ", line).to_string());
            return explain(&format!("{line}{:.240}", problem.cause), palette::BLOSSOM);
        }
        (Entry::Search, _) => {
            return explain(
                words.tr("Choose this to spell a search. With a keyboard, just type."),
                palette::STONE,
            );
        }
        (Entry::Order, _) => {
            let text = words.tr("Choose this to sort by pack, title, tempo or level. Left and Right then go from one to the next.");
            return explain(text, palette::STONE);
        }
        (Entry::Random, _) => {
            return explain(words.tr("Choose this to jump to any song of this folder."), palette::STONE);
        }
        _ => {}
    }
    draw_banner(pen, browser);
    pen.name(
        browser.catalogue(profile).title(browser.selected()),
        vec2(CORNER.x, NAMES_Y),
        WIDTH,
        palette::GOLD,
    );
    let byline = match browser.selected_song() {
        Some(song) => {
            let pack = browser.pack().map_or("", |pack| &pack.name);
            let names = [Track::written(&song.details.subtitle), Track::written(&song.details.artist), pack];
            names.into_iter().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" - ")
        }
        None => words.tr("Hecatia's own").to_owned(),
    };
    pen.name(&byline, vec2(CORNER.x, NAMES_Y + 11.0), WIDTH, palette::STONE);
    let mut say = |text: &str, color| pen.small(text, vec2(CORNER.x, NAMES_Y + 22.0), color, Align::Left);
    let song = browser.selected_song();
    match browser.selected_id(profile).and_then(|id| id.track(profile)) {
        Some(track) => {
            let playing = profile.songs.playing.as_ref().filter(|_| song.is_some());
            if playing.is_some_and(|playing| playing.song.confidence.is_doubtful()) {
                let at = vec2(CORNER.x + WIDTH, NAMES_Y + 22.0);
                pen.small(words.tr("Its beat may need correcting"), at, palette::BLOSSOM, Align::Right);
            }
            draw_charts(pen, track);
        }
        None if song.is_some_and(|song| profile.songs.failed.contains(&song.path)) => {
            say(words.tr("It cannot be played"), palette::BLOSSOM)
        }
        None if song.is_some_and(|song| song.bpm.is_none()) => {
            say(words.tr("Finding the beat…"), palette::STONE)
        }
        None => {}
    }
}

fn draw_banner(pen: &mut Pen, browser: &SongBrowser) {
    let profile = pen.context.game.profile;
    pen.fill(CORNER - 1.0, banner::SIZE + 2.0, palette::SLATE);
    pen.fill(CORNER, banner::SIZE, palette::INK);
    pen.scaled(
        "♪",
        CORNER + (banner::SIZE / 2.0).round() - Vec2::Y * 10.0,
        palette::SLATE,
        Align::Centre,
        3.0,
    );
    let image = match browser.banner() {
        Some(file) => profile.songs.banner.as_ref().filter(|it| it.0 == file).map(|it| &it.1),
        None => browser.stage_banners.iter().find(|it| Some(it.0) == browser.theme(profile)).map(|it| &it.1),
    };
    if let Some(Some(image)) = image {
        banner::draw(pen, image, CORNER);
    }
}

/// Draws a row for each chart with her best on it, and then the chosen chart's steps.
fn draw_charts(pen: &mut Pen, track: &Track) {
    let words = pen.words();
    let profile = &pen.context.game.profile.parade;
    let choice = profile.choice();
    let style = choice.style_for(track);
    let Some(chosen) = choice.chart_of(0, track) else { return };
    let charts = style.charts_of(track);
    let place = charts.clone().position(|chart| chart == chosen).unwrap_or(0);
    let first = place.saturating_sub(MOST_CHARTS / 2).min(charts.clone().count().saturating_sub(MOST_CHARTS));
    for (row, index) in charts.skip(first).take(MOST_CHARTS).enumerate() {
        let chart = &track.charts[index];
        let at = vec2(CORNER.x, CHARTS_Y + row as f32 * CHART_ROW);
        let color = color_of_difficulty(chart.header.difficulty);
        let players = (0..style.players()).filter(|&player| choice.chart_of(player, track) == Some(index));
        let is_chosen = players.clone().next().is_some();
        pen.fill(
            at,
            vec2(WIDTH, CHART_ROW - 1.0),
            palette::INK.mix(color, if is_chosen { 0.35 } else { 0.06 }),
        );
        pen.fill(at, vec2(2.0, CHART_ROW - 1.0), color);
        pen.text(chart.header.meter.min(99), at + vec2(16.0, 1.0), color, Align::Right);
        pen.write(
            chart.header.difficulty.title(words),
            at + vec2(20.0, 1.0),
            if is_chosen { palette::MARBLE } else { palette::STONE },
        );
        for player in players.filter(|_| style == DanceStyle::Versus) {
            pen.write(["←", "→"][player], at + vec2(72.0 + 8.0 * player as f32, 1.0), palette::GOLD);
        }
        if let Some(best) = profile.records.bests.get(&chart.key) {
            let color = [palette::ASH, palette::STONE, palette::MARBLE, palette::GOLD][best.ending as usize];
            let color = if best.ending == Ending::Failed { palette::BLOSSOM } else { color };
            pen.text(Percentage(best.percentage), at + vec2(WIDTH - 3.0, 1.0), color, Align::Right);
        }
    }
    draw_steps(pen, &track.charts[chosen]);
}

fn draw_steps(pen: &mut Pen, chart: &DanceChart) {
    let words = pen.words();
    let time = FormattedTime(chart.end.max(Micros(0)).0 / 1_000_000);
    let tempo = phrase!(words, "{time}  ·  {bpm} BPM", time, bpm = chart.bpm.round()).to_string();
    pen.small(tempo, vec2(CORNER.x, NAMES_Y + 22.0), palette::MARBLE, Align::Left);
    draw_density(pen, chart, vec2(CORNER.x, GRAPH_Y), vec2(WIDTH, 18.0), 1.0);
    let arrows = chart
        .notes
        .chunk_by(|one, next| one.at == next.at)
        .map(|row| row.iter().filter(|it| it.is_arrow()).count());
    let [steps, jumps] = [1, 2].map(|least| arrows.clone().filter(|&arrows| arrows >= least).count());
    let holds = chart.notes.iter().filter(|note| note.until().is_some()).count();
    let mines = chart.notes.iter().filter(|note| note.kind == StepKind::Mine).count();
    let counts = match words.former("{steps} steps · {jumps} jumps · {holds} holds · {mines} mines") {
        Some(whole) => {
            Phrase(whole, [("steps", &steps), ("jumps", &jumps), ("holds", &holds), ("mines", &mines)])
                .to_string()
        }
        None => format!(
            "{} · {} · {} · {}",
            counted!(words, "{steps} step", "{steps} steps", steps),
            counted!(words, "{jumps} jump", "{jumps} jumps", jumps),
            counted!(words, "{holds} hold", "{holds} holds", holds),
            counted!(words, "{mines} mine", "{mines} mines", mines)
        ),
    };
    pen.small(counts, vec2(CORNER.x + WIDTH / 2.0, GRAPH_Y + 21.0), palette::STONE, Align::Centre);
}
