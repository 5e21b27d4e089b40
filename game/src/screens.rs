//! Which screen is up, and what each button does there. Live play, `sim` and `shot` all enter here.

use std::sync::Arc;

use hecatia_engine::input::{Button, EventKind};

use crate::bindings::{Action, Device};
use crate::content::Content;
use crate::rhythm::{Control, Pulse};
use crate::rules::{Beats, Direction, Micros};
use crate::session::Session;
use crate::sim::Sim;
use crate::world::Room;

/// What is to be played.
#[derive(Clone, Debug)]
pub struct Setup {
    pub content: Arc<Content>,
    pub room: Room,
    pub pulse: Pulse,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Room,
    /// The pause menu, with the cursor on a choice.
    Menu(Choice),
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    Restart,
    Calm,
    Quit,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Resume, Self::Restart, Self::Calm, Self::Quit];

    fn moved_by(self, places: usize) -> Self {
        Self::ALL[(self as usize + places) % Self::ALL.len()]
    }
}

#[derive(Debug)]
pub struct Game {
    pub screen: Screen,
    pub session: Session,
    /// Counts the tries, so that whoever shows them can tell a new one.
    pub attempt: u64,
    /// What the player last touched, whose buttons the screen names.
    pub device: Device,
    pub shows_stats: bool,
    /// No shake and no flashes.
    pub is_calm: bool,
    /// Whether the player is in another window.
    pub is_away: bool,
    setup: Setup,
    held: Vec<(Button, Action)>,
}

impl Game {
    pub fn in_room(setup: Setup, now: Micros) -> Self {
        Self {
            screen: Screen::Room,
            session: setup.begin(now, 0),
            attempt: 0,
            device: Device::default(),
            shows_stats: false,
            is_calm: false,
            is_away: false,
            setup,
            held: Vec::with_capacity(32),
        }
    }

    pub fn at_title(setup: Setup, now: Micros) -> Self {
        let mut game = Self { screen: Screen::Title, ..Self::in_room(setup, now) };
        game.session.pause();
        game
    }

    pub fn advance(&mut self, now: Micros) {
        self.session.advance(now);
    }

    /// Something happened at `time` in the song.
    pub fn handle(&mut self, time: Micros, event: EventKind) {
        self.advance(time);
        match event {
            EventKind::Pressed(button) => self.press(button),
            EventKind::Released(button) => self.held.retain(|&(held, _)| held != button),
            EventKind::FocusGained => self.is_away = false,
            EventKind::FocusLost => {
                self.is_away = true;
                if self.screen == Screen::Room && self.session.sim.outcome.is_none() {
                    self.open_menu();
                }
            }
            _ => {}
        }
        for control in Session::CONTROLS {
            self.session.set(control, self.held.iter().any(|(_, action)| action.holds(control)));
        }
    }

    /// Whether the room ended long enough ago for a key to start it again.
    pub fn is_over(&self) -> bool {
        let sim = &self.session.sim;
        sim.outcome.is_some_and(|(_, ended)| sim.now >= ended + Beats::ONE.ticks())
    }

    fn press(&mut self, button: Button) {
        let Some((action, device)) = Action::of(button) else { return };
        if self.held.contains(&(button, action)) {
            return;
        }
        self.held.push((button, action));
        self.device = device;
        let steer = |direction| Action::Steer(Control::Direction(direction));
        match (self.screen, action) {
            (_, Action::Stats) => self.shows_stats ^= true,
            (Screen::Title, Action::Pause) if device == Device::Keyboard => self.screen = Screen::Closed,
            (Screen::Title, Action::Confirm | Action::Pause) => self.restart(),
            (Screen::Room, Action::Pause) => self.open_menu(),
            (Screen::Room, Action::Confirm | Action::Restart) if self.is_over() => self.restart(),
            (Screen::Menu(_), Action::Pause) | (Screen::Menu(Choice::Resume), Action::Confirm) => {
                self.screen = Screen::Room;
                self.session.resume();
            }
            (Screen::Menu(_), Action::Restart) | (Screen::Menu(Choice::Restart), Action::Confirm) => {
                self.restart()
            }
            (Screen::Menu(Choice::Calm), Action::Confirm) => self.is_calm ^= true,
            (Screen::Menu(Choice::Quit), Action::Confirm) => self.screen = Screen::Closed,
            (Screen::Menu(choice), _) if action == steer(Direction::Down) => {
                self.screen = Screen::Menu(choice.moved_by(1))
            }
            (Screen::Menu(choice), _) if action == steer(Direction::Up) => {
                self.screen = Screen::Menu(choice.moved_by(Choice::ALL.len() - 1));
            }
            _ => {}
        }
    }

