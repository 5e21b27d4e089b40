//! Shows the side view: the start room, hallways and camps.
//!
//! The set and everything that stands on it are the engine's [`Stage`]. Cues and words go into the
//! overlay with the HUD, so that tilt and darkness never touch them.

mod ambush;
mod avatars;
mod cues;
mod effects;
mod fixtures;
mod hazards;
mod light;
mod pose;
pub mod sounds;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod words;

use hecatia_engine::draw::Batch;
use hecatia_engine::draw::stage::{Set, Stage};

pub use cues::{CueArt, height_of_lanes};
pub use theme::{THEMES, Theme};
pub use view::step_seen_from;

use super::Scene;
use crate::hallway::March;
use avatars::Avatars;
use cues::Cues;
use effects::Effects;
use view::{Tracker, View};
use words::Words;

pub struct SideView {
    pub stage: Stage,
    /// The stage's own, to read while the stage is being filled.
    set: Set,
    theme: Theme,
    tracker: Tracker,
    avatars: Avatars,
    effects: Effects,
    cues: Cues,
    words: Words,
}

impl SideView {
    pub fn new(theme: Theme) -> Self {
        Self {
            stage: Stage::new(Set::default()),
            set: Set::default(),
            tracker: Tracker::default(),
            avatars: Avatars::default(),
            effects: Effects::new(),
            cues: Cues::default(),
            words: Words::default(),
            theme,
        }
    }

    /// Dresses the stage for a new place.
    pub fn enter(&mut self, march: &March, scene: Scene) {
        self.set = self.theme.set_for(&march.course);
        self.stage.set = self.set.clone();
        self.tracker = Tracker::at(march, scene.clock.as_seen(&scene.game.session));
        (self.avatars, self.cues) = Default::default();
        self.effects.clear();
    }

    /// Brings the picture up to `march`, `elapsed` beats after the last frame.
    pub fn draw(&mut self, march: &March, scene: Scene, elapsed: f32, overlay: &mut Batch) {
        let scene = Scene { clock: scene.clock.as_seen(&scene.game.session), ..scene };
        let Self { stage, theme, .. } = self;
        self.tracker.follow(march, scene.clock, elapsed);
        let view = View::new(scene, march, &self.tracker, &self.set);
        for &event in &march.events {
            self.avatars.notice(event, view);
            self.effects.notice(event, view);
            self.cues.notice(event, view);
            self.words.notice(event, view);
        }
        self.avatars.animate(view, elapsed, &mut self.effects);

        stage.clear();
        stage.camera = self.effects.jolted(view);
        light::shine(view, stage);
        fixtures::draw(view, theme, stage);
        hazards::draw(view, theme, stage);
        self.avatars.draw(view, theme, stage);
        ambush::draw(view, theme, stage);
        self.effects.draw(view, theme, stage);
        light::light_sconces(view, &self.set, stage);
        self.cues.draw(view, overlay);
        self.words.draw(view, &self.avatars, overlay);
    }
}
