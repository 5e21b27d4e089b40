//! Draws the garden's labels, and the strip under it. The picture is `views::stage::garden`.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Direction;

use super::{GardenScreen, Stop, stations};
use crate::garden::Growth;
use crate::input::Action;
use crate::pointer::Target;
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen, SMALL};
use crate::views::space::{ROOM_VIEW, SCREEN, ZOOM};
use crate::words::{counted, phrase};

/// The part of the stage that a click on a station can hit: its width, and the row where it ends.
const STATION_WIDTH: f32 = 84.0;
const STATION_FOOT: f32 = 172.0;
const SIGN_WIDTH: f32 = 19.0;
const SIGNS_ROW: f32 = 205.0;
const TEXT_ROW: f32 = 216.0;
const HINTS_ROW: f32 = 227.0;

pub fn draw(screen: &GardenScreen, pen: &mut Pen) {
    let camera = screen.camera.place(pen.context.clock.song);
    let mut hovered = None;
    for (index, stop) in screen.stops.iter().enumerate() {
        let top = vec2(MIDDLE + (stop.x - camera) / ZOOM, stop.label_row / ZOOM);
        if (0.0..SCREEN.x).contains(&top.x) {
            let corner = top - vec2(STATION_WIDTH / 2.0, 3.0);
            if pen.hotspot(Target::Item(index), corner, vec2(STATION_WIDTH, STATION_FOOT - corner.y)) {
                hovered = Some(index);
            }
        }
        if (top.x - MIDDLE).abs() < MIDDLE + STATION_WIDTH {
            draw_label(pen, stop, top, index == screen.cursor || hovered == Some(index));
        }
    }
    draw_count(screen, pen);
    pen.panel(ROOM_VIEW.y, vec2(SCREEN.x, SCREEN.y - ROOM_VIEW.y));
    let hovered = draw_signs(screen, pen).or(hovered);
    draw_line(screen, pen, hovered);
    draw_hints(screen, pen);
    if pen.has_mouse() {
        for (sign, direction, x) in [("←", Direction::Left, 14.0), ("→", Direction::Right, SCREEN.x - 14.0)]
        {
            pen.buttons(&[(sign, Target::go(direction))], vec2(x, ROOM_VIEW.y - 14.0), Align::Centre);
        }
    }
}

/// Calls the player from the title to the garden, if it has anything that she has not seen.
pub fn draw_invitation(pen: &mut Pen) {
    let game = pen.context.game;
    let growth = Growth::of(&game.profile.career, &game.assets.garden);
    if growth.has_news() {
        let words = pen.words();
        let text =
            if growth.is_first_visit() { words.tr("Junko is waiting") } else { words.tr("It has grown") };
        crate::screens::title::draw_tag(pen, text, Align::Left, palette::LEAF);
        // It does not hop, so that an idle title draws no frames.
        pen.icon(pen.context.art.garden.news, vec2(26.0, 183.0));
    }
}

fn draw_label(pen: &mut Pen, stop: &Stop, top: Vec2, is_current: bool) {
    let (name, _) = stations::text(stop.station, pen.words());
    let scale = if is_current { 1.0 } else { SMALL } * pen.reading_scale();
    let top = (top * ZOOM).round() / ZOOM;
    let size = vec2(pen.width(name) * scale + 8.0, 8.0 * scale + 5.0);
    let (edge, color) =
        if is_current { (palette::GOLD, palette::GOLD) } else { (palette::ASH, palette::MARBLE) };
    pen.cut_box(top - vec2(size.x / 2.0, 3.0), size, edge, palette::NIGHT);
    pen.scaled(name, top, color, Align::Centre, scale);
    if stop.has_news {
        draw_news(pen, top + vec2(size.x / 2.0 + 2.0, -4.0));
    }
}

/// Draws the mark that hops on the beat wherever there is news.
fn draw_news(pen: &mut Pen, middle: Vec2) {
    let hop = (pen.context.clock.throb() * 2.0 * ZOOM).round() / ZOOM;
    pen.icon(pen.context.art.garden.news, middle - Vec2::Y * hop);
}

