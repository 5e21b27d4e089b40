//! How text looks.

use crate::draw::Color;

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

impl Align {
    /// Returns where a line of `width` starts, measured from its position.
    pub(super) fn left_of(self, width: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => -width / 2.0,
            Self::Right => -width,
        }
    }
}

/// How text looks.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub(super) color: Color,
    pub(super) outline: Option<Color>,
    pub(super) outline_width: Option<f32>,
    pub(super) align: Align,
    pub(super) scale: f32,
    pub(super) wrap: Option<f32>,
    pub(super) line_spacing: f32,
}

impl TextStyle {
    /// Plain text in `color`, aligned left.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            outline: None,
            outline_width: None,
            align: Align::Left,
            scale: 1.0,
            wrap: None,
            line_spacing: 1.0,
        }
    }

    /// Rings each letter with `outline`, so that it reads on anything.
    pub const fn outline(self, outline: Color) -> Self {
        Self { outline: Some(outline), ..self }
    }

    /// Sets how far the ring reaches from a TTF's or an OTF's letters, unscaled. It is a twelfth of the font's size
    /// unless set, and at most half. A pixel font's is always one of its pixels.
    pub const fn outline_width(self, width: f32) -> Self {
        Self { outline_width: Some(width), ..self }
    }

    /// Sets the alignment of each line.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Enlarges the text.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Breaks lines so that none is drawn wider than `width`, whatever the scale. They break where Unicode allows:
    /// at spaces and hyphens, and between Chinese or Japanese characters. A word that is too long is cut.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Multiplies the distance from one line to the next.
    pub const fn line_spacing(self, line_spacing: f32) -> Self {
        Self { line_spacing, ..self }
    }
}
