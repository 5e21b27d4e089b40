//! Feeding, healing, shopping and bombing, each through its menu.

use hecatia_client::Game;
use hecatia_client::input::{Action, Scheme};
use hecatia_client::screens::Menu;
use hecatia_client::screens::boon::{BoonMenu, BoonRecipientMenu};
use hecatia_client::screens::play::bomb::BombPrompt;
use hecatia_client::screens::play::dance_menu::DanceMenu;
use hecatia_client::screens::play::inventory::{InventoryCell, InventoryScreen, InventoryTab};
use hecatia_sim::content::{ItemAction, ItemCategory, ItemId};
use hecatia_sim::party::Party;
use hecatia_sim::units::{Body, Direction, Trio};

use super::BotKind;
use super::presser::KeyPresser;

/// A body is fed at this hunger in percent, so that one more hallway does not make her hungry.
const FEED_AT_HUNGER: i32 = 58;
/// A body is healed under these percents of her HP, in peace and in a fight.
const HEAL_IN_PEACE: i32 = 50;
const HEAL_IN_A_FIGHT: i32 = 25;
const CALM_AT_STRESS: i32 = 80;
/// The items and counts to keep in the pack, in the order that they are bought.
const STOCK: [(&str, i32); 4] = [("food", 4), ("bandage", 3), ("happy-p", 1), ("bomb", 3)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MenuTask {
    Give(ItemId, Body),
    Buy(ItemId),
    Sell(ItemId),
    Bomb(Trio<bool>),
}

#[derive(Default)]
pub struct BotMenuTasks {
    doing: Option<MenuTask>,
    boons_taken: usize,
}

impl BotMenuTasks {
    /// Opens a menu if there is something to do in one, and returns whether there was.
    pub fn begin(&mut self, game: &Game, player: BotKind, presser: &mut KeyPresser) -> bool {
        self.doing = pack_task(game).or_else(|| bomb(game, player).map(MenuTask::Bomb));
        match self.doing {
            None => return false,
            _ if game.state().scheme_of(game.input.last_device) == Scheme::DancePad => {
                presser.tap(Action::Pause, game)
            }
            Some(MenuTask::Bomb(_)) => presser.tap(Action::Bomb, game),
            Some(_) => presser.tap(Action::Pack, game),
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
            let wants_bomb = menu == DanceMenu::Actions && matches!(task, MenuTask::Bomb(_));
            Action::Go(if wants_bomb { Direction::Up } else { Direction::Down })
        } else if let (Some(prompt), Some(MenuTask::Bomb(bodies))) = (screens.top::<BombPrompt>(), self.doing)
        {
            Body::ALL
                .into_iter()
                .find(|&body| bodies[body] != prompt.bomb.0[body])
                .map_or(Action::Confirm, Action::Body)
        } else if let Some(inventory) = screens.top::<InventoryScreen>() {
            pack_task(game).map_or(Action::Back, |task| inventory_action(inventory, task, game))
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

fn pack_task(game: &Game) -> Option<MenuTask> {
    let session = &game.run.session;
    let party = game.run.session.party();
    let is_resting = game.run.is_at_a_shop() && session.march().is_some_and(|march| !march.is_marching);
    let is_won = session.sim().map(|sim| sim.outcome.is_some());
    let having = |suits: fn(&ItemAction) -> bool| {
        // One who is full would refuse anything that also feeds.
        let mut cures = party.pack.items().filter(|&item| party.content.item(item).portion().is_none());
        cures.find(|&item| party.content.item(item).actions().iter().any(suits))
    };
    let need = |body: Body| {
        let her = &party[body];
        let is_at_peace = is_resting || is_won == Some(true);
        let is_hurt = is_won.is_some_and(|is_won| {
            her.hp() * 100 < her.max_hp() * if is_won { HEAL_IN_PEACE } else { HEAL_IN_A_FIGHT }
        });
        (party.next_meal().ok().filter(|_| is_at_peace && her.hunger.percent() >= FEED_AT_HUNGER))
            .or(having(|action| matches!(action, ItemAction::Heal(_))).filter(|_| is_hurt))
            .or(having(|action| matches!(action, ItemAction::Calm(_)))
                .filter(|_| is_won.is_some() && her.stress >= CALM_AT_STRESS))
            .map(|item| MenuTask::Give(item, body))
    };
    party.standing().find_map(need).or_else(|| shop_task(party).filter(|_| is_resting))
}

fn shop_task(party: &Party) -> Option<MenuTask> {
    let loot = party.pack.items().find(|&item| party.content.item(item).kind == ItemCategory::Loot);
    let lacking = |&(name, count): &(&str, i32)| {
        let item = party.content.item_named(name).ok()?;
        (party.pack.count(item) < count && party.content.item(item).price <= party.pack.obols)
            .then_some(MenuTask::Buy(item))
    };
    loot.map(MenuTask::Sell).or_else(|| STOCK.iter().find_map(lacking))
}

/// Returns the bodies to bomb with when a fight goes badly. A bot that never splits up also bombs every puzzle.
fn bomb(game: &Game, player: BotKind) -> Option<Trio<bool>> {
    let sim = game
        .run
        .session
        .sim()
        .filter(|sim| sim.outcome.is_none() && sim.fuse.is_none() && sim.party.pack.bombs() > 0)?;
    let party = &sim.party;
    if sim.puzzle().is_some() {
        return (player == BotKind::Together).then_some(Trio([true, false, false]));
    }
    let is_dire = party.members.0.iter().any(|her| her.hp() == 0) && party.is_standing(Body::Earth);
    is_dire.then(|| Trio([party.is_standing(Body::Hell) && party.pack.bombs() >= 3, true, false]))
}

fn inventory_action(open: &InventoryScreen, task: MenuTask, game: &Game) -> Action {
    let (tab, cell, taker) = match task {
        MenuTask::Give(item, body) => (InventoryTab::Pack, InventoryCell::Carried(item), Some(body)),
        MenuTask::Buy(item) => (InventoryTab::Shop, InventoryCell::ForSale(item), None),
        MenuTask::Sell(item) => (InventoryTab::Shop, InventoryCell::Carried(item), None),
        MenuTask::Bomb(_) => return Action::Back,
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
