//! Paints one glyph of an outline font, or the ring around it.

use glam::{Vec2, vec2};
use skrifa::instance::Size;
use skrifa::outline::{
    DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlinePen, SmoothMode,
};
use skrifa::{GlyphId, MetadataProvider};
use zeno::{Command, Join, Mask, PathBuilder, Stroke, Style};

use super::Face;
use crate::draw::{Color, Image};

/// Every font's number for a character that it lacks. Its own glyph for one may be blank, so a box is drawn instead.
pub const MISSING: u32 = 0;
/// In ems.
pub const BOX_ADVANCE: f32 = 0.64;
/// Up to this size, the tops and bottoms of letters are moved to whole pixels.
const LARGEST_HINTED: u16 = 36;
/// No sound glyph reaches further from its origin, in ems.
const REACH: f32 = 12.0;
/// In pixels. A glyph that is longer, which only a huge ligature is, is drawn as a box.
const LONGEST_SIDE: f32 = 1500.0;
/// How far, in pixels, the lines that stand for a curve may stray from it.
const TOLERANCE: f32 = 0.04;

/// Paints glyphs at one size.
pub struct Rasterizer {
    /// Pixels to an em.
    size: f32,
    /// How many pixels the picture reaches beyond the glyph's edge.
    ring: f32,
    hinter: Option<HintingInstance>,
}

impl Rasterizer {
    pub fn new(face: &Face, size: u16, ring: f32) -> Self {
        let outlines = face.font().outline_glyphs();
        let engine = if outlines.require_interpreter() {
            Some(Engine::Interpreter)
        } else {
            let styles = || face.styles.get_or_init(|| GlyphStyles::new(&outlines)).clone();
            (size <= LARGEST_HINTED).then(|| Engine::Auto(Some(styles())))
        };
        let hinter = engine.and_then(|engine| {
            let options = HintingOptions { engine, target: SmoothMode::Light.into() };
            HintingInstance::new(&outlines, Size::new(size.into()), &face.location, options).ok()
        });
        Self { size: size.into(), ring, hinter }
    }

    /// Returns the glyph's picture, moved right by `shift` of a pixel, and its anchor. A blank glyph has none.
    pub fn paint(&self, face: &Face, id: u32, shift: f32) -> Option<(Image, Vec2)> {
        let path = self.outline(face, id, shift).unwrap_or_else(|| missing_box(self.size, shift));
        if path.commands.is_empty() {
            return None;
        }
        // A clear texel all round lets the edges be filtered.
        let corner = (path.min - self.ring).floor() - 1.0;
        let size = ((path.max + self.ring).ceil() + 1.0 - corner).as_uvec2();
        let render = |style: Style| {
            Mask::new(&path.commands)
                .style(style)
                .size(size.x, size.y)
                .offset((-corner.x, -corner.y))
                .render()
                .0
        };
        let mut coverage = render(Style::default());
        if self.ring > 0.0 {
            let stroke = render((*Stroke::new(2.0 * self.ring).join(Join::Round)).into());
            for (texel, stroke) in coverage.iter_mut().zip(stroke) {
                *texel = texel.saturating_add(stroke);
            }
        }
        let image =
            Image::from_fn(size, |at| Color { a: coverage[(at.y * size.x + at.x) as usize], ..Color::WHITE });
        Some((image, -corner))
    }

    /// Returns `None` for a glyph that is missing or damaged.
    fn outline(&self, face: &Face, id: u32, shift: f32) -> Option<Path> {
        let glyph = face.font().outline_glyphs().get(GlyphId::new(id)).filter(|_| id != MISSING)?;
        let settings = match &self.hinter {
            Some(hinter) => DrawSettings::hinted(hinter, false),
            None => DrawSettings::unhinted(Size::new(self.size), &face.location),
        };
        let mut path = Path::new(shift);
        glyph.draw(settings, &mut path).ok()?;
        let is_sound = path.min.abs().max(path.max.abs()).max_element() <= REACH * self.size
            && (path.max - path.min).max_element() <= LONGEST_SIDE;
        (is_sound || path.commands.is_empty()).then_some(path)
    }
}

fn missing_box(size: f32, shift: f32) -> Path {
    let (min, max) = ((vec2(0.08, 0.0) * size).round(), (vec2(BOX_ADVANCE - 0.08, 0.7) * size).round());
    let edge = (size / 16.0).round().max(1.0);
    let mut path = Path::new(shift.round());
    // The inner square winds the other way, and so is a hole.
    for [a, b] in [[min, max], [vec2(max.x - edge, min.y + edge), vec2(min.x + edge, max.y - edge)]] {
        path.move_to(a.x, a.y);
        path.line_to(b.x, a.y);
        path.line_to(b.x, b.y);
        path.line_to(a.x, b.y);
        path.close();
    }
    path
}

/// An outline with y running down, and the box around it.
///
/// Its curves are cut into lines, because zeno's stroke of a very tight curve can fly far off, and overflow.
struct Path {
    commands: Vec<Command>,
    shift: f32,
    /// The last point, as the font gave it.
    pen: Vec2,
    min: Vec2,
    max: Vec2,
}

impl Path {
    fn new(shift: f32) -> Self {
        Self { commands: Vec::new(), shift, pen: Vec2::ZERO, min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }
    }

    fn point(&mut self, x: f32, y: f32) -> [f32; 2] {
        self.pen = vec2(x, y);
        let point = vec2(x + self.shift, -y);
        self.min = self.min.min(point);
        self.max = self.max.max(point);
        point.into()
    }

    fn cubic(&mut self, [b, c, d]: [Vec2; 3]) {
        let a = self.pen;
        // Wang's formula gives the number of lines that keeps within the tolerance.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let steps = ((0.75 * bend / TOLERANCE).sqrt().ceil() as u8).max(1);
        for step in 1..=steps {
            let t = f32::from(step) / f32::from(steps);
            let middle = b.lerp(c, t);
            let point = a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t);
            self.line_to(point.x, point.y);
        }
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.line_to(to);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (control, end) = (vec2(cx, cy), vec2(x, y));
        self.cubic([control.lerp(self.pen, 1.0 / 3.0), control.lerp(end, 1.0 / 3.0), end]);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.cubic([vec2(ax, ay), vec2(bx, by), vec2(x, y)]);
    }

    fn close(&mut self) {
        self.commands.close();
    }
}
