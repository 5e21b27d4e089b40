//! The boss herself: how she enters, glides, casts and falls.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Color, Frame, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{CardFight, CardState, Volley};
use hecatia_sim::units::Tile;

use super::{BULLET_FLIGHT, CardView, ENTRANCE_BEGINS, HANDS, Impacts, Layers, ease_out, shown_between};
use crate::views::art::BossArt;
use crate::views::context::flash;
use crate::views::lines::line;
use crate::views::room::foes::draw_boss_rule;
use crate::views::space::scatter;

/// The beats into her defeat at which the light bursts from her and she drops.
pub const BURSTS_AT: f32 = 4.0;
/// The beats that she takes to come down, and the height that she comes from.
const DESCENT: f32 = 3.0;
const SKY: f32 = 150.0;
/// The beat of her defeat by which she has faded.
const GONE_BY: f32 = 16.0;
const RAYS: i32 = 12;
/// The sides of the polygon that a wave of light is drawn as.
const RIM: i32 = 48;

pub fn draw(view: CardView, impacts: &Impacts, layers: &mut Layers) {
    let CardView { room, fight, age, .. } = view;
    let gliding = room.clock.since(fight.left);
    let at = view.feet_after(gliding);
    let arrived = (age - ENTRANCE_BEGINS.0 as f32) / DESCENT;
    let (height, opacity) = match fight.state {
        CardState::Entering => (SKY * (1.0 - ease_out(arrived)), (arrived * 4.0).clamp(0.0, 1.0)),
        CardState::Casting if hides_a_body(view) => (0.0, 0.6),
        CardState::Casting | CardState::Broken => (0.0, 1.0),
        CardState::Defeated => {
            let dropped = ((age - BURSTS_AT) * 2.0).clamp(0.0, 1.0);
            (
                14.0 * ease_out(age / BURSTS_AT) * (1.0 - dropped * dropped),
                shown_between(age, -9.0, GONE_BY, 3.0),
            )
        }
    };
    let shadow = Sprite::new(room.art.effects.shadow.frame(0), at).scale(vec2(3.5, 2.5));
    layers.marks.push(shadow.tint(Color::WHITE.faded(opacity)));
    draw_light(view, at, arrived, layers);

    let foe = room.sim.foes.iter().find(|foe| foe.kind == fight.kind);
    let recoil = impacts.recoil_at(fight.tile, room);
    let flinch = foe.and_then(|foe| foe.flinched_at).map_or(0.0, |at| 1.0 - room.clock.since(at) * 4.0);
    let is_bursting = fight.state == CardState::Defeated && age < BURSTS_AT;
    let whiteness = if is_bursting { (age / BURSTS_AT).powi(2) } else { 0.4 * flinch.clamp(0.0, 1.0) };
    let tremble = if is_bursting && !room.game.profile.settings.calm { (age * 40.0).sin() } else { 0.0 };
    let is_gliding = fight.from != fight.tile && gliding < CardFight::GLIDE.0 as f32 * 0.75;
    let mirror = if is_gliding && fight.tile.x < fight.from.x { -1.0 } else { 1.0 };
    let frame = pose(view, is_gliding);
    let figure = |at: Vec2| Sprite::new(frame, at).lift(height).scale(vec2(mirror, 1.0));
    for behind in [0.3, 0.15].into_iter().filter(|_| is_gliding) {
        layers.marks.push(figure(view.feet_after(gliding - behind)).tint(view.color().faded(0.5)).additive());
    }
    layers.standing.push(
        figure(at + Vec2::X * (recoil.offset.x + tremble))
            .tint(Color::WHITE.faded(opacity))
            .flash(whiteness * flash(room.game)),
    );
    if let Some(foe) = foe.filter(|foe| !room.sim.is_out_of_reach(foe)) {
        draw_boss_rule(foe, at, room, layers);
    }
}

fn hides_a_body(view: CardView) -> bool {
    let is_behind = |way: Tile| way.x.abs() <= 1 && (-3..=-2).contains(&way.y);
    view.room.sim.bodies.0.iter().any(|body| is_behind(body.tile - view.fight.tile))
}

