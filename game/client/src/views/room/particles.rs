//! Dust, sparks, petals and the screen's shake: what happenings leave behind for a moment.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Batch, Color, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};

use super::{Layers, RoomScene, palette};
use crate::views::flash;
use crate::views::space::{Clock, ROOM_VIEW, feet, scatter, vector};
use crate::views::widgets::fill;
use hecatia_sim::content::AttackShape;
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::room::{Bomb, Outcome, RoomEvent};
use hecatia_sim::units::{Body, Ground, Tile};
use hecatia_sim::world::{Pickup, PickupKind};

const MOST_PARTICLES: usize = 1024;
const DRIFTING_PETALS: i32 = 14;

pub struct Particles {
    live: Vec<Particle>,
    /// The last jolt: its beat of the room, and its strength in pixels.
    jolt: (f64, f32),
    /// The last bomb's beat and colour.
    wash: (f64, Color),
}

#[derive(Clone, Copy)]
struct Particle {
    strip: Strip,
    born: f64,
    /// In beats.
    life: f32,
    from: Vec2,
    /// How far it goes in its life, slowing down, and how high it starts and ends.
    travel: Vec2,
    heights: (f32, f32),
    angle: f32,
    tint: Color,
}

impl Particles {
    pub fn new() -> Self {
        Self {
            live: Vec::with_capacity(MOST_PARTICLES),
            jolt: (0.0, 0.0),
            wash: (f64::NEG_INFINITY, Color::WHITE),
        }
    }

    pub fn notice(&mut self, happening: RoomEvent, scene @ RoomScene { sim, art, clock, .. }: RoomScene) {
        let (art, bodies) = (&art.effects, &sim.bodies);
        let at = |strip, tile, life| Particle::new(strip, tile, life, clock);
        match happening {
            RoomEvent::Stepped { from, to, .. } => {
                let (travel, dust) = (vector(from - to) * 3.0, at(art.dust, from, 0.6));
                self.add(Particle { from: feet(from) - Vec2::Y, travel, heights: (0.0, 2.0), ..dust });
            }
            RoomEvent::Struck { body, direction } => {
                let (angle, slash) = (
                    vector(direction.offset()).to_angle(),
                    at(art.slash, bodies[body].tile.toward(direction), 0.4),
                );
                self.add(Particle { angle, tint: palette::BODIES[body], ..slash });
            }
            RoomEvent::Hit { by, at: tile } => {
                let (toward, spark) =
                    (vector(bodies[by].tile - tile).normalize_or_zero(), at(art.spark, tile, 0.35));
                let from = spark.from + (toward * vec2(6.0, 0.0)).round();
                self.add(Particle { from, tint: palette::BODIES[by], ..spark });
            }
            RoomEvent::Erupted { shape, zone } => {
                let strip = if shape == AttackShape::Ring { art.wail } else { art.blast };
                let heights = if shape == AttackShape::Ring { (4.0, 4.0) } else { (0.0, 0.0) };
                zone.iter().for_each(|tile| self.add(Particle { heights, ..at(strip, tile, 0.7) }));
                self.jolt = if zone.iter().count() > 32 { (clock.room, 2.0) } else { self.jolt };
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
                self.jolt = (clock.room, 3.0);
            }
            RoomEvent::Bombed(bomb) => self.explode(bomb, scene),
            RoomEvent::Hatched { at: tile } => self.burst(at(art.petal, tile, 1.0), 6, 16.0),
            RoomEvent::FoeFell { kind, at: tile } if sim.content.foe(kind).mini_boss => {
                self.burst(Particle { heights: (20.0, 24.0), ..at(art.poof, tile, 1.0) }, 14, 36.0);
                self.burst(Particle { heights: (24.0, 0.0), ..at(art.petal, tile, 4.0) }, 64, 110.0);
                self.jolt = (clock.room, 4.0);
            }
            RoomEvent::FoeFell { at: tile, .. } => {
                self.add(at(art.poof, tile, 0.8));
                self.burst(Particle { heights: (9.0, 0.0), ..at(art.petal, tile, 1.5) }, 7, 20.0);
            }
            RoomEvent::StoneFell { at: tile } => {
                self.burst(at(art.poof, tile, 1.0), 5, 14.0);
                self.burst(Particle { heights: (14.0, 0.0), ..at(art.petal, tile, 3.0) }, 36, 56.0);
                self.jolt = (clock.room, 3.0);
            }
            RoomEvent::Ended(Outcome::Won) => {
                for (_, body) in bodies.iter() {
                    self.burst(Particle { heights: (10.0, 30.0), ..at(art.petal, body.tile, 4.0) }, 24, 70.0);
                }
            }
            _ => {}
        }
    }

