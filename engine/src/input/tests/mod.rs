//! Raw signals in, events out. The system's side is tested with mock devices, by the game.

mod polling;

use std::collections::HashSet;
use std::time::{Duration, Instant, SystemTime};

use proptest::prelude::*;

use super::PadButton::*;
use super::signal::{Along, DeviceId, Hand, Identity, Now, RawAxis, RawButton, Report, Role, Signal};
use super::*;
use crate::draw::Font;

const PAD: PadId = PadId(0);
const X: Role = Role::Stick(Hand::Left, Along::X);
const Y: Role = Role::Stick(Hand::Left, Along::Y);

fn device(name: &str, vendor: u16, product: u16) -> Identity {
    let axes = vec![(0, 0.0), (1, 0.0)];
    Identity { name: name.to_owned(), vendor, product, button_count: 32, axes, ..Identity::default() }
}

fn gamepad() -> Identity {
    Identity { is_mapped: true, ..device("Pad", 0x045e, 0x028e) }
}

fn impact() -> Identity {
    device("", 0x6677, 0x8811)
}

fn stranger() -> Identity {
    device("Stranger", 0x1234, 0x5678)
}

fn contact(text: &str) -> Contact {
    text.parse().unwrap()
}

struct Bench {
    pads: Pads,
    began: Instant,
    now: Instant,
    events: Vec<Event>,
}

impl Bench {
    fn with(identity: Identity) -> Self {
        let began = Instant::now();
        let mut bench = Self { pads: Pads::new(None), began, now: began, events: Vec::with_capacity(4096) };
        bench.send(Signal::Plugged(Box::new(identity))).wait(0);
        bench
    }

    fn send(&mut self, signal: Signal) -> &mut Self {
        self.pads.reports.push_back(Report { device: DeviceId(7), at: self.now, signal });
        self
    }

    /// Time passes, and a frame reads the pads.
    fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.pads.advance(self.now, &mut self.events);
        self
    }

    fn button(&mut self, number: u32, is_down: bool) -> &mut Self {
        self.send(Signal::Button(RawButton {
            code: 287 + number,
            number: Some(number),
            meaning: None,
            is_down,
        }))
    }

    fn axis(&mut self, code: u32, role: Role, value: f32) -> &mut Self {
        self.send(Signal::Axis(RawAxis { code, role, value }))
    }

    /// Each is out of 255, and lasts 50 ms. Returns what is held after each.
    fn sweep(&mut self, bytes: &[u8]) -> Vec<String> {
        bytes.iter().map(|&byte| self.axis(0, X, (f32::from(byte) - 127.0) / 128.0).wait(50).held()).collect()
    }

    fn lean(&mut self, degrees_up_from_right: f32, amount: f32) -> String {
        let (sin, cos) = degrees_up_from_right.to_radians().sin_cos();
        self.axis(0, X, cos * amount).axis(1, Y, -sin * amount).wait(50).held()
    }

    fn learn(&mut self, rows: &[(&str, PadButton)]) {
        let rows: Vec<_> = rows.iter().map(|&(text, button)| (contact(text), button)).collect();
        self.pads.set_layout(PAD, true, Some(&rows), &mut self.events);
    }

    /// Presses and releases, each with its time in milliseconds.
    fn log(&self) -> Vec<String> {
        let line = |event: &Event| match (event.kind, (event.at - self.began).as_millis()) {
            (EventKind::Pressed(Button::Pad(_, button)), at) => Some(format!("{at} +{button}")),
            (EventKind::Released(Button::Pad(_, button)), at) => Some(format!("{at} -{button}")),
            (EventKind::Bounced { contact, .. }, at) => Some(format!("{at} {contact} bounced")),
            (EventKind::Disconnected(_), at) => Some(format!("{at} gone")),
            _ => None,
        };
        self.events.iter().filter_map(line).collect()
    }

    fn held(&self) -> String {
        let mut held = Vec::new();
        for event in &self.events {
            match event.kind {
                EventKind::Pressed(Button::Pad(_, button)) => held.push(button),
                EventKind::Released(Button::Pad(_, button)) => held.retain(|&other| other != button),
                _ => {}
            }
        }
        held.sort();
        held.iter().map(PadButton::to_string).collect::<Vec<_>>().join(", ")
    }

    fn info(&self) -> &PadInfo {
        self.pads.info(PAD).unwrap()
    }
}

