//! Draws the three bodies, which glide after the simulation and lean ahead of it.

use std::cmp::Reverse;
use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Batch, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmLook;
use hecatia_sim::party::GrooveEvent;
use hecatia_sim::room::{AspectEvent, Foe, Outcome, RoomEvent, RoomSim};
use hecatia_sim::session::{ActiveRoom, SessionPhase};
use hecatia_sim::units::{Aspect, Body, Direction, Ground, Ticks, Tile, Trio};
use hecatia_sim::world::{LinkKind, Room};

use super::impacts::Recoil;
use super::planets::Planets;
use super::shots::SHOT_HEIGHT;
use super::{Layers, RoomContext, palette};
use crate::views::conditions::Condition;
use crate::views::context::{flash, flash_gap, is_steady};
use crate::views::space::{FrameBeatTime, TILE, feet, vector};

/// How many tiles a body leans toward a step that is not yet certain, and into what blocks her.
const OPEN_LEAN: f32 = 0.5;
const BLOCKED_LEAN: f32 = 0.12;
/// The speed of a body that has been shoved, in tiles a beat.
const THROWN_PACE: f32 = 4.0;
/// How many beats the flash of a shot lasts.
const MUZZLE_FLASH: f32 = 0.2;
/// How many beats an accent lights her for.
const ACCENT_RIM: f32 = 0.35;
/// How many pixels the bodies in a column stand to the left and right of it, so that no hat hides a face.
const STAGGER: f32 = 6.0;
/// How many pixels they fall from a drop, and how many beats that takes.
const FALL: (f32, f32) = (120.0, 1.0);
/// How many pixels a stride lifts her, and for how many beats.
const STRIDE: (f32, f32) = (13.0, 0.7);
const LONG_AGO: f64 = f64::NEG_INFINITY;

pub struct BodySprites(Trio<Figure>);

struct Figure {
    feet: Vec2,
    /// How far to the right of her path she stands.
    aside: f32,
    facing: Direction,
    is_moving: bool,
    planets: Planets,
    /// The room's beats of her last step, stride, strike, shot, accent and threat.
    stepped_at: f64,
    strode_at: f64,
    struck_at: f64,
    fired_at: f64,
    accented_at: f64,
    threatened_at: f64,
}

impl BodySprites {
    /// Places the bodies. In a world they file in by a door, unless play resumes in the middle of the room.
    pub fn new(RoomContext { game, sim, .. }: RoomContext) -> Self {
        let arriving = game.run.session.journey.as_ref().filter(|it| {
            sim.now < it.arrival.at + Ticks::BEAT && game.run.session.phase == SessionPhase::Running
        });
        let walking_in = arriving.filter(|journey| journey.came_by() != Some(LinkKind::Drop));
        let door = walking_in.and_then(|journey| sim.room.door(journey.entrance()?));
        let start = |body: Body| match door {
            Some(door) => {
                // Whoever has furthest to go comes first.
                let way = |body: Body| (sim.bodies[body].tile.steps_to(door), Reverse(body as u8));
                let ahead = Body::ALL.into_iter().filter(|&sister| way(sister) > way(body)).count();
                door + beyond(&sim.room, door) * ahead as i32
            }
            None => sim.bodies[body].tile,
        };
        let paths = Trio::from_fn(|body| feet(start(body)));
        Self(Trio::from_fn(|body| Figure {
            feet: paths[body] + Vec2::X * stagger(body, paths),
            aside: stagger(body, paths),
            facing: sim.bodies[body].facing,
            is_moving: false,
            planets: Planets::new(feet(start(body)), sim.party.groove.level()),
            stepped_at: LONG_AGO,
            strode_at: LONG_AGO,
            struck_at: LONG_AGO,
            fired_at: LONG_AGO,
            accented_at: LONG_AGO,
            threatened_at: LONG_AGO,
        }))
    }

