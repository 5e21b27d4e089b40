//! Four-panel pads, and mats that pass for something else.

use hecatia_engine::input::PadButton::{Down, Left, Right, Select, Start, Up};

use super::devices::{ONE_AT_A_TIME, gamepad, step, stranger, tap_pad};
use super::*;
use crate::input::{Pad, StepMode};
use crate::screens::options::calibration::CalibrationScreen;
use crate::screens::play::dance_menu::DanceMenu;
use crate::screens::{Context, Next, Screen, ScreenInfo};
use crate::views::pen::Pen;

const ARROWS: &str = "+1 -1 +2 -2 +3 -3 +4 -4";
const FOUR_PANELS: &str = "[pads.'1234:5678'.layout]
    'button 1' = 'Left'
    'button 2' = 'Down'
    'button 3' = 'Up'
    'button 4' = 'Right'";

fn on_four_panels(game: Game) -> Game {
    let mut game = game.with_settings(Settings::parse(FOUR_PANELS).unwrap());
    game.plug(PAD, stranger());
    game
}

fn wait(game: &mut Game, millis: i64) {
    for _ in 0..millis / 50 {
        game.advance(game.run.session.now + Micros::from_millis(50));
    }
}

/// Takes each step in turn. The feet of a jump, such as `Left&Right`, land 40 ms apart.
fn dance(game: &mut Game, steps: &str) {
    for step in steps.split(' ') {
        let at = game.run.session.now.0 / 1000 + 200;
        match step.split_once('&') {
            Some((one, other)) => {
                press_pads(game, &format!("{at}+{one} {0}+{other} {1}-{one} {1}-{other}", at + 40, at + 150));
            }
            None => press_pads(game, &format!("{at}+{step} {}-{step}", at + 150)),
        }
    }
}

fn asks(game: &Game) -> Option<PadButton> {
    game.screens.top().and_then(MatSetupScreen::asks)
}

fn layout(game: &Game) -> Vec<String> {
    let rows = game.profile.settings.pads.values().flat_map(|pad| &pad.layout);
    rows.map(|(contact, panel)| format!("{contact} {panel}")).collect()
}

fn label(game: &Game, action: Action) -> String {
    game.input.label(action).to_string()
}

/// Closes and opens contacts that are written `100+button 1, 150-axis 0-`, in milliseconds from now.
fn signal(game: &mut Game, short: &str) {
    let from = game.run.session.now;
    for word in short.split(", ") {
        let (at, rest) = word.split_at(word.find(['+', '-']).unwrap());
        let event = EventKind::Contact {
            pad: PAD,
            contact: rest[1..].parse().unwrap(),
            is_down: rest.starts_with('+'),
        };
        game.handle(from + Micros::from_millis(at.parse().unwrap()), event);
    }
}

/// Records the presses that reach it.
#[derive(Debug)]
struct Probe(StepMode, Vec<PadButton>);

impl Screen for Probe {
    fn point(&mut self, _: crate::pointer::Gesture, _: &mut Context) -> Next {
        Next::Stay
    }

    fn draw(&self, _: &mut Pen) {}

    fn press(&mut self, button: Button, _: &mut Context) -> Next {
        if let Button::Pad(_, button) = button {
            self.1.push(button);
        }
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { steps: self.0, ..ScreenInfo::DEFAULT }
    }
}

#[test]
fn a_four_panel_pad_finishes_the_set_up_by_a_jump_or_by_waiting() {
    for (ending, millis) in [("+1 &4 -1", 0), ("+3 &4", 500), ("+2 -2", 10_100), ("+1 -1 +4", 10_100)] {
        let mut game = title();
        game.plug(PAD, stranger());
        step(&mut game, PAD, ARROWS);
        assert_eq!(asks(&game), Some(Select));
        step(&mut game, PAD, ending);
        wait(&mut game, millis);
        assert!(shows::<TitleMenu>(&game), "{ending}");
        assert_eq!(layout(&game), ["button 1 Left", "button 2 Down", "button 3 Up", "button 4 Right"]);
        assert_eq!([Action::Confirm, Action::Back].map(|action| label(&game, action)), ["← + →", "↑+↓"]);
    }
}

