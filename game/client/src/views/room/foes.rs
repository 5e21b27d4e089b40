//! Draws the foes, and the signs of their quirks.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Align, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{FoeQuirk, Gait};
use hecatia_sim::room::{Foe, FoeState, RoomSim};
use hecatia_sim::units::{Beats, Body, Direction, Ticks};
use hecatia_sim::world::FoePlacement;

use super::attack_look::AttackLook;
use super::impacts::Impacts;
use super::things::draw_bar;
use super::{Layers, RoomContext, cards, door_tiles, palette, specials};
use crate::views::conditions::Condition;
use crate::views::context::flash;
use crate::views::pen::Pen;
use crate::views::placard::Area;
use crate::views::space::{ROOM_VIEW, feet, room_camera, vector};
use crate::views::widgets::fill;

const TO_FEET: Vec2 = vec2(0.0, 9.0);
/// A mini boss's plate, and the bar in it.
const BOSS_PLATE: Vec2 = vec2(168.0, 17.0);
const BOSS_BAR: Vec2 = vec2(100.0, 3.0);

pub fn draw(context: RoomContext, impacts: &Impacts, layers: &mut Layers) {
    let has_cards = |foe: &Foe| context.sim.cards.as_ref().is_some_and(|fight| fight.kind == foe.kind);
    for foe in context.sim.foes.iter().filter(|foe| !has_cards(foe)) {
        if foe.state == FoeState::Hiding {
            draw_disguise(foe, context, layers)
        } else {
            draw_foe(foe, context, impacts, layers)
        }
    }
}

/// Returns where a boss's name and HP are. A mini boss's are along the top or the bottom wall, clear of the doors.
pub fn boss_bar_area(sim: &RoomSim) -> Area {
    if sim.cards.is_some() {
        return cards::PLATE;
    }
    let spare = ROOM_VIEW - BOSS_PLATE;
    let places = [(0.5, 0.0), (0.0, 0.0), (1.0, 0.0), (0.5, 1.0), (0.0, 1.0), (1.0, 1.0)]
        .map(|(x, y)| Area { corner: (spare * vec2(x, y)).round(), size: BOSS_PLATE });
    let origin = room_camera(&sim.room, Vec2::ZERO).position;
    let doors = door_tiles(&sim.room).grown();
    places.into_iter().find(|area| (area.tiles(origin) & doors).is_empty()).unwrap_or(places[0])
}

pub fn draw_mini_boss_bar(pen: &mut Pen, sim: &RoomSim) {
    let Some(foe) = sim.mini_boss() else { return };
    let class = sim.content.foe(foe.kind);
    let plate = boss_bar_area(sim);
    let top = plate.corner + Vec2::X * plate.size.x / 2.0;
    let corner = top + vec2(-BOSS_BAR.x / 2.0, 12.0);
    pen.shade(plate.corner, plate.size, 0.75);
    pen.fit(&class.title, top + Vec2::Y * 2.0, plate.size.x - 4.0, palette::MARBLE, Align::Centre);
    pen.fill(corner - 1.0, BOSS_BAR + 2.0, palette::INK);
    pen.fill(corner, BOSS_BAR, palette::SLATE);
    let share = foe.character.hp() as f32 / foe.character.max_hp() as f32;
    pen.fill(corner, BOSS_BAR.with_x((BOSS_BAR.x * share).ceil()), palette::VIOLET);
    for phase in 1..=class.phases.len() {
        let x = (BOSS_BAR.x * phase as f32 / (class.phases.len() + 1) as f32).round();
        pen.fill(corner + vec2(x, -1.0), vec2(1.0, BOSS_BAR.y + 2.0), palette::MARBLE);
    }
    Condition::draw_icons(pen, &foe.character, corner + vec2(BOSS_BAR.x + 7.0, 1.0), 4);
    draw_quirk_lights(pen, sim, foe, corner);
}

