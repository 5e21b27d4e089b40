//! The ways in and out: steps through the wall, barred by cherry thorns until the room is won.

use std::f32::consts::TAU;

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};

use crate::present::palette;
use crate::present::room::{Layers, RoomScene};
use crate::present::space::{TILE, corner, middle, vector};
use crate::rules::Tile;
use crate::world::Door;

pub fn draw(RoomScene { game, sim, art, clock }: RoomScene, tile: Tile, door: Door, layers: &mut Layers) {
    let outward = sim.room.outward(tile);
    let is_sideways = outward.offset().x != 0;
    layers.marks.push(Sprite::new(art.room.door_steps.frame(outward as usize), corner(tile)));

    // The bars sink into the floor over one beat.
    let opened = sim
        .outcome
        .filter(|_| sim.are_doors_open())
        .map_or(0.0, |(_, ended)| clock.since(ended).clamp(0.0, 1.0));
    // Those that they came in by wait for them, and then spring up.
    let arrived =
        game.session.journey.as_ref().filter(|_| door == Door::Back).map(|journey| journey.arrival.at);
    let opened = arrived.map_or(opened, |at| opened.max((2.5 - clock.since(at) * 1.5).min(1.0)));
    let bars = if is_sideways { art.room.door_bars_side } else { art.room.door_bars };
    if opened < 1.0 {
        layers.standing.push(Sprite::new(bars.at(opened), corner(tile) + vec2(0.0, TILE - 1.0)));
    }
    let light = match door {
        _ if opened < 1.0 => palette::CHERRY.faded(0.3),
        Door::Onward => palette::GOLD.faded(0.55 + 0.2 * clock.throb()),
        Door::Back => palette::STONE.faded(0.25),
    };
    layers.marks.push(Sprite::new(art.glow, middle(tile)).scale(Vec2::splat(0.9)).tint(light));
    if opened == 1.0 && door == Door::Onward {
        let way = vector(outward.offset());
        for away in [14.0, 20.0] {
            let at = middle(tile) - way * (away + 2.0 * (clock.cycle(1.0) * TAU).sin()).round();
            layers
                .marks
                .push(Sprite::new(art.effects.aim.frame(0), at).rotation(way.to_angle()).tint(palette::GOLD));
        }
    }
}