    pub fn hear(
        &mut self,
        PartyEvent { subject: who, kind: fate }: PartyEvent,
        RoomScene { sim, art, clock, .. }: RoomScene,
    ) {
        let (art, tile) = (
            &art.effects,
            match who {
                EventSubject::Body(body) => sim.bodies[body].tile,
                EventSubject::At(tile) => tile,
            },
        );
        let at = |strip, life| Particle::new(strip, tile, life, clock);
        if let (EventSubject::Body(body), PartyEventKind::Hurt { .. } | PartyEventKind::Fell) = (who, fate) {
            self.burst(Particle { tint: palette::BODIES[body], ..at(art.spark, 0.6) }, 5, 16.0);
            self.jolt = (clock.room, 2.0);
        }
        match fate {
            PartyEventKind::Hurt { is_critical: true, .. } => self.add(at(art.critical, 0.5)),
            PartyEventKind::Hurt { is_protected: true, .. } | PartyEventKind::Blocked => {
                self.add(at(art.block, 0.4))
            }
            PartyEventKind::Missed => self.add(at(art.miss, 0.5)),
            PartyEventKind::Dodged => self.add(at(art.dodge, 0.5)),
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

    /// A bomb's colour over the whole room, dying away.
    pub fn draw_wash(&self, RoomScene { game, clock, .. }: RoomScene, overlay: &mut Batch) {
        let left = 1.0 - (clock.room - self.wash.0) as f32;
        if left > 0.0 {
            fill(overlay, Vec2::ZERO, ROOM_VIEW, self.wash.1.faded(0.6 * left * left * flash(game)));
        }
    }

    /// How far the camera is thrown, in whole pixels.
    pub fn shake(&self, RoomScene { game, clock, .. }: RoomScene) -> Vec2 {
        let age = (clock.room - self.jolt.0) as f32;
        let strength = if game.settings.calm { 0.0 } else { self.jolt.1 * (1.0 - age * 2.0).clamp(0.0, 1.0) };
        (vec2((age * 41.0).sin(), (age * 29.0).cos()) * strength).round()
    }

    pub fn draw(&mut self, scene: RoomScene, layers: &mut Layers) {
        let progress = |particle: &Particle| (scene.clock.room - particle.born) as f32 / particle.life;
        self.live.retain(|particle| progress(particle) < 1.0);
        layers.standing.extend(
            self.live
                .iter()
                .filter(|particle| progress(particle) >= 0.0)
                .map(|particle| particle.sprite(progress(particle))),
        );
        draw_drifting_petals(scene, layers);
    }

    /// Each body's part spreads from her over the floor.
    fn explode(&mut self, bomb: Bomb, RoomScene { sim, art, clock, .. }: RoomScene) {
        let (art, mut color) = (&art.effects, None);
        for body in Body::ALL.into_iter().filter(|&body| bomb.0[body]) {
            let (strip, from) = ([art.flame, art.bloom, art.moonbeam][body as usize], sim.bodies[body].tile);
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
        (self.jolt, self.wash) =
            ((clock.room, 2.0 + 1.5 * bomb.cost() as f32), (clock.room, color.unwrap_or(Color::WHITE)));
    }

    fn add(&mut self, particle: Particle) {
        if self.live.len() < MOST_PARTICLES {
            self.live.push(particle);
        }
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
    /// It stands still, at the height of somebody's middle.
    fn new(strip: Strip, tile: Tile, life: f32, clock: Clock) -> Self {
        Self {
            strip,
            born: clock.room,
            life,
            from: feet(tile) + Vec2::Y,
            travel: Vec2::ZERO,
            heights: (9.0, 9.0),
            angle: 0.0,
            tint: Color::WHITE,
        }
    }

    fn sprite(&self, progress: f32) -> Sprite {
        let eased = 1.0 - (1.0 - progress).powi(3);
        // What lives long loops its frames, and fades instead of running out of them.
        let (loops, opacity) = if self.life > 1.0 { (self.life, (1.0 - progress) * 4.0) } else { (1.0, 1.0) };
        Sprite::new(self.strip.at(progress * loops), self.from + self.travel * eased)
            .lift(self.heights.0 + (self.heights.1 - self.heights.0) * eased)
            .rotation(self.angle)
            .tint(self.tint.faded(opacity))
    }
}

/// A few faint petals blow across the room for as long as a stone is left in it.
fn draw_drifting_petals(RoomScene { sim, art, clock, .. }: RoomScene, layers: &mut Layers) {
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