#[test]
fn every_known_mat_has_its_arrows_where_its_maker_put_them() {
    for (identity, numbers) in [
        (device("", 0x03eb, 0x8041), [1, 4, 3, 2]),
        (impact(), [1, 2, 3, 4]),
        (device("RedOctane USB Pad", 1, 2), [1, 2, 3, 4]),
        (Identity { is_mapped: true, ..device("USB DancePad ", 0x0079, 0x0011) }, [3, 2, 1, 4]),
        (device("", 0x0b43, 0x0003), [16, 15, 13, 14]),
        (device("", 0x12ab, 0x0004), [17, 20, 19, 18]),
        (device("", 0x1430, 0x8888), [1, 2, 3, 4]),
        (Identity { has_xbox_arrows: true, ..device("", 0x1430, 0x8888) }, [17, 20, 19, 18]),
        (Identity { has_xbox_arrows: true, ..device("Xbox DDR dancepad", 0x12ab, 0x8809) }, [17, 20, 19, 18]),
    ] {
        let mut bench = Bench::with(identity);
        let stepped = numbers.map(|number| {
            let held = bench.button(number, true).wait(50).held();
            bench.button(number, false).wait(50);
            held
        });
        assert_eq!(stepped, ["Left", "Down", "Up", "Right"], "{:?}", bench.info());
        assert!(bench.info().kind == PadKind::Mat && bench.info().has(Select) && bench.info().has(Start));
    }
}

#[test]
fn the_second_mat_on_an_ems_adapter_is_a_second_pad() {
    let mut bench = Bench::with(device("", 0x0b43, 0x0003));
    bench.button(32, true).wait(1).send(Signal::Unplugged).wait(1);
    let kinds: Vec<_> = bench.events.iter().map(|event| event.kind).collect();
    let second = PadId(1);
    assert_eq!(kinds[..2], [EventKind::Connected(PAD), EventKind::Connected(second)]);
    assert_eq!(kinds[3], EventKind::Pressed(Button::Pad(second, Left)));
    assert_eq!(bench.log(), ["0 +Left", "1 gone", "1 -Left", "1 gone"]);
    assert_ne!(bench.info().model, bench.pads.info(second).unwrap().model);
}

#[test]
fn a_pad_is_known_by_its_id_and_by_its_name_where_the_id_is_shared() {
    let info = |identity| Bench::with(identity).info().clone();
    let cobalt = info(Identity { is_mapped: true, ..device("Cobalt  Flux", 0x054c, 0x0268) });
    assert_eq!((cobalt.kind, cobalt.model.as_str()), (PadKind::Unknown, "054c:0268 Cobalt Flux"));
    assert_eq!(info(gamepad()).kind, PadKind::Gamepad(Family::Xbox));
    assert_eq!((info(stranger()).kind, info(stranger()).model.as_str()), (PadKind::Unknown, "1234:5678"));
    assert!(info(impact()).has(UpLeft) && !info(impact()).has(DownLeft));
}

#[test]
fn a_bouncing_contact_is_one_step_that_starts_at_once_and_ends_at_its_own_time() {
    let mut bench = Bench::with(impact());
    assert_eq!(bench.button(1, true).wait(0).log(), ["0 +Left"]);
    bench.wait(3).button(1, false).wait(19).button(1, true).wait(78).button(1, false).wait(20);
    bench.button(1, true).wait(0);
    assert_eq!(bench.log(), ["0 +Left", "22 button 288 bounced", "100 -Left", "120 +Left"]);
}

#[test]
fn a_mat_pulled_out_in_mid_step_lets_go_first_and_comes_back_as_itself() {
    let mut bench = Bench::with(impact());
    bench.button(1, true).button(4, true).wait(50).button(4, false).wait(5).send(Signal::Unplugged).wait(1);
    assert_eq!(bench.log()[2..], ["50 -Right", "55 -Left", "55 gone"]);
    bench.send(Signal::Plugged(Box::new(impact()))).wait(1);
    assert_eq!(bench.events.last().unwrap().kind, EventKind::Connected(PAD));
}

