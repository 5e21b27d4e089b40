/// However good the aim, one attack in ten goes wide.
const BEST_HIT: i32 = 90;

/// How an attack that has reached its target may go, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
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

impl Odds {
    /// Below zero, either counts as zero.
    pub fn of(accuracy: i32, dodge: i32) -> Self {
        let raw = (accuracy - dodge.max(0)).clamp(0, 100);
        let (hit, dodge) = (raw.min(BEST_HIT), accuracy.clamp(0, 100) - raw);
        Self { hit, dodge, miss: 100 - hit - dodge }
    }

    /// `roll` is from 0 to 99.
    pub fn judge(self, roll: i32) -> HitRoll {
        match roll - self.hit {
            ..0 => HitRoll::Hit,
            over if over < self.dodge => HitRoll::Dodge,
            _ => HitRoll::Miss,
        }
    }
}

/// `amount` with `percent` more, to the nearest whole number and never below zero.
pub fn raised(amount: i32, percent: i32) -> i32 {
    (amount * (100 + percent).max(0) + 50) / 100
}
