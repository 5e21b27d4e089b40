//! Chooses the side view's sounds. A note that is played in time is heard on its beat.

use hecatia_sim::hallway::{CueVerdict, Dodge, HallwayEvent, March};
use hecatia_sim::units::{Beats, Body, Ticks, Trio};

use super::effects::SoundEffect;

const HOPS: Trio<SoundEffect> = Trio([SoundEffect::HopHell, SoundEffect::HopEarth, SoundEffect::HopMoon]);
const DUCKS: Trio<SoundEffect> = Trio([SoundEffect::DuckHell, SoundEffect::DuckEarth, SoundEffect::DuckMoon]);

/// Returns an event's sound, the room's earliest tick for it, and its place from left to right.
pub fn sound_of(event: HallwayEvent, march: &March) -> Option<(SoundEffect, Option<Ticks>, f32)> {
    let pan = |body: Body| (f32::from(body as u8) - 1.0) * 0.35;
    Some(match event {
        HallwayEvent::Moved { body, dodge, beat, .. } if march.is_safe() => {
            (voice(body, dodge), Some(beat.ticks()), pan(body))
        }
        HallwayEvent::Moved { body, .. } => (SoundEffect::Whiff, None, pan(body)),
        HallwayEvent::Judged { verdict: CueVerdict::Missed, .. }
        | HallwayEvent::Crossed
        | HallwayEvent::Resumed => return None,
        HallwayEvent::Judged { body, dodge, beat, .. } => (voice(body, dodge), Some(beat.ticks()), pan(body)),
        HallwayEvent::Strayed { body } => (SoundEffect::Stray, None, pan(body)),
        HallwayEvent::FoeFell { .. } => (SoundEffect::FoeDown, Some(march.beat.ticks()), 0.3),
        HallwayEvent::Halted => (SoundEffect::Halt, Some(march.beat.ticks()), 0.0),
        HallwayEvent::Opened { bites } => {
            (if bites { SoundEffect::Trap } else { SoundEffect::Curio }, Some(march.beat.ticks()), 0.2)
        }
        HallwayEvent::Cleared { is_clean } => {
            (is_clean.then_some(SoundEffect::Clean)?, Some(march.beat.ticks()), 0.0)
        }
    })
}

fn voice(body: Body, dodge: Dodge) -> SoundEffect {
    [HOPS, DUCKS][dodge as usize][body]
}

/// Plays the sounds that `beat` of the room will have, if the party marches on.
pub fn predict(march: &March, beat: Beats, mut play: impl FnMut(SoundEffect)) {
    if !march.is_marching || march.is_over() || march.is_waiting() {
        return;
    }
    play(SoundEffect::Step);
    let step = march.step + (beat - march.beat).0 as i32;
    for hazard in &march.course.hazards {
        match (hazard.is_foe, hazard.is_sudden, hazard.step - step) {
            (true, _, 4) => play(SoundEffect::Warn),
            (true, false, 2) => play(SoundEffect::FoeShot),
            (true, true, 0) => play(SoundEffect::Charge),
            (_, true, 1) => play(SoundEffect::Gather),
            (false, true, 0) => {
                play(if hazard.dodge == Dodge::Hop { SoundEffect::Flare } else { SoundEffect::Slam })
            }
            _ => {}
        }
    }
}
