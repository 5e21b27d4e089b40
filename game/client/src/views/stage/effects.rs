//! Dust, sparks, and the camera's shake and tilt: what events leave behind for a moment.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Pinhole, Stage};
use hecatia_engine::{Vec2, vec2};

use super::super::palette;
use super::super::space::scatter;
use super::theme::Theme;
use super::view::{View, ramp};
use super::{ambush, fixtures};
use hecatia_sim::hallway::{Dodge, HallwayEvent, Hazard, Verdict};
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::units::{Body, Tile};

const MOST_MOTES: usize = 128;
/// Screen pixels in a step, where the avatars walk.
const STEP_SEEN: f32 = super::view::STEP * Depth::AVATARS.scale();

#[derive(Clone, Copy)]
struct Mote {
    is_dust: bool,
    born: f64,
    /// In beats.
    life: f32,
    /// Steps from the left end, and pixels above the floor.
    from: (f32, f32),
    /// Pixels right and up that it goes in its life, slowing down.
    travel: Vec2,
    size: f32,
    tint: Color,
}

pub struct Effects {
    motes: Vec<Mote>,
    /// The last jolt: its beat of the room, and its strength in pixels.
    jolt: (f64, f32),
}

impl Mote {
    fn spark(from: (f32, f32), tint: Color, view: View) -> Self {
        Self { is_dust: false, born: view.now(), life: 0.8, from, travel: Vec2::ZERO, size: 0.6, tint }
    }
}

impl Effects {
    pub fn new() -> Self {
        Self { motes: Vec::with_capacity(MOST_MOTES), jolt: (0.0, 0.0) }
    }

    pub fn clear(&mut self) {
        self.motes.clear();
        self.jolt = (0.0, 0.0);
    }

    pub fn notice(&mut self, event: HallwayEvent, view: View) {
        let sparks = |from, tint| Mote::spark(from, tint, view);
        match event {
            HallwayEvent::Judged { body, dodge, verdict: Verdict::Perfect, .. } => {
                let height = if dodge == Dodge::Hop { 30.0 } else { 120.0 };
                self.burst(
                    Mote { size: 0.4, ..sparks((view.places[body] + 0.2, height), palette::BODIES[body]) },
                    6,
                    90.0,
                );
            }
            HallwayEvent::FoeFell { hazard } => {
                // The last shot is still on its way to her.
                let hazard = view.march.course.hazards[hazard];
                let at = ambush::place(hazard, (hazard.last_step() + 1 - hazard.step) as f32, view)
                    - view.floor(0.0);
                let later = Mote {
                    born: view.now() + 0.45,
                    life: 1.1,
                    ..sparks((at.x / STEP_SEEN, -at.y), palette::BLOSSOM)
                };
                self.burst(later, 14, 190.0);
                self.burst(Mote { is_dust: true, size: 1.2, ..later }, 6, 70.0);
            }
            HallwayEvent::Opened { bites } => {
                let tint = if bites { palette::CHERRY } else { palette::GOLD };
                self.burst(
                    Mote { life: 1.5, travel: Vec2::Y * 60.0, ..sparks((fixtures::FIND - 0.1, 130.0), tint) },
                    16,
                    170.0,
                );
            }
            _ => {}
        }
    }

    pub fn hear(&mut self, PartyEvent { subject: who, kind: fate }: PartyEvent, view: View) {
        let EventSubject::Body(body) = who else { return };
        let sparks = |height, tint| Mote::spark((view.places[body], height), tint, view);
        match fate {
            PartyEventKind::Hurt { .. } | PartyEventKind::Fell => {
                self.burst(sparks(160.0, palette::BLOSSOM), 9, 130.0);
                self.jolt = (view.now(), 13.0);
            }
            PartyEventKind::Healed(_) | PartyEventKind::Revived => {
                self.burst(
                    Mote {
                        life: 1.4,
                        travel: Vec2::Y * 120.0,
                        size: 0.45,
                        ..sparks(130.0, palette::BODIES[body])
                    },
                    6,
                    70.0,
                );
            }
            _ => {}
        }
    }

    pub fn raise_dust(&mut self, view: View, body: Body, puffs: i32) {
        if view.march.party.is_standing(body) {
            let (from, travel) = ((view.places[body], 8.0), vec2(-20.0 * view.facing, 18.0));
            let size = 0.45 + 0.1 * puffs as f32;
            let dust = Mote {
                is_dust: true,
                born: view.now(),
                life: 0.8,
                from,
                travel,
                size,
                tint: Color::WHITE.faded(0.7),
            };
            self.burst(dust, puffs, 12.0 * puffs as f32);
        }
    }

    /// The camera, thrown by a hurt, and leaning into an ambush or a run.
    pub fn jolted(&self, view: View) -> Pinhole {
        let mut camera = view.camera;
        if !view.is_calm() {
            let age = view.since(self.jolt.0);
            let strength = self.jolt.1 * ramp(age, 0.7, 0.0);
            camera.shake = vec2((age * 31.0).sin(), 0.6 * (age * 23.0).cos()) * strength;
            let lean = |hazard: &Hazard| {
                let since = view.travelled - hazard.step as f32;
                let (wide, sharp) =
                    (ramp((since + 0.5).abs(), 4.5, 2.0), ramp(since, -0.1, 0.3) * ramp(since, 1.4, 0.4));
                (if hazard.is_foe { 0.3 * wide } else { 0.0 })
                    + if hazard.is_sudden { 0.12 * sharp } else { 0.0 }
            };
            let danger = view.march.course.hazards.iter().map(lean).fold(0.0, f32::max);
            camera.tilt = 0.015 * strength + 0.1 * (view.pace - 1.0).max(0.0) * view.facing - danger;
        }
        camera
    }

    pub fn draw(&mut self, view: View, theme: &Theme, stage: &mut Stage) {
        self.motes.retain(|mote| view.since(mote.born) < mote.life);
        for mote in self.motes.iter().filter(|mote| mote.born <= view.now()) {
            let share = view.since(mote.born) / mote.life;
            let gone = mote.travel * (1.0 - (1.0 - share).powi(3));
            let at = view.above(mote.from.0 + gone.x / STEP_SEEN, mote.from.1 + gone.y);
            if mote.is_dust {
                let puff = at
                    .scale(Vec2::splat(mote.size * (0.5 + share.sqrt())))
                    .tint(mote.tint.faded(1.0 - share));
                stage.push_puppet(&theme.props.dust, puff);
            } else {
                let spark = at
                    .scale(Vec2::splat(mote.size * (1.0 - share * share)))
                    .rotation(share * 2.0 + mote.travel.x);
                stage.push_puppet(&theme.props.spark, spark.tint(mote.tint).unlit());
            }
        }
    }

    fn burst(&mut self, like: Mote, count: i32, reach: f32) {
        for index in (0..count).take(MOST_MOTES - self.motes.len()) {
            let chance = |salt| scatter(Tile::new(index, (like.born * 24.0) as i32), salt);
            let way = Vec2::from_angle((index as f32 + chance(0)) / count as f32 * TAU);
            let way = if like.is_dust { way * vec2(1.0, 0.3) } else { way };
            self.motes.push(Mote { travel: like.travel + way * reach * (0.5 + 0.5 * chance(1)), ..like });
        }
    }
}
