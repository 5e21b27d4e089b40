//! Draws the song browser: the list, and beside it the song that is being heard.

use hecatia_engine::draw::{Align, Color, Image};
use hecatia_engine::{UVec2, Vec2, uvec2, vec2};
use hecatia_songs::{Listing, Name};

use super::{SongBrowser, SongFilter};
use crate::input::Action;
use crate::views::pen::{LINE, Pen};
use crate::views::space::{SCREEN, ZOOM};
use crate::views::widgets::FormattedTime;
use crate::views::{palette, script};
use crate::words::phrase;

const ROW: f32 = 13.0;
const ROWS: usize = 12;
const TOP: f32 = 54.0;
const LIST: f32 = 18.0;
const LIST_WIDTH: f32 = 212.0;
const ASIDE: f32 = 246.0;
const ASIDE_WIDTH: f32 = 140.0;
/// The size of a banner in its own pixels, each of which is two of the canvas's.
const BANNER: UVec2 = uvec2(210, 82);

/// Shrinks `picture` to fit a banner, keeping its shape.
pub fn banner_of(picture: &Image) -> Image {
    let scale = (picture.size().as_vec2() / BANNER.as_vec2()).max_element();
    Image::from_fn((picture.size().as_vec2() / scale).as_uvec2(), |at| {
        let within = (0..16).map(|index| (vec2((index % 4) as f32, (index / 4) as f32) + 0.5) / 4.0);
        let samples = within.map(|within| picture.pixel(((at.as_vec2() + within) * scale).as_uvec2()));
        (1..).zip(samples).fold(Color::CLEAR, |mean, (count, sample)| mean.mix(sample, 1.0 / count as f32))
    })
}

pub fn draw(pen: &mut Pen, browser: &SongBrowser) {
    let words = pen.words();
    let songs = &pen.context.game.profile.songs;
    pen.fill(Vec2::ZERO, SCREEN, palette::INK);
    pen.panel(0.0, SCREEN);
    pen.line(words.tr("Your songs"), 11.0, palette::GOLD, 2.0);
    let filter = match browser.filter {
        SongFilter::All => words.tr("Every pack"),
        SongFilter::Pack(pack) => &browser.library.packs()[pack].name,
        SongFilter::Playlist => words.tr("Your playlist"),
        SongFilter::Broken => words.tr("Songs that cannot be played"),
    };
    pen.write("← →", vec2(LIST, 36.0), palette::STONE);
    pen.name(filter, vec2(LIST + 22.0, 36.0), LIST_WIDTH - 60.0, palette::GOLD);
    pen.text(browser.rows.len(), vec2(LIST + LIST_WIDTH, 36.0), palette::STONE, Align::Right);
    pen.fill(vec2(LIST - 4.0, TOP - 6.0), vec2(SCREEN.x - 2.0 * LIST + 8.0, 1.0), palette::SLATE);
    if browser.query.is_empty() {
        pen.write(words.tr("Type to search"), vec2(ASIDE, 36.0), palette::ASH)
    } else {
        pen.name(&format!("{}_", browser.query), vec2(ASIDE, 36.0), ASIDE_WIDTH, palette::MARBLE)
    }
    draw_rows(pen, browser);
    if let Some(song) = browser.song(browser.cursor) {
        draw_details(pen, browser, song);
    } else if let Some(problem) = browser.problem(browser.cursor) {
        let line =
            problem.line.map_or(String::new(), |line| phrase!(words, "Line {line}: ", line).to_string());
        pen.column(&format!("{line}{:.240}", problem.cause), vec2(ASIDE, TOP), ASIDE_WIDTH, palette::BLOSSOM);
    } else if songs.scanning.is_none() && browser.library.songs().is_empty() {
        let advice = words.tr(
            "No songs were found. Drop a folder of them on this window, or put some in your Music folder. \
            StepMania, ITGmania and OutFox are found by themselves.",
        );
        pen.paragraph(advice, TOP + 3.0 * ROW, 300.0, palette::MARBLE);
    }
    let confirm = pen.key(Action::Confirm);
    let back = pen.key(Action::Back);
    let y = SCREEN.y - 22.0;
    match songs.scanning {
        Some(it) => pen.line(
            phrase!(words, "Looking for songs: {done} of {found}", done = it.done, found = it.found),
            y,
            palette::GOLD,
            1.0,
        ),
        None => pen.line(
            phrase!(words, "{confirm}: play, list or correct  ·  {back}: back", confirm, back),
            y,
            palette::ASH,
            1.0,
        ),
    }
}