#[test]
fn a_layout_set_on_connecting_applies_to_a_press_that_was_already_waiting() {
    let mut bench = Bench::with(stranger());
    bench.send(Signal::Unplugged).send(Signal::Plugged(Box::new(stranger()))).button(3, true).wait(1);
    bench.learn(&[("button 290", Up)]);
    assert_eq!((bench.wait(0).held().as_str(), bench.info().kind), ("Up", PadKind::Mat));
    bench.pads.set_layout(PAD, false, None, &mut bench.events);
    assert_eq!((bench.held().as_str(), bench.info().kind), ("", PadKind::Unknown));
}

#[test]
fn opposite_arrows_on_one_axis_are_both_before_and_after_learning() {
    let mut bench = Bench::with(stranger());
    assert_eq!(bench.sweep(&[0, 128, 255, 127]), ["axis 0-", "axis 0-, axis 0+", "axis 0+", ""]);
    let mut bench = Bench::with(stranger());
    bench.learn(&[("axis 0-", Left), ("axis 0+", Right)]);
    assert_eq!(bench.sweep(&[128, 127, 0, 128]), ["Left, Right", "", "Left", "Left, Right"]);
}

#[test]
fn a_stick_that_rests_at_128_or_passes_through_it_presses_nothing() {
    let last = |identity, bytes: &[u8]| Bench::with(identity).sweep(bytes).pop().unwrap();
    for bytes in [&[128][..], &[127, 128, 127, 128], &[128, 0, 128], &[40, 0, 90, 127, 128]] {
        assert_eq!([last(stranger(), bytes), last(gamepad(), bytes)], ["", ""], "{bytes:?}");
    }
    assert_eq!(last(gamepad(), &[127, 255, 128]), "");
    assert_eq!(last(Identity { axes: vec![], ..stranger() }, &[255, 128]), "");
}

#[test]
fn a_stick_pushed_roughly_right_is_right_alone_and_a_clear_diagonal_is_both() {
    let held = |degrees, amount| Bench::with(gamepad()).lean(degrees, amount);
    assert_eq!([held(-30.0, 1.0), held(0.0, 0.6), held(30.0, 1.0)], ["LeftStickRight"; 3]);
    assert_eq!([held(37.0, 1.0), held(45.0, 0.6), held(53.0, 1.0)], ["LeftStickUp, LeftStickRight"; 3]);
    assert_eq!([held(62.0, 1.0), held(45.0, 0.5)], ["LeftStickUp", ""]);
    let mut bench = Bench::with(gamepad());
    bench.axis(0, X, 0.57).axis(1, Y, -0.98).wait(1);
    assert_eq!(bench.log(), ["0 +LeftStickUp"]);
}

#[test]
fn a_trembling_stick_or_trigger_is_one_press() {
    let mut bench = Bench::with(gamepad());
    for (degrees, amount) in [(0.0, 0.57), (0.0, 0.5), (35.0, 0.6), (28.0, 0.4), (35.0, 0.6), (0.0, 0.1)] {
        bench.lean(degrees, amount);
    }
    assert_eq!(
        bench.log(),
        ["0 +LeftStickRight", "100 +LeftStickUp", "250 -LeftStickRight", "250 -LeftStickUp"]
    );
    let mut bench = Bench::with(gamepad());
    for pull in [0.0, 0.42, 0.3, 0.45, 0.2] {
        bench.axis(5, Role::Trigger(RightTrigger), pull * 2.0 - 1.0).wait(50);
    }
    assert_eq!(bench.log(), ["50 +RightTrigger", "200 -RightTrigger"]);
}

#[test]
fn two_reports_of_one_axis_both_count_though_they_have_one_stamp() {
    let mut bench = Bench::with(gamepad());
    let trigger = Role::Trigger(RightTrigger);
    bench.axis(5, trigger, 0.2).axis(5, trigger, -0.33).wait(50);
    assert_eq!(bench.log(), ["0 +RightTrigger"]);
}