    pub fn on_event(&mut self, event: RoomEvent, clock: FrameBeatTime) {
        match event {
            RoomEvent::Stepped { body, .. } => self.0[body].stepped_at = clock.room,
            RoomEvent::Aspect { event: AspectEvent::Strode { .. }, body } => {
                self.0[body].strode_at = clock.room
            }
            RoomEvent::Struck { body, .. } => self.0[body].struck_at = clock.room,
            RoomEvent::Threatened { body } => self.0[body].threatened_at = clock.room,
            _ => {}
        }
    }

    /// Notes who has been accented, and who has fired on the ticks after `last_seen`.
    pub fn watch_fire(&mut self, last_seen: Ticks, RoomContext { game, sim, clock, .. }: RoomContext) {
        let ticks = (last_seen.0 + 1).max(sim.now.0 - Ticks::QUARTER_BEAT.0)..=sim.now.0;
        // Speed doubles her shots and free mode takes any tap as an accent, and she must not flicker.
        let is_rested = |then: f64| clock.room - then >= flash_gap(game);
        for body in Body::ALL {
            let figure = &mut self.0[body];
            if is_rested(figure.fired_at) && ticks.clone().any(|tick| sim.fires_on(body, Ticks(tick))) {
                figure.fired_at = clock.room;
            }
            if is_rested(figure.accented_at)
                && sim.party.groove_events.contains(&GrooveEvent::Accented { body })
            {
                figure.accented_at = clock.room;
            }
        }
    }

    /// Moves each body at a tile a beat, or faster if a late key has left her more than a tile behind.
    pub fn glide(
        &mut self,
        active: &ActiveRoom,
        RoomContext { game, sim, clock, .. }: RoomContext,
        beats: f32,
    ) {
        let session = &game.run.session;
        let paths = Trio::from_fn(|body| self.0[body].feet - Vec2::X * self.0[body].aside);
        for body in Body::ALL {
            let figure = &mut self.0[body];
            figure.feet = paths[body];
            let state = &sim.bodies[body];
            let obeys = sim.dash.is_none() && !matches!(sim.outcome, Some((Outcome::Lost, _)));
            let intent = active.reader.intent(body).filter(|_| obeys);
            let lean = intent.map_or(Vec2::ZERO, |intent| {
                let open_lean = if session.options().half_steps { OPEN_LEAN / 2.0 } else { OPEN_LEAN };
                let furthest =
                    if sim.is_way_open(body, intent.style.heading) { open_lean } else { BLOCKED_LEAN };
                let held_for = (clock.room - FrameBeatTime::beats(session, intent.since)) as f32;
                vector(intent.style.heading.offset()) * held_for.clamp(0.0, furthest)
            });
            let goal = feet(state.tile) + (vector(state.spot().half()) / 2.0 + lean) * TILE;
            let exit = active.leaving_by.and_then(|door| sim.room.door(door));
            let goal = exit.map_or(goal, |door| {
                // Once at the door she goes on through it.
                let outward = beyond(&sim.room, door);
                let is_through = (figure.feet - feet(door)).dot(vector(outward)) > -TILE / 2.0
                    && figure.feet.distance(feet(door)) < TILE * 3.0;
                feet(door + outward * 2 * i32::from(is_through))
            });
            let behind = ((figure.feet - goal).abs().max_element() / TILE - 1.0).max(0.0);
            // A diagonal is longer, and still takes one beat.
            let stretch =
                (figure.feet - goal).try_normalize().map_or(1.0, |way| way.abs().max_element().recip());
            figure.is_moving = figure.feet.distance(goal) > 0.01;
            let is_thrown =
                state.hurt_at.is_some_and(|hurt_at| clock.since(hurt_at) < 0.5) && intent.is_none();
            let dash = sim.dash.and(sim.content.rules.travel.dash);
            let walk = if sim.aspect() == Aspect::Striding { 2.0 } else { 1.0 };
            let usual = dash.map_or(walk, |dash| Ticks::BEAT.0 as f32 / dash.ticks_a_tile.0 as f32);
            let pace = if is_thrown { THROWN_PACE } else { usual * (1.0 + 4.0 * behind) };
            figure.feet = figure.feet.move_towards(goal, pace * stretch * beats * TILE);
            let step = 4.0 * STAGGER * beats.max(0.0);
            figure.aside += (stagger(body, paths) - figure.aside).clamp(-step, step);
            figure.feet.x += figure.aside;
            figure.planets.follow(figure.feet, sim.party.groove.level(), beats);
            figure.facing = intent.and_then(|intent| intent.style.facing()).unwrap_or(state.facing);
            figure.facing = exit.map_or(figure.facing, |door| sim.room.outward(door));
        }
    }

