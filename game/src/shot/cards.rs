//! Plays a boss's fight up to a moment of one of her spell cards.

use hecatia_client::demo::Demo;
use hecatia_client::{Error, Game};
use hecatia_sim::room::{CardFight, CardState, RoomSim};
use hecatia_sim::session::ActivePlace;
use hecatia_sim::units::Ticks;

use super::staging::PATIENCE;
use crate::refuse;

/// What a scene counts its beats from.
#[derive(Clone, Copy)]
pub enum CardMoment {
    /// The declaration of the card of this phase.
    Declared(usize),
    /// The end of her first card.
    Broken,
    Defeated,
}

/// Plays to `beat` after `moment`. The cards before it are skipped.
pub fn play_to(demo: &mut Demo, moment: CardMoment, beat: f32) -> Result<(), Error> {
    demo.game.profile.settings.knows_accents = true;
    demo.game.profile.settings.knows_trinity = true;
    let sim = sim_of(demo);
    let last = sim.cards.as_ref().map_or(0, |fight| sim.content.foe(fight.kind).phases.len());
    let (phase, state) = match moment {
        CardMoment::Declared(phase) => (phase, CardState::Casting),
        CardMoment::Broken => (0, CardState::Broken),
        CardMoment::Defeated => (last, CardState::Defeated),
    };
    if sim.cards.is_none() || phase > last {
        refuse("this boss has no such card");
    }
    for boss in sim.foes.iter_mut().filter(|foe| sim.content.foe(foe.kind).is_boss()) {
        boss.phase = phase;
        boss.character.wounds = boss.character.max_hp() * phase as i32 / (last as i32 + 1);
    }
    demo.play_while(|game| fight_of(game).is_some_and(|fight| fight.state != state))?;
    let since = fight_of(&demo.game).map_or_else(|| refuse("the fight never came to that"), |it| it.since);
    let until = since + Ticks((beat * Ticks::BEAT.0 as f32) as i64);
    demo.play_while(|game| fight_of(game).is_some() && game.run.session.tick < until)
}

fn sim_of(demo: &mut Demo) -> &mut RoomSim {
    match &mut demo.game.run.session.place {
        ActivePlace::Room(active) => &mut active.sim,
        ActivePlace::SideView(_) => refuse("the fight never came to that"),
    }
}

/// Returns the fight, until the script has run for too long.
fn fight_of(game: &Game) -> Option<&CardFight> {
    game.run.session.sim()?.cards.as_ref().filter(|_| game.run.session.now < PATIENCE)
}
