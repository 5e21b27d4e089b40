//! Dust, sparks, petals and the screen's shake: the brief effects of a room's events.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Batch, Color, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::room::{Bomb, Outcome, RoomEvent};
use hecatia_sim::units::{Body, Ground, Tile};
use hecatia_sim::world::{Pickup, PickupKind};

use super::attack_look::AttackLook;
use super::stones::BURST_HEIGHT;
use super::{Layers, RoomContext, palette};
use crate::views::context::flash;
use crate::views::space::{FrameBeatTime, ROOM_VIEW, feet, scatter, tile_at, vector};
use crate::views::widgets::fill;

const MAX_PARTICLES: usize = 1024;
const DRIFTING_PETALS: i32 = 14;

pub struct Particles {
    live: Vec<Particle>,
    /// The room's beat of the last shake, and its strength in pixels.
    shake_impulse: (f64, f32),
    /// The last bomb's beat and colour.
    bomb_flash: (f64, Color),
}

#[derive(Clone, Copy)]
struct Particle {
    strip: Strip,
    born: f64,
    /// How many beats it lasts.
    life: f32,
    from: Vec2,
    /// How far it goes in its life, slowing down, and how high it starts and ends.
    travel: Vec2,
    heights: (f32, f32),
    /// How far it is tossed up on the way.
    toss: f32,
    angle: f32,
    size: f32,
    tint: Color,
    whiteness: f32,
    /// Whether it lies under warnings and all that stands.
    is_on_the_floor: bool,
}

impl Particles {
    pub fn new() -> Self {
        Self {
            live: Vec::with_capacity(MAX_PARTICLES),
            shake_impulse: (0.0, 0.0),
            bomb_flash: (f64::NEG_INFINITY, Color::WHITE),
        }
    }

