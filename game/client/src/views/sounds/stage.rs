//! Chooses the side view's sounds. A note that is played in time is heard on its beat.

use hecatia_sim::hallway::{Dodge, HallwayEvent, March, Verdict};
use hecatia_sim::units::{Beats, Body, Ticks, Trio};

const HOPS: Trio<&str> = Trio(["hop-hell", "hop-earth", "hop-moon"]);
const DUCKS: Trio<&str> = Trio(["duck-hell", "duck-earth", "duck-moon"]);

/// A sound, the tick of the room that it should not come before, and its place from left to right.
pub fn sound_of(event: HallwayEvent, march: &March) -> Option<(&'static str, Option<Ticks>, f32)> {
    let pan = |body: Body| (f32::from(body as u8) - 1.0) * 0.35;
    Some(match event {
        HallwayEvent::Moved { body, dodge, beat, .. } if march.is_safe() => {
            (voice(body, dodge), Some(beat.ticks()), pan(body))
        }
        HallwayEvent::Moved { body, .. } => ("whiff", None, pan(body)),
        HallwayEvent::Judged { verdict: Verdict::Missed, .. }
        | HallwayEvent::Crossed
        | HallwayEvent::Resumed => return None,
        HallwayEvent::Judged { body, dodge, beat, .. } => (voice(body, dodge), Some(beat.ticks()), pan(body)),
        HallwayEvent::Strayed { body } => ("stray", None, pan(body)),
        HallwayEvent::FoeFell { .. } => ("foe-down", Some(march.beat.ticks()), 0.3),
        HallwayEvent::Halted => ("halt", Some(march.beat.ticks()), 0.0),
        HallwayEvent::Opened { bites } => {
            (if bites { "trap" } else { "curio" }, Some(march.beat.ticks()), 0.2)
        }
        HallwayEvent::Cleared { is_clean } => (is_clean.then_some("clean")?, Some(march.beat.ticks()), 0.0),
    })
}

fn voice(body: Body, dodge: Dodge) -> &'static str {
    [HOPS, DUCKS][dodge as usize][body]
}

/// The sounds that `beat` of the room will have, if they march on.
pub fn foresee(march: &March, beat: Beats, mut play: impl FnMut(&str)) {
    if !march.is_marching || march.is_over() || march.is_waiting() {
        return;
    }
    play("step");
    let step = march.step + (beat - march.beat).0 as i32;
    for hazard in &march.course.hazards {
        match (hazard.is_foe, hazard.is_sudden, hazard.step - step) {
            (true, _, 4) => play("warn"),
            (true, false, 2) => play("foe-shot"),
            (true, true, 0) => play("charge"),
            (_, true, 1) => play("gather"),
            (false, true, 0) => play(if hazard.dodge == Dodge::Hop { "flare" } else { "slam" }),
            _ => {}
        }
    }
}
