//! Presses through the pick of a charm: any of the offers, for the body who wears the fewest.

use hecatia_client::Game;
use hecatia_client::input::Action;
use hecatia_client::screens::charm_pick::{CharmPickScreen, CharmPickStage, emptiest_body, offered};
use hecatia_sim::units::{Dice, Direction};

#[derive(Default)]
pub struct CharmPicker {
    /// The number of the pick, and the offer that was rolled for it.
    choice: Option<(u32, usize)>,
}

impl CharmPicker {
    /// Returns the next press, if the pick is open.
    pub fn next_action(&mut self, game: &Game, dice: &mut Dice) -> Option<Action> {
        let screen = game.screens.top::<CharmPickScreen>()?;
        let party = game.run.session.party();
        self.choice.take_if(|&mut (pick, _)| pick != party.charms.picks);
        let &mut (_, offer) = self
            .choice
            .get_or_insert_with(|| (party.charms.picks, dice.below(offered(&game.run).count().max(1))));
        let is_there = match screen.stage {
            CharmPickStage::Skip => false,
            CharmPickStage::Charm => screen.offer == offer,
            CharmPickStage::Body(body) => body == emptiest_body(party),
            CharmPickStage::Slot(body, slot) => {
                let rank = |slot: usize| party[body].charms[slot].map(|held| held.rank);
                (0..party[body].charms.len()).all(|other| rank(slot) <= rank(other))
            }
        };
        Some(if is_there { Action::Confirm } else { Action::Go(Direction::Right) })
    }
}
