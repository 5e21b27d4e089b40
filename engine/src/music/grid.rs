//! The quantizer.

use super::Beat;

/// Evenly spaced lines in musical time, one of them on every beat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    divisions: u32,
}

impl Grid {
    /// A line on every beat, and no others.
    pub const BEAT: Self = Self::per_beat(1);

    /// Creates a grid with `divisions` lines to a beat. Zero is taken as one.
    #[must_use]
    pub const fn per_beat(divisions: u32) -> Self {
        Self { divisions: if divisions == 0 { 1 } else { divisions } }
    }

    /// Returns the line nearest to `beat`. Halfway between two, it is the later one.
    #[must_use]
    pub fn nearest(self, beat: Beat) -> Beat {
        self.line(self.nearest_index(beat))
    }

    /// Returns the first line at or after `beat`.
    #[must_use]
    pub fn next(self, beat: Beat) -> Beat {
        // Rounding up would skip a line whose position, a third say, scales to slightly over a whole number.
        let index = self.nearest_index(beat);
        if self.line(index) >= beat { self.line(index) } else { self.line(index + 1.0) }
    }

    fn nearest_index(self, beat: Beat) -> f64 {
        (beat.0 * f64::from(self.divisions) + 0.5).floor()
    }

    fn line(self, index: f64) -> Beat {
        Beat(index / f64::from(self.divisions))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn halfway_rounds_to_the_later_line_even_before_zero() {
        let grid = Grid::per_beat(2);
        assert_eq!(grid.nearest(Beat(0.24)), Beat(0.0));
        assert_eq!(grid.nearest(Beat(0.25)), Beat(0.5));
        assert_eq!(grid.nearest(Beat(-0.25)), Beat(0.0));
    }

    #[test]
    fn zero_divisions_are_whole_beats() {
        assert_eq!(Grid::per_beat(0).next(Beat(0.1)), Beat(1.0));
    }

    proptest! {
        #[test]
        fn the_next_line_is_never_early_and_less_than_a_division_late(
            divisions in 1..50_u32,
            beat in -1e5..1e5,
        ) {
            let wait = Grid::per_beat(divisions).next(Beat(beat)).0 - beat;
            prop_assert!((0.0..1.0 / f64::from(divisions)).contains(&wait));
        }

        #[test]
        fn a_line_stays_where_it_is(divisions in 1..50_u32, beat in -1e5..1e5) {
            let grid = Grid::per_beat(divisions);
            let line = grid.nearest(Beat(beat));
            prop_assert_eq!((grid.nearest(line), grid.next(line)), (line, line));
        }
    }
}
