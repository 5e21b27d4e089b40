//! Builds of charms for pictures and benchmarks, and a drummer who plays them with real keys.

use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_sim::party::{CharmSlot, Party};
use hecatia_sim::units::{Beats, Body, Micros, Ticks, Trio};

use super::Autopilot;
use crate::Game;

/// The names of each body's charms, and the rank that they all have.
#[derive(Clone, Copy)]
pub struct Build {
    charms: Trio<[&'static str; 3]>,
    rank: i32,
}

impl Build {
    pub const INFERNO: Self = Self::of(
        ["fireball", "lava-step", "harvest"],
        ["nova", "stamp", "guardian"],
        ["comet", "rest", "haymaker"],
    );
    pub const STORM: Self = Self::of(
        ["lightning", "seeker", "encore"],
        ["tide-step", "backbeat", "frost"],
        ["thunder", "hermit", "broadside"],
    );
    pub const ORRERY: Self = Self::of(
        ["satellites", "parry", "shackle"],
        ["swap", "lens", "briar"],
        ["ricochet", "boomerang", "echo"],
    );
    pub const GARDEN: Self = Self::of(
        ["mines", "briar", "pit-step"],
        ["blossom", "chorus", "communion"],
        ["hydra", "mirror", "fork"],
    );
    pub const PRISM: Self = Self::of(
        ["drumroll", "comet", "janus"],
        ["hydra", "afterglow", "lens"],
        ["fork", "pinwheel", "seeker"],
    );
    /// The most that can be on the screen: charms that multiply one another, at the top rank.
    pub const BEDLAM: Self = Self {
        rank: i32::MAX,
        ..Self::of(
            ["nova", "lightning", "fireball"],
            ["fork", "backbeat", "ricochet"],
            ["hydra", "echo", "seeker"],
        )
    };

    const fn of(hell: [&'static str; 3], earth: [&'static str; 3], moon: [&'static str; 3]) -> Self {
        Self { charms: Trio([hell, earth, moon]), rank: 1 }
    }

    /// Gives the party these charms, and every duet that they allow. One that a mod has removed is left out.
    pub fn give(self, party: &mut Party) {
        let content = party.content.clone();
        for body in Body::ALL {
            for (index, name) in self.charms[body].into_iter().enumerate() {
                let Some(id) = content.charm_ids().find(|&id| content.charm(id).name == name) else {
                    continue;
                };
                for _ in 0..self.rank.min(content.rules.charms.top_rank) {
                    party.give_charm(id, CharmSlot::Worn(body, index)).expect("a body has three slots");
                }
            }
        }
        for id in content.charm_ids().filter(|&id| content.charm(id).is_duet()) {
            if party.duettists(id).is_some() {
                party.give_charm(id, CharmSlot::Spare(0)).expect("a duet takes no slot");
            }
        }
        party.events.clear();
    }
}

/// Plays steps, accents and a Trinity in the room `arena`, over and over. It never dodges.
#[derive(Default)]
pub struct Drummer {
    /// How many half beats have been played. Keys go down on each beat, and come up between.
    halves: usize,
}

impl Drummer {
    fn keys_on(beat: usize) -> &'static [Key] {
        use Key::{
            ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, KeyC as C, KeyV as V,
            KeyX as X, KeyZ as Z,
        };
        const PATTERN: [&[Key]; 16] = [
            &[V, Up],
            &[V, Up],
            &[Z, X, Right],
            &[X, C, Left],
            &[Z],
            &[X],
            &[C],
            &[V],
            &[V, Down],
            &[V, Down],
            &[Z, Left],
            &[C, Right],
            &[Z],
            &[Z],
            &[C],
            &[X],
        ];
        beat.checked_sub(1).map_or(&[], |beat| PATTERN[beat % PATTERN.len()])
    }
}

impl Autopilot for Drummer {
    fn play_until(&mut self, now: Micros, game: &mut Game) {
        loop {
            let beat = self.halves / 2;
            let (delay, event): (_, fn(Button) -> EventKind) = if self.halves.is_multiple_of(2) {
                (Ticks(0), EventKind::Pressed)
            } else {
                (Ticks::QUARTER_BEAT, EventKind::Released)
            };
            let due = game.run.session.grid.time_of(Beats(beat as i64).ticks() + delay);
            if due > now {
                return game.advance(now);
            }
            for &key in Self::keys_on(beat) {
                game.handle(due, event(Button::Key(key)));
            }
            self.halves += 1;
        }
    }
}
