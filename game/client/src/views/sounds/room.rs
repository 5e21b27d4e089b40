//! Chooses a room's sounds.

use hecatia_sim::content::{AttackShape, Quirk};
use hecatia_sim::room::{FoeState, Outcome, RoomEvent, RoomSim};
use hecatia_sim::units::{Body, Ticks, Tile, Trio};
use hecatia_sim::world::{Lock, Pickup, PickupKind};

const SHOTS: Trio<&str> = Trio(["shot-hell", "shot-earth", "shot-moon"]);
const BELLS: Trio<&str> = Trio(["bell-hell", "bell-earth", "bell-moon"]);
const BOMBS: Trio<&str> = Trio(["bomb-hell", "bomb-earth", "bomb-moon"]);

/// But for a foe's warning, which is her own.
pub fn sound_of(happening: RoomEvent, sim: &RoomSim) -> Option<(&'static str, Option<Tile>)> {
    let at_body = |body: Body| Some(sim.bodies[body].tile);
    Some(match happening {
        RoomEvent::Stepped { to, .. } if sim.puzzle().is_some_and(|puzzle| puzzle.has_plate(to)) => {
            ("plate", Some(to))
        }
        RoomEvent::Stepped { to, .. } => ("step", Some(to)),
        RoomEvent::Bumped { body } => ("bump", at_body(body)),
        RoomEvent::Struck { body, .. } => ("melee", at_body(body)),
        RoomEvent::Hit { at, .. } => ("hit", Some(at)),
        RoomEvent::Hatched { at } => ("hatch", Some(at)),
        RoomEvent::Blinked { to: at, .. } | RoomEvent::Escaped { at } => ("blink", Some(at)),
        RoomEvent::Unmasked { at } => ("trap", Some(at)),
        RoomEvent::Rose { at } => ("rise", Some(at)),
        RoomEvent::Took(Pickup { tile, gift }) => match gift {
            PickupKind::Key(_, Lock::Switch) => ("switch", Some(tile)),
            PickupKind::Key(..) => ("key", Some(tile)),
            PickupKind::Upgrade => ("upgrade", Some(tile)),
            PickupKind::Item(_) => return None,
        },
        RoomEvent::Rattled { body } => ("locked", at_body(body)),
        RoomEvent::Lurked { at } => ("lurk", Some(at)),
        RoomEvent::GateMoved { at } => ("gate", Some(at)),
        RoomEvent::Chained(is_chained) => (if is_chained { "shackle" } else { "unshackle" }, None),
        RoomEvent::Rang { body, at } => (BELLS[body], Some(at)),
        RoomEvent::Rallied { .. } => ("rally", None),
        RoomEvent::Solved => ("solved", None),
        RoomEvent::Opened { at } => ("chest", Some(at)),
        RoomEvent::FoeFell { kind, at } => match sim.content.foe(kind) {
            class if class.mini_boss => ("boss-down", Some(at)),
            class if matches!(class.quirk, Some(Quirk::Splits(_))) => ("split", Some(at)),
            _ => ("foe-down", Some(at)),
        },
        RoomEvent::StoneFell { at } => ("stone-down", Some(at)),
        RoomEvent::Ended(Outcome::Won) if sim.room.puzzle.is_some() => return None,
        RoomEvent::Ended(Outcome::Won) => ("win", None),
        RoomEvent::Ended(Outcome::Lost) => ("lose", None),
        RoomEvent::Warned { .. }
        | RoomEvent::Threatened { .. }
        | RoomEvent::Erupted { .. }
        | RoomEvent::Bombed(_) => return None,
    })
}

/// The sounds that `tick` of the room will have, if nothing changes before it.
pub fn foresee(sim: &RoomSim, tick: Ticks, mut play: impl FnMut(&str, Option<Tile>)) {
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
        let name = match foe.attack(&sim.content).shape {
            AttackShape::Patrol => continue,
            AttackShape::Charge => "charge",
            AttackShape::Spit | AttackShape::Volley => "foe-shot",
            AttackShape::Ring => "wail",
            _ => "blast",
        };
        play(name, Some(foe.tile));
    }
}