    pub fn feet(&self) -> Trio<Vec2> {
        Trio::from_fn(|body| self.0[body].feet)
    }

    /// Draws each body who is hidden in a fight again, a little faint, so that she shows through what stands before her.
    pub fn draw_through(&self, context: RoomContext, origin: Vec2, overlay: &mut Batch) {
        let mut back_to_front = Body::ALL;
        back_to_front.sort_by(|&one, &other| self.0[one].feet.y.total_cmp(&self.0[other].feet.y));
        for body in back_to_front {
            if context.sim.outcome.is_none()
                && context.sim.party.is_standing(body)
                && is_hidden(body, context.sim)
            {
                overlay.push(self.0[body].sprite(body, context, -origin, 0.0).tint(Color::WHITE.faded(0.7)));
            }
        }
    }

    pub fn draw(&self, context: RoomContext, layers: &mut Layers) {
        for (body, figure) in self.0.iter() {
            figure.draw_marks(body, context, layers);
            if context.sim.party.is_standing(body) {
                figure.draw_standing(body, context, layers);
                // A brawler has hers in hand.
                if context.sim.aspect() != Aspect::Brawling {
                    figure.planets.draw(body, figure.feet, context, layers);
                }
                figure.draw_charms(body, context, layers);
                figure.draw_conditions(body, context, layers);
            } else {
                let bob = 3.0 + (context.clock.cycle(2.0) * TAU).sin() * 1.5;
                let orb = context.art.bodies[body].orb.at(context.clock.cycle(1.0));
                layers.standing.push(Sprite::new(orb, figure.feet).lift(bob.round()));
            }
        }
    }
}

/// Returns how far to the right of her path a body should stand. Sisters in a column take turns, left and right.
fn stagger(body: Body, paths: Trio<Vec2>) -> f32 {
    let away = |sister: Body| paths[sister] - paths[body];
    let column = Body::ALL.into_iter().filter(|&sister| sister != body && away(sister).x.abs() < TILE / 2.0);
    if column.clone().all(|sister| away(sister).y.abs() > 1.5 * TILE) {
        return 0.0;
    }
    let behind = column.filter(|&sister| (-2.5 * TILE..0.0).contains(&away(sister).y)).count();
    if behind == 1 { STAGGER } else { -STAGGER }
}

/// Returns how far above the floor they still are, after a drop.
fn height_of_fall(RoomContext { game, clock, .. }: RoomContext) -> f32 {
    let falling =
        game.run.session.journey.as_ref().filter(|journey| journey.came_by() == Some(LinkKind::Drop));
    falling.map_or(0.0, |journey| {
        FALL.0 * (1.0 - (clock.since(journey.arrival.at) / FALL.1).clamp(0.0, 1.0).powi(2))
    })
}

/// Whether a foe, a stone or furniture stands before her. A wall is low enough to leave her in sight.
fn is_hidden(body: Body, sim: &RoomSim) -> bool {
    let before = sim.bodies[body].tile.toward(Direction::Down);
    matches!(sim.room.ground(before), Ground::Prop(_) | Ground::Furniture(_) | Ground::Cage)
        || sim.stones.iter().any(|stone| stone.tile == before && stone.is_standing())
        || sim.foes.iter().flat_map(Foe::tiles).any(|tile| tile.reach_to(before) <= 1)
}

