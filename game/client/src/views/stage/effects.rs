//! Dust, sparks, and the camera's shake and tilt: the brief effects of a hallway's events.

use std::f32::consts::TAU;

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Depth, Pinhole, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{CueVerdict, Dodge, HallwayEvent, Hazard};
use hecatia_sim::party::{EventSubject, GrooveEvent, PartyEvent, PartyEventKind};
use hecatia_sim::units::{Body, Tile};

use super::context::{StageContext, ramp};
use super::theme::ThemeArt;
use super::{ambush, fixtures};
use crate::views::space::scatter;
use crate::views::{groove, palette};

const MAX_PARTICLES: usize = 128;
/// Screen pixels in a step, where the avatars walk.
const STEP_SEEN: f32 = super::context::STEP * Depth::AVATARS.scale();

#[derive(Clone, Copy)]
struct StageParticle {
    is_dust: bool,
    born: f64,
    /// How many beats it lasts.
    life: f32,
    /// Steps from the left end, and pixels above the floor.
    from: (f32, f32),
    /// Pixels right and up that it goes in its life, slowing down.
    travel: Vec2,
    size: f32,
    tint: Color,
}

pub struct StageEffects {
    particles: Vec<StageParticle>,
    /// The room's beat of the last shake, and its strength in pixels.
    shake_impulse: (f64, f32),
}

impl StageParticle {
    fn spark(from: (f32, f32), tint: Color, view: StageContext) -> Self {
        Self { is_dust: false, born: view.now(), life: 0.8, from, travel: Vec2::ZERO, size: 0.6, tint }
    }
}

impl StageEffects {
    pub fn new() -> Self {
        Self { particles: Vec::with_capacity(MAX_PARTICLES), shake_impulse: (0.0, 0.0) }
    }

    pub fn clear(&mut self) {
        self.particles.clear();
        self.shake_impulse = (0.0, 0.0);
    }

    /// `own_foe` is where the hallway's own foe is on the screen, if it has one.
    pub fn on_event(&mut self, event: HallwayEvent, own_foe: Option<Vec2>, view: StageContext) {
        let sparks = |from, tint| StageParticle::spark(from, tint, view);
        match event {
            HallwayEvent::Judged { body, dodge, verdict: CueVerdict::Perfect, .. } => {
                let height = if dodge == Dodge::Hop { 30.0 } else { 120.0 };
                self.burst(
                    StageParticle {
                        size: 0.4,
                        ..sparks((view.places[body] + 0.2, height), palette::BODIES[body])
                    },
                    6,
                    90.0,
                );
            }
            HallwayEvent::FoeFell { hazard } => {
                // The last shot is still on its way to her.
                let hazard = view.march.course.hazards[hazard];
                let common = || ambush::place(hazard, (hazard.last_step() + 1 - hazard.step) as f32, view);
                let at =
                    own_foe.map_or_else(common, |head| head + vec2(STEP_SEEN / 2.0, 110.0)) - view.floor(0.0);
                let later = StageParticle {
                    born: view.now() + 0.45,
                    life: 1.1,
                    ..sparks((at.x / STEP_SEEN, -at.y), palette::BLOSSOM)
                };
                self.burst(later, 14, 190.0);
                self.burst(StageParticle { is_dust: true, size: 1.2, ..later }, 6, 70.0);
            }
            HallwayEvent::Opened { bites } => {
                let tint = if bites { palette::CHERRY } else { palette::GOLD };
                self.burst(
                    StageParticle {
                        life: 1.5,
                        travel: Vec2::Y * 60.0,
                        ..sparks((fixtures::FIND - 0.1, 130.0), tint)
                    },
                    16,
                    170.0,
                );
            }
            _ => {}
        }
    }

