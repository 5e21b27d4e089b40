//! What rooms, the stage and the HUD share of the groove: its colours, its recent moments and its meter.

use hecatia_engine::draw::{Align, Color, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{Groove, GrooveEvent};
use hecatia_sim::room::{RoomEvent, RoomSim};
use hecatia_sim::session::Session;
use hecatia_sim::units::Beats;

use super::pen::Pen;
use super::{DrawContext, palette};
use crate::words::counted;

/// The colour of each level.
pub const COLORS: [Color; Groove::TOP_LEVEL + 1] =
    [palette::MARBLE, palette::TEAL, palette::GOLD, palette::FIRE];
/// The meter begins to dim when this few beats are left before a lapse.
const LAPSE_WARNING: Beats = Beats::BAR;
/// How many beats a change of level is marked for.
const CHANGE_STAYS: f64 = 1.0;

/// Returns the groove, unless the run's rules have none.
pub fn of(session: &Session) -> Option<&Groove> {
    session.content.rules.rhythm.is_some().then(|| &session.party().groove)
}

/// Whether a Trinity has struck in this frame. The level that it costs is not shown as a loss.
pub fn is_being_spent(sim: &RoomSim) -> bool {
    sim.events.iter().any(|event| matches!(event, RoomEvent::Trinity { .. }))
}

/// Returns the share of the way to the next level.
pub fn share(groove: &Groove) -> f32 {
    let (made, needed) = groove.progress();
    made as f32 / needed as f32
}

/// The room's beats at which the groove last counted, rose and dropped.
#[derive(Clone, Copy)]
pub struct GrooveMoments {
    counted_at: f64,
    rose_at: f64,
    dropped_at: f64,
}

impl Default for GrooveMoments {
    fn default() -> Self {
        Self { counted_at: f64::NEG_INFINITY, rose_at: f64::NEG_INFINITY, dropped_at: f64::NEG_INFINITY }
    }
}

impl GrooveMoments {
    pub fn watch(&mut self, session: &Session, now: f64) {
        for event in &session.party().groove_events {
            match event {
                GrooveEvent::Counted => self.counted_at = now,
                GrooveEvent::Rose => self.rose_at = now,
                GrooveEvent::Dropped if session.sim().is_some_and(is_being_spent) => {}
                GrooveEvent::Dropped => self.dropped_at = now,
                GrooveEvent::Accented { .. } | GrooveEvent::OffBeat { .. } => {}
            }
        }
    }

    /// Returns 1 as a beat counts, falling to 0 a third of a beat later.
    pub fn pulse(self, now: f64) -> f32 {
        (1.0 - (now - self.counted_at) as f32 * 3.0).max(0.0)
    }

    /// Returns 1 as the level rises, falling to 0.
    pub fn rise(self, now: f64) -> f32 {
        (1.0 - (now - self.rose_at) / CHANGE_STAYS).max(0.0) as f32
    }

    /// Returns the meter's colour. It whitens at a count, and greys after a drop or as a lapse comes near.
    pub fn color(self, groove: &Groove, now: f64, is_steady: bool) -> Color {
        let left = groove.beats_left().0 as f32 / LAPSE_WARNING.0 as f32;
        let lapsing = if groove.is_live { 1.0 - left } else { 0.0 };
        let dropped = (1.0 - (now - self.dropped_at) / CHANGE_STAYS) as f32;
        let white = if is_steady { 0.0 } else { 0.7 * self.pulse(now) };
        COLORS[groove.level()].mix(palette::ASH, lapsing.max(dropped)).mix(palette::MARBLE, white)
    }

    /// Draws the multiplier, a cell for each level and the chain in a row 66 pixels wide, for the HUD.
    pub fn draw_row(self, pen: &mut Pen, corner: Vec2) {
        let DrawContext { game, clock, .. } = pen.context;
        let Some(groove) = of(&game.run.session) else { return };
        let color = self.color(groove, clock.room, super::is_steady(game));
        pen.fill(corner, vec2(66.0, 9.0), palette::INK);
        pen.write(format_args!("×{}", groove.multiplier()), corner + vec2(2.0, 1.0), color);
        draw_cells(pen, groove, color, corner + vec2(16.0, 2.0), vec2(9.0, 5.0));
        if groove.chain > 0 {
            pen.text(groove.chain, corner + vec2(65.0, 1.0), palette::MARBLE, Align::Right);
        }
    }

    /// Draws the same, larger, beside a hallway's lanes. `left` is the middle of its left edge.
    pub fn draw_large(self, pen: &mut Pen, left: Vec2) {
        let DrawContext { game, art, clock } = pen.context;
        let Some(groove) = of(&game.run.session) else { return };
        let is_steady = super::is_steady(game);
        let color = self.color(groove, clock.room, is_steady);
        let style = TextStyle::new(color).outline(palette::INK);
        let hop = if is_steady { 0.0 } else { (3.0 * self.rise(clock.room)).round() };
        art.font.draw(
            pen.batch,
            format_args!("×{}", groove.multiplier()),
            left - Vec2::Y * (7.0 + hop),
            style.scale(2.0),
        );
        draw_cells(pen, groove, color, left + vec2(28.0, 3.0), vec2(18.0, 4.0));
        if groove.chain > 1 {
            let words = game.words();
            let chain = groove.chain;
            pen.write(
                counted!(words, "{chain} in a row", "{chain} in a row", chain),
                left + vec2(28.0, -7.0),
                palette::MARBLE,
            );
        }
    }
}

/// Draws a cell of `size` for each level above the first.
fn draw_cells(pen: &mut Pen, groove: &Groove, color: Color, corner: Vec2, size: Vec2) {
    for cell in 0..Groove::TOP_LEVEL {
        let at = corner + Vec2::X * (size.x + 1.0) * cell as f32;
        let filled = (groove.level() as f32 + share(groove) - cell as f32).clamp(0.0, 1.0);
        pen.fill(at, size, palette::SLATE);
        pen.fill(at, size.with_x((size.x * filled).ceil()), color);
    }
}
