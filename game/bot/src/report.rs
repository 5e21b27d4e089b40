//! Has a bot play one game to its end, with no window and no waiting.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hecatia_engine::input::{Button, EventKind, PadButton, PadId, PadInfo, PadKind};
use hecatia_engine::music::Tempo;

use super::Bot;
use hecatia_client::Error;
use hecatia_client::controls::Scheme;
use hecatia_client::screens::Game;
use hecatia_client::storage;
use hecatia_sim::party::HarmSource;
use hecatia_sim::room::Outcome;
use hecatia_sim::units::{Beats, Micros, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost(Option<HarmSource>),
    Stuck,
}

#[derive(Clone, Copy, Debug)]
pub struct RunReport {
    pub ending: Ending,
    /// Without the time spent in menus.
    pub beats: Beats,
    /// By the wall clock and with that time, had it been played to the music.
    pub time: Micros,
    pub falls: u32,
}

impl Bot {
    /// A bot is stuck after so long with no stone broken, key taken or room found.
    pub const STUCK: Beats = Beats(2000);

    /// For the dance pad scheme, it plugs in a mat.
    pub fn take_up(game: &mut Game, scheme: Scheme) {
        game.settings.scheme = scheme;
        if scheme == Scheme::DancePad {
            let mat = PadId::new(0);
            game.plug(mat, PadInfo::new("Mat", "mat", PadKind::Mat));
            let corner = Button::Pad(mat, PadButton::DownRight);
            [EventKind::Pressed(corner), EventKind::Released(corner)]
                .into_iter()
                .for_each(|it| game.handle(game.session.now, it));
        }
    }

    /// `watch` sees the game after each beat, before what has happened in it is forgotten.
    pub fn play_out(mut self, game: &mut Game, mut watch: impl FnMut(&Game)) -> Result<RunReport, Error> {
        let (began, beat) = (game.session.tick, game.session.grid.time_of(Ticks::BEAT));
        let (mut time, mut best, mut idle_for) = (Micros(0), 0, Beats(0));
        while game.session.outcome().is_none() && idle_for < Self::STUCK {
            game.hear(game.wanted_tempo(tempo_of(game.music(Ticks(0)).piece)?));
            self.play_until(game.session.now + beat, game);
            watch(game);
            game.clear_events();
            time = time + game.session.options().by_the_wall(beat);
            (idle_for, best) = (
                if progress(game) > best { Beats(0) } else { idle_for + Beats::ONE },
                progress(game).max(best),
            );
        }
        let ending = match game.session.outcome() {
            Some((Outcome::Won, _)) => Ending::Won,
            Some((Outcome::Lost, _)) => Ending::Lost(game.session.party().blame),
            None => Ending::Stuck,
        };
        let falls = game.session.journey.as_ref().map_or(0, |journey| journey.falls);
        Ok(RunReport { ending, beats: (game.session.tick - began).beat(), time, falls })
    }
}

fn progress(game: &Game) -> usize {
    let Some(journey) = &game.session.journey else { return 0 };
    let rooms = journey
        .exploration
        .rooms
        .iter()
        .map(|room| usize::from(room.is_visited) + 4 * usize::from(room.is_cleared));
    let broken = game
        .session
        .sim()
        .filter(|sim| sim.outcome.is_none())
        .map_or(0, |sim| sim.stones.len() - sim.stones_left());
    rooms.sum::<usize>() + journey.exploration.keys.iter().filter(|&&it| it).count() + broken
}

/// A faster piece leaves a slow player less time.
fn tempo_of(piece: &str) -> Result<Tempo, Error> {
    static TEMPOS: Mutex<BTreeMap<String, Tempo>> = Mutex::new(BTreeMap::new());
    let mut tempos = TEMPOS.lock().unwrap_or_else(PoisonError::into_inner);
    if !tempos.contains_key(piece) {
        tempos.insert(piece.to_owned(), storage::piece(piece)?.tempo());
    }
    Ok(tempos[piece])
}
