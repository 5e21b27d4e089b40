//! The odds of a hit, and percent modifiers.

/// How an attack that has reached its target may go, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitOdds {
    pub hit: i32,
    pub dodge: i32,
    pub miss: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitRoll {
    Hit,
    Dodge,
    Miss,
}

impl HitOdds {
    /// An accuracy or a dodge below zero counts as zero. The chance to hit is at most `best_hit`.
    pub fn of(accuracy: i32, dodge: i32, best_hit: i32) -> Self {
        let raw = (accuracy - dodge.max(0)).clamp(0, 100);
        let hit = raw.min(best_hit);
        let dodge = accuracy.clamp(0, 100) - raw;
        Self { hit, dodge, miss: 100 - hit - dodge }
    }

    /// Returns what `roll`, from 0 to 99, comes to.
    pub fn judge(self, roll: i32) -> HitRoll {
        match roll - self.hit {
            ..0 => HitRoll::Hit,
            over if over < self.dodge => HitRoll::Dodge,
            _ => HitRoll::Miss,
        }
    }
}

/// Returns `amount` with `percent` more, rounded to the nearest.
///
/// The result is from zero to ten million, so that no stack of modifiers overflows the sums that follow.
pub fn raised(amount: i32, percent: i32) -> i32 {
    ((i64::from(amount) * (100 + i64::from(percent)).max(0) + 50) / 100).min(10_000_000) as i32
}
