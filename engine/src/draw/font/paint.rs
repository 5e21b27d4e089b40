//! Turns placed glyphs into sprites. An outline font's are fitted to the pixels of the screen.

use glam::{Vec2, vec2};

use super::glyph_cache::{PHASES, RasterSize};
use super::shape::Placed;
use super::{Face, PixelFont, Source, TextStyle, lock};
use crate::draw::glyph::Glyph;
use crate::draw::{Batch, Color, Frame, Sprite};

/// These are sizes on the screen, in pixels to an em. Up to the first, glyphs are placed to a fraction of a pixel.
const LARGEST_PHASED: f32 = 32.0;
/// Up to this, glyphs are drawn texel for pixel. Larger ones are shrunk a little from one of a few sizes, so
/// that a title can grow smoothly without being rasterized in every frame.
const LARGEST_EXACT: f32 = 96.0;
const SIZES_AN_OCTAVE: f32 = 6.0;
const LARGEST: f32 = 512.0;
/// In ems.
const USUAL_RING: f32 = 1.0 / 12.0;

/// Draws the letters of a text, or their outlines.
pub struct Painter<'a> {
    pub batch: &'a mut Batch,
    pub position: Vec2,
    pub style: TextStyle,
    pub color: Color,
    pub is_outline: bool,
}

impl Painter<'_> {
    /// Draws glyphs of one font. `origin` is the left end of their line's baseline, unscaled.
    pub fn run(&mut self, source: &Source, run: &[Placed], origin: Vec2) {
        match source {
            Source::Outline { face, size } => self.outline_glyphs(face, *size, run, origin),
            Source::Pixel(font) => {
                for glyph in run {
                    self.pixel_glyph(font, char::from_u32(glyph.id).unwrap_or(' '), origin + glyph.at);
                }
            }
        }
    }

    /// Draws `character` standing at `pen`, and returns its advance.
    #[inline]
    pub fn pixel_glyph(&mut self, font: &PixelFont, character: char, pen: Vec2) -> f32 {
        let Self { position, color, is_outline, style: TextStyle { scale, .. }, .. } = *self;
        let at = position + (pen - Vec2::Y * PixelFont::BASELINE) * scale;
        let (glyph, advance) = font.glyph(character);
        match glyph {
            None => {}
            Some(&Glyph::Frames { ink, outline, .. }) => {
                let frame = if is_outline { outline } else { ink };
                self.batch.push(sprite(frame, at, position.y).scale(Vec2::splat(scale)).tint(color));
            }
            Some(Glyph::Bitmap(bitmap)) => {
                let margin = if is_outline { 1.0 } else { 0.0 };
                for (corner, size) in bitmap.runs() {
                    let run = sprite(Frame::PIXEL, at + (corner - margin) * scale, position.y);
                    self.batch.push(run.scale((size + 2.0 * margin) * scale).tint(color));
                }
            }
        }
        advance
    }

    fn outline_glyphs(&mut self, face: &Face, size: f32, run: &[Placed], origin: Vec2) {
        let Self { position, color, style: TextStyle { scale, .. }, .. } = *self;
        let camera = self.batch.camera();
        // Pixels of the screen to one of the world.
        let density = self.batch.text.canvas_scale(&face.atlas) * camera.zoom;
        let shown = (size * scale * density.y).abs();
        if !shown.is_normal() {
            return;
        }
        let is_exact = (1.0..=LARGEST_EXACT).contains(&shown)
            && scale > 0.0
            && camera.zoom > 0.0
            && camera.rotation == 0.0;
        let em = raster_size(shown);
        let ring = self.style.outline_width.map_or(USUAL_RING, |width| width / size).clamp(0.0, 0.5) * em;
        if self.is_outline && ring == 0.0 {
            return;
        }
        let ring = if self.is_outline { (ring * 2.0).round().max(2.0) as u16 } else { 0 };
        let start = position + origin * scale;
        let corner = ((start - camera.position) * density).round();
        let phases = if em <= LARGEST_PHASED { PHASES } else { 1 } as f32;
        let pixel = density.recip();
        let texel = if is_exact { pixel } else { Vec2::splat(size * scale / em) };
        let place = |glyph: &Placed| {
            if !is_exact {
                return (start + glyph.at * scale, 0);
            }
            let offset = glyph.at * scale * density;
            let x = (offset.x * phases + 0.5).floor() / phases;
            let whole = vec2(x, offset.y + 0.5).floor();
            (camera.position + (corner + whole) * pixel, ((x - whole.x) * PHASES as f32) as u32)
        };
        lock(&face.glyphs).with_strike(
            face,
            RasterSize { em: em as u16, ring },
            self.batch,
            |strike, batch| {
                batch.extend(run.iter().filter_map(|glyph| {
                    let (at, phase) = place(glyph);
                    Some(
                        sprite(strike.frame(face, glyph.id, phase)?, at, position.y).scale(texel).tint(color),
                    )
                }));
            },
        );
    }
}

/// Returns the size to rasterize at, for text that is `shown` pixels to an em.
fn raster_size(shown: f32) -> f32 {
    if shown <= LARGEST_EXACT {
        return shown.round().max(1.0);
    }
    ((shown.log2() * SIZES_AN_OCTAVE).ceil() / SIZES_AN_OCTAVE).exp2().round().min(LARGEST)
}

/// Every line sorts by the text's `top`, so that an outline never covers the line above.
#[inline]
fn sprite(frame: Frame, at: Vec2, top: f32) -> Sprite {
    Sprite::new(frame, vec2(at.x, top)).lift(top - at.y)
}