fn draw_count(screen: &GardenScreen, pen: &mut Pen) {
    let words = pen.words();
    let fairies = screen.growth.fairies();
    let count = counted!(words, "{fairies} fairy", "{fairies} fairies", fairies).to_string();
    let next = pen.context.game.assets.garden.next_news(fairies);
    let next = next.map(|next| phrase!(words, "Something new at {next}", next).to_string());
    let width = (pen.width(&count) + 14.0).max(next.as_ref().map_or(0.0, |next| pen.width(next) * SMALL));
    let size = vec2(width.ceil() + 8.0, if next.is_some() { 23.0 } else { 15.0 });
    pen.cut_box(Vec2::splat(2.0), size, palette::SLATE, palette::NIGHT);
    pen.icon(pen.context.art.garden.fairy, vec2(11.0, 9.0));
    pen.write(count, vec2(20.0, 6.0), palette::MARBLE);
    pen.small(next.unwrap_or_default(), vec2(6.0, 17.0), palette::LEAF, Align::Left);
}

/// Draws a sign for each stop, as a map of the garden. Returns the one that the mouse is on.
fn draw_signs(screen: &GardenScreen, pen: &mut Pen) -> Option<usize> {
    let count = screen.stops.len();
    let mut hovered = None;
    for (index, stop) in screen.stops.iter().enumerate() {
        let middle =
            vec2((MIDDLE + SIGN_WIDTH * (index as f32 - (count - 1) as f32 / 2.0)).round(), SIGNS_ROW);
        let is_hovered = pen.hotspot(Target::Item(count + index), middle - 9.0, Vec2::splat(SIGN_WIDTH));
        if is_hovered {
            hovered = Some(index);
        }
        let is_lit = index == screen.cursor || is_hovered;
        if is_lit {
            let edge = if index == screen.cursor { palette::GOLD } else { palette::ASH };
            pen.cut_box(middle - 8.0, Vec2::splat(17.0), edge, palette::SLATE);
        }
        let tint = if is_lit { Color::WHITE } else { Color::hex(0xc8c2d3) };
        pen.batch.push(Sprite::new(pen.context.art.garden.sign(stop.station), middle).tint(tint));
        if stop.has_news {
            draw_news(pen, middle + vec2(6.0, -7.0));
        }
    }
    hovered
}

/// Says what is new as she arrives, and after that what a station is for.
fn draw_line(screen: &GardenScreen, pen: &mut Pen, hovered: Option<usize>) {
    let words = pen.words();
    let is_arriving = screen.tour_due.is_some() && hovered.is_none();
    let fairies = screen.growth.newcomers();
    let (at, width) = (vec2(MIDDLE, TEXT_ROW), SCREEN.x - 16.0);
    if let Some(sight) = &screen.sight {
        pen.fit(&sight.news, at, width, palette::LEAF, Align::Centre);
    } else if is_arriving && fairies > 0 {
        let text =
            counted!(words, "{fairies} fairy has come home!", "{fairies} fairies have come home!", fairies);
        pen.fit(text, at, width, palette::LEAF, Align::Centre);
    } else if is_arriving && screen.growth.fairies() == 0 {
        let text = words.tr("This is home. Every fairy that you bring back plants a flower here.");
        pen.fit(text, at, width, palette::LEAF, Align::Centre);
    } else {
        let (name, about) = stations::text(screen.stops[hovered.unwrap_or(screen.cursor)].station, words);
        pen.fit(format_args!("{name}  ·  {about}"), at, width, palette::MARBLE, Align::Centre);
    }
}

fn draw_hints(screen: &GardenScreen, pen: &mut Pen) {
    let words = pen.words();
    if pen.has_mouse() {
        return pen.buttons(
            &[(words.tr("To the title"), Target::BACK)],
            vec2(SCREEN.x - 4.0, 7.0),
            Align::Right,
        );
    }
    let [enter, back] = [Action::Confirm, Action::Back].map(|action| pen.key(action));
    let (place, _) = stations::text(screen.shortcut(), words);
    let at = vec2(MIDDLE, HINTS_ROW);
    if screen.sight.is_some() {
        pen.small(phrase!(words, "{enter}: skip", enter), at, palette::STONE, Align::Centre);
    } else {
        pen.fit_scaled(
            phrase!(
                words,
                "← →: walk   ·   {enter}: visit   ·   ↑: news   ·   ↓: {place}   ·   {back}: title",
                enter,
                place,
                back
            ),
            at,
            SCREEN.x - 16.0,
            palette::STONE,
            Align::Centre,
            SMALL,
        );
    }
}
