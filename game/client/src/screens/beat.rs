//! The menu that corrects the beat of the song that is playing.

use hecatia_engine::music::Beat;
use hecatia_sim::units::{Micros, Ticks};
use hecatia_songs::{Correction, Tapped};

use super::menu::RowValue;
use super::{Context, Next, Page, Row, ScreenInfo};
use crate::GameState;
use crate::outbox::MenuSound;
use crate::words::{Words, phrase};

/// Tapping is over after this many taps, or after this long without one.
const ENOUGH_TAPS: usize = 32;
const TAP_TIMEOUT: Micros = Micros::from_millis(2000);
const NUDGE_STEP_MS: f64 = 5.0;

#[derive(Debug)]
pub struct BeatCorrectionMenu;

impl BeatCorrectionMenu {
    /// Makes the row that opens this menu.
    pub fn row(words: &Words) -> Row {
        Row::submenu(Self, words).with_help(words.tr("For when the steps are not in time with the song."))
    }
}

impl Page for BeatCorrectionMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Correct the beat")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let songs = &game.profile.songs;
        let mut tap = Row::button(words.tr("Tap along"), tap_along).with_help(
            words.tr("Choose this on each beat, from the first of a bar, sixteen times or more. Then stop."),
        );
        let mut doubling = Row::plain(words.tr("Halve or double"))
            .on_adjust(|by, cx| correct(cx, |it| if by > 0 { it.double() } else { it.halve() }))
            .with_help(words.tr("The click is on the beats that you will step to."));
        let mut nudge = Row::plain(words.tr("Nudge"))
            .on_adjust(|by, cx| {
                correct(cx, |it| {
                    it.nudge.0 =
                        ((it.nudge.0 * 1e3 + by as f64 * NUDGE_STEP_MS).round() / 1e3).clamp(-1.0, 1.0)
                })
            })
            .with_help(words.tr("Moves every beat earlier or later. Corrections are remembered."))
            .repeating();
        if let Some(playing) = &songs.playing {
            let confidence = (100.0 * playing.song.confidence.0).round();
            let bpm = (10.0 * playing.song.timing.bpm.0).round() / 10.0;
            let millis = (1e3 * songs.correction(&playing.request.path).nudge.0).round() as i64;
            tap.value = Some(RowValue::Fixed(phrase!(words, "{confidence}% sure", confidence).to_string()));
            doubling.value = Some(RowValue::Choice(phrase!(words, "{bpm} BPM", bpm).to_string()));
            nudge.value = Some(RowValue::Choice(phrase!(words, "{nudge} ms", nudge = millis).to_string()));
        }
        if !songs.taps.is_empty() {
            tap.value = Some(RowValue::Fixed(songs.taps.len().to_string()));
        }
        // A simfile's tempo is its author's, so it can only be nudged.
        let is_a_simfile =
            songs.playing.as_ref().is_some_and(|it| it.song.origin == hecatia_songs::Origin::Simfile);
        let mut rows = if is_a_simfile { vec![nudge] } else { vec![tap, doubling, nudge] };
        rows.push(Row::button(words.tr("Undo all corrections"), |cx| {
            correct(cx, |it| *it = Correction::default())
        }));
        rows.push(Row::back(words));
        rows
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { muffles_music: false, checks_the_beat: true, ..ScreenInfo::DEFAULT }
    }
}

/// Turns the taps into a correction once they are over, even if the menu has been closed by then.
pub fn finish_tapping(cx: &mut Context) {
    let words = cx.words();
    let songs = &mut cx.profile.songs;
    if songs.taps.is_empty() || songs.taps.len() < ENOUGH_TAPS && cx.run.session.now < songs.tapping_until {
        return;
    }
    match Tapped::from_taps(&std::mem::take(&mut songs.taps)) {
        Some(tapped) => {
            correct(cx, |it| *it = Correction::new(Some(tapped), 0, hecatia_songs::Seconds(0.0)));
            cx.outbox.chime(MenuSound::Coin);
        }
        None => cx.refuse(words.tr("Those taps were too few or too uneven. Try sixteen")),
    }
}

fn tap_along(cx: &mut Context) -> Next {
    let session = &cx.run.session;
    let songs = &mut cx.profile.songs;
    if let Some(playing) = &songs.playing {
        let beat = session.now.0 as f64 / session.grid.time_of(Ticks::BEAT).0 as f64;
        let time = playing.recording.time_of(Beat(beat - playing.began.0 as f64));
        songs.taps.push(hecatia_songs::Seconds(time.0));
        songs.tapping_until = cx.run.after(TAP_TIMEOUT);
    }
    Next::Stay
}

/// Changes the correction of the song that is playing.
fn correct(cx: &mut Context, change: impl FnOnce(&mut Correction)) -> Next {
    let songs = &mut cx.profile.songs;
    if let Some(playing) = &songs.playing {
        change(songs.preferences.corrections.entry(playing.request.path.clone()).or_default());
    }
    Next::Stay
}