    pub fn on_event(&mut self, event: RoomEvent, context @ RoomContext { sim, art, clock, .. }: RoomContext) {
        let art = &art.effects;
        let bodies = &sim.bodies;
        let at = |strip, tile, life| Particle::new(strip, tile, life, clock);
        match event {
            RoomEvent::Stepped { from, to, .. } => {
                let travel = vector(from - to) * 3.0;
                let dust = at(art.dust, from, 0.6);
                self.add(Particle { from: feet(from) - Vec2::Y, travel, heights: (0.0, 2.0), ..dust });
            }
            RoomEvent::Struck { body, direction } => {
                let angle = vector(direction.offset()).to_angle();
                let slash = at(art.slash, bodies[body].tile.toward(direction), 0.4);
                self.add(Particle { angle, tint: palette::BODIES[body], ..slash });
            }
            RoomEvent::Hit { by, at: tile } if self.has_room_at(tile, art.spark, clock) => {
                let toward = vector(bodies[by].tile - tile).normalize_or_zero();
                let spark = at(art.spark, tile, 0.35);
                let from = spark.from + (toward * vec2(6.0, 0.0)).round();
                self.add(Particle { from, tint: palette::BODIES[by], whiteness: 0.3, ..spark });
                if sim.stones.iter().any(|stone| stone.tile == tile) {
                    let chip = Particle {
                        heights: (12.0, 0.0),
                        toss: 9.0,
                        size: 2.0 / 3.0,
                        ..at(art.shard, tile, 0.7)
                    };
                    self.burst(chip, 2, 18.0);
                }
            }
            RoomEvent::Erupted { shape, zone } => {
                let (strip, heights) = if AttackLook::of(shape).wails {
                    (art.wail, (4.0, 4.0))
                } else {
                    (art.blast, (0.0, 0.0))
                };
                for tile in zone.iter() {
                    self.add(Particle { heights, ..at(strip, tile, 0.7) });
                }
                if zone.iter().count() > 32 {
                    self.shake_impulse = (clock.room, 2.0);
                }
            }
            RoomEvent::Blinked { from, to } => {
                self.add(at(art.poof, from, 0.6));
                self.add(Particle { from: feet(to) - Vec2::Y, heights: (0.0, 0.0), ..at(art.door, to, 1.0) });
            }
            RoomEvent::Unmasked { at: tile }
            | RoomEvent::Escaped { at: tile }
            | RoomEvent::Rose { at: tile } => {
                self.burst(at(art.poof, tile, 0.7), 3, 8.0);
            }
            RoomEvent::Opened { at: tile } => {
                self.burst(Particle { tint: palette::GOLD, ..at(art.spark, tile, 1.0) }, 8, 18.0)
            }
            RoomEvent::Took(Pickup { tile, gift: PickupKind::Key(..) | PickupKind::Upgrade }) => self.burst(
                Particle { tint: palette::GOLD, heights: (8.0, 24.0), ..at(art.spark, tile, 1.5) },
                16,
                30.0,
            ),
            RoomEvent::GateMoved { at: tile } => {
                self.burst(Particle { heights: (0.0, 2.0), ..at(art.dust, tile, 0.6) }, 4, 9.0)
            }
            RoomEvent::Rang { body, at: tile } => {
                self.add(Particle { tint: palette::BODIES[body], ..at(art.spark, tile, 0.35) })
            }
            RoomEvent::Rallied { at: tile } => {
                self.burst(Particle { heights: (24.0, 0.0), ..at(art.petal, tile, 3.0) }, 48, 120.0);
                self.shake_impulse = (clock.room, 3.0);
            }
            RoomEvent::Bombed(bomb) => self.explode(bomb, context),
            RoomEvent::Hatched { at: tile } => self.burst(at(art.petal, tile, 1.0), 6, 16.0),
            RoomEvent::FoeFell { kind, at: tile } if sim.content.foe(kind).mini_boss => {
                self.burst(Particle { heights: (20.0, 24.0), ..at(art.poof, tile, 1.0) }, 14, 36.0);
                self.burst(Particle { heights: (24.0, 0.0), ..at(art.petal, tile, 4.0) }, 64, 110.0);
                self.shake_impulse = (clock.room, 4.0);
            }
            RoomEvent::FoeFell { kind, at: tile } => {
                // She stays for a moment as a white shape, which is what a hit-stop holds.
                let shape = at(context.art.foes[kind.0].idle.frame(0).into(), tile, 0.15);
                self.add(Particle { heights: (1.0, 4.0), whiteness: flash(context.game), ..shape });
                self.add(Particle { born: clock.room + 0.08, ..at(art.poof, tile, 0.8) });
                self.add(Particle::wave(tile, 0.67, palette::MARBLE.faded(0.7), context));
                self.burst(Particle { heights: (9.0, 0.0), ..at(art.petal, tile, 1.5) }, 7, 20.0);
            }
            RoomEvent::StoneFell { at: tile } => {
                self.burst(Particle { heights: (10.0, 0.0), toss: 8.0, ..at(art.shard, tile, 0.8) }, 5, 20.0);
                self.add(Particle::wave(tile, 1.0, palette::MARBLE, context));
                self.shake_impulse = (clock.room, 2.0);
            }
            RoomEvent::Ended(Outcome::Won) => {
                for (_, body) in bodies.iter() {
                    self.burst(Particle { heights: (10.0, 30.0), ..at(art.petal, body.tile, 4.0) }, 24, 70.0);
                }
            }
            _ => {}
        }
    }

    pub fn on_party_event(
        &mut self,
        PartyEvent { subject: who, kind }: PartyEvent,
        RoomContext { sim, art, clock, .. }: RoomContext,
    ) {
        let art = &art.effects;
        let tile = match who {
            EventSubject::Body(body) => sim.bodies[body].tile,
            EventSubject::At(tile) => tile,
        };
        let at = |strip, life| Particle::new(strip, tile, life, clock);
        if let (EventSubject::Body(body), PartyEventKind::Hurt { .. } | PartyEventKind::Fell) = (who, kind) {
            self.burst(Particle { tint: palette::BODIES[body], ..at(art.spark, 0.6) }, 5, 16.0);
            self.shake_impulse = (clock.room, 2.0);
        }
        match kind {
            PartyEventKind::Hurt { is_critical: true, .. } => {
                self.add_alone(at(art.critical, 0.5), tile, clock)
            }
            PartyEventKind::Hurt { is_protected: true, .. } | PartyEventKind::Blocked => {
                self.add_alone(at(art.block, 0.4), tile, clock)
            }
            PartyEventKind::Missed => self.add_alone(at(art.graze, 0.5), tile, clock),
            PartyEventKind::Dodged => self.add_alone(at(art.dodge, 0.5), tile, clock),
            PartyEventKind::Moved => {
                self.burst(Particle { heights: (0.0, 2.0), ..at(art.dust, 0.6) }, 3, 8.0)
            }
            PartyEventKind::Healed(_) | PartyEventKind::Revived => {
                self.add(Particle { heights: (12.0, 24.0), ..at(art.heart, 1.0) })
            }
            PartyEventKind::Mended => {
                self.add(Particle { heights: (0.0, 0.0), from: feet(tile) - Vec2::Y, ..at(art.bloom, 1.0) })
            }
            _ => {}
        }
    }

