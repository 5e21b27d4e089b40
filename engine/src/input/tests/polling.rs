//! The queue and the state, as a window feeds and reads them.

use glam::{Vec2, vec2};

use super::*;
use crate::input::queue::MAX_UNREAD;
use EventKind::{MouseMoved, MousePressed, Pressed, Released, Repeated, Typed, Wheel};

const Z: Button = Button::Key(Key::KeyZ);

fn hub() -> Hub {
    let mut hub = Hub::new();
    hub.pads = Some(Pads::new(None));
    hub
}

fn push(hub: &mut Hub, kinds: impl IntoIterator<Item = EventKind>) {
    for kind in kinds {
        hub.push(Event { at: Instant::now(), kind });
    }
}

fn drain(hub: &mut Hub) -> Vec<EventKind> {
    std::iter::from_fn(|| hub.next_event()).map(|event| event.kind).collect()
}

/// The pad signals, and a frame begins.
fn signal(hub: &mut Hub, signal: Signal) {
    hub.pads.as_mut().unwrap().reports.push_back(Report { device: DeviceId(7), at: Instant::now(), signal });
    hub.begin_frame();
}

fn plugged(identity: Identity) -> Hub {
    let mut hub = hub();
    assert_eq!(hub.connected().count(), 0);
    signal(&mut hub, Signal::Plugged(Box::new(identity)));
    hub
}

fn lean(hub: &mut Hub, to: Vec2) -> Vec2 {
    signal(hub, Signal::Axis(RawAxis { code: 0, role: X, value: to.x }));
    signal(hub, Signal::Axis(RawAxis { code: 1, role: Y, value: to.y }));
    hub.furthest_stick(Hand::Left)
}

fn pad_button(meaning: PadButton) -> Signal {
    Signal::Button(RawButton { code: 304, number: None, meaning: Some(meaning), is_down: true })
}

#[test]
fn a_tap_within_one_frame_is_a_press_and_a_release_in_that_frame_alone() {
    let mut hub = hub();
    let ask = |hub: &Hub| {
        let changes = hub.changes_of(Z.into());
        (changes.was_pressed(Z.into()), changes.was_released(Z.into()), hub.is_down(Z.into()))
    };
    push(&mut hub, [Pressed(Z), Released(Z)]);
    assert_eq!(drain(&mut hub), [Pressed(Z), Released(Z)]);
    assert_eq!(ask(&hub), (true, true, false));
    hub.begin_frame();
    assert_eq!(ask(&hub), (false, false, false));
}

#[test]
fn a_flood_from_the_mouse_is_two_events_and_takes_no_room_from_keys() {
    let mut hub = hub();
    push(&mut hub, (0..10_000).flat_map(|x| [MouseMoved(vec2(x as f32, 0.0)), Wheel(Vec2::Y)]));
    assert_eq!(drain(&mut hub), [MouseMoved(vec2(9999.0, 0.0)), Wheel(vec2(0.0, 10_000.0))]);
    assert_eq!((hub.state.changes().motion.x, hub.state.changes().wheel.y), (9999.0, 10_000.0));
    push(&mut hub, [MousePressed(MouseButton::Left, Vec2::ZERO); MAX_UNREAD + 9]);
    push(&mut hub, [Pressed(Z)]);
    assert_eq!(drain(&mut hub)[MAX_UNREAD..], [Pressed(Z)]);
}

#[test]
fn what_is_held_stays_right_when_the_unread_events_overflow() {
    let mut hub = hub();
    push(&mut hub, (0..MAX_UNREAD).flat_map(|_| [Pressed(Z), Released(Z)]).chain([Pressed(Z)]));
    assert!(hub.is_down(Key::KeyZ.into()));
}

#[test]
fn backspace_and_its_repeats_edit_in_the_order_of_typing() {
    let (mut hub, mut text) = (hub(), String::from("naïf"));
    let backspace = Key::Backspace;
    push(
        &mut hub,
        [Typed('x'), Pressed(Button::Key(backspace)), Repeated(backspace), Typed('v'), Typed('é')],
    );
    assert!(hub.state.changes().type_into(&mut text));
    hub.begin_frame();
    assert!(!hub.state.changes().type_into(&mut text));
    assert_eq!(text, "naïvé");
}

