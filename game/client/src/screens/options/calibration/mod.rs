//! Measures how late sound and picture reach the player, by having her tap along to each.
//!
//! The cue is three beats and a rest, since an even beat could not tell a lag from one that is a whole beat longer.
//! Nothing moves in the first round, so that the eye cannot help the ear.

pub mod prompts;

use std::f32::consts::PI;

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::input::EventKind;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Beats, Body, Micros};

use self::prompts::CalibrationResultMenu;
use crate::GameState;
use crate::input::{Action, StepMode};
use crate::pointer::{Gesture, Target};
use crate::profile::settings::Offset;
use crate::screens::panel::open_panel;
use crate::screens::{Context, Menu, Next, Screen, ScreenInfo};
use crate::soundtrack::{ArrangedPiece, CALIBRATION};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::words::phrase;

const SPACING: f32 = 48.0;
const HOP: f32 = 30.0;

/// The tempo of `calibration.score`. Its bar is longer than the range of an offset, so each lag looks different.
const BEAT: Micros = Micros::from_millis(600);
/// A tap that is further than this from every cue is a stray.
const STRAY: Micros = Micros::from_millis(150);
/// If half the taps are further than this from their median, the player was not following.
const WIDEST_SPREAD: Micros = Micros::from_millis(70);
/// Taps are ignored for this long after a round, while the player notices that it has ended.
const PAUSE_BETWEEN_ROUNDS: Micros = Micros::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalibratedSense {
    Hearing,
    Sight,
}

#[derive(Debug)]
pub struct CalibrationScreen {
    pub sense: CalibratedSense,
    /// Where the cue's first bar begins, once that is known.
    pub first_beat: Option<Beats>,
    /// Each tap's time since the first beat, by the wall clock, as if there were no offset.
    pub taps: Vec<Micros>,
    ignores_input_until: Micros,
    measured: CalibrationResultMenu,
}

impl CalibrationScreen {
    pub const TAPS: usize = 16;
    pub const CUES_A_BAR: i64 = 3;

    pub fn new(game: &GameState) -> Self {
        Self {
            sense: if game.input.has_sound { CalibratedSense::Hearing } else { CalibratedSense::Sight },
            first_beat: None,
            taps: Vec::with_capacity(Self::TAPS),
            ignores_input_until: game.run.session.now,
            measured: CalibrationResultMenu::default(),
        }
    }

    fn tap(&mut self, time: Micros, cx: &mut Context) -> Next {
        let Some(first_beat) = self.first_beat.filter(|_| cx.run.session.now >= self.ignores_input_until)
        else {
            return Next::Stay;
        };
        let grid = cx.run.session.grid;
        let settings = &cx.profile.settings;
        let since = (time - grid.time_of(first_beat.ticks())).0 * BEAT.0 / grid.time_of(Beats::ONE.ticks()).0;
        let offset = if self.sense == CalibratedSense::Hearing {
            settings.audio_offset_ms
        } else {
            settings.video_offset_ms
        };
        let tap = Micros(since) + offset.micros();
        // Two fingers, or both feet, are one tap.
        if tap > Micros(-2 * BEAT.0) && self.taps.last().is_none_or(|&last| tap - last > STRAY) {
            self.taps.push(tap);
        }
        if self.taps.len() < Self::TAPS {
            return Next::Stay;
        }
        let lag = lag_of(&self.taps);
        self.taps.clear();
        self.ignores_input_until = cx.run.after(PAUSE_BETWEEN_ROUNDS);
        if self.sense == CalibratedSense::Hearing {
            self.sense = CalibratedSense::Sight;
            self.measured.audio = lag;
            return Next::Stay;
        }
        self.measured.video = lag;
        self.conclude(self.ignores_input_until)
    }

    fn stop(&self, cx: &Context) -> Next {
        if self.measured.audio.is_some() { self.conclude(cx.run.session.now) } else { Next::Close }
    }

    fn conclude(&self, ignores_input_until: Micros) -> Next {
        Next::replace(Menu::new(self.measured).ignoring_input_until(ignores_input_until))
    }
}

/// Finds roughly the lag at which the taps fit the cue, and then takes their median.
fn lag_of(taps: &[Micros]) -> Option<Offset> {
    let errors = |lag: Micros| taps.iter().map(move |&tap| from_nearest_cue(tap - lag));
    // A player who taps through the rests too fits as well a beat off, so the shorter lag is preferred.
    let misfit =
        |&lag: &Micros| errors(lag).map(|error| error.0.abs().min(STRAY.0)).sum::<i64>() + lag.0.abs() / 4;
    let roughly = (-110..=110).map(|step| Micros::from_millis(step * 10)).min_by_key(misfit)?;
    let lag = roughly + median(errors(roughly));
    let spread = median(errors(lag).map(|error| Micros(error.0.abs())));
    (spread <= WIDEST_SPREAD).then(|| Offset::clamped((lag.0 + 500).div_euclid(1000)))
}

fn from_nearest_cue(time: Micros) -> Micros {
    let within_bar = time.0.rem_euclid(Beats::BAR.0 * BEAT.0);
    let cues = (0..CalibrationScreen::CUES_A_BAR).chain([Beats::BAR.0]);
    Micros(cues.map(|beat| within_bar - beat * BEAT.0).min_by_key(|error| error.abs()).unwrap_or(0))
}

