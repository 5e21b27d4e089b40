//! The codes of runs.

use hecatia_save::{CodeError, RunCode};
use hecatia_sim::units::{Aspect, Lunacy, RunVariant, Twist, UnlockId, UnlockSet};
use hecatia_worldgen::{WorldParams, WorldSize};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{BUILT_IN, seeded};

fn symbols(params: WorldParams) -> Vec<char> {
    RunCode(params).to_string().replace('-', "").chars().collect()
}

fn read(symbols: &[char]) -> Result<RunCode, CodeError> {
    String::from_iter(symbols).parse()
}

prop_compose! {
    fn any_variant()(
        aspect in select(Aspect::ALL.to_vec()),
        lunacy in 0..=Lunacy::MOST.0,
        twist: Option<u8>,
        kit in prop::option::of(0..UnlockSet::SIZE),
        closed: u64,
        shift in 0..=64_u32,
    ) -> RunVariant {
        let closed = UnlockSet(closed.unbounded_shr(shift));
        RunVariant { aspect, lunacy: Lunacy(lunacy), twist: twist.map(Twist), kit: kit.map(UnlockId), closed }
    }
}

prop_compose! {
    fn any_params()(sample: u64, seed: u64, shift in 0..64, form in 0..8, variant in any_variant()) -> WorldParams {
        let (seed, sample) = (seed >> shift, WorldParams::sample(sample));
        match form {
            0 => WorldParams { seed, skill: sample.skill, ..WorldParams::default() },
            1 => WorldParams { seed, size: WorldSize::Campaign, ..WorldParams::default() },
            2 => WorldParams { seed, size: WorldSize::BossRush, variant, ..sample },
            _ => WorldParams { seed, variant, ..sample },
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_code_gives_back_its_run_however_it_is_written(params in any_params(), gap in select(vec!["", " ", " - ", "\u{2013}", "\n"])) {
        let text = RunCode(params).to_string();
        prop_assert_eq!(text.parse(), Ok(RunCode(params)));
        let careless = text.to_lowercase().replace('-', gap).replace('0', "O").replace('1', "l").replace('5', "s");
        prop_assert_eq!(format!(" {careless} ").parse(), Ok(RunCode(params)));
    }

    #[test]
    fn one_wrong_swapped_dropped_or_doubled_symbol_is_always_caught(params in any_params(), place: Index, other: Index) {
        let code = symbols(params);
        let at = place.index(code.len());
        let mut wrong = code.clone();
        wrong[at] = char::from(*other.get(RunCode::ALPHABET.as_bytes()));
        let mut swapped = code.clone();
        swapped.swap(at, at.saturating_sub(1));
        for slip in [wrong, swapped].into_iter().filter(|slip| *slip != code) {
            prop_assert_eq!(read(&slip), Err(CodeError::Slip));
        }
        prop_assert_eq!(read(&[&code[..at], &code[at + 1..]].concat()), Err(CodeError::Length));
        prop_assert_eq!(read(&[&code[..=at], &code[at..]].concat()), Err(CodeError::Length));
    }

    #[test]
    fn whatever_adds_up_is_refused_or_is_the_one_code_of_its_run(text in "[0-9ACDEFGHJKMNPQRTVWXY]{5}([0-9ACDEFGHJKMNPQRTVWXY]{3}){0,12}") {
        for last in RunCode::ALPHABET.chars() {
            let typed = Vec::from_iter(text.chars().chain([last]));
            if let Ok(RunCode(params)) = read(&typed) {
                prop_assert_eq!(symbols(params), typed);
            }
        }
    }

    #[test]
    fn the_usual_runs_have_six_symbols(seed in 0..1_000_000_u64, size in select(vec![WorldSize::default(), WorldSize::Campaign])) {
        let params = WorldParams { seed, size, skill: WorldParams::sample(seed).skill, ..WorldParams::default() };
        prop_assert_eq!(symbols(params).len(), 6);
    }
}

#[test]
fn a_pool_that_is_bought_in_order_keeps_a_code_short() {
    let pool = Vec::from_iter(
        BUILT_IN.content.unlocks.unlocks.iter().filter(|it| it.widens_the_pool()).map(|it| it.id()),
    );
    for bought in 0..pool.len() {
        let mut params = WorldParams { seed: 999_999, ..WorldParams::default() };
        params.variant.closed = pool[bought..].iter().copied().collect();
        assert!(symbols(params).len() <= if bought == 0 { 9 } else { 12 }, "{bought}: {}", RunCode(params));
    }
}

#[test]
fn codes_that_have_been_given_out_keep_their_meaning() {
    let variant = RunVariant {
        aspect: Aspect::OneLife,
        lunacy: Lunacy(7),
        twist: Some(Twist(3)),
        kit: Some(UnlockId(16)),
        closed: UnlockSet(0x55_0000_f0f0),
    };
    let usual = WorldParams { seed: 482_913, ..WorldParams::default() };
    let codes = [usual, WorldParams { variant, ..WorldParams::sample(73) }].map(|it| RunCode(it).to_string());
    assert_eq!(codes, ["4TC-8D5", "J52-5TY-X49-J15-5CR-TXQ-V0G"]);
    assert_eq!("7K#-2MD".parse::<RunCode>(), Err(CodeError::Symbol('#')));
}