/// Draws three planets to the left of `corner`. Each is lit while its body is doing what the foe asks.
pub fn draw_quirk_lights(pen: &mut Pen, sim: &RoomSim, foe: &Foe, corner: Vec2) {
    let class = sim.content.foe(foe.kind);
    for body in Body::ALL {
        let is_lit = match class.quirk {
            Some(FoeQuirk::Heads) => sim.has_lately_hit(body, foe),
            Some(FoeQuirk::Ranks) => sim.party[body].stance.is_in_line,
            Some(FoeQuirk::Entangling) => sim.party[body].stance.is_apart,
            Some(FoeQuirk::Attuned) => sim.attuned_to() == Some(body),
            None
            | Some(
                FoeQuirk::Shield
                | FoeQuirk::Splits(_)
                | FoeQuirk::Disguise
                | FoeQuirk::Twin
                | FoeQuirk::Watchful,
            ) => {
                continue;
            }
        };
        let tint = if is_lit { palette::MARBLE } else { palette::SLATE };
        let at = corner + vec2(-29.0 + 9.0 * f32::from(body as u8), 1.0);
        pen.batch.push(Sprite::new(pen.context.art.bodies[body].planet, at).tint(tint));
    }
}

/// Draws a mimic as a chest that blinks on every other bar line. A scout's mark gives her away.
fn draw_disguise(foe: &Foe, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let frame = art.quirks.asleep.frame((clock.cycle(8.0) < 0.125).into());
    layers.standing.push(Sprite::new(frame, feet(foe.tile)));
    if sim.party.is_forewarned {
        layers
            .standing
            .push(Sprite::new(art.icons.scouting.frame(0), feet(foe.tile)).lift(22.0 + clock.throb()));
    }
}

fn draw_foe(foe: &Foe, context: RoomContext, impacts: &Impacts, layers: &mut Layers) {
    let RoomContext { sim, art, clock, .. } = context;
    let class = sim.content.foe(foe.kind);
    let look = AttackLook::of(foe.attack(&sim.content).shape);
    let (at, leap) = place(foe, context);
    let is_diving = look.dives && matches!(foe.state, FoeState::Charging { .. });
    let flies = class.gait == Gait::Wary && foe.character.is_standing();
    let perch = if foe.post == FoePlacement::Ledge { art.skin(&sim.room.skin).ledge.2 } else { 0.0 };
    let height = leap + perch + if flies { (3.0 - (clock.cycle(1.0) * TAU).cos()).round() } else { 0.0 };
    let faces_aim = !matches!(foe.state, FoeState::Roaming | FoeState::Fleeing { .. })
        || class.quirk == Some(FoeQuirk::Shield);
    let heading = if faces_aim { foe.aim } else { foe.tile - foe.from };
    let mirror = if heading.x < 0 && !class.mini_boss && !look.faces_front { -1.0 } else { 1.0 };
    let girth = if class.mini_boss { vec2(3.5, 2.5) } else { Vec2::ONE };
    layers.marks.push(Sprite::new(art.effects.shadow.frame(0), at).scale(girth));

    // A charge is drawn as a dive to the right, which is turned about her middle to go up or down.
    let angle = if is_diving { heading.y as f32 * TAU / 4.0 } else { 0.0 };
    let swing = Vec2::from_angle(angle).rotate(TO_FEET) - TO_FEET;
    let recoil = impacts.recoil_at(foe.tile, context);
    let whiteness = foe.flinched_at.map_or(0.0, |at| (1.0 - clock.since(at) * 4.0).clamp(0.0, 1.0));
    let figure = |nudge: Vec2| {
        Sprite::new(pose(foe, context), at + Vec2::X * (swing.x + recoil.offset.x + nudge.x))
            .lift(height - swing.y - recoil.offset.y + nudge.y)
            .rotation(angle)
            .scale(vec2(mirror, 1.0) * recoil.scale)
    };
    if class.elite_of.is_some() {
        specials::draw_elite(figure, at, height, context, layers);
    }
    layers.standing.push(figure(Vec2::ZERO).flash(whiteness * flash(context.game)));
    specials::draw(foe, at, context, layers);
    draw_quirk(foe, at, context, layers);
    if class.mini_boss {
        return;
    }
    let looks = Condition::looks_of(&foe.character, art, clock.song);
    layers.standing.extend(looks.map(|look| Sprite::new(look, at + Vec2::Y * 0.25).lift(height - 3.0)));
    if foe.character.is_standing() {
        draw_bar(foe.character.hp() as f32 / foe.character.max_hp() as f32, at, layers);
    }
    if let FoeState::Warning { until } = foe.state {
        let height = height + if class.elite_of.is_some() { specials::CROWN } else { 0.0 };
        layers
            .standing
            .push(Sprite::new(art.effects.alert.frame(0), at).lift(height + 28.0 + clock.throb() * 2.0));
        draw_gourd(foe, 1.0 + clock.since(until.ticks()) / 2.0, context, layers);
    }
}

