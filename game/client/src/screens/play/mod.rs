//! What the buttons do during play, while no screen is open.

pub mod bomb;
pub mod dance_menu;
pub mod dash;
mod feeding;
pub mod inventory;
pub mod map;
pub mod pause;

use hecatia_engine::draw::Align;
use hecatia_engine::input::{Button, EventKind};
use hecatia_engine::vec2;

use self::bomb::BombPrompt;
use self::dance_menu::DanceMenu;
use self::inventory::InventoryScreen;
use self::map::MapScreen;
use self::pause::PauseMenu;
use super::{Context, Menu, Next, RunCommand};
use crate::input::{Action, ButtonPress, Device, InputContext, Scheme};
use crate::pointer::{Gesture, Target};
use crate::views::pen::Pen;
use crate::views::space::SCREEN;

pub fn press(button: Button, cx: &mut Context) -> Next {
    let scheme = cx.state().scheme_of(Device::of(button));
    if cx.run.is_over()
        && matches!(cx.input.action(button, InputContext::Menu), Some(Action::Confirm | Action::Restart))
    {
        return Next::Run(RunCommand::Restart);
    }
    if dash::press(button, cx) {
        return Next::Stay;
    }
    // In the direct scheme, a body key that has no other use drums.
    let body_key = cx
        .input
        .action(button, InputContext::Shared)
        .filter(|action| matches!(action, Action::Body(_) | Action::Everyone));
    let Some(action) = cx.input.action(button, scheme.action_set()).or(body_key) else { return Next::Stay };
    match action {
        Action::Pause if scheme == Scheme::DancePad => return Next::open(DanceMenu::default()),
        Action::Pause => return Next::open(Menu::new(PauseMenu)),
        Action::Page | Action::Stats | Action::Fullscreen => cx.run_shortcut(Some(action)),
        Action::Feed | Action::Bomb | Action::Pack if cx.run.session.party().has_fallen() => {}
        Action::Feed => feeding::press_feed(scheme, cx),
        Action::Bomb | Action::Pack | Action::Map => return open(action, cx),
        _ => {
            if scheme == Scheme::Chord {
                feeding::press_body_key(action, cx);
            }
            steer(button, action, cx);
        }
    }
    Next::Stay
}

pub fn point(gesture: Gesture, cx: &mut Context) -> Next {
    match gesture {
        Gesture::Back => open(Action::Pause, cx),
        Gesture::Click(Target::Action(action)) => open(action, cx),
        _ => Next::Stay,
    }
}

/// Draws a button for each screen that can be opened, while the pointer shows.
pub fn draw_buttons(pen: &mut Pen) {
    let words = pen.words();
    let game = pen.context.game;
    let session = &game.run.session;
    if game.run.replay.is_some() || !game.input.pointer.is_lingering(session.now) {
        return;
    }
    let is_standing = !session.party().has_fallen();
    let is_fighting = session.sim().is_some_and(|sim| sim.outcome.is_none());
    let mut buttons = [("", Target::Background); 5];
    let mut count = 0;
    for (label, action, is_shown) in [
        (words.tr("Start again"), Action::Restart, game.run.is_over()),
        (words.tr("Bomb"), Action::Bomb, is_standing && is_fighting),
        (
            if game.run.is_at_a_shop() { words.tr("Shop") } else { words.tr("Pack") },
            Action::Pack,
            is_standing,
        ),
        (words.tr("Map"), Action::Map, session.journey.is_some()),
        (words.tr("Pause"), Action::Pause, true),
    ] {
        buttons[count] = (label, Target::Action(action));
        count += usize::from(is_shown);
    }
    pen.buttons(&buttons[..count], vec2(SCREEN.x - 3.0, 6.0), Align::Right);
}

fn open(action: Action, cx: &mut Context) -> Next {
    match action {
        Action::Bomb => BombPrompt::new(cx).map_or(Next::Stay, Next::open),
        Action::Pack => Next::open(InventoryScreen::new(cx.run)),
        Action::Map => MapScreen::new(cx.run).map_or(Next::Stay, Next::open),
        Action::Pause => Next::open(Menu::new(PauseMenu)),
        Action::Restart => Next::Run(RunCommand::Restart),
        _ => Next::Stay,
    }
}

/// Holds a body key that goes down while a screen is open, since it is still down when play goes on.
pub fn hold_body_key(event: EventKind, cx: &mut Context) {
    if let EventKind::Pressed(button) = event
        && cx.state().scheme_of(Device::of(button)) == Scheme::Chord
        && let Some(action @ (Action::Body(_) | Action::Everyone)) =
            cx.input.action(button, InputContext::Shared)
    {
        steer(button, action, cx);
    }
}

fn steer(button: Button, action: Action, cx: &mut Context) {
    let device = Device::of(button);
    cx.input.steering_device = device;
    let scheme = cx.state().scheme();
    let is_dancing = scheme == Scheme::DancePad || cx.input.devices.is_mat(device);
    let once = is_dancing && !cx.profile.settings.hold_to_walk;
    if cx.run.session.is_drumming() {
        cx.input.steering.is_gathering = false;
    }
    cx.input.steering.press(ButtonPress { button, action, scheme, once });
}
