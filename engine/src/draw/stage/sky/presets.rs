//! Skies that are ready to use, in ramps that suit ink and flat colour.

use glam::vec2;
use strum::VariantArray;

use super::noise::Dice;
use super::{Background, Foreground, Moon, Sky};
use crate::draw::Color;
use crate::draw::hash::hash;

/// The hour and weather of a ready-made [`Sky`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Mood {
    /// Violet that sinks to amber, with a low sun.
    Dusk,
    /// Stars and a moon over deep blue.
    Night,
    /// Low grey cloud.
    Storm,
    /// Black smoke over a red glow.
    Hell,
    /// Green mist and a pale moon.
    Marsh,
    /// A clear, cold sky that warms at the horizon.
    Dawn,
}

impl Mood {
    /// Every mood.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns the air's ramp, the land's four ranks, and the moon.
    fn colors(self) -> (&'static [u32], [u32; 4], u32) {
        match self {
            Self::Dusk => (
                &[0x1c1630, 0x3a2270, 0x5c1a5a, 0x8c3a4c, 0xe0663f, 0xffb060],
                [0x5c2a5a, 0x3a2250, 0x241838, 0x0d0a1a],
                0xffd9b8,
            ),
            Self::Night => (
                &[0x0d0a1a, 0x131f4d, 0x2c52a8, 0xa8e0ff, 0xf7f3ee],
                [0x172558, 0x121a40, 0x11122e, 0x0d0a1a],
                0xe4ecf4,
            ),
            Self::Storm => (
                &[0x0d0a1a, 0x2c2545, 0x40375c, 0x777093, 0xc8c2d3],
                [0x2c2545, 0x241d3a, 0x1c1630, 0x0d0a1a],
                0x9d97b3,
            ),
            Self::Hell => (
                &[0x0d0a1a, 0x3d0f26, 0x741633, 0xb8233a, 0xe0661f, 0xff9f2e],
                [0x4a1030, 0x340d28, 0x200b20, 0x0d0a1a],
                0xff8f76,
            ),
            Self::Marsh => (
                &[0x0d0a1a, 0x0f3443, 0x17596a, 0x3f7d63, 0x9cc47a],
                [0x164040, 0x123036, 0x102228, 0x0d0a1a],
                0xdcecb0,
            ),
            Self::Dawn => (
                &[0x131f4d, 0x2c4686, 0x777093, 0xe8ab8a, 0xffd9b8],
                [0x585076, 0x40375c, 0x2c2545, 0x1c1630],
                0xf7f3ee,
            ),
        }
    }
}

impl Sky {
    /// A sky in that mood. `seed` also chooses its numbers, its moon and what stands on its horizon.
    pub fn preset(mood: Mood, seed: u64) -> Self {
        let (air, land, moon) = mood.colors();
        let seed = hash(seed, mood as i32, 0);
        let dice = &mut Dice(seed);
        let mut sky =
            Self::new(seed, background(mood, hexes(air), dice), foreground(mood, hexes(&land), dice));
        let (rows, radii) = match mood {
            Mood::Storm => return sky,
            Mood::Dusk => ((130.0, 180.0), (34.0, 48.0)),
            Mood::Hell => ((85.0, 120.0), (52.0, 74.0)),
            Mood::Dawn => ((50.0, 90.0), (14.0, 22.0)),
            Mood::Night | Mood::Marsh => ((65.0, 110.0), (26.0, 46.0)),
        };
        // The moon is on the left, since the land is lit from there.
        let centre = vec2(dice.between(170.0, 560.0), dice.between(rows.0, rows.1));
        sky.moon = Some(Moon::new(centre, dice.between(radii.0, radii.1), Color::hex(moon)));
        sky
    }
}

fn background(mood: Mood, colors: Vec<Color>, dice: &mut Dice) -> Background {
    let (fracdim, powscale, squish) = match mood {
        Mood::Night => {
            return Background::Stars {
                powscale: dice.between(3.0, 6.0),
                cutoff: dice.between(0.98, 0.99),
                colors,
            };
        }
        Mood::Dawn if dice.one_in(2) => return Background::Gradient { colors },
        Mood::Dawn => (2.1, 1.45, 6.0),
        Mood::Dusk => (2.15, 1.15, 4.5),
        Mood::Storm => (2.25, 0.75, 2.4),
        Mood::Hell => (2.3, 1.05, 3.0),
        Mood::Marsh => (2.05, 1.1, 7.0),
    };
    let mut about = |value: f32| value * dice.between(0.88, 1.12);
    Background::Clouds { fracdim, powscale: about(powscale), squish: about(squish), colors }
}

fn foreground(mood: Mood, colors: Vec<Color>, dice: &mut Dice) -> Foreground {
    let (max_h, fracdim, powscale) = match mood {
        Mood::Hell => (dice.between(120.0, 160.0), 1.2, 2.0),
        Mood::Marsh => (dice.between(50.0, 80.0), 1.0, 1.0),
        _ => (dice.between(90.0, 135.0), 1.03, 1.35),
    };
    match dice.between(0.0, 1.0) {
        ..0.15 => Foreground::None,
        ..0.65 => Foreground::Mountains { min_h: dice.between(4.0, 20.0), max_h, fracdim, powscale, colors },
        _ => Foreground::Buildings {
            min_h: 22.0,
            max_h: dice.between(105.0, 140.0),
            gap_size: dice.between(0.0, 3.0),
            colors,
            light_cols: hexes(&[0xff9f2e, 0xecb93c, 0xe0661f]),
        },
    }
}

fn hexes(values: &[u32]) -> Vec<Color> {
    values.iter().copied().map(Color::hex).collect()
}
