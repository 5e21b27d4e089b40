//! The groove in a room: a meter around the bodies' feet, a tag under whoever was played last, and lights in the floor.

use hecatia_engine::draw::{Align, Batch, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{Groove, GrooveEvent};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Body, Tile, Trio};

use super::{BusyTiles, RoomContext, palette};
use crate::views::digits::SmallNumber;
use crate::views::groove::{self, COLORS, GrooveMoments};
use crate::views::is_steady;
use crate::views::placard::Area;
use crate::views::space::{TILE, corner, vector};
use crate::views::widgets::fill;

/// Bodies who are closer than this many pixels share one meter.
const METER_WIDTH: f32 = 28.0;
/// The room that the tag needs.
const TAG: Vec2 = vec2(16.0, 14.0);
/// How many beats "early" or "late" stays.
const VERDICT_STAYS: f64 = 1.0;

#[derive(Default)]
pub struct RoomGroove {
    moments: GrooveMoments,
    /// The body who was played last, since the player is looking at her.
    lead: Option<Body>,
    /// Whether the last tap off the beat was late, and the room's beat of it.
    off_beat: Option<(bool, f64)>,
}

impl RoomGroove {
    pub fn watch(&mut self, RoomContext { game, sim, clock, .. }: RoomContext) {
        self.moments.watch(&game.run.session, clock.room);
        for event in &sim.events {
            if let RoomEvent::Stepped { body, .. } | RoomEvent::Struck { body, .. } = *event {
                self.lead = Some(body);
            }
        }
        for &event in &sim.party.groove_events {
            match event {
                GrooveEvent::Accented { body } => {
                    self.lead = Some(body);
                    self.off_beat = None;
                }
                GrooveEvent::OffBeat { body, is_late } => {
                    self.lead = Some(body);
                    self.off_beat = Some((is_late, clock.room));
                }
                GrooveEvent::Counted | GrooveEvent::Rose | GrooveEvent::Dropped => {}
            }
        }
    }

    pub fn draw_meters(
        &self,
        RoomContext { game, art, clock, .. }: RoomContext,
        feet: Trio<Vec2>,
        marks: &mut Batch,
    ) {
        let Some(groove) = groove::of(&game.run.session).filter(|it| it.is_live && it.count > 0) else {
            return;
        };
        let color = self.moments.color(groove, clock.room, is_steady(game));
        let filled = (groove::share(groove) * (art.groove.meter.count() - 1) as f32).ceil() as usize;
        let mut drawn = Trio([false; 3]);
        for body in self.lead.into_iter().chain(Body::ALL) {
            if Body::ALL
                .into_iter()
                .all(|other| !drawn[other] || feet[other].distance(feet[body]) > METER_WIDTH)
            {
                drawn[body] = true;
                let at = feet[body] - Vec2::Y;
                marks.push(Sprite::new(art.groove.track.frame(0), at));
                marks.push(
                    Sprite::new(art.groove.meter.frame(art.groove.meter.count() - 1), at)
                        .tint(color.faded(0.2)),
                );
                marks.push(Sprite::new(art.groove.meter.frame(filled), at).tint(color));
            }
        }
    }

    /// Draws the multiplier and the chain by the last body to be played, or how her tap was off the beat.
    pub fn draw_tag(&self, context: RoomContext, feet: Trio<Vec2>, origin: Vec2, overlay: &mut Batch) {
        let RoomContext { game, sim, art, clock, .. } = context;
        let Some((groove, lead)) = groove::of(&game.run.session).filter(|it| it.is_live).zip(self.lead)
        else {
            return;
        };
        let places = [vec2(0.0, 12.0), vec2(0.0, -38.0), vec2(26.0, -6.0), vec2(-26.0, -6.0)]
            .map(|away| feet[lead] + away);
        let busy = BusyTiles::of(sim);
        let is_clear =
            |&at: &Vec2| busy.is_clear(Area { corner: at - vec2(8.0, 3.0), size: TAG }, Vec2::ZERO);
        let Some(at) = places.into_iter().find(is_clear).map(|at| (at - origin).round()) else { return };
        if let Some((is_late, _)) = self.off_beat.filter(|&(_, then)| clock.room - then < VERDICT_STAYS) {
            let word = if is_late { game.words().tr("late") } else { game.words().tr("early") };
            let style = TextStyle::new(palette::FROST).outline(palette::INK).align(Align::Centre);
            art.font.draw(overlay, word, at - Vec2::Y * 3.0, style);
            return;
        }
        let color = self.moments.color(groove, clock.room, is_steady(game));
        let swell =
            if game.profile.settings.calm { 0.0 } else { (self.moments.rise(clock.room) * 3.0).ceil() / 3.0 };
        let times = SmallNumber { value: groove.multiplier() as u32, color, scale: 1.0 + swell };
        let chain = SmallNumber { value: groove.chain, color: palette::MARBLE, scale: 1.0 };
        let times_width = times.size().x + 4.0 * times.scale;
        if groove.level() > 0 {
            times.draw_as_multiplier(art, at - Vec2::X * (times_width / 2.0).round(), overlay);
        }
        // The chain has a line of its own, or the two numbers would read as one.
        if groove.chain > 1 {
            chain.draw(
                art,
                at + Vec2::Y * if groove.level() > 0 { times.size().y + 1.0 } else { 0.0 },
                overlay,
            );
        }
    }
}

/// Lights a tile of the floor. The two colours of a chequerboard brighten in turn, so that the beat can be seen, and
/// each level of the groove adds a larger pattern.
pub fn light_floor(RoomContext { game, sim, art, clock }: RoomContext, tile: Tile, marks: &mut Batch) {
    let level = sim.party.groove.level();
    let is_steady = is_steady(game);
    let turn = if is_steady { 0 } else { clock.song.floor() as i64 };
    let is_its_turn = (i64::from(tile.x + tile.y) + turn) % 2 == 0;
    let fading = if is_steady { 0.3 } else { 1.0 - clock.cycle(1.0) };
    if is_its_turn && (level > 0 || !game.profile.settings.calm) {
        let light = [0.05, 0.08, 0.1, 0.13][level] * if level == 0 { 1.0 - clock.cycle(1.0) } else { fading };
        // Warm squares would look like warnings.
        let color = if level == 0 { palette::STONE } else { palette::TEAL };
        fill(marks, corner(tile), Vec2::splat(TILE), color.faded(light));
    }
    if level == 0 || !is_its_turn && level < Groove::TOP_LEVEL {
        return;
    }
    // The floor is brightest around the bodies, where the player is looking, and stays quiet elsewhere.
    let distance =
        sim.bodies.0.iter().map(|body| vector(tile - body.tile).length_squared()).fold(f32::MAX, f32::min);
    let nearness = (1.0 - distance.sqrt() / 9.0).max(0.3);
    let (pattern, color, strength) = match level {
        _ if !is_its_turn => (0, palette::FROST, 0.4),
        // The bodies' three colours run in diagonal bands.
        Groove::TOP_LEVEL => {
            (2, palette::GLOWS.0[(tile.x + tile.y + turn as i32).rem_euclid(3) as usize], 0.25 + 0.4 * fading)
        }
        _ => (level - 1, COLORS[level], 0.25 + 0.35 * fading),
    };
    marks.push(
        Sprite::new(art.groove.floor.frame(pattern), corner(tile)).tint(color.faded(strength * nearness)),
    );
}
