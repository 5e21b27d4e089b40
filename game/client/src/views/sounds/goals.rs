//! Chooses the sounds of a fight's goal.

use hecatia_sim::room::{GoalEvent, GoalState, RoomSim, Runner};
use hecatia_sim::units::{Ticks, Tile, Trio};

use super::effects::SoundEffect;

const CALLS: Trio<SoundEffect> = Trio([SoundEffect::CallHell, SoundEffect::CallEarth, SoundEffect::CallMoon]);

pub fn sound_of(event: GoalEvent) -> Option<SoundEffect> {
    Some(match event {
        GoalEvent::Startled => SoundEffect::StoneStartle,
        GoalEvent::Pinned => SoundEffect::StonePin,
        GoalEvent::WaveBegan => SoundEffect::Wave,
        GoalEvent::Note(false) => SoundEffect::Refuse,
        GoalEvent::Answered | GoalEvent::LanternKept => SoundEffect::Answered,
        GoalEvent::Rolled => SoundEffect::StoneRoll,
        GoalEvent::MothsCame => SoundEffect::Moths,
        GoalEvent::MothFell => SoundEffect::MothDown,
        GoalEvent::FlameLost => SoundEffect::FlameLost,
        GoalEvent::Inhaled => SoundEffect::Inhale,
        GoalEvent::FloorCracked => SoundEffect::FloorCrack,
        GoalEvent::Lapsed => SoundEffect::WardsDown,
        // A right note is her own accent, a broken stone has its crack, and the rest are foreseen.
        GoalEvent::Note(true) | GoalEvent::Smote(_) => return None,
        GoalEvent::Leapt | GoalEvent::Sang(_) | GoalEvent::FloorFell(_) => return None,
    })
}

/// Plays the sounds that the goal will have on `tick`, so that they start on their sample.
pub fn predict(sim: &RoomSim, tick: Ticks, play: &mut impl FnMut(SoundEffect, Option<Tile>)) {
    if !sim.is_fighting() || tick.within_beat() != Ticks(0) {
        return;
    }
    let beat = tick.beat();
    let is_due = sim.goal.warnings.iter().any(|warning| warning.due == beat);
    let leaps = |runner: &Runner| matches!(runner, Runner::Crouching { leaps_on, .. } if *leaps_on == beat);
    match &sim.goal.state {
        GoalState::Echo(echo) if let Some(body) = echo.called(beat) => play(CALLS[body], None),
        GoalState::Fleeing(fleeing) if fleeing.runners.iter().any(leaps) => {
            play(SoundEffect::StoneLeap, None)
        }
        GoalState::Chorus(_) if is_due => play(SoundEffect::Sing, None),
        GoalState::Collapse(_) if is_due => play(SoundEffect::FloorFall, None),
        _ => {}
    }
}