fn draw_rows(pen: &mut Pen, browser: &SongBrowser) {
    let first = browser.cursor.saturating_sub(ROWS / 2).min(browser.rows.len().saturating_sub(ROWS));
    for row in (first..browser.rows.len()).take(ROWS) {
        let at = vec2(LIST, TOP + (row - first) as f32 * ROW);
        if row == browser.cursor {
            pen.fill(at - vec2(4.0, 3.0), vec2(LIST_WIDTH + 8.0, ROW), palette::SLATE);
        }
        let color = if row == browser.cursor { palette::GOLD } else { palette::MARBLE };
        if let Some(song) = browser.song(row) {
            pen.name(written(&song.details.title), at, LIST_WIDTH - 12.0, color);
            let place = pen
                .context
                .game
                .profile
                .songs
                .preferences
                .playlist
                .iter()
                .position(|path| *path == song.path);
            if let Some(place) = place {
                pen.text(place + 1, at + Vec2::X * LIST_WIDTH, palette::LEAF, Align::Right);
            }
        } else if let Some(problem) = browser.problem(row) {
            let folder = problem.path.parent().and_then(|it| it.parent()).unwrap_or("".as_ref());
            let name = problem.path.strip_prefix(folder).unwrap_or(&problem.path);
            pen.name(&name.to_string_lossy(), at, LIST_WIDTH, color);
        }
    }
}

fn draw_details(pen: &mut Pen, browser: &SongBrowser, song: &Listing) {
    let words = pen.words();
    let songs = &pen.context.game.profile.songs;
    let cell = 2.0 / ZOOM;
    let corner = vec2(ASIDE, TOP - 3.0);
    pen.shade(corner, BANNER.as_vec2() * cell, 0.6);
    pen.text(
        "♪",
        corner + (BANNER.as_vec2() * cell / 2.0).round() - Vec2::Y * 4.0,
        palette::ASH,
        Align::Centre,
    );
    let banner =
        songs.banner.as_ref().filter(|it| Some(&*it.0) == browser.banner()).and_then(|it| it.1.as_ref());
    if let Some(image) = banner {
        let width = image.size().x;
        let corner = corner + ((BANNER - image.size()) / 2).as_vec2() * cell;
        for (index, &color) in (0..).zip(image.pixels()) {
            pen.fill(corner + uvec2(index % width, index / width).as_vec2() * cell, Vec2::splat(cell), color);
        }
    }
    let details = &song.details;
    let mut y = TOP + BANNER.y as f32 * cell + 4.0;
    let latin = Some(details.title.latin()).filter(|latin| *latin != written(&details.title));
    for (name, color) in [
        (Some(written(&details.title)), palette::GOLD),
        (latin, palette::STONE),
        (Some(written(&details.subtitle)), palette::STONE),
        (Some(written(&details.artist)), palette::MARBLE),
        (browser.pack().map(|pack| &*pack.name), palette::ASH),
    ] {
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            pen.name(name, vec2(ASIDE, y), ASIDE_WIDTH, color);
            y += LINE + 1.0;
        }
    }
    let playing = songs.playing.as_ref().filter(|playing| playing.request.path == song.path);
    let at = vec2(ASIDE, y + 3.0);
    let time = FormattedTime(song.audio.length.unwrap_or_default().0.round() as i64);
    match playing.map(|it| it.song.timing.bpm).or(song.bpm) {
        Some(bpm) => {
            pen.write(phrase!(words, "{time}  ·  {bpm} BPM", time, bpm = bpm.0.round()), at, palette::MARBLE)
        }
        None if songs.failed.contains(&song.path) => {
            pen.write(words.tr("It cannot be played"), at, palette::BLOSSOM)
        }
        None => pen.write(phrase!(words, "{time}  ·  finding the beat…", time), at, palette::STONE),
    }
    if let Some(playing) = playing {
        let at = at + Vec2::Y * LINE;
        match playing.stride {
            _ if playing.song.confidence.is_doubtful() => {
                pen.write(words.tr("Its beat may need correcting"), at, palette::BLOSSOM)
            }
            1 => {}
            stride => pen.write(phrase!(words, "A step every {stride} beats", stride), at, palette::STONE),
        }
        let height = (2.0 + 5.0 * pen.context.clock.throb()).round();
        pen.fill(vec2(ASIDE + ASIDE_WIDTH - 4.0, at.y - 4.0), vec2(3.0, -height), palette::GOLD);
    }
}

/// Returns a name in its own script if the font has that, and otherwise in Latin letters.
fn written(name: &Name) -> &str {
    if script::can_write(&name.native) { &name.native } else { name.latin() }
}
