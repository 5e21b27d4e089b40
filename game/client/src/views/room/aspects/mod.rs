//! What each trio wears in a fight. Whatever is broad enough to hide a warning is drawn under it.

mod chain;
mod flails;
mod heart;
mod spotlight;
mod strides;

use hecatia_engine::Vec2;
use hecatia_sim::room::{AspectEvent, RoomEvent};
use hecatia_sim::units::{Aspect, Trio};

pub use spotlight::dim_floor;

use super::{Layers, RoomContext};
use crate::views::flash_gap;

/// How fast the spotlight closes on a body, in its distance from her a beat.
const LIGHT_PACE: f32 = 16.0;

pub struct AspectEffects {
    /// The room's beat on which the rule last struck or healed through each body.
    acted_at: Trio<f64>,
    /// The beat of each brawler's last wide whirl, and its radius.
    wide_whirls: Trio<(f64, i32)>,
    light: Option<Vec2>,
}

impl AspectEffects {
    pub fn new() -> Self {
        Self {
            acted_at: Trio([f64::NEG_INFINITY; 3]),
            wide_whirls: Trio([(f64::NEG_INFINITY, 1); 3]),
            light: None,
        }
    }

    /// Takes note of the frame's events. `beats` have passed since the last frame.
    pub fn watch(&mut self, RoomContext { game, sim, clock, .. }: RoomContext, feet: Trio<Vec2>, beats: f32) {
        for &event in &sim.events {
            let RoomEvent::Aspect { event, body } = event else { continue };
            match event {
                AspectEvent::Whirled { radius: radius @ 2.., .. } => {
                    self.wide_whirls[body] = (clock.room, radius)
                }
                AspectEvent::Lashed | AspectEvent::Regained | AspectEvent::Whirled { has_hit: true, .. }
                    if clock.room - self.acted_at[body] >= flash_gap(game) =>
                {
                    self.acted_at[body] = clock.room
                }
                _ => {}
            }
        }
        let share = 1.0 - (-LIGHT_PACE * beats.max(0.0)).exp();
        self.light = sim.spotlit().map(|lit| self.light.map_or(feet[lit], |it| it.lerp(feet[lit], share)));
    }

    pub fn draw(&self, context: RoomContext, feet: Trio<Vec2>, layers: &mut Layers) {
        let age = |then: f64| (context.clock.room - then) as f32;
        let ages = Trio(self.acted_at.0.map(age));
        match context.sim.aspect() {
            Aspect::Usual | Aspect::OneLife | Aspect::Striding => {}
            Aspect::Chained => chain::draw(context, feet, ages, layers),
            Aspect::Brawling => {
                for body in context.sim.party.standing() {
                    let (at, radius) = self.wide_whirls[body];
                    flails::draw(context, body, feet[body], (age(at), radius), layers);
                }
            }
            Aspect::Spotlit => {
                if let Some(light) = self.light {
                    spotlight::draw(context, light, layers.marks);
                }
            }
        }
    }

    pub fn draw_over_warnings(&self, context: RoomContext, feet: Trio<Vec2>, layers: &mut Layers) {
        let mended_at = self.acted_at.0.into_iter().fold(f64::NEG_INFINITY, f64::max);
        match context.sim.aspect() {
            Aspect::OneLife => heart::draw(context, feet, (context.clock.room - mended_at) as f32, layers),
            Aspect::Striding => strides::draw(context, feet, layers),
            Aspect::Usual | Aspect::Chained | Aspect::Brawling | Aspect::Spotlit => {}
        }
    }
}