#[test]
fn a_centre_panel_is_not_select_and_a_lone_button_is_start() {
    let mut game = title();
    game.plug(PAD, stranger());
    step(&mut game, PAD, &format!("+9 {ARROWS} -9 +9 -9 +5 -5 +1 &4 -4"));
    assert_eq!(layout(&game)[4..], ["button 5 Start"]);
    assert_eq!([Action::Confirm, Action::Back].map(|action| label(&game, action)), ["Start", "↑+↓"]);
}

#[test]
fn the_step_that_opens_the_set_up_teaches_nothing() {
    for opening in ["+3 -3", "+3 &7 -3 -7", "+1 -1", "+9"] {
        let mut game = game(ROOM, 120);
        game.plug(PAD, stranger());
        assert!(game.screens.is_empty());
        step(&mut game, PAD, opening);
        assert_eq!(asks(&game), Some(Left), "{opening}");
        step(&mut game, PAD, ONE_AT_A_TIME);
        assert_eq!((layout(&game).len(), layout(&game)[0].as_str()), (6, "button 1 Left"), "{opening}");
    }
}

#[test]
fn an_adapter_with_both_a_hat_and_buttons_is_learned_by_its_buttons() {
    for (button_lag, hat_lag) in [(0, 1), (1, 0), (0, 45), (45, 0)] {
        let mut game = title();
        game.plug(PAD, stranger());
        for (number, hat) in (1..).zip(["16-", "17+", "17-", "16+"]) {
            let mut twins = [(button_lag, format!("button {number}")), (hat_lag, format!("axis {hat}"))];
            twins.sort();
            for sign in ['+', '-'] {
                signal(
                    &mut game,
                    &twins.each_ref().map(|(lag, name)| format!("{}{sign}{name}", 100 + lag)).join(", "),
                );
            }
        }
        step(&mut game, PAD, "+5 -5 +6 -6");
        assert_eq!(layout(&game)[..4], ["button 1 Left", "button 2 Down", "button 3 Up", "button 4 Right"]);
    }
}

#[test]
fn four_panels_on_a_hat_jump_on_neighbouring_arrows() {
    let mut game = title();
    game.plug(PAD, stranger());
    for hat in ["16-", "17+", "17-", "16+"] {
        signal(&mut game, &format!("100+axis {hat}, 200-axis {hat}"));
    }
    signal(&mut game, "100+axis 17-, 110+axis 16+, 200-axis 16+");
    assert_eq!([Action::Confirm, Action::Back].map(|action| label(&game, action)), ["↑+→", "←+↓"]);
    dance(&mut game, "Down&Left Up&Right");
    assert!(game.outbox.wants_quit);
}

#[test]
fn a_screen_gets_jumps_as_buttons_or_as_notes_as_it_asks() {
    use StepMode::{HeldNote, Menu, Notes};
    for (mode, steps, wanted) in [
        (Menu, "100+Left 140+Right 9000-Left", &[Start][..]),
        (Menu, "100+Down 180+Up", &[Select]),
        // A foot that rests is one step, and the other's steps are its own.
        (Menu, "100+Left 400+Right 500-Right 600+Right", &[Left, Right, Right]),
        (Menu, "100+Left 130-Left 160+Right", &[Left, Right]),
        (Menu, "100+Left 120+Up", &[Left, Up]),
        (Notes, "100+Left 100+Right", &[Left, Right]),
        (Notes, "100+Up 100+Down 2900-Up", &[Up, Down]),
        (Notes, "100+Up 100+Down", &[Up, Down, Select]),
        (Notes, "100+Up 100+Down 200+Left", &[Up, Down, Left]),
        (HeldNote, "100+Up 100+Down", &[Up, Down]),
    ] {
        let mut game = on_four_panels(title());
        game.advance(Micros(0));
        game.open(Probe(mode, Vec::new()));
        press_pads(&mut game, steps);
        wait(&mut game, 8000);
        assert_eq!(game.screens.top::<Probe>().unwrap().1, wanted, "{mode:?} {steps}");
    }
}

