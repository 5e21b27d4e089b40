//! The presses of a won room: one dashes to the marked door, and an arrow marks another.

use hecatia_engine::input::Button;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Body;

use crate::GameState;
use crate::input::{Action, Device, InputContext};
use crate::outbox::MenuSound;
use crate::screens::Context;

/// Returns the action whose button dashes on `device`. There is nothing to bomb by then, and a mat has no bomb button.
pub fn dash_action(device: Device, game: &GameState) -> Action {
    if game.input.devices.label_of(device, Action::Bomb).is_some() { Action::Bomb } else { Action::Cycle }
}

/// Handles `button` if they are in a won room, and returns whether it has no other use.
pub fn press(button: Button, cx: &mut Context) -> bool {
    let session = &cx.run.session;
    let can_dash = session.journey.is_some() && session.content.rules.travel.dash.is_some();
    if !can_dash || !session.sim().is_some_and(|sim| sim.are_doors_open()) {
        return false;
    }
    let device = Device::of(button);
    if cx.input.action(button, InputContext::Shared) == Some(dash_action(device, &cx.state())) {
        if let Some(chosen) = cx.run.dash_door() {
            let has_begun = cx.run.session.run(MenuCommand::Dash(chosen.door)).is_ok();
            cx.outbox.chime(if has_begun { MenuSound::Charged(1) } else { MenuSound::Refused });
        }
        return true;
    }
    // An arrow that is pressed with a body's key is for walking.
    let is_a_stroke = Body::ALL.into_iter().any(|body| session.is_held(body));
    if let Some(Action::Go(side) | Action::Direct(_, side)) =
        cx.input.action(button, cx.state().scheme_of(device).action_set())
        && !is_a_stroke
    {
        cx.run.pick_door(side);
    }
    false
}
