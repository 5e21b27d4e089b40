//! Shows the side view: the start room, hallways and camps.
//!
//! The set and everything that stands on it are the engine's [`Stage`]. Cues and words go into the
//! overlay with the HUD, so that tilt and darkness never touch them.

mod ambush;
mod aspect;
mod avatars;
mod context;
mod cues;
mod curios;
mod effects;
mod fixtures;
mod foe_damage;
pub mod garden;
mod ghost;
mod groove;
mod hazards;
mod hints;
mod light;
pub mod parade;
mod performer;
mod pose;
mod puppets;
#[cfg(test)]
mod tests;
mod theme;
mod themes;

use hecatia_data::GameData;
use hecatia_engine::draw::stage::{Set, Stage};
use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{CourseKind, March};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::units::Trio;
use hecatia_sim::world;

use super::conditions::Condition;
use super::groove::GrooveMoments;
use super::lessons::FirstSightingHints;
use super::pen::Pen;
use super::space::{SCREEN, ZOOM};
use super::{DrawContext, scouting};
use crate::Error;
use avatars::StageAvatars;
use context::{MarchTracker, StageContext};
use cues::CueLanes;
use effects::StageEffects;
use foe_damage::FoeDamage;
use hints::HallwayHints;
use performer::{Performer, PerformerArt};
use theme::ThemeArt;
use themes::NearbyThemes;

pub use context::step_seen_from;
pub use cues::height_of_lanes;
pub use theme::MOODS;

/// A condition's aura is drawn for a room. Here its anchor is this far under the top of a body's head.
const LOOK_DROP: f32 = 54.0;

/// Loads every theme and hallway foe, and the garden, to find any fault in their files.
pub fn check_themes(data: &GameData) -> Result<(), Error> {
    for theme in world::Theme::ALL {
        ThemeArt::load(data, (theme, world::Sky::Night, 0))?;
    }
    for foe in &data.content.cast.hallway_foes {
        PerformerArt::load(&data.files, foe)?;
    }
    garden::check(data)
}

pub struct SideView {
    pub stage: Stage,
    /// A copy of the stage's set, to read while the stage is being filled.
    set: Set,
    pub themes: NearbyThemes,
    tracker: MarchTracker,
    avatars: StageAvatars,
    effects: StageEffects,
    cues: CueLanes,
    groove: GrooveMoments,
    hints: HallwayHints,
    performer: Option<PerformerArt>,
    damage: FoeDamage,
    /// Where on the overlay the head of the foe who is being fought is.
    pub foe_head: Vec2,
}

impl Default for SideView {
    fn default() -> Self {
        Self {
            stage: Stage::new(Set::default()),
            set: Set::default(),
            themes: NearbyThemes::default(),
            tracker: MarchTracker::default(),
            avatars: StageAvatars::default(),
            effects: StageEffects::new(),
            cues: CueLanes::default(),
            groove: GrooveMoments::default(),
            hints: HallwayHints::default(),
            performer: None,
            damage: FoeDamage::default(),
            foe_head: Vec2::ZERO,
        }
    }
}

impl SideView {
    /// Sets up the stage for a new place.
    pub fn enter(&mut self, data: &GameData, journey: &Journey, context: DrawContext) -> Result<(), Error> {
        let world = &journey.world;
        self.themes.forget_far(journey);
        let run = &context.game.run;
        let Some(march) = run.session.march().filter(|_| !run.is_at_title) else { return Ok(()) };
        let is_under_the_sky =
            matches!(journey.at, Place::Hallway(link) if world.rooms[world.links[link].to].is_outdoors);
        self.set = self.themes.enter(data, journey)?.set_for(&march.course, is_under_the_sky)?;
        self.themes.present().dress(data, context.game.profile.outfit())?;
        self.stage.set = self.set.clone();
        self.tracker = MarchTracker::at(march, context.clock.as_seen(&context.game.run.session));
        self.avatars = StageAvatars::default();
        self.cues = CueLanes::default();
        self.groove = GrooveMoments::default();
        self.effects.clear();
        self.performer =
            march.own_foe().map(|(_, class)| PerformerArt::load(&data.files, class)).transpose()?;
        self.damage = FoeDamage::default();
        Ok(())
    }

