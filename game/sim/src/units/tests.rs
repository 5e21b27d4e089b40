//! Odds, hunger, checksums and distances.

use proptest::prelude::*;

use super::*;
use crate::testing::{content, seeded};

fn usual() -> Metabolism {
    Metabolism { appetite: Fraction::ONE, efficiency: Fraction::ONE, rules: content().rules.hunger }
}

fn share(percent: i128) -> Fraction {
    Fraction::new(percent, 100)
}

#[test]
fn a_bag_gives_exactly_the_odds_in_every_twenty_and_no_long_streak() {
    let mut bag = ShuffleBag::default();
    let mut dice = Dice::new(1, RngStream::Luck);
    let misses: Vec<_> = (0..100_000).map(|_| bag.roll(&mut dice) >= 90).collect();
    assert!(misses.chunks(20).all(|bagful| bagful.iter().filter(|&&miss| miss).count() == 2));
    assert!(misses.windows(5).all(|run| run.contains(&false)));
}

#[test]
fn the_rest_of_a_meal_is_thrown_away_and_heals_nothing() {
    let mut hunger = Hunger(Fraction::new(3, 32));
    let eaten = hunger.eat(Fraction::ONE, usual());
    assert_eq!((eaten, hunger.is_full()), (Fraction::new(1, 4), true));
    assert_eq!([eaten, Fraction::ONE].map(|meals| usual().rules.food_hp(meals, 80)), [3, 9]);
}

#[test]
fn a_threshold_that_floats_would_miss_is_met_on_its_segment() {
    // 0.03125 / 1.25 is 0.025, and thirty-six of those added as floats are not 0.9.
    let metabolism = Metabolism { efficiency: share(125), ..usual() };
    let mut hunger = Hunger::default();
    let levels: Vec<_> =
        (0..40).map(|_| (hunger.grow(metabolism), hunger.level(&metabolism.rules)).1).collect();
    let first = |level| levels.iter().position(|&it| it == Some(level)).unwrap() + 1;
    assert_eq!(HungerLevel::ALL.map(first), [30, 36, 40]);
}

#[test]
fn the_checksum_is_32_bit_fnv_1a_however_it_is_fed() {
    let mut checksum = Checksum::default();
    assert_eq!(checksum.value(), 0x811c_9dc5);
    checksum.add([i32::from_le_bytes(*b"foob")]);
    checksum.add_bytes(b"ar");
    assert_eq!(checksum.value(), 0xbf9c_f968);
}

#[test]
fn distances_go_round_what_is_not_open_and_never_reach_an_island() {
    let wall = TileSet::rectangle(Tile::new(1, 0), Tile::new(1, 2));
    let island = Tile::new(9, 9);
    let open = (TileSet::rectangle(Tile::default(), Tile::new(3, 3)) - wall) | TileSet::from_iter([island]);
    let goal = TileSet::from_iter([Tile::default()]);
    let field = DistanceField::to(goal, open);
    assert_eq!(
        [Tile::default(), Tile::new(2, 0), Tile::new(1, 0), island, Tile::new(-1, 0)]
            .map(|tile| field.at(tile)),
        [0, 6, DistanceField::FAR, DistanceField::FAR, DistanceField::FAR]
    );
    assert_eq!(
        [Tile::new(2, 0), Tile::default()].map(|tile| field.downhill(tile)),
        [Some(Direction::Down), None]
    );
    assert_eq!(goal.spread(open), open - TileSet::from_iter([island]));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_odds_are_whole_capped_and_what_the_rolls_give(accuracy in -50..250, dodge in -50..250) {
        let combat = content().rules.combat;
        let odds = combat.odds(accuracy, dodge);
        let count = |contact| (0..100).filter(|&roll| odds.judge(roll) == contact).count() as i32;
        prop_assert_eq!([HitRoll::Hit, HitRoll::Dodge, HitRoll::Miss].map(count), [odds.hit, odds.dodge, odds.miss]);
        prop_assert!(odds.hit <= 90 && combat.odds(accuracy + 1, dodge).hit >= odds.hit && combat.odds(accuracy, dodge + 1).hit <= odds.hit);
    }

    #[test]
    fn any_run_of_metabolisms_stays_exact_and_within_bounds(steps in prop::collection::vec((10..=40i128, 10..=40i128, 0..12i128), 0..400)) {
        let mut hunger = Hunger::default();
        for (appetite, efficiency, quarters) in steps {
            let metabolism = Metabolism { appetite: share(5 * appetite), efficiency: share(5 * efficiency), ..usual() };
            hunger.grow(metabolism);
            hunger.eat(Fraction::new(i128::from(quarters == 1), 4), metabolism);
            metabolism.plan(hunger, 175);
            prop_assert!((0..=100).contains(&hunger.percent()) && *hunger.0.denom() < 1 << 58);
        }
    }

    #[test]
    fn the_safe_minimum_is_enough_and_one_less_is_not(appetite in 10..=40i128, efficiency in 10..=40i128, segments in 0..200u32) {
        let metabolism = Metabolism { appetite: share(5 * appetite), efficiency: share(5 * efficiency), ..usual() };
        let plan = metabolism.plan(Hunger::default(), segments);
        let ends_hungry = |meals: i32| Hunger(plan.energy - metabolism.meal() * i128::from(meals)).level(&metabolism.rules).is_some();
        prop_assert!(!ends_hungry(plan.safe_minimum) && (plan.safe_minimum == 0 || ends_hungry(plan.safe_minimum - 1)));
    }
}
