//! Whatever is pressed, plugged and pulled, no player is left stuck.

use hecatia_engine::input::{Key, PadId};
use hecatia_sim::units::Direction;
use proptest::prelude::*;

use super::*;
use crate::input::DeviceButton;
use crate::testing::seeded;

const DEVICES: [Device; 3] = [Device::Keyboard, Device::Pad(PadId::new(0)), Device::Pad(PadId::new(1))];
/// What a device needs to reach and work every menu.
const ESSENTIAL: [Action; 7] = [
    Action::Confirm,
    Action::Back,
    Action::Pause,
    Action::Go(Direction::Up),
    Action::Go(Direction::Down),
    Action::Go(Direction::Left),
    Action::Go(Direction::Right),
];

/// A gamepad, a learned mat with no corners, and two strangers of one model.
fn plug(game: &mut Game, number: usize) {
    let kind = if number == 0 { PadKind::Gamepad(Family::Xbox) } else { PadKind::Unknown };
    game.plug(PadId::new(number), PadInfo::new("Pad", ["pad", "mat", "odd", "odd"][number], kind));
}

fn is_plugged(game: &Game, device: Device) -> bool {
    game.input.devices.connected().any(|it| it == device)
}

fn button(game: &Game, device: Device, action: Action) -> Option<Button> {
    Some(match (device, game.input.devices.bindings(device).inputs(action).next()?) {
        (_, DeviceButton::Key(key)) => Button::Key(key),
        (Device::Pad(id), DeviceButton::Pad(button)) => Button::Pad(id, button),
        _ => return None,
    })
}

fn press(game: &mut Game, device: Device, action: Action) {
    if let Some(button) = button(game, device, action).filter(|_| is_plugged(game, device)) {
        send(game, EventKind::Pressed(button));
        send(game, EventKind::Released(button));
    }
}

fn happen(game: &mut Game, what: usize, number: usize) {
    let device = DEVICES[number % 3];
    let pad = PadId::new(number % 4);
    match what {
        0 if is_plugged(game, Device::Pad(pad)) => send(game, EventKind::Disconnected(pad)),
        0 | 1 if !is_plugged(game, Device::Pad(pad)) => plug(game, number % 4),
        2 => send(game, [EventKind::FocusLost, EventKind::FocusGained][number % 2]),
        3 if number == 0 => game.lose_sound(),
        3 => game.find_sound("speakers"),
        4 if is_plugged(game, Device::Pad(PadId::new(2))) => {
            let pad = PadId::new(2);
            let contact = format!("button {number}").parse().unwrap();
            for is_down in [true, false] {
                send(game, EventKind::Contact { pad, contact, is_down });
            }
        }
        5 => send(game, EventKind::Pressed(Button::Key([Key::KeyZ, Key::KeyW, Key::KeyQ][number % 3]))),
        6..18 => press(game, device, Action::Confirm),
        18..28 => press(game, device, Action::Go(Direction::Down)),
        _ => press(game, device, ESSENTIAL[what % ESSENTIAL.len()]),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_one_device_can_always_get_back_to_play(
        events in prop::collection::vec((0..42usize, 0..12usize), 0..200),
        begins_in in prop::sample::select(vec!["", "Enter", "Enter Down Down Down Down Down", "Down Enter"]),
        device in prop::sample::select(&DEVICES[..]),
    ) {
        let mut game = game(ROOM, 120).with_settings(Settings::parse("pads.mat.layout = { 'button 1' = 'Left' }").unwrap());
        for number in 0..2 {
            plug(&mut game, number);
        }
        tap(&mut game, &format!("{TO_CONTROLS} {begins_in}"));
        for (what, number) in events {
            happen(&mut game, what, number);
            prop_assume!(!game.outbox.wants_quit);
            prop_assert_eq!(game.screens.is_empty(), game.run.session.phase != SessionPhase::Paused);
        }
        for button in game.input.down.clone() {
            send(&mut game, EventKind::Released(button));
        }
        for number in 0..2 {
            happen(&mut game, 1, number);
        }
        // Resetting the mat makes a stranger of it, which is learned again at its next step.
        prop_assume!(game.input.devices.pad(device).is_none_or(|pad| pad.kind != PadKind::Unknown));
        prop_assert_eq!(ESSENTIAL.into_iter().find(|&it| button(&game, device, it).is_none()), None);
        for _ in 0..12 {
            // Rebinding is left by waiting.
            game.advance(game.run.session.now + Micros::from_millis(7000));
            if !game.screens.is_empty() {
                press(&mut game, device, Action::Back);
            }
        }
        prop_assert!(game.screens.is_empty() && game.input.steering.controls().next().is_none(), "{:?}", game.screens);
        prop_assert_eq!(Settings::parse(&game.profile.settings.to_text().unwrap()).unwrap(), game.profile.settings);
    }
}