/// Returns the direction out through the door on `tile`, or zero for a portal.
fn beyond(room: &Room, tile: Tile) -> Tile {
    if room.ground(tile).is_solid() { room.outward(tile).offset() } else { Tile::default() }
}

impl Figure {
    /// Draws her shadow, her aim, and a ring while she is chosen.
    fn draw_marks(&self, body: Body, RoomContext { game, sim, art, .. }: RoomContext, layers: &mut Layers) {
        let color = palette::BODIES[body];
        let ahead = vector(self.facing.offset());
        layers.marks.push(Sprite::new(art.effects.shadow.frame(0), self.feet));
        if game.is_chosen(body) {
            layers
                .marks
                .push(Sprite::new(art.glow, self.feet).scale(vec2(0.625, 0.375)).tint(color.faded(0.7)));
            layers.marks.push(Sprite::new(art.effects.ring.frame(0), self.feet).tint(color));
        }
        if sim.party.is_standing(body) && self.facing != Direction::Up {
            let chevron = Sprite::new(art.effects.aim.frame(0), self.feet + ahead * vec2(13.0, 8.0));
            layers.marks.push(chevron.rotation(ahead.to_angle()).tint(color.faded(0.8)));
        }
    }

    /// Returns her sprite as she is posed now, moved by `shift` and raised by `lift`.
    fn sprite(&self, body: Body, context: RoomContext, shift: Vec2, lift: f32) -> Sprite {
        let RoomContext { sim, clock, .. } = context;
        let ahead = vector(self.facing.offset());
        let swell =
            |start: f64, beats: f32| (((clock.room - start) as f32 / beats).min(1.0) * PI).sin().max(0.0);
        let squash = 0.1 * swell(self.stepped_at, 0.25);
        let lunge = ahead * 5.0 * swell(self.struck_at, 0.35);
        let hop = if self.is_moving { (clock.cycle(1.0) * PI).sin() * 2.0 } else { 0.0 };
        let hop = hop + STRIDE.0 * swell(self.strode_at, STRIDE.1);
        let is_flashing = clock.room - self.threatened_at < 0.25;
        let since_shot = (clock.room - self.fired_at) as f32;
        let since_accent = (clock.room - self.accented_at) as f32;
        let recoil = match sim.bodies[body].hurt_at.map(|hurt_at| clock.since(hurt_at)) {
            Some(age) if age < 0.5 => Recoil::new(ahead * -5.0, age, context),
            _ if since_accent < 0.5 => Recoil::new(ahead * -3.5, since_accent, context),
            _ => Recoil::new(ahead * -1.4, since_shot, context),
        };
        Sprite::new(self.pose(body, context), self.feet + shift + lunge + Vec2::X * recoil.offset.x)
            .lift(hop - recoil.offset.y + lift + height_of_fall(context))
            .scale(recoil.scale * vec2(1.0 + squash, 1.0 - squash))
            .flash(if is_flashing { flash(context.game) } else { 0.0 })
    }

    fn draw_standing(&self, body: Body, context: RoomContext, layers: &mut Layers) {
        let RoomContext { sim, art, clock, .. } = context;
        let ahead = vector(self.facing.offset());
        let opacity = if sim.is_spared(body) { 0.65 } else { 1.0 };
        let since_shot = (clock.room - self.fired_at) as f32;
        let since_accent = (clock.room - self.accented_at) as f32;
        if since_shot < MUZZLE_FLASH && !is_steady(context.game) && sim.aspect() != Aspect::Brawling {
            let muzzle =
                Sprite::new(art.effects.muzzle.at(since_shot / MUZZLE_FLASH), self.feet + ahead * 7.0);
            layers.marks.push(
                muzzle.lift(SHOT_HEIGHT).rotation(ahead.to_angle()).tint(palette::GLOWS[body]).flash(0.3),
            );
        }
        let placed = |aside: Vec2| self.sprite(body, context, Vec2::X * aside.x, aside.y);
        // An accent rims her with light. Turning white all over is kept for a threat.
        if since_accent < ACCENT_RIM {
            let strength = Color::WHITE.faded(flash(context.game) * (2.0 - 2.0 * since_accent / ACCENT_RIM));
            layers
                .standing
                .extend(Direction::ALL.map(|side| placed(vector(side.offset())).flash(1.0).tint(strength)));
        }
        let light = if sim.spotlit().is_some_and(|lit| lit != body) {
            palette::STONE.mix(Color::WHITE, 0.35)
        } else {
            Color::WHITE
        };
        layers.standing.push(placed(Vec2::ZERO).tint(light.faded(opacity)));
    }

