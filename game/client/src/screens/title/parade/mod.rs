//! The screen on which a parade is danced. The parade itself is the run's, and `views/parade` draws it.

mod pause;
pub mod results;

use std::sync::Arc;

use hecatia_engine::draw::Align;
use hecatia_engine::input::{Button, EventKind};
use hecatia_engine::vec2;
use hecatia_sim::parade::{DanceEvent, Percentage};
use hecatia_sim::units::Micros;

use self::pause::ParadePauseMenu;
use self::results::ParadeResults;
use crate::input::{Action, Device, InputContext, StepMode};
use crate::outbox::MenuSound;
use crate::parade::{Panel, Parade, ParadePhase, Track};
use crate::pointer::{Gesture, Target};
use crate::profile::parade::Best;
use crate::screens::options::calibration::prompts::CalibrationOffer;
use crate::screens::{Context, Menu, Next, Screen, ScreenInfo};
use crate::views::pen::Pen;
use crate::views::space::{HINT_Y, SCREEN};

/// A foot brushes Start or Select in many a song, so a mat pauses only when one is held.
const HOLD_TO_PAUSE: Micros = Micros::from_millis(1500);
const HOLD_TO_WARN: Micros = Micros::from_millis(500);
/// She may still be stepping when the results come.
const RESULTS_DELAY: Micros = Micros::from_millis(1000);

#[derive(Debug, Default)]
pub struct ParadeScreen {
    /// When she began to stand on what pauses it.
    pausing_since: Option<Micros>,
    is_interrupted: bool,
    /// A hold or a roll is under way, so feet that stay down are not asking for a pause.
    is_holding: bool,
    /// The count of mines that have been sounded.
    mines_heard: usize,
}

impl ParadeScreen {
    /// Begins a parade to `track`, on the chosen charts. Returns false if it has none.
    pub fn begin(track: Arc<Track>, cx: &mut Context) -> bool {
        let profile = &mut cx.profile.parade;
        profile.sitting.songs_begun += 1;
        cx.run.parade =
            Parade::new(track, profile.choice(), !cx.profile.settings.no_fail, profile.sitting.songs_begun);
        cx.run.parade.is_some()
    }

    /// Pauses at the next update, if there is anything to lose.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
    }

    fn step(&mut self, time: Micros, button: Button, is_down: bool, cx: &mut Context) -> Option<()> {
        let style = cx.run.parade.as_ref()?.style;
        let panel = Panel::of(button, style, &cx.state())?;
        let is_still_down = Panel::down(style, &cx.state()).any(|it| it == panel);
        let parade = cx.run.parade.as_mut().filter(|parade| parade.failed_at.is_none())?;
        let time = parade.audio_time(time, cx.run.session.grid)?;
        let judge = &mut parade.dancers[panel.dancer].judge;
        if is_down {
            judge.press(panel.lane, time);
            cx.profile.parade.sitting.steps += 1;
        } else if !is_still_down {
            judge.release(panel.lane, time);
        }
        Some(())
    }

    fn dance(&mut self, cx: &mut Context) -> Next {
        let is_pausing = is_pausing(cx);
        let now = cx.run.session.now;
        self.pausing_since = is_pausing.then(|| self.pausing_since.unwrap_or(now));
        let Some(parade) = &mut cx.run.parade else { return Next::Stay };
        if std::mem::take(&mut self.is_interrupted) && parade.is_under_way() {
            return pause(cx);
        }
        self.is_holding = parade.dancers.iter().any(|dancer| dancer.judge.active_holds().next().is_some());
        let had_failed = parade.failed_at.is_some();
        let danced = parade.advance(parade.audio_time(now, cx.run.session.grid).unwrap_or(parade.now));
        let sitting = &mut cx.profile.parade.sitting;
        sitting.danced = sitting.danced + danced;
        let events = parade.dancers.iter().flat_map(|dancer| &dancer.judge.events);
        let mines = events.filter(|event| matches!(event, DanceEvent::MineHit(_))).count();
        if std::mem::replace(&mut self.mines_heard, mines) < mines {
            cx.outbox.chime(MenuSound::Mine);
        }
        if parade.failed_at.is_some() && !had_failed {
            cx.outbox.chime(MenuSound::Failed);
        }
        if parade.is_finished() {
            finish(cx)
        } else if self.pausing_since.is_some_and(|since| now - since >= HOLD_TO_PAUSE) {
            self.pausing_since = None;
            pause(cx)
        } else {
            Next::Stay
        }
    }
}

