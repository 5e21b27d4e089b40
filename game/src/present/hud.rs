//! The strip under the room: the beat, a panel for each body, and a wing on either side.

use std::fmt;

use hecatia_engine::draw::{Align, Batch, Color, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};

use super::space::{ROOM_VIEW, SCREEN};
use super::widgets::fill;
use super::{Scene, palette};
use crate::controls::{Action, Scheme};
use crate::journey::{Place, Stop};
use crate::rules::{Beats, Body};
use crate::screens::Game;
use crate::session::{Session, Site};

const WING: f32 = 72.0;
const PILLAR: f32 = 10.0;
const PANEL: f32 = 72.0;
/// Beat markers slide in from both ends of the frieze, and meet in its middle on the beat.
const BEAT_TRACK: Vec2 = vec2(SCREEN.x / 2.0, ROOM_VIEW.y + 5.0);
const BEAT_SPACING: f32 = 30.0;
const BEATS_SHOWN: i64 = 4;
const MOST_STONE_ICONS: usize = 5;
/// How far into the right wing the words beside its keys reach.
const MEANING_END: f32 = 65.0;

pub fn draw(scene: Scene, batch: &mut Batch) {
    let (art, top) = (&scene.art.hud, ROOM_VIEW.y);
    batch.push(Sprite::new(art.wing.frame(0), vec2(0.0, top)));
    batch.push(Sprite::new(art.wing.frame(0), vec2(SCREEN.x, top)).scale(vec2(-1.0, 1.0)));
    batch.push(Sprite::new(art.frame.frame(0), vec2(WING, top)));
    for body in Body::ALL {
        draw_body(scene, body, vec2(WING + PILLAR + f32::from(body as u8) * (PANEL + PILLAR), top), batch);
    }
    draw_beat(scene, batch);
    draw_progress(scene, vec2(WING / 2.0, top), batch);
    draw_other_keys(scene, vec2(SCREEN.x - WING, top), batch);
}

fn draw_body(Scene { game, art, clock }: Scene, body: Body, corner: Vec2, batch: &mut Batch) {
    let party = game.session.site.party();
    let mood = match &game.session.site {
        _ if !party.is_standing(body) => 2,
        Site::Room(bout) if bout.sim.are_doors_open() => 3,
        Site::Room(bout) => usize::from(bout.sim.is_spared(body) || party.hearts[body] == 1),
        Site::SideView(march) => usize::from(march.is_spared(body) || party.hearts[body] == 1),
    };
    let nod = f32::from(u8::from(party.is_standing(body) && clock.cycle(1.0) < 0.35));
    let tint = if party.is_standing(body) { Color::WHITE } else { palette::ASH };
    batch.push(Sprite::new(art.bodies[body].portrait.frame(mood), corner + vec2(1.0, 13.0 + nod)).tint(tint));
    // A long name grows to the left, over her hair, and not into the pillar.
    let (key, is_chosen) = (game.body_key(body), game.is_chosen(body));
    let key_top = corner + vec2((PANEL - 6.0 - (art.font.width(key) / 2.0).ceil()).min(52.0), 14.0);
    if is_chosen {
        let glow = Sprite::new(art.glow, key_top + vec2(0.0, 6.0)).scale(vec2(0.75, 0.375));
        batch.push(glow.tint(palette::BODIES[body]));
    }
    art.keycap.draw(batch, &art.font, key, key_top, is_chosen);
    for heart in 0..party.most[body] {
        let at = corner + vec2(40.0, 29.0) + vec2((heart % 3) as f32 * 9.0, (heart / 3) as f32 * 8.0);
        let (frame, tint) =
            if heart < party.hearts[body] { (0, palette::BODIES[body]) } else { (1, palette::STONE) };
        batch.push(Sprite::new(art.hud.heart.frame(frame), at).tint(tint));
    }
}

fn draw_beat(Scene { game, art, clock }: Scene, batch: &mut Batch) {
    let phase = clock.cycle(1.0);
    for ahead in 1..=BEATS_SHOWN {
        let starts_bar = (clock.song.floor() as i64 + ahead).rem_euclid(Beats::BAR.0) == 0;
        let beats_away = ahead as f32 - phase;
        let tint = Color::WHITE.faded((BEATS_SHOWN as f32 - beats_away) * 2.0);
        for side in [-BEAT_SPACING, BEAT_SPACING] {
            batch.push(
                Sprite::new(art.hud.tick.frame(starts_bar.into()), BEAT_TRACK + Vec2::X * side * beats_away)
                    .tint(tint),
            );
        }
    }
    let dimness = (phase * 5.0).clamp(f32::from(u8::from(game.settings.calm)), 2.0) as usize;
    batch.push(Sprite::new(art.hud.beat.frame(dimness), BEAT_TRACK));
}