    /// Draws her conditions, a stalker's mark, and the glow of a bomb that she is about to set off.
    fn draw_conditions(
        &self,
        body: Body,
        RoomContext { sim, art, clock, .. }: RoomContext,
        layers: &mut Layers,
    ) {
        let before_her = self.feet + Vec2::Y * 0.25;
        let looks = Condition::looks_of(&sim.party[body], art, clock.song);
        layers.standing.extend(looks.map(|look| Sprite::new(look, before_her).lift(0.25)));
        if sim.foes.iter().any(|foe| sim.quarry_of(foe) == Some(body)) {
            layers
                .standing
                .push(Sprite::new(art.icons.hunted.frame(0), before_her).lift(33.0 + clock.throb() * 2.0));
        }
        if sim.fuse.is_some_and(|bomb| bomb.0[body]) {
            let glow = Sprite::new(art.glow, self.feet).scale(Vec2::splat(1.2 + 0.5 * clock.throb()));
            layers.marks.push(glow.lift(8.0).tint(palette::BODIES[body]));
        }
    }

    fn pose(&self, body: Body, RoomContext { sim, art, clock, .. }: RoomContext) -> Frame {
        let art = &art.bodies[body];
        let poses = &art.poses[self.facing as usize];
        let dip = usize::from(clock.cycle(1.0) > 0.35);
        if sim.bodies[body].hurt_at.is_some_and(|hurt_at| clock.since(hurt_at) < 0.6) {
            poses.hurt
        } else if self.is_moving {
            poses.step.at(clock.cycle(1.0))
        } else if sim.outcome.is_some() {
            art.cheer.frame(dip)
        } else {
            poses.idle.frame(dip)
        }
    }

    /// Draws her ward as a bubble, and her charge as motes that close on her hands.
    fn draw_charms(&self, body: Body, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
        let state = &sim.bodies[body];
        let before_her = self.feet + Vec2::Y * 0.25;
        if state.has_ward {
            layers.standing.push(Sprite::new(art.effects.ward.at(clock.cycle(2.0)), before_her));
        }
        if state.charge > 0 {
            let hands = before_her + vector(self.facing.offset()) * vec2(11.0, 7.0);
            let size = (state.charge as f32 / 100.0).sqrt().clamp(1.0, 3.0);
            let mote = art.look(CharmLook::Light).mote;
            layers.marks.push(
                Sprite::new(art.glow, hands)
                    .lift(SHOT_HEIGHT)
                    .scale(Vec2::splat(0.3 * size))
                    .tint(palette::GLOWS[body]),
            );
            layers.standing.push(
                Sprite::new(mote.at(clock.cycle(1.0)), hands).lift(SHOT_HEIGHT).scale(Vec2::splat(size)),
            );
            for index in 0..4 {
                let near = (clock.cycle(1.0) + index as f32 / 4.0).fract();
                let away = Vec2::from_angle(index as f32 * 2.2 + near * 2.0) * 18.0 * (1.0 - near);
                layers.marks.push(
                    Sprite::new(mote.frame(0), hands + away)
                        .lift(SHOT_HEIGHT)
                        .tint(Color::WHITE.faded(near * 2.0)),
                );
            }
        }
    }
}
