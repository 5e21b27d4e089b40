//! How near a step came to its note.

use crate::units::Micros;

/// ITGmania widens every window by this much.
const WINDOW_ADD: i64 = 1500;
/// How long a foot may be off a hold, and how long a roll may go without a step.
pub(super) const HOLD_WINDOW: Micros = Micros(320_000 + WINDOW_ADD);
pub(super) const ROLL_WINDOW: Micros = Micros(350_000 + WINDOW_ADD);
pub(super) const MINE_WINDOW: Micros = Micros(70_000 + WINDOW_ADD);

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Judgement {
    Fantastic,
    Excellent,
    Great,
    Decent,
    WayOff,
    Miss,
}

impl Judgement {
    pub const ALL: [Self; 6] =
        [Self::Fantastic, Self::Excellent, Self::Great, Self::Decent, Self::WayOff, Self::Miss];

    /// Returns the judgement of a step that is `offset` late, or early if that is negative.
    pub fn of(offset: Micros) -> Self {
        Self::ALL.into_iter().find(|it| offset.0.abs() <= it.window().0).unwrap_or(Self::Miss)
    }

    /// Returns how far to either side of a note it reaches. A miss begins where the last window ends.
    pub const fn window(self) -> Micros {
        Micros(
            WINDOW_ADD
                + match self {
                    Self::Fantastic => 21_500,
                    Self::Excellent => 43_000,
                    Self::Great => 102_000,
                    Self::Decent => 135_000,
                    Self::WayOff | Self::Miss => 180_000,
                },
        )
    }

    pub fn keeps_chain(self) -> bool {
        self <= Self::Great
    }

    pub(super) fn points(self) -> i64 {
        [5, 4, 2, 0, -6, -12][self as usize]
    }

    /// In thousandths of the bar.
    pub(super) fn life(self) -> i32 {
        [8, 8, 4, 0, -50, -100][self as usize]
    }
}
