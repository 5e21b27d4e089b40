//! Sets up co-op by asking who steers each body.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::vec2;
use hecatia_sim::units::{Body, Trio};

use crate::input::{Action, CoOpSeat, Device, InputContext};
use crate::pointer::{Gesture, Target};
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::screens::{Context, Next, Screen};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::{HasTitle, phrase};

#[derive(Debug, Default)]
pub struct CoOpSetupScreen {
    /// The seats that have been taken so far, from Hell's on.
    pub seats: Vec<CoOpSeat>,
}

impl Screen for CoOpSetupScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        let Some(Action::Direct(cluster, _)) = cx.input.action(button, InputContext::Direct) else {
            return Next::close_if(cx.input.is_back(button) && self.seats.pop().is_none());
        };
        if !cx.input.is_askew(button, InputContext::Direct) {
            self.seats.push(CoOpSeat { device: Device::of(button), cluster });
        }
        let Ok(seats) = self.seats.as_slice().try_into() else { return Next::Stay };
        cx.begin_co_op(Trio(seats));
        Next::Close
    }

    fn point(&mut self, gesture: Gesture, _: &mut Context) -> Next {
        Next::close_if(gesture == Gesture::Back && self.seats.pop().is_none())
    }

    /// Goes back to the first seat that the pad had taken.
    fn unplugged(&mut self, device: Device) {
        if let Some(index) = self.seats.iter().position(|seat| seat.device == device) {
            self.seats.truncate(index);
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let seats = &self.seats;
        let game = pen.context.game;
        let y = open_panel(pen, words.tr("Co-op"), 126.0);
        for (index, body) in Body::ALL.into_iter().enumerate() {
            let x = MIDDLE + (index as f32 - 1.0) * 86.0;
            let is_next = index == seats.len();
            let portrait =
                pen.context.art.bodies[body].portrait.frame(if index < seats.len() { 3 } else { 0 });
            let tint = if index > seats.len() { palette::SLATE } else { palette::MARBLE };
            let nod = pen.context.clock.throb();
            pen.batch.push(Sprite::new(portrait, vec2(x - 17.0, y)).tint(tint).lift(if is_next {
                nod * 2.0
            } else {
                0.0
            }));
            if let Some(&seat) = seats.get(index) {
                pen.keycap(game.input.devices.label_of_seat(seat), vec2(x, y + 38.0), false);
                pen.text(
                    pen.clipped(game.input.devices.name(seat.device, words), 80.0),
                    vec2(x, y + 54.0),
                    palette::STONE,
                    Align::Centre,
                );
            } else if is_next {
                pen.line(
                    phrase!(words, "Press a direction on what is to steer {body}.", body = body.title(words)),
                    y + 69.0,
                    palette::BODIES[body],
                    1.0,
                );
            }
        }
        let help =
            words.tr("A gamepad, a mat, or a set of four keys such as WASD. Two bodies may share one.");
        pen.paragraph(help, y + 82.0, TEXT_WIDTH, palette::STONE);
        pen.hints(
            phrase!(words, "{back}: back", back = pen.key(Action::Back)),
            vec2(MIDDLE, y + 107.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }
}