/// Returns where a foe's feet are, and how far a leap has lifted her.
fn place(foe: &Foe, RoomContext { sim, clock, .. }: RoomContext) -> (Vec2, f32) {
    let progress =
        (clock.since(foe.left) * Ticks::BEAT.0 as f32 / (foe.arrives - foe.left).0 as f32).clamp(0.0, 1.0);
    let is_leaping = sim.content.foe(foe.kind).gait == Gait::Leaping && foe.from != foe.tile;
    let is_even = is_leaping || foe.arrives - foe.left < Ticks::BEAT;
    let eased = if is_even { progress } else { 1.0 - (1.0 - progress).powi(3) };
    let height = if is_leaping { 28.0 * (progress * PI).sin() } else { specials::hop_height(foe, progress) };
    (feet(foe.from).lerp(feet(foe.tile), eased), height)
}

fn pose(foe: &Foe, RoomContext { sim, art, clock, .. }: RoomContext) -> Frame {
    let poses = &art.foes[foe.kind.0];
    match foe.state {
        FoeState::Down { .. } => poses.down.at(clock.cycle(1.0)),
        _ if sim.is_frozen(foe) => poses.down.at(clock.cycle(2.0)),
        _ if foe.character.stun > 0 => poses.idle.frame(0),
        FoeState::Warning { .. } => poses.warn.at(clock.cycle(1.0)),
        FoeState::Charging { per_tile, .. } => {
            poses.attack.at(clock.cycle(if per_tile < Ticks::BEAT { 0.25 } else { 1.0 }))
        }
        FoeState::Fleeing { .. } => poses.attack.at(clock.cycle(0.5)),
        FoeState::Roaming | FoeState::Hiding => poses.idle.at(clock.cycle(1.0)),
    }
}

fn draw_quirk(foe: &Foe, at: Vec2, context: RoomContext, layers: &mut Layers) {
    let RoomContext { sim, art, clock, .. } = context;
    if sim.content.foe(foe.kind).quirk == Some(FoeQuirk::Shield) && foe.character.stun == 0 {
        let way = Direction::of(foe.aim);
        let depth = if way == Direction::Up { -0.25 } else { 0.25 };
        layers
            .standing
            .push(Sprite::new(art.quirks.shield.frame(way as usize), at + Vec2::Y * depth).lift(depth));
    }
    draw_boss_rule(foe, at, context, layers);
    if let Some(twin) = sim.twin_of(foe) {
        // Each twin draws her half of the stem that joins them.
        let (other, _) = place(twin, context);
        let links = (at.distance(other) / 8.0).ceil().max(1.0);
        for share in (0..links as i32).map(|link| link as f32 / links / 2.0) {
            let sag = 26.0 + 14.0 * (share * PI).sin();
            layers.standing.push(
                Sprite::new(art.effects.chain.frame(0), at.lerp(other, share)).lift(sag).tint(palette::LEAF),
            );
        }
    }
    // The bar shows the time that is left to fell her twin, or to catch her.
    let left = match foe.state {
        FoeState::Down { until } => -clock.since(until) / Beats::BAR.0 as f32,
        FoeState::Fleeing { until } => {
            -clock.since(until.ticks()) / sim.content.rules.thieves.getaway.0 as f32
        }
        _ => return,
    };
    fill(layers.standing, at + vec2(-8.0, 6.0), vec2(16.0, 3.0), palette::INK);
    fill(
        layers.standing,
        at + vec2(-7.0, 7.0),
        vec2((14.0 * left.clamp(0.0, 1.0)).ceil(), 1.0),
        palette::GOLD,
    );
}