    /// Bursts the broken stone that hangs over `tile`.
    pub fn shatter(&mut self, tile: Tile, context @ RoomContext { art, clock, .. }: RoomContext) {
        let art = &art.effects;
        let at = |strip, life| Particle {
            heights: (BURST_HEIGHT, 0.0),
            ..Particle::new(strip, tile, life, clock)
        };
        let hanging = Particle { heights: (BURST_HEIGHT, BURST_HEIGHT), ..at(art.spark, 0.5) };
        self.add(Particle { size: 3.0, tint: palette::GOLD, whiteness: flash(context.game), ..hanging });
        self.burst(Particle { tint: palette::GOLD, life: 0.9, ..hanging }, 8, 40.0);
        self.burst(Particle { toss: 14.0, ..at(art.shard, 1.4) }, 14, 60.0);
        self.burst(Particle { is_on_the_floor: true, ..at(art.petal, 3.0) }, 20, 56.0);
        self.add(Particle::wave(tile, 2.0, palette::GOLD, context));
        self.shake_impulse = (clock.room, 4.0);
    }

    /// Draws a bomb's colour over the whole room, fading out.
    pub fn draw_bomb_flash(&self, RoomContext { game, clock, .. }: RoomContext, overlay: &mut Batch) {
        let left = 1.0 - (clock.room - self.bomb_flash.0) as f32;
        if left > 0.0 {
            fill(overlay, Vec2::ZERO, ROOM_VIEW, self.bomb_flash.1.faded(0.6 * left * left * flash(game)));
        }
    }

    /// Returns the camera's offset, in whole pixels.
    pub fn shake(&self, RoomContext { game, clock, .. }: RoomContext) -> Vec2 {
        let age = (clock.room - self.shake_impulse.0) as f32;
        let strength = if game.profile.settings.calm {
            0.0
        } else {
            self.shake_impulse.1 * (1.0 - age * 2.0).clamp(0.0, 1.0)
        };
        (vec2((age * 41.0).sin(), (age * 29.0).cos()) * strength).round()
    }

    pub fn draw(&mut self, context: RoomContext, layers: &mut Layers) {
        let progress = |particle: &Particle| (context.clock.room - particle.born) as f32 / particle.life;
        self.live.retain(|particle| progress(particle) < 1.0);
        for particle in self.live.iter().filter(|particle| progress(particle) >= 0.0) {
            let batch = if particle.is_on_the_floor { &mut *layers.marks } else { &mut *layers.standing };
            batch.push(particle.sprite(progress(particle)));
        }
        draw_drifting_petals(context, layers);
    }

    /// Spreads a bomb's particles over the floor from each body that is in it.
    fn explode(&mut self, bomb: Bomb, RoomContext { sim, art, clock, .. }: RoomContext) {
        let art = &art.effects;
        let mut color = None;
        for body in Body::ALL.into_iter().filter(|&body| bomb.0[body]) {
            let strip = [art.flame, art.bloom, art.moonbeam][body as usize];
            let from = sim.bodies[body].tile;
            let is_struck =
                |&(tile, ground): &(Tile, Ground)| !ground.is_solid() && scatter(tile, body as u32) < 0.15;
            for (tile, _) in sim.room.tiles().filter(is_struck) {
                let born = clock.room + f64::from(vector(tile - from).length()) / 24.0;
                self.add(Particle {
                    born,
                    heights: (0.0, 0.0),
                    from: feet(tile) - Vec2::Y,
                    ..Particle::new(strip, tile, 0.7, clock)
                });
            }
            color = Some(color.map_or(palette::BODIES[body], |color: Color| color.mix(Color::WHITE, 0.6)));
        }
        self.shake_impulse = (clock.room, 2.0 + 1.5 * bomb.cost() as f32);
        self.bomb_flash = (clock.room, color.unwrap_or(Color::WHITE));
    }