    pub fn on_party_event(&mut self, PartyEvent { subject: who, kind }: PartyEvent, view: StageContext) {
        let EventSubject::Body(body) = who else { return };
        let sparks = |height, tint| StageParticle::spark((view.places[body], height), tint, view);
        match kind {
            PartyEventKind::Hurt { .. } | PartyEventKind::Fell => {
                self.burst(sparks(160.0, palette::BLOSSOM), 9, 130.0);
                self.shake_impulse = (view.now(), 13.0);
            }
            PartyEventKind::Healed(_) | PartyEventKind::Revived => {
                self.burst(
                    StageParticle {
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

    pub fn on_groove_event(&mut self, event: GrooveEvent, view: StageContext) {
        if event == GrooveEvent::Rose {
            let tint = groove::COLORS[view.march.party.groove.level()];
            for body in view.march.party.standing() {
                let spark = StageParticle::spark((view.places[body], 300.0), tint, view);
                self.burst(StageParticle { life: 1.3, travel: Vec2::Y * 70.0, size: 0.4, ..spark }, 6, 80.0);
            }
        }
    }

    pub fn raise_dust(&mut self, view: StageContext, body: Body, puffs: i32) {
        if view.march.party.is_standing(body) {
            let from = (view.places[body], 8.0);
            let travel = vec2(-20.0 * view.facing, 18.0);
            let size = 0.45 + 0.1 * puffs as f32;
            let dust = StageParticle {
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

    /// Returns the camera, which shakes after a hurt and tilts into an ambush or a run.
    pub fn camera(&self, view: StageContext) -> Pinhole {
        let mut camera = view.camera;
        if !view.is_calm() {
            let age = view.since(self.shake_impulse.0);
            let strength = self.shake_impulse.1 * ramp(age, 0.7, 0.0);
            camera.shake = vec2((age * 31.0).sin(), 0.6 * (age * 23.0).cos()) * strength;
            let lean = |hazard: &Hazard| {
                let since = view.travelled - hazard.step as f32;
                let wide = ramp((since + 0.5).abs(), 4.5, 2.0);
                let sharp = ramp(since, -0.1, 0.3) * ramp(since, 1.4, 0.4);
                (if hazard.is_foe { 0.3 * wide } else { 0.0 })
                    + if hazard.is_sudden { 0.12 * sharp } else { 0.0 }
            };
            let danger = view.march.course.hazards.iter().map(lean).fold(0.0, f32::max);
            camera.tilt = 0.015 * strength + 0.1 * (view.pace - 1.0).max(0.0) * view.facing - danger;
        }
        camera
    }

    pub fn draw(&mut self, view: StageContext, theme: &ThemeArt, stage: &mut Stage) {
        self.particles.retain(|particle| view.since(particle.born) < particle.life);
        for particle in self.particles.iter().filter(|particle| particle.born <= view.now()) {
            let share = view.since(particle.born) / particle.life;
            let gone = particle.travel * (1.0 - (1.0 - share).powi(3));
            let at = view.above(particle.from.0 + gone.x / STEP_SEEN, particle.from.1 + gone.y);
            if particle.is_dust {
                let puff = at
                    .scale(Vec2::splat(particle.size * (0.5 + share.sqrt())))
                    .tint(particle.tint.faded(1.0 - share));
                stage.push_puppet(&theme.props.dust, puff);
            } else {
                let spark = at
                    .scale(Vec2::splat(particle.size * (1.0 - share * share)))
                    .rotation(share * 2.0 + particle.travel.x);
                stage.push_puppet(&theme.props.spark, spark.tint(particle.tint).unlit());
            }
        }
    }

    fn burst(&mut self, like: StageParticle, count: i32, reach: f32) {
        for index in (0..count).take(MAX_PARTICLES - self.particles.len()) {
            let chance = |salt| scatter(Tile::new(index, (like.born * 24.0) as i32), salt);
            let way = Vec2::from_angle((index as f32 + chance(0)) / count as f32 * TAU);
            let way = if like.is_dust { way * vec2(1.0, 0.3) } else { way };
            self.particles
                .push(StageParticle { travel: like.travel + way * reach * (0.5 + 0.5 * chance(1)), ..like });
        }
    }
}