/// Draws the gourd, which flies for the last two beats of a lobber's warning. `progress` is below 0 until then.
fn draw_gourd(
    foe: &Foe,
    progress: f32,
    RoomContext { sim, art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    if AttackLook::of(foe.attack(&sim.content).shape).throws_gourd && progress >= 0.0 {
        let (sum, count) = sim
            .marked_by(foe)
            .fold((Vec2::ZERO, 0.0), |(sum, count), (tile, _)| (sum + vector(tile), count + 1.0));
        let goal = feet(Default::default()) + sum / f32::max(count, 1.0) * 16.0;
        let at = feet(foe.tile).lerp(goal, progress);
        layers.marks.push(Sprite::new(art.effects.shadow.frame(0), at).scale(Vec2::splat(0.5)));
        let height = 24.0 * (1.0 - progress) + 36.0 * (progress * PI).sin();
        layers.standing.push(Sprite::new(art.quirks.gourd.at(clock.cycle(0.5)), at).lift(height));
    }
}

/// Draws on the floor what a boss requires of the three bodies.
pub fn draw_boss_rule(
    foe: &Foe,
    at: Vec2,
    RoomContext { sim, art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let middle = at - vec2(0.0, 12.0);
    let feet_of = |body: Body| feet(sim.bodies[body].tile);
    let mut tie = |from: Vec2, to: Vec2, color: Color| {
        let links = (from.distance(to) / 4.0).max(1.0);
        let link = |index| {
            Sprite::new(art.effects.chain.frame(0), from.lerp(to, index as f32 / links).round()).tint(color)
        };
        layers.marks.extend((0..links as i32).map(link));
    };
    let pairs = [[Body::Hell, Body::Earth], [Body::Earth, Body::Moon], [Body::Moon, Body::Hell]].into_iter();
    match sim.content.foe(foe.kind).quirk {
        Some(FoeQuirk::Ranks) => {
            for [one, other] in pairs.filter(|pair| sim.party[pair[0]].stance.is_in_line) {
                tie(feet_of(one), feet_of(other), palette::GOLD);
            }
        }
        Some(FoeQuirk::Entangling) => {
            let is_bound = |[one, other]: &[Body; 2]| {
                sim.bodies[*one].tile.steps_to(sim.bodies[*other].tile) < sim.content.rules.stance.apart
            };
            for [one, other] in pairs.filter(is_bound) {
                tie(feet_of(one), feet_of(other), palette::VIOLET);
            }
        }
        Some(FoeQuirk::Watchful) => {
            let out = vector(foe.aim) * vec2(25.0, 17.0);
            let along = vector(foe.aim).perp().abs() * vec2(24.0, 16.0);
            for step in [-0.66, 0.0, 0.66] {
                let place = (middle + out + along * step + Vec2::Y * 4.0).round();
                layers
                    .standing
                    .push(Sprite::new(art.effects.door.at(0.5), place).tint(Color::WHITE.faded(0.9)));
            }
        }
        Some(FoeQuirk::Attuned) => {
            let Some(body) = sim.attuned_to() else { return };
            let glow = |at: Vec2, size: f32| {
                Sprite::new(art.glow, at).scale(vec2(size, size * 0.75)).tint(palette::BODIES[body])
            };
            layers.marks.extend([glow(middle, 2.5), glow(feet_of(body), 0.8)]);
            layers.standing.push(
                Sprite::new(art.bodies[body].planet, at + Vec2::Y)
                    .scale(Vec2::splat(2.0))
                    .lift(54.0 + 2.0 * clock.throb()),
            );
        }
        None
        | Some(
            FoeQuirk::Shield | FoeQuirk::Splits(_) | FoeQuirk::Disguise | FoeQuirk::Twin | FoeQuirk::Heads,
        ) => {}
    }
}
