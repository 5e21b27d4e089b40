//! Chooses the sounds of a lunacy's or a twist's rules.

use hecatia_sim::content::StrikeCause;
use hecatia_sim::room::{RoomSim, RuleEvent};
use hecatia_sim::units::{Ticks, Tile};

use super::effects::SoundEffect;

pub fn sound_of(event: RuleEvent) -> Option<SoundEffect> {
    Some(match event {
        RuleEvent::Marked(StrikeCause::FoeFell) => SoundEffect::LastGasp,
        RuleEvent::Marked(StrikeCause::StoneFell) => SoundEffect::Fuse,
        RuleEvent::Marked(StrikeCause::Stillness(_)) => SoundEffect::Moonrise,
        RuleEvent::Crowned(_) | RuleEvent::GuardCalled => SoundEffect::Herald,
        RuleEvent::Eclipsed => SoundEffect::Darkness,
        RuleEvent::CherriesTaken(_) => SoundEffect::Eat,
        RuleEvent::CherriesRotted => SoundEffect::Rot,
        // A strike is foreseen, and the rest come with the sound of a sigil or of a stone.
        RuleEvent::Struck(..) | RuleEvent::Followed | RuleEvent::CherriesFell => return None,
    })
}

/// Plays the strikes that land on `tick`, so that they start on their sample.
pub fn predict(sim: &RoomSim, tick: Ticks, play: &mut impl FnMut(SoundEffect, Option<Tile>)) {
    for mark in sim.run_rules.marks.iter().filter(|mark| mark.due.ticks() == tick) {
        let sound = match mark.strike.on {
            StrikeCause::FoeFell => SoundEffect::FoeShot,
            StrikeCause::StoneFell => SoundEffect::Blast,
            StrikeCause::Stillness(_) => SoundEffect::Wail,
        };
        play(sound, Some(mark.from));
    }
}
