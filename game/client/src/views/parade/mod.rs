//! Shows a parade: a field of arrows for each dancer, over the stage that `stage/parade` fills.

mod feedback;
mod field;
mod hud;
mod layout;
pub mod marks;
pub mod results;

use hecatia_data::GameData;
use hecatia_engine::Vec2;
use hecatia_engine::draw::stage::Stage;
use hecatia_sim::units::Micros;

use self::feedback::Feedback;
use self::layout::Layout;
use super::pen::Pen;
use super::space::SCREEN;
use super::stage::parade::{ParadeFrame, ParadeStage};
use crate::Error;
use crate::parade::{Parade, ParadePhase, seconds};

/// The picture comes up out of the dark in this many seconds, which hides where in its first bar the music began.
const FADE_IN: f32 = 0.35;

#[derive(Default)]
pub struct ParadeView {
    stage: ParadeStage,
    feedback: [Feedback; 2],
    /// The parade that is being shown.
    number: Option<u64>,
    /// The game's time at the last frame.
    last: Micros,
    /// Seconds by the wall clock, for whatever moves on in a pause.
    age: f32,
    /// From 0 while the music loads, to 1.
    light: f32,
}

impl ParadeView {
    pub fn stage(&self) -> &Stage {
        &self.stage.stage
    }

    pub fn draw(&mut self, data: &GameData, parade: &Parade, pen: &mut Pen) -> Result<(), Error> {
        let game = pen.context.game;
        let session = &game.run.session;
        let layout = Layout::of(parade.style);
        if self.number.replace(parade.number) != Some(parade.number) {
            self.stage.enter(data, parade, pen.context.game.profile.outfit())?;
            self.feedback = Default::default();
            self.last = session.now;
            self.age = 0.0;
        }
        let elapsed = seconds(session.options().to_wall_time(session.now - self.last)).0 as f32;
        self.last = session.now;
        self.age += elapsed;
        self.light = match parade.phase {
            ParadePhase::Loading => 0.0,
            _ => (self.light + elapsed / FADE_IN).min(1.0),
        };
        let seen = parade.now + game.profile.settings.video_offset_ms.micros();
        self.stage.draw(ParadeFrame {
            base: pen.context,
            parade,
            seen,
            age: self.age,
            elapsed,
            places: layout.troupe,
        });
        hud::draw_strip(pen);
        if parade.phase == ParadePhase::Over {
            return Ok(());
        }
        for (player, (dancer, feedback)) in parade.dancers.iter().zip(&mut self.feedback).enumerate() {
            feedback.follow(&dancer.judge, self.age);
            let field = layout.field(player);
            field::draw_lanes(pen, field, dancer);
            feedback.draw_words(pen, field, dancer, self.age);
            field::draw_arrows(pen, field, parade, player, seen, feedback, self.age);
            hud::draw_life(pen, field, dancer);
        }
        hud::draw_progress(pen, layout, parade);
        pen.shade(Vec2::ZERO, SCREEN, 1.0 - self.light);
        hud::draw_announcement(pen, layout, parade);
        Ok(())
    }
}
