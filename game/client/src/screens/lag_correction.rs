//! Offers to make up for steps that were steadily early or late.

use super::{Next, Page, Row};
use crate::GameState;
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct LagCorrectionOffer {
    /// Late is positive.
    pub millis: i64,
}

impl Page for LagCorrectionOffer {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        if self.millis < 0 { words.tr("A little early") } else { words.tr("A little late") }
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let side = if self.millis < 0 { words.tr("before") } else { words.tr("after") };
        let millis = self.millis.abs();
        Some(
            phrase!(
                words,
                "You stepped a steady {millis} ms {side} the beat.\nShall the game allow for that?",
                millis,
                side
            )
            .to_string(),
        )
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let millis = self.millis;
        let accept = Row::button(words.tr("Allow for it"), move |cx| {
            // The player may be following her ears or her eyes, so both lags move together.
            let settings = &cx.profile.settings;
            cx.use_offsets(settings.audio_offset_ms.plus(millis), settings.video_offset_ms.plus(millis));
            cx.run.has_declined_correction = false;
            Next::Close
        });
        vec![accept, Row::close(words.tr("Leave things as they are"))]
    }
}