    fn open_menu(&mut self) {
        self.screen = Screen::Menu(Choice::Resume);
        self.session.pause();
    }

    fn restart(&mut self) {
        self.attempt += 1;
        self.session = self.setup.begin(self.session.now, self.attempt);
        self.screen = Screen::Room;
    }
}

impl Setup {
    fn begin(&self, now: Micros, attempt: u64) -> Session {
        let seed = self.seed.wrapping_add(attempt);
        Session::new(
            Sim::new(self.content.clone(), self.room.clone(), seed, self.pulse.tick_at(now)),
            self.pulse,
            now,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Body, Ticks};
    use crate::session::Phase;
    use crate::sim::Outcome;
    use crate::testing::{keys, play};

    const ROOM: &str = "1.......... 2.......... 3..........";

    fn hell_column(game: &Game) -> i32 {
        game.session.sim.bodies[Body::Hell].tile.x
    }

    #[test]
    fn a_pause_holds_the_room_and_counts_back_in_at_the_same_place_in_the_bar() {
        let at =
            |millis| play(ROOM, "1250+Escape 1300-Escape 2000+Z 3000+Right 4000-Right 8600+Escape", millis);
        let paused = at(8000);
        assert_eq!((paused.session.sim.now, hell_column(&paused)), (Ticks(60), 0));
        assert_eq!(at(9000).session.phase, Phase::CountingIn(Ticks(60) + Beats(20).ticks()));
        assert_eq!(at(11_750).session.sim.now, Ticks(84));
    }

    #[test]
    fn keys_held_through_the_count_in_move_her_when_it_ends() {
        let at = |millis| {
            hell_column(&play(
                ROOM,
                "1000+Escape 1100-Escape 1500+Escape 2000+Z 2100+Right 4000-Right",
                millis,
            ))
        };
        assert_eq!([at(2900), at(6000)], [0, 2]);
    }

    #[test]
    fn a_pause_in_mid_stroke_gives_no_extra_step() {
        let short = "900+Z 1000+Right 1100+Escape 1110-Escape 1200+Escape 1210-Escape 5000-Right";
        assert_eq!(hell_column(&play(ROOM, short, 8000)), 4);
    }

    #[test]
    fn losing_the_focus_pauses() {
        let mut game = play(ROOM, "", 1000);
        game.handle(Micros::from_millis(1000), EventKind::FocusLost);
        assert_eq!((game.screen, game.session.phase), (Screen::Menu(Choice::Resume), Phase::Paused));
    }

    #[test]
    fn the_menu_starts_again_and_quits() {
        let moved = "0+Z 500+Right 600-Right 700-Z 1000+Escape";
        let again = play(ROOM, &format!("{moved} 1100+Down 1200-Down 1300+Enter"), 2000);
        assert_eq!((again.screen, again.attempt, hell_column(&again)), (Screen::Room, 1, 0));
        assert_eq!(play(ROOM, &format!("{moved} 1100+Up 1300+Enter"), 2000).screen, Screen::Closed);
    }

    #[test]
    fn enter_starts_again_only_once_the_room_is_over() {
        let mut game = play("1 2 3 *", "500+Enter 600-Enter", 30_000);
        assert!(game.attempt == 0 && matches!(game.session.sim.outcome, Some((Outcome::Won, _))));
        keys("30100+Enter").play_until(Micros::from_millis(30_200), &mut game);
        assert_eq!((game.attempt, game.session.sim.stones_left()), (1, 1));
    }
}
