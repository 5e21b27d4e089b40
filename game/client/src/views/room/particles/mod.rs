//! Dust, sparks, petals and the screen's shake: the brief effects of a room's events.

mod events;
mod goals;
mod particle;
mod run_rules;

use std::f32::consts::TAU;

use hecatia_engine::draw::{Batch, Color, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmLook;
use hecatia_sim::room::Bomb;
use hecatia_sim::units::{Body, Ground, Tile, Trio};

use super::stones::BURST_HEIGHT;
use super::{Layers, RoomContext, palette};
use crate::views::context::{flash, flash_gap};
use crate::views::space::{ROOM_VIEW, feet, scatter, tile_at, vector};
use crate::views::widgets::fill;
use particle::Particle;

const MAX_PARTICLES: usize = 1024;

pub struct Particles {
    live: Vec<Particle>,
    /// The room's beat of the last shake, and its strength in pixels.
    shake_impulse: (f64, f32),
    /// The last bomb's beat and colour.
    bomb_flash: (f64, Color),
}

impl Particles {
    pub fn new() -> Self {
        Self {
            live: Vec::with_capacity(MAX_PARTICLES),
            shake_impulse: (0.0, 0.0),
            bomb_flash: (f64::NEG_INFINITY, Color::WHITE),
        }
    }

    /// Adds a ring that spreads over the floor. At a `size` of 1 it reaches a tile and a half.
    pub fn add_wave(&mut self, tile: Tile, size: f32, tint: Color, context: RoomContext) {
        self.add(Particle::wave(tile, size, tint, context));
    }

    /// Bursts the broken stone that hangs over `tile`, as one of `together`.
    pub fn shatter(
        &mut self,
        tile: Tile,
        together: usize,
        context @ RoomContext { art, clock, .. }: RoomContext,
    ) {
        let glint = art.look(CharmLook::Light).mote;
        let art = &art.effects;
        let at = |strip, life| Particle {
            heights: (BURST_HEIGHT, 0.0),
            ..Particle::new(strip, tile, life, clock)
        };
        let hanging = |strip, life| Particle { heights: (BURST_HEIGHT, BURST_HEIGHT), ..at(strip, life) };
        // Stones that burst together share the debris.
        let count = |most: usize| (most / together.isqrt().max(1)) as i32;
        self.add(Particle {
            size: 2.0,
            tint: palette::GOLD,
            whiteness: flash(context.game),
            ..hanging(art.spark, 0.4)
        });
        self.burst(hanging(glint, 0.9), count(10), 46.0);
        self.burst(Particle { toss: 14.0, ..at(art.shard, 1.3) }, count(12), 56.0);
        self.burst(Particle { is_on_the_floor: true, ..at(art.petal, 2.0) }, count(12), 50.0);
        self.add_wave(tile, 2.0, palette::GOLD, context);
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

    /// `bodies` has where each body's feet are drawn. Nothing is drawn over her.
    pub fn draw(&mut self, context: RoomContext, bodies: Trio<Vec2>, layers: &mut Layers) {
        let progress = |particle: &Particle| (context.clock.room - particle.born) as f32 / particle.life;
        // One that has ended is kept for a while, so that `has_room_at` can tell how lately it played.
        let gap = flash_gap(context.game);
        self.live.retain(|particle| progress(particle) < 1.0 || context.clock.room - particle.born < gap);
        for particle in self.live.iter().filter(|particle| (0.0..1.0).contains(&progress(particle))) {
            let (at, height) = particle.place(progress(particle));
            let is_over = |feet: &Vec2| {
                (at - Vec2::Y * height - (*feet - Vec2::Y * 12.0)).abs().cmplt(vec2(11.0, 15.0)).all()
            };
            let batch = if particle.is_on_the_floor || bodies.0.iter().any(is_over) {
                &mut *layers.marks
            } else {
                &mut *layers.standing
            };
            batch.push(particle.sprite(progress(particle)));
        }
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

    /// Adds a particle, unless another of its kind has just played on `tile`.
    fn add_alone(&mut self, particle: Particle, tile: Tile) {
        if self.has_room_at(tile, particle.strip) {
            self.add(particle);
        }
    }

    fn has_room_at(&self, tile: Tile, strip: Strip) -> bool {
        !self.live.iter().any(|other| other.strip == strip && tile_at(other.from) == tile)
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
