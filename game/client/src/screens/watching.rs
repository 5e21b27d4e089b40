//! Watching a replay. It keeps to the music, so its speed is the band's tempo and it seeks by whole bars.

use hecatia_engine::input::Button;

use super::{Game, GameMode};
use crate::controls::{Action, Context};
use crate::saves::ReplayFile;
use hecatia_sim::session::Playback;
use hecatia_sim::units::{Beats, Direction, Micros};

const SEEK: Beats = Beats(32);
const SPEEDS: [i64; 5] = [25, 50, 100, 150, 200];

#[derive(Debug)]
pub struct Watching {
    pub playback: Playback,
    pub is_paused: bool,
    /// In percent.
    pub speed: i64,
}

impl Game {
    pub fn watch(&mut self, reel: &ReplayFile) {
        let (playback, mut session) = Playback::begin(reel.recording.clone());
        session.rejoin(self.session.now);
        self.set_venue(GameMode::World(reel.recording.start.journey.world.clone()), None);
        self.enter(session, None);
        self.watching = Some(Watching { playback, is_paused: false, speed: 100 });
    }

    pub(super) fn press_in_replay(&mut self, button: Button) {
        let (menu, shared, now) =
            (self.action(button, Context::Menu), self.action(button, Context::Shared), self.session.now);
        let Some(watching) = &mut self.watching else { return };
        match (menu, shared) {
            (Some(Action::Back), _) => self.go_to_title(),
            (Some(Action::Confirm), _) | (_, Some(Action::Pause | Action::Bomb)) => {
                watching.is_paused ^= true
            }
            (Some(Action::Go(way @ (Direction::Up | Direction::Down))), _) => {
                let place = SPEEDS
                    .partition_point(|&it| it < watching.speed)
                    .saturating_add_signed(-way.offset().y as isize);
                watching.speed = SPEEDS[place.min(SPEEDS.len() - 1)];
            }
            (Some(Action::Go(way)), _) => {
                let time = self.session.room_time
                    + Micros(self.session.grid.time_of(SEEK.ticks()).0 * i64::from(way.offset().x));
                watching.playback.seek(&mut self.session, time);
                self.session.rejoin(now);
                self.attempt += 1;
            }
            (menu, shared) => menu.or(shared).into_iter().for_each(|action| self.toggle(action)),
        }
    }
}
