//! Co-op: asks who steers each body.

use hecatia_engine::input::Button;

use super::Game;
use super::dialog::Next;
use crate::controls::{Action, Context, Device, Seat, Steering};
use crate::words::tr;
use hecatia_sim::units::Trio;

/// The seats taken so far, from Hell on.
#[derive(Debug, Default)]
pub struct Seating(pub Vec<Seat>);

impl Seating {
    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        let Some(Action::Way(cluster, _)) = game.action(button, Context::Direct) else {
            return Next::close_if(game.is_back(button) && self.0.pop().is_none());
        };
        if !game.is_askew(button, Context::Direct) {
            self.0.push(Seat { device: Device::of(button), cluster });
        }
        let Ok(seats) = self.0.as_slice().try_into() else { return Next::Stay };
        game.steering = Steering::default();
        game.steering.seats = Some(Trio(seats));
        game.notify(tr("Co-op is on. Choose a scheme to end it"));
        Next::Close
    }
}
