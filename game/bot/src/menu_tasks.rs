//! Works the menus for the pack, the shop, bombs and the map.

use hecatia_client::Game;
use hecatia_client::input::{Action, Scheme};
use hecatia_client::screens::Menu;
use hecatia_client::screens::boon::{BoonMenu, BoonRecipientMenu};
use hecatia_client::screens::play::bomb::BombPrompt;
use hecatia_client::screens::play::dance_menu::DanceMenu;
use hecatia_client::screens::play::inventory::{InventoryCell, InventoryScreen, InventoryTab};
use hecatia_client::screens::play::map::MapScreen;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Body, Direction, Trio};

use super::BotKind;
use super::presser::KeyPresser;
use super::supplies::{PackTask, bomb, pack_task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MenuTask {
    Pack,
    Bomb(Trio<bool>),
    /// Goes by the map to the room that it opens on.
    Retrace,
}

#[derive(Default)]
pub struct BotMenuTasks {
    doing: Option<MenuTask>,
    boons_taken: usize,
}

impl BotMenuTasks {
    /// Opens a menu if there is something to do in one, and returns whether there was.
    pub fn begin(&mut self, game: &Game, player: BotKind, presser: &mut KeyPresser) -> bool {
        let session = &game.run.session;
        let is_dashing = session.sim().is_some_and(|sim| sim.dash.is_some());
        self.doing = (pack_task(session).map(|_| MenuTask::Pack))
            .or_else(|| bomb(session.sim()?, player).map(MenuTask::Bomb))
            .or_else(|| is_worth_retracing(session).then_some(MenuTask::Retrace))
            .filter(|_| !is_dashing);
        match self.doing {
            None => return false,
            _ if game.state().scheme_of(game.input.last_device) == Scheme::DancePad => {
                presser.tap(Action::Pause, game)
            }
            Some(MenuTask::Bomb(_)) => presser.tap(Action::Bomb, game),
            Some(MenuTask::Retrace) => presser.tap(Action::Map, game),
            Some(MenuTask::Pack) => presser.tap(Action::Pack, game),
        }
        true
    }

    /// Makes one press on the screen that is open.
    pub fn press_in_menu(&mut self, game: &Game, presser: &mut KeyPresser) {
        presser.tap(self.next_action(game), game);
    }

    fn next_action(&mut self, game: &Game) -> Action {
        let screens = &game.screens;
        if let (Some(&menu), Some(task)) = (screens.top::<DanceMenu>(), self.doing) {
            let is_up = menu == DanceMenu::Actions && task != MenuTask::Pack;
            Action::Go(if is_up { Direction::Up } else { Direction::Down })
        } else if screens.top_is::<MapScreen>() && self.doing.take() == Some(MenuTask::Retrace) {
            Action::Confirm
        } else if let (Some(prompt), Some(MenuTask::Bomb(bodies))) = (screens.top::<BombPrompt>(), self.doing)
        {
            Body::ALL
                .into_iter()
                .find(|&body| bodies[body] != prompt.bomb.0[body])
                .map_or(Action::Confirm, Action::Body)
        } else if let Some(inventory) = screens.top::<InventoryScreen>() {
            pack_task(&game.run.session).map_or(Action::Back, |task| inventory_action(inventory, task, game))
        } else if screens.top_is::<Menu<BoonMenu>>() {
            Action::Confirm
        } else if let Some(menu) = screens.top::<Menu<BoonRecipientMenu>>() {
            // The bot takes the first boon on offer, for each body in turn.
            let is_her_turn = menu.cursor == self.boons_taken % Body::ALL.len();
            self.boons_taken += usize::from(is_her_turn);
            if is_her_turn { Action::Confirm } else { Action::Go(Direction::Right) }
        } else {
            Action::Back
        }
    }
}

/// Whether the way on leads back through cleared rooms, and the map can take them along it.
fn is_worth_retracing(session: &Session) -> bool {
    let Some(journey) = &session.journey else { return false };
    let can_leave = session.sim().is_none_or(|sim| sim.is_ready_to_dash());
    can_leave
        && journey.guide.is_some_and(|link| journey.is_link_cleared(link))
        && journey.plan_retrace(journey.frontier(), session.party()).is_ok()
}

fn inventory_action(open: &InventoryScreen, task: PackTask, game: &Game) -> Action {
    let (tab, cell, taker) = match task {
        PackTask::Give(item, body) => (InventoryTab::Pack, InventoryCell::Carried(item), Some(body)),
        PackTask::Buy(item) => (InventoryTab::Shop, InventoryCell::ForSale(item), None),
        PackTask::Sell(item) => (InventoryTab::Shop, InventoryCell::Carried(item), None),
    };
    let rows = open.rows(&game.run);
    let here = open.cell(&game.run);
    let place = |cell: InventoryCell| {
        rows.iter().enumerate().find_map(|(y, row)| Some((y, row.iter().position(|&it| it == cell)?)))
    };
    Action::Go(match (open.taker, place(here), place(cell).filter(|_| open.tab == tab)) {
        (Some(_), ..) if here != cell => return Action::Back,
        (Some(body), ..) if Some(body) != taker => Direction::Right,
        (None, _, None) if here != InventoryCell::Tab => Direction::Up,
        (None, _, None) if tab == InventoryTab::Shop => Direction::Left,
        (None, _, None) => Direction::Right,
        (None, Some(from), Some(to)) if from.0 != to.0 => {
            if from.0 < to.0 {
                Direction::Down
            } else {
                Direction::Up
            }
        }
        (None, Some(from), Some(to)) if from != to => {
            if from.1 < to.1 {
                Direction::Right
            } else {
                Direction::Left
            }
        }
        _ => return Action::Confirm,
    })
}