impl Screen for ParadeScreen {
    fn handle(&mut self, time: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Pressed(button) if self.step(time, button, true, cx).is_none() => {
                return self.press(button, cx);
            }
            EventKind::Released(button) => _ = self.step(time, button, false, cx),
            EventKind::FocusLost | EventKind::Hidden => return pause(cx),
            _ => {}
        }
        Next::Stay
    }

    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match [InputContext::Shared, InputContext::Menu].map(|context| cx.input.action(button, context)) {
            // A four-panel pad has no such button, so this stands for its long press.
            [_, Some(Action::Back)] if cx.input.devices.jumps(Device::of(button)).is_some() => {
                return pause(cx);
            }
            _ if cx.input.devices.is_mat(Device::of(button)) => {}
            [Some(Action::Pause), _] => return pause(cx),
            [_, action] => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        if gesture == Gesture::Back { pause(cx) } else { Next::Stay }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let Some(parade) = &mut cx.run.parade else { return Next::Close };
        match parade.phase {
            ParadePhase::Over => Next::Close,
            ParadePhase::Held if cx.input.has_sound && !cx.profile.settings.calibration_offered => {
                cx.profile.settings.calibration_offered = true;
                Next::open(Menu::new(CalibrationOffer))
            }
            ParadePhase::Held | ParadePhase::Loading => {
                parade.phase = ParadePhase::Loading;
                *self = Self::default();
                Next::Stay
            }
            ParadePhase::Dancing { .. } => {
                note_resting_feet(cx);
                self.dance(cx)
            }
        }
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "parade",
            steps: if self.is_holding { StepMode::HeldNote } else { StepMode::Notes },
            takes_every_button: true,
            is_backdrop: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let game = pen.context.game;
        let is_dancing = game
            .run
            .parade
            .as_ref()
            .is_some_and(|it| matches!(it.phase, ParadePhase::Loading | ParadePhase::Dancing { .. }));
        if is_dancing && game.input.pointer.is_lingering(game.run.session.now) {
            pen.buttons(
                &[(pen.words().tr("Pause"), Target::BACK)],
                vec2(SCREEN.x - 3.0, SCREEN.y - 13.0),
                Align::Right,
            );
        }
        if self.pausing_since.is_some_and(|since| pen.context.game.run.session.now - since >= HOLD_TO_WARN) {
            pen.caption(pen.words().tr("Stay there to pause"), HINT_Y);
        }
    }
}

/// Tells the judges of feet that went down before the music began.
fn note_resting_feet(cx: &mut Context) {
    for index in 0..cx.input.down.len() {
        let panel = cx
            .run
            .parade
            .as_ref()
            .and_then(|parade| Panel::of(cx.input.down[index], parade.style, &cx.state()));
        if let Some((panel, parade)) = panel.zip(cx.run.parade.as_mut()) {
            parade.dancers[panel.dancer].judge.rest_on(panel.lane);
        }
    }
}

/// Whether a mat's Start or Select is down.
fn is_pausing(cx: &Context) -> bool {
    let input = &*cx.input;
    input.down.iter().any(|&button| {
        input.devices.is_mat(Device::of(button))
            && matches!(input.action(button, InputContext::Menu), Some(Action::Confirm | Action::Back))
    })
}

/// A parade whose result is settled goes to its results instead, so that no score is lost.
fn pause(cx: &mut Context) -> Next {
    let Some(parade) = &mut cx.run.parade else { return Next::Stay };
    if parade.failed_at.is_some() || parade.dancers.iter().all(|dancer| dancer.judge.is_over()) {
        return finish(cx);
    }
    parade.pause();
    Next::open(Menu::new(ParadePauseMenu))
}

fn restart(cx: &mut Context) {
    if let Some(track) = cx.run.parade.as_ref().map(|parade| parade.track.clone()) {
        ParadeScreen::begin(track, cx);
    }
}

/// Keeps each dancer's score if it is a best, and shows the results.
fn finish(cx: &mut Context) -> Next {
    let Some(parade) = &mut cx.run.parade else { return Next::Stay };
    let profile = &mut cx.profile.parade;
    parade.phase = ParadePhase::Over;
    profile.sitting.songs_ended += 1;
    for dancer in &mut parade.dancers {
        let chart = &parade.track.charts[dancer.chart];
        dancer.former_best = profile.records.bests.get(&chart.key).map(|best| Percentage(best.percentage));
        dancer.is_new_best = profile
            .records
            .offer(&chart.key, &Best::of(dancer, chart, &parade.track.title, cx.profile.today));
    }
    if parade.failed_at.is_none() {
        cx.outbox.chime(MenuSound::Passed);
    }
    Next::open(Menu::new(ParadeResults).ignoring_input_until(cx.run.after(RESULTS_DELAY)))
}
