//! Chooses the side view's sounds. A note that is played in time is heard on its beat.

use hecatia_sim::content::HallwayFoeRole;
use hecatia_sim::hallway::{CALL_STEPS, CueVerdict, Dodge, HallwayEvent, March, THROW_STEPS};
use hecatia_sim::session::{Session, SessionPhase};
use hecatia_sim::units::{Beats, Body, Ticks, Trio};

use super::cues::Cues;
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

/// Plays the voice of the hallway's own foe, if she makes an attack on `tick` of the song. A boss sings the very
/// notes that the trio will play a bar later: one for each body, and an octave down for a duck.
pub fn predict_calls(session: &Session, tick: Ticks, cues: &mut Cues) {
    let room_tick = tick - session.lag.ticks();
    let is_on_a_beat = session.phase == SessionPhase::Running && room_tick.within_beat() == Ticks(0);
    let Some(march) = session.march().filter(|march| is_on_a_beat && march.is_under_way()) else { return };
    let Some((foe, class)) = march.own_foe() else { return };
    let is_boss = class.role == HallwayFoeRole::Boss;
    let step = march.step
        + (room_tick.beat() - march.beat).0 as i32
        + if is_boss { CALL_STEPS } else { THROW_STEPS };
    for body in Body::ALL.into_iter().filter(|&body| is_boss || body == Body::Moon) {
        if let Some(cue) = march.cue(step, body).filter(|cue| foe.attacks.contains(&cue.hazard)) {
            let steps = body as i8 - 3 * i8::from(cue.dodge == Dodge::Duck);
            cues.play_effect(cues.effects.call(foe.kind).map(|call| call.raised(steps)), 100, tick, 0.5);
        }
    }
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
            // Her own voice says what is coming.
            (true, _, 2..) if march.own_foe().is_some() => {}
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
