//! The full map, on which a cursor goes from room to room.

mod draw;
mod footer;
mod view;

use hecatia_engine::Vec2;
use hecatia_engine::input::Button;
use hecatia_sim::journey::Journey;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Direction, Micros};
use hecatia_sim::world::RoomId;

use self::view::MapView;
use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::run::Run;
use crate::screens::{Context, Next, Screen, cycle};
use crate::views::pen::Pen;
use crate::views::space::vector;

/// How many cells the map scrolls for a click on an arrow, and in a second of a stick's full lean.
const ARROW_STEP: f32 = 3.0;
const STICK_SPEED: f32 = 10.0;

#[derive(Debug)]
pub struct MapScreen {
    pub cursor: RoomId,
    /// The cell that the mouse or a stick has put in the middle. Under keys the map follows the cursor.
    focus: Option<Vec2>,
    updated_at: Micros,
}

impl MapScreen {
    /// Opens on the furthest cleared room of the way on, if they can go there. Returns `None` for a room by itself.
    pub fn new(run: &Run) -> Option<Self> {
        let journey = run.session.journey.as_ref()?;
        let frontier = journey.frontier();
        let can_go = journey.retraced_way(frontier, &run.session.content.rules.travel).is_some();
        Some(Self {
            cursor: if can_go { frontier } else { journey.room },
            focus: None,
            updated_at: run.session.now,
        })
    }

    fn view(&self, run: &Run) -> Option<MapView> {
        Some(MapView::new(run.session.journey.as_ref()?, self.cursor, self.focus))
    }

    fn scroll(&mut self, cells: Vec2, run: &Run) {
        self.focus = self.view(run).map(|view| view.focus + cells);
    }

    fn select(&mut self, room: RoomId, cx: &mut Context) {
        if std::mem::replace(&mut self.cursor, room) != room {
            cx.outbox.chime(MenuSound::Cursor);
        }
    }

    fn select_next(&mut self, by: i64, cx: &mut Context) {
        if let Some(Journey { world, exploration, .. }) = &cx.run.session.journey {
            let known = (0..world.rooms.len()).filter(|&room| exploration.knows_of(world, room));
            self.select(cycle(known, self.cursor, by), cx);
        }
    }

    fn step(&mut self, direction: Direction, cx: &mut Context) {
        if let Some(room) =
            cx.run.session.journey.as_ref().and_then(|journey| self.nearest(direction, journey))
        {
            self.focus = None;
            self.select(room, cx);
        }
    }

    /// Sets out for the room under the cursor. Returns `None` if it is not one that they could go to.
    fn set_out(&self, cx: &mut Context) -> Option<Next> {
        let command = match cx.run.session.journey.as_ref()?.can_travel_to(self.cursor) {
            true => MenuCommand::Travel(self.cursor),
            false => self.can_retrace(cx.run).then_some(MenuCommand::Retrace(self.cursor))?,
        };
        if cx.run.session.run(command).is_ok() {
            return Some(Next::CloseAll);
        }
        cx.outbox.chime(MenuSound::Refused);
        Some(Next::Stay)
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
            (Some(Action::Go(direction)), _) => self.step(direction, cx),
            (Some(Action::Confirm), _) => return self.set_out(cx).unwrap_or(Next::Close),
            (Some(Action::Back), _) => return Next::Close,
            (_, Some(Action::Map | Action::Pause)) => return Next::CloseAll,
            (action, _) => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Hover(Target::Item(room)) => {
                // A map that followed the cursor would run away from the pointer.
                self.scroll(Vec2::ZERO, cx.run);
                self.select(room, cx);
            }
            Gesture::Click(Target::Item(_)) => return self.set_out(cx).unwrap_or(Next::Stay),
            Gesture::Click(Target::Action(Action::Go(way))) => {
                self.scroll(vector(way.offset()) * ARROW_STEP, cx.run)
            }
            Gesture::Scroll(_, lines) => match self.view(cx.run).and_then(|view| view.scrolling_axis()) {
                Some(axis) => self.scroll(axis * lines as f32, cx.run),
                None => self.select_next(lines.signum(), cx),
            },
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let session = &cx.run.session;
        let elapsed = session
            .options()
            .to_wall_time(session.now - std::mem::replace(&mut self.updated_at, session.now));
        if cx.input.right_stick != Vec2::ZERO {
            self.scroll(
                cx.input.right_stick * STICK_SPEED * (elapsed.0 as f32 / 1e6).clamp(0.0, 0.1),
                cx.run,
            );
        }
        Next::Stay
    }

    fn draw(&self, pen: &mut Pen) {
        if let Some(view) = self.view(pen.context.game.run) {
            draw::draw(pen, self.cursor, &view);
        }
    }
}
