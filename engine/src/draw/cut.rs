use glam::{UVec2, Vec2, uvec2};

use super::autotile_layout::{self, AutotileLayout};
use super::{Filter, Image};
use crate::Error;

/// Where a strip's frames are in a sheet. They run to the right, and wrap at the sheet's edge.
///
/// ```
/// # use hecatia_engine::{draw::*, uvec2, vec2};
/// let every_tile = Cut::all(uvec2(16, 16)).margin(1).spacing(2);
/// let third_row = Cut::new(uvec2(24, 32), 8).skip(16).anchor(vec2(12.0, 32.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    size: UVec2,
    choice: Choice,
    origin: UVec2,
    margin: u32,
    spacing: u32,
    skipped: u32,
    pub(crate) anchor: Vec2,
    pub(crate) filter: Filter,
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    First(u32),
    All,
    Autotiles(AutotileLayout, u32),
}

/// The cells that a cut finds in a sheet.
pub(super) struct Cells<'a> {
    sheet: &'a Image,
    cut: &'a Cut,
    /// How many there are each way.
    pub grid: UVec2,
}

impl Cut {
    /// `count` frames of `size`, from the sheet's top left corner, each anchored at its own.
    ///
    /// Cutting 47 from Godot's 12 × 4 autotile template passes over its blank cell.
    pub fn new(size: UVec2, count: u32) -> Self {
        let choice = Choice::First(count);
        Self {
            size,
            choice,
            origin: UVec2::ZERO,
            margin: 0,
            spacing: 0,
            skipped: 0,
            anchor: Vec2::ZERO,
            filter: Filter::Sharp,
        }
    }

    /// As many frames of `size` as the sheet holds.
    pub fn all(size: UVec2) -> Self {
        Self { choice: Choice::All, ..Self::new(size, 0) }
    }

    /// The 47 frames of an autotile that is drawn in `layout`, put in order for [`Tiling::Auto`](super::Tiling::Auto).
    pub fn autotile(size: UVec2, layout: AutotileLayout) -> Self {
        Self::animated_autotile(size, layout, 1)
    }

    /// An autotile that is drawn `steps` times, side by side or one below another.
    pub fn animated_autotile(size: UVec2, layout: AutotileLayout, steps: u32) -> Self {
        Self { choice: Choice::Autotiles(layout, steps), ..Self::new(size, 0) }
    }

    /// Sets where the first frame starts, or the margin before it.
    pub fn origin(self, origin: UVec2) -> Self {
        Self { origin, ..self }
    }

    /// Sets the border around all of the frames, in pixels.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the gap between one frame and the next, in pixels.
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// Passes over this many frames first, or this many whole autotiles.
    pub fn skip(self, skipped: u32) -> Self {
        Self { skipped, ..self }
    }

    /// Sets the point of each frame that lands on a sprite's position.
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Makes the frames [smooth](Filter::Smooth) when they are enlarged.
    pub fn smooth(self) -> Self {
        Self { filter: Filter::Smooth, ..self }
    }

    /// Copies the frames out of `sheet`. There is at least one.
    pub(crate) fn frames(&self, sheet: &Image) -> Result<Vec<Image>, Error> {
        // The last cell has no gap after it.
        let fitting = |after_first: UVec2| Some(after_first.checked_div(self.step())? + 1);
        let after_first = sheet.size().checked_sub(self.corner().saturating_add(self.size));
        let grid = after_first.filter(|_| self.size.min_element() > 0).and_then(fitting).unwrap_or_default();
        let cells = Cells { sheet, cut: self, grid };
        let run = |end: u32| {
            let fits = self.skipped < end && end <= cells.count();
            fits.then(|| (self.skipped..end).map(|index| cells.at(index)).collect::<Vec<_>>())
        };
        let chosen = match self.choice {
            Choice::First(count) => {
                match autotile_layout::godot_sets(&cells, count).filter(|_| self.skipped == 0) {
                    Some(sets) => AutotileLayout::Godot.find(&cells, 0..sets),
                    None => run(self.skipped.saturating_add(count)),
                }
            }
            Choice::All => run(cells.count()),
            Choice::Autotiles(layout, steps) => {
                layout.find(&cells, self.skipped..self.skipped.saturating_add(steps))
            }
        };
        let chosen = chosen.ok_or_else(|| self.misfit(sheet))?;
        Ok(chosen.into_iter().map(|cell| cells.image(cell)).collect())
    }

