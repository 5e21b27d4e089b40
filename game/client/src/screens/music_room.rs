//! The music room, where each piece can be heard in each of its arrangements.

use hecatia_engine::input::Button;

use super::choosing::beside;
use super::dialog::Next;
use super::music::Music;
use super::{Arrangement, Game, PIECES};
use crate::controls::{Action, Context};

#[derive(Debug)]
pub struct MusicRoom {
    /// Each is a place in [`PIECES`].
    pub cursor: usize,
    pub playing: usize,
    pub arrangement: Arrangement,
}

impl Default for MusicRoom {
    fn default() -> Self {
        Self { cursor: 0, playing: 0, arrangement: Arrangement::FULL }
    }
}

impl MusicRoom {
    pub(super) fn music(&self) -> Music<'static> {
        Music { piece: PIECES[self.playing], arrangement: self.arrangement }
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        match (game.action(button, Context::Menu), game.action(button, Context::Shared)) {
            _ if game.is_askew(button, Context::Menu) => {}
            (Some(Action::Go(way)), _) => {
                let in_a_room = (0..=Arrangement::MOST_STONES).map(|stones| (stones, false));
                let all = in_a_room.chain([(Arrangement::MOST_STONES, true)]);
                let Arrangement { stones, is_variation, .. } = &mut self.arrangement;
                (*stones, *is_variation) = beside(all, (*stones, *is_variation), way.offset().x.into());
                self.cursor = beside(0..PIECES.len(), self.cursor, way.offset().y.into());
            }
            (Some(Action::Confirm), _) => self.playing = self.cursor,
            (Some(Action::Back), _) => return Next::Close,
            (_, Some(Action::Body(body))) => self.arrangement.motifs[body] ^= true,
            (action, _) => action.into_iter().for_each(|action| game.toggle(action)),
        }
        Next::Stay
    }
}