#[test]
fn a_game_that_takes_no_events_still_hears_a_pad() {
    let mut hub = plugged(gamepad());
    signal(&mut hub, pad_button(South));
    assert!(hub.changes_of(South.into()).was_pressed(South.into()));
    assert!(hub.is_down((PAD, South).into()) && !hub.is_down((PadId(1), South).into()));
    signal(&mut hub, Signal::Unplugged);
    assert!(!hub.is_down(South.into()) && hub.connected().count() == 0);
}

#[test]
fn a_game_that_asks_only_about_keys_never_looks_for_pads() {
    let mut hub = Hub::new();
    hub.is_down(Key::KeyZ.into());
    hub.begin_frame();
    assert!(hub.pads.is_none());
}

#[test]
fn a_sticks_dead_zone_is_round_and_has_no_step_at_its_edge() {
    let mut hub = plugged(gamepad());
    assert_eq!(lean(&mut hub, vec2(0.13, -0.13)), Vec2::ZERO);
    assert!((0.001..0.03).contains(&lean(&mut hub, vec2(0.15, -0.15)).length()));
    assert!(lean(&mut hub, vec2(1.0, 0.1)).abs_diff_eq(vec2(1.0, 0.1).normalize(), 1e-5));
    signal(&mut hub, Signal::Unplugged);
    assert_eq!(hub.stick(PAD, Hand::Left), Vec2::ZERO);
    assert_eq!(lean(&mut plugged(impact()), Vec2::X), Vec2::ZERO);
}

#[test]
fn a_trigger_runs_from_0_to_1_even_if_it_is_a_button() {
    let mut hub = plugged(gamepad());
    let pulls = [-0.95, 0.06, 1.0].map(|value| {
        signal(&mut hub, Signal::Axis(RawAxis { code: 5, role: Role::Trigger(RightTrigger), value }));
        (hub.trigger(PAD, Hand::Right) * 100.0).round()
    });
    assert_eq!((pulls, hub.trigger(PAD, Hand::Left)), ([0.0, 50.0, 100.0], 0.0));
    signal(&mut hub, pad_button(LeftTrigger));
    assert_eq!(hub.trigger(PAD, Hand::Left), 1.0);
}

#[test]
fn movement_is_no_faster_on_a_diagonal_or_with_two_devices() {
    let mut hub = plugged(gamepad());
    push(&mut hub, [Key::KeyD, Key::ArrowRight, Key::KeyW].map(|key| Pressed(Button::Key(key))));
    assert!(hub.movement().abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6));
    lean(&mut hub, Vec2::X);
    assert!(hub.movement().is_normalized());
}

#[test]
fn a_frame_of_input_allocates_nothing() {
    let mut hub = hub();
    let mut frame = || {
        push(&mut hub, [Pressed(Z), Typed('z'), MouseMoved(Vec2::ONE), Wheel(Vec2::Y), Released(Z)]);
        while hub.next_event().is_some() {}
        assert_eq!(hub.movement(), Vec2::ZERO);
        hub.begin_frame();
    };
    frame();
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn each_press_is_seen_in_one_frame_wherever_in_the_frame_it_arrives(
        frames in prop::collection::vec((0..3u8, any::<bool>()), 0..30),
    ) {
        let mut hub = hub();
        let mut is_owed = false;
        for (arrives, takes_events) in frames {
            let tap_if = |hub: &mut Hub, when| {
                if arrives == when {
                    push(hub, [Pressed(Z), Released(Z)]);
                }
                if takes_events {
                    drain(hub);
                }
            };
            tap_if(&mut hub, 0);
            let was_pressed = hub.changes_of(Z.into()).was_pressed(Z.into());
            prop_assert_eq!(was_pressed, is_owed || arrives == 0);
            tap_if(&mut hub, 1);
            prop_assert_eq!(hub.changes_of(Z.into()).was_pressed(Z.into()), was_pressed);
            is_owed = arrives == 1;
            hub.begin_frame();
        }
    }
}
