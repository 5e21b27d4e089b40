//! Where every device's events meet. Each goes both to the queue and to the state, so a game may read either or both.

use std::cell::Cell;

use glam::{Vec2, vec2};

use super::queue::Queue;
use super::state::{Changes, State};
use super::{Contact, Control, Event, EventKind, Hand, Key, PadButton, PadId, Pads, System};

pub(crate) struct Hub {
    /// Opened when first asked about, since looking for gamepads takes time.
    pub pads: Option<Pads>,
    pub state: State,
    queue: Queue,
    from_pads: Vec<Event>,
    is_asked_about_pads: Cell<bool>,
    has_taken_events_this_frame: bool,
}

impl Hub {
    pub fn new() -> Self {
        Self {
            pads: None,
            state: State::default(),
            queue: Queue::new(),
            from_pads: Vec::with_capacity(256),
            is_asked_about_pads: Cell::new(false),
            has_taken_events_this_frame: false,
        }
    }

    pub fn push(&mut self, event: Event) {
        self.state.apply(event.kind);
        self.queue.push(event);
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.has_taken_events_this_frame = true;
        self.poll_pads();
        self.queue.take_oldest()
    }

    pub fn begin_frame(&mut self) {
        self.state.begin_frame();
        if self.is_asked_about_pads.get() {
            self.poll_pads();
        }
        self.has_taken_events_this_frame = false;
    }

    pub fn set_pad_layout(&mut self, id: PadId, is_mat: bool, rows: Option<&[(Contact, PadButton)]>) {
        if let Some(pads) = &mut self.pads {
            pads.set_layout(id, is_mat, rows, &mut self.from_pads);
            self.take_from_pads();
        }
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.note(control);
        self.state.is_down(control)
    }

    /// Returns this frame's changes, to be asked about `control`.
    pub fn changes_of(&self, control: Control) -> &Changes {
        self.note(control);
        self.state.changes()
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.is_asked_about_pads.set(true);
        self.pads.iter().flat_map(Pads::connected)
    }

    pub fn stick(&self, id: PadId, hand: Hand) -> Vec2 {
        self.is_asked_about_pads.set(true);
        self.pads.as_ref().and_then(|pads| pads.gamepad_axes(id)).map_or(Vec2::ZERO, |axes| axes.stick(hand))
    }

    pub fn trigger(&self, id: PadId, hand: Hand) -> f32 {
        let is_down = self.is_down(Control::Pad(id, hand.trigger()));
        let pull = self.pads.as_ref().and_then(|pads| pads.gamepad_axes(id)?.trigger(hand));
        // Some pads' triggers are plain buttons.
        pull.unwrap_or(f32::from(is_down))
    }

    pub fn furthest_stick(&self, hand: Hand) -> Vec2 {
        let sticks = self.connected().map(|id| self.stick(id, hand));
        sticks.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(Vec2::ZERO)
    }

    pub fn movement(&self) -> Vec2 {
        let held = |arrow: Key, letter: Key, button: PadButton| {
            f32::from([arrow.into(), letter.into(), button.into()].into_iter().any(|it| self.is_down(it)))
        };
        let arrows = vec2(
            held(Key::ArrowRight, Key::KeyD, PadButton::Right)
                - held(Key::ArrowLeft, Key::KeyA, PadButton::Left),
            held(Key::ArrowDown, Key::KeyS, PadButton::Down) - held(Key::ArrowUp, Key::KeyW, PadButton::Up),
        );
        (arrows + self.furthest_stick(Hand::Left)).clamp_length_max(1.0)
    }

    fn note(&self, control: Control) {
        if matches!(control, Control::Pad(..) | Control::AnyPad(_)) {
            self.is_asked_about_pads.set(true);
        }
    }

    fn poll_pads(&mut self) {
        // A new pad's presses wait until a game that takes events has heard of it, and has had its say on the layout.
        if self.has_taken_events_this_frame && self.queue.has(|kind| matches!(kind, EventKind::Connected(_)))
        {
            return;
        }
        self.pads.get_or_insert_with(|| Pads::new(System::open().ok())).poll(&mut self.from_pads);
        self.take_from_pads();
    }

    fn take_from_pads(&mut self) {
        for event in self.from_pads.drain(..) {
            self.state.apply(event.kind);
            self.queue.push(event);
        }
    }
}
