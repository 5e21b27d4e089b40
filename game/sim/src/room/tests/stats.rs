//! Each of the thirty stats, changed alone, changes how a fight or a march comes out.

use super::*;
use crate::content::{Ailment, Stat};
use crate::party::Character;
use crate::testing::{Keys, on_route};
use crate::units::Micros;

/// Hell's stat is raised by this much.
const CHANGE: i32 = 50;
const BEATS: i64 = 400;

#[derive(Clone, Copy)]
enum Trial {
    /// This foe attacks Hell from behind. Hell is restored before each beat.
    Beset(&'static str),
    Dying,
    /// She attacks a foe who cannot fall.
    Shooting,
    Striking,
    /// She breaks a stone, while hurt.
    Healing,
    /// She walks a hallway and into a room, and eats a meal.
    Walking,
}

/// The events about Hell, those about her foe, and how she ended.
struct Result {
    hers: Vec<PartyEventKind>,
    theirs: Vec<PartyEventKind>,
    her: Character,
}

fn run(trial: Trial, stat: Stat, by: i32) -> Result {
    let mut events = Vec::new();
    let party = match trial {
        Trial::Walking => (0..40).map(|seed| walk(seed, stat, by, &mut events)).last().unwrap(),
        _ => fight(trial, stat, by, &mut events),
    };
    let of = |is_hers: bool| {
        events
            .iter()
            .filter(move |it| (it.subject == EventSubject::Body(HELL)) == is_hers)
            .map(|it| it.kind)
            .collect()
    };
    Result { hers: of(true), theirs: of(false), her: party[HELL].clone() }
}

fn walk(seed: u64, stat: Stat, by: i32, events: &mut Vec<PartyEvent>) -> Party {
    let mut session = on_route(1, seed);
    let mut keys = Keys::for_cues(&session);
    let her = &mut session.place.party_mut()[HELL];
    her.own[stat as usize] += by;
    for _ in 0..16 {
        her.hunger.grow(her.metabolism());
    }
    keys.play_until(Micros::from_millis(17_000), &mut session);
    session.feed(HELL).unwrap();
    events.extend(&session.party().events);
    session.party().clone()
}

fn fight(trial: Trial, stat: Stat, by: i32, events: &mut Vec<PartyEvent>) -> Party {
    let mut sim = match trial {
        Trial::Beset(foe) => sim(&format!("2#####3 ####### #..1f.# #######|foe f {foe}")),
        Trial::Healing => sim("2#####3 ####### #..1*.# #######"),
        _ => sim("2#####3 ####### #..1f.# #######|foe f drifter"),
    };
    sim.party[HELL].own[stat as usize] += by;
    sim.bodies[HELL].facing =
        if let Trial::Beset(_) | Trial::Dying = trial { Direction::Up } else { Direction::Right };
    if let Trial::Healing = trial {
        sim.party[HELL].wounds = 60;
    }
    let her = sim.party[HELL].clone();
    let post = sim.bodies[HELL].tile;
    for beat in 0..BEATS {
        if let Some(foe) = sim.foes.first_mut().filter(|_| matches!(trial, Trial::Shooting | Trial::Striking))
        {
            foe.tile = post + Tile::new(1, 0);
            foe.character.own[Stat::MaxHp as usize] = 10_000;
            foe.character.wounds = 0;
        }
        match trial {
            Trial::Healing => {}
            _ => (sim.party[HELL], sim.bodies[HELL].tile) = (her.clone(), post),
        }
        match trial {
            Trial::Dying => sim.party[HELL].wounds = her.max_hp(),
            Trial::Striking => {
                sim.party[HELL].stun = 2;
                sim.obey(HELL, step(Direction::Right, beat));
            }
            _ => {}
        }
        run_for(&mut sim, 1);
        events.append(&mut sim.party.events);
    }
    sim.party
}

fn count(kinds: &[PartyEventKind], is_one: impl Fn(PartyEventKind) -> bool) -> i32 {
    kinds.iter().filter(|&&kind| is_one(kind)).count() as i32
}

fn sum(kinds: &[PartyEventKind], amount: impl Fn(PartyEventKind) -> Option<i32>) -> i32 {
    kinds.iter().filter_map(|&kind| amount(kind)).sum()
}

fn hits(kinds: &[PartyEventKind]) -> i32 {
    count(kinds, |it| matches!(it, PartyEventKind::Hurt { .. }))
}

fn damage(kinds: &[PartyEventKind]) -> i32 {
    sum(kinds, |it| if let PartyEventKind::Hurt { damage, .. } = it { Some(damage) } else { None })
}

fn damage_over_time(kinds: &[PartyEventKind], of: Ailment) -> impl Iterator<Item = i32> {
    kinds.iter().filter_map(move |&it| {
        if let PartyEventKind::HurtOverTime(ailment, damage) = it {
            (ailment == of).then_some(damage)
        } else {
            None
        }
    })
}

/// Returns a trial, and a figure of it that more of the stat must raise.
fn trial_of(stat: Stat) -> (Trial, fn(&Result) -> i32) {
    use Trial::*;
    match stat {
        Stat::DeathBlow => (Dying, |it| -count(&it.hers, |kind| kind == PartyEventKind::Fell)),
        Stat::Stun => (Beset("shield-bearer"), |it| {
            -count(&it.hers, |kind| kind == PartyEventKind::Caught(Ailment::Stun))
        }),
        Stat::Blight => {
            (Beset("lobber"), |it| -count(&it.hers, |kind| kind == PartyEventKind::Caught(Ailment::Blight)))
        }
        Stat::Bleed => {
            (Beset("lancer"), |it| -count(&it.hers, |kind| kind == PartyEventKind::Caught(Ailment::Bleed)))
        }
        Stat::Disease => {
            (Beset("splitter"), |it| -count(&it.hers, |kind| matches!(kind, PartyEventKind::Gained(_))))
        }
        Stat::Debuff => {
            (Beset("twin"), |it| -count(&it.hers, |kind| matches!(kind, PartyEventKind::Gained(_))))
        }
        Stat::Move => (Beset("marcher"), |it| -count(&it.hers, |kind| kind == PartyEventKind::Moved)),
        Stat::Stress => (Beset("drifter"), |it| {
            -sum(&it.hers, |kind| if let PartyEventKind::Stressed(by) = kind { Some(by) } else { None })
        }),
        Stat::Darkness => {
            (Beset("stalker"), |it| -count(&it.hers, |kind| matches!(kind, PartyEventKind::Gained(_))))
        }
        Stat::Efficiency => (Walking, |it| -it.her.hunger.percent()),
        Stat::Appetite => (Walking, |it| it.her.hunger.percent()),
        Stat::Scout => (Walking, |it| count(&it.hers, |kind| kind == PartyEventKind::Scouted)),
        Stat::MaxHp | Stat::Heal | Stat::HealReceived => (Healing, |it| it.her.hp()),
        Stat::AccMelee => (Striking, |it| hits(&it.theirs)),
        Stat::AccRanged => (Shooting, |it| hits(&it.theirs)),
        Stat::DmgMelee => (Striking, |it| damage(&it.theirs)),
        Stat::DmgRanged => (Shooting, |it| damage(&it.theirs)),
        Stat::CrtMelee => (Striking, |it| {
            count(&it.theirs, |kind| matches!(kind, PartyEventKind::Hurt { is_critical: true, .. }))
        }),
        Stat::CrtRanged => (Shooting, |it| {
            count(&it.theirs, |kind| matches!(kind, PartyEventKind::Hurt { is_critical: true, .. }))
        }),
        Stat::Dodge => (Beset("drifter"), |it| -hits(&it.hers)),
        Stat::Speed => (Shooting, |it| hits(&it.theirs)),
        Stat::Prot => (Beset("drifter"), |it| -damage(&it.hers)),
        Stat::MoveChance => (Shooting, |it| count(&it.theirs, |kind| kind == PartyEventKind::Moved)),
        Stat::StunChance => {
            (Shooting, |it| count(&it.theirs, |kind| kind == PartyEventKind::Caught(Ailment::Stun)))
        }
        Stat::BlightChance => (Shooting, |it| damage_over_time(&it.theirs, Ailment::Blight).count() as i32),
        Stat::BleedChance => (Shooting, |it| damage_over_time(&it.theirs, Ailment::Bleed).count() as i32),
        // Hell causes neither, so these two are read from her sisters in a test of their own.
        Stat::BlightDmg | Stat::BleedDmg => unreachable!(),
    }
}

#[test]
fn more_of_any_one_stat_moves_the_outcome_its_way() {
    for stat in Stat::ALL.into_iter().filter(|stat| !matches!(stat, Stat::BlightDmg | Stat::BleedDmg)) {
        let (trial, figure) = trial_of(stat);
        // Her accuracy is at the cap already.
        let from = if matches!(stat, Stat::AccMelee | Stat::AccRanged) { -CHANGE } else { 0 };
        let [less, more] = [from, from + CHANGE].map(|by| figure(&run(trial, stat, by)));
        assert!(more - less >= (less.abs() / 10).max(1), "{stat:?}: {less}, and then {more}");
    }
}

#[test]
fn more_blight_or_bleed_damage_makes_each_turn_of_it_worse() {
    for (body, stat, ailment) in
        [(Body::Earth, Stat::BlightDmg, Ailment::Blight), (Body::Moon, Stat::BleedDmg, Ailment::Bleed)]
    {
        let worst = [0, CHANGE].map(|by| {
            let mut sim = sim("123 #.# #f#|foe f drifter");
            sim.bodies[body].tile = Tile::new(1, 1);
            sim.foes[0].character.own[Stat::MaxHp as usize] = 10_000;
            sim.party[body].own[stat as usize] += by;
            run_for(&mut sim, 40);
            damage_over_time(&sim.party.events.iter().map(|events| events.kind).collect::<Vec<_>>(), ailment)
                .max()
                .unwrap()
        });
        assert_eq!(worst, [5, 8], "{stat:?}");
    }
}
