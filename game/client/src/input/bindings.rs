//! What each button of one device means.

use hecatia_engine::input::{Button, Key, PadButton, PadKind, key_name};

use super::{Action, DirectionButtonGroup, InputContext};
use hecatia_sim::units::{Body, Direction};

/// A key or a pad's button, with no word of which pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceButton {
    Key(Key),
    Pad(PadButton),
}

impl DeviceButton {
    /// Returns its name in files.
    pub fn name(self) -> String {
        match self {
            Self::Key(key) => key_name(key),
            Self::Pad(button) => button.to_string(),
        }
    }

    pub fn of(button: Button) -> Option<Self> {
        match button {
            Button::Key(key) => Some(Self::Key(key)),
            Button::Pad(_, button) => Some(Self::Pad(button)),
            _ => None,
        }
    }
}

/// Pairs of an action and a button. Hints name an action's first button. No two actions that clash share one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(Vec<(Action, DeviceButton)>);

/// Why a button cannot simply be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub with: Action,
    /// It is false if a swap would leave that action with no button, or with a conflict of its own.
    pub can_swap: bool,
}

const HELL: Action = Action::Body(Body::Hell);
const EARTH: Action = Action::Body(Body::Earth);
const MOON: Action = Action::Body(Body::Moon);

impl Bindings {
    pub fn keyboard() -> Self {
        use Key::*;
        let arrows = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight];
        let clusters = [
            [KeyW, KeyS, KeyA, KeyD],
            [KeyT, KeyG, KeyF, KeyH],
            arrows,
            [Numpad8, Numpad2, Numpad4, Numpad6],
        ];
        let buttons = [
            (HELL, KeyZ),
            (EARTH, KeyX),
            (MOON, KeyC),
            (Action::Everyone, KeyV),
            (Action::Strafe, ShiftLeft),
            (Action::Turn, KeyB),
            (Action::Cycle, KeyN),
            (Action::Feed, KeyE),
            (Action::Bomb, Space),
            (Action::Pack, KeyQ),
            (Action::Map, KeyM),
            (Action::Page, Tab),
            (Action::Pause, Escape),
            (Action::Pause, KeyP),
            (Action::Confirm, Enter),
            (Action::Confirm, NumpadEnter),
            (Action::Back, Escape),
            (Action::Restart, KeyR),
            (Action::Stats, F3),
            (Action::Fullscreen, F11),
        ];
        Self::from_tables(DeviceButton::Key, &buttons, &[arrows], &clusters)
    }

    pub fn pad(kind: PadKind) -> Self {
        use PadButton::*;
        let arrows = [Up, Down, Left, Right];
        let left_stick = [LeftStickUp, LeftStickDown, LeftStickLeft, LeftStickRight];
        let right_stick = [RightStickUp, RightStickDown, RightStickLeft, RightStickRight];
        if kind == PadKind::Mat {
            let buttons = [
                (HELL, UpLeft),
                (EARTH, DownLeft),
                (MOON, UpRight),
                (Action::Everyone, DownRight),
                (Action::Cycle, Select),
                (Action::Pause, Start),
                (Action::Confirm, Start),
                (Action::Back, Select),
            ];
            return Self::from_tables(DeviceButton::Pad, &buttons, &[arrows], &[arrows]);
        }
        let buttons = [
            (HELL, LeftShoulder),
            (EARTH, RightShoulder),
            (MOON, RightTrigger),
            (Action::Everyone, LeftTrigger),
            (Action::Strafe, West),
            (Action::Turn, North),
            (Action::Cycle, Select),
            (Action::Feed, South),
            (Action::Bomb, East),
            (Action::Pack, LeftStickPress),
            (Action::Page, RightStickPress),
            (Action::Pause, Start),
            (Action::Confirm, South),
            (Action::Back, East),
            (Action::Restart, North),
        ];
        Self::from_tables(
            DeviceButton::Pad,
            &buttons,
            &[arrows, left_stick],
            &[left_stick, arrows, right_stick],
        )
    }

    /// Returns the `chosen` bindings, plus these for each action that `chosen` leaves out, where the button is free.
    pub fn with_choices(&self, chosen: &[(Action, Vec<DeviceButton>)]) -> Self {
        let pairs = chosen.iter().flat_map(|(action, inputs)| inputs.iter().map(|&input| (*action, input)));
        let mut bindings = Self(pairs.collect());
        for &(action, input) in &self.0 {
            if chosen.iter().all(|choice| choice.0 != action) && bindings.rival(action, input).is_none() {
                bindings.0.push((action, input));
            }
        }
        bindings.sorted()
    }

    /// Drops the buttons that `exists` refuses.
    pub fn only(mut self, exists: impl Fn(DeviceButton) -> bool) -> Self {
        self.0.retain(|pair| exists(pair.1));
        self
    }

    pub fn action(&self, input: DeviceButton, set: InputContext) -> Option<Action> {
        self.0.iter().find(|&&(action, bound)| bound == input && action.is_heard_in(set)).map(|pair| pair.0)
    }

    pub fn inputs(&self, action: Action) -> impl Iterator<Item = DeviceButton> {
        self.0.iter().filter(move |pair| pair.0 == action).map(|pair| pair.1)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().filter_map(|pair| if let DeviceButton::Key(key) = pair.1 { Some(key) } else { None })
    }

    /// Returns two actions that share a button and would be ambiguous.
    pub fn clash(&self) -> Option<(Action, Action)> {
        self.0.iter().find_map(|&(action, input)| Some((action, self.rival(action, input)?)))
    }

    pub fn conflict(&self, action: Action, input: DeviceButton) -> Option<Conflict> {
        let with = self.rival(action, input)?;
        let swapped = self.rebound(action, input);
        let is_stranded = |&(other, _): &(Action, DeviceButton)| swapped.inputs(other).next().is_none();
        Some(Conflict { with, can_swap: swapped.clash().is_none() && !self.0.iter().any(is_stranded) })
    }

    /// Returns these bindings with `input` as the action's first button. An action that had it gets the old one.
    pub fn rebound(&self, action: Action, input: DeviceButton) -> Self {
        let old = self.inputs(action).next();
        let others = self.0.iter().filter_map(|&(other, bound)| match other == action {
            true => (bound != input && Some(bound) != old).then_some((other, bound)),
            false if bound == input && other.clashes_with(action) => Some((other, old?)),
            false => Some((other, bound)),
        });
        Self(std::iter::once((action, input)).chain(others).collect()).sorted()
    }

    fn rival(&self, action: Action, input: DeviceButton) -> Option<Action> {
        self.0.iter().find(|&&(other, bound)| bound == input && other.clashes_with(action)).map(|pair| pair.0)
    }

    /// Sorts the pairs, so that equal bindings compare equal.
    fn sorted(mut self) -> Self {
        self.0.sort_by_key(|pair| pair.0);
        self
    }

    /// Directions are in the order of [`Direction::ALL`].
    fn from_tables<T: Copy>(
        input: fn(T) -> DeviceButton,
        buttons: &[(Action, T)],
        go: &[[T; 4]],
        clusters: &[[T; 4]],
    ) -> Self {
        let go = go.iter().flat_map(|&four| Direction::ALL.map(Action::Go).into_iter().zip(four));
        let ways = DirectionButtonGroup::ALL.into_iter().zip(clusters).flat_map(|(cluster, &four)| {
            Direction::ALL.map(|direction| Action::Direct(cluster, direction)).into_iter().zip(four)
        });
        let pairs = buttons.iter().copied().chain(go).chain(ways);
        Self(pairs.map(|(action, button)| (action, input(button))).collect()).sorted()
    }
}
