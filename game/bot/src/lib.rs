//! Programs that play the game. They press keys as a person does, but they read the simulation directly,
//! including exact speeds and timers that the screen does not show.
//!
//! `docs/bots.md` says what each can and cannot do, and how they fare.

mod aspect;
mod charm_pick;
mod chord;
mod dance;
mod drum;
mod encounter;
mod fight;
mod floor;
mod goals;
mod march;
mod menu_tasks;
mod presser;
mod puzzle;
mod report;
mod supplies;
mod together;
mod trinkets;
mod won_room;

mod dangers;
#[cfg(test)]
mod tests;

use hecatia_client::Game;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::{ActivePlace, SessionPhase};
use hecatia_sim::units::{Beats, Body, Dice, Direction, Micros, RngStream, Ticks, Tile, Trio};

use charm_pick::CharmPicker;
use chord::{Chord, ChordScorer};
use dangers::Dangers;
use menu_tasks::BotMenuTasks;
use presser::KeyPresser;
use puzzle::PuzzlePlanner;

pub use report::{BotRunOutcome, RunReport};

/// A stroke is settled on this long before its beat.
const DECISION_LEAD: Ticks = Ticks(8);
/// The time between two presses in a menu, by the wall clock.
const MENU_PACE: Micros = Micros::from_millis(200);
/// The human looks at another body after so many beats on one.
const ATTENTION_SPAN: i32 = 8;
/// After so many beats in a room with nothing to show for them, a few steps are taken at random.
const PATIENCE: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum BotKind {
    /// One chord a beat, always on time and never wrong
    Expert,
    /// 300 ms reactions, 60 ms of timing error, 3% wrong keys, and eyes for one body at a time
    Human,
    /// The expert, with every press a third of a beat late
    Offbeat,
    /// An expert who never splits the trio
    Together,
    /// Presses nothing
    Idle,
}

/// How a bot falls short of perfect play. These are fixed, and the game is tuned to them.
#[derive(Clone, Copy, Default)]
struct HumanLimits {
    reaction: Micros,
    /// The standard deviation of a press's timing.
    timing_error: Micros,
    /// The share of presses that hit the wrong key, in percent.
    wrong_keys: i32,
    /// How late every press is meant to be.
    lateness: Ticks,
}

const HUMAN: HumanLimits = HumanLimits {
    reaction: Micros::from_millis(300),
    timing_error: Micros::from_millis(60),
    wrong_keys: 3,
    lateness: Ticks(0),
};

pub struct Bot {
    player: BotKind,
    limits: HumanLimits,
    presser: KeyPresser,
    dice: Dice,
    /// The song's beat that is to be played next, and what was seen in time to react to it.
    beat: Beats,
    dangers: Option<Dangers>,
    next_in_a_menu: Micros,
    menu_tasks: BotMenuTasks,
    charm_picker: CharmPicker,

    planner: Option<PuzzlePlanner>,
    /// The body that the human is looking at, and for how many beats.
    focus: (Body, i32),
    were_at: Trio<Tile>,
    /// The arrival and the work left, which change with any progress, and the beats since they last did.
    progress: ((Ticks, i32), i32),
}

impl Bot {
    pub fn new(player: BotKind, seed: u64) -> Self {
        let limits = match player {
            BotKind::Human => HUMAN,
            BotKind::Offbeat => HumanLimits { lateness: Ticks(Ticks::BEAT.0 / 3), ..HumanLimits::default() },
            BotKind::Expert | BotKind::Together | BotKind::Idle => HumanLimits::default(),
        };
        let mut dice = Dice::new(seed, RngStream::Bots);
        Self {
            presser: KeyPresser::new(limits, dice.fork()),
            beat: Beats::ONE,
            dangers: None,
            next_in_a_menu: Micros(0),
            menu_tasks: BotMenuTasks::default(),
            charm_picker: CharmPicker::default(),
            planner: None,
            focus: (Body::Hell, 0),
            were_at: Trio::default(),
            progress: Default::default(),
            player,
            limits,
            dice,
        }
    }

    /// Plays `game` up to `now`, in place of [`Game::advance`].
    pub fn play_until(&mut self, now: Micros, game: &mut Game) {
        while let Some(due) = self.next_decision(game).filter(|&due| due <= now) {
            self.presser.play_until(due, game);
            self.decide(game);
        }
        self.presser.play_until(now, game);
    }

    fn next_decision(&mut self, game: &Game) -> Option<Micros> {
        let session = &game.run.session;
        self.beat = self.beat.max(session.grid.tick_at(session.now).beat() + Beats::ONE);
        let [on_beat, deciding] =
            [Ticks(0), DECISION_LEAD].map(|before| session.grid.time_of(self.beat.ticks() - before));
        let due = match self.dangers {
            _ if self.player == BotKind::Idle => return None,
            _ if !game.screens.is_empty() => self.next_in_a_menu,
            None => deciding.min(on_beat - session.options().to_song_time(self.limits.reaction)),
            Some(_) => deciding,
        };
        Some(due.max(session.now))
    }

