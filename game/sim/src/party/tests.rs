//! Stats, hunger, conditions, items and shops.

use proptest::prelude::*;

use super::*;
use crate::content::{Ailment, Circumstance, EffectCategory, EffectDuration, EffectId, ItemAction, ItemId};
use crate::testing::{content, seeded};
use crate::units::{Fraction, Hunger, HungerLevel};

const EARTH: Body = Body::Earth;

/// Returns a party with nothing in the pack but `items`.
fn party(items: &[&str]) -> Party {
    let mut party = Party::new(&content(), 0);
    party.pack = Pack::new(&party.content);
    for name in items.iter() {
        party.pack.add(item(name));
    }
    party
}

fn feed(party: &mut Party) -> Result<(), Refusal> {
    party.give(party.next_meal()?, EARTH)
}

fn item(name: &str) -> ItemId {
    content().item_named(name).unwrap()
}

fn stats(her: &Character) -> [i32; 30] {
    Stat::ALL.map(|stat| her.stat(stat))
}

fn kinds(party: &mut Party, body: Body) -> Vec<PartyEventKind> {
    party
        .events
        .drain(..)
        .filter(|events| events.subject == EventSubject::Body(body))
        .map(|events| events.kind)
        .collect()
}

#[test]
fn the_thirty_are_in_their_order_with_their_defaults() {
    let places = [
        Stat::DeathBlow,
        Stat::Darkness,
        Stat::Efficiency,
        Stat::Scout,
        Stat::MaxHp,
        Stat::Dodge,
        Stat::HealReceived,
        Stat::BleedDmg,
    ];
    assert_eq!(places.map(|stat| stat as usize), [0, 8, 9, 11, 12, 19, 23, 29]);
    let earth = stats(&party(&[])[EARTH]);
    assert_eq!((earth[0], earth[9], earth[10], &earth[12..]), (67, 100, 100, &[0; 18][..]));
}

#[test]
fn each_edible_is_worth_its_share_and_heals_by_what_was_eaten() {
    for (name, thousandths, hp) in
        [("food", 37_500, 7), ("herbs", 18_750, 4), ("happy-p", 9_375, 3), ("hycatox", 9_375, 3)]
    {
        let mut party = party(&[name]);
        party[EARTH].hunger = Hunger(Fraction::new(1, 2));
        party[EARTH].wounds = 30;
        feed(&mut party).unwrap();
        let worth = Fraction::new(1, 2) - party[EARTH].hunger.0;
        assert_eq!((worth, party[EARTH].hp()), (Fraction::new(thousandths, 100_000), 30 + hp), "{name}");
    }
}

#[test]
fn she_throws_away_what_she_has_no_room_for_and_then_refuses_more() {
    let mut party = party(&["happy-p", "food", "food"]);
    for _ in 0..6 {
        party.cross_segment();
    }
    party[EARTH].wounds = 30;
    assert_eq!([feed(&mut party), feed(&mut party)], [Ok(()), Err(Refusal::Full(EARTH))]);
    assert_eq!(
        (party[EARTH].hp(), party.pack.count(item("food")), party.pack.count(item("happy-p"))),
        (34, 1, 1)
    );
}

