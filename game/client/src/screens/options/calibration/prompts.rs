//! The questions before and after a calibration.

use super::CalibrationScreen;
use crate::GameState;
use crate::profile::settings::Offset;
use crate::screens::{Context, Next, Page, Row};
use crate::words::{Words, phrase};

/// Offers to calibrate, before the player's first game.
#[derive(Debug)]
pub struct CalibrationOffer;

impl Page for CalibrationOffer {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Find the beat")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        Some(words.tr("Speakers and screens lag, Bluetooth most of all.\nHalf a minute of tapping measures yours.").to_owned())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![
            Row::button(words.tr("Calibrate"), calibrate),
            Row::close(words.tr("Skip (it is in the menu, under Rhythm)")),
        ]
    }
}

/// The lags that were measured. One is `None` if its round was skipped, or the taps were too uneven.
#[derive(Clone, Copy, Debug, Default)]
pub struct CalibrationResultMenu {
    pub audio: Option<Offset>,
    pub video: Option<Offset>,
}

impl CalibrationResultMenu {
    fn is_empty(self) -> bool {
        self.audio.is_none() && self.video.is_none()
    }

    fn keep(self, cx: &mut Context) -> Next {
        let settings = &mut cx.profile.settings;
        settings.calibration_offered = true;
        let audio = self.audio.unwrap_or(settings.audio_offset_ms);
        let video = self.video.unwrap_or(settings.video_offset_ms);
        cx.use_offsets(audio, video);
        Next::Close
    }
}

impl Page for CalibrationResultMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        if self.is_empty() { words.tr("Too uneven") } else { words.tr("Calibrated") }
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let audio = describe(self.audio, words);
        let video = describe(self.video, words);
        Some(phrase!(words, "Sound: {audio}\nPicture: {video}", audio, video).to_string())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let result = *self;
        let mut rows = Vec::new();
        if !result.is_empty() {
            rows.push(Row::button(words.tr("Keep these"), move |cx| result.keep(cx)));
        }
        rows.extend([
            Row::button(words.tr("Try again"), calibrate),
            Row::close(words.tr("Leave things as they are")),
        ]);
        rows
    }
}

fn calibrate(cx: &mut Context) -> Next {
    Next::replace(CalibrationScreen::new(&cx.state()))
}

fn describe(lag: Option<Offset>, words: &Words) -> String {
    let Some(millis) = lag.map(Offset::get) else { return words.tr("not measured").to_owned() };
    let late = if millis < 0 { words.tr("early") } else { words.tr("late") };
    phrase!(words, "{millis} ms {late}", millis = millis.abs(), late).to_string()
}
