//! Has a bot play one game to its end, with no window and no waiting.

use std::collections::BTreeMap;

use hecatia_client::input::Scheme;
use hecatia_client::{Error, Game, music};
use hecatia_engine::input::{Button, EventKind, PadButton, PadId, PadInfo, PadKind};
use hecatia_sim::content::CharmId;
use hecatia_sim::party::{GrooveTally, HarmSource};
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::ScoreParts;
use hecatia_sim::units::{Beats, Micros, Ticks};

use super::Bot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotRunOutcome {
    Won,
    Lost(Option<HarmSource>),
    Stuck,
}

#[derive(Clone, Debug)]
pub struct RunReport {
    pub ending: BotRunOutcome,
    /// The length of the run, without the time spent in menus.
    pub beats: Beats,
    /// The length by the wall clock, with the menus, had it been played to the music.
    pub time: Micros,
    pub falls: u32,
    /// The beats in rooms that were not yet won, and in rooms that were.
    pub fight_beats: Beats,
    pub empty_beats: Beats,
    /// The meals and bombs that were left at the end.
    pub meals: i32,
    pub bombs: i32,
    pub score: i64,
    pub groove: GrooveTally,
    /// The charms and duets, in the order that they were first taken.
    pub charms: Vec<CharmId>,
}

impl Bot {
    /// A bot is stuck after so long with no stone broken, key taken or room found.
    pub const STUCK: Beats = Beats(2000);

    /// Sets `game` to `scheme`. For the dance pad scheme, it plugs in a mat.
    pub fn take_up(game: &mut Game, scheme: Scheme) {
        game.profile.settings.scheme = scheme;
        if scheme == Scheme::DancePad {
            let mat = PadId::new(0);
            game.plug(mat, PadInfo::new("Mat", "mat", PadKind::Mat));
            let corner = Button::Pad(mat, PadButton::DownRight);
            for it in [EventKind::Pressed(corner), EventKind::Released(corner)] {
                game.handle(game.run.session.now, it);
            }
        }
    }

    /// Plays `game` to its end. `watch` sees it after each beat, before that beat's events are cleared.
    pub fn play_out(mut self, game: &mut Game, mut watch: impl FnMut(&Game)) -> Result<RunReport, Error> {
        let began = game.run.session.tick;
        let beat = game.run.session.grid.time_of(Ticks::BEAT);
        let mut time = Micros(0);
        let mut best = 0;
        let mut idle_for = Beats(0);
        let mut tempos = BTreeMap::new();
        let mut fight_beats = Ticks(0);
        let mut empty_beats = Ticks(0);
        let mut charms = Vec::new();
        while game.run.session.outcome().is_none() && idle_for < Self::STUCK {
            // A faster piece leaves a slow player less time.
            let piece = music::wanted_music(game, Ticks(0)).piece;
            if !tempos.contains_key(piece) {
                tempos.insert(piece.to_owned(), game.assets.piece_or_stand_in(piece)?.tempo());
            }
            game.hear(music::wanted_tempo(game, tempos[piece]));
            let before = game.run.session.tick;
            self.play_until(game.run.session.now + beat, game);
            let session = &game.run.session;
            match session.sim().map(|sim| sim.are_doors_open()) {
                Some(true) => empty_beats = empty_beats + (session.tick - before),
                Some(false) => fight_beats = fight_beats + (session.tick - before),
                None => {}
            }
            let party = session.party();
            let worn = party.members.0.iter().flat_map(|her| her.charms).flatten().map(|held| held.id);
            for charm in worn.chain(party.charms.duets.iter().copied()) {
                if !charms.contains(&charm) {
                    charms.push(charm);
                }
            }
            watch(game);
            game.clear_events();
            time = time + game.run.session.options().to_wall_time(beat);
            idle_for = if progress(game) > best { Beats(0) } else { idle_for + Beats::ONE };
            best = progress(game).max(best);
        }
        let ending = match game.run.session.outcome() {
            Some((Outcome::Won, _)) => BotRunOutcome::Won,
            Some((Outcome::Lost, _)) => BotRunOutcome::Lost(game.run.session.party().blame),
            None => BotRunOutcome::Stuck,
        };
        let falls = game.run.session.journey.as_ref().map_or(0, |journey| journey.falls);
        let party = game.run.session.party();
        Ok(RunReport {
            ending,
            beats: (game.run.session.tick - began).beat(),
            time,
            falls,
            fight_beats: fight_beats.beat(),
            empty_beats: empty_beats.beat(),
            meals: party.meals(),
            bombs: party.pack.bombs(),
            score: ScoreParts::of(&game.run.session).map_or(0, |parts| parts.total()),
            groove: party.groove.tally,
            charms,
        })
    }
}

fn progress(game: &Game) -> usize {
    let Some(journey) = &game.run.session.journey else { return 0 };
    let rooms = journey
        .exploration
        .rooms
        .iter()
        .map(|room| usize::from(room.is_visited) + 4 * usize::from(room.is_cleared));
    let broken = game
        .run
        .session
        .sim()
        .filter(|sim| sim.outcome.is_none())
        .map_or(0, |sim| sim.stones.len() - sim.stones_left());
    rooms.sum::<usize>() + journey.exploration.keys.iter().filter(|&&it| it).count() + broken
}
