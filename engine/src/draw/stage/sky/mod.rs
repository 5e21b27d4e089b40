//! Paints outdoor backdrops from a seed: a background, perhaps a moon, and a foreground.

mod air;
mod buildings;
mod mountains;
mod noise;
mod presets;
mod sheet;
#[cfg(test)]
mod tests;

use glam::Vec2;

use crate::draw::{Color, Image};
pub use presets::Mood;
use sheet::Sheet;

/// A backdrop to paint. Lengths are in the stage's pixels, and the horizon is at row 253.
///
/// Any values paint something: each is brought into its range, and no colours at all means black.
///
/// ```
/// # use hecatia_engine::draw::stage::*;
/// let set = Set::default().with_backdrop("dusk", &Sky::preset(Mood::Dusk, 7).paint())?;
/// # Ok::<(), hecatia_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// Decides every cloud, star, peak and window.
    pub seed: u64,
    /// What fills the air.
    pub background: Background,
    /// A moon or a sun, behind any clouds.
    pub moon: Option<Moon>,
    /// What stands on the horizon, and fills the rows below it.
    pub foreground: Foreground,
}

/// What fills the air. `colors` is a ramp that runs from the top of the sky to the horizon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// Nothing but the ramp.
    Gradient {
        /// The ramp.
        colors: Vec<Color>,
    },
    /// Banks of cloud, which take darker colours of the ramp and are lit from below.
    Clouds {
        /// The fractal dimension, from 2 (smooth) to 3 (ragged).
        fracdim: f32,
        /// The power that the density is raised to. Above 1 the sky clears; below, it closes.
        powscale: f32,
        /// How many times wider than tall a cloud is.
        squish: f32,
        /// The ramp.
        colors: Vec<Color>,
    },
    /// Stars. The ramp's first half is the night, and its second half the stars from faint to bright.
    Stars {
        /// The power that a star's brightness is raised to. The higher, the fewer bright ones.
        powscale: f32,
        /// The share of the sky that has no star, from 0 to 1; about 0.98.
        cutoff: f32,
        /// The ramp.
        colors: Vec<Color>,
    },
}

/// What stands on the horizon. There is a rank for each of the `colors`, from the farthest, up to
/// eight. Nearer ranks stand lower, so the skyline keeps between `min_h` and `max_h`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Foreground {
    /// Nothing: still water that mirrors the sky.
    None,
    /// Ranges of mountains, with mist between them.
    Mountains {
        /// The lowest pass, above the horizon.
        min_h: f32,
        /// The highest peak.
        max_h: f32,
        /// The fractal dimension of a ridge, from 1 (smooth) to 2 (jagged).
        fracdim: f32,
        /// The power that heights are raised to. Above 1, peaks stand alone; below, they are blunt.
        powscale: f32,
        /// Each range's colour.
        colors: Vec<Color>,
    },
    /// Rows of houses and towers.
    Buildings {
        /// The lowest roof, above the horizon.
        min_h: f32,
        /// The highest.
        max_h: f32,
        /// The mean gap between neighbours.
        gap_size: f32,
        /// Each row's colour.
        colors: Vec<Color>,
        /// The colours of lit windows. With none, the town is dark.
        light_cols: Vec<Color>,
    },
}

/// A disc with a halo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moon {
    centre: Vec2,
    radius: f32,
    color: Color,
}

impl Moon {
    /// A moon at `centre` in the viewport.
    pub fn new(centre: Vec2, radius: f32, color: Color) -> Self {
        Self { centre, radius, color }
    }
}

impl Sky {
    /// A sky with no moon.
    pub fn new(seed: u64, background: Background, foreground: Foreground) -> Self {
        Self { seed, background, moon: None, foreground }
    }

    /// Paints it as an opaque backdrop of 562 × 192.
    pub fn paint(&self) -> Image {
        let mut sheet = Sheet::new();
        air::paint(&mut sheet, self);
        sheet.reflect(self.seed);
        match &self.foreground {
            Foreground::None => {}
            Foreground::Mountains { min_h, max_h, fracdim, powscale, colors } => {
                for rank in sheet.ranks(self.seed, (*min_h, *max_h), colors) {
                    mountains::paint(&mut sheet, &rank, *fracdim, *powscale);
                }
            }
            Foreground::Buildings { min_h, max_h, gap_size, colors, light_cols } => {
                for rank in sheet.ranks(self.seed, (*min_h, *max_h), colors) {
                    buildings::paint(&mut sheet, &rank, *gap_size, light_cols);
                }
            }
        }
        sheet.finish()
    }
}
