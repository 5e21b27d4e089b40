//! The stage of a parade. The three dance the player's steps down an endless wall, and it lights up as her chain grows.

mod festival;
mod hazards;
mod paint;
mod sparks;
mod troupe;

use hecatia_data::GameData;
use hecatia_engine::Vec2;
use hecatia_engine::draw::stage::{Depth, Pinhole, Set, Stage};
use hecatia_sim::units::Micros;
use hecatia_sim::world::Sky;

use self::hazards::ParadeHazards;
use self::paint::FestivalArt;
use self::sparks::Sparks;
use self::troupe::Troupe;
use super::context::STEP;
use super::theme::ThemeArt;
use crate::Error;
use crate::parade::{DanceChart, Parade, ParadePhase};
use crate::profile::Outfit;
use crate::views::DrawContext;

/// The chains at which the festival grows: lanterns, spotlights, fairies and petals, and fireworks.
const FESTIVE_CHAINS: [u32; 4] = [8, 20, 40, 80];
/// The three take a stride on every beat, or on every second or half one, so as to keep under this many a minute.
const FASTEST_STRIDE: f64 = 170.0;
/// The wall is this many pixels longer than the march, at each end.
const MARGIN: f32 = 1200.0;

/// What the view tells the stage about a frame.
#[derive(Clone, Copy)]
pub struct ParadeFrame<'a> {
    pub base: DrawContext<'a>,
    pub parade: &'a Parade,
    /// The time in the audio that the frame shows.
    pub seen: Micros,
    /// The seconds since the parade was entered, and since the last frame.
    pub age: f32,
    pub elapsed: f32,
    /// The columns of Hell, Earth and Moon.
    pub places: [f32; 3],
}

/// What every part of the stage draws from.
#[derive(Clone, Copy)]
struct Moment<'a> {
    frame: ParadeFrame<'a>,
    /// The strides so far, by the music.
    stride: f64,
    /// The strides in one of the chart's beats.
    pace: f64,
    camera: Pinhole,
    /// From 0 when they stand to 1 when they march.
    jog: f32,
    /// How many of [`FESTIVE_CHAINS`] have been reached. It changes smoothly.
    festivity: f32,
}

#[derive(Default)]
pub struct ParadeStage {
    pub stage: Stage,
    /// A copy of the stage's set, to read while the stage is being filled.
    set: Set,
    art: Option<(ThemeArt, FestivalArt)>,
    troupe: Troupe,
    hazards: ParadeHazards,
    sparks: Sparks,
    pace: f64,
    stride: f64,
    /// The wall's pixels that they have passed.
    travelled: f32,
    jog: f32,
    festivity: f32,
}

impl ParadeStage {
    pub fn enter(&mut self, data: &GameData, parade: &Parade, outfit: Outfit) -> Result<(), Error> {
        let key = (parade.track.theme, Sky::Night, 0);
        let (mut theme, festival) = match self.art.take() {
            Some(art) if art.0.key == key => art,
            _ => (ThemeArt::load(data, key)?, FestivalArt::paint()),
        };
        theme.dress(data, outfit)?;
        let chart = leading_chart(parade);
        let pace = (FASTEST_STRIDE / chart.bpm).log2().floor().clamp(-6.0, 6.0).exp2();
        let strides = (chart.beat_at(chart.end) - chart.beat_at(parade.now)) * pace + 16.0;
        let set = theme.avenue(strides as f32 * STEP + 2.0 * MARGIN, parade.number);
        *self = Self {
            stage: Stage::new(set.clone()),
            set,
            art: Some((theme, festival)),
            hazards: ParadeHazards::new(chart, pace),
            sparks: Sparks::new(),
            pace,
            jog: 1.0,
            ..Self::default()
        };
        Ok(())
    }

    pub fn draw(&mut self, frame: ParadeFrame) {
        let moment = self.follow(frame);
        let Some((theme, art)) = &mut self.art else { return };
        let stage = &mut self.stage;
        self.troupe.follow(moment);
        self.hazards.follow(moment, &mut self.sparks);
        stage.clear();
        stage.camera = moment.camera;
        festival::light(moment, theme, &self.set, stage);
        festival::draw_behind(moment, theme, art, stage);
        self.hazards.draw(moment, theme, stage);
        self.sparks.draw(moment, theme, stage);
        self.troupe.draw(moment, theme, stage);
        festival::draw_in_front(moment, theme, art, stage);
    }

    fn follow<'a>(&mut self, frame: ParadeFrame<'a>) -> Moment<'a> {
        let parade = frame.parade;
        let is_over = parade.phase == ParadePhase::Over;
        let stride = if is_over {
            frame.base.clock.song
        } else {
            leading_chart(parade).beat_at(frame.seen) * self.pace
        };
        let ease = |value: f32, goal: f32, rate: f32| goal + (value - goal) * (-rate * frame.elapsed).exp();
        let has_stopped = is_over || parade.failed_at.is_some() || frame.seen > parade.span().1;
        self.jog = ease(self.jog, if has_stopped { 0.0 } else { 1.0 }, 4.0);
        // A warp must not make the scenery leap.
        let gone = ((stride - self.stride) as f32).clamp(0.0, 8.0 * frame.elapsed);
        self.travelled =
            (self.travelled + gone * self.jog * STEP).rem_euclid((self.set.width() - 1.5 * MARGIN).max(STEP));
        self.stride = stride;
        let chains =
            parade.dancers.iter().filter(|dancer| !dancer.has_failed()).map(|dancer| dancer.judge.score);
        let chain =
            chains.map(|score| if is_over { score.best_chain } else { score.chain }).max().unwrap_or(0);
        self.festivity =
            ease(self.festivity, FESTIVE_CHAINS.iter().filter(|&&least| chain >= least).count() as f32, 3.0);
        let camera = Pinhole::at(0.75 * MARGIN + self.travelled);
        Moment { frame, stride, pace: self.pace, camera, jog: self.jog, festivity: self.festivity }
    }
}

impl Moment<'_> {
    /// Returns how far through a cycle of `strides` the music is, from 0 up to 1.
    fn cycle(self, strides: f64) -> f32 {
        (self.stride / strides).rem_euclid(1.0) as f32
    }

    /// Returns 1 on the stride, fading to 0. It is steady for a player who has asked for calm.
    fn throb(self) -> f32 {
        if self.is_calm() { 0.3 } else { (1.0 - self.cycle(1.0)).powi(3) }
    }

    fn is_calm(self) -> bool {
        self.frame.base.game.profile.settings.calm
    }

    /// Returns how much of the festival's `part` has come, from 0 to 1. The first is 0.
    fn share_of(self, part: usize) -> f32 {
        (self.festivity - part as f32).clamp(0.0, 1.0)
    }

    fn above(self, x: f32, height: f32) -> Vec2 {
        Vec2::new(x, Depth::AVATARS.floor_row() - height)
    }
}

/// Returns the chart that the hazards follow: that of the dancer whose steps Moon takes.
fn leading_chart(parade: &Parade) -> &DanceChart {
    parade.chart_of(&parade.dancers[parade.dancers.len() - 1])
}
