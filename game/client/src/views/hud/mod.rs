//! The strip under the room: the beat, a panel for each body, and a wing on either side.

mod aspect;
mod charms;
mod panel;
mod wings;

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::Circumstance;
use hecatia_sim::units::{Beats, Body};

use super::groove::{self, GrooveMoments};
use super::pen::Pen;
use super::space::{ROOM_VIEW, SCREEN};
use super::{DrawContext, palette};
use charms::CharmSockets;

pub use panel::draw_portrait;

const WING: f32 = 72.0;
const PILLAR: f32 = 10.0;
const PANEL: f32 = 72.0;
/// Beat markers slide in from both ends of the frieze, and meet in its middle on the beat.
const BEAT_TRACK: Vec2 = vec2(SCREEN.x / 2.0, ROOM_VIEW.y + 5.0);
const BEAT_SPACING: f32 = 30.0;
const BEATS_SHOWN: i64 = 4;

/// What the HUD remembers from frame to frame.
#[derive(Default)]
pub struct Hud {
    groove: GrooveMoments,
    charms: CharmSockets,
}

impl Hud {
    pub fn draw(&mut self, context: DrawContext, batch: &mut Batch) {
        self.groove.watch(&context.game.run.session, context.clock.room);
        self.charms.watch(context);
        let art = &context.art.hud;
        let top = ROOM_VIEW.y;
        batch.push(Sprite::new(art.wing.frame(0), vec2(0.0, top)));
        batch.push(Sprite::new(art.wing.frame(0), vec2(SCREEN.x, top)).scale(vec2(-1.0, 1.0)));
        batch.push(Sprite::new(art.frame.frame(0), vec2(WING, top)));
        draw_beat(context, batch);
        let pen = &mut Pen { context, batch };
        for body in Body::ALL {
            panel::draw(pen, body, vec2(WING + PILLAR + f32::from(body as u8) * (PANEL + PILLAR), top));
        }
        aspect::draw_emblem(pen);
        wings::draw_progress(pen, vec2(0.0, top));
        wings::draw_supplies(pen, vec2(SCREEN.x - WING, top));
        self.groove.draw_row(pen, vec2(3.0, top + 2.0));
        super::race::draw_lead(pen);
        self.charms.draw(pen);
    }
}

/// Draws the beat track. In the groove its markers take the colour of the level, and notes bounce beside its middle.
fn draw_beat(DrawContext { game, art, clock }: DrawContext, batch: &mut Batch) {
    let phase = clock.cycle(1.0);
    let is_in_groove = game.run.session.party()[Body::Hell].is(Circumstance::Groove);
    let color = groove::of(&game.run.session).map_or(palette::GOLD, |groove| groove::COLORS[groove.level()]);
    for ahead in 1..=BEATS_SHOWN {
        let starts_bar = (clock.song.floor() as i64 + ahead).rem_euclid(Beats::BAR.0) == 0;
        let beats_away = ahead as f32 - phase;
        let tint =
            if is_in_groove { color } else { Color::WHITE }.faded((BEATS_SHOWN as f32 - beats_away) * 2.0);
        for side in [-BEAT_SPACING, BEAT_SPACING] {
            batch.push(
                Sprite::new(art.hud.tick.frame(starts_bar.into()), BEAT_TRACK + Vec2::X * side * beats_away)
                    .tint(tint),
            );
        }
    }
    let dimness = (phase * 5.0).clamp(f32::from(u8::from(game.profile.settings.calm)), 2.0) as usize;
    batch.push(Sprite::new(art.hud.beat.frame(dimness), BEAT_TRACK));
    for side in [-14.0, 14.0].into_iter().filter(|_| is_in_groove) {
        batch.push(Sprite::new(
            art.icons.groove.frame(0),
            BEAT_TRACK + vec2(side, -(2.0 * clock.throb()).round()),
        ));
    }
}
