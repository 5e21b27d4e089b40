//! The full map, on which a cursor goes from room to room.

mod draw;
mod footer;

use hecatia_engine::input::Button;
use hecatia_sim::journey::Journey;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Direction;
use hecatia_sim::world::RoomId;

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::run::Run;
use crate::screens::{Context, Next, Screen};
use crate::views::pen::Pen;

#[derive(Debug)]
pub struct MapScreen {
    pub cursor: RoomId,
}

impl MapScreen {
    /// Opens on the furthest cleared room of the way on, if they can go there. Returns `None` for a room by itself.
    pub fn new(run: &Run) -> Option<Self> {
        let journey = run.session.journey.as_ref()?;
        let frontier = journey.frontier();
        let can_go = journey.retraced_way(frontier, &run.session.content.rules.travel).is_some();
        Some(Self { cursor: if can_go { frontier } else { journey.room } })
    }

    fn can_retrace(&self, run: &Run) -> bool {
        let rules = &run.session.content.rules.travel;
        run.session.journey.as_ref().is_some_and(|journey| journey.retraced_way(self.cursor, rules).is_some())
    }

    /// Returns the nearest known room in `direction`. One that is straight ahead counts as nearer.
    fn nearest(&self, direction: Direction, Journey { world, exploration, .. }: &Journey) -> Option<RoomId> {
        let distance = |room: RoomId| {
            let to = world.rooms[room].cell - world.rooms[self.cursor].cell;
            let direction = direction.offset();
            let ahead = to.x * direction.x + to.y * direction.y;
            let aside = (to.x * direction.y + to.y * direction.x).abs();
            (ahead > 0 && exploration.knows_of(world, room)).then_some((ahead + 3 * aside, room))
        };
        (0..world.rooms.len()).filter_map(distance).min().map(|(_, room)| room)
    }
}

impl Screen for MapScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match (cx.input.action(button, InputContext::Menu), cx.input.action(button, InputContext::Shared)) {
            _ if cx.input.is_askew(button, InputContext::Menu) => {}
            (Some(Action::Go(direction)), _) => {
                let next =
                    cx.run.session.journey.as_ref().and_then(|journey| self.nearest(direction, journey));
                if let Some(room) = next {
                    self.cursor = room;
                    cx.outbox.chime(MenuSound::Cursor);
                }
            }
            (Some(Action::Confirm), _)
                if cx.run.session.journey.as_ref().is_some_and(|it| it.can_travel_to(self.cursor)) =>
            {
                return cx
                    .run
                    .session
                    .run(MenuCommand::Travel(self.cursor))
                    .map_or(Next::Stay, |()| Next::CloseAll);
            }
            (Some(Action::Confirm), _) if self.can_retrace(cx.run) => {
                match cx.run.session.run(MenuCommand::Retrace(self.cursor)) {
                    Ok(()) => return Next::CloseAll,
                    Err(_) => cx.outbox.chime(MenuSound::Refused),
                }
            }
            (Some(Action::Back | Action::Confirm), _) => return Next::Close,
            (_, Some(Action::Map | Action::Pause)) => return Next::CloseAll,
            (action, _) => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self.cursor);
    }
}
