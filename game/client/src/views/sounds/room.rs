//! Chooses a room's sounds.

use hecatia_sim::content::{AttackShape, CharmLook, FoeClass, FoeQuirk, SpecialAttack};
use hecatia_sim::room::{FoeState, Outcome, RoomEvent, RoomSim};
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Body, Ticks, Tile, Trio};
use hecatia_sim::world::{Lock, Pickup, PickupKind};

use super::cues::Cues;
use super::effects::SoundEffect;
use super::{cards, pan_of};
use crate::views::room::broke_at;
use crate::views::space::next_bar_line;

const SHOTS: Trio<SoundEffect> = Trio([SoundEffect::ShotHell, SoundEffect::ShotEarth, SoundEffect::ShotMoon]);
const BELLS: Trio<SoundEffect> = Trio([SoundEffect::BellHell, SoundEffect::BellEarth, SoundEffect::BellMoon]);
const BOMBS: Trio<SoundEffect> = Trio([SoundEffect::BombHell, SoundEffect::BombEarth, SoundEffect::BombMoon]);

/// In the order of [`CharmLook`].
const LOOKS: [SoundEffect; CharmLook::ALL.len()] = [
    SoundEffect::LookFire,
    SoundEffect::LookWater,
    SoundEffect::LookVoid,
    SoundEffect::LookShock,
    SoundEffect::LookFrost,
    SoundEffect::LookLight,
    SoundEffect::LookSteam,
    SoundEffect::LookThorns,
    SoundEffect::LookQuake,
    SoundEffect::LookChain,
    SoundEffect::LookPetals,
];

/// The most looks that are heard within a beat of each other.
pub const MOST_LOOKS: usize = 2;
/// The time from a stone's shatter until its obols reach the purse, and from one's note to the next.
const OBOLS_LAND: Ticks = Ticks(30);
const OBOL_GAP: Ticks = Ticks(3);
/// The purse is at the right of the HUD.
const PURSE_PAN: f32 = 0.5;

/// Plays the sounds of an event. `now` is the song's tick.
pub fn play(event: RoomEvent, session: &Session, sim: &RoomSim, now: Ticks, cues: &mut Cues) {
    let Some((sound, place)) = sound_of(event, sim) else { return };
    let pan = pan_of(session, place);
    let bar_line_after = |tick| now.max(next_bar_line(tick) + session.lag.ticks());
    match event {
        RoomEvent::Warned { kind, .. } => cues.play_effect(cues.effects.warning(kind), 100, now, pan),
        RoomEvent::CardDeclared { kind } => {
            cues.play(sound, now, pan);
            cues.play_effect(cues.effects.warning(kind), 100, now + Beats(2).ticks(), pan);
        }
        RoomEvent::StoneFell { at } => {
            let shatter = bar_line_after(broke_at(sim, at));
            cues.play(sound, now, pan);
            cues.play(SoundEffect::StoneDown, shatter, pan);
            // The run of obols is longer at each level of the groove.
            for note in 0..2 + sim.party.groove.multiplier() {
                let obol = cues.effects.get(SoundEffect::Obol).map(|obol| obol.raised(note as i8));
                cues.play_effect(
                    obol,
                    100,
                    shatter + OBOLS_LAND + Ticks(OBOL_GAP.0 * i64::from(note)),
                    PURSE_PAN,
                );
            }
        }
        // The fanfare waits for the last stone's shatter.
        RoomEvent::Ended(Outcome::Won) => {
            cues.play(sound, bar_line_after(sim.outcome.map_or(sim.now, |(_, at)| at)), pan)
        }
        RoomEvent::Burst { .. } | RoomEvent::Arc { .. } => {
            let is_recent = |&look: &SoundEffect| cues.has_sounded_within(look, Ticks::BEAT, now);
            if !is_recent(&sound) && LOOKS.into_iter().filter(is_recent).count() < MOST_LOOKS {
                cues.play(sound, now, pan);
            }
        }
        _ => cues.play(sound, now, pan),
    }
}