fn pose(view: CardView, is_gliding: bool) -> Frame {
    let CardView { room, fight, age, .. } = view;
    let usual = room.art.foes[fight.kind.0];
    let own = |pose: fn(&BossArt) -> Option<Strip>, stand_in| view.own_art.and_then(pose).unwrap_or(stand_in);
    let beat = room.clock.cycle(1.0);
    let thrown = |volley: &Volley| room.clock.since(volley.lands) + BULLET_FLIGHT.0 as f32;
    let throwing = room.sim.volleys().map(thrown).find(|since| (-1.0..1.0).contains(since));
    match (fight.state, throwing) {
        (CardState::Defeated, _) => {
            own(|art| art.defeat, usual.down).at((age - BURSTS_AT + 0.25).clamp(0.0, 0.99))
        }
        (CardState::Broken, _) if age < 2.0 => own(|art| art.defeat, usual.down).frame(0),
        (CardState::Entering, _) if age < ENTRANCE_BEGINS.0 as f32 + DESCENT => {
            own(|art| art.glide, usual.idle).at(beat)
        }
        (CardState::Entering, _) if age < 6.0 => own(|art| art.cast, usual.warn).at(beat),
        _ if is_gliding => own(|art| art.glide, usual.idle).at(beat),
        (CardState::Casting, _) if room.sim.now < fight.opens => own(|art| art.cast, usual.warn).at(beat),
        (_, Some(since)) if since >= 0.0 => own(|art| art.cast, usual.warn).at(since),
        (_, Some(since)) => usual.warn.at(since + 1.0),
        _ => usual.idle.at(beat),
    }
}

/// Draws the circle under her, and the light that gathers as she comes and leaves her as she falls.
fn draw_light(view: CardView, at: Vec2, arrived: f32, layers: &mut Layers) {
    let CardView { room, fight, age, .. } = view;
    let color = view.color();
    let heart = at - Vec2::Y * HANDS;
    let (rays, wave) = match fight.state {
        CardState::Entering => {
            let circle = Sprite::new(room.art.cards.circle, at - Vec2::Y * 8.0)
                .scale(Vec2::splat(ease_out(age / 2.0)))
                .rotation(room.clock.cycle(32.0) * TAU);
            layers.marks.push(circle.tint(color));
            (shown_between(arrived, 0.0, 1.4, 0.4), (arrived - 1.0) * DESCENT)
        }
        CardState::Casting => (shown_between(age, 0.0, 3.0, 0.5), age),
        CardState::Broken => (0.0, age),
        CardState::Defeated => (shown_between(age, 0.0, BURSTS_AT + 0.5, 0.5), age - BURSTS_AT),
    };
    for ray in (0..RAYS).filter(|_| rays > 0.0) {
        let luck = scatter(Tile::new(ray, 0), 3);
        let way = Vec2::from_angle((ray as f32 + luck) / RAYS as f32 * TAU + age * 0.15);
        let length = 220.0 * ease_out(age / 2.0 - luck);
        for (width, color) in [(7.0, color.faded(0.2 * rays)), (2.0, Color::WHITE.faded(0.45 * rays))] {
            line(layers.marks, [heart, heart + way * length], width * (0.5 + luck), color);
        }
    }
    let glow = Sprite::new(room.art.glow, heart).scale(Vec2::splat(3.0)).tint(color.faded(rays));
    layers.marks.extend((rays > 0.0).then(|| glow.additive()));
    for (speed, color) in
        [(230.0, Color::WHITE), (150.0, color)].into_iter().filter(|_| (0.0..2.0).contains(&wave))
    {
        let rim = |corner: i32| {
            heart + Vec2::from_angle(corner as f32 / RIM as f32 * TAU) * speed * ease_out(wave / 2.0)
        };
        let color = color.faded(0.8 - 0.4 * wave);
        for corner in 0..RIM {
            line(layers.marks, [rim(corner), rim(corner + 1)], 4.0 - 1.8 * wave, color);
        }
    }
}
