//! The foe whose hallway this is. She keeps ahead of the file, and makes every attack of her pattern.
//!
//! A boss dances each bar before the trio must, and each of her steps leaves a missile hanging in the air.

mod banter;
mod figure;
mod missiles;
mod plate;
#[cfg(test)]
mod tests;

use hecatia_data::Files;
use hecatia_engine::Vec2;
use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Lamp, Placement, Puppet, Stage};
use hecatia_engine::vec2;
use hecatia_sim::content::{HallwayFoeClass, HallwayFoeRole};
use hecatia_sim::hallway::{CALL_STEPS, HallwayFoe, Hazard, THROW_STEPS};
use hecatia_sim::units::Body;

use super::context::{StageContext, ramp};
use super::puppets::{Fairy, PuppetFiles};
use super::theme::ThemeArt;
use crate::Error;
use crate::views::palette;
use crate::views::pen::Pen;

/// The column on the screen that she keeps to.
const COLUMN: f32 = 1000.0;

pub struct PerformerArt {
    figure: Fairy,
    /// Without one she throws the common shot.
    missile: Option<Puppet>,
    /// How much her puppet is enlarged. Only a stand-in is.
    scale: f32,
}

/// The foe, as she is on this frame.
#[derive(Clone, Copy)]
pub struct Performer<'a> {
    view: StageContext<'a>,
    foe: &'a HallwayFoe,
    class: &'a HallwayFoeClass,
}

impl PerformerArt {
    /// Loads her puppet. The lancer stands in for one that a mod has not drawn.
    pub fn load(files: &Files, class: &HallwayFoeClass) -> Result<Self, Error> {
        let own = PuppetFiles::shared(files, &class.name);
        let missile = PuppetFiles::shared(files, &format!("shot-{}", class.name));
        let scale = match class.role {
            HallwayFoeRole::Boss if !own.exists() => 1.9,
            HallwayFoeRole::MiniBoss if !own.exists() => 1.5,
            _ => 1.0,
        };
        Ok(Self {
            figure: Fairy::load(if own.exists() { own } else { PuppetFiles::shared(files, "lancer") })?,
            missile: missile.exists().then(|| missile.load()).transpose()?,
            scale,
        })
    }

    fn size(&self) -> Vec2 {
        self.figure.puppet.size().as_vec2() * self.scale
    }
}

impl<'a> Performer<'a> {
    pub fn of(view: StageContext<'a>) -> Option<Self> {
        view.march.own_foe().map(|(foe, class)| Self { view, foe, class })
    }

    /// Whether she is a boss or a mini boss, and so reaches up behind the lanes.
    pub fn is_large(self) -> bool {
        self.class.role.guards_a_room()
    }

    /// Rises to 1 as she comes in, and falls as she leaves.
    pub fn presence(self) -> f32 {
        self.entrance() * (1.0 - self.exit())
    }

    /// Returns the top of her head on the screen, or the highest part of her that is under the lanes.
    pub fn head(self, art: &PerformerArt) -> Vec2 {
        let feet = figure::feet(self, art);
        vec2(feet.x, (feet.y - 0.85 * art.size().y).max(250.0))
    }

    /// Turns the light to her colour. In a boss's hallway a spotlight goes to whoever is dancing.
    pub fn light(self, theme: &ThemeArt, stage: &mut Stage) {
        let (view, color, presence) = (self.view, self.color(), self.presence());
        let gloom = if self.is_large() { 0.85 } else { 0.4 } * presence;
        stage.lighting.ambient = stage.lighting.ambient.mix(palette::SLATE.mix(color, 0.25), gloom);
        stage.lighting.distant = stage.lighting.distant.mix(palette::DUSK.mix(color, 0.45), gloom);
        stage.push_lamp(Lamp::new(vec2(COLUMN, 330.0), 460.0, color).strength(0.35 * presence));
        if self.is_boss() {
            let theirs = self.answering();
            for (x, width, share) in [(COLUMN, 4.5, 1.0 - theirs), (view.feet(Body::Earth).x, 6.0, theirs)] {
                let tint = color.mix(palette::MARBLE, 0.5).faded(0.45 * share * presence);
                let beam = Placement::at(vec2(x, 380.0)).scale(vec2(width, 11.0)).tint(tint);
                stage.push(&theme.glow, beam.additive());
                let pool = Placement::at(vec2(x, 535.0)).scale(vec2(1.2 * width, 0.8)).tint(tint);
                stage.push(&theme.glow, pool.additive());
            }
        }
    }

    pub fn draw(self, art: &mut PerformerArt, theme: &ThemeArt, stage: &mut Stage) {
        figure::draw(self, art, theme, stage);
        missiles::draw(self, art, theme, stage);
    }

    /// Draws her plate and whatever is being said. `health` is the share of her bar that is shown as full.
    pub fn draw_words(self, art: &PerformerArt, health: f32, pen: &mut Pen) {
        plate::draw(self, health, pen);
        banter::draw(self, art, pen);
    }

    /// Returns where hints go while her plate has their usual place.
    pub fn hint_row(self) -> Option<f32> {
        plate::is_shown(self).then(|| banter::free_row(self))
    }

    fn is_boss(self) -> bool {
        self.class.role == HallwayFoeRole::Boss
    }

    fn color(self) -> Color {
        self.class.light.map_or(palette::VIOLET, Color::hex)
    }

    /// Returns how many steps before an attack she makes it.
    fn lead(self) -> i32 {
        if self.is_boss() { CALL_STEPS } else { THROW_STEPS }
    }

    /// Yields each of her attacks, with its place in the course and the steps since the leader met it.
    fn attacks(self) -> impl Iterator<Item = (usize, Hazard, f32)> + 'a {
        let (hazards, travelled) = (&self.view.march.course.hazards, self.view.travelled);
        self.foe
            .attacks
            .clone()
            .map(move |index| (index, hazards[index], travelled - hazards[index].step as f32))
    }

    fn entrance(self) -> f32 {
        let (from, to) = match self.class.role {
            HallwayFoeRole::Boss => (0.2, 2.8),
            HallwayFoeRole::MiniBoss => (2.0, 3.5),
            _ => (3.0, 5.0),
        };
        ramp(self.view.travelled, from, to)
    }

    /// Returns the steps since the last answer to her landed.
    fn since_the_end(self) -> f32 {
        self.view.travelled - (self.foe.last_step(&self.view.march.course) + 1) as f32
    }

    fn exit(self) -> f32 {
        match (self.is_large(), self.foe.is_beaten()) {
            (true, _) => ramp(self.view.travelled, 28.4, 30.6),
            (false, true) => ramp(self.since_the_end(), 0.0, 0.5),
            (false, false) => ramp(self.since_the_end(), 0.0, 2.0),
        }
    }

    /// Rises to 1 for each bar that has an attack in it.
    fn answering(self) -> f32 {
        let in_its_bar = |(_, hazard, _): (usize, Hazard, f32)| {
            let since = self.view.travelled - (hazard.step - hazard.step % CALL_STEPS) as f32;
            ramp(since, -0.5, 0.0) * ramp(since, 4.0, 3.5)
        };
        self.attacks().map(in_its_bar).fold(0.0, f32::max)
    }
}
