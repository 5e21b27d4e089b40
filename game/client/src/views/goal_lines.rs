//! What the game says about a fight's goal.

use std::fmt::Display;

use hecatia_sim::room::{GoalState, RoomSim};
use hecatia_sim::units::{Beats, Body};
use hecatia_sim::world::GoalKind;

use crate::words::{HasTitle, Words, phrase, tr_later, trios};

/// How long a goal's lapse is told of, and the start of a wave.
const NEWS_STAYS: Beats = Beats(8);

/// Says the goal until it has broken a stone, and then any news of it. Returns whether it said anything.
pub fn say(sim: &RoomSim, words: &Words, is_answer: bool, say: &mut dyn FnMut(&dyn Display)) -> bool {
    let is_new = sim.stones_left() == sim.stones.len();
    let has_lapsed = sim.goal.lapsed_at.is_some_and(|at| sim.now < at + NEWS_STAYS.ticks());
    match &sim.goal.state {
        _ if has_lapsed && sim.room.goal.kind == GoalKind::Lantern => {
            say(&words.tr("The lantern is out. Break the stones yourselves!"))
        }
        _ if has_lapsed => say(&words.tr("The wards have worn off. Break the stones!")),
        GoalState::Waves(waves) if waves.number > 0 && sim.now.beat() < waves.began + Beats::BAR => {
            say(&phrase!(words, "Wave {wave} of {waves}", wave = waves.number + 1, waves = waves.count))
        }
        GoalState::Standing => return false,
        _ if !is_new => return false,
        _ => say_aim(sim, words, is_answer, say),
    }
    true
}

/// Says how this fight is won. `is_answer` is whether a drummer is waiting for the player's bar.
pub fn say_aim(sim: &RoomSim, words: &Words, is_answer: bool, say: &mut dyn FnMut(&dyn Display)) {
    match &sim.goal.state {
        GoalState::Standing if let Some(advice) = trios::advice(sim.aspect(), words) => say(&advice),
        GoalState::Standing => say(&words.tr("They fire where they face. Break every cherry stone!")),
        GoalState::Fleeing(_) => say(&words.tr("These stones run! Fire from two sides to pin one")),
        GoalState::Waves(_) => say(&words.tr("Each stone hides behind a fairy. Fell her to break it!")),
        GoalState::Echo(_) if is_answer => say(&words.tr("Your turn! Play the drummer's bar back!")),
        GoalState::Echo(_) => say(&words.tr("Listen to the drummer, then play her bar back!")),
        GoalState::Push(_) => {
            let next = sim.track_ahead().next();
            let pusher =
                Body::ALL.into_iter().find(|&body| next.is_some_and(|step| sim.may_push(body, step)));
            let body = pusher.unwrap_or(Body::Hell).title(words);
            say(&phrase!(words, "Push the round stone home, a colour each. {body} first!", body))
        }
        GoalState::Lantern(_) => {
            say(&words.tr("Guard Junko's lantern! Shoot the moths, or stand in their way"))
        }
        GoalState::Chorus(_) => {
            say(&words.tr("Outlast the chorus! Dodge a whole verse and more of it bursts"))
        }
        GoalState::Collapse(_) => say(&words.tr("The floor falls on the bar! Only Moon can float")),
    }
}

/// Returns the cause and the lesson of a defeat by `goal`, in English.
pub fn of_defeat(goal: GoalKind) -> (&'static str, &'static str) {
    if goal == GoalKind::Chorus {
        (
            tr_later("The chorus had the last word"),
            tr_later("Keep each body in a row and a column of her own"),
        )
    } else {
        (tr_later("The floor gave way"), tr_later("Step off a cracked slab before the bar line"))
    }
}
