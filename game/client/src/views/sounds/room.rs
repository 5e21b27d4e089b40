//! Chooses a room's sounds.

use hecatia_sim::content::{AttackShape, FoeClass, FoeQuirk};
use hecatia_sim::room::{FoeState, Outcome, RoomEvent, RoomSim};
use hecatia_sim::units::{Body, Ticks, Tile, Trio};
use hecatia_sim::world::{Lock, Pickup, PickupKind};

use super::effects::SoundEffect;

const SHOTS: Trio<SoundEffect> = Trio([SoundEffect::ShotHell, SoundEffect::ShotEarth, SoundEffect::ShotMoon]);
const BELLS: Trio<SoundEffect> = Trio([SoundEffect::BellHell, SoundEffect::BellEarth, SoundEffect::BellMoon]);
const BOMBS: Trio<SoundEffect> = Trio([SoundEffect::BombHell, SoundEffect::BombEarth, SoundEffect::BombMoon]);

/// Returns an event's sound, and the tile that it comes from.
pub fn sound_of(event: RoomEvent, sim: &RoomSim) -> Option<(SoundEffect, Option<Tile>)> {
    let at_body = |body: Body| Some(sim.bodies[body].tile);
    Some(match event {
        RoomEvent::Stepped { to, .. } if sim.puzzle().is_some_and(|puzzle| puzzle.has_plate(to)) => {
            (SoundEffect::Plate, Some(to))
        }
        RoomEvent::Stepped { to, .. } => (SoundEffect::Step, Some(to)),
        RoomEvent::Bumped { body } => (SoundEffect::Bump, at_body(body)),
        RoomEvent::Struck { body, .. } => (SoundEffect::Melee, at_body(body)),
        RoomEvent::Hit { at, .. } => (SoundEffect::Hit, Some(at)),
        RoomEvent::Hatched { at } => (SoundEffect::Hatch, Some(at)),
        RoomEvent::Blinked { to: at, .. } | RoomEvent::Escaped { at } => (SoundEffect::Blink, Some(at)),
        RoomEvent::Unmasked { at } => (SoundEffect::Trap, Some(at)),
        RoomEvent::Rose { at } => (SoundEffect::Rise, Some(at)),
        RoomEvent::Took(Pickup { tile, gift }) => match gift {
            PickupKind::Key(_, Lock::Switch) => (SoundEffect::Switch, Some(tile)),
            PickupKind::Key(..) => (SoundEffect::Key, Some(tile)),
            PickupKind::Upgrade => (SoundEffect::Upgrade, Some(tile)),
            PickupKind::Item(_) => return None,
        },
        RoomEvent::Rattled { body } => (SoundEffect::Locked, at_body(body)),
        RoomEvent::Lurked { at } => (SoundEffect::Lurk, Some(at)),
        RoomEvent::GateMoved { at } => (SoundEffect::Gate, Some(at)),
        RoomEvent::Chained(is_chained) => {
            (if is_chained { SoundEffect::Shackle } else { SoundEffect::Unshackle }, None)
        }
        RoomEvent::Rang { body, at } => (BELLS[body], Some(at)),
        RoomEvent::Rallied { .. } => (SoundEffect::Rally, None),
        RoomEvent::Solved => (SoundEffect::Solved, None),
        RoomEvent::Opened { at } => (SoundEffect::Chest, Some(at)),
        RoomEvent::FoeFell { kind, at } => (sound_of_defeat(sim.content.foe(kind)), Some(at)),
        RoomEvent::StoneFell { at } => (SoundEffect::StoneDown, Some(at)),
        RoomEvent::Ended(Outcome::Won) if sim.room.puzzle.is_some() => return None,
        RoomEvent::Ended(Outcome::Won) => (SoundEffect::Win, None),
        RoomEvent::Ended(Outcome::Lost) => (SoundEffect::Lose, None),
        RoomEvent::Warned { at, .. } => (SoundEffect::Warn, Some(at)),
        RoomEvent::StoneRose { .. }
        | RoomEvent::Trinity { .. }
        | RoomEvent::Charmed { .. }
        | RoomEvent::Burst { .. }
        | RoomEvent::Arc { .. }
        | RoomEvent::Threatened { .. }
        | RoomEvent::Erupted { .. }
        | RoomEvent::Bombed(_) => return None,
    })
}

fn sound_of_defeat(class: &FoeClass) -> SoundEffect {
    match class.quirk {
        _ if class.mini_boss => SoundEffect::BossDown,
        Some(FoeQuirk::Splits(_)) => SoundEffect::Split,
        None
        | Some(
            FoeQuirk::Shield
            | FoeQuirk::Disguise
            | FoeQuirk::Twin
            | FoeQuirk::Heads
            | FoeQuirk::Ranks
            | FoeQuirk::Watchful
            | FoeQuirk::Attuned
            | FoeQuirk::Entangling,
        ) => SoundEffect::FoeDown,
    }
}

/// Plays the sounds that `tick` of the room will have, if nothing changes before it.
pub fn predict(sim: &RoomSim, tick: Ticks, mut play: impl FnMut(SoundEffect, Option<Tile>)) {
    for body in Body::ALL {
        if sim.fires_on(body, tick) {
            play(SHOTS[body], Some(sim.bodies[body].tile));
        }
        if sim.fuse.is_some_and(|bomb| bomb.0[body]) && tick == sim.now + Ticks(1) {
            play(BOMBS[body], None);
        }
    }
    for foe in sim
        .foes
        .iter()
        .filter(|foe| matches!(foe.state, FoeState::Warning { until } if until.ticks() == tick))
    {
        let sound = match foe.attack(&sim.content).shape {
            AttackShape::Patrol => continue,
            AttackShape::Charge => SoundEffect::Charge,
            AttackShape::Spit | AttackShape::Volley => SoundEffect::FoeShot,
            AttackShape::Ring => SoundEffect::Wail,
            AttackShape::Stab
            | AttackShape::Lob
            | AttackShape::Swipe
            | AttackShape::RowStripes
            | AttackShape::ColumnStripes
            | AttackShape::Pounce
            | AttackShape::Rows
            | AttackShape::Columns
            | AttackShape::Crosses
            | AttackShape::Stars
            | AttackShape::Ripples
            | AttackShape::Bands
            | AttackShape::Refuges => SoundEffect::Blast,
        };
        play(sound, Some(foe.tile));
    }
}
