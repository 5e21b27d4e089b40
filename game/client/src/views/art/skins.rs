//! The sprites of each skin, and of each type of room.

use hecatia_engine::draw::{Frame, Neighbours, Strip};
use hecatia_engine::uvec2;
use hecatia_sim::units::Ground;
use hecatia_sim::world::{RoomType, Skin};
use hecatia_worldgen::GeneratorData;

use super::doors::DoorArt;
use super::furniture::FurnitureArt;
use super::landscape::LandscapeArt;
use super::sheets::SpriteSheets;
use crate::Error;
use crate::views::space::TILE;

/// A ledge's height in pixels, unless the skin sets one.
const LEDGE_HEIGHT: u8 = 6;

pub struct SkinArt {
    pub skin: Skin,
    pub wall: Strip,
    pub facade: Strip,
    pub fence: Strip,
    pub doors: DoorArt,
    pub landscape: Option<LandscapeArt>,
    pub window: Strip,
    pub trim: Strip,
    pub rubble: Strip,
    pub floor: Strip,
    /// The ground outside its walls, and what stands there.
    pub land: Strip,
    pub trees: Strip,
    pub litter: Strip,
    pub rug: Strip,
    pub growth: Strip,
    pub tuft: Strip,
    pub hole: Strip,
    pub brink: Option<Strip>,
    pub ceiling: Option<Frame>,
    /// A ledge's top and side, and its height in pixels.
    pub ledge: (Strip, Frame, f32),
    pub lava: LiquidArt,
    pub water: LiquidArt,
    /// In the order of [`Prop`](hecatia_sim::units::Prop).
    pub props: Vec<Strip>,
    /// In the order of [`RoomType::ALL`].
    pub furniture: Vec<FurnitureArt>,
}

#[derive(Clone, Copy)]
pub struct LiquidArt {
    pub surface: Strip,
    pub stir: Strip,
    /// Whether it is the plain one of its kind: lava that glows, or water that grows lilies.
    pub is_plain: bool,
}

pub struct RoomTypeArt {
    pub pool: Option<(Ground, LiquidArt)>,
}

impl SkinArt {
    pub fn load(sheets: &mut SpriteSheets, skin: &Skin) -> Result<Self, Error> {
        let wall = skin.sprite(&skin.wall, "wall");
        let floor = skin.sprite(&skin.floor, "floor");
        let own_wall = match &skin.wall_f {
            Some(top) => sheets.spliced(top, &wall, TILE as u32)?,
            None => sheets.strip(&wall)?,
        };
        let height = skin.ledge_h.unwrap_or(LEDGE_HEIGHT).clamp(1, TILE as u8);
        let straight = Neighbours::from_fn(|at| at.y == 0);
        let face = uvec2(straight.tile() as u32 * TILE as u32, 2 * TILE as u32 - u32::from(height));
        let side =
            sheets.piece(skin.ledge_t.as_ref().unwrap_or(&wall), face, uvec2(TILE as u32, height.into()))?;
        let ledge = (sheets.strip(skin.ledge.as_ref().unwrap_or(&floor))?, side, height.into());
        let lava = LiquidArt::load(sheets, skin.lava.as_deref().unwrap_or("lava"))?;
        let water = LiquidArt::load(sheets, skin.water.as_deref().unwrap_or("water"))?;

        let furniture = FurnitureArt::load_all(sheets, skin)?;
        let doors = DoorArt::load(sheets, skin)?;
        let landscape = LandscapeArt::load(sheets, skin)?;
        let land = sheets.strip(&skin.sprite(&None, "land")).or_else(|_| sheets.strip("ruins/land"))?;
        let trees = sheets.strip(&format!("kit/{}/b", skin.set));
        let mut part = |field: &Option<String>, part| sheets.strip(&skin.sprite(field, part));
        Ok(Self {
            skin: skin.clone(),
            wall: own_wall,
            facade: if skin.facade.is_some() { part(&skin.facade, "wall")? } else { own_wall },
            fence: part(&skin.fence, "fence")?,
            doors,
            landscape,
            window: part(&skin.window, "window")?,
            trim: part(&skin.trim, "trim")?,
            rubble: part(&None, "rubble")?,
            floor: part(&skin.floor, "floor")?,
            land,
            trees: trees.or_else(|_| part(&None, "column"))?,
            litter: part(&None, "litter")?,
            rug: part(&skin.rug, "rug")?,
            growth: part(&skin.growth, "growth")?,
            tuft: part(&None, "tuft")?,
            hole: part(&skin.floor_t, "hole")?,
            brink: part(&None, "brink").ok(),
            ceiling: skin
                .floor_c
                .is_some()
                .then(|| part(&skin.floor_c, "ceiling"))
                .transpose()?
                .map(|it| it.frame(0)),
            props: ["column", "brazier", "statue", "urn"]
                .into_iter()
                .map(|prop| part(&None, prop))
                .collect::<Result<_, _>>()?,
            furniture,
            ledge,
            lava,
            water,
        })
    }
}

impl LiquidArt {
    fn load(sheets: &mut SpriteSheets, name: &str) -> Result<Self, Error> {
        // A liquid that does not bubble is water.
        let bubble = sheets.strip(&format!("{name}/bubble"));
        Ok(Self {
            surface: sheets.strip(name)?,
            is_plain: bubble.is_err() || name == "lava",
            stir: bubble.or_else(|_| sheets.strip("water/glint"))?,
        })
    }
}

impl RoomTypeArt {
    pub fn load(sheets: &mut SpriteSheets, kind: RoomType, generator: &GeneratorData) -> Result<Self, Error> {
        let pool = generator.furnishing(kind).pool.as_ref();
        let pool = pool
            .map(|(ground, name)| LiquidArt::load(sheets, name).map(|liquid| (*ground, liquid)))
            .transpose()?;
        Ok(Self { pool })
    }
}