/// Returns an event's sound, and the tile that it comes from.
fn sound_of(event: RoomEvent, sim: &RoomSim) -> Option<(SoundEffect, Option<Tile>)> {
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
        RoomEvent::Foiled { at } => (SoundEffect::Unshackle, Some(at)),
        RoomEvent::Rose { at } => (SoundEffect::Rise, Some(at)),
        RoomEvent::Took(Pickup { tile, gift }) => match gift {
            PickupKind::Key(_, Lock::Switch) => (SoundEffect::Switch, Some(tile)),
            PickupKind::Key(..) => (SoundEffect::Key, Some(tile)),
            PickupKind::Upgrade => (SoundEffect::Upgrade, Some(tile)),
            PickupKind::Item(_) => return None,
        },
        RoomEvent::Rattled { body } => (SoundEffect::Locked, at_body(body)),
        RoomEvent::Lurked { at } => (SoundEffect::Lurk, Some(at)),
        RoomEvent::ArenaWarned => (SoundEffect::Rumble, None),
        RoomEvent::ArenaChanged => (SoundEffect::Upheaval, None),
        RoomEvent::GateMoved { at } => (SoundEffect::Gate, Some(at)),
        RoomEvent::Chained(is_chained) => {
            (if is_chained { SoundEffect::Shackle } else { SoundEffect::Unshackle }, None)
        }
        RoomEvent::Rang { body, at } => (BELLS[body], Some(at)),
        RoomEvent::Rallied { .. } => (SoundEffect::Rally, None),
        RoomEvent::CardDeclared { .. } => (SoundEffect::CardDeclare, None),
        RoomEvent::CardEnded { is_captured: true } => (SoundEffect::CardCapture, None),
        RoomEvent::CardEnded { is_captured: false } => (SoundEffect::CardBreak, None),
        RoomEvent::Solved => (SoundEffect::Solved, None),
        RoomEvent::Opened { at } => (SoundEffect::Chest, Some(at)),
        RoomEvent::FoeFell { kind, at } => (sound_of_defeat(sim.content.foe(kind)), Some(at)),
        RoomEvent::Goal { event, at } => (super::goals::sound_of(event)?, Some(at)),
        RoomEvent::Rule { event, at } => (super::run_rules::sound_of(event)?, Some(at)),
        RoomEvent::Aspect { event, body } => (super::aspects::sound_of(event)?, at_body(body)),
        RoomEvent::StoneFell { at } => (SoundEffect::StoneCrack, Some(at)),
        RoomEvent::Ended(Outcome::Won) if sim.room.puzzle.is_some() => return None,
        RoomEvent::Ended(Outcome::Won) => (SoundEffect::Win, None),
        RoomEvent::Ended(Outcome::Lost) => (SoundEffect::Lose, None),
        RoomEvent::Warned { at, .. } => (SoundEffect::Warn, Some(at)),
        RoomEvent::Trinity { .. } => (SoundEffect::Trinity, None),
        RoomEvent::Burst { look, from, .. } | RoomEvent::Arc { look, from, .. } => {
            (LOOKS[look as usize], Some(from))
        }
        RoomEvent::StoneRose { .. }
        | RoomEvent::Charmed { .. }
        | RoomEvent::Threatened { .. }
        | RoomEvent::Erupted { .. }
        | RoomEvent::Bombed(_) => return None,
    })
}

fn sound_of_defeat(class: &FoeClass) -> SoundEffect {
    match class.quirk {
        _ if class.cards().next().is_some() => SoundEffect::BossFall,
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
    super::goals::predict(sim, tick, &mut play);
    super::run_rules::predict(sim, tick, &mut play);
    for body in Body::ALL {
        if sim.fires_on(body, tick) {
            play(SHOTS[body], Some(sim.bodies[body].tile));
        }
        if sim.fuse.is_some_and(|bomb| bomb.0[body]) && tick == sim.now + Ticks(1) {
            play(BOMBS[body], None);
        }
    }
    cards::predict(sim, tick, &mut play);
    for stone in
        sim.stones.iter().filter(|stone| stone.is_buried() && stone.rises_on.map(Beats::ticks) == Some(tick))
    {
        play(SoundEffect::StoneRise, Some(stone.tile));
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
            AttackShape::Ring | AttackShape::Special(SpecialAttack::Halo) => SoundEffect::Wail,
            AttackShape::Special(SpecialAttack::Swoop | SpecialAttack::Circle | SpecialAttack::Reap) => {
                SoundEffect::Charge
            }
            AttackShape::Special(_) => SoundEffect::Blast,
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
