//! Gathers the pictures, letters and music that go into a WAD.

use hecatia_client::soundtrack::{Arrangement, VARIATION};
use hecatia_client::views::{MOODS, SpriteSheets, song_glyphs};
use hecatia_client::{Assets, Error};
use hecatia_engine::draw::stage::Sky;
use hecatia_engine::draw::{Atlas, Image};
use hecatia_engine::music::Performer;
use hecatia_engine::{UVec2, uvec2};
use hecatia_export::{Export, Glyph, Media, Picture};

use super::opus;

/// Of a liquid's 47 autotiles, the last has no bank.
const OPEN_WATER: (UVec2, UVec2) = (uvec2(46 * 16, 0), uvec2(16, 16));
/// The middle of the title picture, and the icon inside its frame.
const TRIO: (UVec2, UVec2) = (uvec2(300, 0), uvec2(600, 576));
const PLANETS: (UVec2, UVec2) = (uvec2(16, 16), uvec2(224, 224));

pub fn gather(assets: &Assets, export: &Export, seed: u64, has_own_music: bool) -> Result<Media, Error> {
    let mut atlas = Atlas::new();
    let mut sheets = SpriteSheets::open(&mut atlas, &assets.data)?;
    let mut cut =
        |name, (origin, size): (UVec2, UVec2)| sheets.pixels(name, origin, size).map(|it| picture(&it));
    let paint = |sky| {
        let mut painted = Sky::preset(MOODS[sky as usize], seed);
        // A sky goes round four times, and would have four moons.
        painted.moon = None;
        (sky, picture(&painted.paint()))
    };
    let glyphs = song_glyphs().filter(|it| it.0.is_ascii());
    let mut media = Media {
        skies: export.skies().into_iter().map(paint).collect(),
        murals: Some([cut("title", TRIO)?, cut("icon", PLANETS)?]),
        liquids: Some([
            cut("water", OPEN_WATER)?,
            cut("lava", OPEN_WATER)?,
            cut("blood", OPEN_WATER)?,
            cut("nukage", OPEN_WATER)?,
        ]),
        font: glyphs
            .map(|(letter, it)| (letter, Glyph { advance: it.advance.into(), rows: it.rows.to_vec() }))
            .collect(),
        pieces: Default::default(),
    };
    for name in export.pieces().filter(|_| has_own_music) {
        if !media.pieces.contains_key(name) {
            media.pieces.insert(name.to_owned(), record(assets, name)?);
        }
    }
    Ok(media)
}

fn picture(image: &Image) -> Picture {
    Picture::from_fn(image.size().x as usize, image.size().y as usize, |x, y| {
        let colour = image.pixel(uvec2(x as u32, y as u32));
        [colour.r, colour.g, colour.b]
    })
}

/// Returns one pass through a piece, with all of its parts.
fn record(assets: &Assets, name: &str) -> Result<Vec<u8>, Error> {
    let piece = name.trim_end_matches(VARIATION);
    let arrangement = Arrangement { is_variation: piece != name, ..Arrangement::FULL };
    let score = assets.piece_or_stand_in(piece)?.muting(&arrangement.muted());
    let frames = score.tempo().time_of(score.length()).0 * f64::from(opus::RATE);
    let mut performer = Performer::new(score, opus::RATE);
    opus::encode(frames as u64, |block| performer.render(block))
        .map_err(|cause| Error::file(format!("music/{piece}.score"), cause))
}
