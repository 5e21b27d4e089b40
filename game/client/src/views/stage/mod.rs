//! Shows the side view: the start room, hallways and camps.
//!
//! The set and everything that stands on it are the engine's [`Stage`]. Cues and words go into the
//! overlay with the HUD, so that tilt and darkness never touch them.

mod ambush;
mod avatars;
mod cues;
mod effects;
mod finds;
mod fixtures;
mod hazards;
mod light;
mod pose;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod words;

use hecatia_engine::draw::stage::{Set, Stage};
use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};

pub use cues::{CueArt, height_of_lanes};
pub use view::step_seen_from;

use super::conditions::Condition;
use super::lessons::Lessons;
use super::pen::Pen;
use super::space::{SCREEN, ZOOM};
use super::{Scene, scouting};
use crate::Error;
use avatars::Avatars;
use cues::Cues;
use effects::Effects;
use hecatia_sim::hallway::{CourseKind, March};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::units::Trio;
use hecatia_sim::world::Region;
use theme::Theme;
use view::{Tracker, View};
use words::Words;

/// A condition's look is made for a room, and stands this far under the top of her head here.
const LOOK_DROP: f32 = 54.0;

pub fn load_every_theme() -> Result<(), Error> {
    hecatia_sim::world::Theme::ALL
        .into_iter()
        .try_for_each(|theme| Theme::load((theme, hecatia_sim::world::Sky::Night, 0)).map(drop))
}

pub struct SideView {
    pub stage: Stage,
    /// The stage's own, to read while the stage is being filled.
    set: Set,
    /// The present one is first.
    themes: Vec<Theme>,
    tracker: Tracker,
    avatars: Avatars,
    effects: Effects,
    cues: Cues,
    words: Words,
}

impl Default for SideView {
    fn default() -> Self {
        Self {
            stage: Stage::new(Set::default()),
            set: Set::default(),
            themes: Vec::new(),
            tracker: Tracker::default(),
            avatars: Avatars::default(),
            effects: Effects::new(),
            cues: Cues::default(),
            words: Words::default(),
        }
    }
}

impl SideView {
    /// Dresses the stage for a new place. A new world's themes are all loaded at once, so that no hallway waits.
    pub fn enter(&mut self, journey: &Journey, scene: Scene) -> Result<(), Error> {
        let world = &journey.world;
        let key_of = |region: &Region| (region.theme, region.sky, world.seed);
        self.themes.retain(|theme| world.regions.iter().any(|region| key_of(region) == theme.key));
        for key in world.regions.iter().map(key_of) {
            if self.themes.iter().all(|theme| theme.key != key) {
                self.themes.push(Theme::load(key)?);
            }
        }
        self.themes.sort_by_key(|theme| theme.key != key_of(journey.region()));
        let Some(march) = scene.game.session.march() else { return Ok(()) };
        let is_under_the_sky =
            matches!(journey.at, Place::Hallway(link) if world.rooms[world.links[link].to].is_outdoors);
        self.set = self.themes[0].set_for(&march.course, is_under_the_sky)?;
        self.stage.set = self.set.clone();
        self.tracker = Tracker::at(march, scene.clock.as_seen(&scene.game.session));
        (self.avatars, self.cues) = Default::default();
        self.effects.clear();
        Ok(())
    }

    /// Brings the picture up to `march`, `elapsed` beats after the last frame. Gives the place on the screen over each head.
    pub fn draw(
        &mut self,
        march: &March,
        scene: Scene,
        elapsed: f32,
        lessons: &mut Lessons,
        overlay: &mut Batch,
    ) -> Trio<Vec2> {
        let scene = Scene { clock: scene.clock.as_seen(&scene.game.session), ..scene };
        let (stage, theme) = (&mut self.stage, &mut self.themes[0]);
        self.tracker.follow(march, scene.clock, elapsed);
        let view = View::new(scene, march, &self.tracker, &self.set);
        for &event in &march.events {
            self.avatars.notice(event, view);
            self.effects.notice(event, view);
            self.cues.notice(event, view);
            self.words.notice(event, view);
        }
        for &news in &march.party.events {
            self.avatars.hear(news, view);
            self.effects.hear(news, view);
        }
        self.avatars.animate(view, elapsed, &mut self.effects);

        stage.clear();
        stage.camera = self.effects.jolted(view);
        light::shine(view, &theme.light, stage);
        fixtures::draw(view, theme, stage);
        hazards::draw(view, theme, stage);
        self.avatars.draw(view, theme, stage);
        ambush::draw(view, theme, stage);
        self.effects.draw(view, theme, stage);
        light::light_sconces(view, &theme.light, &self.set, stage);
        let heads = Trio::from_fn(|body| self.avatars.head_of(body, view) / ZOOM);
        for (body, &head) in heads.iter() {
            let looks = Condition::looks_of(&march.party[body], scene.art, scene.clock.song);
            overlay.extend(
                looks.map(|look| {
                    Sprite::new(look, head.round() + Vec2::Y * LOOK_DROP).scale(Vec2::splat(2.0))
                }),
            );
        }
        self.cues.draw(view, overlay);
        self.words.draw(view, &self.avatars, lessons, overlay);
        let pen = &mut Pen { scene, batch: overlay };
        finds::draw_choice(view, pen);
        if march.course.setting != CourseKind::Hallway && !march.is_marching && scene.game.dialogs.is_empty()
        {
            scouting::draw_aside(pen, vec2(SCREEN.x - scouting::WIDTH - 8.0, 8.0));
        }
        heads
    }
}
