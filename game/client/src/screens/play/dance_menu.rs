//! The dancer's menu, where each arrow is one choice.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Direction;

use super::bomb::{BombPrompt, body_at};
use super::feeding;
use super::inventory::InventoryScreen;
use super::map::MapScreen;
use super::pause::PauseMenu;
use crate::GameState;
use crate::input::{Action, InputContext};
use crate::pointer::{Gesture, Target};
use crate::run::Run;
use crate::screens::panel::{ARROWS, open_panel};
use crate::screens::{Context, Menu, Next, Screen, ScreenInfo};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::vector;
use crate::words::{HasTitle, phrase};

/// The page that the menu is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DanceMenu {
    #[default]
    Actions,
    Bodies,
    Meals,
}

impl DanceMenu {
    fn choose(&mut self, direction: Direction, cx: &mut Context) -> Next {
        match (*self, direction, body_at(direction)) {
            (Self::Bodies, _, body) => {
                cx.input.steering.select(body);
                return Next::Close;
            }
            (Self::Meals, _, Some(body)) => feeding::feed(body, cx),
            (Self::Meals, _, None) => return Next::replace(InventoryScreen::new(cx.run)),
            (Self::Actions, Direction::Up, _) if is_at_peace(cx.run) => {
                return MapScreen::new(cx.run).map_or(Next::Stay, Next::replace);
            }
            (Self::Actions, Direction::Up, _) => {
                return BombPrompt::new(cx).map_or(Next::Stay, Next::replace);
            }
            (Self::Actions, Direction::Down, _) => *self = Self::Meals,
            (Self::Actions, Direction::Left, _) => *self = Self::Bodies,
            (Self::Actions, Direction::Right, _) => return Next::replace(Menu::new(PauseMenu)),
        }
        Next::Stay
    }

    /// Returns the label and colour of an arrow.
    fn choice(self, direction: Direction, game: &GameState) -> (String, Color) {
        let words = game.words();
        let party = game.run.session.party();
        let plain = |label: &str| (label.to_owned(), palette::MARBLE);
        match (self, direction, body_at(direction)) {
            (Self::Bodies, _, Some(body)) => (body.title(words).to_owned(), palette::BODIES[body]),
            (Self::Bodies, _, None) => plain(words.tr("All three")),
            (Self::Meals, _, Some(body)) => {
                let percent = party[body].hunger.percent();
                (
                    phrase!(words, "{body}, {percent}% hunger", body = body.title(words), percent)
                        .to_string(),
                    palette::BODIES[body],
                )
            }
            (Self::Meals, _, None) => {
                plain(if game.run.is_at_a_shop() { words.tr("Shop and pack") } else { words.tr("Pack") })
            }
            (Self::Actions, Direction::Up, _) if is_at_peace(game.run) => plain(words.tr("Map")),
            (Self::Actions, Direction::Up, _) => {
                let bombs = party.pack.bombs();
                (
                    phrase!(words, "Bomb ({bombs})", bombs).to_string(),
                    if bombs > 0 { palette::MARBLE } else { palette::ASH },
                )
            }
            (Self::Actions, Direction::Down, _) => plain(words.tr("Feed, or pack")),
            (Self::Actions, Direction::Left, _) => plain(words.tr("Choose bodies")),
            (Self::Actions, Direction::Right, _) => plain(words.tr("Pause")),
        }
    }
}

/// Whether there is a map to look at and nothing to bomb.
fn is_at_peace(run: &Run) -> bool {
    run.session.journey.is_some() && run.session.sim().is_none_or(|sim| sim.are_doors_open())
}

impl Screen for DanceMenu {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        let is_pause = cx.input.action(button, InputContext::Shared) == Some(Action::Pause);
        let direction = match cx.input.action(button, InputContext::Menu) {
            Some(Action::Go(direction)) => direction,
            action => {
                return Next::close_if(is_pause || matches!(action, Some(Action::Back | Action::Confirm)));
            }
        };
        self.choose(direction, cx)
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Click(Target::Action(Action::Go(direction))) => self.choose(direction, cx),
            _ => Next::close_if(gesture == Gesture::Back),
        }
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { closes_on_interruption: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let heading =
            [words.tr("Step on one"), words.tr("Who moves?"), words.tr("Who eats?")][*self as usize];
        let y = open_panel(pen, heading, 100.0);
        let middle = vec2(MIDDLE, y + 33.0);
        for direction in Direction::ALL {
            let (label, color) = self.choice(direction, pen.context.game);
            let outward = vector(direction.offset());
            let size = if outward.x == 0.0 { vec2(130.0, 28.0) } else { vec2(125.0, 16.0) };
            let centre = middle + Vec2::Y * 4.0 + outward * (size / 2.0 + 8.0);
            let is_hovered = pen.hotspot(Target::go(direction), centre - size / 2.0, size);
            let color = if is_hovered { palette::GOLD } else { color };
            pen.keycap(ARROWS[direction as usize], middle + outward * 15.0 - Vec2::Y * 3.0, is_hovered);
            let align = [Align::Centre, Align::Centre, Align::Right, Align::Left][direction as usize];
            pen.text(label, middle + outward * 29.0, color, align);
        }
        pen.hints(
            phrase!(words, "{pause}: play on", pause = pen.key(Action::Pause)),
            vec2(MIDDLE, y + 80.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Resume"), Target::BACK)],
        );
    }
}
