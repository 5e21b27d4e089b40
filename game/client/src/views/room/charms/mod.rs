//! What charms do to a room: bursts, bolts and fields.
//!
//! It is all drawn on the floor, under warnings and under all that stands. A tile shows one burst and one field at a
//! time, however many charms strike it, so that no build can bury the room.

mod bolts;

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmLook;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Tile, TileSet};

use super::RoomContext;
use super::particles::Particles;
use crate::views::space::{ROOM_VIEW, feet, scatter, vector};
use crate::views::widgets::fill;
use crate::views::{flash_gap, is_steady, palette};
use bolts::Bolts;

/// How many beats a burst lasts on a tile, and how many tiles a beat it spreads.
const BURST_LIFE: f64 = 0.75;
const SPREADS_AT: f64 = 14.0;
/// A zone of more tiles than this is drawn on every other tile.
const SMALL_ZONE: usize = 9;
/// A zone of more tiles than this tints the whole floor, for this many beats.
const WHOLE_ROOM: usize = 120;
const WASH_LIFE: f32 = 2.0;
/// A ring that is enlarged more than this looks coarse.
const WIDEST_WAVE: f32 = 3.0;
/// Bursts and fields are at their faintest when they cover this many tiles.
const CROWD: f32 = 80.0;

pub struct CharmEffects {
    /// The bursts that are playing or about to, at most one a tile.
    bursts: Vec<Burst>,
    bolts: Bolts,
    /// The last look to have struck the whole room, and when.
    wash: Option<(CharmLook, f64)>,
}

struct Burst {
    tile: Tile,
    look: CharmLook,
    born: f64,
}

impl CharmEffects {
    pub fn new() -> Self {
        Self { bursts: Vec::with_capacity(TileSet::COLUMNS * TileSet::ROWS), bolts: Bolts::new(), wash: None }
    }

    pub fn watch(
        &mut self,
        context @ RoomContext { sim, art, clock, .. }: RoomContext,
        particles: &mut Particles,
    ) {
        let gap = flash_gap(context.game);
        self.bursts.retain(|burst| clock.room - burst.born < BURST_LIFE.max(gap));
        self.bolts.expire(clock, gap);
        let mut taken: TileSet = self.bursts.iter().map(|burst| burst.tile).collect();
        for &event in &sim.events {
            match event {
                RoomEvent::Arc { look, from, to, .. } => self.bolts.add_arc(look, from, to, clock),
                RoomEvent::Burst { look, from, zone, .. } if !zone.contains(from) => {
                    self.bolts.add_beams(look, from, zone, clock);
                }
                RoomEvent::Burst { look, from, zone, .. } => {
                    let shown = thinned(zone) - taken;
                    let radius = zone.iter().map(|tile| tile.reach_to(from)).max().unwrap_or(0);
                    if zone.len() > WHOLE_ROOM {
                        self.wash = Some((look, clock.room));
                    } else if shown.len() > SMALL_ZONE / 2 && zone.is_connected() {
                        let size = ((radius as f32 + 0.5) * 2.0 / 3.0).min(WIDEST_WAVE);
                        particles.add_wave(from, size, art.look(look).color, context);
                    }
                    for tile in shown.iter() {
                        let born = clock.room + f64::from(vector(tile - from).length()) / SPREADS_AT;
                        self.bursts.push(Burst { tile, look, born });
                    }
                    taken = taken | shown;
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, context @ RoomContext { game, art, clock, .. }: RoomContext, marks: &mut Batch) {
        let glare = if is_steady(game) { 0.5 } else { 1.0 };
        if let Some((look, born)) = self.wash {
            let left = 1.0 - (clock.room - born) as f32 / WASH_LIFE;
            let color = art.look(look).color.mix(palette::INK, 0.75).faded(0.85 * glare * left.max(0.0));
            fill(marks, marks.camera().position, ROOM_VIEW, color);
        }
        draw_fields(context, marks);
        let tint = Color::WHITE.faded(glare * (1.0 - 0.25 * (self.bursts.len() as f32 / CROWD).min(1.0)));
        for burst in &self.bursts {
            let progress = ((clock.room - burst.born) / BURST_LIFE) as f32;
            if (0.0..1.0).contains(&progress) {
                let mirror = if scatter(burst.tile, 1) < 0.5 { -1.0 } else { 1.0 };
                let sprite = Sprite::new(art.look(burst.look).burst.at(progress), feet(burst.tile));
                marks.push(sprite.scale(vec2(mirror, 1.0)).tint(tint));
            }
        }
        self.bolts.draw(context, glare, marks);
    }
}

/// Draws each field as emblems in turning circles. The floor shows between them, as it never does in lava or water.
fn draw_fields(RoomContext { game, sim, art, clock }: RoomContext, marks: &mut Batch) {
    let covered = sim.fields.iter().fold(TileSet::default(), |all, field| all | field.zone);
    let strength = 0.95 - 0.4 * (covered.len() as f32 / CROWD).min(1.0);
    let mut taken = TileSet::default();
    for field in sim.fields.iter().rev() {
        let look = art.look(field.look);
        let opacity = (-clock.since(field.until)).clamp(0.3, 1.0) * strength;
        let grown = (clock.since(field.since) * 4.0 + 0.4).clamp(0.4, 1.0);
        let swell = if is_steady(game) { 0.0 } else { 0.2 * clock.throb() };
        let emblems = if field.zone.len() == 1 { field.zone } else { chequered(field.zone) };
        for tile in (field.zone - taken).iter() {
            let at = feet(tile);
            marks.push(
                Sprite::new(art.glow, at - Vec2::Y * 3.0)
                    .scale(vec2(0.55, 0.45))
                    .tint(look.color.faded(0.3 * opacity)),
            );
            if emblems.contains(tile) {
                let phase = clock.cycle(1.0) + scatter(tile, 2);
                marks.push(
                    Sprite::new(art.effects.circle.at(phase), at).tint(look.color.faded(0.8 * opacity)),
                );
                let emblem = Sprite::new(look.field.at(phase), at).scale(vec2(1.0, grown + swell));
                marks.push(emblem.tint(Color::WHITE.faded(opacity)));
            }
        }
        taken = taken | field.zone;
    }
}

/// Returns a small zone whole, and half of a large one.
fn thinned(zone: TileSet) -> TileSet {
    if zone.len() <= SMALL_ZONE { zone } else { chequered(zone) }
}

/// Returns the black tiles of a chequerboard. They are the same for every zone, so zones that overlap leave the same gaps.
fn chequered(zone: TileSet) -> TileSet {
    zone.iter().filter(|tile| (tile.x + tile.y) % 2 == 0).collect()
}