    fn add(&mut self, particle: Particle) {
        if self.live.len() < MAX_PARTICLES {
            self.live.push(particle);
        }
    }

    /// Adds a particle, unless another of its kind is still playing on `tile`.
    fn add_alone(&mut self, particle: Particle, tile: Tile, clock: FrameBeatTime) {
        if self.has_room_at(tile, particle.strip, clock) {
            self.add(particle);
        }
    }

    fn has_room_at(&self, tile: Tile, strip: Strip, clock: FrameBeatTime) -> bool {
        let is_playing =
            |other: &Particle| other.strip == strip && clock.room - other.born < other.life.into();
        !self.live.iter().any(|other| is_playing(other) && tile_at(other.from) == tile)
    }

    fn burst(&mut self, like: Particle, count: i32, reach: f32) {
        for index in 0..count {
            let chance = |salt| scatter(Tile::new(index, (like.born * 24.0) as i32), salt);
            let way = Vec2::from_angle((index as f32 + chance(0)) / count as f32 * TAU) * vec2(1.0, 0.7);
            let life = like.life * (0.7 + 0.3 * chance(1));
            self.add(Particle { travel: way * reach * (0.4 + 0.6 * chance(2)), life, ..like });
        }
    }
}

impl Particle {
    /// Makes a particle that stands still, at the height of a body's middle.
    fn new(strip: Strip, tile: Tile, life: f32, clock: FrameBeatTime) -> Self {
        Self {
            strip,
            born: clock.room,
            life,
            from: feet(tile) + Vec2::Y,
            travel: Vec2::ZERO,
            heights: (9.0, 9.0),
            toss: 0.0,
            angle: 0.0,
            size: 1.0,
            tint: Color::WHITE,
            whiteness: 0.0,
            is_on_the_floor: false,
        }
    }

    /// Makes a ring that spreads over the floor.
    fn wave(tile: Tile, size: f32, tint: Color, RoomContext { art, clock, .. }: RoomContext) -> Self {
        Self {
            heights: (1.0, 1.0),
            is_on_the_floor: true,
            size,
            tint,
            ..Self::new(art.effects.wave, tile, 0.6, clock)
        }
    }

    fn sprite(&self, progress: f32) -> Sprite {
        let eased = 1.0 - (1.0 - progress).powi(3);
        // A long-lived particle loops its frames and fades out.
        let (loops, opacity) = if self.life > 1.0 { (self.life, (1.0 - progress) * 4.0) } else { (1.0, 1.0) };
        Sprite::new(self.strip.at(progress * loops), self.from + self.travel * eased)
            .lift(
                self.heights.0
                    + (self.heights.1 - self.heights.0) * eased
                    + self.toss * (progress * PI).sin(),
            )
            .rotation(self.angle)
            .scale(Vec2::splat(self.size))
            .flash(self.whiteness)
            .tint(self.tint.faded(opacity))
    }
}

/// A few faint petals blow across the room for as long as a stone is left in it.
fn draw_drifting_petals(RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let size = feet(sim.room.size()) - feet(Tile::new(1, 1));
    for index in 0..DRIFTING_PETALS * sim.stones_left().min(4) as i32 / 4 {
        let chance = |salt| scatter(Tile::new(index, 0), salt);
        let fall = (clock.cycle(24.0 + 16.0 * f64::from(chance(0))) + chance(1)).fract();
        let across = (chance(2) + fall * 0.3).fract() + 0.01 * (fall * 30.0).sin();
        let petal =
            Sprite::new(art.effects.petal.at(fall * 16.0), feet(Tile::default()) + vec2(across, 1.0) * size);
        layers
            .standing
            .push(petal.lift((1.0 - fall) * size.y).tint(Color::WHITE.faded(0.5 * (fall * TAU / 2.0).sin())));
    }
}
