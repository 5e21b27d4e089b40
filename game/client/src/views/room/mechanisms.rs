//! Pickups, traps, and the parts of a puzzle.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::HiddenFoe;
use hecatia_sim::units::{Body, Direction, Tile, Trio};
use hecatia_sim::world::{FoePlacement, Lock, Pickup, PickupKind, Puzzle};

use super::{Layers, RoomContext, palette};
use crate::views::space::{TILE, corner, feet, middle};

/// The gap between the links of the chain, in pixels.
const LINK: f32 = 4.0;

/// `figures` has where each body's feet are drawn.
pub fn draw(context @ RoomContext { sim, .. }: RoomContext, figures: Trio<Vec2>, layers: &mut Layers) {
    for &pickup in &sim.room.pickups {
        draw_pickup(pickup, context, layers);
    }
    layers.standing.extend(
        sim.room.host.map(|tile| Sprite::new(context.art.room.host.at(context.clock.cycle(2.0)), feet(tile))),
    );
    for &hidden in &sim.hidden_foes {
        draw_trap(hidden, context, layers);
    }
    if let Some(puzzle) = &sim.room.puzzle {
        draw_puzzle(puzzle, context, layers);
    }
    for [one, other] in [[Body::Hell, Body::Earth], [Body::Earth, Body::Moon]]
        .into_iter()
        .filter(|_| sim.puzzle_state.is_chained)
    {
        let links = (figures[one].distance(figures[other]) / LINK).max(1.0);
        let link = |index| figures[one].lerp(figures[other], index as f32 / links).round() - Vec2::Y;
        layers.standing.extend(
            (0..links as i32)
                .map(|index| Sprite::new(context.art.effects.chain.frame(0), link(index)).lift(3.0)),
        );
    }
}

fn draw_pickup(
    Pickup { tile, gift }: Pickup,
    RoomContext { sim, art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let is_taken = sim.opened.contains(tile);
    let at = feet(tile);
    let bob = (1.5 + 1.5 * (clock.cycle(2.0) * TAU).sin()).round();
    let (frame, lift, shine) = match gift {
        PickupKind::Key(_, Lock::Switch) => (
            art.skin(&sim.room.skin).doors.switch.frame(is_taken.into()),
            0.0,
            if is_taken { 0.0 } else { 0.5 },
        ),
        _ if is_taken => return,
        PickupKind::Key(_, lock) => (art.works.key.frame(lock.frame()), bob + 2.0, 0.5),
        PickupKind::Upgrade => (art.works.upgrade.at(clock.cycle(1.0)), bob, 0.5),
        PickupKind::Item(item) => (art.items[item.0], bob + 6.0, 0.35),
    };
    layers.marks.push(
        Sprite::new(art.glow, at)
            .scale(vec2(0.625, 0.5))
            .tint(palette::LEAF.faded(shine * (1.0 + 0.3 * clock.throb()))),
    );
    layers.marks.push(Sprite::new(art.effects.shadow.frame(0), at));
    if !is_taken {
        layers.marks.push(Sprite::new(art.effects.pickup.frame(0), at));
    }
    layers.standing.push(Sprite::new(frame, at).lift(lift));
}

fn draw_trap(
    HiddenFoe { planted, due, is_gone }: HiddenFoe,
    RoomContext { art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let tile = planted.tile;
    let is_due = due.is_some() && !is_gone;
    let state = if is_gone { 2 } else { is_due.into() };
    let rattle = Vec2::X * f32::from(u8::from(is_due)) * (clock.cycle(0.5) * TAU).sin().round();
    match planted.post {
        FoePlacement::Closet => {
            let wall = corner(tile.toward(Direction::Up)) + rattle + Vec2::Y * (TILE + 0.5);
            layers.standing.push(Sprite::new(art.works.closet.frame(state), wall).lift(TILE + 0.5));
        }
        FoePlacement::PopUp => {
            layers.marks.push(Sprite::new(art.works.trapdoor.frame(state), corner(tile) + rattle))
        }
        _ if is_gone => {}
        _ => layers.marks.push(Sprite::new(
            art.works.sigil.frame(state * (1 + (clock.cycle(1.0) * 2.0) as usize)),
            corner(tile),
        )),
    }
    if is_due {
        layers.marks.push(
            Sprite::new(art.glow, middle(tile)).scale(Vec2::splat(0.75)).tint(palette::CHERRY.faded(0.7)),
        );
        layers
            .standing
            .push(Sprite::new(art.effects.alert.frame(0), feet(tile)).lift(14.0 + clock.throb() * 2.0));
    }
}

fn draw_puzzle(puzzle: &Puzzle, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let works = &art.works;
    let is_solved = sim.puzzle().is_none();
    // A body hides most of her plate, so a pressed one lights the floor too.
    let mut plate = |frame, tile: Tile, light: Option<Color>| {
        layers.marks.extend(light.map(|light| {
            Sprite::new(art.glow, middle(tile)).scale(Vec2::splat(0.75)).tint(light.faded(0.7))
        }));
        layers.marks.push(Sprite::new(frame, corner(tile)));
    };
    for &goal @ (tile, whose) in &puzzle.goals {
        let is_lit = is_solved || sim.is_met(goal);
        let looks = Body::ALL.len() + 1;
        let frame =
            works.goal.frame(whose.map_or(looks - 1, |body| body as usize) + looks * usize::from(is_lit));
        plate(
            frame,
            tile,
            sim.is_met(goal).then(|| whose.map_or(palette::MARBLE, |body| palette::BODIES[body])),
        );
    }
    for &(tile, circuit) in &puzzle.plates {
        let is_pressed = sim.presser_of(tile).is_some();
        let frame = works
            .plate
            .frame(circuit + Puzzle::CIRCUITS * usize::from(is_pressed || sim.puzzle_state.is_live[circuit]));
        plate(frame, tile, is_pressed.then_some([palette::LEAF, palette::VIOLET, palette::FIRE][circuit]));
    }
    for &tile in &puzzle.shackles {
        let is_pressed = sim.presser_of(tile).is_some();
        plate(
            works.shackle.frame((is_pressed || sim.puzzle_state.is_chained).into()),
            tile,
            is_pressed.then_some(palette::STONE),
        );
    }
    for &(tile, circuit) in &puzzle.gates {
        if sim.room.ground(tile).is_firm() {
            layers.marks.push(Sprite::new(works.gate.frame(circuit + Puzzle::CIRCUITS), corner(tile)));
        } else {
            layers
                .standing
                .push(Sprite::new(works.gate.frame(circuit), corner(tile) + Vec2::Y * 13.0).lift(13.0));
        }
    }
    for &(tile, body) in &puzzle.bells {
        let is_lit = is_solved || sim.is_ringing(body);
        layers.standing.push(Sprite::new(
            works.bell.frame(body as usize + Body::ALL.len() * usize::from(is_lit)),
            feet(tile),
        ));
    }
    let wards = sim.room.stones.iter().filter(|_| !is_solved);
    layers.standing.extend(
        wards.map(|&tile| Sprite::new(works.ward.at(clock.cycle(2.0)), feet(tile) + Vec2::Y).lift(1.0)),
    );
}
