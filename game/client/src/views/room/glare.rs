//! The glow and the shock waves of a fight's great moments. They work on the room, and spare the HUD and hostile shots.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Effect};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::Body;

use super::RoomContext;

use crate::views::space::{ZOOM, canvas, middle};

/// How many beats each lasts. A wave has passed before a warning that came with it can strike.
const WAVE_LIFE: f32 = 1.25;
const GLOW_LIFE: f32 = 1.5;

/// The last such moment.
#[derive(Default)]
pub struct Glare(Option<Burst>);

#[derive(Clone, Copy)]
struct Burst {
    centre: Vec2,
    /// Where the wave starts, in pixels from the centre.
    radius: f32,
    /// 1 for a Trinity.
    power: f32,
    born: f64,
}

impl Glare {
    /// Reads the effects' shaders and makes room for them, so that no frame of the fight has to.
    pub fn prepare(last: &mut Batch) {
        last.set_effects([Effect::bloom(1.0, 0.0), Effect::shock_wave(Vec2::ZERO, 0.0, 0.0, 0.0)]);
        last.effects_mut().clear();
    }

    pub fn watch(&mut self, RoomContext { sim, clock, .. }: RoomContext) {
        for &event in &sim.events {
            let mut radius = 0.0;
            let (centre, power) = match event {
                RoomEvent::Trinity { corners, .. } => {
                    let corners = corners.0.map(middle);
                    let centre = corners.into_iter().sum::<Vec2>() / 3.0;
                    // The wave starts outside the triangle, whose shape is the point of it.
                    radius = corners.into_iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
                    (centre, 1.0)
                }
                RoomEvent::Bombed(bomb) => {
                    let bombers = Body::ALL.into_iter().filter(|&body| bomb.0[body]);
                    let count = bombers.clone().count().max(1) as f32;
                    (
                        bombers.map(|body| middle(sim.bodies[body].tile)).sum::<Vec2>() / count,
                        0.6 + 0.3 * count,
                    )
                }
                RoomEvent::FoeFell { kind, at } if sim.content.foe(kind).mini_boss => (middle(at), 1.4),
                RoomEvent::Rallied { at } => (middle(at), 0.8),
                RoomEvent::StoneFell { at } if sim.stones_left() == 0 => (middle(at), 0.6),
                _ => continue,
            };
            self.0 = Some(Burst { centre, radius, power, born: clock.room });
        }
    }

    /// Sets the effects of `last`, the room's last batch.
    pub fn draw(&self, RoomContext { game, clock, .. }: RoomContext, last: &mut Batch) {
        let camera = last.camera();
        let effects = last.effects_mut();
        effects.clear();
        let is_wanted = game.profile.settings.effects && !game.profile.settings.calm;
        let Some(Burst { centre, radius, power, born }) = self.0.filter(|_| is_wanted) else { return };
        let age = ((clock.room - born) as f32).max(0.0);
        if age < GLOW_LIFE {
            effects.push(Effect::bloom(0.75, 0.4 * power.min(1.0) * (1.0 - age / GLOW_LIFE).powi(2)));
        }
        if age < WAVE_LIFE {
            let left = 1.0 - age / WAVE_LIFE;
            let radius = radius + 200.0 * power * (1.0 - left * left);
            let centre = camera.to_canvas(centre, &canvas());
            effects.push(Effect::shock_wave(
                centre,
                radius * ZOOM,
                (24.0 + radius / 5.0) * ZOOM,
                4.0 * power * left * ZOOM,
            ));
        }
    }
}
