//! Days of the Gregorian calendar, and the daily expedition that each has.

use std::fmt;

use hecatia_sim::units::{RunVariant, Twist};
use hecatia_worldgen::WorldParams;

const FIRST_YEAR: u64 = 1970;
const LAST_YEAR: u64 = 9999;

/// The days since the first of January 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

impl Day {
    /// Reads a date that is written as YYYYMMDD.
    pub fn from_date(date: u64) -> Option<Self> {
        let (year, month, day) = (date / 10_000, date / 100 % 100, date % 100);
        let is_a_date = (FIRST_YEAR..=LAST_YEAR).contains(&year)
            && (1..=12).contains(&month)
            && (1..=days_in(month, year)).contains(&day);
        let earlier_months = || (1..month).map(|month| days_in(month, year)).sum::<u64>();
        is_a_date.then(|| Self((days_before(year) + earlier_months() + day - 1) as u32))
    }

    /// Returns it as YYYYMMDD.
    pub fn date(self) -> u64 {
        let days = u64::from(self.0);
        let mut year = FIRST_YEAR + days / 366;
        while days_before(year + 1) <= days {
            year += 1;
        }
        let mut left = days - days_before(year);
        let mut month = 1;
        while left >= days_in(month, year) {
            left -= days_in(month, year);
            month += 1;
        }
        year * 10_000 + month * 100 + left + 1
    }

    pub fn before(self, days: u32) -> Option<Self> {
        self.0.checked_sub(days).map(Self)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Returns 0 for a Monday, and 6 for a Sunday.
    pub fn weekday(self) -> usize {
        (self.0 as usize + 3) % 7
    }

    /// Returns its expedition, under rules that have so many `twists`. They take turns.
    pub fn expedition(self, twists: usize) -> WorldParams {
        let twist = (self.0 as usize).checked_rem(twists).map(|place| Twist(place as u8));
        WorldParams {
            seed: self.date(),
            variant: RunVariant { twist, ..RunVariant::default() },
            ..WorldParams::default()
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let date = self.date();
        write!(out, "{}-{:02}-{:02}", date / 10_000, date / 100 % 100, date % 100)
    }
}

fn days_before(year: u64) -> u64 {
    let leap_years = |last: u64| last / 4 - last / 100 + last / 400;
    365 * (year - FIRST_YEAR) + leap_years(year - 1) - leap_years(FIRST_YEAR - 1)
}

fn days_in(month: u64, year: u64) -> u64 {
    match month {
        2 => 28 + (days_before(year + 1) - days_before(year) - 365),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