    fn decide(&mut self, game: &Game) {
        let session = &game.run.session;
        if !game.screens.is_empty() {
            self.dangers = None;
            self.next_in_a_menu = session.now + session.options().to_song_time(MENU_PACE);
            if let Some(action) =
                self.charm_picker.next_action(game, &mut self.dice).or_else(|| encounter::next_action(game))
            {
                return self.presser.tap(action, game);
            }
            return self.menu_tasks.press_in_menu(game, &mut self.presser);
        }
        let on_beat = session.grid.time_of(self.beat.ticks());
        let rooms_beat = self.beat - session.lag;
        let Some(dangers) = self.dangers.take() else {
            self.dangers =
                Some(session.sim().map_or_else(Dangers::none, |sim| Dangers::seen(sim, rooms_beat.ticks())));
            return;
        };
        self.beat = self.beat + Beats::ONE;
        let is_leaving =
            session.journey.as_ref().is_some_and(|it| it.departure.is_some() || it.outcome.is_some());
        if session.phase != SessionPhase::Running
            || is_leaving
            || session.is_boss_falling()
            || self.menu_tasks.begin(game, self.player, &mut self.presser)
        {
            return;
        }
        match &session.place {
            ActivePlace::SideView(march) => march::play(game, march, rooms_beat, on_beat, &mut self.presser),
            ActivePlace::Room(active) if won_room::dash(game, &active.sim, &mut self.presser) => {}
            ActivePlace::Room(active)
                if matches!(self.player, BotKind::Expert | BotKind::Human)
                    && let Some(body) = goals::answer(&active.sim, rooms_beat, &dangers) =>
            {
                self.presser.drum(Trio::from_fn(|it| it == body), on_beat, game)
            }
            ActivePlace::Room(active) => {
                let focus = (self.player == BotKind::Human).then_some(self.focus.0);
                if let Some(chord) = self.choose_chord(game, &active.sim, &dangers) {
                    self.presser.strike(chord, on_beat, game);
                } else if active.sim.party.groove.is_live {
                    self.presser.drum(drum::choose(&active.sim, focus), on_beat, game);
                }
            }
        }
    }

    fn choose_chord(&mut self, game: &Game, sim: &RoomSim, dangers: &Dangers) -> Option<Chord> {
        let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
        let were_at = std::mem::replace(&mut self.were_at, tiles);
        let is_parked = Trio::from_fn(|body| self.player == BotKind::Human || were_at[body] == tiles[body]);
        let is_lost = self.is_getting_nowhere(game, sim);
        if self.player == BotKind::Together {
            return if is_lost {
                Some(Chord::all(self.any_way()))
            } else {
                together::choose(game, sim, dangers)
            };
        }
        if let Some(puzzle) = sim.puzzle() {
            let arrival = self.progress.0.0;
            self.planner.take_if(|planner| planner.arrival != arrival);
            return self
                .planner
                .get_or_insert_with(|| PuzzlePlanner::new(sim, puzzle, arrival))
                .choose(sim, puzzle);
        }
        if is_lost {
            return Some(Chord::of(Body::ALL[self.dice.below(Body::ALL.len())], self.any_way()));
        }
        if sim.outcome.is_some() {
            return won_room::choose(game, sim);
        }
        let scorer =
            ChordScorer::new(sim, dangers, fight::goals(sim, is_parked), self.player == BotKind::Human);
        if drum::is_playing_a_round(sim, dangers) {
            return None;
        }
        if sim.cards.is_some() && sim.mini_boss().is_some() {
            let focus = (self.player == BotKind::Human).then_some(self.focus.0);
            let chord = scorer.best(dance::chords(sim, dangers.landings, focus), &mut self.dice);
            self.shift_focus(chord.is_some());
            return chord;
        }
        if self.player != BotKind::Human {
            return scorer.best(aspect::with_turns(sim, Chord::every()), &mut self.dice);
        }
        let body = self.focus.0;
        let steps = Direction::ALL.into_iter().map(|direction| Chord::of(body, direction));
        let chord = scorer.best(aspect::with_turns(sim, steps), &mut self.dice);
        self.shift_focus(chord.is_some());
        chord
    }

    fn shift_focus(&mut self, is_busy: bool) {
        let (body, beats) = self.focus;
        let stays = is_busy && beats < ATTENTION_SPAN;
        self.focus =
            if stays { (body, beats + 1) } else { (Body::ALL[(body as usize + 1) % Body::ALL.len()], 0) };
    }

    fn is_getting_nowhere(&mut self, game: &Game, sim: &RoomSim) -> bool {
        let left = sim
            .stones
            .iter()
            .map(|stone| stone.hp)
            .chain(sim.mini_boss().map(|foe| foe.character.hp()))
            .sum::<i32>();
        let arrival = game.run.session.journey.as_ref().map_or(Ticks(0), |journey| journey.arrival.at);
        let signs = (arrival, left - sim.opened.len() as i32);
        self.progress = (signs, if signs == self.progress.0 { self.progress.1 + 1 } else { 0 });
        // The longest walk across a room that is won takes more than a fight's patience.
        let patience = if sim.outcome.is_some() { 3 * PATIENCE } else { PATIENCE };
        self.progress.1 % (patience + 4) >= patience
    }

    fn any_way(&mut self) -> Direction {
        Direction::ALL[self.dice.below(Direction::ALL.len())]
    }
}

impl hecatia_client::demo::Autopilot for Bot {
    fn play_until(&mut self, now: Micros, game: &mut Game) {
        Bot::play_until(self, now, game);
    }
}
