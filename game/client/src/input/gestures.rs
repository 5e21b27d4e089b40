//! Gives a four-panel pad the Start and Select that it lacks, by jumps.
//!
//! A jump arrives as a tap of the button that is bound to Confirm, Back or Pause, so no screen needs to know of it.

use std::collections::VecDeque;

use hecatia_engine::input::{Button, EventKind, PadButton, PadId};
use hecatia_sim::units::{Micros, RuleOptions};

use super::{Action, Device, DeviceButton, Devices};

/// Two feet that land this near together have jumped. A step in a menu waits this long for the other foot.
pub const JUMP_WINDOW: Micros = Micros::from_millis(100);

/// What a screen takes steps on a four-panel pad for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepMode {
    /// One jump is Confirm and another is Back.
    #[default]
    Menu,
    /// Every step arrives at once, and the Back jump is Pause.
    Play,
    /// Every step arrives at once, and jumps are notes. Staying on the Back jump's arrows for three seconds is Back.
    Notes,
    /// As `Notes`, while the chart asks for a hold. Staying on arrows then means nothing.
    HeldNote,
    /// The screen learns buttons, so there are no gestures.
    Raw,
}

/// The pairs of arrows that stand for buttons, and how hints name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jumps {
    pub confirm: [PadButton; 2],
    pub back: [PadButton; 2],
    confirm_label: &'static str,
    back_label: &'static str,
    long_back_label: &'static str,
    /// The way to the choice of bodies, in the dancer's menu.
    cycle_label: &'static str,
}

impl Jumps {
    pub const OPPOSITE: Self = Self {
        confirm: [PadButton::Left, PadButton::Right],
        back: [PadButton::Up, PadButton::Down],
        // Without the spaces it looks like one arrow with two heads.
        confirm_label: "← + →",
        back_label: "↑+↓",
        long_back_label: "↑+↓ (3 s)",
        cycle_label: "↑+↓,←",
    };
    /// For arrows on a hat, which cannot report opposite ones together.
    pub const CORNERS: Self = Self {
        confirm: [PadButton::Up, PadButton::Right],
        back: [PadButton::Left, PadButton::Down],
        confirm_label: "↑+→",
        back_label: "←+↓",
        long_back_label: "←+↓ (3 s)",
        cycle_label: "←+↓,←",
    };

    /// Returns `None` if no gesture does `action` in `mode`.
    pub fn label(self, action: Action, mode: StepMode) -> Option<&'static str> {
        match (action, mode) {
            (Action::Cycle, _) => Some(self.cycle_label),
            (_, StepMode::Raw) => None,
            (Action::Confirm, _) => Some(self.confirm_label),
            (Action::Back | Action::Pause, StepMode::Notes | StepMode::HeldNote) => {
                Some(self.long_back_label)
            }
            (Action::Back | Action::Pause, _) => Some(self.back_label),
            _ => None,
        }
    }

    fn action(self, [one, other]: [PadButton; 2], mode: StepMode) -> Option<Action> {
        let is_on = |pair| pair == [one, other] || pair == [other, one];
        match mode {
            StepMode::Menu if is_on(self.confirm) => Some(Action::Confirm),
            StepMode::Menu if is_on(self.back) => Some(Action::Back),
            StepMode::Play if is_on(self.back) => Some(Action::Pause),
            _ => None,
        }
    }
}

/// A foot that has just landed, and may be the first of a jump.
#[derive(Clone, Copy, Debug)]
struct Landing {
    pad: PadId,
    arrow: PadButton,
    at: Micros,
    is_held_back: bool,
}

/// Events go in, and come out with each jump replaced by its button.
#[derive(Debug)]
pub struct JumpReader {
    /// At most one for each pad.
    landings: Vec<Landing>,
    ready: VecDeque<(Micros, EventKind)>,
}

impl Default for JumpReader {
    fn default() -> Self {
        Self { landings: Vec::with_capacity(4), ready: VecDeque::with_capacity(8) }
    }
}

impl JumpReader {
    /// Takes an event. [`Self::advance`] must have reached `time`.
    pub fn push(&mut self, time: Micros, event: EventKind, mode: StepMode, devices: &Devices) {
        match event {
            EventKind::Pressed(Button::Pad(
                pad,
                arrow @ (PadButton::Left | PadButton::Down | PadButton::Up | PadButton::Right),
            )) if let Some(jumps) = devices.jumps(Device::Pad(pad)) => {
                let first = self.landings.iter().find(|first| first.pad == pad);
                let action = first.and_then(|first| jumps.action([first.arrow, arrow], mode));
                if let Some(button) = action.and_then(|action| button_for(action, pad, devices)) {
                    self.landings.retain(|first| first.pad != pad);
                    return self.tap(time, button);
                }
                self.let_through(|first| first.pad == pad);
                let is_held_back = mode == StepMode::Menu;
                self.landings.push(Landing { pad, arrow, at: time, is_held_back });
                if is_held_back {
                    return;
                }
            }
            EventKind::Pressed(Button::Pad(pad, button)) if !matches!(button, PadButton::Other(_)) => {
                self.let_through(|first| first.pad == pad);
            }
            EventKind::Released(Button::Pad(pad, arrow)) => {
                self.let_through(|first| first.pad == pad && first.arrow == arrow);
            }
            _ => {}
        }
        self.ready.push_back((time, event));
    }

    /// Lets through the steps that no second foot has joined by `now`.
    pub fn advance(&mut self, now: Micros, options: RuleOptions) {
        // Song time can go back, when a run at another tempo begins.
        self.let_through(|first| (now - first.at).0.abs() > options.to_song_time(JUMP_WINDOW).0);
    }

    pub fn tap(&mut self, time: Micros, button: Button) {
        self.ready.extend([(time, EventKind::Pressed(button)), (time, EventKind::Released(button))]);
    }

    pub fn pop(&mut self) -> Option<(Micros, EventKind)> {
        self.ready.pop_front()
    }

    fn let_through(&mut self, is_alone: impl Fn(&Landing) -> bool) {
        for landing in self.landings.extract_if(.., |landing| is_alone(landing)) {
            if landing.is_held_back {
                self.ready
                    .push_back((landing.at, EventKind::Pressed(Button::Pad(landing.pad, landing.arrow))));
            }
        }
    }
}

/// Returns the Back button of a four-panel pad on which just the Back jump's arrows are `down`.
pub fn held_back_jump(down: &[Button], devices: &Devices) -> Option<Button> {
    devices.connected_pads().find_map(|pad| {
        let jumps = pad.jumps?;
        let is_down = |arrow| down.contains(&Button::Pad(pad.id, arrow));
        let is_held = super::Pad::LEARNED[..super::Pad::ARROWS]
            .iter()
            .all(|&arrow| is_down(arrow) == jumps.back.contains(&arrow));
        button_for(Action::Back, pad.id, devices).filter(|_| is_held)
    })
}

fn button_for(action: Action, pad: PadId, devices: &Devices) -> Option<Button> {
    match devices.bindings(Device::Pad(pad)).inputs(action).next()? {
        DeviceButton::Pad(button) => Some(Button::Pad(pad, button)),
        DeviceButton::Key(_) => None,
    }
}
