//! The sprites of a skin's landscape. `docs/art.md` says what each part is.

use hecatia_engine::draw::{Frame, Strip};
use hecatia_engine::{Vec2, uvec2};
use hecatia_sim::world::Skin;

use super::sheets::SpriteSheets;
use crate::Error;

pub struct LandscapeArt {
    /// A picture that repeats under the whole room, and its size.
    pub ground: (Frame, Vec2),
    pub detail: Option<Strip>,
    pub bank: Option<Strip>,
    pub shaft: Option<Strip>,

    /// The coats that each of these is painted in, from the lowest up. With none, the skin's tiles are used.
    pub trail: Vec<Strip>,
    pub growth: Vec<Strip>,
    pub water: Vec<Strip>,
    pub lava: Vec<Strip>,
    pub hole: Vec<Strip>,
    pub beyond: Vec<Strip>,

    /// What stands in place of walls and fences. `low` is for those that have floor behind them.
    pub hedge: Option<Strip>,
    pub low: Option<Strip>,
    /// What stands further out: large things, with their width, and small ones between them.
    pub tall: Option<(Strip, f32)>,
    pub afar: Option<Strip>,

    /// The two tiles of a built wall that faces the player, and what hangs on it.
    pub face: Option<Strip>,
    pub ornament: Option<Strip>,
    pub lamp: Option<Strip>,
}

impl LandscapeArt {
    /// Loads each part from the first of the skin's kits that has it.
    pub fn load(sheets: &mut SpriteSheets, skin: &Skin) -> Result<Option<Self>, Error> {
        let Some(first) = skin.landscape.first() else { return Ok(None) };
        let mut names = Vec::new();
        for kit in &skin.landscape {
            let prefix = format!("land/{kit}/");
            let parts = sheets.names_after(&prefix);
            if parts.is_empty() {
                // Asking for any part of a kit that has none gives the error that names it.
                sheets.find(&format!("{prefix}ground"))?;
            }
            names.extend(parts.into_iter().map(|part| (format!("{prefix}{part}"), part)));
        }
        let name_of = |part: &str| names.iter().find(|it| it.1 == part).map(|it| it.0.as_str());

        let ground = name_of("ground").map_or(format!("land/{first}/ground"), String::from);
        let (width, height) = sheets.find(&ground)?.size;
        let ground = (sheets.frame(&ground)?, uvec2(width, height).as_vec2());
        let tall_width =
            name_of("tall").map(|name| sheets.find(name)).transpose()?.map(|it| it.size.0 as f32);
        let [trail, growth, water, lava, hole, beyond] =
            ["trail", "growth", "water", "lava", "hole", "beyond"].map(|part| {
                let coats = (1..).map_while(|coat| name_of(&format!("{part}-{coat}")));
                coats.map(|name| sheets.strip(name)).collect::<Result<Vec<_>, _>>()
            });
        let mut part = |part| name_of(part).map(|name| sheets.strip(name)).transpose();
        Ok(Some(Self {
            ground,
            detail: part("detail")?,
            bank: part("bank")?,
            shaft: part("shaft")?,
            trail: trail?,
            growth: growth?,
            water: water?,
            lava: lava?,
            hole: hole?,
            beyond: beyond?,
            hedge: part("hedge")?,
            low: part("low")?,
            tall: part("tall")?.zip(tall_width),
            afar: part("afar")?,
            face: part("face")?,
            ornament: part("ornament")?,
            lamp: part("lamp")?,
        }))
    }
}
