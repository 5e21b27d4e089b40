//! The transition between places: a curtain that closes and opens on the bar line, and the place's name.

use std::fmt::Display;

use hecatia_engine::draw::{Batch, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::{Journey, TravelKind};
use hecatia_sim::world::LinkKind;

use super::pen::{LARGE, MIDDLE, Pen};
use super::placard::{Obstacles, Paragraph, Placard};
use super::space::{ROOM_VIEW, SCREEN};
use super::stage::height_of_lanes;
use super::{DrawContext, palette};
use crate::words::phrase;

/// How many beats the curtain takes to close, or to open.
const CURTAIN: f32 = 0.4;
const CARD: f32 = 10.0;
/// How many beats a room's name stays.
pub const ROOM_TITLE: f32 = 5.0;

const SLATS: i32 = 25;

/// Draws the transition. `opening` counts the song's beats, so that a pause does not leave the curtain half open.
pub fn draw(context: DrawContext, journey: &Journey, opening: f32, title: &mut Placard, batch: &mut Batch) {
    let words = context.game.words();
    let pen = &mut Pen { context, batch };
    let since = context.clock.since(journey.arrival.at);
    let clock = context.clock;
    let opened = opening.max(since) / CURTAIN;
    let closing = journey.departure.map_or(0.0, |leaving| 1.0 + clock.since(leaving.at) / CURTAIN);
    if let Some(leaving) =
        journey.departure.filter(|leaving| matches!(leaving.way, TravelKind::Waking | TravelKind::Again))
    {
        let gloom = (1.0 + clock.since(leaving.at) / 4.0).clamp(0.4, 1.0);
        pen.shade(Vec2::ZERO, ROOM_VIEW + Vec2::Y * 2.0, gloom);
        pen.line(words.tr("All three have fallen"), 76.0, palette::BLOSSOM, 2.0);
        return;
    }
    // The slats close from one side and open toward the other, in the party's direction.
    let way = journey.departure.unwrap_or(journey.arrival).way;
    let width = SCREEN.x / SLATS as f32;
    // The curtain opens below a hallway's lanes, since the first cue is already on its way.
    let entered = context.game.run.session.march().filter(|_| journey.departure.is_none());
    let top = entered.and_then(height_of_lanes).unwrap_or(0.0);
    let height = ROOM_VIEW.y + 2.0 - top;
    for slat in 0..SLATS {
        let across = (if way == TravelKind::Back { SLATS - 1 - slat } else { slat }) as f32 / SLATS as f32;
        let shut = (2.0 * closing - across).max(1.0 + across - 2.0 * opened).min(1.0);
        if context.game.profile.settings.calm {
            // Moving stripes trouble some eyes, so the picture only dims.
            pen.shade(vec2(slat as f32 * width, top), vec2(width, height), closing.max(1.0 - opened));
        } else if shut > 0.0 {
            let corner = vec2((slat as f32 + 0.5 - shut / 2.0) * width, top);
            pen.fill(corner, vec2(shut * width, height), palette::INK);
        }
    }
    if context.game.open_screens == 0 {
        draw_title(pen, journey, since, title);
    }
}

/// Draws the name of the world or of a new region, in a place where there is time to read it.
fn draw_card(pen: &mut Pen, journey: &Journey, since: f32) {
    let words = pen.words();
    let world = &journey.world;
    let region = journey.region();
    let opacity = (since * 2.0).min(CARD - since).clamp(0.0, 1.0);
    let name = if journey.room == world.start { &world.name } else { &region.name };
    pen.shade(Vec2::ZERO, vec2(SCREEN.x, 50.0), 0.75 * opacity);
    for y in [2.0, 47.0] {
        let half = (since * 260.0).min(pen.width(name) + 12.0).round();
        pen.fill(vec2(MIDDLE - half, y), vec2(2.0 * half, 1.0), palette::GOLD.faded(opacity));
    }
    pen.line(name, 9.0, palette::GOLD.faded(opacity), 2.0);
    if !journey.has_begun() {
        super::rules_plaque::draw_strip(pen, 50.0, opacity);
    }
    let stones = journey.exploration.stones_left(world);
    let place = journey.title_of(journey.at);
    if world.rooms.iter().all(|room| room.stones() == 0) {
        return pen.line(place, 32.0, palette::MARBLE.faded(opacity), 1.0);
    }
    pen.line(
        phrase!(words, "{place}  ·  Cherry stones to break, in all: {stones}", place, stones),
        32.0,
        palette::MARBLE.faded(opacity),
        1.0,
    );
}

/// Says what a drop, a lift or stairs have just done.
fn remark_on_way_in<'a>(DrawContext { game, .. }: DrawContext<'a>, journey: &Journey) -> Option<&'a str> {
    let words = game.words();
    let session = &game.run.session;
    let rules = session.content.rules.travel;
    match journey.came_by()? {
        LinkKind::Drop if rules.drop_stun > 0 && session.sim().is_some_and(|sim| !sim.foes.is_empty()) => {
            Some(words.tr("They land with a crash that stuns the foes"))
        }
        LinkKind::Lift if rules.lift_calm > 0 => {
            Some(words.tr("The first ride in a lift eases their stress"))
        }
        LinkKind::Stairs => Some(words.tr("The climb is hungry work")),
        _ => None,
    }
}

