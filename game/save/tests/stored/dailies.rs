//! The calendar, streaks, and the history of runs.

use std::collections::BTreeSet;

use hecatia_save::{Career, Day, History, JsonFile, PastRun, RunCode, RunResult};
use hecatia_sim::units::RunVariant;
use hecatia_worldgen::WorldParams;
use proptest::prelude::*;

use crate::{BUILT_IN, seeded};

fn day(date: u64) -> Day {
    Day::from_date(date).unwrap()
}

fn played(days: impl IntoIterator<Item = Day>) -> Career {
    let mut career = Career::default();
    for day in days {
        career.dailies.add(day, RunResult::default());
    }
    career
}

fn stored(career: &Career) -> Career {
    Career::parse(&serde_json::to_string(career).unwrap()).unwrap()
}

#[test]
fn a_streak_runs_over_months_years_and_leap_days_and_a_missed_day_ends_it() {
    for (dates, today, streak) in [
        (&[20270130, 20270131, 20270201][..], 20270201, 3),
        (&[20271231, 20280101], 20280102, 2),
        (&[20271231, 20280101], 20280103, 0),
        (&[20270228, 20270301], 20270301, 2),
        (&[20280228, 20280301], 20280301, 1),
        (&[20280228, 20280229, 20280301], 20280301, 3),
        (&[21000228, 21000301], 21000301, 2),
        (&[19700101], 19700101, 1),
    ] {
        assert_eq!(played(dates.iter().copied().map(day)).dailies.streak(day(today)), streak, "{dates:?}");
    }
    assert_eq!([20270229, 20271301, 20270100, 19691231, 7, u64::MAX].map(Day::from_date), [None; 6]);
    assert_eq!(day(20270104).weekday(), 0);
}

#[test]
fn a_days_best_is_a_win_before_any_defeat() {
    let mut career = Career::default();
    for (points, is_won) in [(500, false), (300, true), (900, false), (400, true), (350, true)] {
        career.dailies.add(Day(9), RunResult { points, is_won, ..RunResult::default() });
    }
    assert_eq!(career.dailies.best(Day(9)).map(|best| best.points), Some(400));
}

#[test]
fn the_histories_of_two_copies_merge_and_stay_bounded() {
    let with_runs = |career: &Career, seeds: std::ops::Range<u64>| {
        let mut career = career.clone();
        for seed in seeds {
            career
                .history
                .add(PastRun { code: Some(RunCode(WorldParams::sample(seed))), ..PastRun::default() });
        }
        career
    };
    let before = with_runs(&Career::default(), 0..47);
    let ours = with_runs(&before, 200..203);
    let mut merged = stored(&with_runs(&before, 100..102));
    for _ in 0..2 {
        merged.apply_changes(&before, &ours);
    }
    let seeds = Vec::from_iter(merged.history.runs().iter().map(|run| run.code.unwrap().0.seed));
    assert_eq!((&seeds[..6], seeds.len()), (&[202, 201, 200, 101, 100, 46][..], History::KEPT));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_days_date_is_the_calendars(number in 0..2_900_000_u32) {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(u64::from(number) * 86_400);
        prop_assert_eq!(Day(number).to_string(), &humantime::format_rfc3339(time).to_string()[..10]);
        prop_assert_eq!(Day::from_date(Day(number).date()), Some(Day(number)));
    }

    #[test]
    fn days_played_in_either_of_two_copies_make_one_streak(first in 0..60_000_u32, days in prop::collection::vec(0..12_u8, 1..80)) {
        let days_where = |wanted: fn(u8) -> bool| (first..).zip(days.clone()).filter(move |it| wanted(it.1)).map(|it| Day(it.0));
        let mut merged = stored(&played(days_where(|who| who % 2 == 1)));
        merged.apply_changes(&Career::default(), &played(days_where(|who| who > 0 && who % 3 != 0 || who == 6)));

        let stretches = Vec::from_iter(days.split(|&who| who == 0).map(|stretch| stretch.len() as u32));
        let tomorrow = Day(first + days.len() as u32);
        prop_assert_eq!(Some(merged.dailies.streak(tomorrow)), stretches.last().copied());
        prop_assert_eq!(Some(merged.dailies.longest_streak()), stretches.into_iter().max());
        prop_assert_eq!(merged.dailies.streak(tomorrow.next()), 0);
    }

    #[test]
    fn every_twist_comes_round_before_any_comes_again_and_nothing_else_varies(first in 0..60_000_u32) {
        let count = BUILT_IN.content.twists().len();
        let round = Vec::from_iter((first..).take(count).map(|day| Day(day).expedition(count)));
        let twists = BTreeSet::from_iter(round.iter().filter_map(|it| Some(&BUILT_IN.content.twist(it.variant.twist?)?.name)));
        prop_assert!(count > 1 && twists.len() == count);
        prop_assert_eq!(RunVariant { twist: None, ..round[0].variant }, RunVariant::default());
        prop_assert_eq!(Day(first).expedition(0), WorldParams { seed: Day(first).date(), ..WorldParams::default() });
    }
}