#[test]
fn absurd_stamps_count_as_now() {
    let now = Now::read();
    let moment = Duration::from_millis(30);
    assert_eq!(now.when(now.wall - moment), now.instant - moment);
    assert_eq!([now.when(SystemTime::UNIX_EPOCH), now.when(now.wall + moment)], [now.instant; 2]);
}

#[test]
fn names_are_read_back_and_glyphs_are_in_the_font_and_differ() {
    for text in ["South", "RightStickPress", "button 288", "axis 0-", "axis 17+"] {
        assert_eq!(text.parse::<PadButton>().unwrap().to_string(), text);
    }
    for text in ["", "south", "Other", "button", "button -1", "axis 0", "axis é", "button 99999999999"] {
        assert!(text.parse::<PadButton>().is_err(), "{text}");
    }
    for family in [Family::Xbox, Family::PlayStation, Family::Nintendo, Family::Generic] {
        let glyphs: HashSet<_> =
            button::NAMED.map(|button| button.glyph(PadKind::Gamepad(family)).unwrap()).into();
        assert_eq!(glyphs.len(), button::NAMED.len());
        assert!(glyphs.iter().flat_map(|glyph| glyph.chars()).all(Font::has_glyph));
    }
}

#[test]
fn steady_play_allocates_nothing() {
    let mut bench = Bench::with(gamepad());
    let counted = allocation_counter::measure(|| {
        for step in 0..200 {
            bench.button(step % 5, step % 3 == 0).axis(0, X, (step as f32).sin()).axis(1, Y, 0.5).wait(8);
        }
    });
    assert!(counted.count_total == 0 && bench.events.len() > 100);
}

#[test]
fn asking_the_system_for_news_allocates_nothing() {
    let mut pads = Pads::new(Some(System::open().unwrap()));
    let mut events = Vec::with_capacity(4096);
    // Each of this machine's pads takes a poll to arrive.
    for _ in 0..20 {
        pads.poll(&mut events);
    }
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| pads.poll(&mut events))).count_total, 0);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn whatever_a_pad_does_presses_alternate_in_time_and_nothing_sticks(
        which in 0..3usize,
        acts in prop::collection::vec((0..8u32, 0..4u32, 0..6usize, 0..30u64), 0..80),
    ) {
        let mut bench = Bench::with([gamepad(), impact(), stranger()][which].clone());
        for (act, code, value, millis) in acts {
            match act {
                0..=3 => drop(bench.button(code + 1, act < 2)),
                4..=6 => drop(bench.axis(code % 2, [X, Y][code as usize % 2], [-1.0, -0.5, 0.0, 0.0078, 0.7, 1.0][value])),
                _ => bench.learn(&[("button 288", Left), ("button 289", Left), ("axis 0-", Left)]),
            }
            bench.now += Duration::from_millis(millis);
            if millis % 2 == 0 {
                bench.wait(0);
            }
        }
        bench.send(Signal::Unplugged).wait(0);
        // The window hands them over in order of time.
        let mut sorted = bench.events.clone();
        sorted.sort_by_key(|event| event.at);
        for events in [bench.events, sorted] {
            let mut held = HashSet::new();
            for event in &events {
                match event.kind {
                    EventKind::Pressed(button) => prop_assert!(held.insert(button)),
                    EventKind::Released(button) => prop_assert!(held.remove(&button)),
                    _ => {}
                }
            }
            prop_assert!(held.is_empty());
            prop_assert_eq!(events.last().unwrap().kind, EventKind::Disconnected(PAD));
        }
    }
}

#[test]
fn the_end_of_a_gamepads_hold_is_not_waited_for_until_the_pad_has_bounced() {
    let is_released_at_once = |bench: &mut Bench, held_for| {
        bench.wait(50).button(1, true).wait(held_for).button(1, false).wait(1).held().is_empty()
    };
    assert!(!is_released_at_once(&mut Bench::with(impact()), 500));
    let bench = &mut Bench::with(gamepad());
    assert!(!is_released_at_once(bench, 30) && is_released_at_once(bench, 500));
    bench.button(1, true).wait(2).button(1, false);
    assert!(!is_released_at_once(bench, 500));
}
