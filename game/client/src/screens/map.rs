//! The full map, on which a cursor goes from room to room.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Chime, Dialog, Game};
use crate::controls::{Action, Context};
use hecatia_sim::journey::Journey;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Direction;
use hecatia_sim::world::RoomId;

#[derive(Debug)]
pub struct Map {
    pub cursor: RoomId,
}

impl Map {
    /// A room by itself has none.
    pub fn dialog(game: &Game) -> Option<Dialog> {
        game.session.journey.as_ref().map(|journey| Dialog::Map(Self { cursor: journey.room }))
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        match (game.action(button, Context::Menu), game.action(button, Context::Shared)) {
            _ if game.is_askew(button, Context::Menu) => {}
            (Some(Action::Go(way)), _) => {
                let next = game.session.journey.as_ref().and_then(|journey| self.nearest(way, journey));
                game.chimes.extend(next.map(|_| Chime::Cursor));
                self.cursor = next.unwrap_or(self.cursor);
            }
            (Some(Action::Confirm), _)
                if game.session.journey.as_ref().is_some_and(|it| it.can_travel_to(self.cursor)) =>
            {
                return game
                    .session
                    .run(MenuCommand::Travel(self.cursor))
                    .map_or(Next::Stay, |()| Next::CloseAll);
            }
            (Some(Action::Back | Action::Confirm), _) => return Next::Close,
            (_, Some(Action::Map | Action::Pause)) => return Next::CloseAll,
            (action, _) => action.into_iter().for_each(|action| game.toggle(action)),
        }
        Next::Stay
    }

    /// Of the rooms on the map that lie `way`. One that is straight ahead counts as nearer.
    fn nearest(&self, way: Direction, Journey { world, exploration, .. }: &Journey) -> Option<RoomId> {
        let distance = |room: RoomId| {
            let (to, way) = (world.rooms[room].cell - world.rooms[self.cursor].cell, way.offset());
            let (ahead, aside) = (to.x * way.x + to.y * way.y, (to.x * way.y + to.y * way.x).abs());
            (ahead > 0 && exploration.knows_of(world, room)).then_some((ahead + 3 * aside, room))
        };
        (0..world.rooms.len()).filter_map(distance).min().map(|(_, room)| room)
    }
}