    /// Brings the picture up to `march`, `elapsed` beats after the last frame. Returns the place on the screen over
    /// each head.
    pub fn draw(
        &mut self,
        march: &March,
        context: DrawContext,
        elapsed: f32,
        lessons: &mut FirstSightingHints,
        overlay: &mut Batch,
    ) -> Trio<Vec2> {
        let context = DrawContext { clock: context.clock.as_seen(&context.game.run.session), ..context };
        let stage = &mut self.stage;
        let theme = self.themes.present();
        self.tracker.follow(march, context.clock, elapsed);
        let view = StageContext::new(context, march, &self.tracker, &self.set);
        let performer = Performer::of(view);
        let own_foe = performer.zip(self.performer.as_ref()).map(|(her, art)| her.head(art));
        let mut common = march.course.hazards.iter().filter(|hazard| hazard.is_foe);
        let fought = common.find(|hazard| view.travelled < hazard.last_step() as f32 + 1.0);
        if let Some(head) = own_foe.or(fought.map(|&hazard| ambush::head(hazard, view))) {
            self.foe_head = head / ZOOM;
        }
        for &event in &march.events {
            self.avatars.on_event(event, view);
            self.effects.on_event(event, own_foe, view);
            self.cues.on_event(event, view);
            self.hints.on_event(event, view);
        }
        for &event in &march.party.events {
            self.avatars.on_party_event(event, view);
            self.effects.on_party_event(event, view);
            self.damage.on_party_event(event, self.foe_head, view);
        }
        for &event in &march.party.groove_events {
            self.effects.on_groove_event(event, view);
        }
        self.groove.watch(&context.game.run.session, view.now());
        self.avatars.animate(view, elapsed, &mut self.effects);

        stage.clear();
        stage.camera = self.effects.camera(view);
        light::light_stage(view, &theme.light, stage);
        fixtures::draw(view, theme, stage);
        if let Some(her) = performer {
            her.light(theme, stage);
        }
        groove::draw_lights(view, theme, stage);
        ghost::draw(view, theme, stage);
        hazards::draw(view, theme, stage);
        aspect::draw(view, &self.avatars, theme, stage);
        self.avatars.draw(view, theme, stage);
        match performer.zip(self.performer.as_mut()) {
            Some((her, art)) => her.draw(art, theme, stage),
            None => ambush::draw(view, theme, stage),
        }
        self.effects.draw(view, theme, stage);
        light::light_sconces(view, &theme.light, &self.set, stage);
        let heads = Trio::from_fn(|body| self.avatars.head_of(body, view) / ZOOM);
        for (body, &head) in heads.iter() {
            let looks = Condition::looks_of(&march.party[body], context.art, context.clock.song);
            overlay.extend(
                looks.map(|look| {
                    Sprite::new(look, head.round() + Vec2::Y * LOOK_DROP).scale(Vec2::splat(2.0))
                }),
            );
        }
        self.cues.draw(view, overlay);
        self.hints.draw(view, &self.avatars, lessons, overlay);
        let pen = &mut Pen { context, batch: overlay };
        if let Some(height) = height_of_lanes(march) {
            self.groove.draw_large(pen, vec2(6.0, (height / 2.0).floor()));
        }
        self.damage.draw(view, pen);
        if let (Some(her), Some(art), Some(foe)) = (performer, &self.performer, march.foes.first()) {
            her.draw_words(art, self.damage.follow(foe, elapsed), pen);
        }
        curios::draw_choice(view, pen);
        if march.course.setting != CourseKind::Hallway && !march.is_marching && context.game.open_screens == 0
        {
            scouting::draw_aside(pen, vec2(SCREEN.x - scouting::WIDTH - 8.0, 8.0));
        }
        heads
    }
}
