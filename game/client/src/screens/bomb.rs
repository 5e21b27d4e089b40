//! The bomb prompt: the world is held while bodies are added.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Chime, Dialog, Game, Quick};
use crate::controls::{Action, Context, Device};
use crate::words::tr;
use hecatia_sim::room::Bomb;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Direction, Micros, Trio};

#[derive(Debug)]
pub struct BombPrompt {
    pub bomb: Bomb,
    /// When each was last added.
    pub added_at: Trio<Micros>,
    /// When the player last asked for what could not be.
    pub refused_at: Option<Micros>,
}

impl BombPrompt {
    /// Why `body` cannot be added, if she cannot.
    pub fn hindrance(&self, body: Body, game: &Game) -> Option<&'static str> {
        let party = game.session.party();
        match () {
            () if !party.is_standing(body) => Some(tr("She has fallen")),
            () if self.bomb.with(body).cost() > party.pack.bombs() => Some(tr("No bomb for her")),
            () => None,
        }
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        if game.is_askew(button, Context::Menu) {
            return Next::Stay;
        }
        let is_mat = game.devices.is_mat(Device::of(button));
        match (game.action(button, Context::Menu), game.action(button, Context::Shared)) {
            (Some(Action::Back), _) => return Next::Close,
            (Some(Action::Confirm), _) | (_, Some(Action::Bomb)) => return self.fire(game),
            (Some(Action::Go(Direction::Down)), _) if is_mat => return self.fire(game),
            (Some(Action::Go(way)), _) => {
                Quick::body_at(way).into_iter().for_each(|body| self.toggle(body, game))
            }
            (_, Some(Action::Body(body))) => self.toggle(body, game),
            (_, Some(Action::Everyone)) => Body::ALL.into_iter().for_each(|body| self.add(body, game)),
            (_, Some(Action::Pause)) => return Next::Close,
            (Some(action), _) => game.toggle(action),
            _ => {}
        }
        Next::Stay
    }

    fn toggle(&mut self, body: Body, game: &mut Game) {
        if std::mem::take(&mut self.bomb.0[body]) {
            game.chimes.push(Chime::Cursor)
        } else {
            self.add(body, game)
        }
    }

    fn add(&mut self, body: Body, game: &mut Game) {
        if self.hindrance(body, game).is_some() {
            self.refuse(game);
        } else if !self.bomb.0[body] {
            (self.bomb, self.added_at[body]) = (self.bomb.with(body), game.session.now);
            game.chimes.push(Chime::Charged(self.bomb.cost()));
        }
    }

    fn fire(&mut self, game: &mut Game) -> Next {
        if self.bomb.cost() == 0 || game.session.run(MenuCommand::Bomb(self.bomb)).is_err() {
            self.refuse(game);
        }
        Next::close_if(self.bomb.cost() > 0)
    }

    fn refuse(&mut self, game: &mut Game) {
        self.refused_at = Some(game.session.now);
        game.chimes.push(Chime::Refused);
    }
}

impl Game {
    /// The prompt, with whoever's key is down in it already. If there can be none, says why.
    pub(super) fn bomb_prompt(&mut self) -> Option<Dialog> {
        let trouble = match self.session.sim() {
            None => tr("Bombs are for rooms"),
            Some(sim) if sim.party.has_fallen() || sim.fuse.is_some() => return None,
            Some(sim) if sim.outcome.is_some() => tr("There is nothing left to bomb"),
            Some(sim) if sim.party.pack.bombs() == 0 => tr("There are no bombs left"),
            Some(_) => {
                let mut prompt =
                    BombPrompt { bomb: Bomb::default(), added_at: Trio::default(), refused_at: None };
                for body in Body::ALL {
                    if self.session.is_held(body) {
                        prompt.add(body, self);
                    }
                }
                return Some(Dialog::Bomb(prompt));
            }
        };
        self.refuse(trouble);
        None
    }
}