#[test]
fn walking_hungry_brings_ever_more_stress_until_she_eats() {
    let mut party = party(&["food"]);
    party[EARTH].own[Stat::Stress as usize] = 0;
    let doses = |party: &mut Party, segments| {
        for _ in 0..segments {
            party.cross_segment();
        }
        kinds(party, EARTH)
            .into_iter()
            .filter_map(|kind| if let PartyEventKind::Stressed(dose) = kind { Some(dose) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(doses(&mut party, 24), [0; 0]);
    assert_eq!(doses(&mut party, 4), [3, 6, 9, 12]);
    feed(&mut party).unwrap();
    assert_eq!(doses(&mut party, 10), [3, 6]);
}

#[test]
fn a_starving_body_is_at_deaths_door_with_all_her_hp_and_falls_in_the_end() {
    let mut party = party(&["food"]);
    for _ in 0..32 {
        party.cross_segment();
    }
    assert!(party[EARTH].is(Circumstance::DeathsDoor) && party[EARTH].hp() == party[EARTH].max_hp());
    let mut fed = party.clone();
    feed(&mut fed).unwrap();
    assert!(!fed[EARTH].is(Circumstance::DeathsDoor));
    for _ in 0..60 {
        party.cross_segment();
    }
    assert!(party.has_fallen() && party[EARTH].hunger_level() == Some(HungerLevel::Starving));
}

#[test]
fn no_blow_fells_her_from_above_zero_however_hard() {
    let mut party = party(&[]);
    party.on(EARTH).wound(999);
    assert!(party.is_standing(EARTH) && party[EARTH].is(Circumstance::DeathsDoor));
    party.on(EARTH).heal(1);
    assert!(party[EARTH].hp() == 1 && !party[EARTH].is(Circumstance::DeathsDoor));
}

#[test]
fn full_stress_now_and_then_brings_a_virtue_which_takes_the_stress_away() {
    let mut virtues = 0;
    for seed in 0..400 {
        let mut party = Party::new(&content(), seed);
        party.perform(&[ItemAction::Stress(100)], Body::Hell);
        let her = &party[Body::Hell];
        let is_virtuous = her.has(EffectCategory::Virtue);
        assert_eq!(
            (her.has(EffectCategory::Affliction), her.stress),
            (!is_virtuous, if is_virtuous { 0 } else { 100 })
        );
        virtues += usize::from(is_virtuous);
    }
    assert!((95..145).contains(&virtues), "{virtues}");
}

#[test]
fn full_stress_brings_one_affliction_which_lifts_at_half() {
    let mut party = party(&[]);
    let afflictions = |party: &Party| {
        party[Body::Hell].effects().filter(|it| it.0.kind == EffectCategory::Affliction).count()
    };
    for (action, expected) in [
        (ItemAction::Stress(99), 0),
        (ItemAction::Stress(1), 1),
        (ItemAction::Stress(50), 1),
        (ItemAction::Calm(49), 1),
        (ItemAction::Calm(1), 0),
    ] {
        party.perform(&[action], Body::Hell);
        assert_eq!(afflictions(&party), expected);
    }
}

#[test]
fn blight_and_bleeding_take_what_the_hp_bar_says_that_they_will() {
    let rules = content().rules.damage_over_time;
    for (ailment, over_time, expected) in [
        (Ailment::Blight, DamageOverTime::new(2, rules.blight), 12),
        (Ailment::Bleed, DamageOverTime::new(3, rules.bleed), 12),
    ] {
        let mut party = party(&[]);
        party.on(EARTH).inflict_over_time(ailment, over_time);
        for _ in 0..40 {
            party.on(EARTH).pass_beat();
        }
        assert_eq!(
            (over_time.remaining(), party[EARTH].wounds, party[EARTH].suffers(ailment)),
            (expected, expected, false)
        );
    }
}

#[test]
fn a_third_trinket_sends_the_oldest_back_to_the_pack() {
    let mut party = party(&["lyre", "cestus", "tripod"]);
    for name in ["lyre", "cestus", "tripod"] {
        party.give(item(name), EARTH).unwrap();
    }
    assert_eq!(party[EARTH].trinkets, ["cestus", "tripod"].map(|name| Some(item(name))));
    assert_eq!(party.pack.items().collect::<Vec<_>>(), [item("lyre")]);
}

#[test]
fn a_provision_that_would_do_nothing_is_kept() {
    let mut party = party(&["bandage", "key"]);
    assert_eq!(party.give(item("bandage"), EARTH), Err(Refusal::NoNeed(EARTH)));
    assert_eq!(party.give(item("key"), EARTH), Err(Refusal::NoUse));
    assert_eq!(party.pack.items().count(), 2);
}

#[test]
fn a_shop_has_every_provision_sells_a_trinket_once_and_cannot_be_milked() {
    let mut party = party(&["pearl"]);
    party.pack.obols = 200;
    let wares: Vec<_> = party.wares(5).collect();
    assert!(wares.len() == 16 && party.wares(6).ne(wares.clone()));
    party.buy(wares[15]).unwrap();
    assert_eq!(party.wares(5).collect::<Vec<_>>(), wares[..15]);
    party.sell(wares[15]).unwrap();
    let left = party.pack.obols;
    party.sell(item("pearl")).unwrap();
    assert!(left < 200 && party.pack.obols == left + 35 && party.sell(item("pearl")).is_err());
    while party.buy(item("bomb")).is_ok() {}
    assert_eq!((party.pack.bombs(), party.pack.obols), ((left + 35) / 40, (left + 35) % 40));
}

#[test]
fn waking_costs_the_loot_and_half_the_obols_and_nothing_else() {
    let mut party = party(&["pearl", "food", "lyre"]);
    party.pack.obols = 51;
    party.give(item("lyre"), EARTH).unwrap();
    for _ in 0..99 {
        party.cross_segment();
    }
    party.wake();
    assert_eq!((party.pack.obols, party.pack.items().collect::<Vec<_>>()), (25, vec![item("food")]));
    assert!(
        party[EARTH].trinkets[0].is_some()
            && party[EARTH].hunger.is_full()
            && party[EARTH].stress == 0
            && party.standing().count() == 3
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn whatever_is_worn_and_caught_in_any_order_leaves_no_residue(
        steps in prop::collection::vec((0..4, 0..1000usize), 1..40),
        wounds in 0..60,
    ) {
        let mut party = party(&[]);
        party[EARTH].wounds = wounds;
        let content = content();
        let before = party[EARTH].clone();
        let trinkets: Vec<_> = content.item_ids().filter(|&id| content.item(id).is_trinket()).collect();
        // A twist's buff is for the whole run.
        let is_for_good = |&id: &EffectId| {
            (content.effect(id).kind, content.effect(id).lasts) == (EffectCategory::Buff, EffectDuration::UntilCured)
        };
        let passing: Vec<_> = (0..content.effects.effects.len()).map(EffectId).filter(|id| !is_for_good(id)).collect();
        for (what, which) in steps {
            match what {
                0 => {
                    party.pack.add(trinkets[which % 30]);
                    party.give(trinkets[which % 30], EARTH).unwrap();
                }
                1 => party.on(EARTH).grant(passing[which % passing.len()]),
                2 => party.take_off(EARTH, which % 2),
                _ => party.on(EARTH).pass_beat(),
            }
            prop_assert!((0..=party[EARTH].max_hp()).contains(&party[EARTH].hp()));
        }
        for slot in 0..2 { party.take_off(EARTH, slot); }
        party.perform(&[ItemAction::Cure(Ailment::Disease), ItemAction::Calm(100)], EARTH);
        for _ in 0..24 {
            party.on(EARTH).pass_beat();
            party.on(EARTH).age_by_a_segment();
        }
        prop_assert_eq!((stats(&party[EARTH]), party[EARTH].hp()), (stats(&before), before.hp()));
        prop_assert_eq!(&party[EARTH], &before);
    }
}
