//! Measures how late sound and picture reach the player, by having her tap along to each.
//!
//! The cue is three beats and a rest. An even beat could not tell a lag from one a whole beat longer.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Dialog, Game, Menu, Page};
use crate::settings::Offset;
use hecatia_sim::units::{Beats, Micros};

/// The tempo of `calibration.score`. Its bar is longer than the range of an offset, so each lag looks different.
const BEAT: Micros = Micros::from_millis(600);
/// A tap that is further than this from every cue is a stray.
const STRAY: Micros = Micros::from_millis(150);
/// If half the taps are further than this from their median, the player was not following.
const WIDEST_SPREAD: Micros = Micros::from_millis(70);
/// Time to notice that a round has ended.
const BREATHER: Micros = Micros::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Hearing,
    Sight,
}

/// None where the round was skipped, or the taps were too uneven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measured {
    pub audio: Option<Offset>,
    pub video: Option<Offset>,
}

#[derive(Debug)]
pub struct Calibration {
    pub sense: Sense,
    /// Where the cue's first bar begins, once that is known.
    pub first_beat: Option<Beats>,
    /// Since the first beat, by the wall clock, as if there were no offset.
    pub taps: Vec<Micros>,
    deaf_until: Micros,
    measured: Measured,
}

impl Calibration {
    pub const TAPS: usize = 16;
    pub const CUES_A_BAR: i64 = 3;

    pub fn dialog(game: &Game) -> Dialog {
        Dialog::Calibration(Self {
            sense: if game.has_sound { Sense::Hearing } else { Sense::Sight },
            first_beat: None,
            taps: Vec::with_capacity(Self::TAPS),
            deaf_until: game.session.now,
            measured: Measured::default(),
        })
    }

    pub(super) fn press(&mut self, time: Micros, button: Button, game: &mut Game) -> Next {
        if game.is_back(button) {
            return if self.measured.audio.is_some() { self.conclude(game.session.now) } else { Next::Close };
        }
        let Some(first_beat) = self.first_beat.filter(|_| game.session.now >= self.deaf_until) else {
            return Next::Stay;
        };
        let (grid, settings) = (game.session.grid, &game.settings);
        let since = (time - grid.time_of(first_beat.ticks())).0 * BEAT.0 / grid.time_of(Beats::ONE.ticks()).0;
        let offset =
            if self.sense == Sense::Hearing { settings.audio_offset_ms } else { settings.video_offset_ms };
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
        self.deaf_until = game.after(BREATHER);
        if std::mem::replace(&mut self.sense, Sense::Sight) == Sense::Hearing {
            self.measured.audio = lag;
            return Next::Stay;
        }
        self.measured.video = lag;
        self.conclude(self.deaf_until)
    }

    fn conclude(&self, deaf_until: Micros) -> Next {
        Next::Replace(Dialog::Menu(Menu::new(Page::Calibrated(self.measured)).deaf_until(deaf_until)))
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
    let cues = (0..Calibration::CUES_A_BAR).chain([Beats::BAR.0]);
    Micros(cues.map(|beat| within_bar - beat * BEAT.0).min_by_key(|error| error.abs()).unwrap_or(0))
}

fn median(values: impl Iterator<Item = Micros>) -> Micros {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_unstable();
    Micros((sorted[sorted.len() / 2].0 + sorted[(sorted.len() - 1) / 2].0) / 2)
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
        let score = crate::storage::piece(crate::storage::CALIBRATION).unwrap();
        assert_eq!(score.tempo().bpm(), 60e6 / BEAT.0 as f64);
    }
}