fn median(values: impl Iterator<Item = Micros>) -> Micros {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_unstable();
    Micros((sorted[sorted.len() / 2].0 + sorted[(sorted.len() - 1) / 2].0) / 2)
}

impl Screen for CalibrationScreen {
    fn handle(&mut self, time: Micros, event: EventKind, cx: &mut Context) -> Next {
        let EventKind::Pressed(button) = event else { return Next::Stay };
        if cx.input.is_back(button) {
            return self.stop(cx);
        }
        self.tap(time, cx)
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => self.stop(cx),
            Gesture::Click(_) => self.tap(cx.input.pointer.used_at, cx),
            _ => Next::Stay,
        }
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "calibration",
            music: Some(ArrangedPiece::full(CALIBRATION)),
            silences_music: self.sense == CalibratedSense::Sight,
            closes_without_sound: true,
            takes_every_button: true,
            steps: StepMode::Notes,
            ..ScreenInfo::DEFAULT
        }
    }

    fn music_began(&mut self, beat: Beats) {
        self.first_beat = Some(beat);
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let (heading, task) = match self.sense {
        CalibratedSense::Hearing => (
            words.tr("Listen"),
            words.tr(
                "Three clicks and a rest, over and over.\nTap any button on each click, until the row is full.",
            ),
        ),
        CalibratedSense::Sight => (words.tr("Watch"), words.tr("Now with no sound.\nTap any button as each planet lands.")),
    };
        pen.shade(Vec2::ZERO, SCREEN, 1.0);
        let y = open_panel(pen, heading, 128.0);
        pen.line(task, y, palette::MARBLE, 1.0);
        match self.first_beat.filter(|_| self.sense == CalibratedSense::Sight) {
            Some(first) => draw_planets(pen, pen.context.clock.song - first.0 as f64, y + 80.0),
            None => pen.line(
                words.tr("It helps to close your eyes until they stop."),
                y + 52.0,
                palette::STONE,
                1.0,
            ),
        }
        for tap in 0..CalibrationScreen::TAPS {
            let color = if tap < self.taps.len() { palette::GOLD } else { palette::SLATE };
            pen.fill(vec2(MIDDLE + (tap as f32 - 8.0) * 10.0 + 2.0, y + 93.0), Vec2::splat(6.0), color);
        }
        pen.hints(
            phrase!(words, "{back}: stop", back = pen.key(Action::Back)),
            vec2(MIDDLE, y + 108.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Stop"), Target::BACK)],
        );
    }
}

/// Draws the planets. Each hops for the beat before her cue, so that the landing can be seen coming.
fn draw_planets(pen: &mut Pen, beat: f64, floor: f32) {
    for (cue, body) in (0..CalibrationScreen::CUES_A_BAR).zip(Body::ALL) {
        let since = (beat - cue as f64).rem_euclid(Beats::BAR.0 as f64) as f32;
        let x = MIDDLE + (cue - 1) as f32 * SPACING;
        let flight = (since - 3.0).max(0.0);
        pen.fill(vec2(x - 14.0, floor), vec2(28.0, 3.0), palette::SLATE);
        pen.fill(vec2(x - 14.0, floor), vec2(28.0, 3.0), palette::MARBLE.faded(1.0 - since * 2.0));
        let planet = Sprite::new(pen.context.art.bodies[body].planet, vec2(x, floor - 9.0));
        pen.batch.push(planet.scale(Vec2::splat(3.0)).lift((flight * PI).sin() * HOP));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn taps(beats: impl Iterator<Item = i64>, lag: i64, errors: &[i64]) -> Vec<Micros> {
        beats
            .zip(errors)
            .map(|(beat, error)| Micros(beat * BEAT.0) + Micros::from_millis(lag + error))
            .collect()
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_lag_within_a_second_is_found_through_jitter_and_a_stray(
            lag in -1000..=1000i64,
            joins_at in 0..9i64,
            mut errors in prop::array::uniform16(-40..=40i64),
            stray in 0..16usize,
        ) {
            errors[stray] = 230;
            let found = lag_of(&taps((joins_at..).filter(|beat| beat % 4 != 3), lag, &errors)).unwrap().get();
            let meant = (lag + median(errors.into_iter().map(Micros)).0).clamp(-1000, 1000);
            prop_assert!((found - meant).abs() <= 1, "{found} for {meant}");
        }
    }

    #[test]
    fn tapping_through_the_rests_gives_the_shorter_lag() {
        assert_eq!(lag_of(&taps(0.., 80, &[0; 16])), Some(Offset::clamped(80)));
    }

    #[test]
    fn taps_that_follow_nothing_give_nothing() {
        assert_eq!(lag_of(&(0..16).map(|tap| Micros::from_millis(tap * 437)).collect::<Vec<_>>()), None);
    }

    #[test]
    fn the_cue_is_the_scores() {
        let score = crate::testing::assets().piece(CALIBRATION).unwrap();
        assert_eq!(score.tempo().bpm(), 60e6 / BEAT.0 as f64);
    }
}
