//! Where the fields, the three bodies and the figures go in each style.

use crate::parade::DanceStyle;
use crate::views::space::SCREEN;

/// The top of the strip under the stage.
pub const STRIP: f32 = 193.0;

#[derive(Clone, Copy)]
pub struct Layout {
    first: Field,
    /// The left and right ends of what the fields leave free.
    pub aside: (f32, f32),
    /// The columns of Hell, Earth and Moon, in the canvas's pixels.
    pub troupe: [f32; 3],
}

#[derive(Clone, Copy)]
pub struct Field {
    pub left: f32,
    pub lanes: usize,
    pub lane_width: f32,
}

impl Layout {
    pub fn of(style: DanceStyle) -> Self {
        let field = |left, lane_width| Field { left, lanes: style.lanes(), lane_width };
        match style {
            DanceStyle::Single => {
                Self { first: field(8.0, 32.0), aside: (154.0, 392.0), troupe: [560.0, 715.0, 870.0] }
            }
            DanceStyle::Versus => {
                Self { first: field(4.0, 29.0), aside: (128.0, 272.0), troupe: [470.0, 590.0, 710.0] }
            }
            DanceStyle::Double => {
                Self { first: field(5.0, 27.0), aside: (230.0, 394.0), troupe: [765.0, 885.0, 1005.0] }
            }
        }
    }

    /// The second player's field mirrors the first's.
    pub fn field(self, player: usize) -> Field {
        let left =
            if player == 0 { self.first.left } else { SCREEN.x - self.first.left - self.first.width() };
        Field { left, ..self.first }
    }

    pub fn middle(self) -> f32 {
        ((self.aside.0 + self.aside.1) / 2.0).round()
    }
}

impl Field {
    pub fn width(self) -> f32 {
        self.lanes as f32 * self.lane_width
    }

    pub fn middle(self) -> f32 {
        self.left + self.width() / 2.0
    }

    pub fn column(self, lane: usize) -> f32 {
        self.left + (lane as f32 + 0.5) * self.lane_width
    }
}
