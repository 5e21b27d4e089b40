//! One TrueType or OpenType font, at one weight. Its measures are in ems.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use harfrust::{GlyphBuffer, ShapeOptions, ShapePlan, ShaperData, ShaperInstance, UnicodeBuffer};
use skrifa::instance::{Location, Size};
use skrifa::outline::GlyphStyles;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::{FontRef, MetadataProvider, Tag};

use super::glyph_cache::GlyphCache;
use super::lock;
use crate::draw::Atlas;

const WEIGHT: Tag = Tag::new(b"wght");
/// The height of capitals in a font that does not show it.
const USUAL_CAPITAL_HEIGHT: f32 = 0.72;

pub struct Face {
    bytes: Arc<[u8]>,
    index: u32,
    pub location: Location,
    pub units_per_em: f32,
    pub line_height: f32,
    pub baseline: f32,
    pub capital_height: f32,
    shaper: ShaperData,
    instance: ShaperInstance,
    /// One for each script and direction so far. Making one takes longer than shaping a line.
    plans: Mutex<Vec<ShapePlan>>,
    /// What the automatic hinter knows of each glyph, at any size.
    pub styles: OnceLock<GlyphStyles>,
    pub atlas: Atlas,
    pub glyphs: Mutex<GlyphCache>,
}

impl Face {
    pub fn read(atlas: &Atlas, bytes: &[u8], index: u32, weight: f32) -> Result<Self, String> {
        check(bytes, index)?;
        Ok(Self::new(atlas, bytes.into(), index, weight))
    }

    /// Returns `None` if the font has only one weight.
    pub fn at_weight(&self, weight: f32) -> Option<Self> {
        self.font().axes().get_by_tag(WEIGHT)?;
        Some(Self::new(&self.atlas, self.bytes.clone(), self.index, weight))
    }

    fn new(atlas: &Atlas, bytes: Arc<[u8]>, index: u32, weight: f32) -> Self {
        let font = open(&bytes, index);
        let location = font.axes().location([(WEIGHT, weight)]);
        let metrics = font.metrics(Size::unscaled(), &location);
        let em = f32::from(metrics.units_per_em);
        let letter = font.charmap().map('H');
        let drawn = letter.and_then(|id| font.glyph_metrics(Size::unscaled(), &location).bounds(id));
        let capital = drawn.map(|bounds| bounds.y_max).or(metrics.cap_height).map(|height| height / em);
        let has_lines = metrics.ascent > metrics.descent.max(0.0);
        let (ascent, descent) =
            if has_lines { (metrics.ascent, metrics.descent.abs()) } else { (em, em / 4.0) };
        let leading = metrics.leading.max(0.0);
        Self {
            units_per_em: em,
            line_height: (ascent + descent + leading) / em,
            baseline: (ascent + leading / 2.0) / em,
            capital_height: capital.filter(|&height| height > 0.1).unwrap_or(USUAL_CAPITAL_HEIGHT),
            shaper: ShaperData::new(&font),
            instance: ShaperInstance::from_coords(&font, location.coords().iter().copied()),
            plans: Mutex::default(),
            styles: OnceLock::new(),
            atlas: atlas.clone(),
            glyphs: Mutex::default(),
            location,
            bytes,
            index,
        }
    }

    pub fn font(&self) -> FontRef<'_> {
        open(&self.bytes, self.index)
    }

    pub fn contains(&self, character: char) -> bool {
        self.font().charmap().map(character).is_some_and(|id| id.to_u32() != 0)
    }

    /// Shapes a run of one script, whose direction is set.
    pub fn shape(&self, mut run: UnicodeBuffer) -> GlyphBuffer {
        run.guess_segment_properties();
        let shaper = self.shaper.shaper(&self.font()).instance(Some(&self.instance)).build();
        // Digits and signs have no script. Latin's features have their kerning.
        if run.script() == harfrust::script::UNKNOWN {
            run.set_script(harfrust::script::LATIN);
        }
        let (script, direction) = (Some(run.script()), run.direction());
        let mut plans = lock(&self.plans);
        let known = plans.iter().position(|plan| plan.script() == script && plan.direction() == direction);
        let index = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(&shaper, direction, script, None, &[]));
            plans.len() - 1
        });
        shaper.shape(run, ShapeOptions::new().plan(Some(&plans[index])))
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Face")
            .field("bytes", &self.bytes.len())
            .field("index", &self.index)
            .finish_non_exhaustive()
    }
}

fn open(bytes: &[u8], index: u32) -> FontRef<'_> {
    FontRef::from_index(bytes, index).expect("these bytes were checked when they were read")
}

/// The libraries pass over whatever they cannot read, so a damaged font would otherwise draw nothing, in silence.
fn check(bytes: &[u8], index: u32) -> Result<(), String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a web font (WOFF); use the TTF or OTF that it was made from".to_owned());
    }
    let count = match FileRef::new(bytes).map_err(|_| "it is not a TTF, an OTF or a collection of them")? {
        FileRef::Font(_) => 1,
        FileRef::Collection(fonts) => fonts.len(),
    };
    if index >= count {
        return Err(format!("it has no font number {index}: it holds {count}, numbered from 0"));
    }
    let font = FontRef::from_index(bytes, index).map_err(|error| format!("it is damaged: {error}"))?;
    let tables = font.table_directory().table_records();
    let end = tables.iter().map(|table| u64::from(table.offset()) + u64::from(table.length())).max();
    if end.is_none_or(|end| end > bytes.len() as u64) {
        return Err("it is cut short".to_owned());
    }
    for (table, is_sound) in [
        ("head", font.head().is_ok_and(|head| head.units_per_em() >= 16)),
        ("maxp", font.maxp().is_ok()),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok()),
        ("cmap", font.charmap().has_map()),
    ] {
        if !is_sound {
            return Err(format!("its `{table}` table is missing or damaged"));
        }
    }
    match font.outline_glyphs().format() {
        Some(_) => Ok(()),
        None => {
            Err("it has no outlines that can be read; a font of bitmaps or colour emoji has none".to_owned())
        }
    }
}