#[test]
fn four_panels_alone_calibrate_choose_a_body_pause_and_quit() {
    let mut game = on_four_panels(play(ROOM, "", 1000));
    dance(&mut game, "Up&Down");
    assert!(game.screens.top_is::<DanceMenu>());
    dance(&mut game, "Left Right");
    assert_eq!((game.screens.len(), game.input.steering.selected.0), (0, [false, false, true]));
    assert_eq!(label(&game, Action::Pause), "↑+↓");

    dance(&mut game, "Down&Up Right");
    assert!(shows::<PauseMenu>(&game));
    game.open(CalibrationScreen::new(&game.state()));
    dance(&mut game, "Up&Down Left&Right");
    assert!(game.screens.top_is::<CalibrationScreen>());
    assert_eq!(label(&game, Action::Back), "↑+↓ (3 s)");
    let at = game.run.session.now.0 / 1000 + 100;
    press_pads(&mut game, &format!("{at}+Up {at}+Down"));
    wait(&mut game, 3200);
    press_pads(&mut game, &format!("{0}-Up {0}-Down", at + 3300));
    dance(&mut game, "Up Right&Left");
    assert!(game.outbox.wants_quit);
}

#[test]
fn neither_resting_nor_a_jump_for_the_trinity_opens_the_dancers_menu() {
    let mut game = on_four_panels(game(ROOM, 120));
    press_pads(&mut game, "500+Up 750+Down 6000-Up 6000-Down 6500+Left 6500+Right");
    wait(&mut game, 6000);
    assert!(game.screens.is_empty());

    for (at, trinities) in [(2000, 1), (2500, 0)] {
        let mut game = on_four_panels(play("1..#.. 2..#.* 3..#..", "", 1900));
        game.sim_mut().party.groove.count = 1000;
        press_pads(&mut game, &format!("{at}+Up {}+Down", at + 20));
        wait(&mut game, 4000);
        let called = game.run.session.party().groove.tally.trinities;
        assert_eq!((called, game.screens.top_is::<DanceMenu>()), (trinities, trinities == 0));
    }
}

#[test]
fn a_mat_with_a_gamepads_id_is_set_up_by_standing_on_it() {
    for (mut game, held, opens) in [
        (title(), "100+North", true),
        (title(), "100+Left", true),
        (title(), "100+LeftTrigger", false),
        (game(ROOM, 120), "100+Left 100+Right", true),
        (game(ROOM, 120), "100+LeftShoulder 100+Right", false),
    ] {
        game.advance(Micros(0));
        game.plug(PAD, gamepad());
        press_pads(&mut game, held);
        wait(&mut game, 3200);
        assert_eq!(asks(&game), opens.then_some(Left), "{held}");
        if opens {
            // Its Back may well be under an arrow.
            tap_pad(&mut game, "East");
            step(&mut game, PAD, ONE_AT_A_TIME);
            assert!(game.input.devices.is_mat(Device::Pad(PAD)));
        }
    }
}

#[test]
fn a_mat_that_sends_keys_is_learned_from_itself_remembered_and_forgotten() {
    let mut game = title();
    game.advance(Micros(0));
    keys("100+A 100+D").play_until(Micros::from_millis(100), &mut game);
    wait(&mut game, 3200);
    let steps =
        "4000-A 4000-D 4100+A 4200-A 4300+S 4400-S 4500+W 4600-W 4700+D 4800-D 5000+A 5010+D 5100-A 5100-D";
    keys(steps).play_until(Micros::from_millis(6000), &mut game);
    assert!(shows::<TitleMenu>(&game) && game.input.down.is_empty());

    let settings = Settings::parse(&game.profile.settings.to_text().unwrap()).unwrap();
    assert_eq!(settings, game.profile.settings);
    let mut game = play(ROOM, "", 0).with_settings(settings);
    keys("1000+D 2400-D").play_until(Micros::from_millis(3000), &mut game);
    assert_eq!((game.state().scheme(), tiles(&game).map(|tile| tile.0)), (Scheme::DancePad, [1; 3]));

    game.open(Menu::new(BindingsMenu { device: Device::Pad(Pad::KEY_MAT) }));
    keys("3100+W 3200-W 3300+W 3400-W 3600+A 3600+D 3700-A 3700-D")
        .play_until(Micros::from_millis(4000), &mut game);
    assert!(game.profile.settings.pads.is_empty() && game.input.down.is_empty());
    assert_eq!((game.input.devices.connected().count(), game.state().scheme()), (1, Scheme::Chord));
}

#[test]
fn only_play_keeps_the_screen_awake() {
    assert!(!title().is_in_play());
    let mut game = play(ROOM, "", 1000);
    for (key, is_in_play) in [("Q", true), ("Escape", true), ("Escape", false), ("Escape", true)] {
        tap(&mut game, key);
        assert_eq!(game.is_in_play(), is_in_play, "{:?}", game.screens);
    }
    assert!(!play("1 2 3 *", "", 30_000).is_in_play());
}
