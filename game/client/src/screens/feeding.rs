//! Feeding in play: her key, and one more.

use hecatia_engine::input::Button;

use super::Game;
use crate::controls::{Action, Context, Device, Scheme};
use crate::words::phrase;
use hecatia_sim::party::Refusal;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Trio};

impl Game {
    /// Where no key singles anybody out, the hungriest eats.
    pub(super) fn press_feed(&mut self, button: Button) {
        let chosen = Trio::from_fn(|body| self.is_chosen(body));
        match (self.scheme_of(Device::of(button)), chosen.0) {
            (Scheme::Chord, [false, false, false]) => self.notify(self.how_to_feed()),
            (Scheme::Latched | Scheme::DancePad, [true, true, true]) | (_, [false, false, false]) => {
                self.session.party().hungriest().into_iter().for_each(|body| self.feed(body));
            }
            _ => Body::ALL.into_iter().filter(|&body| chosen[body]).for_each(|body| self.feed(body)),
        }
    }

    /// The two keys of a chord may come in either order.
    pub(super) fn join_feed(&mut self, action: Action) {
        let is_feeding =
            self.down.iter().any(|&down| self.action(down, Context::Shared) == Some(Action::Feed));
        for body in Body::ALL {
            let is_hers = action == Action::Body(body) || action == Action::Everyone;
            if is_feeding && is_hers && !self.session.is_held(body) {
                let hint = self.how_to_feed();
                self.notices.retain(|notice| notice.text != hint);
                self.feed(body);
            }
        }
    }

    pub(super) fn feed(&mut self, body: Body) {
        let meal = self.session.party().next_meal().ok_or(Refusal::NoFood);
        if let Err(refusal) = meal.and_then(|meal| self.session.run(MenuCommand::Give(meal, body))) {
            self.refuse(crate::words::explain(refusal));
        }
    }

    fn how_to_feed(&self) -> String {
        let [hell, earth, moon] = Body::ALL.map(|body| self.body_key(body));
        phrase!(
            "To feed a body, press {feed} with her key: {hell}, {earth} or {moon}",
            feed = self.label(Action::Feed),
            hell,
            earth,
            moon
        )
        .to_string()
    }
}
