//! What moves in a room's air. It is all faint, and none of it is pink, so that it is never taken for a shot.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Tile;
use hecatia_sim::world::RoomAirEffect;

use super::{Layers, RoomContext};
use crate::views::palette;
use crate::views::space::{TILE, corner, feet, scatter, vector};

const DRIFTING_PETALS: i32 = 8;

/// A particle that starts again in a new place each time that its life ends.
struct AirParticle {
    /// The point on the ground under it.
    at: Vec2,
    /// The share of its life that has passed.
    age: f32,
    random: f32,
}

pub fn draw(context @ RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    draw_drifting_petals(context, layers);
    let air = art.skin(&sim.room.skin).skin.air;
    let (count, life) = match air {
        RoomAirEffect::Still => return,
        RoomAirEffect::Rain => (70, 1.0),
        RoomAirEffect::Sand => (40, 3.0),
        RoomAirEffect::Drips | RoomAirEffect::Steam => (9, 4.0),
        RoomAirEffect::Moths | RoomAirEffect::Wisps => (8, 16.0),
        RoomAirEffect::Motes | RoomAirEffect::Embers | RoomAirEffect::Leaves => (22, 10.0),
    };
    for index in 0..count {
        // Drips land on the half beat.
        let time =
            (clock.song + f64::from(index) / if air == RoomAirEffect::Drips { 2.0 } else { 0.37 }) / life;
        let chance = |salt| scatter(Tile::new(index, time.floor() as i32), salt);
        let at =
            corner(Tile::default()) + (vec2(chance(0), chance(1)) * vector(sim.room.size()) * TILE).round();
        draw_particle(
            air,
            AirParticle { at, age: time.rem_euclid(1.0) as f32, random: chance(2) },
            context,
            layers,
        );
    }
}

fn draw_particle(
    air: RoomAirEffect,
    AirParticle { at, age, random }: AirParticle,
    RoomContext { art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let presence = (age * PI).sin().sqrt();
    let sway = ((age * 2.0 + random) * TAU).sin();
    let mut dot = |moved: Vec2, height: f32, size: (f32, f32), color: Color| {
        let sprite = Sprite::new(Frame::PIXEL, (at + moved).round()).scale(size.into());
        layers.standing.push(sprite.lift(height.round()).tint(color));
    };
    let beats_wings = (clock.cycle(0.5) + random).fract() < 0.5;
    match air {
        RoomAirEffect::Still => {}
        RoomAirEffect::Motes => dot(
            vec2(14.0 * age + 3.0 * sway, 0.0),
            20.0 - 8.0 * age,
            (1.0, 1.0),
            palette::MARBLE.faded(0.55 * presence),
        ),
        RoomAirEffect::Embers => dot(
            vec2(4.0 * sway, 0.0),
            44.0 * age,
            (1.0, 1.0 + random.round()),
            palette::FIRE.faded(0.8 * presence),
        ),
        RoomAirEffect::Rain | RoomAirEffect::Drips => {
            let (falls_for, slant) = if air == RoomAirEffect::Rain { (0.75, 14.0) } else { (0.125, 0.0) };
            let left = 1.0 - age / falls_for;
            let splash = (age - falls_for) / 0.25;
            if left > 0.0 {
                dot(vec2(slant * left, 0.0), 52.0 * left + 4.0, (1.0, 4.0), palette::FROST.faded(0.4));
            } else if splash < 1.0 {
                let color = palette::FROST.faded(0.6 * (1.0 - splash));
                for side in [-4.0, 4.0] {
                    dot(vec2(side * splash, 0.0), 3.0 * (splash * PI).sin(), (1.0, 1.0), color);
                }
            }
        }
        RoomAirEffect::Moths => {
            let moved = vec2(22.0 * sway, 9.0 * (age * 19.0).cos());
            let color = palette::MARBLE.faded(0.8 * presence);
            let (spread, size) = if beats_wings { (1.5, (2.0, 1.0)) } else { (1.0, (1.0, 2.0)) };
            for side in [-spread, spread] {
                dot(moved + Vec2::X * side, 18.0, size, color);
            }
        }
        RoomAirEffect::Sand => dot(
            vec2(150.0 * (age - 0.5), sway),
            6.0,
            (3.0 + 7.0 * random, 1.0),
            palette::SAND.faded(0.35 * presence),
        ),
        RoomAirEffect::Leaves => {
            let color = if random < 0.6 { palette::LEAF } else { palette::SAND }.faded(0.75 * presence);
            dot(
                vec2(7.0 * sway - 20.0 * age, 0.0),
                50.0 * (1.0 - age),
                if sway.abs() < 0.6 { (3.0, 1.0) } else { (2.0, 2.0) },
                color,
            );
        }
        RoomAirEffect::Wisps => {
            let moved = vec2(12.0 * sway, 0.0);
            dot(moved, 14.0 + 3.0 * (age * 23.0).sin(), (1.0, 1.0), palette::LEAF.faded(presence));
            let fog = Sprite::new(art.glow, at + Vec2::X * 40.0 * age).scale(vec2(3.0, 0.7));
            layers.standing.push(fog.tint(palette::FROST.faded(0.2 * presence)));
            layers.marks.push(
                Sprite::new(art.glow, at + moved)
                    .scale(vec2(0.5, 0.35))
                    .tint(palette::LEAF.faded(0.3 * presence)),
            );
        }
        RoomAirEffect::Steam => {
            let puff = Sprite::new(art.glow, at + Vec2::X * 2.0 * sway).scale(Vec2::splat(0.25 + 0.5 * age));
            layers
                .standing
                .push(puff.lift(30.0 * age).tint(palette::MARBLE.faded(0.3 * presence * (1.0 - age))));
        }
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