    fn corner(&self) -> UVec2 {
        self.origin.saturating_add(UVec2::splat(self.margin))
    }

    fn step(&self) -> UVec2 {
        self.size.saturating_add(UVec2::splat(self.spacing))
    }

    fn misfit(&self, sheet: &Image) -> Error {
        let wanted = match self.choice {
            Choice::First(count) => format!("{count} frames"),
            Choice::All => "any frames".to_owned(),
            Choice::Autotiles(layout, steps) => format!("{steps} × the {layout:?} layout, with tiles"),
        };
        let mut text = format!(
            "a sheet of {} does not hold {wanted} of {} from {}",
            sheet.size(),
            self.size,
            self.corner()
        );
        if self.spacing > 0 {
            text += &format!(", {} apart", self.spacing);
        }
        if self.skipped > 0 {
            text += &format!(", after {} more", self.skipped);
        }
        Error::Picture(text)
    }
}

impl Cells<'_> {
    pub fn count(&self) -> u32 {
        self.grid.x.saturating_mul(self.grid.y)
    }

    /// Returns the column and row of one of the [`count`](Self::count) cells.
    pub fn at(&self, index: u32) -> UVec2 {
        uvec2(index % self.grid.x, index / self.grid.x)
    }

    pub fn image(&self, cell: UVec2) -> Image {
        let corner = self.cut.corner() + cell * self.cut.step();
        Image::from_fn(self.cut.size, |at| self.sheet.pixel(corner + at))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::draw::Color;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn margins_and_gaps_are_left_out(
            (width, height, columns, rows) in (1..5u32, 1..5u32, 1..5u32, 1..5u32),
            (margin, spacing, has_far_margin) in (0..2u32, 0..3u32, any::<bool>()),
        ) {
            let (size, grid) = (uvec2(width, height), uvec2(columns, rows));
            let far = if has_far_margin { margin } else { 0 };
            let sheet = Image::from_fn(grid * (size + spacing) - spacing + margin + far, |at| Color::rgba(at.x as u8, at.y as u8, 0, 255));
            let cut = Cut::new(size, columns * rows).margin(margin).spacing(spacing);
            prop_assume!(far < size.min_element() + spacing);
            let frames = cut.frames(&sheet).unwrap();
            for (index, frame) in (0..).zip(&frames) {
                let corner = uvec2(index % columns, index / columns) * (size + spacing) + margin;
                prop_assert_eq!(frame, &Image::from_fn(size, |at| sheet.pixel(corner + at)));
            }
            let all = Cut::all(size).margin(margin).spacing(spacing);
            prop_assert_eq!(&all.frames(&sheet).unwrap(), &frames);
            prop_assert_eq!(&all.skip(columns * rows - 1).frames(&sheet).unwrap()[..], &frames[frames.len() - 1..]);
            prop_assert!(cut.skip(1).frames(&sheet).is_err());
        }
    }

    #[test]
    fn absurd_cuts_are_refused() {
        let (sheet, one) = (Image::from_fn(uvec2(4, 4), |_| Color::WHITE), UVec2::ONE);
        for cut in [
            Cut::all(UVec2::ZERO).spacing(1),
            Cut::all(one).margin(u32::MAX).spacing(u32::MAX),
            Cut::all(UVec2::MAX).spacing(u32::MAX),
            Cut::new(one, u32::MAX).skip(u32::MAX),
            Cut::autotile(one, AutotileLayout::Blob),
            Cut::animated_autotile(one, AutotileLayout::GameMaker, u32::MAX),
            Cut::animated_autotile(one, AutotileLayout::Godot, 0),
        ] {
            assert!(cut.frames(&sheet).is_err(), "{cut:?}");
        }
    }
}
