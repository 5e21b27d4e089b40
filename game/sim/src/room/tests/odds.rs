//! The rolls that the simulation really makes, counted over 100,000 seeded trials.

use super::*;
use crate::content::{Ailment, Stat};

const TRIALS: usize = 100_000;
/// Half a percent, in hundredths of a percent. That is over three standard deviations of any share of so many.
const TOLERANCE: usize = 50;

/// Something that may follow a hit, and its chance.
type Extra = (fn(&PartyEventKind) -> bool, i32);

#[derive(Default)]
struct Tally(Vec<PartyEventKind>);

impl Tally {
    fn take(&mut self, sim: &mut RoomSim) {
        self.0.extend(sim.party.events.drain(..).map(|events| events.kind));
        sim.events.clear();
    }

    fn count(&self, is_one: impl Fn(&PartyEventKind) -> bool) -> usize {
        self.0.iter().filter(|kind| is_one(kind)).count()
    }

    /// `expected` is of hits, dodges and misses, and then the share of hits that each of `extras` follows.
    fn assert_odds(&self, expected: [i32; 3], extras: &[Extra]) {
        let hits = self.count(|kind| matches!(kind, PartyEventKind::Hurt { .. }));
        let counts = [
            hits,
            self.count(|&kind| kind == PartyEventKind::Dodged),
            self.count(|&kind| kind == PartyEventKind::Missed),
        ];
        assert_eq!(counts.iter().sum::<usize>(), TRIALS);
        let shares = counts.into_iter().map(|count| (count, TRIALS)).zip(expected);
        for ((count, whole), percent) in
            shares.chain(extras.iter().map(|&(is_one, percent)| ((self.count(is_one), hits), percent)))
        {
            assert!(
                (count * 10_000).abs_diff(percent as usize * 100 * whole) < TOLERANCE * whole,
                "{count} of {whole} for {percent}%"
            );
        }
    }
}

fn is_critical(kind: &PartyEventKind) -> bool {
    matches!(kind, PartyEventKind::Hurt { is_critical: true, .. })
}

/// Moon beside a foe with `dodge`, who is made whole before each of her attacks.
fn attack(accuracy: (Stat, i32), dodge: i32, mut once: impl FnMut(&mut RoomSim)) -> Tally {
    let mut sim = sim("12#3f|foe f drifter");
    let mut tally = Tally::default();
    sim.party[Body::Moon].own[accuracy.0 as usize] = accuracy.1;
    sim.bodies[Body::Moon].facing = Direction::Right;
    let mut foe = sim.foes[0].clone();
    foe.character.own[Stat::Dodge as usize] = dodge;
    foe.character.own[Stat::MaxHp as usize] = 900;
    foe.character.stun = 9;
    for _ in 0..TRIALS {
        sim.foes[0] = foe.clone();
        once(&mut sim);
        tally.take(&mut sim);
    }
    tally
}

#[test]
fn shots_hit_crit_and_bleed_as_often_as_stated() {
    // ACC 85 against a dodge of 20.
    let tally = attack((Stat::AccRanged, -20), 20, |sim| {
        sim.now = (sim.now.beat() + Beats::ONE).ticks() - Ticks(1);
        for _ in 0..3 {
            sim.tick();
        }
        sim.shots.clear();
    });
    tally.assert_odds(
        [65, 20, 15],
        &[(is_critical, 12), (|&kind| kind == PartyEventKind::Caught(Ailment::Bleed), 30)],
    );
}

#[test]
fn blows_are_capped_at_ninety_percent() {
    // ACC 110 against a dodge of 15.
    attack((Stat::AccMelee, 0), 15, |sim| sim.obey(Body::Moon, step(Direction::Right, 0)))
        .assert_odds([90, 5, 5], &[(is_critical, 20)]);
}

#[test]
fn a_foe_rolls_after_contact_against_her_dodge_her_resistance_and_her_deathblow() {
    let mut sim = sim("12#3f|foe f lancer");
    let mut tally = Tally::default();
    let incoming = sim.strike_of(&sim.foes[0]);
    let tile = sim.bodies[Body::Moon].tile;
    sim.party[Body::Moon].wounds = 999;
    let her = sim.party[Body::Moon].clone();
    for _ in 0..TRIALS {
        sim.party[Body::Moon] = her.clone();
        sim.bodies[Body::Moon].hurt_at = None;
        assert!(sim.threaten(tile, Direction::Left.offset(), incoming));
        sim.now = sim.now + Ticks::QUARTER_BEAT;
        sim.land_threats();
        tally.take(&mut sim);
    }
    // ACC 100 against 15. Of the 67% who hold on, 80 − 20% bleed.
    let bleeds = |kind: &PartyEventKind| *kind == PartyEventKind::Caught(Ailment::Bleed);
    tally.assert_odds(
        [85, 15, 0],
        &[(is_critical, 10), (|&kind| kind == PartyEventKind::HeldOn, 67), (bleeds, 40)],
    );
}