fn draw_title(pen: &mut Pen, journey: &Journey, since: f32, placard: &mut Placard) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    if journey.is_in_a_new_region && journey.has_shop() && since < CARD {
        return draw_card(pen, journey, since);
    }
    if !journey.has_begun() && journey.has_shop() {
        super::rules_plaque::draw(pen, (since - CARD).clamp(0.0, 1.0));
    }
    // A hallway's title is gone before its first hazard arrives.
    let (y, stays) = match session.march() {
        Some(march) if !march.is_safe() => (62.0, 3.0),
        Some(_) => (22.0, 6.0),
        None => (5.0, ROOM_TITLE),
    };
    let opacity = (since * 4.0).min((stays - since) * 2.0).min(1.0);
    if opacity <= 0.0 || journey.is_in_a_new_region && journey.has_shop() {
        return placard.hide();
    }
    let title = journey.title_of(journey.at);
    let way_in = remark_on_way_in(pen.context, journey);
    let mut show = |remark: Option<(&dyn Display, Color)>| match session.sim() {
        Some(sim) => {
            let (text, color) = remark.unwrap_or((&"", palette::STONE));
            let paragraphs = [
                Paragraph { text: &title, color: palette::IVORY, scale: LARGE },
                Paragraph { text, color, scale: 1.0 },
            ];
            placard.show(pen, &Obstacles::of(sim, [None; 2]), &paragraphs, opacity);
        }
        None => {
            pen.shade(
                vec2(0.0, y - 5.0),
                vec2(SCREEN.x, if remark.is_some() { 36.0 } else { 24.0 }),
                0.6 * opacity,
            );
            pen.line(title, y, palette::MARBLE.faded(opacity), 2.0);
            if let Some((text, color)) = remark {
                pen.line(text, y + 19.0, color.faded(opacity), 1.0);
            }
        }
    };
    match journey.last_run {
        Some(run) if run.is_clean(&session.content.rules.hallway) => {
            show(Some((&words.tr("A clean run! It heals them, and eases their stress"), palette::GOLD)))
        }
        Some(run) if run.misses == 0 => {
            show(Some((&words.tr("Unhurt. For a clean run, move only the one who is cued"), palette::STONE)))
        }
        Some(run) => {
            let passed = run.passes;
            let all = run.passes + run.misses;
            show(Some((&phrase!(words, "{passed} of {all} dodged", passed, all), palette::STONE)));
        }
        None if journey.is_in_a_new_region => show(Some((&journey.region().name, palette::GOLD))),
        None if let Some(remark) = way_in => show(Some((&remark, palette::GOLD))),
        None => show(None),
    }
}