fn draw_progress(Scene { game, art, .. }: Scene, top: Vec2, batch: &mut Batch) {
    let style = TextStyle::new(palette::MARBLE).align(Align::Centre);
    let (left, total) = game.session.sim().map_or((0, 0), |sim| (sim.stones_left(), sim.stones.len()));
    match total {
        _ if game.session.march().is_some() => draw_route(game, top + vec2(0.0, 21.0), batch),
        0 => art.font.draw(batch, "Practice", top + vec2(0.0, 18.0), style),
        1..=MOST_STONE_ICONS => batch.extend((0..total).map(|index| {
            let x = (index as f32 - total as f32 / 2.0) * 12.0 + 2.0;
            Sprite::new(art.hud.stone.frame((index >= left).into()), top + vec2(x, 16.0))
        })),
        _ => art.font.draw(batch, format_args!("{left} stones"), top + vec2(0.0, 18.0), style),
    }
    let clock_style = TextStyle::new(palette::STONE).align(Align::Centre);
    art.font.draw(batch, PlayTime(&game.session), top + vec2(0.0, 32.0), clock_style);
}

/// A block for each place and a line for each hallway, lit as far as they have come.
fn draw_route(game: &Game, middle: Vec2, batch: &mut Batch) {
    let (Some(journey), Some(march)) = (&game.session.journey, game.session.march()) else { return };
    let size_of =
        |stop: &Stop| if let Place::Hallway { .. } = stop.place { vec2(8.0, 1.0) } else { Vec2::splat(5.0) };
    let mut left =
        middle.x - (journey.route.stops.iter().map(|stop| size_of(stop).x).sum::<f32>() / 2.0).floor();
    for (index, stop) in journey.route.stops.iter().enumerate() {
        let size = size_of(stop);
        let color = match stop.place {
            _ if index <= journey.at => palette::MARBLE,
            Place::Camp => palette::FIRE,
            Place::Room(_) => palette::CHERRY,
            _ => palette::ASH,
        };
        fill(batch, vec2(left, middle.y - (size.y / 2.0).floor()), size, color);
        if index == journey.at {
            let along = (march.step as f32 / march.course.steps() as f32).min(1.0);
            let along = if march.is_going_back() { 1.0 - along } else { along };
            let x = left + (along * (size.x - 1.0)).round();
            fill(batch, vec2(x - 1.0, middle.y - 6.0), vec2(3.0, 2.0), palette::GOLD);
            fill(batch, vec2(x, middle.y - 4.0), Vec2::ONE, palette::GOLD);
        }
        left += size.x;
    }
}

fn draw_other_keys(Scene { game, art, .. }: Scene, corner: Vec2, batch: &mut Batch) {
    let everyone = Body::ALL.into_iter().all(|body| game.is_chosen(body));
    let first = match game.scheme_of(game.device) {
        Scheme::Direct => (Action::Turn, "turn", false),
        Scheme::DancePad => (Action::Cycle, "next", false),
        Scheme::Chord | Scheme::Latched => (Action::Everyone, "all", everyone),
    };
    for ((action, meaning, is_held), y) in [(first, 14.0), ((Action::Pause, "menu", false), 29.0)] {
        let Some(key) = game.devices.label_of(game.device, action) else { continue };
        // A long name grows to the right, clear of the pillar, and then takes the meaning's place.
        let half = (art.font.width(key) / 2.0).ceil() + 4.0;
        let x = half.max(20.0);
        art.keycap.draw(batch, &art.font, key, corner + vec2(x, y), is_held);
        if x + half + art.font.width(meaning) <= MEANING_END {
            let style = TextStyle::new(palette::STONE).align(Align::Right);
            art.font.draw(batch, meaning, corner + vec2(MEANING_END, y + 2.0), style);
        }
    }
}

/// Minutes and seconds in the room, pauses left out.
pub struct PlayTime<'a>(pub &'a Session);

impl fmt::Display for PlayTime<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0.played.0 / 1_000_000;
        write!(out, "{}:{:02}", seconds / 60, seconds % 60)
    }
}
