//! Chooses the sounds of a fight with spell cards that can be foreseen.

use hecatia_sim::room::{CardState, RoomSim};
use hecatia_sim::units::{Ticks, Tile};

use super::effects::SoundEffect;
use crate::views::room::{BULLET_FLIGHT, ENTRANCE_BEGINS};

/// Plays the sounds that `tick` of the room will have, if nothing changes before it.
pub fn predict(sim: &RoomSim, tick: Ticks, mut play: impl FnMut(SoundEffect, Option<Tile>)) {
    let Some(fight) = &sim.cards else { return };
    if fight.state == CardState::Entering && tick == fight.since + ENTRANCE_BEGINS.ticks() {
        play(SoundEffect::BossEnter, Some(fight.tile));
    }
    for volley in sim.volleys().filter(|volley| !volley.zone.is_empty()) {
        if tick == volley.lands {
            play(SoundEffect::VolleyLand, volley.anchors[0].map(|anchor| anchor.tile));
        } else if tick == volley.lands - BULLET_FLIGHT.ticks() {
            play(SoundEffect::VolleyLaunch, Some(fight.tile));
        }
    }
}
